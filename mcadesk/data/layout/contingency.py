"""Cells read as a table of counts, and laid out as one row for each of its cells."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mcadesk.data.coding import by_number, objects
from mcadesk.data.dataset import Dataset, Settings, Variable, code_type, value_text
from mcadesk.data.layout.cases import find_footer, table_rows
from mcadesk.data.layout.cells import Cell, Cells
from mcadesk.data.layout.decimals import guess_note
from mcadesk.data.layout.totals import find_totals
from mcadesk.data.numerals import decimal_evidence, has_hundreds, parse_number
from mcadesk.data.options import ImportOptions
from mcadesk.data.spelling import distinct_names
from mcadesk.data.vocabulary import phrases
from mcadesk.errors import UserError, listing
from mcadesk.limits import MAX_CATEGORIES
from mcadesk.messages import marked, tr

_SHAPE = marked("A contingency table has names in its first row and first column, and counts in at least two of each.")
_ROW_OF_TOTALS = marked("The row of totals {names} was left out.")
_COLUMN_OF_TOTALS = marked("The column of totals {names} was left out.")
_NOBODY = ("", "-", "–", "—", ".")


def read_contingency(source: Cells, options: ImportOptions, settings: Settings) -> Dataset:
    rows = table_rows(source, options.header_row)
    if max(len(rows), source.width) > MAX_CATEGORIES + 2:
        raise UserError(
            tr(
                "A contingency table can have {max_categories:,} rows and columns. Read this one as cases.",
                max_categories=MAX_CATEGORIES,
            )
        )
    table = source.rows(rows)
    if options.header_row == 0 or len(table) < 3:
        raise UserError(tr(_SHAPE))
    if (
        settings.separator is not None
        and np.all(source.lengths[rows[1:]] > source.lengths[rows[0]])
        and table[1][-1] != ""
    ):
        table[0] = ["", *table[0][:-1]]
    notes = []
    for row, kind in reversed(find_footer(source, rows[1:])):
        if kind != "footnote":
            break
        notes.append(tr("Row {row} looks like a footnote, and was left out.", row=row + 1))
        table.pop()
    top, *body = zip(*(column for column in zip(*table, strict=True) if any(c != "" for c in column)), strict=True)
    shares = [column for column, name in enumerate(top) if column and _holds_shares(name, [r[column] for r in body])]
    if shares:
        notes.append(
            tr("The percentages under {names} were left out.", names=listing(top[column] for column in shares))
        )
        top, *body = (tuple(c for column, c in enumerate(row) if column not in shares) for row in (top, *body))
    decimal = options.decimal or _decimal([cell for row in body for cell in row[1:]], settings.separator, notes)
    counts = np.array([[_count(c, decimal, n + 1) for c in row[1:]] for row, n in zip(body, rows[1:], strict=False)])
    row_names, column_names = [value_text(row[0]) for row in body], [value_text(cell) for cell in top[1:]]
    counts, row_names = _without_totals(counts, row_names, _ROW_OF_TOTALS, notes)
    counts, column_names = _without_totals(counts.T, column_names, _COLUMN_OF_TOTALS, notes)
    counts = counts.T
    if min(counts.shape) < 2 or not counts.any():
        raise UserError(tr(_SHAPE))
    for names, sums in ((row_names, counts.sum(axis=1)), (column_names, counts.sum(axis=0))):
        if "" in names or len(set(names)) < len(names):
            raise UserError(" ".join([tr("Each row and each column of counts needs a name of its own."), tr(_SHAPE)]))
        if not sums.all():
            notes.append(tr("Nobody is counted in {names}.", names=listing(objects(names)[sums == 0])))
    corner = [part.strip() for part in re.split(r"\\| / | [x×] ", value_text(top[0]), maxsplit=1)]
    names = distinct_names([corner[0] or "Rows", corner[-1] if len(corner) > 1 else "Columns", "Count"])
    in_row, in_column = np.nonzero(counts)
    variables = (
        Variable(names[0], in_row.astype(code_type(len(row_names))), objects(row_names)),
        Variable(names[1], in_column.astype(code_type(len(column_names))), objects(column_names)),
        Variable(names[2], *by_number(np.arange(len(in_row)), counts[in_row, in_column]), kind="numeric"),
    )
    settings = replace(settings, header_row=int(rows[0]) + 1, decimal=decimal)
    return Dataset(variables, len(in_row), weight=names[2], notes=tuple(notes), settings=settings)


def _holds_shares(name: Cell, cells: list[Cell]) -> bool:
    """Whether a column holds percentages. Without a % sign in its name, it must hold a fraction."""
    text = value_text(name).replace("%", " percent ")
    return text in phrases("shares") and (
        "%" in value_text(name) or not all(value_text(cell).isdecimal() for cell in cells)
    )


def _decimal(cells: list[Cell], separator: str | None, notes: list[str]) -> str:
    """The decimal mark. 1,234 and 1.234 are read as thousands unless another cell or the separator says otherwise."""
    required, doubtful = decimal_evidence(cells)
    if required or not doubtful:
        return min(required, default=".")
    usual = None if has_hundreds(cells) else {",": ".", ";": ","}.get(separator or "")
    mark = usual or ("," if "." in doubtful else ".")
    notes.append(guess_note(doubtful, mark))
    return mark


def _count(cell: Cell, decimal: str, row: int) -> float:
    number = 0.0 if cell in _NOBODY else parse_number(cell, decimal)
    if number is None or not 0 <= number < 1e100:
        cause = tr("“{cell}” in row {row} is not a count.", cell=value_text(cell)[:60], row=row)
        raise UserError(" ".join([cause, tr(_SHAPE), tr("Or read the file as cases.")]))
    return number


def _without_totals(
    counts: NDArray[np.float64], names: list[str], note: str, notes: list[str]
) -> tuple[NDArray[np.float64], list[str]]:
    keep = ~find_totals(counts, names)
    if not keep.all():
        notes.append(tr(note, names=listing(objects(names)[~keep])))
    return counts[keep], objects(names)[keep].tolist()
