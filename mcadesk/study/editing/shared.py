"""What the analyses of a project have in common: the codebook, and the derived variables."""

from dataclasses import replace

from mcadesk.codebook.entries import Codebook
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.recipe.naming import mentions


def following_codebook(recipe: Recipe, before: Recipe, after: Recipe) -> Recipe:
    """`recipe`, once another analysis has gone from `before` to `after`."""
    if before.codebook != after.codebook:
        recipe = replace(recipe, codebook=_changed_alike(recipe.codebook, before.codebook, after.codebook))
    if before.derive == after.derive:
        return recipe
    # A variable that this analysis already uses stays as it is, since its recodes and its numbers depend on it.
    used, derive = (
        {mention.variable for mention in mentions(recipe) if (mention.key, mention.use) != ("derive", "setting")},
        dict(recipe.derive),
    )
    for name in dict.fromkeys([*before.derive, *after.derive]):
        old, new = before.derive.get(name), after.derive.get(name)
        if old != new and derive.get(name) == old and name not in used:
            if new is None:
                del derive[name]
            elif all(each.variable in derive or each.variable not in after.derive for each in mentions(new)):
                derive[name] = new
    return replace(recipe, derive=derive)


def _changed_alike(own: Codebook, before: Codebook, after: Codebook) -> Codebook:
    if own == before:
        return after
    changed = [name for name in {**before.variables, **after.variables} if before.entry(name) != after.entry(name)]
    batteries = own.batteries if before.batteries == after.batteries else after.batteries
    return Codebook({**own.variables, **{name: after.entry(name) for name in changed}}, batteries)
