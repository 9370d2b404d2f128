"""What every method says of itself, and what it does."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from mcadesk.core.arrays import Floats, Mask
from mcadesk.core.axes.chance import Scrambled
from mcadesk.core.axes.columns import Columns, Moments
from mcadesk.core.axes.rates import Rates, plain_rates
from mcadesk.core.axes.solution import Individuals, Solution
from mcadesk.core.clouds import groups
from mcadesk.errors import UserError, listing
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.study.pipeline.active_table import ActiveTable
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import Sample
from mcadesk.study.recipe.keys import Recipe


class Capability(Enum):
    INDIVIDUALS = auto()
    """A cloud of individuals, and so mean points, tests of groups and clusters."""
    CATEGORIES = auto()
    """Categorical variables may be active."""
    NUMBERS = auto()
    """Numeric variables may be active."""
    PARTIAL_POINTS = auto()
    """Each heading places every row, and has a point of its own."""
    CONSTRAINT = auto()
    IMPUTATION = auto()
    QUALITY = auto()
    """Its axes are fitted together, and judged together."""
    SPLIT = auto()
    """It splits an inertia into what it explains and the rest."""
    MODIFIED_RATES = auto()
    CLASSES = auto()
    """A class-specific analysis."""
    VARIABLE_WEIGHTS = auto()
    BURT_TABLE = auto()
    CHANCE = auto()
    """A test of whether each axis is beyond chance."""
    CROSS_TABLE = auto()
    """Some active variables form its rows, and the others its columns."""


_REFUSALS = {
    Capability.NUMBERS: marked(
        "Numbers cannot be active in this method ({method}). Choose mixed data, or cut them into classes."
    ),
    Capability.CLASSES: marked(
        "A class-specific analysis is a kind of MCA. Switch to MCA, or use a filter in place of a class."
    ),
    Capability.CONSTRAINT: marked("This method ({method}) takes no constraint. Switch to MCA, or remove it."),
    Capability.IMPUTATION: marked(
        "This method ({method}) cannot impute. Switch to a plain MCA, or treat missing answers another way."
    ),
    Capability.VARIABLE_WEIGHTS: marked("This method ({method}) takes no variable weights. Remove them."),
}


class Split(NamedTuple):
    explained: float
    total: float

    @property
    def percent(self) -> float:
        """Unrelated questions leave nothing to explain."""
        return 100 * self.explained / self.total if self.total else 0.0


class Places(NamedTuple):
    """(J, L) each, for the categories of one variable. NaN where the method has no such figure."""

    coordinates: Floats
    cos2: Floats
    means: Floats
    correlations: Floats


@dataclass(frozen=True, eq=False)
class Method(ABC):
    """The class describes a method. An instance is one fit of it, before any flip of the axes."""

    key: ClassVar[str]
    title: ClassVar[str]
    full_title: ClassVar[str] = ""
    """For a report, if `title` is an abbreviation."""
    description: ClassVar[str]
    """When it is the right one, in a sentence."""
    provides: ClassVar[frozenset[Capability]]
    r_function: ClassVar[str] = ""
    """The function of FactoMineR that repeats it, if there is one."""
    iterates: ClassVar[bool] = False
    """Whether it can find its leading axes from `UncountedMoments`."""

    table: ActiveTable
    sample: Sample
    settings: Any
    """Whatever else of the recipe the fit depends on."""
    columns: Columns
    """The K active categories come first."""
    moments: Moments
    """Of the columns, over the analysed rows."""
    overall: Floats | None
    """In a class, the columns' means over all active rows."""
    solution: Solution

    @property
    def weights(self) -> Floats:
        """(K,) of each category, over the analysed rows."""
        return self.moments.sums[: len(self.table.passive)]

    @cached_property
    def frequencies(self) -> Floats:
        """(K,) f: the same over their total."""
        return self.weights / self.moments.total

    @property
    def reference(self) -> Floats:
        """(K,) F, over all active rows."""
        return self.frequencies if self.overall is None else self.overall[: len(self.table.passive)]

    @classmethod
    def check(cls, recipe: Recipe) -> None:
        """Refuse a recipe that has no meaning for this method."""
        asked = {
            Capability.NUMBERS: recipe.active_numeric,
            Capability.CLASSES: recipe.subcloud,
            Capability.CONSTRAINT: recipe.constraint.variables,
            Capability.IMPUTATION: recipe.missing == "impute",
            # Simple CA ignores variable weights; it does not refuse them.
            Capability.VARIABLE_WEIGHTS: Capability.CROSS_TABLE not in cls.provides and recipe.has_variable_weights,
        }
        for capability, is_asked in asked.items():
            if is_asked and capability not in cls.provides:
                raise UserError(tr(_REFUSALS[capability], method=tr(cls.title)))
        if len(recipe.all_active) < 2:
            message = (
                marked(
                    "An analysis needs at least two active variables, and only {name} is active. Make some more active."
                )
                if recipe.all_active
                else marked(
                    "An analysis needs at least two active variables, and none is active. Make some more active."
                )
            )
            raise UserError(tr(message, name=listing(recipe.all_active)))

    @classmethod
    @abstractmethod
    def fit(
        cls, prepared: Prepared, table: ActiveTable, sample: Sample, progress: Progress, leading: int | None
    ) -> Self:
        """With `leading`, only so many axes are found, and their signs are arbitrary."""

    @abstractmethod
    def reweighted(self, weights: Floats, reference: Floats, leading: int, progress: Progress) -> Self:
        """The `leading` axes under other weights. In a class, `reference` weighs all the active rows."""

    @abstractmethod
    def from_moments(self, moments: Moments, overall: Floats | None, leading: int) -> Self:
        """The same from the sums that those weights give."""

    @abstractmethod
    def replicator(self, axes: int) -> "Replicator": ...

    @property
    def shares(self) -> Floats:
        """(D,): how much each active column's variable counts."""
        return self.table.shares

    def average_contribution(self, name: str) -> float:
        """In percent, for a category of this active variable, or for this active number."""
        shares, side = self.shares, self.table.side_of(name)
        return 100 * shares[self.table.all_spans[name].start] / (shares[side] @ (self.solution.all_masses[side] > 0))

    def counts(self) -> Floats:
        """(K, K): the weight of the analysed rows that have both categories."""
        return self.moments.products[: len(self.weights), : len(self.weights)]

    def scrambled(self, seed: int) -> Scrambled:
        """For the test of its axes against chance."""
        raise NotImplementedError

    @property
    def split(self) -> Split:
        raise NotImplementedError

    def is_tested(self, variable: str) -> bool:
        """False where the method itself decides the variable's link with the axes."""
        return True

    def variances(self, axes: int) -> Floats:
        """Of the rows' coordinates on the first axes."""
        return self.solution.eigenvalues[:axes]

    def scores(self, solution: Solution, axes: int) -> Floats:
        """(E, axes): what each column adds to a row's coordinates."""
        raise NotImplementedError

    def project(self, solution: Solution, axes: int) -> Individuals:
        """Every row of the file."""
        raise UserError(tr("This method has no cloud of individuals. Choose another to see one."))

    def category_scale(self, solution: Solution) -> Floats:
        """(R,): what takes a mean point to its place among the categories."""
        return 1 / np.sqrt(solution.eigenvalues)

    def mean_points(self, factor: Factor, solution: Solution, axes: int, cloud: Callable[[], Floats]) -> Floats:
        """(J, axes), NaN for an empty category. `cloud` gives the coordinates of every row, at some cost."""
        return groups.group_means(factor.codes, factor.size, self.sample.weights, cloud())

    def place(
        self, factor: Factor, shares: Floats, solution: Solution, axes: int, cloud: Callable[[], Floats]
    ) -> Places:
        """The categories of any variable, as if they were supplementary."""
        means = self.mean_points(factor, solution, axes, cloud)
        correlations = groups.axis_correlations(means, shares, self.variances(axes))
        return Places(means * self.category_scale(solution)[:axes], correlations**2, means, correlations)

    def rates(self, recipe: Recipe) -> Rates:
        return plain_rates(self.solution.eigenvalues)

    def name(self, recipe: Recipe) -> str:
        """Of this analysis, in a status line or a caption."""
        return tr(self.title)

    def full_name(self, recipe: Recipe) -> str:
        """The title of its report."""
        return tr(self.full_title) if self.full_title else self.name(recipe)

    def describe(self, recipe: Recipe, cite: Callable[[str], str]) -> str:
        """The opening of the report's method. `cite` takes the key of a work."""
        return tr("The data were analysed by this method: {method}.", method=self.full_name(recipe))

    @property
    def entering(self) -> Mask:
        """The rows that shape the axes."""
        return self.sample.analysed

    @property
    def passive_count(self) -> int:
        return int((~self.solution.active & (self.reference > 0)).sum())

    @property
    def is_standard(self) -> bool:
        """Whether it is the textbook analysis of the whole indicator table, which other programs compute too."""
        return False

    @property
    def due_to_gaps(self) -> Floats:
        """For each of the first axes, the share of its variance that follows from which questions were answered."""
        return np.zeros(1)


@dataclass(frozen=True, eq=False)
class Replicator(ABC):
    """Where the M categories, active and then supplementary, fall on L axes when the rows are weighted anew."""

    fit: Method
    axes: int

    @abstractmethod
    def fixed_scores(self) -> Floats:
        """(n, V): what to add up over the rows of each category."""

    @abstractmethod
    def on_fixed_axes(self, sums: Floats) -> Floats:
        """(M, L) from those sums (M, V)."""

    @abstractmethod
    def on_new_axes(self, refit: Method, turn: Floats, others: Floats) -> Floats:
        """(M, L). `turn` (R, L) brings the axes of the new fit into line with the original ones.

        `others` has a line for each supplementary category: its sums of the fit's columns, then its weight.
        """
