"""The bootstrap of an analysis: how precisely the sample places its points and its axes."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mcadesk.core.arrays import Floats, Ints
from mcadesk.core.sampling import bootstrap
from mcadesk.core.sampling.resampling import Resampling
from mcadesk.core.sampling.significance import student_quantile
from mcadesk.core.threads import chunks, in_order, one_blas_thread
from mcadesk.errors import UserError, listing
from mcadesk.messages import marked, number_text, tr
from mcadesk.progress import Progress, part, silent
from mcadesk.study.categories import Categories
from mcadesk.study.inference.replicates import PartialReplicates, TotalReplicates
from mcadesk.study.labels import answer_label
from mcadesk.study.recipe.keys import Bootstrap
from mcadesk.study.results import Results

KIND_NAMES = {
    "partial": marked("Partial bootstrap"),
    "total1": marked("Total bootstrap, type 1"),
    "total2": marked("Total bootstrap, type 2"),
    "total3": marked("Total bootstrap, type 3"),
}
EXPLANATIONS = {
    "partial": marked(
        "The axes are held fixed, although the sample chose them. This shows how precisely a category is "
        "placed on these very axes; its regions are too small to be confidence regions for the map."
    ),
    "total1": marked(
        "The analysis is redone and only the signs of its axes are corrected: the most severe, since axes "
        "that swap count as instability."
    ),
    "total2": marked(
        "The analysis is redone, and its axes are matched to the original ones and corrected in sign: it "
        "judges each axis, whatever its rank."
    ),
    "total3": marked(
        "The analysis is redone and rotated onto the original: it judges the listed axes as a whole, not single axes."
    ),
}
LEVEL = 0.95
MOST_VALUES = 40_000_000
"""Replicates × categories × axes, at eight bytes each."""
MOST_CASES = 1e15
BATCH, CELLS_AT_ONCE = 50, 2**23
CELLS_FOR_THREADS = 10_000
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
    stretch: float
    """By how much the replicates' departures understate the sample's error."""

    def intervals(self, eigenvalues: Floats, freedom: float) -> tuple[Floats, Floats, Floats]:
        """The eigenvalues less their bias, and the two ends of each one's interval."""
        corrected = eigenvalues - self.stretch**2 * (self.eigenvalues.mean(axis=0) - eigenvalues)
        reach = student_quantile(LEVEL, freedom) * self.stretch * self.eigenvalues.std(axis=0)
        return corrected, corrected - reach, corrected + reach


@dataclass(frozen=True, eq=False)
class _Run:
    points: Floats
    axes: AxisStability | None
    resampling: Resampling


@dataclass(frozen=True, eq=False)
class Stability:
    settings: Bootstrap
    categories: Categories
    """`results.categories`"""
    _unflipped: Floats
    _signs: Floats
    resampling: Resampling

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
        fields = {"kind": tr(KIND_NAMES[self.settings.kind]), "count": len(self._unflipped), "seed": self.settings.seed}
        if self.resampling.count:
            return tr("{kind}, from the file's {count:,} replicate weights.", **fields)
        return tr("{kind}, {count:,} replicates, seed {seed}.", **fields)

    def absence_sentence(self, among: Ints | None = None) -> str:
        """Names the categories, of those at these positions, that some replicates lack."""
        positions = range(len(self.categories)) if among is None else among
        keys, absences = self.categories.keys, self.absences
        lacking = [f"{answer_label(*keys[k])} ({number_text(absences[k], ',')})" for k in positions if absences[k]]
        return tr(
            "Absent from some replicates, which do not count for them: {lacking}.", lacking=listing(lacking, 8, False)
        ) * bool(lacking)


def stability_of(results: Results, progress: Progress = silent) -> Stability:
    settings = results.recipe.bootstrap or Bootstrap()
    run = _cached_run("bootstrap", results, settings, progress)
    return Stability(settings, results.categories, run.points, results.signs[: results.axes], run.resampling)


def total_replicates(results: Results, count: int, progress: Progress = silent) -> Floats:
    """(B, M, L), for a test that needs some whatever the recipe says of the bootstrap."""
    return (
        _cached_run("replicates", results, Bootstrap("total2", count), progress).points * results.signs[: results.axes]
    )


def axis_stability_of(results: Results, progress: Progress = silent) -> AxisStability:
    """Only a total bootstrap moves the axes. After a partial one, the same replicates are analysed afresh."""
    settings = results.recipe.bootstrap or Bootstrap()
    step = "bootstrap of axes" if settings.kind == "partial" else "bootstrap"
    run = _cached_run(step, results, replace(settings, kind="total2") if step != "bootstrap" else settings, progress)
    if run.axes is None:
        raise UserError(tr("No replicate holds anyone of the class. Choose a larger class, or more replicates."))
    return run.axes


def _cached_run(step: str, results: Results, settings: Bootstrap, progress: Progress) -> _Run:
    inputs = results.fit, tuple(map(results.prepared.factor, results.recipe.supplementary)), results.axes, settings
    return results.steps.get(step, inputs, lambda: _run(results, settings, progress))


@one_blas_thread()
def _run(results: Results, settings: Bootstrap, progress: Progress) -> _Run:
    _check(results, settings)
    sampler = PartialReplicates if settings.kind == "partial" else TotalReplicates
    replicates = sampler(results, settings, part(progress, 0, 0.1))
    resampling, positions = replicates.resampling, _positions(results)
    count = resampling.count or settings.replicates
    points, figures = np.full((count, len(positions), results.axes), np.nan), []

    def run(batch: slice) -> list[Floats]:
        multipliers = np.array([resampling.multipliers(replicate) for replicate in range(batch.start, batch.stop)])
        found = []
        for replicate, (placed, of_axes) in enumerate(replicates.placed(multipliers), batch.start):
            if placed is not None:
                points[replicate] = placed[positions]
            found += [] if of_axes is None else [of_axes]
        return found

    cells = replicates.cells
    batches = chunks(count, min(BATCH, CELLS_AT_ONCE // (cells + resampling.size)))
    for found in in_order(run, batches, part(progress, 0.1, 1), cells > CELLS_FOR_THREADS):
        figures += found
    if resampling.stretch != 1:
        own = results.categories.coordinates * results.signs[: results.axes]
        points = own + resampling.stretch * (points - own)
    of_axes = AxisStability(*np.array(figures).swapaxes(0, 1), resampling.stretch) if figures else None  # type: ignore[call-arg]
    return _Run(points, of_axes, resampling)


def _positions(results: Results) -> Ints:
    """Where each of `results.categories` stands among the replicator's points."""
    factors = (*results.table.factors, *map(results.prepared.factor, results.recipe.supplementary))
    starts = dict(zip((f.name for f in factors), np.cumsum([0, *(f.size for f in factors)]), strict=False))
    return np.array([starts[name] for name in results.categories.variables], dtype=int) + results.categories.codes


def _check(results: Results, settings: Bootstrap) -> None:
    each = (len(results.categories) + 4) * results.axes
    if settings.replicates * each > MOST_VALUES:
        raise UserError(
            tr(
                "{replicates:,} replicates of {categories:,} categories on {axes} axes would take too much memory. "
                "Ask for {most:,} replicates at most, or list fewer axes.",
                replicates=settings.replicates,
                categories=len(results.categories),
                axes=results.axes,
                most=MOST_VALUES // each,
            )
        )
    if results.sample.counts and not 2 <= (cases := results.sample.reference_weights.sum()) <= MOST_CASES:
        raise UserError(
            tr(
                "The weights are counts, and they add up to {cases:,.3g} cases, which cannot be resampled. If they "
                "are not counts, make them survey weights.",
                cases=cases,
            )
        )
