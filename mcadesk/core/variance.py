"""The precision of what a sample estimates. Every test, confidence region and replicate goes through `Variance`.

Its rules here are the usual ones, with a number of cases that allows for the weights.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mcadesk.core import ellipses, groups, significance
from mcadesk.core.arrays import Floats, Ints, Mask, ratio, totals
from mcadesk.core.groups import GroupSizes

MOST_CASES = 10**9


@dataclass(frozen=True, eq=False)
class Grouping:
    """J groups of rows, measured on L centred and uncorrelated quantities, such as the axes."""

    codes: Ints
    """(n,)"""
    sizes: GroupSizes
    means: Floats
    """(J, L)"""
    variances: Floats
    """(L,), over all the rows."""
    values: Callable[[], Floats]
    """Gives them for every row, (n, L), at some cost."""

    @property
    def correlations(self) -> Floats:
        return groups.axis_correlations(self.means, self.sizes.shares, self.variances)

    @property
    def eta2(self) -> Floats:
        return (groups.between_variance(self.means, self.sizes.shares) / self.variances).clip(0, 1)


class Statistic(NamedTuple):
    value: Floats
    p_value: Floats


@dataclass(frozen=True, eq=False)
class Variance(ABC):
    weights: Floats
    """(n,), zero for a row that is not analysed."""

    @abstractmethod
    def size_of(self, weights: Floats) -> float:
        """N: how many cases these weights, of some of the rows, are worth."""

    @abstractmethod
    def group_sizes(self, codes: Ints | Mask, weights: Floats) -> GroupSizes:
        """From each row's group, and the weight of each group."""

    @property
    @abstractmethod
    def cases(self) -> Ints | None:
        """How many interchangeable cases each row is, which permutations and exact tests need. None if it is not so."""

    @abstractmethod
    def resampled(self, weights: Floats, random: np.random.Generator) -> Floats:
        """One replicate of the weights of the active rows."""

    @cached_property
    def size(self) -> float:
        return self.size_of(self.weights)

    def test_values(self, of: Grouping) -> Floats:
        """(J, L): ρ √(N_k − 1), standard normal for a group drawn at random (Lebart, Morineau & Piron 1995)."""
        return of.correlations * np.sqrt((of.sizes.test - 1).clip(0))[:, None]

    def category_tests(self, of: Grouping) -> Statistic:
        """(J, L): t, for each group against the rest."""
        return Statistic(*significance.correlation_t(of.correlations, of.sizes.test[:, None]))

    def variable_test(self, of: Grouping) -> Statistic:
        """(L,): F, for all the groups at once."""
        return Statistic(*significance.variable_f(of.eta2, int((of.sizes.weights > 0).sum()), of.sizes.overall))

    def correlation_test(self, numbers: Floats, correlations: Floats, values: Callable[[], Floats]) -> Statistic:
        """(L,): t, for a number that is NaN where it is unknown."""
        size = self.size_of(np.where(np.isnan(numbers), 0, self.weights))
        return Statistic(*significance.correlation_t(correlations, np.array(size)))

    def typicality(self, of: Grouping, group: int, axes: Sequence[int]) -> tuple[float, float]:
        """χ² and p, for the distance of one group from the centre on these axes."""
        chi2 = float((self.test_values(of)[group, axes] ** 2).sum())
        return chi2, float(significance.chi_squared_p(chi2, len(axes)))

    def homogeneity(
        self, members: Sequence[Ints], points: Floats, gap: Floats, within: Mask | Ints
    ) -> tuple[float, float]:
        """χ² and p, for the `gap` between two sets of rows, in `points` of variance 1 `within` some."""
        total, inverses = self.size_of(self.weights[within]), [1 / self.size_of(self.weights[rows]) for rows in members]
        chi2 = float(gap @ gap * max(total - 1, 0) / total / sum(inverses))
        return chi2, float(significance.chi_squared_p(chi2, len(gap)))

    def confidence(self, of: Grouping, axes: Sequence[int], spread: Floats, level: float) -> tuple[Floats, Floats]:
        """The covariances (J, 2, 2) of the mean points, from those of the groups, and the κ (J,) of their ellipses."""
        # One person has no spread, which must not read as a mean point known exactly.
        sizes = np.where(of.sizes.own > 1 + 1e-9, of.sizes.own, 0)
        return ratio(spread, sizes[:, None, None]), np.full(len(sizes), ellipses.kappa_for(level))

    def table_size(self, rows: GroupSizes, columns: GroupSizes) -> float:
        """The N of a χ² test of two variables. Weights that go with either change it by that variable's own factor."""
        return rows.overall * (columns.overall / self.size)

    def excess(self, member: Mask, of: GroupSizes, within: Floats) -> Floats:
        """(J,) test values: is each category commoner among the members? `within` is its weight among them."""
        sizes = self.group_sizes(member, totals(member, self.weights, 2))
        if self.cases is not None:
            total, group = int(self.cases.sum()), int(self.cases[member].sum())
            counts = np.rint(np.array([within, of.weights]).T / of.weights.sum() * total).astype(int).tolist()
            return np.array([significance.hypergeometric_test_value(both, total, own, group) for both, own in counts])
        # The weights may go with the group, with the answer, or with both; each changes the size by its own factor.
        size, share = sizes.test[1] * of.test / self.size, sizes.shares[1]
        precision = ratio(share * (size - 1).clip(0), (1 - share) * of.shares * (1 - of.shares))
        return (within / sizes.weights[1] - of.shares) * np.sqrt(precision)


class Counts(Variance):
    """A row stands for as many identical cases as it weighs."""

    def size_of(self, weights: Floats) -> float:
        return float(weights.sum())

    def group_sizes(self, codes: Ints | Mask, weights: Floats) -> GroupSizes:
        return groups.group_sizes(weights, None)

    @cached_property
    def cases(self) -> Ints | None:
        whole = self.size < MOST_CASES and (self.weights % 1 == 0).all()
        return self.weights.astype(np.int64) if whole else None

    def resampled(self, weights: Floats, random: np.random.Generator) -> Floats:
        return random.multinomial(round(weights.sum()), weights / weights.sum()).astype(float)


class Weights(Variance):
    """Rows were drawn one by one, and only the proportions between their weights matter."""

    def size_of(self, weights: Floats) -> float:
        return groups.kish_size(weights)

    def group_sizes(self, codes: Ints | Mask, weights: Floats) -> GroupSizes:
        if self._unweighted:
            return groups.group_sizes(weights, None)
        return groups.group_sizes(weights, totals(codes, self._squared_shares, len(weights)))

    @cached_property
    def cases(self) -> Ints | None:
        used = self.weights[self.weights > 0]
        return (self.weights > 0).astype(np.int8) if np.ptp(used) <= 1e-12 * used.max() else None

    def resampled(self, weights: Floats, random: np.random.Generator) -> Floats:
        return weights * np.bincount(random.integers(len(weights), size=len(weights)), minlength=len(weights))

    @cached_property
    def _unweighted(self) -> bool:
        return bool(((self.weights == 1) | (self.weights == 0)).all())

    @cached_property
    def _squared_shares(self) -> Floats:
        """p², which unlike w² cannot underflow."""
        return (self.weights / self.weights.sum()) ** 2
