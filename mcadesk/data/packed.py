"""The size of a zipped workbook, checked before the library lays out a sheet in memory."""

import re
import zipfile
import zlib
from pathlib import Path
from typing import IO

from mcadesk import limits
from mcadesk.data.sizes import check_bytes
from mcadesk.errors import UserError
from mcadesk.progress import Progress

MOST_SHEET_CELLS = limits.MAX_CELLS // 40
"""A sheet takes 32 bytes for each cell of the rectangle around its values, empty or not."""
_MOST_SWELLING = 400
_BLOCK = 2**20
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,10})"')
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,10})"[^>/]*>')
_SHEET_OR_ROW = re.compile(rb"(?=<table:table(?:-row)?[\s>/])")
_ROWS_REPEATED = re.compile(rb'number-rows-repeated="(\d{1,12})"')
_COLUMNS_REPEATED = re.compile(rb'number-columns-repeated="(\d{1,12})"')


def check_packed_workbook(path: Path, progress: Progress) -> None:
    with path.open("rb") as stream:
        if stream.read(2) != b"PK":
            return
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if not any(re.match(r"xl[/\\]|content\.xml$", member.filename, re.IGNORECASE) for member in members):
                raise UserError("It is a zip archive or a document, not a workbook. Unpack it, or choose the data.")
            unpacked = sum(member.file_size for member in members)
            check_bytes(unpacked)
            if unpacked > max(2**27, _MOST_SWELLING * path.stat().st_size):
                raise UserError("It unpacks to far more than a workbook of its size can hold. Save it anew, as CSV.")
            for member in members:
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", member.filename):
                    with archive.open(member) as sheet:
                        _check_extent(*_excel_extent(sheet, member.file_size, progress))
                elif member.filename == "content.xml":
                    with archive.open(member) as content:
                        _check_open_document(content, member.file_size, progress)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        raise UserError("It is incomplete or damaged. Copy or download it again.") from error


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _excel_extent(sheet: IO[bytes], size: int, progress: Progress) -> tuple[int, int]:
    block = sheet.read(_BLOCK)
    stated = _DIMENSION.search(block)
    # The stated extent includes cells that are only coloured, so a large one proves nothing.
    if size > _BLOCK and stated and _column_number(stated[1]) * int(stated[2]) <= MOST_SHEET_CELLS:
        return int(stated[2]), _column_number(stated[1])
    height = width = 0
    while block:
        cells = _FILLED_CELL.findall(block)
        height = max([height, *map(int, {row for _, row in cells})])
        width = max([width, *map(_column_number, {column for column, _ in cells})])
        progress(sheet.tell() / size)
        block = block[-100:] + more if (more := sheet.read(_BLOCK)) else b""
    return height, width


def _check_open_document(content: IO[bytes], size: int, progress: Progress) -> None:
    """Its rows and cells carry no address, and one tag may stand for a million. All sheets are laid out at once."""
    earlier_cells = height = width = row = column = 0
    rest = b""
    while block := content.read(_BLOCK):
        progress(content.tell() / size)
        whole_tags, end, rest = (rest[-_BLOCK:] + block).rpartition(b">")
        for piece in _SHEET_OR_ROW.split(whole_tags + end):
            if piece.startswith(b"<table:table-row"):
                row, column = row + 1 + _repeats(_ROWS_REPEATED, piece), 0
            elif _SHEET_OR_ROW.match(piece):
                earlier_cells, height, width, row = earlier_cells + height * width, 0, 0, 0
            last_value = piece.rfind(b"office:value-type")
            filled = piece.find(b">", last_value) if last_value >= 0 else 0
            if filled:
                column += _cells_in(piece[:filled])
                height, width = row, max(width, column)
                _check_extent(height, width, earlier_cells)
            column += _cells_in(piece[filled:])


def _cells_in(tags: bytes) -> int:
    return tags.count(b"<table:table-cell") + tags.count(b"<table:covered-") + _repeats(_COLUMNS_REPEATED, tags)


def _repeats(attribute: re.Pattern[bytes], tags: bytes) -> int:
    return sum(int(count) - 1 for count in attribute.findall(tags))


def _check_extent(height: int, width: int, earlier_cells: int = 0) -> None:
    if earlier_cells + height * width > MOST_SHEET_CELLS:
        raise UserError(
            f"A sheet spans {height:,} rows and {width:,} columns, beyond the limit of {MOST_SHEET_CELLS:,} cells. "
            "Delete stray cells far from the table, or save the sheet as CSV."
        )
