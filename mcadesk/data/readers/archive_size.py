"""The size of a zipped workbook, checked before the library lays out a sheet in memory."""

import re
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO

from mcadesk import limits
from mcadesk.data.readers.open_document import Merged, scanned_sheets
from mcadesk.data.sizes import check_bytes, check_extent
from mcadesk.errors import UserError
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress

_MOST_SWELLING = 400
_ALWAYS_LAID_OUT, _CELLS_PER_BYTE = 3_000_000, 2
"""A filled cell takes some 30 bytes, so a sheet that spans more than this is almost all empty."""
_BLOCK = 2**20
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,10})"')
_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,10})"')
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,10})"[^>/]*>')


def check_packed_workbook(path: Path, progress: Progress) -> list[Merged]:
    """Refuses an oversized workbook. Returns each OpenDocument sheet's merged cells, which the library omits."""
    merged: list[Merged] = []
    with path.open("rb") as stream:
        if stream.read(2) != b"PK":
            return merged
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if not any(re.match(r"xl[/\\]|content\.xml$", member.filename, re.IGNORECASE) for member in members):
                raise UserError(tr("It is a zip archive or a document, not a workbook. Unpack it, or choose the data."))
            unpacked = sum(member.file_size for member in members)
            check_bytes(unpacked)
            if unpacked > max(2**27, _MOST_SWELLING * path.stat().st_size):
                raise UserError(
                    tr("It unpacks to far more than a workbook of its size can hold. Save it anew, as CSV.")
                )
            for member in members:
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", member.filename):
                    with archive.open(member) as sheet:
                        check_extent(*_excel_extent(sheet, member.file_size, progress))
                elif member.filename == "content.xml":
                    with archive.open(member) as content:
                        merged = scanned_sheets(content, member.file_size, progress)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        raise UserError(tr("It is incomplete or damaged. Copy or download it again.")) from error
    return merged


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _excel_extent(sheet: IO[bytes], size: int, progress: Progress) -> tuple[int, int]:
    block = sheet.read(_BLOCK)
    stated = _DIMENSION.search(block)
    # The stated extent includes cells that are only coloured, so a large one proves nothing.
    most = min(limits.MAX_SHEET_CELLS, max(_ALWAYS_LAID_OUT, _CELLS_PER_BYTE * size))
    if size > _BLOCK and stated and _column_number(stated[1]) * int(stated[2]) <= most:
        return int(stated[2]), _column_number(stated[1])
    height, width, _ = _extent(block, sheet, size, progress, _last_cells)
    if height * width <= most:
        return height, width
    sheet.seek(0)
    height, width, farthest = _extent(sheet.read(_BLOCK), sheet, size, progress, _FILLED_CELL.findall)
    if height * width > max(_ALWAYS_LAID_OUT, _CELLS_PER_BYTE * size):
        message = marked("A sheet has a stray cell at {cell}, far from its table. Delete it, or save the sheet as CSV.")
        raise UserError(tr(message, cell=farthest))
    return height, width


def _last_cells(block: bytes) -> list[tuple[bytes, bytes]]:
    """The last cell of each row, filled or not. That bounds the sheet's extent at a tenth of the cost."""
    rows = block.split(b"row>")
    return [cell for row in rows for cell in _CELL.findall(row, max(0, row.rfind(b'c r="', 0, -20)))]


def _extent(
    block: bytes, sheet: IO[bytes], size: int, progress: Progress, find: Callable[[bytes], list[tuple[bytes, bytes]]]
) -> tuple[int, int, str]:
    """The last row, the last column, and the address of the cell that spans most."""
    height, width, farthest = 0, 0, (0, "")
    while block:
        cells = find(block)
        height = max([height, *map(int, {row for _, row in cells})])
        width = max([width, *map(_column_number, {column for column, _ in cells})])
        for column, row in (cells[-1], max(cells, key=lambda cell: (len(cell[0]), cell[0]))) if cells else ():
            farthest = max(farthest, (_column_number(column) * int(row), (column + row).decode()))
        progress(sheet.tell() / size)
        block = block[-100:] + more if (more := sheet.read(_BLOCK)) else b""
    return height, width, farthest[1]
