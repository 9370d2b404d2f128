"""Checks on the axes that are interpreted."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from mcadesk.errors import UserError, listing
from mcadesk.messages import tr, trn
from mcadesk.study.checks.changes import supplementary_change
from mcadesk.study.checks.finding import Finding, Fix, Severity
from mcadesk.study.checks.naming import question_name
from mcadesk.study.checks.non_response import keys_of, severity_on
from mcadesk.study.checks.rare import rare_among, rare_fixes
from mcadesk.study.editing import edits
from mcadesk.study.interpretation.far_out import SOUND, shares_far_out
from mcadesk.study.interpretation.horseshoe import is_horseshoe
from mcadesk.study.interpretation.reading import contributors_of, leading_categories
from mcadesk.study.methods.base import Capability
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import AxisName, Recipe
from mcadesk.study.results import Results, compute

QUESTION_SHARE = 40.0
MANY_QUESTIONS = 10
"""Among fewer, one question often has a later axis to itself."""
HEADING_SHARE = 75.0
NEARLY_TIED = 0.03


def _interpreted(results: Results) -> range:
    return range(min(results.axes, max(2, results.interpreted)))


def dominant_questions(results: Results) -> Iterator[Finding]:
    spans, reported = results.table.all_spans, set()
    # Among few questions a large share is normal.
    limit = max(QUESTION_SHARE, 250 / len(spans))
    for axis in _interpreted(results):
        for name, span in spans.items():
            if (share := results.listed.all_contributions[span, axis].sum()) > limit and name not in reported:
                reported.add(name)
                title = question_name(results.prepared, name)
                yield Finding(
                    "dominant_question",
                    Severity.WARNING if axis == 0 or len(spans) >= MANY_QUESTIONS else Severity.NOTE,
                    tr("“{name}” makes {share:.0f} % of axis {axis}", name=title, share=share, axis=axis + 1),
                    tr("The axis mostly restates one question."),
                    tuple(_question_fixes(results, name)),
                    tuple(results.table.keys[span]),
                    (axis,),
                )


def _question_fixes(results: Results, name: str) -> Iterator[Fix]:
    """A weight or a rare answer may be the cause, and the question can then stay."""
    if results.recipe.variable_weights.get(name, 1) > 1:
        label = tr("Give it a weight of 1")
        yield Fix.single(label, lambda prepared: edits.set_variable_weight(prepared.recipe, [name], 1))
    if rare := [key for key in keys_of(results, rare_among(results)) if key[0] == name]:
        yield replace(rare_fixes(results, rare)[0], label=tr("Deal with its rare answers"))
    label = tr("Make it supplementary")
    yield Fix.single(label, supplementary_change(name, label).edit)


def dominant_headings(results: Results) -> Iterator[Finding]:
    """Report a heading that dominates axis 1 because it has more than its share of the total variance."""
    if not results.provides(Capability.VARIABLE_WEIGHTS):
        return
    heading_of = np.repeat([results.recipe.heading(name) for name in results.table.spans], results.table.answers.sizes)
    headings = list(dict.fromkeys(heading_of.tolist()))
    for heading in filter(None, headings if len(headings) > 1 else ()):
        share = results.listed.contributions[heading_of == heading, 0].sum()
        bulk = results.solution.cloud_contributions[heading_of == heading].sum()
        if share > HEADING_SHARE and bulk > 125 / len(headings):
            try:
                edits.balance_headings(results)
            except UserError:
                return
            yield Finding(
                "dominant_heading",
                Severity.WARNING,
                tr("“{name}” makes {share:.0f} % of axis {axis}", name=heading, share=share, axis=1),
                tr(
                    "It has {share:.0f} % of the total variance, since it holds more categories than the other "
                    "headings.",
                    share=bulk,
                ),
                (Fix.single(tr("Balance the headings"), _balanced),),
                subject=results.recipe.headings[heading],
            )
            return


def _balanced(prepared: Prepared) -> Recipe:
    """From a new fit, since other changes alter the variance under each heading."""
    return edits.balance_headings(compute(prepared.dataset, prepared.recipe, prepared.steps))


def dominant_people(results: Results) -> Iterator[Finding]:
    sample, shares = results.sample, shares_far_out(results, len(_interpreted(results)))
    for axis in _interpreted(results):
        if (share := shares[:, axis].sum()) > SOUND:
            far = shares[:, axis] > 0
            people = round(sample.weights[far].sum()) if sample.counts else int(far.sum())
            contributions = results.listed.contributions[:, axis]
            causes = keys_of(results, rare_among(results) & (contributions * results.solution.active.sum() > 100))
            fixes = (
                [replace(rare_fixes(results, causes)[0], label=tr("Deal with their rare answers"))] if causes else []
            )
            fixes.append(Fix.single(tr("Make these people supplementary"), partial(edits.make_supplementary, rows=far)))
            yield Finding(
                "dominant_people",
                severity_on(axis),
                trn(
                    "{share:.0f} % of axis {axis} comes from {count:,} person",
                    "{share:.0f} % of axis {axis} comes from {count:,} people",
                    people,
                    share=100 * share,
                    axis=axis + 1,
                ),
                tr(
                    "They lie far from the rest, usually because they share rare answers. "
                    "The axis says little about everyone else."
                ),
                tuple(fixes),
                causes,
                (axis, *np.flatnonzero(far).tolist()),
            )
            return


def horseshoe(results: Results) -> Iterator[Finding]:
    if is_horseshoe(results):
        yield Finding(
            "horseshoe",
            Severity.NOTE,
            tr("Plane 1-2 is a horseshoe (Guttman effect)"),
            tr(
                "The cloud bends along one scale: one direction orders the answers, and the other only opposes the "
                "extremes to the middle. Read along the curve, and look at axis 3 for anything new."
            ),
            subject=tuple(sorted(results.table.spans)),
        )


def outdated_names(results: Results) -> Iterator[Finding]:
    for named in (name for name in results.recipe.axis_names if name.made_by and name.axis <= results.axes):
        labels = contributors_of(results, named.axis - 1)
        questions = {variable for variable, _ in labels}
        if 2 * sum(variable in questions for variable, _ in named.made_by) <= len(named.made_by):
            now = leading_categories(results, named.axis - 1)
            yield Finding(
                "outdated_names",
                Severity.WARNING,
                tr("Axis {axis} has changed since you named it", axis=named.axis),
                tr(
                    "It is now made most by {categories}. Check its names.",
                    categories=listing(list(map(labels.get, now)), 3),
                ),
                (
                    Fix.single(tr("Clear its names"), partial(_named, AxisName(named.axis))),
                    Fix.single(tr("They still fit"), partial(_named, replace(named, made_by=now))),
                ),
                subject=(named.axis, *sorted(questions)),
            )


def _named(name: AxisName, prepared: Prepared) -> Recipe:
    return edits.name_axis(prepared.recipe, name)


def tied_eigenvalues(results: Results) -> Iterator[Finding]:
    """Of the first two axes only: later eigenvalues lie close in most analyses."""
    values = results.solution.eigenvalues
    for axis in range(min(2, len(values) - 1)):
        if values[axis + 1] > max(values[axis] * (1 - NEARLY_TIED), results.rates.threshold):
            yield Finding(
                "tied_eigenvalues",
                Severity.NOTE,
                tr("Axes {first} and {second} are nearly tied", first=axis + 1, second=axis + 2),
                tr(
                    "Their eigenvalues are {first:.4f} and {second:.4f}, so their order is partly chance. Interpret "
                    "their plane as a whole; the bootstrap shows how well each axis recurs.",
                    first=values[axis],
                    second=values[axis + 1],
                ),
                subject=(axis,),
            )
            return
