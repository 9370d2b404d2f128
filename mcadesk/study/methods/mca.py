"""Standard, specific and class-specific multiple correspondence analysis."""

from collections.abc import Callable
from functools import cached_property
from typing import Self

import numpy as np

from mcadesk.core import mca
from mcadesk.core.answers import Answers
from mcadesk.core.arrays import Floats
from mcadesk.core.neutral import MOST_DUE_TO_GAPS
from mcadesk.core.rates import Rates, mca_rates
from mcadesk.core.solution import Individuals, Solution
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.study.methods.base import Capability, Method, Replicator, barycentres, weighted_sums
from mcadesk.study.methods.burt import BurtMethod
from mcadesk.study.pipeline.active_table import ActiveTable
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import Sample
from mcadesk.study.recipe.keys import Recipe

AXES_JUDGED = 3
_STANDARD = marked("Standard MCA"), marked("Multiple correspondence analysis")
_SPECIFIC = marked("Specific MCA"), marked("Specific multiple correspondence analysis")
_OF_A_CLASS = marked("Class-specific MCA"), marked("Class-specific multiple correspondence analysis")


class Mca(BurtMethod):
    key, title, r_function = "mca", marked("MCA"), "MCA"
    description = marked("MCA maps any number of questions.")
    provides = frozenset(Capability) - {Capability.CROSS_TABLE}
    nothing_to_map = marked(
        "All rows give the same active answers, so there is nothing to map. "
        "Choose other variables, or fewer passive categories."
    )

    @classmethod
    def fit(cls, prepared: Prepared, table: ActiveTable, sample: Sample, progress: Progress) -> Self:
        passive, missing = super().fit(prepared, table, sample, progress), prepared.recipe.missing
        neutral = missing == "neutral" or (missing == "auto" and passive.due_to_gaps.max() > MOST_DUE_TO_GAPS)
        if neutral and table.gaps and passive.reference @ table.gaps.unanswered:
            return prepared.steps.get("neutral fit", passive, lambda: passive._solved(neutral=True))
        return passive

    def _solve(self, answers: Answers, weights: Floats, neutral: bool) -> Solution:
        table = self.table
        shared_out = table.gaps.shared_out(self.reference) if neutral and table.gaps else None
        settings = (self.reference, table.shares, table.passive, table.precedence, shared_out)
        if np.count_nonzero(weights) < len(self._burt):
            rows = np.flatnonzero(weights)
            return mca.fit_mca_of_few_rows(answers.of_rows(rows), weights[rows], *settings)
        return mca.fit_mca(self._burt / self._total, *settings)

    def scores(self, solution: Solution, axes: int) -> Floats:
        return mca.category_scores(solution, self.table.shares, axes)

    def project(self, answers: Answers, solution: Solution, axes: int) -> Individuals:
        return mca.project_individuals(answers, solution, self.frequencies, self.table.shares, axes)

    def mean_points(self, factor: Factor, solution: Solution, axes: int, cloud: Callable[[], Floats]) -> Floats:
        if factor not in self.table.factors:
            return super().mean_points(factor, solution, axes, cloud)
        span = self.table.spans[factor.name]
        return mca.mean_points(self._burt[span], self.weights[span], self.frequencies, self.scores(solution, axes))

    def replicator(self, supplementary: tuple[Factor, ...], axes: int) -> Replicator:
        return _MeanPoints(self, supplementary, axes)

    def rates(self, recipe: Recipe) -> Rates:
        if recipe.subcloud:
            return super().rates(recipe)
        solution, weights = self.solution, self.table.variable_weights
        threshold, of_mean = 1 / weights.sum(), bool(self.passive_count) and recipe.threshold == "mean"
        if of_mean:
            present = (self.reference > 0) & (~solution.neutral.gaps.unanswered if solution.neutral else True)
            active = solution.active
            dimensions = [active[s].sum() - (active[s] == present[s]).all() for s in self.table.spans.values()]
            threshold = solution.total_variance / (weights @ np.array(dimensions))
        standard = not self.passive_count and bool((weights % 1 == 0).all())
        return mca_rates(solution.eigenvalues, float(weights.sum()), float(threshold), of_mean, standard)

    def name(self, recipe: Recipe) -> str:
        return tr(self._names(recipe)[0])

    def full_name(self, recipe: Recipe) -> str:
        return tr(self._names(recipe)[1])

    def describe(self, recipe: Recipe, data: str, cite: Callable[[str], str]) -> str:
        return tr(
            "{data} were analysed by {method} (MCA; {work}) of the indicator table.",
            data=data,
            method=self.full_name(recipe).lower(),
            work=cite("Le Roux & Rouanet, 2010"),
        )

    def _names(self, recipe: Recipe) -> tuple[str, str]:
        return _OF_A_CLASS if recipe.subcloud else _SPECIFIC if self.passive_count else _STANDARD

    @property
    def is_standard(self) -> bool:
        return not self.passive_count and self.reference is self.frequencies

    @cached_property
    def due_to_gaps(self) -> Floats:
        if self.table.gaps is None:
            return np.zeros(1)
        return self.table.gaps.explained(self._burt / self._total, self.scores(self.solution, AXES_JUDGED))


class _MeanPoints(Replicator):
    def on_fixed_axes(self, weights: Floats) -> Floats:
        solution, sums = self.fit.solution, weighted_sums(self.everything, weights, self._fixed_scores)
        if solution.neutral:
            # An active category then also carries its part of those who did not answer.
            for own in sums[:, : len(solution.active), :-1]:
                own[solution.active] = solution.neutral.filled(own)[solution.active]
        if not self.in_class.all():
            # An active category of a class stands at f/F times its mean point.
            expected = self.everything.sum_over_rows(weights) * (self.in_class @ weights / weights.sum(axis=0))
            active = np.flatnonzero(solution.active)
            sums[:, active, -1] = expected[active].T
        return barycentres(sums)

    def on_new_axes(self, refit: Method, turn: Floats, weights: Floats) -> Floats:
        solution, shares = refit.solution, refit.table.shares[:, None]
        scores = refit.scores(solution, solution.rank) / np.sqrt(solution.eigenvalues) @ turn
        means = mca.mean_points(refit.counts(), refit.weights, refit.frequencies, scores)
        points = np.where(solution.active[:, None], solution.coordinates @ turn, means)
        if not self.supplementary:
            return points
        # The shares of a row's answers sum to 1, so they carry the constant and count the row once.
        carried = np.column_stack([scores - shares * (refit.frequencies @ scores), shares])
        return np.vstack([points, self.place_others(self.active, weights, carried)])

    @cached_property
    def _fixed_scores(self) -> Floats:
        """(n, L + 1): y / √λ, then 1; all zero outside the class."""
        solution = self.fit.solution
        cloud = self.fit.project(self.active, solution, self.axes).coordinates
        scores = cloud / np.sqrt(solution.eigenvalues[: self.axes])
        return (np.vstack([scores.T, np.ones(len(self.rows))]) * self.in_class).T
