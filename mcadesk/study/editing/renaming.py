"""When the categories of a variable change, whatever names them follows their people."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from mcadesk.errors import UserError, listing
from mcadesk.project.figure_settings import FigureSettings
from mcadesk.study.editing.edits import updated
from mcadesk.study.pipeline.factor import Factor, answers_of, recoded
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import (
    CLUSTERS,
    CategoryKey,
    ConditionKey,
    Count,
    Cross,
    GroupTest,
    Names,
    Range,
    Recipe,
    Recode,
)


def following(before: Prepared, recipe: Recipe, variable: str) -> Recipe:
    """`recipe` has new categories for `variable`. Bring along its conditions, counts and crossed variables."""
    merge, answers = before.recode(variable).merge, set(answers_of(before.variable(variable)))
    # A written recipe may choose rows by a merged category, which may be about to go.
    recipe = _with_answers(recipe, variable, lambda name: (name,) if name in answers else merge.get(name, (name,)))
    for name, derivation in recipe.derive.items():
        if isinstance(derivation, Cross):
            with suppress(UserError):  # Then it has no categories to name.
                old, new = before.variable(name), replace(before, recipe=recipe).variable(name)
                if old is not new:
                    recipe = _with_cells(recipe, name, _matched(recoded(old, Recode()), recoded(new, Recode())))
    return recipe


def tests_following(before: Prepared, after: Prepared) -> tuple[GroupTest, ...]:
    """Each test, on the categories that now hold the people of those that it named."""

    def holders(variable: str, names: Names) -> Names:
        if variable == CLUSTERS or not names or (old := before.factor(variable)) is (new := after.factor(variable)):
            return names
        pairs = _overlaps(old, new)
        found = (new.categories[b] for name in names for a, b in pairs if old.categories[a] == name)
        return tuple(dict.fromkeys(found)) or names

    tests = []
    for test in before.recipe.tests:
        other = test.against_variable or test.variable
        moved = replace(test, categories=holders(test.variable, test.categories), against=holders(other, test.against))
        if moved != test and other == test.variable and len(moved.against) == 1 and moved.against == moved.categories:
            raise UserError(
                f"A test compares {listing(test.categories)} with {listing(test.against)}, which would then be one "
                "category. Remove that test first."
            )
        tests.append(moved)
    return tuple(tests)


def figures_following(
    figures: Mapping[str, FigureSettings], before: Prepared, after: Prepared
) -> Mapping[str, FigureSettings]:
    """Crops, moved labels and chosen categories stay as she left them."""
    if flipped := {*before.recipe.flip} ^ {*after.recipe.flip}:
        figures = {figure: settings.mirrored(flipped) for figure, settings in figures.items()}
    if before.recipe.recode == after.recipe.recode:
        return figures
    named = {edit.variable for each in figures.values() for edit in each.labels}
    named |= {variable for each in figures.values() for variable, _ in each.chosen}
    keys = {(v, old): (v, new) for v in named for old, new in _new_names(before, after, v).items()}
    return {figure: _with_keys(settings, keys) for figure, settings in figures.items()}


def _new_names(before: Prepared, after: Prepared, variable: str) -> dict[str, str]:
    try:
        return _matched(before.factor(variable), after.factor(variable))
    except UserError:
        return {}


def _matched(old: Factor, new: Factor) -> dict[str, str]:
    """The old and new names of the categories that have exactly the same rows in both."""
    if old is new:
        return {}
    pairs = _overlaps(old, new)
    parts, sources = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
    same = [(a, b) for a, b in pairs if parts[a] == sources[b] == 1]
    return {old.categories[a]: new.categories[b] for a, b in same if old.categories[a] != new.categories[b]}


def _overlaps(old: Factor, new: Factor) -> list[tuple[int, int]]:
    """The positions of each old and new category that share a row."""
    cells = np.flatnonzero(np.bincount(old.codes.astype(np.intp) * new.size + new.codes))
    return [divmod(cell, new.size) for cell in cells.tolist()]


def _renamed(names: Names, new: Mapping[str, str]) -> Names:
    return tuple(new.get(name, name) for name in names)


def _with_answers(recipe: Recipe, variable: str, change: Callable[[str], Names]) -> Recipe:
    """In conditions and counts."""

    def changed(lists: Mapping[str, Any]) -> Mapping[str, Any]:
        if variable not in lists or isinstance(lists[variable], Range):
            return lists
        return {**lists, variable: tuple(new for old in lists[variable] for new in change(old))}

    conditions: dict[str, Any] = {key: changed(getattr(recipe, key)) for key in get_args(ConditionKey)}
    derive = {name: Count(changed(d.answers)) if isinstance(d, Count) else d for name, d in recipe.derive.items()}
    return replace(recipe, derive=derive, **conditions)


def _with_cells(recipe: Recipe, cross: str, new: Mapping[str, str]) -> Recipe:
    """The answers of a crossed variable are named after the categories of its sources."""
    recode = recipe.recode.get(cross, Recode())
    unmerged = {old: name for old, name in new.items() if old not in recode.merge}
    recode = replace(
        recode,
        merge={category: _renamed(answers, new) for category, answers in recode.merge.items()},
        order=_renamed(recode.order, unmerged),
        labels={unmerged.get(category, category): label for category, label in recode.labels.items()},
    )
    recipe = replace(
        recipe,
        recode=updated(recipe.recode, cross, recode, Recode()),
        passive=updated(recipe.passive, cross, _renamed(recipe.passive.get(cross, ()), unmerged)),
        kept_active=updated(recipe.kept_active, cross, _renamed(recipe.kept_active.get(cross, ()), unmerged)),
    )
    return _with_answers(recipe, cross, lambda name: (new.get(name, name),))


def _with_keys(settings: FigureSettings, new: Mapping[CategoryKey, CategoryKey]) -> FigureSettings:
    edits = {(edit.variable, edit.category): edit for edit in settings.labels}
    staying = {key: edit for key, edit in edits.items() if key not in new}
    moving = {new[key]: replace(edit, category=new[key][1]) for key, edit in edits.items() if key in new}
    chosen = tuple(dict.fromkeys(new.get(key, key) for key in settings.chosen))
    return replace(settings, labels=tuple((staying | moving).values()), chosen=chosen)
