"""The bootstrap of an analysis: how precisely the sample places its points and its axes."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mcadesk.core import bootstrap
from mcadesk.core.arrays import Floats, Ints
from mcadesk.core.threads import chunks, in_order, one_blas_thread
from mcadesk.errors import UserError, listing
from mcadesk.progress import Progress, silent
from mcadesk.study.categories import Categories
from mcadesk.study.methods.base import Replicator
from mcadesk.study.recipe.keys import Bootstrap
from mcadesk.study.results import Results

KIND_NAMES = {
    "partial": "Partial bootstrap",
    "total1": "Total bootstrap, type 1",
    "total2": "Total bootstrap, type 2",
    "total3": "Total bootstrap, type 3",
}
EXPLANATIONS = {
    "partial": "The axes are held fixed, although the sample chose them. This shows how precisely a category is "
    "placed on these very axes; its regions are too small to be confidence regions for the map.",
    "total1": "The analysis is redone and only the signs of its axes are corrected: the most severe, since axes that "
    "swap count as instability.",
    "total2": "The analysis is redone, and its axes are matched to the original ones and corrected in sign: it judges "
    "each axis, whatever its rank.",
    "total3": "The analysis is redone and rotated onto the original: it judges the listed axes as a whole, not "
    "single axes.",
}
LEVEL = 0.95
MOST_VALUES = 40_000_000
"""Replicates × categories × axes, at eight bytes each."""
MOST_CASES = 1e15
BATCH, CELLS_AT_ONCE = 16, 2**20
CELLS_FOR_THREADS = 50_000
"""A smaller refit is mostly Python, for which threads only queue."""


@dataclass(frozen=True, eq=False)
class AxisStability:
    """(B, L) each, from the total replicates that could be analysed."""

    eigenvalues: Floats
    same_rank: Floats
    """The absolute correlation of each original axis with the replicated axis of its rank."""
    paired: Floats
    """The same with the replicated axis that it is paired with."""
    swapped: Floats
    """1 where that one has another rank."""


@dataclass(frozen=True, eq=False)
class _Run:
    points: Floats
    axes: AxisStability | None


@dataclass(frozen=True, eq=False)
class Stability:
    settings: Bootstrap
    categories: Categories
    """`results.categories`"""
    _unflipped: Floats
    _signs: Floats

    @property
    def replicates(self) -> Floats:
        """(B, M, L), on the scale of the categories' coordinates. NaN where a replicate lacks the category."""
        return self._unflipped if (self._signs > 0).all() else self._unflipped * self._signs

    def points(self, category: int) -> Floats:
        """(B′, L): the replicates that have the category at this position."""
        return bootstrap.known(self._unflipped[:, category]) * self._signs

    @cached_property
    def spread(self) -> bootstrap.Spread:
        return bootstrap.spread_of(self.replicates, LEVEL)

    @cached_property
    def absences(self) -> Ints:
        """(M,): how many replicates lack each category."""
        return np.isnan(self._unflipped[:, :, 0]).sum(axis=0)

    @property
    def sentence(self) -> str:
        return f"{KIND_NAMES[self.settings.kind]}, {self.settings.replicates:,} replicates, seed {self.settings.seed}."

    def absence_sentence(self, among: Ints | None = None) -> str:
        """Names the categories, of those at these positions, that some replicates lack."""
        positions = range(len(self.categories)) if among is None else among
        keys, absences = self.categories.keys, self.absences
        lacking = [f"{': '.join(keys[k])} ({absences[k]:,})" for k in positions if absences[k]]
        return f"Absent from some replicates, which do not count for them: {listing(lacking, 8, False)}." * bool(
            lacking
        )


def stability_of(results: Results, progress: Progress = silent) -> Stability:
    settings = results.recipe.bootstrap or Bootstrap()
    run = _cached_run("bootstrap", results, settings, progress)
    return Stability(settings, results.categories, run.points, results.signs[: results.axes])


def axis_stability_of(results: Results, progress: Progress = silent) -> AxisStability:
    """Only a total bootstrap moves the axes. After a partial one, the same replicates are analysed afresh."""
    settings = results.recipe.bootstrap or Bootstrap()
    step = "bootstrap of axes" if settings.kind == "partial" else "bootstrap"
    run = _cached_run(step, results, replace(settings, kind="total2") if step != "bootstrap" else settings, progress)
    if run.axes is None:
        raise UserError("No replicate holds anyone of the class. Choose a larger class, or more replicates.")
    return run.axes


def _inputs(results: Results, settings: Bootstrap) -> tuple:
    return results.fit, tuple(map(results.prepared.factor, results.recipe.supplementary)), results.axes, settings


def _cached_run(step: str, results: Results, settings: Bootstrap, progress: Progress) -> _Run:
    return results.steps.get(step, _inputs(results, settings), lambda: _run(results, settings, progress))


@one_blas_thread()
def _run(results: Results, settings: Bootstrap, progress: Progress) -> _Run:
    _check(results, settings)
    replicator, sample = results.fit.replicator(*_inputs(results, settings)[1:3]), results.sample
    weights, positions = sample.reference_weights[replicator.rows], _positions(results, replicator)
    points, figures = np.full((settings.replicates, len(positions), results.axes), np.nan), []

    def draw(replicate: int) -> Floats:
        # Each has its own stream of random numbers, so the order in which they are made does not matter.
        return sample.variance.resampled(weights, np.random.default_rng([settings.seed, replicate]))

    def project(batch: slice) -> list[Floats]:
        drawn = np.array([draw(replicate) for replicate in range(batch.start, batch.stop)])
        points[batch] = replicator.on_fixed_axes(np.ascontiguousarray(drawn.T))[:, positions]
        return []

    def refit(batch: slice) -> list[Floats]:
        found = []
        for replicate in range(batch.start, batch.stop):
            if ((drawn := draw(replicate)) * replicator.in_class).any():
                placed, of_axes = _total(replicator, drawn, settings.kind)
                points[replicate] = placed[positions]
                found.append(of_axes)
        return found

    partial = settings.kind == "partial"
    cells = len(weights) + (0 if partial else 4 * len(results.fit.weights) ** 2)
    batches = chunks(settings.replicates, min(BATCH, CELLS_AT_ONCE // cells // (1 if partial else 8)))
    for found in in_order(project if partial else refit, batches, progress, partial or cells > CELLS_FOR_THREADS):
        figures += found
    return _Run(points, AxisStability(*np.array(figures).swapaxes(0, 1)) if figures else None)


def _total(replicator: Replicator, reference: Floats, kind: str) -> tuple[Floats, Floats]:
    """The points of one total replicate, in line with the original axes, and its row of `AxisStability`."""
    original, axes, weights = replicator.fit.solution, replicator.axes, reference * replicator.in_class
    refit = replicator.fit.refit(replicator.active, weights, None if replicator.in_class.all() else reference)
    # Axes that the replicate has lost count as axes of no variance.
    rank, target, ranks = refit.solution.rank, original.coordinates[:, :axes], np.arange(axes)
    padded = np.zeros((len(target), max(rank, axes)))
    padded[:, :rank] = refit.solution.coordinates
    correlations = bootstrap.correlations_of_axes(target, padded, original.masses * refit.solution.active)
    pairs = bootstrap.paired_axes(correlations)
    if kind == "total3":
        turn = bootstrap.procrustes(target, padded, refit.table.shares)
    else:
        turn = bootstrap.reordering(correlations, pairs if kind == "total2" else ranks)
    eigenvalues, strengths = np.append(refit.solution.eigenvalues, np.zeros(axes))[:axes], np.abs(correlations)
    figures = np.array([eigenvalues, strengths[ranks, ranks], strengths[ranks, pairs], pairs != ranks])
    return replicator.on_new_axes(refit, turn[:rank], weights), figures


def _positions(results: Results, replicator: Replicator) -> Ints:
    """Where each of `results.categories` stands among the replicator's points."""
    factors = (*results.table.factors, *replicator.supplementary)
    starts = dict(zip((f.name for f in factors), np.cumsum([0, *(f.size for f in factors)]), strict=False))
    return np.array([starts[name] for name in results.categories.variables]) + results.categories.codes


def _check(results: Results, settings: Bootstrap) -> None:
    each = (len(results.categories) + 4) * results.axes
    if settings.replicates * each > MOST_VALUES:
        raise UserError(
            f"{settings.replicates:,} replicates of {len(results.categories):,} categories on {results.axes} axes "
            f"would take too much memory. Ask for {MOST_VALUES // each:,} replicates at most, or list fewer axes."
        )
    if results.sample.counts and not 2 <= (cases := results.sample.reference_weights.sum()) <= MOST_CASES:
        raise UserError(
            f"The weights are counts, and they add up to {cases:,.3g} cases, which cannot be resampled. "
            "If they are not counts, make them survey weights."
        )
