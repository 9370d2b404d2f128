"""How a sample was drawn: in strata and units (Wolter 2007), or as its replicate weights say (Rust & Rao 1996).

Arrays cover every row of the file. p holds the rows' shares of the weight and is zero outside the analysis, which makes
a filter or a class a domain: its empty units still count.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mcadesk.core.arrays import Floats, Ints, ratio, sparse, totals

Covariance = Callable[[int, int], Floats]
"""For two columns of some values, the (J,) sampling covariance of their means in each group."""


class Design(ABC):
    @property
    @abstractmethod
    def freedom(self) -> int: ...

    @abstractmethod
    def errors(self, terms: Floats, denominator: Floats) -> Floats:
        """A table D of r columns, such that DᵀD is the covariance of r ratios.

        The ratios share the `denominator` (n,), which sums to 1, and `terms` (n, r) are each row's residuals.
        """

    @abstractmethod
    def of_means(self, p: Floats, codes: Ints, values: Floats, means: Floats, from_centre: bool) -> Covariance:
        """`values` (n, L) are centred, with `means` (J, L). The centre is estimated too, which `from_centre` counts."""

    @abstractmethod
    def of_totals(self, p: Floats, codes: Ints, size: int, values: Floats) -> Floats:
        """(J, J): the covariance of the groups' sums of p × `values` (n,)."""

    @abstractmethod
    def group_freedom(self, p: Floats, codes: Ints, size: int) -> tuple[Floats, Floats]:
        """(J,) degrees of freedom of each group's mean, and of the mean of all other rows."""


@dataclass(frozen=True, eq=False)
class _Cells:
    """The rows gathered by unit and group."""

    of_row: Ints | None
    """None when each row is a cell."""
    units: Ints | slice
    groups: Ints

    def sums(self, values: Floats) -> Floats:
        return values if self.of_row is None else totals(self.of_row, values, len(self.groups))


@dataclass(frozen=True, eq=False)
class Stratified(Design):
    """Units drawn with replacement in each stratum. One that is alone there is measured from zero, as in R's adjust."""

    units: Ints | None
    """(n,): the unit of each row. None when each row is a unit."""
    strata: Ints
    """(U,): the stratum of each unit."""

    @cached_property
    def sizes(self) -> Ints:
        """(H,): how many units each stratum has."""
        return np.bincount(self.strata)

    @property
    def freedom(self) -> int:
        return len(self.strata) - len(self.sizes)

    def errors(self, terms: Floats, denominator: Floats) -> Floats:
        centring = (self.sizes > 1) / self.sizes
        sums = [self._by_unit(column) for column in terms.T]
        centred = [column - (totals(self.strata, column) * centring)[self.strata] for column in sums]
        return (np.array(centred) * np.sqrt(self._inflation)).T

    def of_means(self, p: Floats, codes: Ints, values: Floats, means: Floats, from_centre: bool) -> Covariance:
        size, cells, known = len(means), self._cells(codes, len(means)), np.nan_to_num(means)
        within = p * ratio(1, totals(codes, p, size), 0.0)[codes]
        inflation, pairs = self._inflation[cells.units], self.strata[cells.units] * size + cells.groups
        parts: dict[int, tuple[Floats, Floats, Floats]] = {}

        def part(column: int) -> tuple[Floats, Floats, Floats]:
            """The terms by cell, those of the centre by unit, and their difference by stratum and group."""
            if column not in parts:
                own = cells.sums(within * (values[:, column] - known[:, column][codes]))
                by_stratum = totals(pairs, own, len(self.sizes) * size).reshape(-1, size)
                centre = self._by_unit(p * values[:, column]) if from_centre else np.zeros(0)
                if from_centre:
                    by_stratum -= totals(self.strata, centre)[:, None]
                parts[column] = own, centre, by_stratum
            return parts[column]

        def covariance(first: int, second: int) -> Floats:
            (a, centre_a, strata_a), (b, centre_b, strata_b) = part(first), part(second)
            products, shared = a * b, np.zeros(())
            if from_centre:
                products -= a * centre_b[cells.units] + b * centre_a[cells.units]
                shared = (self._inflation * centre_a) @ centre_b
            return totals(cells.groups, inflation * products, size) + shared - self._centring @ (strata_a * strata_b)

        return covariance

    def of_totals(self, p: Floats, codes: Ints, size: int, values: Floats) -> Floats:
        cells = self._cells(codes, size)
        sums, strata = cells.sums(p * values), self.strata[cells.units]
        by_stratum = totals(strata * size + cells.groups, sums, len(self.sizes) * size).reshape(-1, size)
        sums = sums * np.sqrt(self._inflation[cells.units])
        if self.units is None:
            squares = np.diag(totals(codes, sums**2, size))
        else:
            by_unit = sparse(sums, cells.units, cells.groups, (len(self.strata), size))
            squares = (by_unit.T @ by_unit).toarray()
        return squares - (by_stratum.T * self._centring) @ by_stratum

    def group_freedom(self, p: Floats, codes: Ints, size: int) -> tuple[Floats, Floats]:
        cells, whole = self._cells(codes, size), self._by_unit(p)
        shares, parts = totals(codes, p, size), cells.sums(p)
        squares = totals(cells.groups, parts**2, size)
        others = whole @ whole + squares - 2 * totals(cells.groups, parts * whole[cells.units], size)
        own, rest = ratio(shares**2, squares, 0.0), ratio((1 - shares) ** 2, others * (shares < 1 - 1e-12), 0.0)
        return np.minimum(own - 1, self.freedom), np.minimum(rest - 1, self.freedom)

    @cached_property
    def _inflation(self) -> Floats:
        """(U,): n / (n − 1) for a stratum of n units."""
        return ratio(self.sizes, self.sizes - 1, 1.0)[self.strata]

    @cached_property
    def _centring(self) -> Floats:
        """(H,): how much of a stratum's squared total is taken off its sum of squares."""
        return ratio(1, self.sizes - 1, 0.0)

    def _by_unit(self, values: Floats) -> Floats:
        return values if self.units is None else totals(self.units, values, len(self.strata))

    def _cells(self, codes: Ints, size: int) -> _Cells:
        if self.units is None:
            return _Cells(None, slice(None), codes.astype(np.intp))
        of_row, cells = self.units * size + codes, np.arange(min(len(self.strata) * size, len(codes) + 1))
        if len(cells) > len(codes):
            cells, of_row = np.unique(of_row, return_inverse=True)
        return _Cells(of_row, cells // size, cells % size)


@dataclass(frozen=True, eq=False)
class Replicated(Design):
    """V = c Σ (T_r − T)², about the estimate of the whole sample."""

    factors: Floats
    """(n, R): each replicate's weights over those of the sample."""
    scale: float
    """c"""

    @property
    def freedom(self) -> int:
        return self.factors.shape[1] - 1

    def errors(self, terms: Floats, denominator: Floats) -> Floats:
        moved = self.factors.T @ terms - terms.sum(axis=0)
        sizes = denominator @ self.factors
        return np.sqrt(self.scale * ratio(len(sizes), np.count_nonzero(sizes))) * ratio(moved, sizes[:, None], 0.0)

    def of_means(self, p: Floats, codes: Ints, values: Floats, means: Floats, from_centre: bool) -> Covariance:
        shares, moves = self._sums(p, codes, len(means)), dict[int, Floats]()

        def moved(column: int) -> Floats:
            if column not in moves:
                sums = self._sums(p * values[:, column], codes, len(means))
                centre = sums.sum(axis=0) / shares.sum(axis=0) if from_centre else 0
                moves[column] = ratio(sums, shares) - centre - means[:, [column]]
            return moves[column]

        # A small group may be absent from a replicate. The others then stand for it.
        scale = self.scale * ratio(shares.shape[1], (shares > 0).sum(axis=1))
        return lambda first, second: scale * np.where(shares > 0, moved(first) * moved(second), 0).sum(axis=1)

    def of_totals(self, p: Floats, codes: Ints, size: int, values: Floats) -> Floats:
        moved = self._sums(p * values, codes, size) / (p @ self.factors) - totals(codes, p * values, size)[:, None]
        return self.scale * moved @ moved.T

    def group_freedom(self, p: Floats, codes: Ints, size: int) -> tuple[Floats, Floats]:
        return tuple(np.minimum(each, self.freedom) for each in independent_rows(p).group_freedom(p, codes, size))  # type: ignore[return-value]

    def _sums(self, values: Floats, codes: Ints, size: int) -> Floats:
        """(J, R)"""
        return sparse(values, codes, np.arange(len(codes)), (size, len(codes))) @ self.factors


def independent_rows(weights: Floats) -> Stratified:
    """Rows without weight form a stratum apart, so that it makes no difference whether they are in the file."""
    return Stratified(None, (weights == 0).astype(np.intp))
