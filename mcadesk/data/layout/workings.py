"""Summaries and workings that people add under or beside the cases of a sheet."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mcadesk.data.layout.cells import Cell, Cells, Row
from mcadesk.data.layout.dates import is_date
from mcadesk.data.numerals import is_fraction, is_not_available, is_number
from mcadesk.data.vocabulary import phrases

_FEWEST_CASES, _CASES_OF_EVIDENCE, _MOST_ROWS = 8, 100, 500
_MOST_ORDINARY_IN_A_RUN = 3
"""Some workings, such as a row of medians, pass for cases."""


class _Habit:
    """What the cases have in one column."""

    def __init__(self, cells: Row) -> None:
        self.answers = set(cells) - {""}
        self.count = len(cells) - cells.count("")
        self.is_closed = 3 * len(self.answers) <= self.count

    @cached_property
    def forms(self) -> set[str]:
        forms = {_form(answer) for answer in self.answers if not is_not_available(answer)}
        return forms | {"whole"} if "fraction" in forms else forms


def _form(cell: Cell) -> str:
    if not is_number(cell):
        return "date" if is_date(cell) else "word"
    return "fraction" if is_fraction(cell) else "whole"


def _is_no_answer(cell: Cell) -> bool:
    return isinstance(cell, str) and cell in phrases("non_response", "not_asked")


def _habit(cells: Row, name: str) -> _Habit | None:
    """None if too few answered to tell."""
    habit = _Habit(cells)
    return None if habit.count < 5 and (name or habit.count) else habit


def _oddness(row: Row, habits: Sequence[_Habit | None], usual_cells: float) -> int:
    """0 for a row like the cases, 1 for one unlike them, 2 for one that cannot be a case."""
    judged = misplaced = unseen = worded = familiar = 0
    for cell, habit in zip(row, habits, strict=True):
        if habit is None or cell == "" or is_not_available(cell) or _is_no_answer(cell):
            continue
        judged += 1
        if cell not in habit.answers:
            is_misplaced = (form := _form(cell)) not in habit.forms
            misplaced, unseen = misplaced + is_misplaced, unseen + (habit.is_closed and not is_misplaced)
            worded += is_misplaced and form == "word"
        else:
            familiar += habit.is_closed and habit.forms == {"word"}
    # Somebody with a usual sex or region, whose other answers are in words where the rest have codes.
    is_spelled_out = familiar and worded == misplaced
    if misplaced > 2 and 2 * misplaced > judged and not is_spelled_out:
        return 2
    is_sparse = 3 * (len(row) - row.count("")) <= usual_cells
    return int(2 * (misplaced + unseen) > judged and (misplaced > 0 or is_sparse))


def rows_of_workings(source: Cells, rows: NDArray[np.intp], names: Sequence[str]) -> int:
    """How many of the last rows are unlike the cases. They start after an empty row, or with one that is no case."""
    after_gap = {int(position) + 1 for position in np.flatnonzero(np.diff(rows) > 1)}
    if 2 * len(after_gap) > len(rows):  # some programs write an empty line after every row
        after_gap = set()
    sure = min([max(len(rows) // 2, len(rows) - _MOST_ROWS), *(p for p in after_gap if p >= _FEWEST_CASES)])
    if sure < _FEWEST_CASES:
        return 0
    sample = rows[: sure : -(-sure // _CASES_OF_EVIDENCE)]
    longest = source.lengths[rows[:sure]].max()
    habits = list(map(_habit, zip(*source.rows(sample), strict=True), names))
    usual_cells, start, run, ordinary = float(np.median(source.filled[sample])), len(rows), 0, 0
    for position in reversed(range(max(sure, len(rows) - _MOST_ROWS), len(rows))):
        oddness = _oddness(source.rows([rows[position]])[0], habits, usual_cells)
        run, ordinary = 0 if oddness else run + 1, ordinary + (not oddness)
        if run > _MOST_ORDINARY_IN_A_RUN or source.lengths[rows[position]] > longest:  # an overlong row is damage
            break
        if oddness + (position in after_gap) >= 2 and 3 * ordinary <= len(rows) - position:
            start = position
    return len(rows) - start


def width_of_cases(source: Cells, rows: NDArray[np.intp], names: Sequence[str]) -> int:
    """The columns before a side table, which stands beyond an empty column and fills few of the rows."""

    def filled(column: int) -> NDArray[np.bool_]:
        codes, cells = source.column(column, rows)
        return np.array([cell != "" for cell in cells])[codes]

    width = len(names)
    if len(rows) < 2 * _FEWEST_CASES or all(names[2:]):
        return width
    used = np.zeros(len(rows), bool)
    for column in reversed(range(2, len(names))):
        here = filled(column)
        used |= here
        if used.any() and 2 * np.ptp(np.flatnonzero(used)) >= len(rows):
            break
        if used.any() and not names[column] and not here.any() and any(names[:column]):
            width = column
    return width
