"""Checks on non-response: answers that look like it, and axes that it makes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from mcadesk.codebook.non_response import likely_missing_codes, stray_codes
from mcadesk.core.arrays import Mask, ratio
from mcadesk.core.axes.neutral import MOST_DUE_TO_GAPS
from mcadesk.errors import listing
from mcadesk.messages import tr, trn
from mcadesk.study.checks.changes import non_response_changes
from mcadesk.study.checks.finding import Change, Finding, Fix, Severity
from mcadesk.study.checks.naming import category_names, question_name
from mcadesk.study.editing.codebook import mark_non_response
from mcadesk.study.pipeline.sample import unanswered_questions
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results
from mcadesk.study.wording import gaps_treated

NON_RESPONSE_SHARE = 33.0
MOST_HALF_ANSWERED = 0.1
LEAST_TOGETHER = 0.6
"""Of those who answered the less answered of two questions. Three rotating ballots give a half."""
LEAST_KEPT = 0.75
"""The share of the rows that a limit on missing answers keeps, at least."""
FEWEST_KEPT = 100


def keys_of(results: Results, chosen: Mask) -> tuple[CategoryKey, ...]:
    return tuple(results.table.keys[k] for k in np.flatnonzero(chosen))


def severity_on(axis: int) -> Severity:
    """Of a fault that makes this axis, counted from 0."""
    return Severity.SERIOUS if axis < 2 else Severity.WARNING


def any_non_response(results: Results) -> Mask:
    """(K,): the categories of the active variables that are non-response, or whose answers all look like it."""
    suspects = []
    for factor in results.table.factors:
        variable = results.prepared.variable(factor.name)
        likely = set(
            results.steps.get(("likely missing", factor.name), variable, partial(likely_missing_codes, variable))
        )
        suspects += [likely.issuperset(answers) for answers in factor.members]
    return np.array(suspects, dtype=bool) | results.table.non_response


def undeclared_non_response(results: Results) -> Iterator[Finding]:
    if keys := keys_of(results, any_non_response(results) & results.solution.active & ~results.table.non_response):
        yield Finding(
            "undeclared_non_response",
            Severity.WARNING,
            trn(
                "{count:,} active answer looks like non-response",
                "{count:,} active answers look like non-response",
                len(keys),
            ),
            tr(
                "See {categories}. Those who skip one question skip others, which can make an axis of its own.",
                categories=category_names(results, keys),
            ),
            (Fix(tr("Treat as non-response"), tuple(non_response_changes(results, keys))),),
            keys,
        )


def missing_value_codes(results: Results) -> Iterator[Finding]:
    for name in results.recipe.all_numeric:
        if name in results.dataset and (codes := sorted(stray_codes(results.prepared.variable(name)) - {"8", "9"})):
            changes = (
                Change(
                    name,
                    tr("Treat {code} as missing", code=code),
                    partial(mark_non_response, marks={(name, code): True}),
                )
                for code in codes
            )
            yield Finding(
                "missing_value_code",
                Severity.WARNING,
                tr(
                    "{codes} in “{name}” may stand for a missing value",
                    codes=listing(codes, quote=False),
                    name=question_name(results.prepared, name),
                ),
                tr("A code that is read as a number distorts means and correlations."),
                (Fix(tr("Treat as missing"), tuple(changes)),),
                subject=(name, *codes),
            )


def non_response_axes(results: Results) -> Iterator[Finding]:
    chosen = any_non_response(results) & results.solution.active
    for axis in range(results.axes):
        if (share := results.listed.contributions[chosen, axis].sum()) > NON_RESPONSE_SHARE:
            keys = keys_of(results, chosen)
            changes = tuple(non_response_changes(results, keys))
            if results.recipe.missing == "category":
                # Merely passive, gaps that come together would make the axis again.
                undeclared = keys_of(results, chosen & ~results.table.non_response)
                changes = (*_automatic().changes, *non_response_changes(results, undeclared))
            yield Finding(
                "non_response_axis",
                severity_on(axis),
                tr("Non-response makes {share:.0f} % of axis {axis}", share=share, axis=axis + 1),
                tr("The axis tells who answered, more than what they answered."),
                (Fix(tr("Keep non-response out of the axes"), changes),),
                keys,
            )
            return


def _automatic() -> Fix:
    return Fix.single(
        tr("Treat missing answers automatically"),
        lambda prepared: replace(prepared.recipe, missing="auto", kept_active={}),
    )


def unanswered_axis(results: Results) -> Iterator[Finding]:
    due = results.fit.due_to_gaps
    if due.max() > MOST_DUE_TO_GAPS:
        axis = int(due.argmax())
        yield Finding(
            "unanswered_axis",
            severity_on(axis),
            tr("Unanswered questions make {share:.0f} % of axis {axis}", share=100 * due.max(), axis=axis + 1),
            tr(
                "Many people skipped, or were not asked, the same questions. The axis tells who answered, more than "
                "what they answered."
            ),
            tuple(_gap_fixes(results)),
            subject=(axis,),
        )


def _gap_fixes(results: Results) -> Iterator[Fix]:
    if results.recipe.missing not in ("auto", "neutral"):
        yield _automatic()
    elif gaps_treated(results) != "neutral":
        yield Fix.setting(tr("Treat missing answers as neutral"), missing="neutral")
    yield from _limit_on_gaps(results, results.sample.analysed, LEAST_KEPT)


def seldom_together(results: Results) -> Iterator[Finding]:
    table = results.table
    if table.gaps is None or gaps_treated(results) not in ("neutral", "passive"):
        return
    real, starts = ~table.non_response, table.answers.starts[:-1]
    both = np.add.reduceat(np.add.reduceat(results.fit.counts() * real, starts, axis=1) * real[:, None], starts)
    overlap = ratio(both, np.minimum.outer(both.diagonal(), both.diagonal()), 1.0)
    if overlap.min() >= LEAST_TOGETHER:
        return
    pair = divmod(int(overlap.argmin()), len(overlap))
    first, second = (table.factors[place] for place in pair)
    answered = results.sample.analysed & ~first.non_response[first.codes] & ~second.non_response[second.codes]
    yield Finding(
        "seldom_together",
        Severity.WARNING,
        tr("Some questions were answered by different people"),
        tr(
            "Only {share:.0f} % answered both “{first}” and “{second}”, as happens with split ballots and filters. "
            "Such questions look less related than they are, and the gaps shape the cloud of individuals and its "
            "clusters.",
            share=100 * both[pair] / results.sample.total,
            first=question_name(results.prepared, first.name),
            second=question_name(results.prepared, second.name),
        ),
        tuple(_limit_on_gaps(results, answered, 0.95)) if answered.sum() >= FEWEST_KEPT else (),
    )


def half_answered(results: Results) -> Iterator[Finding]:
    """As when one form of the questionnaire has all the questions, and the other only a few of them."""
    if not results.table.numbers and gaps_treated(results) not in ("neutral", "passive"):
        return
    sample, thin = results.sample, 2 * unanswered_questions(results.prepared) > len(results.table.names)
    if (share := sample.weights @ thin / sample.total) > MOST_HALF_ANSWERED:
        others = sample.analysed & ~thin
        yield Finding(
            "half_answered",
            Severity.WARNING,
            tr("{share:.0f} % of the people answered under half of the active questions", share=100 * share),
            tr("They lie near the centre whatever they think, which shapes the cloud of individuals and its clusters."),
            tuple(_limit_on_gaps(results, others, 1.0)) if others.sum() >= FEWEST_KEPT else (),
        )


def _limit_on_gaps(results: Results, wanted: Mask, kept: float) -> Iterator[Fix]:
    """The lowest limit that keeps this share of the `wanted` rows."""
    gaps = unanswered_questions(results.prepared)
    most = int(np.quantile(gaps[wanted], kept, method="higher"))
    if beyond := int((gaps[results.sample.analysed] > most).sum()):
        label = trn(
            "Leave out the row with {least:,} or more missing answers",
            "Leave out the {count:,} rows with {least:,} or more missing answers",
            beyond,
            least=most + 1,
        )
        yield Fix.setting(label, most_missing=most)
