"""The status and the weight of each row."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from mcadesk.core.arrays import Floats, Ints, Mask
from mcadesk.core.design_variance import ByDesign
from mcadesk.core.designs import Design
from mcadesk.core.variance import Counts, Variance, Weights
from mcadesk.errors import UserError, counted, listing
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
    Status.ANALYSED: "active",
    Status.OUTSIDE_CLASS: "outside the class",
    Status.SUPPLEMENTARY: "supplementary",
    Status.WEIGHTLESS: "of weight zero",
    Status.INCOMPLETE: "left out for missing answers",
    Status.FILTERED: "filtered out",
    Status.UNANSWERED: "left out with no active answer",
}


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
    def by_design(self) -> bool:
        """Whether tests follow from each estimate's sampling variance, in place of the usual rules."""
        return self.design is not None or not (self.counts or self.equal_weights)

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
        parts = [f"{counted(len(self.status), 'row')} read"]
        parts += [f"{self.tally[s]:,} {STATUS_WORDS[s]}" for s in Status if self.tally[s] or s == Status.ANALYSED]
        if self.counts:
            parts.append(f"{self.variance.size:,.0f} cases")
        elif self.tally[Status.ANALYSED] and not self.equal_weights:
            parts.append(f"effective n {self.variance.size:,.0f}")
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
    """The sample in which every row that has a point counts, by its own weight."""
    if not sample.tally[Status.SUPPLEMENTARY]:
        return sample
    weights = _weights(prepared, sample.placed) if prepared.recipe.weight else sample.placed.astype(float)
    status = np.where(weights > 0, Status.ANALYSED, Status.FILTERED)
    return Sample(status, weights, sample.counts, design_of(prepared, weights))


def most_unanswered(recipe: Recipe) -> int:
    """How many of the active questions a row may leave unanswered."""
    questions = len(recipe.all_active)
    by_rule = {"exclude": 0, "auto": max(questions - 1, 0)}.get(recipe.missing, questions)
    return by_rule if recipe.most_missing is None else min(by_rule, recipe.most_missing)


def _lacking_answers(prepared: Prepared) -> tuple[Ints, Status | None]:
    """The rows with too many unanswered active questions, and the status that says so."""
    recipe, most = prepared.recipe, most_unanswered(prepared.recipe)
    factors = [prepared.factor(name) for name in recipe.active]
    gaps = [(factor, mask) for factor in factors if (mask := non_response(prepared, factor)).any()]

    numbers = [prepared.numeric(name) for name in recipe.active_numeric]

    def count() -> Ints:
        unanswered = np.zeros(prepared.dataset.rows, dtype=np.int16)
        for number in numbers:
            unanswered += np.isnan(number.value_numbers)[number.codes]
        for factor, mask in gaps:
            for code in np.flatnonzero(mask).tolist():
                unanswered += factor.codes == code
        return np.flatnonzero(unanswered > most)

    rows = np.zeros(0, dtype=int)
    if len(gaps) + len(numbers) > most:
        rows = prepared.steps.get("lacking answers", (factors, numbers, recipe.kept_active, most), count)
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
    faults = {
        "missing or not a number": np.isnan(weights),
        "negative": weights < 0,
        "far too large": weights > 1e100,
        # Added to the others, such a weight would be lost to rounding.
        "too small beside the largest": (weights > 0) & (weights < max(weights.max() / WIDEST_WEIGHT_RATIO, 1e-250)),
    }
    for fault, at_fault in faults.items():
        if len(rows := np.flatnonzero(at_fault)):
            held = f" (“{text}”)" if (text := variable.text(rows[0])) else ""
            where = listing([f"{rows[0] + 1}{held}", *(rows[1:] + 1)], 4, quote=False)
            raise UserError(
                f"The weight “{variable.name}” is {fault} in {'rows' if len(rows) > 1 else 'row'} {where}. "
                "Correct the file, filter such rows out, or choose another weight."
            )
    return weights
