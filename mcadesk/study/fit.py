"""The step from a design and a sample to principal axes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mcadesk.core.answers import Answers
from mcadesk.core.arrays import Floats
from mcadesk.core.ca import fit_ca
from mcadesk.core.mca import category_scores, fit_mca, fit_mca_of_few_rows
from mcadesk.core.solution import Solution
from mcadesk.errors import UserError
from mcadesk.progress import Progress
from mcadesk.study.pipeline.active_table import ActiveTable
from mcadesk.study.pipeline.sample import Sample, Status
from mcadesk.study.pipeline.steps import Steps

MOST_DUE_TO_GAPS = 1 / 3
"""Of an axis's variance. Beyond it, the axis tells who was asked, more than what they answered."""
AXES_JUDGED = 3


@dataclass(frozen=True, eq=False)
class Fit:
    active_table: ActiveTable
    sample: Sample
    burt: Floats
    """(K, K), over the analysed rows."""
    reference: Floats
    """(K,) frequencies F over all active rows."""
    solution: Solution

    @property
    def joint(self) -> Floats:
        return self.burt / self.sample.total

    @property
    def frequencies(self) -> Floats:
        return np.diag(self.burt) / self.sample.total

    @property
    def neutral(self) -> bool:
        return self.solution.neutral is not None

    @cached_property
    def due_to_gaps(self) -> Floats:
        """For each of the first axes, the share of its variance that follows from which questions were answered."""
        if self.table.gaps is None:
            return np.zeros(1)
        return self.table.gaps.explained(self.joint, category_scores(self.solution, self.table.shares, AXES_JUDGED))


def fit_of(active_table: ActiveTable, sample: Sample, missing: str, steps: Steps, progress: Progress) -> Fit:
    if sample.tally[Status.ANALYSED] < 2:
        raise UserError(
            f"Fewer than two rows are left to analyse ({sample.account()}). "
            "Loosen the conditions on rows, or treat missing answers as passive."
        )
    passive = steps.get(
        "fit", (active_table, sample), lambda: _fit(active_table, sample, steps.recent("fit"), progress)
    )
    misleads = missing == "auto" and passive.due_to_gaps.max() > MOST_DUE_TO_GAPS
    if (
        not (misleads or missing == "neutral")
        or active_table.gaps is None
        or not passive.reference @ active_table.gaps.unanswered
    ):
        return passive
    return steps.get(
        "neutral fit", passive, lambda: _solved(active_table, sample, passive.burt, passive.reference, True)
    )


def solve(
    active_table: ActiveTable, answers: Answers, weights: Floats, burt: Floats, reference: Floats, neutral: bool
) -> Solution:
    """The axes of any weighting of the rows, given its Burt table and its reference frequencies."""
    if active_table.row_variables:
        return fit_ca(burt[active_table.sides], active_table.passive, active_table.precedence)
    shared_out = active_table.gaps.shared_out(reference) if neutral and active_table.gaps else None
    settings = (reference, active_table.shares, active_table.passive, active_table.precedence, shared_out)
    if np.count_nonzero(weights) < len(burt):
        rows = np.flatnonzero(weights)
        return fit_mca_of_few_rows(answers.of_rows(rows), weights[rows], *settings)
    return fit_mca(burt / weights.sum(), *settings)


def _fit(active_table: ActiveTable, sample: Sample, earlier: list[Fit], progress: Progress) -> Fit:
    burt = _burt(active_table, sample, earlier, progress)
    reference = np.diag(burt) / sample.total
    if sample.tally[Status.OUTSIDE_CLASS]:
        reference = active_table.answers.sum_over_rows(sample.reference_weights) / sample.reference_weights.sum()
    return _solved(active_table, sample, burt, reference, False)


def _solved(active_table: ActiveTable, sample: Sample, burt: Floats, reference: Floats, neutral: bool) -> Fit:
    solution = solve(active_table, active_table.answers, sample.weights, burt, reference, neutral)
    if not solution.rank:
        cause = (
            "Rows and columns are independent"
            if active_table.row_variables
            else "All rows give the same active answers"
        )
        raise UserError(f"{cause}, so there is nothing to map. Choose other variables, or fewer passive categories.")
    return Fit(active_table, sample, burt, reference, solution)


def _burt(active_table: ActiveTable, sample: Sample, earlier: list[Fit], progress: Progress) -> Floats:
    """Only the variables that an earlier fit of the same rows has not counted are crossed with the others."""
    weights, factors = sample.weights_unless_one, active_table.factors
    fits = [fit for fit in earlier if fit.sample is sample]
    fit = max(fits, key=lambda fit: len(set(factors) & set(fit.table.factors)), default=None)
    new = [q for q, factor in enumerate(factors) if fit is None or factor not in fit.table.factors]
    if fit is None or len(new) > len(factors) / 3:
        return active_table.answers.burt(weights, progress)
    known = np.r_[tuple(fit.table.spans[factor.name] for factor in factors if factor in fit.table.factors)]
    is_new = np.repeat(np.isin(np.arange(len(factors)), new), active_table.answers.sizes)
    burt = np.empty((len(is_new), len(is_new)))
    burt[np.ix_(~is_new, ~is_new)] = fit.burt[np.ix_(known, known)]
    if new:
        burt[is_new] = crossed = active_table.answers.of_variables(new).crossed(active_table.answers, weights, progress)
        burt[:, is_new] = crossed.T
    return burt
