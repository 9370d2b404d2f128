"""Cells read as one case a row."""

from collections import Counter
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mcadesk.data.coding import Codes
from mcadesk.data.dataset import Dataset, Settings, value_text
from mcadesk.data.layout import headers
from mcadesk.data.layout.cells import Cell, Cells, Row
from mcadesk.data.layout.columns import Column, read_columns
from mcadesk.data.layout.items import holds_items, joined_names
from mcadesk.data.layout.workings import rows_of_workings, width_of_cases
from mcadesk.data.numerals import is_number, parse_number
from mcadesk.data.options import ImportOptions
from mcadesk.data.spelling import distinct_names
from mcadesk.errors import UserError, listing
from mcadesk.messages import marked, tr, trn
from mcadesk.progress import Progress, part

Rows = NDArray[np.intp]
_MOST_FOOTER_ROWS = 10
_FEWEST_SUMMED = 8
_LEFT_OUT = {
    "total": marked("Row {row} looks like a total, not a case, and was left out."),
    "footnote": marked("Row {row} looks like a footnote, not a case, and was left out."),
}


def table_rows(source: Cells, header_row: int | None) -> Rows:
    """The rows that hold something, from the header on."""
    rows = np.flatnonzero(source.filled)
    if not len(rows):
        raise UserError(tr("It is empty. Choose a file or sheet that holds data."))
    if header_row is None:
        return rows[headers.first_table_row(source.rows(rows[: headers.ROWS_OF_EVIDENCE])) :]
    if header_row and header_row - 1 not in rows:
        raise UserError(
            tr(
                "Row {header_row} is empty, so it cannot be the header. Choose another header row.",
                header_row=header_row,
            )
        )
    return rows[rows >= header_row - 1]


def read_cases(source: Cells, options: ImportOptions, settings: Settings, progress: Progress) -> Dataset:
    rows = table_rows(source, options.header_row)
    top, *below = source.rows(rows[: headers.ROWS_OF_EVIDENCE])
    has_header = headers.is_header(top, below) if options.header_row is None else options.header_row > 0
    header = int(rows[0]) if has_header else None
    notes = []
    if skipped := np.count_nonzero(source.filled[: rows[0]]):
        notes.append(
            trn(
                "The table starts in row {row}: {count:,} row of titles left out.",
                "The table starts in row {row}: {count:,} rows of titles left out.",
                int(skipped),
                row=rows[0] + 1,
            )
        )
    names, labels, has_labels, has_rule = [""] * len(top), [""] * len(top), False, False
    if has_header:
        names, rows = [value_text(cell) for cell in top], rows[1:]
        if below and not (headers.is_import_row(below[0]) or headers.is_rule(below[0], below[1:], top)):
            is_guessed = options.label_row is None
            has_labels = headers.is_label_row(below[0], below[1:], top) if is_guessed else bool(options.label_row)
        if has_labels:
            names, labels, note = _two_header_rows(top, below.pop(0), below)
            notes.append(tr(note, row=rows[0] + 1))
            rows = rows[1:]
        has_rule = bool(below) and headers.is_rule(below[0], below[1:], top)
        if has_rule and not options.keep_footer:
            notes.append(tr("Row {row} looks like a ruled line, not a case, and was left out.", row=rows[0] + 1))
            rows = rows[1:]
        elif below and headers.is_import_row(below[0]):
            rows = rows[1:]
    elif options.header_row is None:
        notes.append(tr("The first row looks like a case, not names. If it holds the names, set the header row."))
    footer, footer_notes = _rows_under_cases(source, rows, names)
    if footer and not options.keep_footer:
        rows, notes = rows[:-footer], notes + footer_notes
    if len(rows) > 2 and has_header and not options.keep_footer:
        first_case, *others = source.rows(rows[: headers.ROWS_OF_EVIDENCE])
        if headers.is_total_on_top(first_case, others):
            notes.append(tr(_LEFT_OUT["total"], row=rows[0] + 1))
            footer, rows = footer + 1, rows[1:]
    if not len(rows):
        raise UserError(tr("It has a row of names but no cases. Choose a file or sheet that holds data."))
    if _holds_only_ticks(source, rows):
        rows = _with_blank_cases(source, rows, notes)
    if empty := int(rows[-1] - rows[0]) + 1 - len(rows):
        notes.append(
            trn(
                "Between the cases, {count:,} empty row left out.",
                "Between the cases, {count:,} empty rows left out.",
                empty,
            )
        )
    if header is not None:
        rows = _without_repeated_headers(source, header, rows, notes)
    if settings.separator is not None and _lacks_first_name(source, header, rows):
        names, labels = ["", *names[:-1]], ["", *labels[:-1]]
    elif settings.separator is not None:
        _check_lengths(source, header, rows, names, notes)

    width = width_of_cases(source, rows, names)
    has_side_table = width < len(names)
    if has_side_table and not options.keep_footer:
        notes.append(
            tr("What stands to the right of column {column} looks like workings, and was left out.", column=width)
        )
        names, labels = names[:width], labels[:width]
    columns = _columns(source, rows, names, labels, part(progress, 0, 0.4))
    if repeated := [name for name, uses in Counter(names).items() if name and uses > 1]:
        notes.append(
            tr("Several columns are called {repeated}. The later ones were numbered.", repeated=listing(repeated))
        )
    variables, decimal, doubts = read_columns(columns, options.decimal, settings.separator, part(progress, 0.4, 1))
    first = variables[0]
    is_unnamed = [first.name] == distinct_names([""])
    names_rows = has_header and is_unnamed and len(first.values) == len(rows) and len(variables) > 1
    settings = replace(
        settings,
        header_row=0 if header is None else header + 1,
        decimal=decimal,
        label_row=has_labels,
        has_footer=bool(footer) or has_rule or has_side_table,
    )
    row_label = first.name if names_rows else None
    return Dataset(tuple(variables), len(rows), row_label=row_label, notes=(*notes, *doubts), settings=settings)


def _two_header_rows(upper: Row, lower: Row, below: list[list[Cell]]) -> tuple[list[str], list[str], str]:
    """The names, the labels, and a note on the lower row."""
    labels, no_labels = [value_text(cell) for cell in lower], [""] * len(lower)
    if holds_items(upper, lower, below):
        note = marked("Row {row} holds the items of the questions above it, not a case.")
        return joined_names(upper, lower), no_labels, note
    names = [value_text(name) or label for name, label in zip(upper, labels, strict=True)]
    if headers.are_types_or_codes(labels, names):
        return names, no_labels, marked("Row {row} holds the types or codes of the columns, and was left out.")
    return (
        names,
        labels,
        marked("Row {row} holds the wording of the questions, or units, and gives the variables' labels."),
    )


def _rows_under_cases(source: Cells, rows: Rows, names: list[str]) -> tuple[int, list[str]]:
    """How many of the last rows are no cases, and notes on leaving them out."""
    footer, workings = find_footer(source, rows), rows_of_workings(source, rows, names)
    if workings <= len(footer):
        return len(footer), [tr(_LEFT_OUT[kind], row=row + 1) for row, kind in footer]
    note = trn(
        "Row {first} looks like a summary or workings, not a case, and was left out.",
        "Rows {first} to {last} look like summaries or workings, not cases, and were left out.",
        workings,
        first=rows[-workings] + 1,
        last=rows[-1] + 1,
    )
    above = find_footer(source, rows[:-workings])
    return workings + len(above), [*(tr(_LEFT_OUT[kind], row=row + 1) for row, kind in above), note]


def _columns(source: Cells, rows: Rows, names: list[str], labels: list[str], progress: Progress) -> list[Column]:
    is_unbroken = rows[-1] - rows[0] + 1 == len(rows)
    cases = slice(rows[0], rows[-1] + 1) if is_unbroken else rows
    columns = []
    for position, (name, label) in enumerate(zip(names, labels, strict=True)):
        progress(position / len(names))
        codes, cells = source.column(position, cases)
        if name or any(cell != "" for cell in cells):
            columns.append(Column(name, codes, cells, label, rows))
    distinct = distinct_names([column.name for column in columns])
    return [replace(column, name=name) for column, name in zip(columns, distinct, strict=True)]


def _holds_only_ticks(source: Cells, rows: Rows) -> bool:
    """Whether each column has at most one distinct mark. An empty row may then be someone who ticked nothing."""
    marks = (set(source.column(column, rows)[1]) - {""} for column in range(source.width))
    return source.width > 1 and all(len(each) <= 1 for each in marks) and len(set(source.filled[rows].tolist())) > 1


def _with_blank_cases(source: Cells, rows: Rows, notes: list[str]) -> Rows:
    """Adds the empty rows between the cases, unless every case is followed by one. Trailing ones stay out."""
    is_blank = (source.lengths > 1) & (source.filled == 0)
    between = rows[0] + np.flatnonzero(is_blank[rows[0] : rows[-1]]) if (np.diff(rows) == 1).any() else rows[:0]
    if len(between):
        notes.append(
            trn(
                "People who ticked nothing: {count:,} empty row between the cases kept.",
                "People who ticked nothing: {count:,} empty rows between the cases kept.",
                len(between),
            )
        )
    if others := int(is_blank.sum()) - len(between):
        left_out = trn("{count:,} empty row left out.", "{count:,} empty rows left out.", others)
        advice = tr("If those are people who ticked nothing, add a column that numbers everyone.")
        notes.append(" ".join([left_out, advice]))
    return np.union1d(rows, between)


def find_footer(source: Cells, rows: Rows) -> list[tuple[int, str]]:
    last = rows[-headers.ROWS_OF_EVIDENCE :]
    cells = source.rows(last)
    breaks = np.flatnonzero(np.diff(last) > 1)
    # Blank lines after every row, as some programs write them, set nothing apart.
    apart_from = breaks[0] + 1 if 0 < len(breaks) <= 3 and len(last) - breaks[0] <= _MOST_FOOTER_ROWS else len(last)
    footer: list[tuple[int, str]] = []
    for position in range(len(last) - 1, max(0, len(last) - 1 - _MOST_FOOTER_ROWS), -1):
        above = cells[: min(position, apart_from)]
        kind = headers.footer_kind(cells[position], above, bool(position >= apart_from))
        if not kind and _is_bare_total(source, cells[position], rows[rows < last[position]]):
            kind = "total"
        if not kind:
            break
        footer.insert(0, (int(last[position]), kind))
    return footer


def _is_bare_total(source: Cells, row: list[Cell], above: Rows) -> bool:
    """Whether the row holds only the sums of some columns, with no word such as Total."""
    sums = {column: cell for column, cell in enumerate(row) if cell != ""}
    if len(above) < _FEWEST_SUMMED or len(sums) >= source.filled[above].max() or not all(map(is_number, sums.values())):
        return False
    return all(_is_sum(total, *source.column(column, above)) for column, total in sums.items())


def _is_sum(total: Cell, codes: Codes, cells: list[Cell]) -> bool:
    for decimal in ".,":
        numbers = np.array([parse_number(cell, decimal) or 0.0 for cell in [*cells, total]]).clip(-1e100, 1e100)
        if numbers[-1] > 2 * numbers[:-1].max() > 0 and np.isclose(numbers[codes].sum(), numbers[-1], rtol=1e-4):
            return True
    return False


def _without_repeated_headers(source: Cells, header: int, rows: Rows, notes: list[str]) -> Rows:
    """Drops the rows that repeat the header, as in files that were joined end to end."""
    repeats, (names,) = rows[source.filled[rows] == source.filled[header]], source.rows([header])
    for column in range(source.width):
        if len(repeats):
            repeats = repeats[source.cells[source.positions(column)[repeats]] == names[column]]
    texts = [name for name in names if name != ""]
    if not 0 < 2 * len(repeats) <= len(rows) or len(set(texts)) < 2 or any(map(is_number, texts[:2])):
        return rows
    notes.append(
        trn(
            "The names are repeated, and were left out, in row {rows}.",
            "The names are repeated, and were left out, in row {rows}.",
            len(repeats),
            rows=listing((repeats + 1).tolist(), quote=False),
        )
    )
    return np.setdiff1d(rows, repeats)


def _lacks_first_name(source: Cells, header: int | None, rows: Rows) -> bool:
    """Whether the header is one cell short because the first column holds row names, as R writes them."""
    if header is None or not np.all(source.lengths[rows] == source.lengths[header] + 1):
        return False
    last = source.cells[source.positions(int(source.lengths[header]))[rows]]
    return bool(np.any(last != "")) and len(set(source.cells[source.positions(0)[rows]])) == len(rows)


def _check_lengths(source: Cells, header: int | None, rows: Rows, names: list[str], notes: list[str]) -> None:
    """Refuses a text file with overlong rows, and notes short ones: their cells may be in the wrong columns."""
    lengths = source.lengths[rows]
    width = int(np.bincount(lengths).argmax() if header is None else source.lengths[header])
    for column in range(width, source.width):
        if len(long := rows[(source.cells != "")[source.positions(column)[rows]]]):
            cause = trn(
                "Row {row} has {cells} cells, but the table has {count:,} column.",
                "Row {row} has {cells} cells, but the table has {count:,} columns.",
                width,
                row=long[0] + 1,
                cells=source.lengths[long[0]],
            )
            advice = tr(
                "Check the separator and the header row, or put quotes around answers that contain the separator."
            )
            raise UserError(" ".join([cause, advice]))
    named = max((position for position, name in enumerate(names, 1) if name), default=width)
    short = rows[lengths < named]
    if len(short) == 1 and short[0] == rows[-1]:
        notes.append(
            tr("The last row ({row}) is incomplete. The file may be cut short: if so, copy it again.", row=short[0] + 1)
        )
    elif len(short):
        notes.append(
            trn(
                "There are fewer cells than columns in row {rows}. The last columns count as missing there.",
                "There are fewer cells than columns in row {rows}. The last columns count as missing there.",
                len(short),
                rows=listing((short + 1).tolist(), quote=False),
            )
        )
