"""Adding the variables of another file to the rows that have the same key. No row is dropped or doubled."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

import numpy as np

from mcadesk.codebook.purposes import is_identifier
from mcadesk.core.arrays import Ints
from mcadesk.data.coding import Codes, recode
from mcadesk.data.dataset import GAP, Dataset, Unchosen, Variable, value_text
from mcadesk.data.spelling import folded, free_name, plainly_typed
from mcadesk.errors import UserError
from mcadesk.limits import MAX_CATEGORIES
from mcadesk.messages import tr
from mcadesk.project.combining.combined import KeyCounts
from mcadesk.study.recipe.combining import Join

MOST_KEYS_TRIED, MOST_GROUPINGS_TRIED = 6, 300


@dataclass(frozen=True, eq=False)
class Lookup:
    """The keys of the data, and those of another file."""

    dataset: Dataset
    other: Dataset
    join: Join

    @cached_property
    def key_pairs(self) -> list[tuple[Variable, Variable]]:
        key, its_key = self.join.key, self.join.its_key or self.join.key
        if not key or len(key) != len(its_key):
            raise UserError(tr("Under [[join]], “key” needs one or more variables, and “its_key” as many."))
        return [(self.dataset[ours], self.other[theirs]) for ours, theirs in zip(key, its_key, strict=True)]

    @cached_property
    def keys(self) -> tuple[Ints, Ints]:
        """For each row of each, a number that is equal where the keys are. GAP where a part of the key is missing."""
        keys = np.zeros(self.dataset.rows + self.other.rows, dtype=np.int64)
        is_blank = np.zeros(len(keys), dtype=bool)
        for ours, theirs in self.key_pairs:
            part = np.concatenate(_numbered(ours, theirs))
            is_blank |= part == GAP
            keys = np.unique(keys * (part.max() + 2) + part + 1, return_inverse=True)[1]
        keys[is_blank] = GAP
        return keys[: self.dataset.rows], keys[self.dataset.rows :]

    @cached_property
    def _uses(self) -> tuple[Ints, Ints]:
        """How many rows of each have each key. A last entry of zero serves the gap."""
        size = max(each.max() for each in self.keys) + 2
        ours, theirs = (np.bincount(each[each != GAP], minlength=size) for each in self.keys)
        return ours, theirs

    def names(self, taken: Collection[str] = ()) -> dict[str, str]:
        """The variables to add, each with a name that is free."""
        keys, used, names = {theirs.name for _, theirs in self.key_pairs}, {*self.dataset.names, *taken}, {}
        for name, new in (self.join.variables or {n: n for n in self.other.names if n not in keys}).items():
            new = new or name
            names[name] = free_name(f"{new} ({PurePath(self.other.source).stem})", used) if new in used else new
            used.add(names[name])
        return names

    def added(self, name: str) -> Variable:
        """A value on which the rows of a repeated key disagree is missing."""
        variable = self.other[name]
        return _occurring(replace(variable, codes=self._agreed(variable)[0][self.keys[0]], written=None))

    def _agreed(self, variable: Variable) -> tuple[Codes, Ints]:
        """The code for each key, and the keys that have several."""
        known = (self.keys[1] != GAP) & (variable.codes != GAP)
        keys, codes = self.keys[1][known], variable.codes[known]
        by_key = np.full(len(self._uses[0]), GAP, dtype=codes.dtype)
        by_key[keys] = codes
        disputed = np.unique(keys[by_key[keys] != codes])
        by_key[disputed] = GAP
        return by_key, disputed

    @cached_property
    def conflicting(self) -> Ints:
        ours, theirs = self._uses
        is_disputed = np.zeros(len(ours), dtype=bool)
        for name in self.names() if theirs.max() > 1 else ():
            is_disputed[self._agreed(self.other[name])[1]] = True
        return np.flatnonzero(is_disputed & (ours > 0))

    @cached_property
    def counts(self) -> KeyCounts:
        ours, theirs = self._uses
        return KeyCounts(
            matched=int(ours[theirs > 0].sum()),
            unmatched=int(ours[theirs == 0].sum()),
            blank=int((self.keys[0] == GAP).sum()),
            shared=int(((ours > 1) & (theirs > 0)).sum()),
            unused=self.other.rows - int(theirs[ours > 0].sum()),
            repeated=int(((theirs > 1) & (ours > 0)).sum()),
            conflicting=len(self.conflicting),
        )

    def examples(self, most: int) -> dict[str, list[tuple[str, int]]]:
        """Some `unmatched`, `unused` and `repeated` keys as they are written, each with its number of rows."""
        ours, theirs = self._uses

        def written(side: int, is_wanted: np.ndarray) -> list[tuple[str, int]]:
            rows = np.flatnonzero(is_wanted[self.keys[side]])
            keys, firsts = (each[:most] for each in np.unique(self.keys[side][rows], return_index=True))
            texts = [" · ".join(pair[side].text(row) for pair in self.key_pairs) for row in rows[firsts]]
            return list(zip(texts, self._uses[side][keys].tolist(), strict=True))

        return {
            "unmatched": written(0, (ours > 0) & (theirs == 0)),
            "unused": written(1, (ours == 0) & (theirs > 0)),
            "repeated": written(1, (ours > 0) & (theirs > 1)),
        }


def likely_key(dataset: Dataset, other: Dataset) -> tuple[str, str]:
    """The pair of variables most likely to be the key: nearly unique in `other`, alike in name, and matching."""

    def worth(ours: Variable, theirs: Variable) -> float:
        mine, its = _numbered(ours, theirs)
        found, used = np.isin(mine, its[its != GAP]).mean(), np.isin(its, mine[mine != GAP]).mean()
        is_named = ours.name.casefold() == theirs.name.casefold()
        is_telling = theirs.values.dtype == object or (is_identifier(ours) and is_identifier(theirs))
        return float(np.sqrt(found * used)) * len(theirs.values) / other.rows * (1 + 2 * is_named + is_telling)

    def candidates(theirs: Variable) -> Sequence[Variable]:
        nearest = sorted(
            filter(_may_be_key, dataset), key=lambda v: abs(np.log((len(v.values) + 1) / (len(theirs.values) + 1)))
        )
        named = [each for each in dataset if each.name.casefold() == theirs.name.casefold()]
        most = MOST_GROUPINGS_TRIED if len(theirs.values) <= MAX_CATEGORIES else 2
        return list(dict.fromkeys([*named, *nearest[:most]]))

    def rank(variable: Variable) -> tuple[bool, bool, bool]:
        return 2 * len(variable.values) < other.rows, variable.name not in dataset, not is_identifier(variable)

    pairs = [
        (ours, theirs)
        for theirs in sorted(filter(_may_be_key, other), key=rank)[
            : MOST_KEYS_TRIED if other.rows <= MAX_CATEGORIES else 2
        ]
        for ours in candidates(theirs)
        if len(ours.values) <= 100 * (len(theirs.values) + 1)
    ]
    ours, theirs = max(pairs, key=lambda pair: worth(*pair), default=(dataset.variables[0], other.variables[0]))
    return ours.name, theirs.name


def _may_be_key(variable: Variable) -> bool:
    return variable.values.dtype == object or bool((variable.values == np.round(variable.values)).all())


def _numbered(ours: Variable, theirs: Variable) -> tuple[Ints, Ints]:
    """A labelled key goes by its labels if the other has words too, and else by its codes."""
    ways = [_comparable(ours.categories, theirs.categories)]
    if any(ours.value_labels) or any(theirs.value_labels):
        codes = [[value_text(value) for value in each.values.tolist()] for each in (ours, theirs)]
        if not (any(ours.value_labels) and any(theirs.value_labels) and set(ways[0][0]) & set(ways[0][1])):
            ways.append(_comparable(*codes))
    texts = max(ways, key=lambda way: len(set(way[0]) & set(way[1])))
    number: dict[str, int] = {}

    def numbers(variable: Variable, own: Sequence[str]) -> Ints:
        table = np.array([*(number.setdefault(text, len(number)) for text in own), GAP])
        table[list(variable.declared_missing)] = GAP
        return table[variable.codes]

    return numbers(ours, texts[0]), numbers(theirs, texts[1])


def _comparable(*sides: Sequence[str]) -> Sequence[Sequence[str]]:
    """Case, accents and leading zeros count only where they tell two keys of one file apart."""
    plain = [[text.lstrip("0") if text.isdecimal() else folded(plainly_typed(text)) for text in side] for side in sides]
    return plain if all(len(set(each)) == len(each) for each in plain) else sides


def _occurring(variable: Variable) -> Variable:
    """Without the values that no row has."""
    used = np.flatnonzero(variable.counts[:-1])
    places, labels = np.full(len(variable.values), GAP), variable.value_labels
    places[used] = np.arange(len(used))
    lost = [at for at, label in enumerate(labels) if label and places[at] == GAP]
    values = variable.values.tolist() if lost else []
    return replace(
        variable,
        codes=recode(variable.codes, places, len(used)),
        values=variable.values[used],
        value_labels=tuple(labels[at] for at in used.tolist()) if labels else (),
        declared_missing=frozenset(int(places[at]) for at in variable.declared_missing if places[at] != GAP),
        unchosen=(
            *variable.unchosen,
            *(Unchosen(values[at], labels[at], at in variable.declared_missing) for at in lost),
        ),
    )
