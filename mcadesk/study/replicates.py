"""Where every category falls when the rows are weighted anew: on the same axes, or on axes fitted again."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mcadesk.core import bootstrap, mca
from mcadesk.core.answers import Answers
from mcadesk.core.arrays import Floats, Ints, ratio
from mcadesk.core.ca import project_profiles
from mcadesk.core.solution import Solution
from mcadesk.study.fit import Fit, solve
from mcadesk.study.pipeline.factor import Factor


@dataclass(frozen=True, eq=False)
class Refit:
    """One total replicate."""

    points: Floats
    """(M, L), brought into line with the original axes."""
    eigenvalues: Floats
    """(L,), by rank."""
    same_rank: Floats
    """(L,): the absolute correlation of each original axis with the replicated axis of its rank."""
    paired: Floats
    """(L,): the same with the replicated axis that it is paired with."""
    swapped: Floats
    """(L,): 1 where that one has another rank."""


@dataclass(frozen=True, eq=False)
class Replicator:
    """Weights cover `rows`. Points cover every category of the active factors, then of the supplementary ones."""

    fit: Fit
    supplementary: tuple[Factor, ...]
    axes: int

    @cached_property
    def rows(self) -> Ints:
        """All active rows: in a class-specific analysis, the class and its reference are drawn together."""
        return np.flatnonzero(self.fit.sample.reference_weights)

    def partial(self, weights: Floats) -> Floats:
        """(B, M, L) from the weights (n, B) of a batch of replicates."""
        active_table, solution = self.fit.table, self.fit.solution
        if active_table.row_variables:
            by_rows, by_columns = self._fixed_profiles
            parts = [_barycentres(self._sides[0], weights, by_columns), _barycentres(self._sides[1], weights, by_rows)]
            if self.supplementary:
                parts.append(_barycentres(self._others, weights, by_columns))
            return np.concatenate(parts, axis=1)
        sums = _sums(self._everything, weights, self._fixed_scores)
        if solution.neutral:
            # An active category then also carries its part of those who did not answer.
            for own in sums[:, : len(solution.active), :-1]:
                own[solution.active] = solution.neutral.filled(own)[solution.active]
        if not self._in_class.all():
            # An active category of a class stands at f/F times its mean point.
            class_shares = self._in_class @ weights / weights.sum(axis=0)
            expected = self._everything.sum_over_rows(weights) * class_shares
            active = np.flatnonzero(solution.active)
            sums[:, active, -1] = expected[active].T
        return ratio(sums[..., :-1], sums[..., -1:])

    def total(self, reference_weights: Floats, kind: str) -> Refit | None:
        """None if the replicate holds nobody of the class."""
        active_table, original = self.fit.table, self.fit.solution
        weights = reference_weights * self._in_class
        if not weights.any():
            return None
        burt = self._active.burt(weights)
        margins = np.diag(burt) if self._in_class.all() else self._active.sum_over_rows(reference_weights)
        solution = solve(active_table, self._active, weights, burt, margins / reference_weights.sum(), self.fit.neutral)

        # Axes that the replicate has lost count as axes of no variance.
        padded = np.zeros((len(burt), max(solution.rank, self.axes)))
        padded[:, : solution.rank] = solution.coordinates
        target, ranks = original.coordinates[:, : self.axes], np.arange(self.axes)
        correlations = bootstrap.correlations_of_axes(target, padded, original.masses * solution.active)
        pairs = bootstrap.paired_axes(correlations)
        if kind == "total3":
            turn = bootstrap.procrustes(target, padded, active_table.shares)
        else:
            turn = bootstrap.reordering(correlations, pairs if kind == "total2" else ranks)
        place = self._place_profiles if active_table.row_variables else self._place_mean_points
        return Refit(
            place(solution, turn[: solution.rank], burt, weights),
            np.append(solution.eigenvalues, np.zeros(self.axes))[: self.axes],
            np.abs(correlations[ranks, ranks]),
            np.abs(correlations[ranks, pairs]),
            (pairs != ranks) * 1.0,
        )

    def _place_mean_points(self, solution: Solution, turn: Floats, burt: Floats, weights: Floats) -> Floats:
        joint, shares = burt / weights.sum(), self.fit.table.shares[:, None]
        scores = mca.category_scores(solution, shares[:, 0], solution.rank) / np.sqrt(solution.eigenvalues) @ turn
        points = np.where(
            solution.active[:, None], solution.coordinates @ turn, mca.mean_points_from_burt(joint, scores)
        )
        if not self.supplementary:
            return points
        # The shares of a row's answers sum to 1, so they carry the constant and count the row once.
        carried = np.column_stack([scores - shares * (np.diag(joint) @ scores), shares])
        return np.vstack([points, self._place_others(self._active, weights, carried)])

    def _place_profiles(self, solution: Solution, turn: Floats, burt: Floats, weights: Floats) -> Floats:
        rows, columns = self.fit.table.sides
        parts = [project_profiles(burt[a, b], solution, b)[0] @ turn for a, b in ((rows, columns), (columns, rows))]
        if self.supplementary:
            parts.append(self._place_others(self._sides[1], weights, _profile_scores(solution, turn)[columns]))
        return np.vstack(parts)

    def _place_others(self, answers: Answers, weights: Floats, scores: Floats) -> Floats:
        sums = self._others.sum_over_both(answers, weights, scores)
        return ratio(sums[:, :-1], sums[:, -1:])

    @cached_property
    def _fixed_profiles(self) -> list[Floats]:
        """(n, L + 1) for each side of a CA: the scores summed over a row's answers on that side."""
        scores = _profile_scores(self.fit.solution, np.eye(self.fit.solution.rank, self.axes))
        sides = zip(self._sides, self.fit.table.sides, strict=True)
        return [answers.sum_over_answers(scores[side], np.zeros(self.axes + 1)) for answers, side in sides]

    @cached_property
    def _fixed_scores(self) -> Floats:
        """(n, L + 1): y / √λ, then 1; all zero outside the class."""
        fit = self.fit
        cloud = mca.project_individuals(self._active, fit.solution, fit.frequencies, fit.table.shares, self.axes)
        scores = cloud.coordinates / np.sqrt(fit.solution.eigenvalues[: self.axes])
        return (np.vstack([scores.T, np.ones(len(self.rows))]) * self._in_class).T

    @cached_property
    def _in_class(self) -> Floats:
        return self.fit.sample.analysed[self.rows].astype(float)

    @cached_property
    def _everything(self) -> Answers:
        factors = (*self.fit.table.factors, *self.supplementary)
        return Answers(tuple(f.codes[self.rows] for f in factors), tuple(f.size for f in factors), {})

    @cached_property
    def _active(self) -> Answers:
        return self._everything.of_variables(range(len(self.fit.table.factors)))

    @cached_property
    def _others(self) -> Answers:
        return self._everything.of_variables(range(len(self.fit.table.factors), len(self._everything.sizes)))

    @cached_property
    def _sides(self) -> tuple[Answers, Answers]:
        border, variables = self.fit.table.row_variables, range(len(self.fit.table.factors))
        return self._active.of_variables(variables[:border]), self._active.of_variables(variables[border:])


def _profile_scores(solution: Solution, turn: Floats) -> Floats:
    """(K, L + 1): the standard coordinates of a CA, then 1 for a category that counts in a profile."""
    return np.column_stack([solution.standard_coordinates @ turn, solution.active])


def _sums(answers: Answers, weights: Floats, values: Floats) -> Floats:
    """(B, K, V): Σ w z v, from weights (n, B) and values (n, V)."""
    return np.array([answers.sum_over_rows(weights * column[:, None]) for column in values.T]).T


def _barycentres(answers: Answers, weights: Floats, values: Floats) -> Floats:
    """The last column of `values` is what each row brings to the denominator."""
    sums = _sums(answers, weights, values)
    return ratio(sums[..., :-1], sums[..., -1:])
