"""The methods whose axes follow from the Burt table."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from mcadesk.core.answers import Answers
from mcadesk.core.arrays import Floats
from mcadesk.core.solution import Solution
from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.progress import Progress, silent
from mcadesk.study.methods.base import Method
from mcadesk.study.pipeline.active_table import ActiveTable
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import Sample, Status

_UNSOLVED = Solution(np.zeros(0), np.zeros(0, dtype=bool), np.zeros(0), np.zeros((0, 0)))


@dataclass(frozen=True, eq=False)
class BurtMethod(Method):
    nothing_to_map: ClassVar[str]

    _burt: Floats
    _total: float

    @classmethod
    def fit(cls, prepared: Prepared, table: ActiveTable, sample: Sample, progress: Progress) -> Self:
        def fitted() -> Any:
            burt = _burt(table, sample, prepared.steps.recent("fit"), progress)
            reference = sample.reference_weights if sample.tally[Status.OUTSIDE_CLASS] else None
            return cls._counted(table, sample, table.answers, burt, sample.total, reference)._solved()

        return prepared.steps.get("fit", (cls, table, sample), fitted)

    def refit(self, answers: Answers, weights: Floats, reference: Floats | None, progress: Progress = silent) -> Self:
        burt = answers.burt(weights, progress)
        counted = self._counted(self.table, self.sample, answers, burt, weights.sum(), reference)
        return replace(counted, solution=counted._solve(answers, weights, self.solution.neutral is not None))

    def counts(self) -> Floats:
        return self._burt

    @classmethod
    def _counted(
        cls, table: ActiveTable, sample: Sample, answers: Answers, burt: Floats, total: float, reference: Floats | None
    ) -> Self:
        frequencies = np.diag(burt) / total
        overall = frequencies if reference is None else answers.sum_over_rows(reference) / reference.sum()
        return cls(table, sample, _UNSOLVED, np.diag(burt), frequencies, overall, burt, total)

    def _solved(self, neutral: bool = False) -> Self:
        solution = self._solve(self.table.answers, self.sample.weights, neutral)
        if not solution.rank:
            raise UserError(tr(self.nothing_to_map))
        return replace(self, solution=solution)

    @abstractmethod
    def _solve(self, answers: Answers, weights: Floats, neutral: bool) -> Solution: ...


def _burt(table: ActiveTable, sample: Sample, earlier: list[Method], progress: Progress) -> Floats:
    """Only the variables that an earlier fit of the same rows has not counted are crossed with the others."""
    weights, factors = sample.weights_unless_one, table.factors
    fits = [fit for fit in earlier if fit.sample is sample]
    fit = max(fits, key=lambda fit: len(set(factors) & set(fit.table.factors)), default=None)
    new = [q for q, factor in enumerate(factors) if fit is None or factor not in fit.table.factors]
    if fit is None or len(new) > len(factors) / 3:
        return table.answers.burt(weights, progress)
    known = np.r_[tuple(fit.table.spans[factor.name] for factor in factors if factor in fit.table.factors)]
    is_new = np.repeat(np.isin(np.arange(len(factors)), new), table.answers.sizes)
    burt = np.empty((len(is_new), len(is_new)))
    burt[np.ix_(~is_new, ~is_new)] = fit.counts()[np.ix_(known, known)]
    if new:
        burt[is_new] = crossed = table.answers.of_variables(new).crossed(table.answers, weights, progress)
        burt[:, is_new] = crossed.T
    return burt
