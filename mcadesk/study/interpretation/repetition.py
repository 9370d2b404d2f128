"""The analysis repeated in each group of a variable. The groups' analyses follow every edit of it."""

from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.core.sampling.bootstrap import correlations_of_axes
from mcadesk.core.threads import in_order, one_blas_thread
from mcadesk.errors import UserError, listing
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress, silent
from mcadesk.study.methods.base import Capability
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.recipe.keys import Repetition
from mcadesk.study.results import Results

MOST_GROUPS, FEWEST_PEOPLE = 60, 20


@dataclass(frozen=True, eq=False)
class Group:
    """On the L listed axes, each pointing the way of the whole analysis's. NaN for an axis that the group lacks."""

    name: str
    people: float
    eigenvalues: Floats
    coordinates: Floats
    """(D, L); NaN for a category that is passive, or that nobody in the group has."""
    contributions: Floats
    cosines: Floats
    """(L, L): of its axes, by line, with those of the whole."""


@dataclass(frozen=True, eq=False)
class Repeated:
    groups: list[Group]
    sentence: str


def repeated_analyses(results: Results, progress: Progress = silent) -> Repeated:
    settings = results.recipe.repeat
    assert settings
    if settings.kind == "class" and not results.provides(Capability.CLASSES):
        raise UserError(tr("Class-specific analyses are a kind of MCA. Repeat this method as separate analyses."))
    factor = results.prepared.factor(settings.variable)
    inputs = results.identity, factor, settings.kind
    groups, left_out = results.steps.get("groups", inputs, lambda: _repeated(results, factor, settings, progress))
    title = results.prepared.title(factor.name)
    sentences = [
        tr("A class-specific analysis for each group of {variable}, with the distances of the whole.", variable=title)
        if settings.kind == "class"
        else tr("A separate analysis for each group of {variable}.", variable=title),
        tr("Each has its own axes, flipped to point like those of the whole."),
    ]
    if settings.kind == "separate" and results.class_specific:
        sentences.append(tr("Each has its own distances too, and so is not class-specific."))
    if results.provides(Capability.IMPUTATION):
        sentences.append(tr("Gaps were imputed once, from all the groups together."))
    if left_out:
        sentences.append(tr("Too small or too uniform to analyse: {groups}.", groups=listing(left_out)))
    return Repeated(groups, " ".join(sentences))


@one_blas_thread()
def _repeated(
    results: Results, factor: Factor, settings: Repetition, progress: Progress
) -> tuple[list[Group], list[str]]:
    fit, sample, whole, axes = results.fit, results.sample, results.listed, results.axes
    codes = [code for code in np.unique(factor.codes[sample.analysed]).tolist() if not factor.non_response[code]]
    if not 2 <= len(codes) <= MOST_GROUPS:
        message = marked("“{name}” forms {count:,} groups among the analysed rows. Choose a variable with 2 to {most}.")
        raise UserError(tr(message, name=factor.name, count=len(codes), most=MOST_GROUPS))
    overall = None if settings.kind == "separate" else fit.moments.means if fit.overall is None else fit.overall

    def analyse(code: int) -> Group | None:
        rows = np.flatnonzero((factor.codes == code) & sample.analysed)
        people = float(sample.weights[rows].sum() if sample.counts else len(rows))
        if people < FEWEST_PEOPLE:
            return None
        solution = fit.from_moments(fit.columns.among(rows).moments(sample.weights[rows]), overall, axes).solution
        if not (rank := min(solution.rank, axes)):
            return None
        masses, points = whole.all_masses * (solution.all_masses > 0), solution.all_coordinates[:, :rank]
        cosines = correlations_of_axes(points, whole.all_coordinates[:, :axes], masses)
        signs = np.where(cosines.diagonal() < 0, -1, 1)
        is_given = solution.all_masses > 0
        if results.provides(Capability.IMPUTATION):
            is_given &= fit.table.answers.of_rows(rows).sum_over_rows(sample.weights[rows]) > 0
        absent = np.where(is_given, 1, np.nan)[:, None]
        figures = solution.eigenvalues[None], points * signs * absent, solution.all_contributions * absent
        values, *by_axis = (_padded(each[:, :rank], axes) for each in (*figures, (cosines * signs[:, None]).T))
        return Group(factor.categories[code], people, values[0], by_axis[0], by_axis[1], by_axis[2].T)

    found = list(in_order(analyse, codes, progress, parallel=False))
    if not any(found):
        message = marked(
            "No group of “{name}” has {fewest} people who differ in their answers. Merge some of its categories."
        )
        raise UserError(tr(message, name=factor.name, fewest=FEWEST_PEOPLE))
    left_out = [factor.categories[code] for code, group in zip(codes, found, strict=True) if group is None]
    return [group for group in found if group], left_out


def _padded(values: Floats, axes: int) -> Floats:
    return np.pad(values, ((0, 0), (0, axes - values.shape[1])), constant_values=np.nan)
