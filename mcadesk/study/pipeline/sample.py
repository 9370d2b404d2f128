"""The status and the weight of each row."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from mcadesk.core.arrays import Floats, Ints, Mask
from mcadesk.core.sampling.design_variance import ByDesign
from mcadesk.core.sampling.designs import Design
from mcadesk.core.sampling.variance import Counts, Variance, Weights
from mcadesk.errors import UserError, listing
from mcadesk.messages import marked, tr, trn
from mcadesk.study.pipeline.design import design_of, design_size
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.recipe.naming import mentions

WIDEST_WEIGHT_RATIO = 1e15


class Status(IntEnum):
    ANALYSED = 0
    OUTSIDE_CLASS = 1
    SUPPLEMENTARY = 2
    WEIGHTLESS = 3
    INCOMPLETE = 4
    FILTERED = 5
    UNANSWERED = 6


STATUS_WORDS = {
    Status.ANALYSED: marked("active"),
    Status.OUTSIDE_CLASS: marked("outside the class"),
    Status.SUPPLEMENTARY: marked("supplementary"),
    Status.WEIGHTLESS: marked("of weight zero"),
    Status.INCOMPLETE: marked("left out for missing answers"),
    Status.FILTERED: marked("filtered out"),
    Status.UNANSWERED: marked("left out with no active answer"),
}
"""Of one row."""


def _tallied(status: Status, count: int) -> str:
    return {
        Status.ANALYSED: trn("{count:,} active", "{count:,} active", count),
        Status.OUTSIDE_CLASS: trn("{count:,} outside the class", "{count:,} outside the class", count),
        Status.SUPPLEMENTARY: trn("{count:,} supplementary", "{count:,} supplementary", count),
        Status.WEIGHTLESS: trn("{count:,} of weight zero", "{count:,} of weight zero", count),
        Status.INCOMPLETE: trn(
            "{count:,} left out for missing answers", "{count:,} left out for missing answers", count
        ),
        Status.FILTERED: trn("{count:,} filtered out", "{count:,} filtered out", count),
        Status.UNANSWERED: trn(
            "{count:,} left out with no active answer", "{count:,} left out with no active answer", count
        ),
    }[status]


@dataclass(frozen=True, eq=False)
class Sample:
    """Arrays cover every row of the file. A row that is not analysed has weight zero, so nothing is ever copied."""

    status: Ints
    reference_weights: Floats
    """The weights of all active rows. In a class-specific analysis, these include the rows outside the class."""
    counts: bool
    design: Design | None = None

    @cached_property
    def tally(self) -> Ints:
        return np.array([np.count_nonzero(self.status == status.value) for status in Status])

    @cached_property
    def analysed(self) -> Mask:
        return self.status == Status.ANALYSED.value

    @cached_property
    def placed(self) -> Mask:
        """The rows that have a point in the cloud."""
        return self.analysed | (self.status == Status.SUPPLEMENTARY.value)

    @cached_property
    def weights(self) -> Floats:
        return self.reference_weights * self.analysed if self.tally[Status.OUTSIDE_CLASS] else self.reference_weights

    @cached_property
    def weights_unless_one(self) -> Floats | None:
        """None when every row weighs 1, which counts faster."""
        return None if (self.weights == 1).all() else self.weights

    @cached_property
    def equal_weights(self) -> bool:
        return Weights(self.weights).cases is not None

    @property
    def has_plain_sizes(self) -> bool:
        """Whether the size of a group is a number of cases, and not an effective one."""
        return self.counts or self.equal_weights

    @property
    def by_design(self) -> bool:
        """Whether tests follow from each estimate's sampling variance, in place of the usual rules."""
        return self.design is not None or not self.has_plain_sizes

    @cached_property
    def total(self) -> float:
        return float(self.weights.sum())

    @cached_property
    def variance(self) -> Variance:
        if self.by_design:
            return ByDesign(self.weights, self.design)
        return Counts(self.weights) if self.counts else Weights(self.weights)

    def account(self) -> str:
        """Every row, accounted for: `8,403 read · 8,000 active · 403 filtered out`."""
        parts = [trn("{count:,} row read", "{count:,} rows read", len(self.status))]
        parts += [_tallied(s, self.tally[s]) for s in Status if self.tally[s] or s == Status.ANALYSED]
        if self.counts:
            parts.append(tr("{size:,.0f} cases", size=self.variance.size))
        elif self.tally[Status.ANALYSED] and not self.equal_weights:
            parts.append(tr("effective n {size:,.0f}", size=self.variance.size))
        if self.design:
            parts.append(design_size(self.design))
        return " · ".join(parts)


def non_response(prepared: Prepared, factor: Factor) -> Mask:
    """The categories of an active variable that the recipe's `missing` applies to."""
    return factor.non_response & ~factor.mask(prepared.recipe.kept_active.get(factor.name, ()))


def sample_of(prepared: Prepared) -> Sample:
    recipe = prepared.recipe
    conditions = (recipe.filter, recipe.supplementary_individuals, recipe.subcloud)
    tested = [(prepared.variable(name), prepared.recode(name).merge) for names in conditions for name in names]
    weight, (lacking, reason) = prepared.variable(recipe.weight) if recipe.weight else None, _lacking_answers(prepared)
    design = recipe.design, [prepared.variable(mention.variable) for mention in mentions(recipe.design)]
    inputs = (prepared.dataset, conditions, recipe.match_any, tested, weight, recipe.weight_kind, design)
    return prepared.steps.get(
        "sample", (*inputs, lacking.tobytes(), reason), lambda: _sample(prepared, lacking, reason)
    )


def with_supplementary_rows(prepared: Prepared, sample: Sample) -> Sample:
    """The sample in which every row that has a point counts, by its own weight, unless it is outside the class."""
    if not sample.tally[Status.SUPPLEMENTARY]:
        return sample
    in_class = prepared.rows_matching("subcloud")
    rows = sample.placed if in_class is None else sample.placed & in_class
    weights = _weights(prepared, rows) if prepared.recipe.weight else rows.astype(float)
    status = np.where(weights > 0, Status.ANALYSED, Status.FILTERED)
    return Sample(status, weights, sample.counts, design_of(prepared, weights))


def most_unanswered(recipe: Recipe) -> int:
    """How many of the active questions a row may leave unanswered."""
    questions = len(recipe.all_active)
    by_rule = {"exclude": 0, "auto": max(questions - 1, 0)}.get(recipe.missing, questions)
    return by_rule if recipe.most_missing is None else min(by_rule, recipe.most_missing)


def unanswered_questions(prepared: Prepared) -> Ints:
    """For each row, how many of the active questions it does not answer."""
    unanswered = np.zeros(prepared.dataset.rows, dtype=np.int16)
    for number in map(prepared.numeric, prepared.recipe.active_numeric):
        unanswered += np.isnan(number.value_numbers)[number.codes]
    for factor in map(prepared.factor, prepared.recipe.active):
        for code in np.flatnonzero(non_response(prepared, factor)).tolist():
            unanswered += factor.codes == code
    return unanswered


def _lacking_answers(prepared: Prepared) -> tuple[Ints, Status | None]:
    """The rows with too many unanswered active questions, and the status that says so."""
    recipe, most = prepared.recipe, most_unanswered(prepared.recipe)
    factors = [prepared.factor(name) for name in recipe.active]
    numbers = [prepared.numeric(name) for name in recipe.active_numeric]
    rows = np.zeros(0, dtype=int)
    if sum(non_response(prepared, factor).any() for factor in factors) + len(numbers) > most:
        inputs = factors, numbers, recipe.kept_active, most
        rows = prepared.steps.get(
            "lacking answers", inputs, lambda: np.flatnonzero(unanswered_questions(prepared) > most)
        )
    wholly = most == len(recipe.all_active) - 1 and recipe.missing != "exclude"
    return rows, (Status.UNANSWERED if wholly else Status.INCOMPLETE) if len(rows) else None


def _sample(prepared: Prepared, lacking: Ints, reason: Status | None) -> Sample:
    status = np.zeros(prepared.dataset.rows, dtype=np.int8)
    if (rows := prepared.rows_matching("subcloud")) is not None:
        status[~rows] = Status.OUTSIDE_CLASS
    if (rows := prepared.rows_matching("supplementary_individuals")) is not None:
        status[rows] = Status.SUPPLEMENTARY
    if reason:
        status[lacking] = reason
    if (rows := prepared.rows_matching("filter")) is not None:
        status[~rows] = Status.FILTERED
    active = status <= Status.OUTSIDE_CLASS.value
    weights = _weights(prepared, active) if prepared.recipe.weight else active.astype(float)
    status[active & (weights == 0)] = Status.WEIGHTLESS
    counts = bool(prepared.recipe.weight) and prepared.recipe.weight_kind == "counts"
    return Sample(status, weights, counts, design_of(prepared, weights))


def _weights(prepared: Prepared, active: Mask) -> Floats:
    variable = prepared.variable(prepared.recipe.weight)
    weights = np.where(active, variable.numbers(), 0.0)
    # Added to the others, a smaller weight would be lost to rounding.
    least = max(weights.max() / WIDEST_WEIGHT_RATIO, 1e-250)
    faults = {
        marked("The weight “{name}” is missing or not a number."): np.isnan(weights),
        marked("The weight “{name}” is negative."): weights < 0,
        marked("The weight “{name}” is far too large."): weights > 1e100,
        marked("The weight “{name}” is too small beside the largest."): (weights > 0) & (weights < least),
    }
    for fault, at_fault in faults.items():
        if len(rows := np.flatnonzero(at_fault)):
            first = f"{rows[0] + 1} ({listing([text])})" if (text := variable.text(rows[0])) else rows[0] + 1
            listed = listing([first, *(rows[1:] + 1)], 4, quote=False)
            where = trn("See row {rows}.", "See rows {rows}.", len(rows), rows=listed)
            remedy = tr("Correct the file, filter such rows out, or choose another weight.")
            raise UserError(" ".join([tr(fault, name=variable.name), where, remedy]))
    return weights
