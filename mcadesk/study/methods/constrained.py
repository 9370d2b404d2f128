"""MCA of what other variables explain, or of what they leave. With one factor: between and within classes."""

from collections.abc import Callable
from dataclasses import fields
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import DTypeLike

from mcadesk.core.arrays import Floats, Ints
from mcadesk.core.axes import mca
from mcadesk.core.axes.answers import Answers
from mcadesk.core.axes.chance import Scrambled
from mcadesk.core.axes.columns import Columns
from mcadesk.core.axes.constraints import PredictorFlips, decorrelation
from mcadesk.core.axes.solution import Individuals, Solution
from mcadesk.core.sampling.unit_tables import Lines
from mcadesk.core.threads import chunks
from mcadesk.data.dataset import Variable
from mcadesk.errors import UserError
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.study.methods.base import Capability, Split
from mcadesk.study.methods.cloud import CloudMethod
from mcadesk.study.methods.giving import GivesConstraint
from mcadesk.study.pipeline.active_table import ActiveTable
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.numbers import standardised
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import Sample
from mcadesk.study.recipe.keys import Recipe

MOST_CLASSES = 1000
COLUMNS_AT_ONCE = 16


class Predictors(NamedTuple):
    factors: tuple[Factor, ...]
    numbers: tuple[Variable, ...]


class Constrained(CloudMethod, GivesConstraint):
    """Its columns are the active categories, then those of the predictors d."""

    key = "mca"
    _title_of_one_factor: ClassVar[str]
    _parts: ClassVar[tuple[int, int]]
    """The point is the first times the answers, plus the second times their prediction."""
    provides = frozenset(
        {Capability.INDIVIDUALS, Capability.CATEGORIES, Capability.VARIABLE_WEIGHTS}
        | {Capability.CHANCE, Capability.CONSTRAINT, Capability.SPLIT}
    )

    @classmethod
    def check(cls, recipe: Recipe) -> None:
        super().check(recipe)
        if both := [name for name in recipe.constraint.variables if name in (*recipe.active, recipe.weight)]:
            message = marked("“{name}” cannot be a constraint while it is active or the weight. Make it supplementary.")
            raise UserError(tr(message, name=both[0]))

    @classmethod
    def _settings(cls, prepared: Prepared, table: ActiveTable) -> Predictors:
        names, numeric = dict.fromkeys(prepared.recipe.constraint.variables), prepared.recipe.quantitative
        factors = tuple(prepared.factor(name) for name in names if name not in numeric)
        if sum(factor.size for factor in factors) > MOST_CLASSES:
            message = marked(
                "The constraints have more than {most:,} categories. Use fewer, or make a quantity numeric."
            )
            raise UserError(tr(message, most=MOST_CLASSES))
        return Predictors(factors, tuple(prepared.numeric(name) for name in names if name in numeric))

    @classmethod
    def _columns(cls, table: ActiveTable, sample: Sample, settings: Predictors, progress: Progress) -> Columns:
        factors = (*table.factors, *settings.factors)
        answers = Answers(tuple(factor.codes for factor in factors), tuple(factor.size for factor in factors))
        return Columns(answers, standardised(settings.numbers, sample.weights))

    def _solved(self, leading: int | None) -> Self:
        if not self._whitening.size:
            raise UserError(tr("The constraints have the same value in every analysed row. Choose other variables."))
        return super()._solved(leading)

    @cached_property
    def _whole(self) -> Floats:
        return self.moments.covariance()

    @cached_property
    def _whitening(self) -> Floats:
        border = len(self.weights)
        return decorrelation(self._whole[border:, border:])

    @cached_property
    def _effects(self) -> Floats:
        """(r, K): on the indicators, of the whitened predictors."""
        border = len(self.weights)
        return self._whitening.T @ self._whole[border:, :border]

    def _covariance(self) -> Floats:
        (actual, predicted), border = self._parts, len(self.weights)
        explained = (self._effects.T @ self._effects).astype(self._whole.dtype)
        return actual * self._whole[:border, :border] + predicted * explained

    def _centred(self, rows: Ints, precision: DTypeLike) -> Floats:
        (actual, predicted), (answers, predictors) = self._parts, self._sides(rows, precision)
        return actual * answers + predicted * predictors @ self._effects.astype(precision)

    def _sides(self, rows: Ints, precision: DTypeLike) -> tuple[Floats, Floats]:
        """The centred indicators, and the whitened predictors."""
        answers, predictors = np.hsplit(super()._centred(rows, precision), [len(self.weights)])
        return answers, predictors @ self._whitening.astype(precision)

    def scores(self, solution: Solution, axes: int) -> Floats:
        (actual, predicted), own = self._parts, self.metric.scores(solution, axes)
        return np.vstack([actual * own, predicted * self._whitening @ (self._effects @ own)])

    def projected(self, solution: Solution, axes: int) -> Floats:
        """(n, axes): where each row's actual answers fall."""
        return self._of_answers(self.metric.scores(solution, axes))

    def as_answered(self) -> "Constrained":
        """The same axes, with every row at its `projected` place."""
        return _AsAnswered(**{field.name: getattr(self, field.name) for field in fields(self)})

    def _of_answers(self, scores: Floats) -> Floats:
        return self.table.answers.sum_over_answers(scores, -self.frequencies @ scores)

    def project(self, solution: Solution, axes: int) -> Individuals:
        cloud = mca.project_individuals(self.columns, self.metric, self.moments.means, self.scores(solution, axes))
        answers, actual, border = self.columns.answers, self._parts[0], len(self.weights)
        predictors = Columns(
            answers.of_variables(range(len(self.table.factors), len(answers.sizes))), self.columns.numbers
        )
        # The predictions lie in a space of few dimensions, outside which a residual equals the answers.
        left, lengths, basis = np.linalg.svd(self.metric.profiles(self._effects), full_matrices=False)
        distances = actual * cloud.squared_distances
        for part in chunks(len(lengths), COLUMNS_AT_ONCE):
            scores = self._whitening @ (left * lengths)[:, part]
            predicted = predictors.combined(scores, -self.moments.means[border:] @ scores)
            twice = 2 * self._of_answers(self.metric.along(basis[part].T)) if actual else 0
            distances += np.einsum("ij,ij->i", predicted, predicted - twice)
        return Individuals(cloud.coordinates, np.where(distances < 1e-13, 0, distances))

    def is_tested(self, variable: str) -> bool:
        return all(each.name != variable for each in (*self.settings.factors, *self.settings.numbers))

    @cached_property
    def split(self) -> Split:
        border = len(self.weights)
        total = self.metric.covariance(self._whole[:border, :border]).trace()
        return Split(float((self.metric.profiles(self._effects) ** 2).sum()), float(total))

    def predictor_flips(self, seed: int) -> PredictorFlips:
        predictors = Lines(self._whitening.shape[1], lambda *asked: self._sides(*asked)[1])
        profiles = Lines(len(self.metric.kept), lambda *asked: self.metric.profiles(self._sides(*asked)[0]))
        return PredictorFlips(predictors, profiles, *self.sample.variance.independent_parts(), seed)

    def name(self, recipe: Recipe) -> str:
        has_one_factor = len(self.settings.factors) == 1 and not self.settings.numbers
        return tr(self._title_of_one_factor if has_one_factor else self.title)


class Explained(Constrained):
    title, _title_of_one_factor = marked("Constrained MCA"), marked("Between-class MCA")
    description = marked("Explaining by some variables maps only the differences in the answers that go with them.")
    nothing_to_map = marked("The constraints explain nothing of the active answers. Choose other variables.")
    _parts = 0, 1

    def scrambled(self, seed: int) -> Scrambled:
        return self.predictor_flips(seed)

    def is_tested(self, variable: str) -> bool:
        """The axes are fitted to the constraints, so whatever goes with one would seem to go with the answers."""
        return False

    def describe(self, recipe: Recipe, cite: Callable[[str], str]) -> str:
        return tr(
            "The data were analysed by constrained (canonical) multiple correspondence analysis ({work}): the axes are "
            "those of the part of the answers that the constraints predict, {share:.1f} % of the variance.",
            work=cite("ter Braak, 1986"),
            share=self.split.percent,
        )


class _AsAnswered(Explained):
    _parts = 1, 0

    def variances(self, axes: int) -> Floats:
        vectors = self.metric.vectors(self.solution, axes)
        return np.einsum("kl,kl->l", vectors, self.metric.covariance(self._covariance()) @ vectors)


class Removed(Constrained):
    title, _title_of_one_factor = marked("Conditional MCA"), marked("Within-class MCA")
    description = marked("Taking out some variables, such as country or wave, maps what is left without their effect.")
    nothing_to_map = marked("The constraints explain all of the active answers, so nothing is left. Take out fewer.")
    _parts = 1, -1

    def describe(self, recipe: Recipe, cite: Callable[[str], str]) -> str:
        return tr(
            "The data were analysed by conditional multiple correspondence analysis ({work}): the part of the answers "
            "that the constraints predict, {share:.1f} % of the variance, was taken out first.",
            work=cite("Escofier, 1990"),
            share=self.split.percent,
        )
