"""One analysis of one dataset. The axes are fitted at once; everything else is computed when first asked for."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.core.axes.rates import Rates, suggested_axes
from mcadesk.core.axes.solution import Individuals, Solution
from mcadesk.core.threads import one_blas_thread
from mcadesk.data.dataset import Dataset
from mcadesk.errors import UserError
from mcadesk.messages import ENGLISH, tr
from mcadesk.progress import Progress, silent
from mcadesk.study.categories import Categories, joined, no_categories, placed_categories
from mcadesk.study.chance import beyond_chance_among
from mcadesk.study.methods.base import Capability, Method
from mcadesk.study.methods.registry import column_variables, method_of
from mcadesk.study.pipeline.active_table import ActiveTable, active_table_of, check_names
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import Sample, Status, sample_of
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.recipe.keys import Recipe

M = TypeVar("M", bound=Method)
MOST_COORDINATES = 200_000_000


@one_blas_thread()
def compute(
    dataset: Dataset,
    recipe: Recipe,
    steps: Steps | None = None,
    progress: Progress = silent,
    leading: int | None = None,
) -> "Results":
    """`leading` is for a variant of which only the first axes are wanted."""
    prepared, method = Prepared(dataset, recipe, steps or Steps()), method_of(recipe)
    check_names(prepared)
    method.check(recipe)
    table = active_table_of(prepared, column_variables(recipe))
    for name in recipe.supplementary:
        prepared.factor(name)
    if (sample := sample_of(prepared)).tally[Status.ANALYSED] < 2:
        raise UserError(
            tr(
                "Fewer than two rows are left to analyse ({account}). Loosen the conditions on rows, or treat "
                "missing answers as passive.",
                account=sample.account(),
            )
        )
    return Results(prepared, method.fit(prepared, table, sample, progress, leading))


@dataclass(frozen=True, eq=False)
class Results:
    """A fit, and the cache of its two clouds. Axes count from 0 in arrays, and from 1 in recipes and in shown text."""

    prepared: Prepared
    fit: Method
    rival: tuple[str, Recipe] | None = None
    """The name and recipe of the analysis that this one is compared with."""
    whole_flip: tuple[int, ...] = ()
    """The flips of the global analysis, if the project holds one beside this class-specific one."""
    language: str = ENGLISH
    """Of the tables, figures and reports that are made from them."""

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
    def table(self) -> ActiveTable:
        return self.fit.table

    @property
    def sample(self) -> Sample:
        return self.fit.sample

    def with_recipe(self, recipe: Recipe) -> "Results":
        """The same fit, under a recipe that differs only in flips and in what is said of it."""
        return replace(self, prepared=replace(self.prepared, recipe=recipe))

    def provides(self, capability: Capability) -> bool:
        return capability in self.fit.provides

    def fit_as(self, method: type[M]) -> M:
        """The fit, for what only that method provides."""
        assert isinstance(self.fit, method)
        return self.fit

    @property
    def has_individuals(self) -> bool:
        return self.provides(Capability.INDIVIDUALS)

    @property
    def class_specific(self) -> bool:
        return bool(self.recipe.subcloud)

    @cached_property
    def solution(self) -> Solution:
        flips = {axis - 1 for axis in self.recipe.flip}
        return self.steps.get("solution", (self.fit, flips), lambda: self.fit.solution.flipped(flips))

    @property
    def listed(self) -> Solution:
        """The solution on the listed axes at least. Read coordinates and contributions here: it has them at once."""
        return self.solution.first(self.axes)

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
        """By the rates, but no more than are beyond chance, which may be none. It can take a second or so."""
        return beyond_chance_among(self.steps, self.fit, self.suggested_by_rates)

    def test_axes(self, progress: Progress) -> None:
        """Does the work behind `suggested` in a way that can be cancelled, so that no map queues behind it."""
        beyond_chance_among(self.steps, self.fit, self.suggested_by_rates, progress)

    @property
    def suggested_by_rates(self) -> int:
        return min(suggested_axes(self.solution.eigenvalues, self.rates), self.axes)

    @property
    def interpreted(self) -> int:
        """How many axes are read and reported. Zero if the user chose no number and none is beyond chance."""
        return min(self.recipe.interpreted or self.suggested, self.axes)

    @property
    def studied(self) -> int:
        """How many axes clusters and tests use by default: the interpreted ones, or else the first plane."""
        return self.interpreted or min(2, self.axes)

    @property
    def eigenvalues(self) -> Floats:
        """Of the listed axes."""
        return self.solution.eigenvalues[: self.axes]

    @cached_property
    def variances(self) -> Floats:
        """Of the individuals on the listed axes. But for joint CA, these are the eigenvalues."""
        return self.fit.variances(self.axes)

    @property
    def identity(self) -> tuple[Solution, int]:
        """Equal for two results with the same cloud, which makes it the input of later steps."""
        return self.solution, self.axes

    @cached_property
    def rates(self) -> Rates:
        return self.fit.rates(self.recipe)

    @cached_property
    def individuals(self) -> Individuals:
        """Of every row of the file. Only those that `sample.placed` marks belong in the cloud."""
        return self.steps.get("individuals", self.identity, lambda: self._project(self.solution, self.axes))

    def unflipped_points(self, axes: int) -> Floats:
        """(rows, axes) for the steps that a flip must not redo. They may ask for more axes than are listed."""
        if axes > self.axes:
            return self._project(self.fit.solution, axes).coordinates
        return self.individuals.coordinates[:, :axes] * self.signs[:axes]

    @one_blas_thread()
    def _project(self, solution: Solution, axes: int) -> Individuals:
        if self.dataset.rows * axes > MOST_COORDINATES:
            raise UserError(
                tr(
                    "{rows:,} rows on {axes:,} axes would take too much memory. Keep {most:,} axes at most.",
                    rows=self.dataset.rows,
                    axes=axes,
                    most=MOST_COORDINATES // self.dataset.rows,
                )
            )
        return self.fit.project(solution, axes)

    def categories_of(self, variable: str | Factor) -> Categories:
        """Of any variable, whatever its role."""
        factor = self.prepared.factor(variable) if isinstance(variable, str) else variable

        def place() -> Categories:
            return placed_categories(self.fit, factor, self.solution, self.axes, lambda: self.individuals.coordinates)

        return self.steps.get(("categories", factor.name), (self.identity, factor), place)

    @cached_property
    def categories(self) -> Categories:
        """Of the active variables, then of the supplementary ones."""
        parts = [self.categories_of(name) for name in (*self.table.spans, *self.recipe.supplementary)]
        return joined(parts) if parts else no_categories(self.axes)
