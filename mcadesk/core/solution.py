"""Principal axes: what MCA and CA have in common."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from mcadesk.core.arrays import Floats, Ints, Mask, ratio
from mcadesk.core.neutral import Neutral

NEGLIGIBLE_VARIANCE = 1e-12
TIED = 1e-10


@dataclass(frozen=True, eq=False)
class Solution:
    """K categories, passive ones included, on the R axes whose eigenvalue is not zero."""

    eigenvalues: Floats
    """(R,), decreasing."""
    active: Mask
    """(K,)"""
    masses: Floats
    """(K,), zero for a passive category."""
    coordinates: Floats
    """(K, R) principal coordinates g, zero for a passive category."""
    neutral: Neutral | None = None
    """How gaps were shared out among the answers, if they were."""

    @property
    def rank(self) -> int:
        return len(self.eigenvalues)

    @property
    def total_variance(self) -> float:
        return float(self.eigenvalues.sum())

    @cached_property
    def contributions(self) -> Floats:
        """(K, R): 100 mass g² / λ."""
        return 100 * self.masses[:, None] * self.coordinates**2 / self.eigenvalues

    @cached_property
    def cloud_contributions(self) -> Floats:
        """(K,): each category's percentage of the total variance. In a CA each side sums to 100."""
        return self.contributions @ self.eigenvalues / self.total_variance

    @property
    def standard_coordinates(self) -> Floats:
        return self.coordinates / np.sqrt(self.eigenvalues)

    def flipped(self, axes: Iterable[int]) -> "Solution":
        """The same solution with these axes, counted from 0, reversed."""
        signs = np.where(np.isin(np.arange(self.rank), list(axes)), -1.0, 1.0)
        return replace(self, coordinates=self.coordinates * signs)


@dataclass(frozen=True, eq=False)
class Individuals:
    coordinates: Floats
    """(n, L)"""
    squared_distances: Floats
    """(n,), to the centre, over all active categories."""

    @property
    def cos2(self) -> Floats:
        result = self.coordinates**2
        result *= ratio(1, self.squared_distances)[:, None]
        return result


def eigen_decomposition(covariance: Floats) -> tuple[Floats, Floats]:
    """The non-zero eigenvalues of a symmetric matrix, decreasing, and their unit vectors as columns."""
    values, vectors = np.linalg.eigh(covariance)
    kept = np.flatnonzero(values > NEGLIGIBLE_VARIANCE * max(1.0, values.max(initial=0)))[::-1]
    return values[kept], vectors[:, kept]


def oriented(eigenvalues: Floats, vectors: Floats, precedence: Ints) -> Floats:
    """Settle what a decomposition leaves open: the sign of an axis, and the basis of tied axes.

    Each axis points at the category that contributes most to it. Among tied axes the first points at the category
    that contributes most to them all, and so on in what remains. `precedence` (K,) breaks exact draws, lowest
    first, so nothing depends on the order of rows or columns.
    """
    by_precedence = np.argsort(precedence)

    def leaders(shares: Floats) -> Ints:
        return by_precedence[np.argmax(shares[by_precedence] >= shares.max(axis=0) * (1 - 1e-8), axis=0)]

    result = vectors * np.sign(vectors[leaders(vectors**2), np.arange(len(eigenvalues))])
    breaks = np.flatnonzero(-np.diff(eigenvalues) > TIED * eigenvalues[:1]) + 1
    for first, end in pairwise([0, *breaks.tolist(), len(eigenvalues)]):
        if end - first > 1:
            space, basis = np.ascontiguousarray(vectors[:, first:end]), np.empty((end - first, len(vectors)))
            shares = (space**2).sum(axis=1)
            for done in range(end - first):
                leader = leaders(shares)
                direction = space @ space[leader] - basis[:done, leader] @ basis[:done]
                basis[done] = direction / np.linalg.norm(direction)
                shares -= basis[done] ** 2
            result[:, first:end] = basis.T
    return result


def individual_contributions(coordinates: Floats, weights: Floats, eigenvalues: Floats) -> Floats:
    """(n, L): 100 p y² / λ."""
    result = coordinates**2
    result *= (weights / weights.sum())[:, None]
    result *= 100 / eigenvalues
    return result


def axis_cosines(first: Floats, second: Floats, masses: Floats) -> Floats:
    """(L₁, L₂) cosines between the axes of two clouds in one space, from their standard coordinates (K, L)."""
    return (first * masses[:, None]).T @ second
