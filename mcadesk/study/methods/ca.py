"""Simple correspondence analysis, of some active variables by the others."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from mcadesk.core.answers import Answers, cross_table
from mcadesk.core.arrays import Floats, Mask, ratio
from mcadesk.core.ca import fit_ca, project_profiles
from mcadesk.core.solution import Solution
from mcadesk.errors import UserError
from mcadesk.messages import marked, tr
from mcadesk.study.methods.base import Capability, Method, Places, Replicator, barycentres, weighted_sums
from mcadesk.study.methods.burt import BurtMethod
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.recipe.keys import Recipe


class Ca(BurtMethod):
    key, title, r_function = "ca", marked("Simple CA"), "CA"
    description = marked("Simple CA maps the table that crosses the active variables.")
    provides = frozenset({Capability.CROSS_TABLE})
    nothing_to_map = marked(
        "Rows and columns are independent, so there is nothing to map. "
        "Choose other variables, or fewer passive categories."
    )

    @classmethod
    def check(cls, recipe: Recipe) -> None:
        super().check(recipe)
        if not recipe.columns and len(recipe.active) > 2:
            raise UserError("A CA crosses two variables. Keep two active, or say which of them form the “columns”.")
        if not set(recipe.columns) < set(recipe.active) or len(set(recipe.columns)) < len(recipe.columns):
            raise UserError(
                "The “columns” of a CA must be some of the active variables, but not all. Choose them again."
            )

    def _solve(self, answers: Answers, weights: Floats, neutral: bool) -> Solution:
        return fit_ca(self._burt[self.table.sides], self.table.passive, self.table.precedence)

    def place(
        self, factor: Factor, shares: Floats, solution: Solution, axes: int, cloud: Callable[[], Floats]
    ) -> Places:
        """By their profiles over the other side. Supplementary variables are further rows."""
        table, (rows, other) = self.table, self.table.sides
        if factor in table.factors:
            other = other if table.side_of(factor.name) == rows else rows
            counts = self._burt[table.spans[factor.name], other]
        else:
            weights, columns = self.sample.weights_unless_one, table.factors[table.row_variables :]
            counts = np.hstack([cross_table(factor.codes, factor.size, f.codes, f.size, weights) for f in columns])
        coordinates, distances = project_profiles(counts, solution, other)
        coordinates, nothing = coordinates[:, :axes], np.full((factor.size, axes), np.nan)
        return Places(coordinates, ratio(coordinates**2, distances[:, None]), nothing, nothing)

    def replicator(self, supplementary: tuple[Factor, ...], axes: int) -> Replicator:
        return _Profiles(self, supplementary, axes)

    def name(self, recipe: Recipe) -> str:
        return tr("Correspondence analysis")

    def describe(self, recipe: Recipe, data: str, cite: Callable[[str], str]) -> str:
        work = cite("Greenacre, 2017")
        return tr("{data} were analysed by simple correspondence analysis (CA; {work}).", data=data, work=work)

    @cached_property
    def entering(self) -> Mask:
        """To enter the table, a row needs an active answer on each side."""
        if not self.passive_count:
            return self.sample.analysed
        answered = [self.solution.active[self.table.spans[f.name]][f.codes] for f in self.table.factors]
        border = self.table.row_variables
        return self.sample.analysed & np.any(answered[:border], axis=0) & np.any(answered[border:], axis=0)


class _Profiles(Replicator):
    def on_fixed_axes(self, weights: Floats) -> Floats:
        (rows, columns), (by_rows, by_columns) = self._sides, self._fixed_scores
        placed = [(rows, by_columns), (columns, by_rows), *[(self.others, by_columns)] * bool(self.supplementary)]
        return np.hstack([barycentres(weighted_sums(answers, weights, scores)) for answers, scores in placed])

    def on_new_axes(self, refit: Method, turn: Floats, weights: Floats) -> Floats:
        (rows, columns), counts, solution = refit.table.sides, refit.counts(), refit.solution
        parts = [project_profiles(counts[a, b], solution, b)[0] @ turn for a, b in ((rows, columns), (columns, rows))]
        if self.supplementary:
            parts.append(self.place_others(self._sides[1], weights, _profile_scores(solution, turn)[columns]))
        return np.vstack(parts)

    @cached_property
    def _fixed_scores(self) -> list[Floats]:
        """(n, L + 1) for each side: the scores summed over a row's answers on that side."""
        scores = _profile_scores(self.fit.solution, np.eye(self.fit.solution.rank, self.axes))
        sides = zip(self._sides, self.fit.table.sides, strict=True)
        return [answers.sum_over_answers(scores[side], np.zeros(self.axes + 1)) for answers, side in sides]

    @cached_property
    def _sides(self) -> tuple[Answers, Answers]:
        border, variables = self.fit.table.row_variables, range(len(self.fit.table.factors))
        return self.active.of_variables(variables[:border]), self.active.of_variables(variables[border:])


def _profile_scores(solution: Solution, turn: Floats) -> Floats:
    """(K, L + 1): the standard coordinates, then 1 for a category that counts in a profile."""
    return np.column_stack([solution.standard_coordinates @ turn, solution.active])
