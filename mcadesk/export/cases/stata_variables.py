"""Variables fitted to what a Stata file can hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase

import numpy as np

from mcadesk.core.arrays import Floats, Ints
from mcadesk.data.dataset import value_text
from mcadesk.export.cases.stored import EPOCH, SPECIAL_MISSING, Changes, Stored, encoded
from mcadesk.export.characters import within_bytes
from mcadesk.messages import tr

LONGEST_FIXED_TEXT, LONGEST_LABEL, LONGEST_VALUE_LABEL, MOST_VALUE_LABELS = 2045, 80, 32_000, 65_536
LONG_TEXT, _DOUBLE = 32_768, 65_526
_LONG_GAP = 2_147_483_621
_INTEGERS = ((65_530, "<i1", 101), (65_529, "<i2", 32_741), (65_528, "<i4", _LONG_GAP))
"""A type, its layout, and its code for `.`, which those for `.a` to `.z` follow."""


@dataclass(frozen=True, eq=False)
class StataVariable:
    name: str
    label: str
    codes: Ints
    table: np.ndarray
    """Each value, then the gap: numbers as they are stored, or bytes."""
    kind: int
    """Stata's number for the type. For fixed text it is the width."""
    display: str
    labels: dict[int, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def stata_variables(columns: Sequence[Stored], changes: Changes) -> list[StataVariable]:
    columns = [_with_text_coded(column, changes) for column in columns]
    shared = _letters([code for column in columns if column.numbers is not None for code in column.missing.values()])
    found = []
    for column in columns:
        own = list(column.missing.values())
        letters = shared if all(code in shared for code in own) else _letters(own)
        variable = _text_variable(column) if column.numbers is None else _number_variable(column, letters, changes)
        if len(column.label) > LONGEST_LABEL:
            changes.add(tr("Labels past Stata's 80 characters are in full in the variable's notes"), column.name)
            notes = (column.label, *variable.notes)
            variable = replace(variable, label=column.label[: LONGEST_LABEL - 1] + "…", notes=notes)
        found.append(variable)
    return found


def _with_text_coded(column: Stored, changes: Changes) -> Stored:
    if column.numbers is not None or not (column.labels or column.missing):
        return column
    numbered = column.as_labelled_numbers()
    fits = all(len(text.encode()) <= LONGEST_VALUE_LABEL for text in numbered.labels.values())
    if column.categorical and fits and len(column.texts) <= MOST_VALUE_LABELS:
        changes.add(
            tr("Text became labelled numbers, since Stata has labels and missing codes only for those"), column.name
        )
        return numbered
    changes.add(tr("Stata has no labels or missing codes for text, so they are in the variable's notes"), column.name)
    return column


def _letters(codes: Sequence[str]) -> dict[str, int]:
    """Which of `.a` (1) to `.z` (26) each missing code becomes, as far as they go. Stata's own keep their letter."""
    distinct = sorted(set(codes), key=lambda code: (len(code), code))
    letters: dict[str, int] = {}
    for code in sorted(filter(SPECIAL_MISSING.fullmatch, distinct), reverse=True):
        if (letter := ascii_lowercase.find(code[1].lower()) + 1) and letter not in letters.values():
            letters[code] = letter
    free = [letter for letter in range(1, 27) if letter not in letters.values()]
    return letters | dict(zip([code for code in distinct if code not in letters], free, strict=False))


def _text_variable(column: Stored) -> StataVariable:
    table = encoded(column.texts)
    width = max(1, *map(len, table))
    notes = [f"{column.texts[position]} = {label}" for position, label in column.labels.items()]
    notes += [tr("Missing answers: {codes}", codes="; ".join(column.missing.values()))] if column.missing else []
    kind = width if width <= LONGEST_FIXED_TEXT else LONG_TEXT
    return StataVariable(column.name, column.label, column.codes, table, kind, f"%-{min(width, 60)}s", {}, tuple(notes))


def _number_variable(column: Stored, letters: dict[str, int], changes: Changes) -> StataVariable:
    numbers = np.append(column.counted(EPOCH, 86_400 if column.calendar == "date" else 0.001), np.nan)
    tags = {position: letters[code] for position, code in column.missing.items() if code in letters}
    numbers[list(tags)] = np.nan
    names = {position: f".{ascii_lowercase[tag - 1]}" for position, tag in tags.items()}
    moved = {position: column.missing[position] for position in tags if column.missing[position] != names[position]}
    notes = [
        tr("{letter} was {code} in the source", letter=names[position], code=code) for position, code in moved.items()
    ]
    if moved:
        changes.add(
            tr("Missing codes became .a, .b and so on; the variable's notes give the former codes"), column.name
        )
    if len(tags) < len(column.missing):
        changes.add(
            tr("Stata has 26 missing codes; further ones stay numbers, or are blank if they were text"), column.name
        )
    labels = {}
    for position, label in (moved | column.labels).items():
        value = numbers[position]
        if position in tags or (value % 1 == 0 and abs(value) < _LONG_GAP):
            key = _LONG_GAP + tags[position] if position in tags else int(value)
            labels[key] = within_bytes(label, LONGEST_VALUE_LABEL)
        else:
            changes.add(tr("Stata labels only whole numbers, so other labels are in the variable's notes"), column.name)
            notes.append(f"{column.missing.get(position) or value_text(value)} = {label}")
    kind, table = _typed(numbers, tags)
    display = {"date": "%td", "time": "%tc"}.get(column.calendar, "%16.0g" if labels else "%12.0g")
    return StataVariable(column.name, column.label, column.codes, table, kind, display, labels, tuple(notes))


def _typed(numbers: Floats, tags: dict[int, int]) -> tuple[int, np.ndarray]:
    """The numbers in the smallest Stata type that holds them. Missing values are the largest numbers of each type."""
    absent, letter = np.isnan(numbers), np.zeros(len(numbers))
    letter[list(tags)] = list(tags.values())
    if (numbers[~absent] % 1 == 0).all():
        for kind, layout, gap in _INTEGERS:
            if np.abs(numbers[~absent]).max(initial=0) < gap:
                return kind, np.where(absent, gap + letter, numbers).astype(layout)
    return _DOUBLE, np.where(absent, 2.0**1023 * (1 + letter / 4096), numbers).astype("<f8")
