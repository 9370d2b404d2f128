"""One analysis of one dataset. The axes are fitted at once; everything else is computed when first asked for."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mcadesk.core import groups, mca
from mcadesk.core.arrays import Floats, Mask
from mcadesk.core.rates import Rates, mca_rates, plain_rates, suggested_axes
from mcadesk.core.solution import Solution
from mcadesk.core.threads import one_blas_thread
from mcadesk.data.dataset import Dataset
from mcadesk.errors import UserError, counted
from mcadesk.progress import Progress, silent
from mcadesk.study.categories import Categories, categories_of, joined, map_labels
from mcadesk.study.fit import Fit, fit_of
from mcadesk.study.pipeline.active_table import ActiveTable, active_table_of
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import Sample, sample_of
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.recipe.keys import CLUSTERS, CategoryKey, Recipe

MOST_COORDINATES = 200_000_000


@one_blas_thread()
def compute(dataset: Dataset, recipe: Recipe, steps: Steps | None = None, progress: Progress = silent) -> "Results":
    prepared = Prepared(dataset, recipe, steps or Steps())
    active_table = active_table_of(prepared)
    for name in recipe.supplementary:
        prepared.factor(name)
    return Results(prepared, fit_of(active_table, sample_of(prepared), recipe.missing, prepared.steps, progress))


@dataclass(frozen=True, eq=False)
class Results:
    """Axes are counted from 0 in arrays, and from 1 in recipes, settings and everything that she reads."""

    prepared: Prepared
    fit: Fit
    rival: tuple[str, Recipe] | None = None
    """The name and recipe of the analysis that she compares this one with."""
    whole_flip: tuple[int, ...] = ()
    """The flips of the global analysis, if the project holds one beside this class-specific one."""

    @property
    def recipe(self) -> Recipe:
        return self.prepared.recipe

    @property
    def dataset(self) -> Dataset:
        return self.prepared.dataset

    @property
    def steps(self) -> Steps:
        return self.prepared.steps

    @property
    def design(self) -> ActiveTable:
        return self.fit.table

    @property
    def sample(self) -> Sample:
        return self.fit.sample

    @property
    def has_individuals(self) -> bool:
        return self.recipe.method == "mca"

    @property
    def class_specific(self) -> bool:
        return bool(self.recipe.subcloud)

    @property
    def passive_count(self) -> int:
        return int((~self.solution.active & (self.fit.reference > 0)).sum())

    @cached_property
    def entering(self) -> Mask:
        """The rows that shape the axes. To enter the table of a CA, a row needs an active answer on each side."""
        if self.has_individuals or not self.passive_count:
            return self.sample.analysed
        answered = [self.solution.active[self.table.spans[f.name]][f.codes] for f in self.table.factors]
        border = self.table.row_variables
        return self.sample.analysed & np.any(answered[:border], axis=0) & np.any(answered[border:], axis=0)

    @property
    def cases(self) -> float:
        """The n of a caption: respondents, or the sum of their counts."""
        return float(self.sample.weights[self.entering].sum() if self.sample.counts else self.entering.sum())

    def account(self) -> str:
        if self.entering is self.sample.analysed:
            return self.sample.account()
        return f"{self.sample.account()} · {self.cases:,.0f} in the table, without passive answers"

    @property
    def method_name(self) -> str:
        if not self.has_individuals:
            return "Correspondence analysis"
        return "Class-specific MCA" if self.class_specific else "Specific MCA" if self.passive_count else "Standard MCA"

    @cached_property
    def solution(self) -> Solution:
        flips = {axis - 1 for axis in self.recipe.flip}
        return self.steps.get("solution", (self.fit, flips), lambda: self.fit.solution.flipped(flips))

    @property
    def signs(self) -> Floats:
        """For every axis, −1 if it is flipped and otherwise 1."""
        return np.where(np.isin(np.arange(self.fit.solution.rank) + 1, self.recipe.flip), -1.0, 1.0)

    @property
    def axes(self) -> int:
        """How many the tables list: those asked for, if they exist."""
        return min(max(self.recipe.axes, self.recipe.interpreted or 0), self.solution.rank)

    @cached_property
    def suggested(self) -> int:
        return min(suggested_axes(self.solution.eigenvalues, self.rates), self.axes)

    @property
    def interpreted(self) -> int:
        """How many axes are read, reported, clustered and tested."""
        return min(self.recipe.interpreted or self.suggested, self.axes)

    @property
    def gaps_treated(self) -> str:
        """`passive` or `neutral`: what became of the gaps in the analysed rows. Empty if there are none."""
        gaps = self.table.gaps
        return (
            "" if not gaps or not self.fit.reference @ gaps.unanswered else "neutral" if self.fit.neutral else "passive"
        )

    @property
    def eigenvalues(self) -> Floats:
        """Of the listed axes."""
        return self.solution.eigenvalues[: self.axes]

    @property
    def identity(self) -> tuple[Solution, int]:
        """Equal for two results with the same cloud, which makes it the input of later steps."""
        return self.solution, self.axes

    @cached_property
    def rates(self) -> Rates:
        eigenvalues = self.solution.eigenvalues
        if self.class_specific or not self.has_individuals:
            return plain_rates(eigenvalues)
        variables = float(self.table.variable_weights.sum())
        threshold = 1 / variables
        if self.passive_count and self.recipe.threshold == "mean":
            present, active = self.fit.reference > 0, self.solution.active
            if self.solution.neutral:
                present = present & ~self.solution.neutral.gaps.unanswered
            dimensions = [active[s].sum() - (active[s] == present[s]).all() for s in self.table.spans.values()]
            threshold = self.solution.total_variance / (self.table.variable_weights @ np.array(dimensions))
        standard = not self.passive_count and bool((self.table.variable_weights % 1 == 0).all())
        return mca_rates(eigenvalues, variables, threshold, standard)

    @property
    def threshold_name(self) -> str:
        return "the mean eigenvalue" if self.passive_count and self.recipe.threshold == "mean" else "1/Q"

    def whole_cloud(self, progress: Progress = silent) -> "Results":
        """The global analysis that a class-specific one is a part of. The recipe's flips are not for its axes."""
        prepared = replace(self.prepared, recipe=replace(self.recipe, subcloud={}, flip=self.whole_flip), steps=Steps())
        whole = self.steps.get(
            "whole", self.fit, lambda: compute(self.dataset, prepared.recipe, prepared.steps, progress)
        )
        return Results(replace(prepared, steps=whole.steps), whole.fit)

    @cached_property
    def unseen_answers(self) -> list[CategoryKey]:
        """Answers to active variables that only supplementary rows give. They count as passive."""
        rows = np.flatnonzero(self.sample.placed & ~self.sample.analysed)
        if not len(rows):
            return []
        given = self.table.answers.of_rows(rows).sum_over_rows(np.ones(len(rows))) > 0
        return [self.table.keys[k] for k in np.flatnonzero(given & (self.fit.reference == 0))]

    @cached_property
    def cloud_contributions(self) -> Floats:
        return self.solution.cloud_contributions

    @cached_property
    def individuals(self) -> mca.Individuals:
        """Of every row of the file. Only those that `sample.placed` marks belong in the cloud."""
        if not self.has_individuals:
            raise UserError("A simple correspondence analysis has no cloud of individuals. Switch to MCA to see one.")
        return self.steps.get("individuals", self.identity, lambda: self._project(self.solution, self.axes))

    def unflipped_points(self, axes: int) -> Floats:
        """(rows, axes) for the steps that a flip must not redo. They may ask for more axes than are listed."""
        coordinates = self.individuals.coordinates
        if axes > self.axes:
            return self._project(self.fit.solution, axes).coordinates
        return coordinates[:, :axes] * self.signs[:axes]

    def _project(self, solution: Solution, axes: int) -> mca.Individuals:
        if self.dataset.rows * axes > MOST_COORDINATES:
            raise UserError(
                f"{self.dataset.rows:,} rows on {axes:,} axes would take too much memory. "
                f"Keep {MOST_COORDINATES // self.dataset.rows:,} axes at most."
            )
        with one_blas_thread():
            return mca.project_individuals(self.table.answers, solution, self.fit.frequencies, self.table.shares, axes)

    def factor(self, name: str, progress: Progress = silent) -> Factor:
        """`CLUSTERS` names the current partition, which is computed if need be."""
        if name == CLUSTERS and name not in self.prepared:
            from mcadesk.study.inference.clusters import clusters_of  # It builds on this module.

            return clusters_of(self, progress).factor
        return self.prepared.factor(name)

    def mean_points(self, factor: Factor) -> Floats:
        """(factor.size, L), NaN for an empty category."""
        if factor in self.table.factors:
            return self._active_mean_points[self.table.spans[factor.name]]
        return self.steps.get(
            ("means", factor.name),
            (self.identity, factor),
            lambda: groups.group_means(factor.codes, factor.size, self.sample.weights, self.individuals.coordinates),
        )

    @cached_property
    def _active_mean_points(self) -> Floats:
        return mca.mean_points_from_burt(
            self.fit.joint, mca.category_scores(self.solution, self.table.shares, self.axes)
        )

    def categories_of(self, name: str) -> Categories:
        """Of any variable, whatever its role."""
        factor = self.factor(name)
        return self.steps.get(("categories", name), (self.identity, factor), lambda: categories_of(self, factor))

    @cached_property
    def categories(self) -> Categories:
        """Of the active variables, then of the supplementary ones."""
        return joined([self.categories_of(name) for name in (*self.table.spans, *self.recipe.supplementary)])

    @cached_property
    def labels(self) -> dict[CategoryKey, str]:
        """What maps and sentences call each of `categories`."""
        return dict(zip(self.categories.keys, map_labels(self.prepared, self.categories), strict=True))

    def eta2(self, name: str) -> Floats:
        categories = self.categories_of(name)
        return (groups.between_variance(categories.means, categories.shares) / self.eigenvalues).clip(0, 1)

    def test_size(self, name: str) -> float:
        """The number of cases that the sample is worth in a test of this variable."""
        categories = self.categories_of(name)
        return groups.variable_size(categories.shares, categories.test_sizes)

    def correlation(self, name: str) -> tuple[Floats, float]:
        """Of a numeric variable with each axis, and the size of the sample in which it is known."""
        variable = self.prepared.numeric(name)

        def correlate() -> tuple[Floats, float]:
            numbers = variable.numbers()
            weights = np.where(np.isnan(numbers), 0, self.sample.weights)
            known = np.where(weights > 0, numbers, 0)[:, None]
            r = groups.weighted_correlations(known, self.individuals.coordinates, weights)
            return r[0], groups.effective_size(weights, self.sample.counts)

        return self.steps.get(("correlation", name), (self.identity, variable), correlate)

    def rate_text(self, axis: int) -> str:
        """`modified rate 95.5 %`: the rate that headlines an axis, always named."""
        if self.rates.modified is None:
            return f"{self.rates.percent[axis - 1]:.1f} % of variance"
        return f"modified rate {self.rates.modified[axis - 1]:.1f} %"

    def axis_title(self, axis: int) -> str:
        name = self.recipe.axis_name(axis).name
        eigenvalue = f"{self.solution.eigenvalues[axis - 1]:.{3 if self.solution.eigenvalues[axis - 1] > 0.01 else 5}f}"
        return f"Axis {axis}{f': {name}' if name else ''} (λ = {eigenvalue}, {self.rate_text(axis)})"

    def summary(self) -> str:
        categories = counted(int(self.solution.active.sum()), "category", "categories")
        passive = f" (and {self.passive_count:,} passive)" if self.passive_count else ""
        gaps = f" · missing answers {self.gaps_treated}" if self.gaps_treated else ""
        return f"{self.method_name} · {len(self.table.factors):,} active variables · {categories}{passive}{gaps}"
