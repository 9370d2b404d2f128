"""A table of results, as the window, the exports and Python all receive it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mcadesk import messages
from mcadesk.core.arrays import Floats, Ints, Mask
from mcadesk.messages import marked, number_text, spoken, tr
from mcadesk.study.labels import shown_name
from mcadesk.study.recipe.keys import CategoryKey

SMALLEST_P_SHOWN = 0.001
WORDS = {
    "role": {
        *(marked("active"), marked("passive"), marked("supplementary"), marked("quantitative"), marked("constraint")),
        *(marked("variable total"), marked("heading total")),
    },
    "part": {marked("explained"), marked("residual"), marked("total")},
    "side": {marked("negative"), marked("positive")},
    "kind": {marked("most extreme"), marked("most typical")},
    "best_here": {marked("yes"), marked("no")},
}
"""By the key of a column, the values that programs read as they are, and people in their language."""
SIDE_MARKS = {-1: "(−)\N{NO-BREAK SPACE}", 0: "", 1: "(+)\N{NO-BREAK SPACE}"}


@dataclass(frozen=True, eq=False)
class Column:
    key: str
    """The short name, for CSV files and Python."""
    heading: str
    values: NDArray[Any]
    """Objects (text) where `decimals` is None, else numbers, with NaN where there is none."""
    decimals: int | None = None
    tip: str = ""
    strong: Mask | None = None
    """The cells to set in bold."""
    is_p_value: bool = False
    axis: int = 0
    """The axis that it is about, counted from 1, if it is about one."""
    sides: Ints | None = None
    """For each cell, −1 or 1 to mark it with that side of the axis, and otherwise 0."""
    language: str = field(default_factory=messages.language)
    """That which it was made in. Its cells are worded when they are shown."""

    @property
    def measure(self) -> str:
        """What the columns of one figure on every axis share: `ctr` for `ctr_2`. Empty for any other column."""
        return self.key.removesuffix(f"_{self.axis}") if self.axis else ""

    @spoken
    def text(self, row: int) -> str:
        value = self.values[row]
        if self.decimals is None:
            return self._word(value)
        if np.isnan(value):
            return ""
        if self.is_p_value and value < SMALLEST_P_SHOWN:
            return f"< {number_text(SMALLEST_P_SHOWN)}"
        return self.mark(row) + number_text(value, f"z,.{self.decimals}f").replace("-", "−").replace("inf", "∞")

    @spoken
    def words(self, rows: slice | Sequence[int]) -> list[str]:
        """The `text` of many cells of a column of text."""
        return list(map(self._word, self.values[rows]))

    def _word(self, value: Any) -> str:
        return tr(value) if value in WORDS.get(self.key, ()) else str(shown_name(value))

    def sort_keys(self, rows: Ints) -> NDArray[Any]:
        """Numbers, with NaN for an empty cell."""
        if (values := self.values[rows]).dtype != object:
            return values
        rank = {name: position for position, name in enumerate(sorted(set(values) - {""}, key=str.casefold))}
        return np.array([rank.get(name, np.nan) for name in values], dtype=float)

    def is_strong(self, row: int) -> bool:
        return self.strong is not None and bool(self.strong[row])

    def mark(self, row: int) -> str:
        return "" if self.sides is None else SIDE_MARKS[self.sides[row]]

    def on_rows(self, rows: Mask | Ints) -> "Column":
        strong = None if self.strong is None else self.strong[rows]
        sides = None if self.sides is None else self.sides[rows]
        return replace(self, values=self.values[rows], strong=strong, sides=sides)


@dataclass(frozen=True, eq=False)
class Table:
    columns: Sequence[Column]
    note: str = ""
    """How to read it."""
    key_columns: int = 1
    """How many of the first columns name the row."""
    categories: Sequence[CategoryKey | None] | None = None
    """The category that each row is about, which links it to the maps. A subtotal has none."""
    individuals: Ints | None = None
    """The row of the file, from 0, that each row is about."""

    @property
    def language(self) -> str:
        return self.columns[0].language

    def __len__(self) -> int:
        return len(self.columns[0].values)

    def __getitem__(self, key: str) -> NDArray[Any]:
        return {column.key: column for column in self.columns}[key].values


def text(key: str, heading: str, values: Sequence[str] | NDArray[Any], tip: str = "") -> Column:
    return Column(key, heading, np.array(values, dtype=object), None, tip)


def number(
    key: str, heading: str, values: ArrayLike, decimals: int = 3, tip: str = "", strong: Mask | None = None
) -> Column:
    return Column(key, heading, np.asarray(values), decimals, tip, strong)


def p_value(key: str, heading: str, values: ArrayLike, tip: str = "") -> Column:
    return Column(key, heading, np.asarray(values, dtype=float), 3, tip, is_p_value=True)


def by_axis(
    key: str, heading: str, values: Floats, decimals: int = 3, tip: str = "", strong: Mask | None = None
) -> list[Column]:
    """`numbered` columns, one for each axis of the analysis."""
    return [replace(c, axis=axis) for axis, c in enumerate(numbered(key, heading, values, decimals, tip, strong), 1)]


def numbered(
    key: str, heading: str, values: Floats, decimals: int = 3, tip: str = "", strong: Mask | None = None
) -> list[Column]:
    """A column `key_k` for each column of `values`. The heading is a `marked` message, whose `{axis}` is k."""
    return [
        number(
            f"{key}_{k + 1}",
            tr(heading, axis=k + 1),
            values[:, k],
            decimals,
            tip,
            None if strong is None else strong[:, k],
        )
        for k in range(values.shape[1])
    ]


def weight_decimals(weights: Floats) -> int:
    return 0 if (weights % 1 == 0).all() or weights.sum() > 1e5 else 1
