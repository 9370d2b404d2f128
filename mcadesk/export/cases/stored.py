"""A variable as SPSS and Stata hold one: either all numbers or all text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from typing import Literal

import numpy as np

from mcadesk.core.arrays import Floats, Ints
from mcadesk.data.coding import objects
from mcadesk.data.dataset import Variable, value_text
from mcadesk.errors import listing
from mcadesk.export.building import runs_of
from mcadesk.export.cases.names import NameRules, legal_names
from mcadesk.export.characters import one_line
from mcadesk.messages import tr
from mcadesk.progress import Progress

BYTES_AT_ONCE = 2**21
EPOCH = datetime(1960, 1, 1)
SPECIAL_MISSING = re.compile(r"\.[A-Za-z_]")


@dataclass(frozen=True, eq=False)
class Stored:
    """A variable ready to be written. `numbers`, `texts`, `labels` and `missing` are indexed by its `codes`."""

    name: str
    label: str
    codes: Ints
    numbers: Floats | None = None
    """NaN for a missing code that is no number, such as Stata's `.a`."""
    texts: Sequence[str] = ()
    labels: dict[int, str] = field(default_factory=dict)
    missing: dict[int, str] = field(default_factory=dict)
    """With each code as the source wrote it."""
    calendar: Literal["", "date", "time"] = ""
    """If set, the numbers that are not missing codes are seconds from EPOCH."""
    categorical: bool = False

    def counted(self, origin: datetime, unit: float) -> Floats:
        """The numbers, with dates in units of so many seconds from `origin`."""
        assert self.numbers is not None
        if not self.calendar:
            return self.numbers.copy()
        numbers = np.round((self.numbers + (EPOCH - origin).total_seconds()) / unit, 3)
        numbers[list(self.missing)] = self.numbers[list(self.missing)]
        return numbers

    def as_labelled_numbers(self) -> "Stored":
        """Text as the codes 1, 2, 3…, for a format that cannot label text or call it missing."""
        labels = {i: f"{self.labels[i]} ({text})" if i in self.labels else text for i, text in enumerate(self.texts)}
        return replace(self, numbers=np.arange(1.0, len(self.texts) + 1), texts=(), labels=labels)


class Changes:
    """What a format made us change, gathered into a sentence for each kind of change."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = {}

    def add(self, what: str, name: str) -> None:
        self._names.setdefault(what, {})[name] = None

    def sentences(self) -> list[str]:
        return [
            tr("{change}: {names}.", change=what, names=listing(names, 4, quote=False))
            for what, names in self._names.items()
        ]


def stored(variables: Sequence[Variable], rules: NameRules, changes: Changes, progress: Progress) -> list[Stored]:
    found: list[Stored] = []
    for variable, name in zip(variables, legal_names([v.name for v in variables], rules), strict=True):
        progress(len(found) / len(variables))
        if name != variable.name:
            changes.add(tr("Renamed to fit the format"), tr("“{old}” to {new}", old=variable.name, new=name))
        label = one_line(variable.label or (variable.name if name != variable.name else ""))
        found.append(_stored(_with_unchosen(variable), name, label))
    return found


def row_runs(rows: int, row_bytes: int, progress: Progress) -> Iterator[slice]:
    """Slices of rows, in multiples of eight so that each run of a compressed SPSS file ends on a whole block."""
    return runs_of(rows, 8 * max(1, BYTES_AT_ONCE // (8 * row_bytes)), progress)


def padded(texts: np.ndarray, width: int) -> np.ndarray:
    """(rows, width) bytes from an array of `bytes` objects, filled with zeros."""
    return texts.astype(f"S{width}").view(np.uint8).reshape(-1, width)


def encoded(texts: Sequence[str]) -> np.ndarray:
    """The texts as UTF-8, then an entry for the gap. A zero byte is replaced, since it would end the text."""
    return np.array([*(text.replace("\0", "␀").encode() for text in texts), b""], dtype=object)


def moment(text: object) -> datetime | None:
    """Parses an ISO date that has no time zone. Returns None for anything else."""
    try:
        found = datetime.fromisoformat(str(text))
    except ValueError:
        return None
    return None if found.tzinfo else found


def _with_unchosen(variable: Variable) -> Variable:
    if not variable.unchosen or len(variable.value_labels) != len(variable.values):
        return variable
    values, labels, flags = zip(*variable.unchosen, strict=True)
    missing = {position for position, flag in enumerate(flags, len(variable.values)) if flag}
    return replace(
        variable,
        values=np.concatenate([variable.values, objects(values) if str in map(type, values) else values]),
        value_labels=(*variable.value_labels, *labels),
        declared_missing=variable.declared_missing | missing,
    )


def _stored(variable: Variable, name: str, label: str) -> Stored:
    values = variable.values
    column = Stored(
        name,
        label,
        variable.codes,
        labels={i: one_line(text) for i, text in enumerate(variable.value_labels) if text},
        missing={i: value_text(values[i]) for i in sorted(variable.declared_missing)},
        categorical=variable.kind == "categorical",
    )
    if values.dtype != object:
        endless = {i: value_text(values[i]) for i in np.flatnonzero(np.isinf(values)).tolist()}
        return replace(column, numbers=np.where(np.isinf(values), np.nan, values), missing=column.missing | endless)
    listed = values.tolist()
    numbers = np.array([value if isinstance(value, float) and abs(value) < np.inf else np.nan for value in listed])
    valid = [i for i in range(len(listed)) if i not in column.missing]
    if variable.kind == "date" and all(moments := [moment(listed[i]) for i in valid]):
        numbers[valid] = [(each - EPOCH) / timedelta(seconds=1) for each in moments if each]
        timed = any(each.time() != time() for each in moments if each)
        return replace(column, numbers=numbers, calendar="time" if timed else "date")
    only_special = all(isinstance(value, float) or SPECIAL_MISSING.fullmatch(value) for value in listed)
    if not np.isnan(numbers[valid]).any() and (valid or only_special):
        return replace(column, numbers=numbers)
    return replace(column, texts=[value_text(value) for value in listed])
