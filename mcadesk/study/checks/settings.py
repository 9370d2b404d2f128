"""Checks for settings that have no effect on this analysis."""

from collections.abc import Iterator
from dataclasses import replace

from mcadesk.errors import listing
from mcadesk.study.checks.finding import Finding, Fix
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
