"""What every method says of itself, and what it does."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Self

import numpy as np

from mcadesk.core import groups
from mcadesk.core.answers import Answers
from mcadesk.core.arrays import Floats, Mask, ratio
from mcadesk.core.rates import Rates, plain_rates
from mcadesk.core.solution import Individuals, Solution
from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.progress import Progress, silent
from mcadesk.study.pipeline.active_table import ActiveTable
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import Sample
from mcadesk.study.recipe.keys import Recipe


class Capability(Enum):
    INDIVIDUALS = auto()
    """A cloud of individuals, and so mean points, tests of groups and clusters."""
    MODIFIED_RATES = auto()
    CLASSES = auto()
    """A class-specific analysis."""
    VARIABLE_WEIGHTS = auto()
    BURT_TABLE = auto()
    CROSS_TABLE = auto()
    """Some active variables form its rows, and the others its columns."""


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
    description: ClassVar[str]
    """When it is the right one, in a sentence."""
    provides: ClassVar[frozenset[Capability]]
    r_function: ClassVar[str] = ""
    """The function of FactoMineR that repeats it, if there is one."""

    table: ActiveTable
    sample: Sample
    solution: Solution
    weights: Floats
    """(K,) of each category, over the analysed rows."""
    frequencies: Floats
    """(K,) f: the same over their total."""
    reference: Floats
    """(K,) F, over all active rows."""

    @classmethod
    def check(cls, recipe: Recipe) -> None:
        """Refuse a recipe that has no meaning for this method."""
        if len(recipe.active) < 2:
            now = f"only “{recipe.active[0]}” is" if recipe.active else "none is"
            raise UserError(
                f"An analysis needs at least two active variables, and {now} active. Make some more active."
            )
        if recipe.subcloud and Capability.CLASSES not in cls.provides:
            raise UserError(
                "A class-specific analysis is a kind of MCA. Switch to MCA, or use a filter in place of a class."
            )

    @classmethod
    @abstractmethod
    def fit(cls, prepared: Prepared, table: ActiveTable, sample: Sample, progress: Progress) -> Self: ...

    @abstractmethod
    def refit(self, answers: Answers, weights: Floats, reference: Floats | None, progress: Progress = silent) -> Self:
        """On any weighting of the rows of `answers`. In a class, `reference` weighs all the active rows."""

    @abstractmethod
    def replicator(self, supplementary: tuple[Factor, ...], axes: int) -> "Replicator": ...

    @abstractmethod
    def counts(self) -> Floats:
        """(K, K): the weight of the analysed rows that have both categories."""

    def scores(self, solution: Solution, axes: int) -> Floats:
        """(K, axes): what choosing a category adds to a row's coordinates."""
        raise NotImplementedError

    def project(self, answers: Answers, solution: Solution, axes: int) -> Individuals:
        raise UserError("This method has no cloud of individuals. Choose another to see one.")

    def mean_points(self, factor: Factor, solution: Solution, axes: int, cloud: Callable[[], Floats]) -> Floats:
        """(J, axes), NaN for an empty category. `cloud` gives the coordinates of every row, at some cost."""
        return groups.group_means(factor.codes, factor.size, self.sample.weights, cloud())

    def place(
        self, factor: Factor, shares: Floats, solution: Solution, axes: int, cloud: Callable[[], Floats]
    ) -> Places:
        """The categories of any variable, as if they were supplementary."""
        means, eigenvalues = self.mean_points(factor, solution, axes, cloud), solution.eigenvalues[:axes]
        correlations = groups.axis_correlations(means, shares, eigenvalues)
        return Places(means / np.sqrt(eigenvalues), correlations**2, means, correlations)

    def rates(self, recipe: Recipe) -> Rates:
        return plain_rates(self.solution.eigenvalues)

    def name(self, recipe: Recipe) -> str:
        """Of this analysis, in a status line or a caption."""
        return tr(self.title)

    def full_name(self, recipe: Recipe) -> str:
        """The title of its report."""
        return self.name(recipe)

    def describe(self, recipe: Recipe, data: str, cite: Callable[[str], str]) -> str:
        """The opening of the report's method. `cite` takes the key of a work."""
        return tr("{data} were analysed by {method}.", data=data, method=self.full_name(recipe))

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


class Replicator(ABC):
    """Where every category falls when the rows are weighted anew.

    Weights cover `rows`. Points cover every category of the active factors, then of the supplementary ones.
    """

    def __init__(self, fit: Method, supplementary: tuple[Factor, ...], axes: int) -> None:
        self.fit, self.supplementary, self.axes = fit, supplementary, axes
        # In a class-specific analysis, the class and its reference are drawn together.
        self.rows = np.flatnonzero(fit.sample.reference_weights)
        self.in_class = fit.sample.analysed[self.rows].astype(float)
        factors, count = (*fit.table.factors, *supplementary), len(fit.table.factors)
        self.everything = Answers(tuple(f.codes[self.rows] for f in factors), tuple(f.size for f in factors), {})
        self.active = self.everything.of_variables(range(count))
        self.others = self.everything.of_variables(range(count, len(factors)))

    @abstractmethod
    def on_fixed_axes(self, weights: Floats) -> Floats:
        """(B, M, L) from the weights (n, B) of a batch of replicates."""

    @abstractmethod
    def on_new_axes(self, refit: Method, turn: Floats, weights: Floats) -> Floats:
        """(M, L). `turn` (R, L) brings the axes of the new fit into line with the original ones."""

    def place_others(self, answers: Answers, weights: Floats, scores: Floats) -> Floats:
        """The supplementary categories. The last column of `scores` is what an answer brings to the denominator."""
        return barycentres(self.others.sum_over_both(answers, weights, scores))


def weighted_sums(answers: Answers, weights: Floats, values: Floats) -> Floats:
    """(B, K, V): Σ w z v, from weights (n, B) and values (n, V)."""
    return np.array([answers.sum_over_rows(weights * column[:, None]) for column in values.T]).T


def barycentres(sums: Floats) -> Floats:
    """The sums over the last of them."""
    return ratio(sums[..., :-1], sums[..., -1:])
