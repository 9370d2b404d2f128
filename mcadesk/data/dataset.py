"""The data as read: immutable, and dictionary-coded whatever the kind of a column."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mcadesk.errors import UserError, unknown
from mcadesk.messages import Key, marked
from mcadesk.progress import Progress, silent

Kind = Literal["categorical", "numeric", "date", "text"]
GAP = -1
"""The code of an empty cell. As an index it picks the last entry of a look-up table."""
NOT_ASKED = "(not asked)"
"""In appended files, the answer of the rows whose file lacks a question. It is non-response."""


def code_type(size: int) -> type[np.signedinteger]:
    """The smallest type that holds the codes of `size` values, the gap, and one more."""
    return np.int8 if size < 2**7 - 1 else np.int16 if size < 2**15 - 1 else np.int32


def value_text(value: object) -> str:
    """A source value as it is shown: `2`, not `2.0`."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e16 else repr(float(value))
    return value if isinstance(value, Key) else str(value)


class Unchosen(NamedTuple):
    """A labelled code that no row has."""

    value: float | str
    label: str
    is_missing: bool


class Written(NamedTuple):
    """A column's cells before they were read as numbers or dates, or respelled."""

    codes: NDArray[np.signedinteger]
    cells: str
    """A JSON list, which takes a fraction of the memory of its strings."""


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    codes: NDArray[np.signedinteger]
    """For each row, the position of its value in `values`, or GAP."""
    values: NDArray[Any]
    """The distinct source values that occur, in order: float64, or objects (float and str). Dates are ISO text."""
    kind: Kind = "categorical"
    label: str = ""
    value_labels: tuple[str, ...] = ()
    """One for each value, empty where it has none; or no entries at all."""
    declared_missing: frozenset[int] = frozenset()
    """Positions of the values that stand for non-response."""
    unchosen: tuple[Unchosen, ...] = ()
    """Kept only so that an exported file has all the labels of its source."""
    written: Written | None = None
    """What a chosen kind starts from, if reading changed the cells. A project does not store it."""

    @cached_property
    def categories(self) -> tuple[str, ...]:
        """A distinct name for each value. Two codes with one label stay apart as `label (code)`."""
        texts = [value_text(value) for value in self.values.tolist()]
        if not self.value_labels:
            return tuple(texts)
        names = [label or text for label, text in zip(self.value_labels, texts, strict=True)]
        uses = Counter(names)
        return tuple(
            f"{name} ({text})" if uses[name] > 1 and label else name
            for name, label, text in zip(names, self.value_labels, texts, strict=True)
        )

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """Rows with each value; the last entry counts the gaps."""
        return np.roll(np.bincount(self.codes + 1, minlength=len(self.values) + 1), -1)

    @cached_property
    def real_answers(self) -> tuple[str, ...]:
        """The categories that are not non-response."""
        return tuple(answer for code, answer in enumerate(self.categories) if code not in self.declared_missing)

    @cached_property
    def answered_count(self) -> int:
        """Rows with a real answer."""
        return len(self.codes) - int(self.counts[[*self.declared_missing, GAP]].sum())

    @cached_property
    def value_numbers(self) -> NDArray[np.float64]:
        """Each value as a number, then the gap. NaN for text, declared-missing values and the gap."""
        numbers = self.values if self.values.dtype == np.float64 else [_number(v) for v in self.values.tolist()]
        table = np.append(np.asarray(numbers, dtype=float), np.nan)
        table[list(self.declared_missing)] = np.nan
        table[np.isinf(table)] = np.nan
        return table

    @property
    def is_answer(self) -> NDArray[np.bool_]:
        """For each value, then the gap, whether it is a real answer."""
        real = np.ones(len(self.values) + 1, dtype=bool)
        real[[*self.declared_missing, GAP]] = False
        return real

    def numbers(self) -> NDArray[np.float64]:
        """The number in each row, NaN where there is none."""
        return self.value_numbers[self.codes]

    def text(self, row: int, as_code: bool = False) -> str:
        """The text of one cell. It avoids `categories`, which is slow for a continuous column."""
        code = int(self.codes[row])
        if code == GAP:
            return ""
        return self.categories[code] if self.value_labels and not as_code else value_text(self.values[code])


def _number(value: Any) -> float:
    try:
        return float(value)
    except ValueError:
        return np.nan


@dataclass(frozen=True)
class Settings:
    """The import options as they turned out, whether given or guessed. None where one does not apply."""

    sheet: str | None = None
    header_row: int | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    label_row: bool = False
    has_footer: bool = False
    has_merged_cells: bool = False


@dataclass(frozen=True, eq=False)
class Dataset:
    variables: tuple[Variable, ...]
    rows: int
    source: str = ""
    """The file's name, without its folder."""
    weight: str | None = None
    """The weight that the file declares, or the counts of a contingency table."""
    row_label: str | None = None
    """The variable that names the individuals."""
    notes: tuple[str, ...] = ()
    """What the user should be told about how the file was read."""
    settings: Settings = Settings()

    @cached_property
    def _by_name(self) -> dict[str, Variable]:
        return {variable.name: variable for variable in self.variables}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._by_name)

    def __getitem__(self, name: str) -> Variable:
        if name not in self._by_name:
            raise self.unknown(name, self._by_name)
        return self._by_name[name]

    def count_answers(self, progress: Progress = silent) -> None:
        """Ahead of the lists that show the counts, so that they need not wait."""
        for done, variable in enumerate(self.variables):
            progress(done / len(self.variables))
            _ = variable.counts

    def unknown(self, name: str, known: Iterable[str]) -> UserError:
        """The error for a variable that is not among those `known`."""
        if self.source:
            return unknown(marked("There is no variable “{name}” in {file}."), name, known, file=self.source)
        return unknown(marked("There is no variable “{name}”."), name, known)

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[Variable]:
        return iter(self.variables)
