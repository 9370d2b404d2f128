"""Checks for settings that have no effect on this analysis."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mcadesk.errors import listing
from mcadesk.messages import tr, trn
from mcadesk.study.checks.finding import Finding, Fix
from mcadesk.study.proposal.doubtful_rows import doubtful_rows
from mcadesk.study.results import Results

_OF_INDIVIDUALS = {
    "variable_weights": "the weights of variables",
    "clustering": "the clusters",
    "tests": "the tests of groups",
    "discrimination": "the discriminant analysis",
}


def idle_settings(results: Results) -> Iterator[Finding]:
    recipe = results.recipe
    if recipe.weight_kind == "counts" and not recipe.weight:
        yield Finding(
            "idle_settings",
            "No variable holds the counts",
            "The weight is said to be a count of cases, but there is no weight, so each row counts once.",
            (Fix("Each row is one case", lambda: replace(recipe, weight_kind="survey")),),
        )
    if not results.has_individuals and (idle := [w for key, w in _OF_INDIVIDUALS.items() if getattr(recipe, key)]):
        yield Finding(
            "idle_settings",
            "Some settings do not apply to this method",
            f"It has no cloud of individuals, so it leaves out {listing(idle, quote=False)}.",
        )


def previews_and_unfinished(results: Results) -> Iterator[Finding]:
    for rows in doubtful_rows(results.prepared):
        if rows.kind == "previews":
            title = trn("{count:,} row is a preview of the form", "{count:,} rows are previews of the form", rows.count)
            meaning = tr(
                "The platform marks them so in “{name}”. They are trials, not respondents.", name=rows.variable
            )
        else:
            title = trn("{count:,} questionnaire is unfinished", "{count:,} questionnaires are unfinished", rows.count)
            meaning = tr("The platform marks them so in “{name}”. Their last questions are blank.", name=rows.variable)
        yield Finding(rows.kind, title, meaning, (Fix(tr("Leave them out"), partial(rows.left_out, results.recipe)),))
