"""The methods that give each row a point: MCA, and those that only change what that point is."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import DTypeLike

from mcadesk.core.arrays import Floats, Ints, ratio
from mcadesk.core.axes import mca
from mcadesk.core.axes.chance import Cells, Scrambled, SignFlips
from mcadesk.core.axes.columns import UncountedMoments
from mcadesk.core.axes.eigen import eigen_decomposition, leading_of
from mcadesk.core.axes.neutral import MOST_DUE_TO_GAPS, Neutral
from mcadesk.core.axes.solution import Individuals, Solution
from mcadesk.core.sampling.unit_tables import Lines
from mcadesk.messages import marked
from mcadesk.progress import Progress
from mcadesk.study.methods.base import Method, Replicator
from mcadesk.study.methods.burt import BurtMethod
from mcadesk.study.pipeline.active_table import ActiveTable
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import Sample

AXES_JUDGED = 3


@dataclass(frozen=True, eq=False)
class CloudMethod(BurtMethod):
    nothing_to_map = marked(
        "All rows give the same active answers, so there is nothing to map. "
        "Choose other variables, or fewer passive categories."
    )

    neutral: bool = False
    """Whether gaps are shared out among the answers."""

    @classmethod
    def fit(
        cls, prepared: Prepared, table: ActiveTable, sample: Sample, progress: Progress, leading: int | None
    ) -> Self:
        passive, missing = super().fit(prepared, table, sample, progress, leading), prepared.recipe.missing
        neutral = missing == "neutral" or (missing == "auto" and passive.due_to_gaps.max() > MOST_DUE_TO_GAPS)
        if neutral and table.gaps and passive.reference @ table.gaps.unanswered:
            return prepared.steps.get("neutral fit", passive, lambda: replace(passive, neutral=True)._solved(leading))
        return passive

    @cached_property
    def metric(self) -> mca.Metric:
        return mca.Metric(self.reference, self.table.shares, self.table.passive, self._shared_out)

    @property
    def _shared_out(self) -> Neutral | None:
        return self.table.gaps.shared_out(self.reference) if self.neutral and self.table.gaps else None

    def _covariance(self) -> Floats:
        """(D, D), of the columns that make the profiles."""
        return self.moments.covariance()

    def _centred(self, rows: Ints, precision: DTypeLike) -> Floats:
        """(m, D): those columns."""
        centred = self.columns.of_rows(rows, precision)
        centred -= self.moments.means.astype(precision)
        return centred

    def _solve(self, leading: int | None) -> Solution:
        metric = self.metric
        if leading:
            uncounted = isinstance(self.moments, UncountedMoments)
            found = leading_of(metric.times(self.moments), len(metric.kept), leading) if uncounted else None
            return metric.solution(*found or eigen_decomposition(metric.covariance(self._covariance()), leading), None)
        if len(rows := np.flatnonzero(self.sample.weights)) < len(metric.kept):
            found = mca.few_rows_decomposition(metric.profiles(self._centred(rows, float)), self.sample.weights[rows])
            return metric.solution(*found, self.table.precedence)
        return metric.decomposed(metric.covariance(self._covariance()), self.table.precedence)

    def scrambled(self, seed: int) -> Scrambled:
        metric = self.metric
        lines = Lines(len(metric.kept), lambda rows, precision: metric.profiles(self._centred(rows, precision)))
        covariance, variables = metric.covariance(self._covariance()), self.table.variable_of[metric.kept]
        return SignFlips(lines, self._cells, covariance, variables, *self.sample.variance.independent_parts(), seed)

    def _cells(self, rows: Ints) -> Cells:
        variables, means, border = self.table.variable_of, self.moments.means, self.columns.answers.categories
        # A row has one category of each variable, so that category can carry the centring of them all.
        centred: Floats = np.eye(len(means), dtype=np.float32)
        np.subtract(centred[:border], means, out=centred[:border], where=variables[:border, None] == variables)
        return Cells(*self.columns.cells_of(rows, means), self.metric.profiles(centred))

    @property
    def shares(self) -> Floats:
        return self.metric.shares

    def scores(self, solution: Solution, axes: int) -> Floats:
        return self.metric.scores(solution, axes)

    def project(self, solution: Solution, axes: int) -> Individuals:
        return mca.project_individuals(self.columns, self.metric, self.moments.means, self.scores(solution, axes))

    def mean_points(self, factor: Factor, solution: Solution, axes: int, cloud: Callable[[], Floats]) -> Floats:
        if factor not in self.table.factors:
            return super().mean_points(factor, solution, axes, cloud)
        span, moments, scores = self.table.spans[factor.name], self.moments, self.scores(solution, axes)
        return mca.mean_points(moments.products[span] @ scores, moments.sums[span], moments.means, scores)

    def replicator(self, axes: int) -> Replicator:
        return _MeanPoints(self, axes)

    @cached_property
    def due_to_gaps(self) -> Floats:
        if self.table.gaps is None or self.columns.imputed is not None:
            return np.zeros(1)
        return self.table.gaps.explained(self.moments, self.scores(self.solution, AXES_JUDGED))


class _MeanPoints(Replicator):
    def fixed_scores(self) -> Floats:
        """The rows' points on the scale of the categories and 1, both zero outside the class; then 1 for all."""
        fit, axes = self.fit, self.axes
        scores = fit.project(fit.solution, axes).coordinates * fit.category_scale(fit.solution)[:axes]
        ones = np.ones((len(scores), 1))
        return np.hstack([np.hstack([scores, ones]) * fit.sample.analysed[:, None], ones])

    def on_fixed_axes(self, sums: Floats) -> Floats:
        solution, sums = self.fit.solution, sums.astype(float)
        active = np.flatnonzero(solution.active)
        if solution.neutral:
            # An active category then also carries its part of those who did not answer.
            sums[active, :-2] = solution.neutral.filled(sums[:, :-2])[active]
        if self.fit.overall is not None:
            # An active category of a class stands at f/F times its mean point.
            inside, everyone = sums[: len(solution.active), -2:].sum(axis=0)
            sums[active, -2] = sums[active, -1] * inside / everyone
        return ratio(sums[:, :-2], sums[:, -2:-1])

    def on_new_axes(self, refit: Method, turn: Floats, others: Floats) -> Floats:
        solution, moments, border = refit.solution, refit.moments, len(refit.solution.active)
        scores = refit.scores(solution, solution.rank) * refit.category_scale(solution) @ turn
        own = mca.mean_points(moments.times(scores)[:border], moments.sums[:border], moments.means, scores)
        own[solution.active] = solution.coordinates[solution.active] @ turn
        return np.vstack([own, mca.mean_points(others[:, :-1] @ scores, others[:, -1], moments.means, scores)])
