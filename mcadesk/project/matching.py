"""Which rows of newer data are the same people as the rows of the older."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mcadesk.codebook.purposes import is_identifier
from mcadesk.core.arrays import Ints
from mcadesk.data.dataset import GAP, Dataset, Variable, value_text

MOST_IDENTIFIERS = 6
MOST_WITNESSES = 60
LEAST_AGREEMENT = 0.9
"""Beyond chance, as Cohen's kappa, for a column to count as unchanged."""
ABSENT = -2
"""The code of a value that the newer column lacks."""


@dataclass(frozen=True, eq=False)
class _Pair:
    """One column in both datasets."""

    before: Variable
    after: Variable

    @cached_property
    def codes(self) -> Ints:
        """The older rows in the codes of the newer. Letter case counts only where it tells two values apart."""
        before, after = ([value_text(v) for v in each.values.tolist()] for each in (self.before, self.after))
        folded = [[text.strip().casefold() for text in texts] for texts in (before, after)]
        if all(len(set(texts)) == len(texts) for texts in folded):
            before, after = folded
        code_of = {text: code for code, text in enumerate(after)}
        return np.array([*(code_of.get(text, ABSENT) for text in before), GAP], dtype=np.int32)[self.before.codes]

    @property
    def is_unique(self) -> bool:
        return all(
            v.counts[:-1].max(initial=0) == 1 and v.counts[-1] < len(v.values) for v in (self.before, self.after)
        )

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it rises by one a row, and so may number the lines of each file rather than the people."""
        return bool((np.diff(self.after.numbers()) == 1).all())

    def rows(self) -> Ints:
        row_of_code = np.zeros(len(self.after.values) + 2, dtype=int)
        row_of_code[self.after.codes] = np.arange(len(self.after.codes)) + 1
        row_of_code[[GAP, ABSENT]] = 0
        return row_of_code[self.codes]


class Matching:
    """Ways to match two datasets. A match gives each older row its number in the newer data, or 0."""

    def __init__(self, old: Dataset, new: Dataset) -> None:
        self._old, self._new = old, new
        self._pairs = {v.name: _Pair(v, new[v.name]) for v in old if v.name in new}

    @cached_property
    def identifiers(self) -> list[str]:
        """The columns that may identify people in both datasets, the likeliest first."""

        def doubt(name: str) -> tuple[bool, bool]:
            pair = self._pairs[name]
            return not (name == self._old.row_label or is_identifier(pair.before)), pair.counts_rows

        unique = sorted((name for name, pair in self._pairs.items() if pair.is_unique), key=doubt)
        return [name for name in unique[:MOST_IDENTIFIERS] if self.by(name).any()]

    def by(self, identifier: str) -> Ints:
        return self._pairs[identifier].rows()

    @cached_property
    def confirmed(self) -> Ints | None:
        """The match that the other columns confirm, if there is one."""
        rows, pairs = self._old.rows, self._pairs.values()
        if pairs and self._new.rows >= rows and all((p.codes == p.after.codes[:rows]).all() for p in pairs):
            return np.arange(rows) + 1
        matches = [self.by(name) for name in self.identifiers if self._is_borne_out(self._pairs[name])]
        return max(matches, key=np.count_nonzero, default=None)

    def _is_borne_out(self, identifier: _Pair) -> bool:
        """Most rows are found, most other columns are unchanged, and no row has the answers of somebody else."""
        rows = identifier.rows()
        old_rows, new_rows = np.flatnonzero(rows), rows[rows > 0] - 1
        if 2 * len(old_rows) < min(self._old.rows, self._new.rows):
            return False
        others = [pair for pair in self._pairs.values() if pair is not identifier]
        differences, unchanged, changed = np.zeros(len(old_rows), dtype=int), 0, 0
        for pair in others[:: len(others) // MOST_WITNESSES + 1]:
            before, after = pair.codes[old_rows], pair.after.codes[new_rows]
            size = len(pair.after.values) - ABSENT
            first, second = (np.bincount(c.astype(int) - ABSENT, minlength=size) / len(c) for c in (before, after))
            chance, differs = first @ second, before != after
            # A column that is constant, was given new codes or only counts the rows says nothing either way.
            if not 0 < chance < 1 or (before < 0).all() or pair.counts_rows:
                continue
            if differs.sum() <= max(1, (1 - LEAST_AGREEMENT) * (1 - chance) * len(differs)):
                unchanged += 1
                differences += differs
            elif pair.is_unique and identifier.counts_rows:
                return False
            else:
                changed += 1
        tolerated = max(1, unchanged // (10 if identifier.counts_rows else 2))
        return unchanged > changed and bool(differences.max() <= tolerated)
