"""Checks on the weights and on how many cases they leave."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mcadesk.data.weights import Candidate, weight_candidates
from mcadesk.errors import listing
from mcadesk.study.checks.finding import Finding, Fix
from mcadesk.study.editing import edits
from mcadesk.study.pipeline.sample import Status
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.results import Results

HEAVY = 15.0
"""Times the mean weight."""
LEAST_EFFICIENCY = 0.5
SMALL_SAMPLE = 100
MOST_WEIGHTS_OFFERED = 3


def unused_weight(results: Results) -> Iterator[Finding]:
    if results.recipe.weight:
        return
    candidates = [
        candidate
        for candidate in weight_candidates(results.dataset)
        if candidate.certainty or candidate.name not in results.recipe.active
    ][:MOST_WEIGHTS_OFFERED]
    if candidates:
        yield Finding(
            "unused_weight",
            f"“{candidates[0].name}” may be a weight, and is not used as one",
            "Every row counts once. If the file has a sampling weight, or a count of the cases in each row, the "
            f"results need it; a measurement is no such weight. Look at {listing(c.name for c in candidates)}.",
            tuple(Fix(f"Weight by “{c.name}”", partial(_weighted_by, results, c)) for c in candidates),
        )


def _weighted_by(results: Results, weight: Candidate) -> Recipe:
    recipe = edits.set_role(results.prepared, [weight.name], "unused")
    return replace(recipe, weight=weight.name, weight_kind=weight.kind)


def extreme_weights(results: Results) -> Iterator[Finding]:
    sample = results.sample
    if sample.counts or not results.recipe.weight:
        return
    rows, size = int(sample.tally[Status.ANALYSED]), sample.variance.size
    heaviest = sample.weights.max() / sample.total * rows
    if heaviest > HEAVY or size < LEAST_EFFICIENCY * rows:
        yield Finding(
            "extreme_weights",
            "The weights are very unequal",
            f"Row {sample.weights.argmax() + 1:,} counts {heaviest:.0f} times the average, and {rows:,} rows "
            f"are worth {size:,.0f} equally weighted ones. Check that “{results.recipe.weight}” is the right "
            "weight, and compare with an unweighted copy of the analysis.",
            _as_counts(results),
        )


def small_sample(results: Results) -> Iterator[Finding]:
    if (size := results.sample.variance.size) < SMALL_SAMPLE - 0.5:
        yield Finding(
            "small_sample",
            f"Only {size:.0f} {'' if results.sample.equal_weights else 'effective '}cases",
            "It describes them, but another sample could give other axes. A total bootstrap shows how far.",
            _as_counts(results),
        )


def _as_counts(results: Results) -> tuple[Fix, ...]:
    """A fix that reads the weights as counts, offered if they are whole numbers and some are small."""
    sample = results.sample
    used = sample.weights[sample.analysed]
    if sample.counts or sample.equal_weights or (used % 1 != 0).any() or used.min() > 20:
        return ()
    return (Fix("The weights are counts of cases", lambda: replace(results.recipe, weight_kind="counts")),)
