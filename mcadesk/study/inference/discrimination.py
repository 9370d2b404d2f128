"""DISQUAL (Saporta 1977): predicting a variable from the axes, and so from the active answers."""

from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Floats, Ints
from mcadesk.core.axes.answers import cross_table
from mcadesk.core.sampling.discriminant import Discriminant, fit_discriminant, held_out
from mcadesk.core.threads import one_blas_thread
from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.progress import Progress, part, silent
from mcadesk.study.inference.clusters import factor_of
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.recipe.keys import Discrimination, Names
from mcadesk.study.results import Results

MOST_GROUPS = 50


@dataclass(frozen=True, eq=False)
class Disqual:
    settings: Discrimination
    axes: int
    groups: Names
    weights: Floats
    """(J,)"""
    model: Discriminant
    scores: Floats
    """(K, D), for the categories of `active_table.keys`. A person's score is the sum over their answers."""
    apparent: Floats
    """(J, J) weights: the true group by the one predicted for the very rows that made the rule."""

    @property
    def points(self) -> Floats:
        """(K, J). A person goes to the group for which their points, plus its constant, are highest."""
        return self.scores @ self.model.mean_scores.T


@dataclass(frozen=True, eq=False)
class _Target:
    names: Names
    rows: Ints
    """The analysed rows whose group is known. The others shape the axes all the same."""
    codes: Ints


def disqual_of(results: Results, progress: Progress = silent) -> Disqual:
    inputs = _inputs(results, progress)
    return results.steps.get("disqual", (results.fit, inputs), lambda: _disqual(results, *inputs))


def confusion_of(results: Results, progress: Progress = silent) -> Floats:
    """(J, J) weights: the true group by the one predicted when neither the axes nor the rule have seen the row."""
    inputs = _inputs(results, progress)
    return results.steps.get("confusion", (results.fit, inputs), lambda: _confusion(results, *inputs, progress))


def _inputs(results: Results, progress: Progress) -> tuple[Discrimination, Factor, int]:
    settings = results.recipe.discrimination
    if settings is None:
        raise UserError(tr("No variable is to be predicted. Choose one for the discriminant analysis."))
    if settings.variable in results.recipe.shaping:
        raise UserError(
            tr(
                "“{variable}” shapes the axes, so they would predict it from itself. Make it supplementary.",
                variable=settings.variable,
            )
        )
    axes = min(settings.axes or results.axes, results.solution.rank)
    return settings, factor_of(results, settings.variable, progress), axes


def _target(results: Results, factor: Factor) -> _Target:
    rows = np.flatnonzero(results.sample.analysed & ~factor.non_response[factor.codes])
    used = np.flatnonzero(np.bincount(factor.codes[rows], minlength=factor.size))
    if not 2 <= len(used) <= MOST_GROUPS:
        raise UserError(
            tr(
                "A discriminant analysis needs from 2 to {most_groups} groups, and “{name}” forms {used:,} among the "
                "analysed rows. Choose another variable, or recode it.",
                most_groups=MOST_GROUPS,
                name=factor.name,
                used=len(used),
            )
        )
    return _Target(tuple(factor.categories[code] for code in used), rows, np.searchsorted(used, factor.codes[rows]))


@one_blas_thread()
def _disqual(results: Results, settings: Discrimination, factor: Factor, axes: int) -> Disqual:
    target, fit = _target(results, factor), results.fit
    points, weights = results.unflipped_points(axes)[target.rows], results.sample.weights[target.rows]
    groups = len(target.names)
    model = fit_discriminant(points, target.codes, groups, weights, settings.priors == "equal")
    scores = fit.scores(fit.solution, axes) @ model.functions
    # Centring each variable on the rows of known group leaves no constant to add.
    frequencies = fit.table.answers.of_rows(target.rows).sum_over_rows(weights / weights.sum())
    for span in fit.table.spans.values():
        scores[span] -= frequencies[span] @ scores[span]
    apparent = cross_table(target.codes, groups, model.classify(points), groups, weights)
    return Disqual(settings, axes, target.names, apparent.sum(axis=1), model, scores, apparent)


@one_blas_thread()
def _confusion(results: Results, settings: Discrimination, factor: Factor, axes: int, progress: Progress) -> Floats:
    target, sample = _target(results, factor), results.sample
    groups, units = len(target.names), None if sample.variance.units is None else sample.variance.units[target.rows]
    divisible = sample.counts and sample.variance.cases is not None
    folds = held_out(target.codes, sample.weights[target.rows], divisible, settings.folds, settings.seed, units)
    confusion = np.zeros((groups, groups))
    for done, held in enumerate(folds):
        stage = part(progress, done / settings.folds, (done + 1) / settings.folds)
        reference = sample.reference_weights.copy()
        reference[target.rows] -= held
        weights = reference * sample.analysed
        if not held.any():
            continue
        if not weights[target.rows].any():
            raise UserError(
                tr(
                    "Too few rows have a value of “{name}” to cross-validate. Choose another variable.",
                    name=factor.name,
                )
            )
        refit = results.fit.reweighted(weights, reference, axes, part(stage, 0, 0.7))
        stage(0.8)
        points = refit.project(refit.solution, min(axes, refit.solution.rank)).coordinates[target.rows]
        stage(0.9)
        model = fit_discriminant(points, target.codes, groups, weights[target.rows], settings.priors == "equal")
        rows = np.flatnonzero(held)
        confusion += cross_table(target.codes[rows], groups, model.classify(points[rows]), groups, held[rows])
    return confusion
