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
from mcadesk.study.design import Design
from mcadesk.study.sample import Sample, Status
from mcadesk.study.steps import Steps

MOST_DUE_TO_GAPS = 1 / 3
"""Of an axis's variance. Beyond it, the axis tells who was asked, more than what they answered."""
AXES_JUDGED = 3


@dataclass(frozen=True, eq=False)
class Fit:
    design: Design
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
        if self.design.gaps is None:
            return np.zeros(1)
        return self.design.gaps.explained(self.joint, category_scores(self.solution, self.design.shares, AXES_JUDGED))


def fit_of(design: Design, sample: Sample, missing: str, steps: Steps, progress: Progress) -> Fit:
    if sample.tally[Status.ANALYSED] < 2:
        raise UserError(
            f"Fewer than two rows are left to analyse ({sample.account()}). "
            "Loosen the conditions on rows, or treat missing answers as passive."
        )
    passive = steps.get("fit", (design, sample), lambda: _fit(design, sample, steps.recent("fit"), progress))
    misleads = missing == "auto" and passive.due_to_gaps.max() > MOST_DUE_TO_GAPS
    if not (misleads or missing == "neutral") or design.gaps is None or not passive.reference @ design.gaps.unanswered:
        return passive
    return steps.get("neutral fit", passive, lambda: _solved(design, sample, passive.burt, passive.reference, True))


def solve(
    design: Design, answers: Answers, weights: Floats, burt: Floats, reference: Floats, neutral: bool
) -> Solution:
    """The axes of any weighting of the rows, given its Burt table and its reference frequencies."""
    if design.row_variables:
        return fit_ca(burt[design.sides], design.passive, design.precedence)
    shared_out = design.gaps.shared_out(reference) if neutral and design.gaps else None
    settings = (reference, design.shares, design.passive, design.precedence, shared_out)
    if np.count_nonzero(weights) < len(burt):
        rows = np.flatnonzero(weights)
        return fit_mca_of_few_rows(answers.of_rows(rows), weights[rows], *settings)
    return fit_mca(burt / weights.sum(), *settings)


def _fit(design: Design, sample: Sample, earlier: list[Fit], progress: Progress) -> Fit:
    burt = _burt(design, sample, earlier, progress)
    reference = np.diag(burt) / sample.total
    if sample.tally[Status.OUTSIDE_CLASS]:
        reference = design.answers.sum_over_rows(sample.reference_weights) / sample.reference_weights.sum()
    return _solved(design, sample, burt, reference, False)


def _solved(design: Design, sample: Sample, burt: Floats, reference: Floats, neutral: bool) -> Fit:
    solution = solve(design, design.answers, sample.weights, burt, reference, neutral)
    if not solution.rank:
        cause = "Rows and columns are independent" if design.row_variables else "All rows give the same active answers"
        raise UserError(f"{cause}, so there is nothing to map. Choose other variables, or fewer passive categories.")
    return Fit(design, sample, burt, reference, solution)


def _burt(design: Design, sample: Sample, earlier: list[Fit], progress: Progress) -> Floats:
    """Only the variables that an earlier fit of the same rows has not counted are crossed with the others."""
    weights, factors = sample.weights_unless_one, design.factors
    fits = [fit for fit in earlier if fit.sample is sample]
    fit = max(fits, key=lambda fit: len(set(factors) & set(fit.design.factors)), default=None)
    new = [q for q, factor in enumerate(factors) if fit is None or factor not in fit.design.factors]
    if fit is None or len(new) > len(factors) / 3:
        return design.answers.burt(weights, progress)
    known = np.r_[tuple(fit.design.spans[factor.name] for factor in factors if factor in fit.design.factors)]
    is_new = np.repeat(np.isin(np.arange(len(factors)), new), design.answers.sizes)
    burt = np.empty((len(is_new), len(is_new)))
    burt[np.ix_(~is_new, ~is_new)] = fit.burt[np.ix_(known, known)]
    if new:
        burt[is_new] = crossed = design.answers.of_variables(new).crossed(design.answers, weights, progress)
        burt[:, is_new] = crossed.T
    return burt
