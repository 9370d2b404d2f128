"""Columns laid out on as many sheets as Excel's limits need."""

import math
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, product, repeat
from typing import Any

import numpy as np
from openpyxl.utils import get_column_letter

from mcadesk.core.arrays import Floats, Ints, Mask
from mcadesk.export.xlsx import LINE_HEIGHT, Book, Sheet
from mcadesk.messages import tr
from mcadesk.progress import Progress, stages
from mcadesk.tables.table import SIDE_MARKS

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384
CELLS_AT_ONCE = 60_000
WIDEST_COLUMN = 60
# Widths are in characters.
PORTRAIT_WIDTH, LANDSCAPE_WIDTH, FROZEN_WIDTH = 125, 230, 75
NOTE_WIDTH = 75
MOST_ROWS_FITTED = 5000
BYTES_WITHOUT_ZIP64 = 10**9


@dataclass(frozen=True, eq=False)
class Field:
    heading: str
    cells: Callable[[slice], list[Any]]
    """Text, numbers and None, for a run of rows."""
    longest: int
    """The characters in its longest cell, as shown."""
    numeric: bool = False
    number_format: str = "General"
    strong: Mask | None = None
    sides: Ints | None = None
    """Of an axis. The number format shows them, so that the cells can still be summed."""
    plain_numbers: Floats | None = None
    """Its values, if all are finite and none is strong. Such columns are written together."""

    @property
    def width(self) -> float:
        words = self.heading.split() or [""]
        halves = (max(len(" ".join(words[:cut])), len(" ".join(words[cut:]))) for cut in range(1, len(words) + 1))
        heading = min(min(halves), 30) * 1.15
        return min(max(self.longest * 1.05, heading, 6), WIDEST_COLUMN) + 3.5


@dataclass(frozen=True)
class SheetTable:
    name: str
    fields: Sequence[Field]
    rows: int
    key_columns: int = 0
    """The first columns, which stay in view and start every further sheet."""
    title: str = ""
    """With a title, the headings are on the third row, under it and the note. Without, on the first."""
    note: str = ""


def write_sheets(book: Book, table: SheetTable, progress: Progress) -> list[tuple[str, str]]:
    """The name of each sheet written, and which part of the table it holds if it does not hold all."""
    keys, others = table.fields[: table.key_columns], table.fields[table.key_columns :]
    row_runs = _runs(table.rows, MOST_ROWS - (3 if table.title else 1))
    column_runs = _runs(len(others), MOST_COLUMNS - len(keys))
    blocks, written = list(product(column_runs, row_runs)), []
    for (columns, rows), stage in stages(blocks, progress):
        extent = []
        if len(row_runs) > 1:
            extent.append(
                tr(
                    "This sheet holds rows {first:,} to {last:,} of {all:,}.",
                    first=rows.start + 1,
                    last=rows.stop,
                    all=table.rows,
                )
            )
        if len(column_runs) > 1:
            first, last = len(keys) + columns.start + 1, len(keys) + columns.stop
            extent.append(
                tr(
                    "This sheet holds columns {first:,} to {last:,} of {all:,}.",
                    first=first,
                    last=last,
                    all=len(table.fields),
                )
            )
        sheet, fields = book.new_sheet(table.name), [*keys, *others[columns.start : columns.stop]]
        _set_up(sheet, table, fields)
        with sheet.filling(len(rows) * sum(100 + 3 * f.longest for f in fields) > BYTES_WITHOUT_ZIP64):
            _write_head(sheet, table, fields, " ".join(extent))
            _write_body(sheet, fields, rows, stage)
        written.append((sheet.name, " ".join(extent)))
    return written


def lines_in(text: str, width: float) -> int:
    """Estimates the lines of wrapped text, since spreadsheets do not always fit a row's height themselves."""
    return sum(len(textwrap.wrap(line, max(int(width), 1))) or 1 for line in text[:5000].splitlines()) or 1


def fit_to_page_width(sheet: Sheet) -> None:
    sheet.page.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page.page_setup.fitToHeight = 0


def _runs(count: int, most: int) -> list[range]:
    return [range(start, min(start + most, count)) for start in range(0, max(count, 1), most)]


def _set_up(sheet: Sheet, table: SheetTable, fields: Sequence[Field]) -> None:
    page, widths = sheet.page, [field.width for field in fields]
    sheet.set_widths(widths)
    heading_row, frozen = 3 if table.title else 1, table.key_columns
    while sum(widths[:frozen]) > FROZEN_WIDTH:
        frozen -= 1
    page.freeze_panes = f"{get_column_letter(frozen + 1)}{heading_row + 1}"
    page.print_title_rows = f"{heading_row}:{heading_row}"
    if sum(widths) > PORTRAIT_WIDTH:
        page.page_setup.orientation = "landscape"
    if sum(widths) <= LANDSCAPE_WIDTH:
        fit_to_page_width(sheet)
    else:
        page.page_setup.scale, page.page_setup.pageOrder = 70, "overThenDown"
        if repeated := table.key_columns if sum(widths[: table.key_columns]) < LANDSCAPE_WIDTH / 2 else frozen:
            page.print_title_cols = f"A:{get_column_letter(repeated)}"


def _write_head(sheet: Sheet, table: SheetTable, fields: Sequence[Field], extent: str) -> None:
    if table.title:
        span, room = 0, 0.0
        while room < NOTE_WIDTH:
            room += fields[span].width if span < len(fields) else 9
            span += 1
        title = tr("{title}. {extent}", title=table.title, extent=extent) if extent else table.title
        sheet.add([sheet.text(title, "title", wrap=False)], 22, span)
        sheet.add([sheet.text(table.note, "note")], 12.5 * lines_in(table.note, room * 1.1) + 8, span)
    lines = max(lines_in(field.heading, (field.width - 2) / 1.05) for field in fields)
    sheet.add([sheet.text(field.heading, "heading", field.numeric) for field in fields], LINE_HEIGHT * lines + 6)


def _write_body(sheet: Sheet, fields: Sequence[Field], rows: range, progress: Progress) -> None:
    wrapped = [field for field in fields if field.longest > WIDEST_COLUMN and len(rows) <= MOST_ROWS_FITTED]
    step, writers = math.ceil(CELLS_AT_ONCE / len(fields)), list(_writers(sheet, fields, rows))
    for start in rows[::step]:
        progress((start - rows.start) / len(rows))
        run = slice(start, min(start + step, rows.stop))
        heights = list(map(_height, zip(*(field.cells(run) for field in wrapped), strict=True)))
        sheet.add_run([cells(run) for cells in writers], heights or [None] * (run.stop - start))


def _writers(sheet: Sheet, fields: Sequence[Field], rows: range) -> Iterator[Callable[[slice], list[str]]]:
    """Each gives a run of cells of one field, or of neighbouring fields of plain numbers that look alike."""

    def of_field(field: Field, run: slice) -> list[str]:
        return sheet.column_of(field.cells(run), _styles(sheet, field, run))

    def of_block(block: Floats, style: int, run: slice) -> list[str]:
        return sheet.block_of(block[:, run.start - rows.start : run.stop - rows.start].T, style)

    for style, alike in groupby(fields, lambda f: None if f.plain_numbers is None else _style(sheet, f, "plain")):
        if style is None:
            yield from (partial(of_field, field) for field in alike)
        else:
            columns = [field.plain_numbers[rows.start : rows.stop] for field in alike]  # type: ignore[index]
            yield partial(of_block, np.array(columns, float), style)


def _style(sheet: Sheet, field: Field, look: str, side: int = 0) -> int:
    mark = f'"{SIDE_MARKS[side]}"' if side else ""
    return sheet.style(look, field.numeric, field.longest > WIDEST_COLUMN, mark + field.number_format)


def _styles(sheet: Sheet, field: Field, run: slice) -> Iterable[int]:
    style = partial(_style, sheet, field)
    if field.strong is None:
        return repeat(style("plain"))
    bold = style("strong") if field.sides is None else [style("strong", side) for side in field.sides[run]]
    return list(map(int, np.where(field.strong[run], bold, style("plain"))))


def _height(wrapped: Sequence[Any]) -> float | None:
    lines = max([lines_in(str(value), WIDEST_COLUMN * 1.2) for value in wrapped], default=1)
    return LINE_HEIGHT * lines + 4 if lines > 1 else None
