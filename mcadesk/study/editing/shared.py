"""What the analyses of a project have in common: the codebook, and the derived variables."""

from collections.abc import Collection
from dataclasses import replace

from mcadesk.codebook.entries import Codebook
from mcadesk.study.recipe.keys import CategoryKey, Recipe, Recode
from mcadesk.study.recipe.naming import mentions


def following_codebook(recipe: Recipe, before: Recipe, after: Recipe) -> Recipe:
    """`recipe`, once another analysis has gone from `before` to `after`."""
    if before.codebook != after.codebook:
        recipe = replace(recipe, codebook=_changed_alike(recipe.codebook, before.codebook, after.codebook))
        recipe = _showing_changes(recipe, before.codebook, after.codebook)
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


def without_own_names(
    recipe: Recipe, titles: Collection[str] = (), labels: Collection[CategoryKey] = (), orders: Collection[str] = ()
) -> Recipe:
    """Without the analysis's own names and orders for these, which would hide the codebook's."""
    recodes = {
        name: replace(
            recode,
            label="" if name in titles else recode.label,
            labels={category: text for category, text in recode.labels.items() if (name, category) not in labels},
            order=() if name in orders else recode.order,
        )
        for name, recode in recipe.recode.items()
    }
    return replace(recipe, recode={name: recode for name, recode in recodes.items() if recode != Recode()})


def battery_name(codebook: Codebook, variable: str) -> str:
    return battery.name if (battery := codebook.battery_of(variable)) else ""


def with_battery_headings(recipe: Recipe, before: Codebook, after: Codebook) -> Recipe:
    """A heading that was the name of a battery follows it. One that the user chose stays."""
    if before.batteries == after.batteries:
        return recipe
    now = {battery.variables: battery.name for battery in after.batteries}
    renamed = {battery.name: now.get(battery.variables, battery.name) for battery in before.batteries}
    given = {name: heading for heading, members in recipe.headings.items() for name in members}
    headings: dict[str, tuple[str, ...]] = {}
    for name in dict.fromkeys([*given, *recipe.all_active]):
        old = given.get(name, "")
        if new := battery_name(after, name) if old == battery_name(before, name) else renamed.get(old, old):
            headings[new] = (*headings.get(new, ()), name)
    return replace(recipe, headings=headings)


def _showing_changes(recipe: Recipe, before: Codebook, after: Codebook) -> Recipe:
    pairs = {name: (before.entry(name), after.entry(name)) for name in recipe.recode}
    titles = {name for name, (old, new) in pairs.items() if old.short != new.short}
    labels = {(name, a) for name, (old, new) in pairs.items() for a, _ in old.labels.items() ^ new.labels.items()}
    # Marking a step as non-response takes it off the scale, and moves nothing.
    orders = {
        n for n, (old, new) in pairs.items() if new.order != tuple(a for a in old.order if a not in new.non_response)
    }
    return with_battery_headings(without_own_names(recipe, titles, labels, orders), before, after)


def _changed_alike(own: Codebook, before: Codebook, after: Codebook) -> Codebook:
    if own == before:
        return after
    changed = [name for name in {**before.variables, **after.variables} if before.entry(name) != after.entry(name)]
    batteries = own.batteries if before.batteries == after.batteries else after.batteries
    return Codebook({**own.variables, **{name: after.entry(name) for name in changed}}, batteries)
