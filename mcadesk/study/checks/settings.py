"""Checks for settings that have no effect on this analysis."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mcadesk.errors import listing
from mcadesk.messages import marked, tr, trn
from mcadesk.study.checks.finding import Finding, Fix, Severity
from mcadesk.study.checks.naming import question_name
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.doubtful_rows import DoubtfulRows, doubtful_rows
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.results import Results

_OF_INDIVIDUALS = {
    "variable_weights": marked("the weights of variables"),
    "clustering": marked("the clusters"),
    "tests": marked("the tests of groups"),
    "discrimination": marked("the discriminant analysis"),
}


def idle_settings(results: Results) -> Iterator[Finding]:
    recipe = results.recipe
    if recipe.weight_kind == "counts" and not recipe.weight:
        yield Finding(
            "idle_settings",
            Severity.WARNING,
            tr("No variable holds the counts"),
            tr("The weight is said to be a count of cases, but there is no weight, so each row counts once."),
            (Fix.single(tr("Each row is one case"), _without_counts),),
        )
    if not results.has_individuals and (idle := [key for key in _OF_INDIVIDUALS if getattr(recipe, key)]):
        yield Finding(
            "idle_settings",
            Severity.NOTE,
            tr("Some settings do not apply to this method"),
            tr(
                "It has no cloud of individuals. Left out: {settings}.",
                settings=listing((tr(_OF_INDIVIDUALS[key]) for key in idle), quote=False),
            ),
            subject=tuple(idle),
        )


def _without_counts(prepared: Prepared) -> Recipe:
    """Unless another change has just supplied them."""
    return prepared.recipe if prepared.recipe.weight else replace(prepared.recipe, weight_kind="survey")


def marked_rows(results: Results) -> Iterator[Finding]:
    """Only the rows that are analysed count: many unfinished ones have no active answer, and are out already."""
    for rows in doubtful_rows(results.prepared):
        count = int((results.prepared.rows_with(rows.variable, rows.answers) & results.sample.analysed).sum())
        name = question_name(results.prepared, rows.variable)
        if rows.kind == "previews":
            severity = Severity.WARNING
            title = trn("{count:,} row is a preview of the form", "{count:,} rows are previews of the form", count)
            meaning = tr("The platform marks them so in “{name}”. They are trials, not respondents.", name=name)
        elif rows.kind == "copies":
            severity = Severity.WARNING
            title = trn("{count:,} row is an imputed copy", "{count:,} rows are imputed copies", count)
            meaning = tr("“{name}” numbers them. People count several times, so tests are too sure.", name=name)
        else:
            severity = Severity.NOTE
            title = trn("{count:,} questionnaire is unfinished", "{count:,} questionnaires are unfinished", count)
            meaning = tr("The platform marks them so in “{name}”. Their last questions are blank.", name=name)
        if count:
            fix = Fix.single(tr("Leave them out"), partial(_left_out, rows))
            yield Finding(rows.kind, severity, title, meaning, (fix,), subject=(rows.variable, count))


def _left_out(rows: DoubtfulRows, prepared: Prepared) -> Recipe:
    return rows.left_out(prepared.recipe)
