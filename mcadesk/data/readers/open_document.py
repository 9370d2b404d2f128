"""The extent and merged cells of OpenDocument sheets. Cells have no address, and one tag may stand for a million."""

import re
from collections.abc import Iterator
from typing import IO

from mcadesk.data.sizes import check_extent
from mcadesk.progress import Progress

Merged = list[tuple[tuple[int, int], tuple[int, int]]]
"""The row and column of each block's first cell and of its last row, counted from 0."""
_BLOCK = 2**20
_SHEET_OR_ROW = re.compile(rb"(?=<table:table(?:-row)?[\s>/])")
_ROWS_REPEATED = re.compile(rb'number-rows-repeated="(\d{1,12})"')
_COLUMNS_REPEATED = re.compile(rb'number-columns-repeated="(\d{1,12})"')
_ROWS_SPANNED = re.compile(rb'number-rows-spanned="(\d{1,12})"')


def scanned_sheets(content: IO[bytes], size: int, progress: Progress) -> list[Merged]:
    """Refuses sheets that are too large together, since the library lays them all out at once."""
    sheets: list[Merged] = []
    earlier_cells = height = width = rows = columns = 0
    for piece in _pieces(content, size, progress):
        if piece.startswith(b"<table:table-row"):
            rows, columns = rows + 1 + _repeats(_ROWS_REPEATED, piece), 0
        elif _SHEET_OR_ROW.match(piece):
            earlier_cells, height, width, rows = earlier_cells + height * width, 0, 0, 0
            sheets.append([])
        if (last_value := piece.rfind(b"office:value-type")) >= 0:
            height, width = rows, max(width, columns + _cells_in(piece[: piece.find(b">", last_value)]))
            check_extent(height, width, earlier_cells)
        counted = 0
        for span in _ROWS_SPANNED.finditer(piece) if sheets else ():
            tag = max(counted, piece.rfind(b"<", 0, span.start()))
            columns, counted = columns + _cells_in(piece[counted:tag]), tag
            sheets[-1].append(((rows - 1, columns), (rows - 2 + int(span[1]), columns)))
        columns += _cells_in(piece[counted:])
    return sheets


def _pieces(content: IO[bytes], size: int, progress: Progress) -> Iterator[bytes]:
    """Runs of whole tags. Each sheet and each row starts a new one."""
    rest = b""
    while block := content.read(_BLOCK):
        progress(content.tell() / size)
        tags, end, rest = (rest[-(2**20) :] + block).rpartition(b">")
        yield from _SHEET_OR_ROW.split(tags + end)


def _cells_in(tags: bytes) -> int:
    return tags.count(b"<table:table-cell") + tags.count(b"<table:covered-") + _repeats(_COLUMNS_REPEATED, tags)


def _repeats(attribute: re.Pattern[bytes], tags: bytes) -> int:
    return sum(int(count) - 1 for count in attribute.findall(tags))
