"""What a method reads of each row, and the weighted sums of it from which the axes follow."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from mcadesk.core.arrays import Floats, Ints
from mcadesk.core.axes.answers import Answers
from mcadesk.core.axes.eigen import WIDE
from mcadesk.core.threads import chunks
from mcadesk.progress import Progress, silent


@dataclass(eq=False)
class Moments:
    total: float
    sums: Floats
    """(E,): Σ w e."""
    products: Floats
    """(E, E): Σ w e eᵀ. For indicators it is the Burt table."""

    @classmethod
    def bordered(cls, table: Floats) -> "Moments":
        """From the products of the columns followed by a column of ones."""
        return cls(float(table[-1, -1]), table[-1, :-1].astype(float), table[:-1, :-1])

    @cached_property
    def means(self) -> Floats:
        return self.sums / self.total

    def covariance(self) -> Floats:
        """A new array, in the precision of the products."""
        means = self.means.astype(self.products.dtype)
        covariance = self.products / self.total
        for line in chunks(len(means), 128):  # A few lines at a time stay in the cache.
            covariance[line] -= np.outer(means[line], means)
        return covariance

    def times(self, scores: Floats) -> Floats:
        """products @ scores, for (E, L)."""
        return self.products @ scores.astype(self.products.dtype, copy=False)

    def covariance_times(self, scores: Floats) -> Floats:
        return self.times(scores) / self.total - self.means[:, None] * (self.means @ scores)

    def among(self, columns: Ints) -> "Moments":
        return Moments(self.total, self.sums[columns], self.products[np.ix_(columns, columns)])


class UncountedMoments(Moments):
    """The leading axes of a wide table take a few dozen passes over its rows: less than counting `products`."""

    def __init__(self, columns: "Columns", weights: Floats) -> None:
        self._columns, self._all_weights, rows = columns, weights, np.flatnonzero(weights)
        left, self._right = columns.factors
        self._left, self._weights = left if len(rows) == len(weights) else left[rows], weights[rows, None]
        self._turned = self._left.T, self._right.T
        self.total, self.sums = float(weights.sum()), self._summed(self._weights)[:, 0]

    @cached_property
    def products(self) -> Floats:  # type: ignore[override]
        return self._columns.moments(self._all_weights).products

    def times(self, scores: Floats) -> Floats:
        return self._summed(self._weights * (self._left @ (self._right @ scores)))

    def among(self, columns: Ints) -> Moments:
        lines = (self._left @ self._right[:, columns]).toarray() * np.sqrt(self._weights)
        return Moments(self.total, self.sums[columns], lines.T @ lines)

    def _summed(self, values: Floats) -> Floats:
        return self._turned[1] @ (self._turned[0] @ values)


@dataclass(frozen=True, eq=False)
class Columns:
    """E columns e that are never built whole: the K indicators of some variables, then some numbers."""

    answers: Answers
    numbers: Floats
    """(n, E − K)"""
    imputed: Any = None
    """(n, K), sparse: what imputation adds to the indicators."""

    @classmethod
    def of(cls, answers: Answers) -> "Columns":
        return cls(answers, np.zeros((answers.rows, 0)))

    @property
    def width(self) -> int:
        return self.answers.categories + self.numbers.shape[1]

    @property
    def is_squat(self) -> bool:
        """Whether `UncountedMoments` lead to the first axes sooner than `moments` do."""
        return self.width > WIDE and self.answers.is_squat

    @cached_property
    def factors(self) -> tuple[Any, Any]:
        """Two sparse tables whose product is e, (n, E)."""
        from scipy.sparse import csr_array, eye_array, hstack, vstack

        (left, right), border, count = self.answers.factors(), self.answers.categories, self.numbers.shape[1]
        right.resize(right.shape[0], self.width)
        pairs = [(left, right)]
        if self.imputed is not None:
            pairs.append((self.imputed, eye_array(border, self.width)))
        if count:
            pairs.append((csr_array(self.numbers), eye_array(count, self.width, k=border)))
        lefts, rights = zip(*pairs, strict=True)
        return (hstack(lefts, "csr"), vstack(rights, "csr")) if pairs[1:] else pairs[0]

    def among(self, rows: Ints) -> "Columns":
        return Columns(
            self.answers.of_rows(rows), self.numbers[rows], None if self.imputed is None else self.imputed[rows]
        )

    def moments(self, weights: Floats | None, progress: Progress = silent, burt: Floats | None = None) -> Moments:
        """None stands for weights of 1. Give the Burt table of the answers if it is known."""
        burt = self.answers.burt(weights, progress) if burt is None else burt
        total, sums = len(self.numbers) if weights is None else float(weights.sum()), np.diag(burt)
        if self.numbers.shape[1] == 0 and self.imputed is None:
            return Moments(total, sums, burt)
        weights = np.ones(len(self.numbers)) if weights is None else weights
        weighted = self.numbers * weights[:, None]
        crossed = self.answers.sum_over_rows(weighted)
        if self.imputed is not None:
            added = self.imputed.T.multiply(weights).tocsr()
            mixed = self.answers.product_with(added.T)
            burt = burt + mixed + mixed.T + (added @ self.imputed).toarray()
            sums, crossed = sums + added.sum(axis=1), crossed + added @ self.numbers
        products = np.block([[burt, crossed], [crossed.T, self.numbers.T @ weighted]])
        return Moments(total, np.append(sums, weighted.sum(axis=0)), products)

    def sums(self, weights: Floats) -> Floats:
        """(E,): Σ w e."""
        counted = self.answers.sum_over_rows(weights) + (0 if self.imputed is None else weights @ self.imputed)
        return np.append(counted, weights @ self.numbers)

    def combined(self, scores: Floats, constant: Floats) -> Floats:
        """e @ scores + constant for every row: (E, L) and (L,) give (n, L)."""
        border = self.answers.categories
        if not border:
            return (scores.T @ self.numbers.T).T + constant
        result = self.answers.sum_over_answers(scores[:border], constant)
        if self.numbers.shape[1]:
            result += (scores[border:].T @ self.numbers.T).T
        if self.imputed is not None:
            result += self.imputed @ scores[:border]
        return result

    def beyond_indicators(self, weights: Floats) -> Floats:
        """(e² − e) @ weights for every row, which is zero as long as each e is 0 or 1."""
        border, excess = self.answers.categories, np.zeros(())
        if self.numbers.shape[1]:
            excess = (self.numbers * (self.numbers - 1)) @ weights[border:]
        return excess if self.imputed is None else excess + (self.imputed.power(2) - self.imputed) @ weights[:border]

    def cells_of(self, rows: Ints, means: Floats) -> tuple[Ints, Floats]:
        """(m, variables) twice: the column of each answer or number, and its value. Only numbers are centred."""
        border, numbers = self.answers.categories, self.numbers[rows] - means[self.answers.categories :]
        places = np.empty((len(rows), len(self.answers.codes) + numbers.shape[1]), np.int32)
        places[:] = np.append(self.answers.starts[:-1], np.arange(border, self.width))
        for column, codes in zip(places.T, self.answers.codes, strict=False):
            column += codes[rows]
        return places, np.hstack([np.ones((len(rows), len(self.answers.codes))), numbers], dtype=np.float32)

    def of_rows(self, rows: Ints, precision: DTypeLike = float, ones: bool = False) -> Floats:
        """(m, E) for a few rows at a time, with a last column of ones if asked."""
        table, border = np.zeros((len(rows), self.width + ones), precision), self.answers.categories
        cells, lines = table.reshape(-1), np.arange(len(rows)) * table.shape[1]
        for codes, start in zip(self.answers.codes, self.answers.starts.tolist(), strict=False):
            cells[lines + codes[rows] + start] = 1
        if self.imputed is not None:
            table[:, :border] += self.imputed[rows].toarray()
        table[:, border : self.width] = self.numbers[rows]
        table[:, self.width :] = 1
        return table
