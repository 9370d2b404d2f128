"""Checks on the axes that are interpreted."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from mcadesk.core.diagnostics import horseshoe_strength, horseshoe_strength_of_bulk
from mcadesk.core.neutral import MOST_DUE_TO_GAPS
from mcadesk.errors import UserError, counted, listing
from mcadesk.study.checks.answers import declared_non_response, keys_of, make_passive, suspected_non_response
from mcadesk.study.checks.finding import Finding, Fix
from mcadesk.study.editing import edits
from mcadesk.study.interpretation.reading import leading_categories, questions_on
from mcadesk.study.labels import labels_of
from mcadesk.study.recipe.keys import AxisName
from mcadesk.study.results import Results

NON_RESPONSE_SHARE = 33.0
QUESTION_SHARE = 40.0
HEADING_SHARE = 75.0
FAR_OUT = 4.0
"""In standard deviations. Of a normal cloud, 6 in 100,000 lie beyond it."""
PEOPLE_SHARE = 25.0
HORSESHOE = 0.33
NEARLY_TIED = 0.03
ROWS_FOR_SHAPE = 5000


def _interpreted(results: Results) -> range:
    return range(min(results.axes, max(2, results.interpreted)))


def non_response_axes(results: Results) -> Iterator[Finding]:
    chosen = (suspected_non_response(results) | declared_non_response(results)) & results.solution.active
    for axis in range(results.axes):
        if (share := results.solution.contributions[chosen, axis].sum()) > NON_RESPONSE_SHARE:
            keys = keys_of(results, chosen)
            yield Finding(
                "non_response_axis",
                f"Non-response makes {share:.0f} % of axis {axis + 1}",
                "The axis tells who answered, more than what they answered.",
                (make_passive(results, keys),),
                keys,
            )
            return


def unanswered_axis(results: Results) -> Iterator[Finding]:
    due = results.fit.due_to_gaps
    if due.max() > MOST_DUE_TO_GAPS:
        fixes = (Fix("Treat missing answers automatically", lambda: replace(results.recipe, missing="auto")),)
        yield Finding(
            "unanswered_axis",
            f"Unanswered questions make {100 * due.max():.0f} % of axis {due.argmax() + 1}",
            "Many people skipped, or were not asked, the same questions. The axis tells who answered, more than "
            "what they answered.",
            () if results.recipe.missing in ("auto", "neutral") else fixes,
        )


def dominant_questions(results: Results) -> Iterator[Finding]:
    spans, reported = results.table.spans, set()
    # Among few questions a large share is normal.
    limit = max(QUESTION_SHARE, 250 / len(spans))
    for axis in _interpreted(results):
        for name, span in spans.items():
            if (share := results.solution.contributions[span, axis].sum()) > limit and name not in reported:
                reported.add(name)
                yield Finding(
                    "dominant_question",
                    f"“{results.prepared.title(name)}” makes {share:.0f} % of axis {axis + 1}",
                    "The axis mostly restates one question. Look for rare answers in it, or keep it out of the axes.",
                    (Fix("Make supplementary", partial(edits.set_role, results.prepared, [name], "supplementary")),),
                    tuple(results.table.keys[span]),
                )


def dominant_headings(results: Results) -> Iterator[Finding]:
    """Report a heading that dominates axis 1 because it has more than its share of the total variance."""
    heading_of = np.repeat([results.recipe.heading(name) for name in results.table.spans], results.table.answers.sizes)
    headings = list(dict.fromkeys(heading_of.tolist()))
    for heading in filter(None, headings if len(headings) > 1 else ()):
        share = results.solution.contributions[heading_of == heading, 0].sum()
        bulk = results.solution.cloud_contributions[heading_of == heading].sum()
        if share > HEADING_SHARE and bulk > 125 / len(headings):
            try:
                balanced = edits.balance_headings(results)
            except UserError:
                return
            yield Finding(
                "dominant_heading",
                f"“{heading}” makes {share:.0f} % of axis 1",
                f"It has {bulk:.0f} % of the total variance, because it has more categories than the other headings.",
                (Fix("Balance the headings", lambda: balanced),),  # noqa: B023
            )
            return


def dominant_people(results: Results) -> Iterator[Finding]:
    sample = results.sample
    for axis in _interpreted(results):
        places, variance = results.individuals.coordinates[:, axis], results.eigenvalues[axis]
        far = sample.analysed & (np.abs(places) > FAR_OUT * np.sqrt(variance))
        if (share := 100 * sample.weights[far] @ places[far] ** 2 / (sample.total * variance)) > PEOPLE_SHARE:
            people = round(sample.weights[far].sum()) if sample.counts else int(far.sum())
            yield Finding(
                "dominant_people",
                f"{share:.0f} % of axis {axis + 1} comes from {counted(people, 'person', 'people')}",
                "They lie more than four standard deviations out, usually because they share rare answers. "
                "The axis says little about everyone else.",
                (Fix("Make them supplementary", partial(edits.make_supplementary, results.prepared, far)),),
            )
            return


def horseshoe(results: Results) -> Iterator[Finding]:
    if results.axes < 2 or len(results.table.factors) < 3 or results.fit.due_to_gaps[:2].max() > MOST_DUE_TO_GAPS:
        return
    rows = np.flatnonzero(results.sample.analysed)
    if len(rows) > ROWS_FOR_SHAPE:
        rows = np.random.default_rng(0).choice(rows, ROWS_FOR_SHAPE)
    plane, weights = results.individuals.coordinates[rows, :2], results.sample.weights[rows]
    if min(horseshoe_strength(plane, weights), horseshoe_strength_of_bulk(plane, weights)) > HORSESHOE:
        yield Finding(
            "horseshoe",
            "Plane 1-2 is a horseshoe (Guttman effect)",
            "The cloud bends along one scale: one direction orders the answers, and the other only opposes the "
            "extremes to the middle. Read along the curve, and look at axis 3 for anything new.",
        )


def outdated_names(results: Results) -> Iterator[Finding]:
    for named in (name for name in results.recipe.axis_names if name.made_by and name.axis <= results.axes):
        questions = {question.name for question in questions_on(results, named.axis - 1)}
        if 2 * sum(variable in questions for variable, _ in named.made_by) <= len(named.made_by):
            now = leading_categories(results, named.axis - 1)
            yield Finding(
                "outdated_names",
                f"Axis {named.axis} has changed since you named it",
                f"It is now made most by {listing([labels_of(results)[key] for key in now], 3)}. Check its names.",
                (
                    Fix("Clear its names", partial(edits.name_axis, results.recipe, AxisName(named.axis))),
                    Fix("They still fit", partial(edits.name_axis, results.recipe, replace(named, made_by=now))),
                ),
            )


def tied_eigenvalues(results: Results) -> Iterator[Finding]:
    values = results.solution.eigenvalues
    for axis in _interpreted(results):
        if axis + 1 < len(values) and values[axis + 1] > max(values[axis] * (1 - NEARLY_TIED), results.rates.threshold):
            yield Finding(
                "tied_eigenvalues",
                f"Axes {axis + 1} and {axis + 2} are nearly tied",
                f"Their eigenvalues are {values[axis]:.4f} and {values[axis + 1]:.4f}, so their order is "
                "partly chance. Interpret their plane as a whole; the bootstrap shows how well each axis recurs.",
            )
            return
