"""Edits of the codebook. Each returns the next recipe, and `Project.with_recipe` takes it to the other analyses."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from mcadesk.codebook.entries import Battery, Codebook
from mcadesk.codebook.scales import is_aside
from mcadesk.codebook.ticks import is_box
from mcadesk.errors import UserError
from mcadesk.limits import MAX_CATEGORIES
from mcadesk.messages import tr
from mcadesk.study.editing.edits import by_variable, updated
from mcadesk.study.editing.shared import battery_name, with_battery_headings, without_own_names
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import CategoryKey, Names, Recipe


def set_short_names(recipe: Recipe, names: Mapping[str, str]) -> Recipe:
    return without_own_names(set_field(recipe, "short", names), titles=names)


def set_answer_names(recipe: Recipe, names: Mapping[CategoryKey, str]) -> Recipe:
    labels: dict[str, Mapping[str, str]] = {}
    for (variable, answer), text in names.items():
        labels[variable] = updated(labels.get(variable, recipe.codebook.entry(variable).labels), answer, text, "")
    return without_own_names(set_field(recipe, "labels", labels), labels=names)


def set_field(recipe: Recipe, field: str, values: Mapping[str, Any]) -> Recipe:
    """Set one field of `Entry` for some variables."""
    changes = {name: {field: value} for name, value in values.items()}
    return replace(recipe, codebook=recipe.codebook.with_entries(changes))


def ordered_answers(prepared: Prepared, name: str) -> Names:
    """The real answers of a variable, in the order that the analysis has them."""
    answers, order = dict.fromkeys(prepared.variable(name).real_answers), prepared.entry(name).order
    if prepared.recode(name).order:
        order = tuple(answer for members in prepared.factor(name).members for answer in members)
    return tuple(dict.fromkeys([*(step for step in order if step in answers), *answers]))


def sharing_answers(prepared: Prepared, name: str, answers: Collection[str]) -> Names:
    """This variable, and the others of its battery that have any of these answers."""
    battery = prepared.recipe.codebook.battery_of(name)
    others = (prepared.variable(other) for other in (battery.variables if battery else ()) if other in prepared)
    sharing = (v.name for v in others if len(v.values) <= MAX_CATEGORIES and not {*answers}.isdisjoint(v.categories))
    return tuple(dict.fromkeys([name, *sharing]))


def set_order(prepared: Prepared, name: str, order: Sequence[str]) -> Recipe:
    """For its whole battery. An answer that `order` lacks keeps its place."""
    orders = {}
    for variable in sharing_answers(prepared, name, order):
        answers = ordered_answers(prepared, variable)
        moving = iter([answer for answer in order if answer in answers])
        steps = [next(moving) if answer in order else answer for answer in answers]
        # "Other" at the end is no step of the scale, and follows the steps anyway.
        is_plain = [not is_aside(step) for step in steps]
        orders[variable] = tuple(steps[:-1] if is_plain.count(False) == 1 and not is_plain[-1] else steps)
    return without_own_names(set_field(prepared.recipe, "order", orders), orders=orders)


def placed(answers: Names, places: Mapping[str, int]) -> Names:
    """With some answers at new places, counted from 0. The others keep their order."""
    order = [answer for answer in answers if answer not in places]
    for answer in sorted(places, key=places.__getitem__):
        order.insert(max(places[answer], 0), answer)
    return tuple(order)


def set_non_response(prepared: Prepared, marks: Mapping[CategoryKey, bool]) -> Recipe:
    """For the whole battery of each variable."""
    spread = {(other, a): on for (name, a), on in marks.items() for other in sharing_answers(prepared, name, [a])}
    return mark_non_response(prepared, spread)


def mark_non_response(prepared: Prepared, marks: Mapping[CategoryKey, bool]) -> Recipe:
    """For these answers alone. Non-response is no step of a scale."""
    changes = {}
    for name, answers in by_variable(marks).items():
        entry = prepared.entry(name)
        absent = tuple(a for a in dict.fromkeys([*entry.non_response, *answers]) if marks.get((name, a), True))
        changes[name] = {"non_response": absent, "order": tuple(step for step in entry.order if step not in absent)}
    return replace(prepared.recipe, codebook=prepared.recipe.codebook.with_entries(changes))


def set_batteries(prepared: Prepared, homes: Mapping[str, str]) -> Recipe:
    """Put each variable in the battery of that name, which may be new, or in none if the name is empty."""
    recipe = prepared.recipe
    homes = {name: home for name, home in homes.items() if home != battery_name(recipe.codebook, name)}
    batteries = {battery.name: battery for battery in recipe.codebook.batteries}
    for name, home in homes.items():
        _check_move(prepared, name, batteries.get(home))
    batteries |= {home: Battery(home, ()) for home in homes.values() if home and home not in batteries}
    place = {name: position for position, name in enumerate(prepared.in_order)}

    def refilled(battery: Battery) -> Battery:
        members = [name for name in battery.variables if name not in homes]
        if joining := [name for name, home in homes.items() if home == battery.name]:
            members = sorted([*members, *joining], key=lambda name: place.get(name, len(place)))
        return replace(battery, variables=tuple(members))

    return _with_batteries(recipe, [each for each in map(refilled, batteries.values()) if each.variables])


def _check_move(prepared: Prepared, name: str, target: Battery | None) -> None:
    """A set of ticks decides how its columns are read."""
    title, source = prepared.title(name), prepared.recipe.codebook.battery_of(name)
    if target and target.ticks:
        if not (name in prepared.dataset and is_box(prepared.dataset[name])):
            message = tr(
                "“{battery}” is a set of boxes to tick, and “{name}” is not one. Choose another battery.",
                battery=target.name,
                name=title,
            )
            raise UserError(message)
    elif source and source.ticks and prepared.recipe.role(name) != "unused":
        raise UserError(tr("“{name}” is read as yes or no only in its set of ticks. Make it unused first.", name=title))


def rename_batteries(recipe: Recipe, names: Mapping[str, str]) -> Recipe:
    batteries = [replace(each, name=names.get(each.name, each.name)) for each in recipe.codebook.batteries]
    for name in names.values():
        if not name:
            raise UserError(tr("A battery needs a name. To do away with it, choose Ungroup."))
        if sum(battery.name == name for battery in batteries) > 1:
            raise UserError(tr("Another battery is called “{name}”. Choose another name.", name=name))
    return _with_batteries(recipe, batteries)


def _with_batteries(recipe: Recipe, batteries: Sequence[Battery]) -> Recipe:
    codebook = Codebook(recipe.codebook.variables, tuple(batteries))
    return with_battery_headings(replace(recipe, codebook=codebook), recipe.codebook, codebook)
