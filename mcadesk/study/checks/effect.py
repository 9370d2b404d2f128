"""What a set of changes would do to an analysis, worked out before they are applied."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.core.clouds.groups import weighted_correlations
from mcadesk.progress import Progress, silent
from mcadesk.study.alignment import aligned, bearings_of
from mcadesk.study.checks import findings
from mcadesk.study.checks.finding import Change, Finding, applied
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results, compute

AXES_COMPARED = 3


@dataclass(frozen=True, eq=False)
class Outline:
    """An analysis in a few figures."""

    rows: int
    questions: int
    eigenvalues: Floats
    rates: Floats
    """The modified ones, if there are any."""
    has_modified_rates: bool
    keys: tuple[CategoryKey, ...]
    """Of the active categories."""
    points: Floats
    """(active categories, 2): where they lie in plane 1-2."""


@dataclass(frozen=True)
class Turn:
    """How an axis after the changes stands to the earlier axis that it resembles most. Axes count from 0."""

    axis: int
    earlier: int
    degrees: float


@dataclass(frozen=True, eq=False)
class Effect:
    after: Outline
    turns: tuple[Turn, ...]
    gone: tuple[Finding, ...]
    altered: tuple[Finding, ...]
    """Those that stay in another form, as they will then read."""
    new: tuple[Finding, ...]


def outline_of(results: Results) -> Outline:
    rates, active = results.rates, results.categories[results.categories.active]
    points, shown = np.zeros((len(active.keys), 2)), min(2, results.axes)
    points[:, :shown] = np.nan_to_num(active.coordinates[:, :shown])
    return Outline(
        int(results.sample.analysed.sum()),
        len(results.recipe.all_active),
        results.eigenvalues[:AXES_COMPARED],
        (rates.percent if rates.modified is None else rates.modified)[:AXES_COMPARED],
        rates.modified is not None,
        tuple(active.keys),
        points,
    )


def effect_of(
    before: Results, found: Sequence[Finding], changes: Sequence[Change], steps: Steps, progress: Progress = silent
) -> Effect:
    """`found` are the findings of `before`. `steps` is a cache apart, so that trials push nothing out of its own."""
    recipe = applied(Prepared(before.dataset, before.recipe, steps), changes)
    after = aligned(compute(before.dataset, recipe, steps, progress), bearings_of(before))
    then = findings(after, progress)
    keys_now, keys_then = ({finding.key for finding in each} for each in (found, then))
    left = [finding for finding in found if finding.key not in keys_then]
    come = [finding for finding in then if finding.key not in keys_now and not finding.dismissed]
    kinds_left, kinds_come = ({finding.kind for finding in each} for each in (left, come))
    return Effect(
        outline_of(after),
        _turns(before, after),
        tuple(finding for finding in left if finding.kind not in kinds_come),
        tuple(finding for finding in come if finding.kind in kinds_left),
        tuple(finding for finding in come if finding.kind not in kinds_left),
    )


def _turns(before: Results, after: Results) -> tuple[Turn, ...]:
    """The angle is that whose cosine is the correlation of the two axes, over the points that both clouds have."""
    if before.has_individuals:
        rows = before.sample.analysed & after.sample.analysed
        old, new = before.individuals.coordinates[rows], after.individuals.coordinates[rows]
        weights = after.sample.weights[rows]
    else:
        places = {key: k for k, key in enumerate(before.table.keys) if before.solution.active[k]}
        shared = [k for k, key in enumerate(after.table.keys) if key in places and after.solution.active[k]]
        old = before.listed.coordinates[[places[after.table.keys[k]] for k in shared], : before.axes]
        new, weights = after.listed.coordinates[shared, : after.axes], after.solution.masses[shared]
    if len(weights) < 3:
        return ()
    cosines = np.nan_to_num(np.abs(weighted_correlations(new[:, :AXES_COMPARED], old, weights)))
    return tuple(
        Turn(axis, int(row.argmax()), float(np.degrees(np.arccos(row.max())))) for axis, row in enumerate(cosines)
    )
