"""Checks on the weights and on how many cases they leave."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mcadesk.data.weights import Candidate, weight_candidates
from mcadesk.errors import listing
from mcadesk.messages import tr
from mcadesk.study.checks.finding import Finding, Fix, Severity
from mcadesk.study.checks.naming import question_name
from mcadesk.study.editing import edits
from mcadesk.study.pipeline.prepared import Prepared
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
        names = [question_name(results.prepared, candidate.name) for candidate in candidates]
        yield Finding(
            "unused_weight",
            Severity.WARNING if candidates[0].certainty else Severity.NOTE,
            tr("“{name}” may be a weight, and is not used as one", name=names[0]),
            tr(
                "Every row counts once. If the file has a sampling weight, or a count of the cases in each row, the "
                "results need it; a measurement is no such weight. Look at {names}.",
                names=listing(names),
            ),
            tuple(
                Fix.single(tr("Weight by “{name}”", name=name), partial(_weighted_by, candidate))
                for name, candidate in zip(names, candidates, strict=True)
            ),
            subject=tuple(candidate.name for candidate in candidates),
        )


def _weighted_by(weight: Candidate, prepared: Prepared) -> Recipe:
    recipe = edits.set_role(prepared, [weight.name], "unused")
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
            # Published survey weights often halve the effective size without being at fault.
            Severity.WARNING if heaviest > HEAVY else Severity.NOTE,
            tr("The weights are very unequal"),
            tr(
                "Row {row:,} counts {times:.0f} times the average, and {rows:,} rows are worth {size:,.0f} equally "
                "weighted ones. Check that “{name}” is the right weight, and compare with an unweighted copy of the "
                "analysis.",
                row=sample.weights.argmax() + 1,
                times=heaviest,
                rows=rows,
                size=size,
                name=question_name(results.prepared, results.recipe.weight),
            ),
            _as_counts(results),
            subject=(results.recipe.weight,),
        )


def small_sample(results: Results) -> Iterator[Finding]:
    if (size := results.sample.variance.size) < SMALL_SAMPLE - 0.5:
        is_plain = results.sample.equal_weights
        yield Finding(
            "small_sample",
            Severity.WARNING if size < SMALL_SAMPLE / 2 else Severity.NOTE,
            tr("Only {size:.0f} cases", size=size) if is_plain else tr("Only {size:.0f} effective cases", size=size),
            tr("The map describes them, but another sample could give other axes. A total bootstrap shows how far."),
            _as_counts(results),
            subject=(round(size),),
        )


def _as_counts(results: Results) -> tuple[Fix, ...]:
    """A fix that reads the weights as counts, offered if they are whole numbers and some are small."""
    sample = results.sample
    used = sample.weights[sample.analysed]
    if sample.has_plain_sizes or sample.design or (used % 1 != 0).any() or used.min() > 20:
        return ()
    return (Fix.setting(tr("The weights are counts of cases"), weight_kind="counts"),)
