"""From columns of typed or written cells to variables: numbers, dates or text."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from textwrap import shorten

import numpy as np
from numpy.typing import NDArray

from mcadesk.data.coding import Coded, Codes, by_number, by_value
from mcadesk.data.dataset import GAP, Variable, Written, value_text
from mcadesk.data.kinds import FEW_WORDS, MOST_SCALE_POINTS, guess_kind, is_quantity_despite_words, most_slips
from mcadesk.data.layout.dates import written_dates
from mcadesk.data.layout.decimals import evidence_of_columns, file_decimal
from mcadesk.data.numerals import (
    final_zeros_matter,
    is_code,
    is_not_available,
    parse_number,
    plain_numbers,
    units_of,
    without_unit,
)
from mcadesk.data.spelling import plainly_typed
from mcadesk.errors import listing
from mcadesk.limits import MAX_CATEGORIES
from mcadesk.messages import marked, tr, trn
from mcadesk.progress import Progress

_CELLS_AT_ONCE = 500
_MOST_CELLS_NAMED = 3


@dataclass(frozen=True)
class Column:
    name: str
    codes: Codes
    cells: Sequence[float | str]
    """Tidied, but not yet distinct. Empty text is a gap."""
    label: str
    rows: NDArray[np.intp]
    """Where each case stands in the file, from 0."""


Doubts = dict[str, list[str]]
"""For each key of `_NOTES`, the columns or cells that it concerns."""
_NOTES = {
    "not_available": marked("Marks such as NA count as missing among the numbers of {columns}."),
    "words_among_numbers": marked("These cells among numbers count as missing: {columns}."),
    "final_zeros": marked(
        "The cells of {columns} were kept as codes, so that 1.10 would not become 1.1. "
        "If they are quantities, set their kind to numeric."
    ),
    "mixed_units": marked("The amounts of {columns} are in different units, and were kept as text."),
    "respelled": marked(
        "In {columns}, answers that differ only in spacing, the shape of a character or a final full stop "
        "were read as one."
    ),
    "day_first": marked(
        "The dates of {columns} were read with the day before the month. "
        "If that is wrong, write them as year-month-day in the file."
    ),
}


def read_columns(
    columns: Sequence[Column], decimal: str | None, separator: str | None, progress: Progress
) -> tuple[list[Variable], str, list[str]]:
    """The variables, the decimal mark, and notes."""
    evidence = evidence_of_columns({column.name: column.cells for column in columns}, separator)
    mark, notes = (decimal, []) if decimal else file_decimal(evidence, separator)
    variables, doubts = [], {key: list[str]() for key in _NOTES}
    for position, column in enumerate(columns):
        progress(position / len(columns))
        own = evidence[column.name]
        if decimal is None and own.most_ticks:
            variables.append(_variable(column, ".", doubts, may_be_numbers=False))
        else:
            own_mark = min(own.required) if decimal is None and len(own.required) == 1 else mark
            variables.append(_variable(column, own_mark, doubts))
    for key, found in doubts.items():
        if found:
            notes.append(tr(_NOTES[key], columns=listing(found, quote=key != "words_among_numbers")))
    return variables, mark, notes


def _variable(column: Column, decimal: str, doubts: Doubts, may_be_numbers: bool = True) -> Variable:
    coded = _as_numbers(column, decimal, doubts) if may_be_numbers else None
    if coded is None and may_be_numbers and len(column.cells) > 2 * MOST_SCALE_POINTS:
        coded = _as_numbers(column, decimal, doubts, with_units=True)
    if coded is None:
        texts = [value_text(cell) for cell in column.cells]
        if dates := _as_dates(column, texts, doubts):
            return Variable(column.name, *dates, kind="date", label=column.label, written=_written(column, dates))
        coded = by_value(column.codes, _one_spelling_each(column, texts, doubts))
    variable = Variable(column.name, *coded, label=column.label, written=_written(column, coded))
    return replace(variable, kind=guess_kind(variable))


def _written(column: Column, coded: Coded) -> Written | None:
    """The original cells, or None if the values show them unchanged. Long lists are kept without comparing."""
    cells, values = column.cells, coded[1]
    if str not in set(map(type, cells)):
        return None
    if len(cells) <= MAX_CATEGORIES and {*map(value_text, cells)} - {""} == {*map(value_text, values.tolist())}:
        return None
    return Written(column.codes, json.dumps(list(cells)))


def _one_spelling_each(column: Column, texts: list[str], doubts: Doubts) -> list[str]:
    """Gives answers that differ only in typing, as `Don’t know` and `Don't know`, their commonest spelling."""
    if len(texts) > MAX_CATEGORIES:
        return texts
    plain = [plainly_typed(text) for text in texts]
    if len(set(plain)) == len(set(texts)):
        return texts
    uses = np.bincount(column.codes[column.codes != GAP], minlength=len(texts)).tolist()
    commonest = {key: text for _, text, key in sorted(zip(uses, texts, plain, strict=True))} | {"": ""}
    doubts["respelled"].append(column.name)
    return [commonest[key] for key in plain]


def _as_numbers(column: Column, decimal: str, doubts: Doubts, with_units: bool = False) -> Coded | None:
    cells, numbers = column.cells, np.full(len(column.cells), np.nan)
    words: dict[int, float | str] = {}
    has_marks = False
    for start in range(0, len(cells), _CELLS_AT_ONCE):
        batch = cells[start : start + _CELLS_AT_ONCE]
        batch = list(map(without_unit, batch)) if with_units else batch
        if (plain := plain_numbers(batch, decimal)) is not None:
            numbers[start : start + len(batch)] = plain
            continue
        for position, cell in enumerate(batch, start):
            if is_code(cell) and not _is_padded_by_a_slip(column, position):
                return None
            if (number := _typed_number(cell, decimal)) is not None:
                numbers[position] = number
            elif is_not_available(cell):
                has_marks = True
            elif cell != "":
                words[position] = cell
                if len(words) > most_slips(len(column.codes)):
                    return None
    if np.isnan(numbers).all() or (words and not _are_slips(column, numbers, list(words))):
        return None
    if sum(without_unit(word) != word for word in words.values()) > FEW_WORDS:
        return None  # So many amounts with a sign are no slips, and are read with their unit.
    if with_units and len(units_of(cell for cell, n in zip(cells, numbers.tolist(), strict=True) if n == n)) > 1:
        doubts["mixed_units"].append(column.name)
        return None
    if final_zeros_matter(cells, decimal):
        doubts["final_zeros"].append(column.name)
        return None
    if has_marks:
        doubts["not_available"].append(column.name)
    if not words:
        return by_number(column.codes, numbers)
    doubts["words_among_numbers"] += _places(column, list(words))
    return by_value(column.codes, [n if n == n else words.get(i, "") for i, n in enumerate(numbers.tolist())])


def _is_padded_by_a_slip(column: Column, position: int) -> bool:
    """One or two people wrote `04`, where nobody else has a leading zero."""
    if len(value_text(column.cells[position])) != 2 or len(column.cells) > MAX_CATEGORIES:
        return False
    padded = np.isin(column.codes, [place for place, cell in enumerate(column.cells) if is_code(cell)])
    return bool(padded.sum() <= min(2, len(padded) / 50))


def _places(column: Column, positions: list[int]) -> list[str]:
    """Many cells are told by their number, so that one column does not crowd the others out of the note."""
    if len(positions) <= _MOST_CELLS_NAMED:
        return [_place(column, position) for position in positions]
    cases = np.flatnonzero(np.isin(column.codes, positions))
    example = _place(column, int(column.codes[cases[0]]))
    return [trn("{count:,} cell ({example})", "{count:,} cells (such as {example})", len(cases), example=example)]


def _place(column: Column, position: int) -> str:
    cases = np.flatnonzero(column.codes == position)
    return trn(
        "“{cell}” in row {row} of “{column}”",
        "“{cell}” in {count:,} rows of “{column}”, from row {row}",
        len(cases),
        cell=shorten(value_text(column.cells[position]), 40, placeholder="…"),
        row=column.rows[cases[0]] + 1,
        column=column.name,
    )


def _are_slips(column: Column, numbers: NDArray[np.float64], words: list[int]) -> bool:
    uses, known = np.bincount(column.codes[column.codes != GAP], minlength=len(numbers)), ~np.isnan(numbers)
    answers = int(uses[known].sum() + uses[words].sum())
    return is_quantity_despite_words(np.unique(numbers[known]), uses[words], answers, f"{column.name} {column.label}")


def _typed_number(cell: float | str, decimal: str) -> float | None:
    number = parse_number(cell, decimal)
    return parse_number(plainly_typed(cell), decimal) if number is None and isinstance(cell, str) else number


def _as_dates(column: Column, texts: list[str], doubts: Doubts) -> Coded | None:
    filled = (text for text in texts if text and not is_not_available(text))
    written = list(islice(filled, 1))
    if not written or written_dates(written) is None:
        return None
    written += filled
    if (reading := written_dates(written)) is None:
        return None
    if reading[1]:
        doubts["day_first"].append(column.name)
    iso = dict(zip(written, reading[0], strict=True))
    return by_value(column.codes, [iso.get(text, "") for text in texts])
