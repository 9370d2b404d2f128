"""The active variables side by side, with what the recipe says of each of their categories."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mcadesk.core.arrays import Floats, Ints, Mask
from mcadesk.core.axes.answers import Answers
from mcadesk.core.axes.neutral import Gaps
from mcadesk.data.dataset import Variable
from mcadesk.errors import UserError, listing
from mcadesk.limits import MAX_ACTIVE_CATEGORIES
from mcadesk.messages import tr
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import non_response
from mcadesk.study.recipe.keys import CategoryKey, Names
from mcadesk.study.recipe.naming import mentions


@dataclass(frozen=True, eq=False)
class ActiveTable:
    factors: tuple[Factor, ...]
    answers: Answers
    passive: Mask
    """(K,)"""
    variable_weights: Floats
    """(Q,): how many times each variable counts as entered. They average at least 1."""
    row_variables: int
    """How many of the first variables form the rows of a cross-table. Zero without one."""
    gaps: Gaps | None
    """The passive categories that stand for no answer, if there are any."""
    numbers: tuple[Variable, ...] = ()
    """The active numbers. Where an array has D lines, theirs follow those of the K categories."""

    @property
    def names(self) -> Names:
        """Of all the active variables."""
        return tuple(each.name for each in (*self.factors, *self.numbers))  # type: ignore[attr-defined]

    @cached_property
    def spans(self) -> dict[str, slice]:
        starts = self.answers.starts.tolist()
        return {factor.name: slice(*starts[q : q + 2]) for q, factor in enumerate(self.factors)}

    @cached_property
    def all_spans(self) -> dict[str, slice]:
        """With a line for each active number."""
        lines = enumerate(self.numbers, len(self.passive))
        return self.spans | {number.name: slice(line, line + 1) for line, number in lines}

    @cached_property
    def keys(self) -> list[CategoryKey]:
        return [(factor.name, category) for factor in self.factors for category in factor.categories]

    @cached_property
    def all_keys(self) -> list[CategoryKey]:
        """Then one for each active number, which has no category."""
        return [*self.keys, *((number.name, "") for number in self.numbers)]

    @cached_property
    def shares(self) -> Floats:
        """(K,): the share of each category's variable, 1/Q by default."""
        return np.repeat(self.variable_weights / self.variable_weights.sum(), self.answers.sizes)

    @property
    def non_response(self) -> Mask:
        return _joined(factor.non_response for factor in self.factors)

    @cached_property
    def variable_of(self) -> Ints:
        """(D,): the position of each category's variable, then of each number."""
        return np.repeat(np.arange(len(self.names)), [*self.answers.sizes, *[1] * len(self.numbers)])

    @cached_property
    def precedence(self) -> Ints:
        """(D,): ranks that depend on names alone. Later answers come first, so that `yes` points right of `no`."""
        keys = self.all_keys
        order = sorted(range(len(keys)), key=lambda k: keys[k][1], reverse=True)
        return np.argsort(sorted(order, key=lambda k: keys[k][0]))

    def side_of(self, name: str) -> slice:
        """The categories whose contributions sum to 100 with this variable's: without a cross-table, all of them."""
        rows, columns = self.sides
        return rows if self.all_spans[name].start < rows.stop else columns

    @property
    def sides(self) -> tuple[slice, slice]:
        """The row categories and the column categories of a cross-table."""
        border = int(self.answers.starts[self.row_variables])
        return slice(0, border), slice(border, None)


def active_table_of(prepared: Prepared, columns: tuple[str, ...]) -> ActiveTable:
    """`columns` are the variables that form the columns of a cross-table, if the method has one."""
    recipe = prepared.recipe
    names = [*(name for name in recipe.active if name not in columns), *columns]
    factors = tuple(prepared.factor(name) for name in names)
    _check_size(factors)
    passive = _joined(passive_categories(prepared, factor) for factor in factors)
    numbers = tuple(prepared.numeric(name) for name in recipe.active_numeric)
    weights = [1.0 if columns else recipe.variable_weights.get(name, 1.0) for name in names]
    row_variables = len(names) - len(columns) if columns else 0
    answers = prepared.steps.get(
        "answers", factors, lambda: Answers(tuple(f.codes for f in factors), tuple(f.size for f in factors))
    )
    unanswered = passive & _joined(factor.non_response for factor in factors)
    gaps = Gaps(unanswered, answers.starts) if unanswered.any() and not columns else None
    relative = np.array(weights) / min(1.0, np.mean(weights or 1.0))
    return prepared.steps.get(
        "active table",
        (answers, passive.tobytes(), weights, row_variables, numbers),
        lambda: ActiveTable(factors, answers, passive, relative, row_variables, gaps, numbers),
    )


def _joined(masks: Iterable[Mask]) -> Mask:
    return np.concatenate([np.zeros(0, dtype=bool), *masks])


def passive_categories(prepared: Prepared, factor: Factor) -> Mask:
    passive = factor.mask(prepared.recipe.passive.get(factor.name, ()))
    return passive | non_response(prepared, factor) if prepared.recipe.non_response_is_passive else passive


def check_names(prepared: Prepared) -> None:
    """Raise a UserError if the recipe names something that the data lack, or gives a variable two roles."""
    found = mentions(prepared.recipe)
    for key, what, use, variable, names in found:
        prepared.variable(variable)
        if what == "numeric":
            prepared.numeric(variable)
        elif what == "categories" and use != "test":  # A faulty test fails its own table only.
            prepared.factor(variable).mask(names)
        elif what == "answers" and key == "recode":
            prepared.factor(variable)
        elif what == "answers" and not prepared.answers(variable).issuperset(names):
            prepared.rows_with(variable, names)
    roles = Counter(mention.variable for mention in found if mention.use == "role")
    if twice := [name for name, uses in roles.items() if uses > 1]:
        raise UserError(tr("{twice} is given a role twice. Keep one of them.", twice=listing(twice[:1])))


def _check_size(factors: tuple[Factor, ...]) -> None:
    if (total := sum(factor.size for factor in factors)) > MAX_ACTIVE_CATEGORIES:
        largest = max(factors, key=lambda factor: factor.size)
        raise UserError(
            tr(
                "The active variables have {total:,} categories, and the limit is {max_active_categories:,}. Make "
                "fewer of them active: “{name}” alone has {size:,}.",
                total=total,
                max_active_categories=MAX_ACTIVE_CATEGORIES,
                name=largest.name,
                size=largest.size,
            )
        )
