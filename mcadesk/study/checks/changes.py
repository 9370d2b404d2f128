"""The changes that several checks propose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from mcadesk.messages import tr
from mcadesk.study.checks.finding import Change
from mcadesk.study.checks.naming import question_name
from mcadesk.study.editing import edits
from mcadesk.study.editing.codebook import mark_non_response
from mcadesk.study.labels import answer_name
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import CategoryKey, Names, Recipe, Role
from mcadesk.study.results import Results


def shares_of(results: Results, variable: str) -> dict[str, float]:
    span = results.table.spans[variable]
    return dict(zip(results.prepared.factor(variable).categories, results.fit.reference[span].tolist(), strict=True))


def supplementary_change(variable: str, text: str) -> Change:
    def edit(prepared: Prepared) -> Recipe:
        recipe = prepared.recipe
        role: Role = "quantitative" if variable in recipe.active_numeric else "supplementary"
        return edits.set_role(prepared, [variable], role) if variable in recipe.all_active else recipe

    return Change(variable, text, edit)


def passive_changes(results: Results, keys: Sequence[CategoryKey]) -> Iterator[Change]:
    """A question left with one active answer would still tell the others by their absence, so it goes whole."""
    for variable, names in edits.by_variable(keys).items():
        shares = shares_of(results, variable)
        if results.has_individuals and results.solution.active[results.table.spans[variable]].sum() - len(names) < 2:
            text = tr("Make it supplementary (too few answers would be left)")
            yield supplementary_change(variable, text)
            continue
        for name in names:
            shown = answer_name(results.prepared, variable, name)
            text = tr("Make “{answer}” passive ({share:.1f} %)", answer=shown, share=100 * shares[name])
            yield Change(variable, text, partial(_made_passive, variable, name))


def _made_passive(variable: str, category: str, prepared: Prepared) -> Recipe:
    """Another change may have merged the category away."""
    exists = category in prepared.factor(variable).positions
    return edits.set_passive(prepared, [(variable, category)], True) if exists else prepared.recipe


def non_response_changes(results: Results, keys: Sequence[CategoryKey]) -> Iterator[Change]:
    """Declared in the codebook, these answers follow the rule for missing answers, in every analysis."""
    for variable, name in keys:
        factor, shown = results.prepared.factor(variable), answer_name(results.prepared, variable, name)
        share = 100 * shares_of(results, variable)[name]
        text = tr("Treat “{answer}” as non-response ({share:.1f} %)", answer=shown, share=share)
        answers = () if factor.non_response[factor.position(name)] else factor.members[factor.position(name)]
        yield Change(variable, text, partial(_set_aside, variable, name, answers))


def _set_aside(variable: str, category: str, answers: Names, prepared: Prepared) -> Recipe:
    recipe = mark_non_response(prepared, {(variable, answer): True for answer in answers})
    stays_active = recipe.missing == "category" or category in recipe.kept_active.get(variable, ())
    return _made_passive(variable, category, replace(prepared, recipe=recipe)) if stays_active else recipe


def change_text(prepared: Prepared, change: Change) -> str:
    """The change, after the name of its question."""
    if not change.variable:
        return change.text
    return tr("{question} — {change}", question=question_name(prepared, change.variable), change=change.text)
