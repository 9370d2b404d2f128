"""Changes of the codebook that reach every analysis of a project."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from mcadesk.codebook.entries import Battery, Codebook, Entry
from mcadesk.project.project import Project
from mcadesk.study.editing.pruning import pruned
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.naming import mentions

SUGGESTED = ("non_response", "order", "short", "prefixed", "purpose")


class Suggestion(NamedTuple):
    topic: str
    """A field of `Entry`, or "batteries"."""
    name: str
    value: Any


def suggestions(project: Project, found: Codebook) -> Iterator[Suggestion]:
    """What the proposed codebook `found` has, and that of the project lacks."""
    own, plain = project.recipe.codebook, Entry()
    for topic in SUGGESTED:
        for name, entry in found.variables.items():
            if getattr(own.entry(name), topic) == getattr(plain, topic) != getattr(entry, topic):
                yield Suggestion(topic, name, getattr(entry, topic))
    used = {mention.variable for each in project.analyses for mention in mentions(each.recipe)}
    taken = {battery.name for battery in own.batteries}
    for battery in found.batteries:
        if battery.name not in taken and not any(map(own.battery_of, battery.variables)):
            # Read as ticks, columns that an analysis uses would lose the answers that it names.
            kept = battery if used.isdisjoint(battery.variables) else Battery(battery.name, battery.variables)
            yield Suggestion("batteries", battery.name, kept)


def with_suggestions(project: Project, accepted: Sequence[Suggestion]) -> Project:
    """Unlike an edit, a proposal leaves each analysis the names, orders and headings that the user gave it."""
    changes: dict[str, dict[str, Any]] = {}
    for topic, name, value in accepted:
        if topic != "batteries":
            changes.setdefault(name, {})[topic] = value
    own = project.recipe.codebook.with_entries(changes)
    codebook = Codebook(own.variables, (*own.batteries, *(s.value for s in accepted if s.topic == "batteries")))
    return project.with_recipes(lambda recipe: replace(recipe, codebook=codebook))


def pruned_if_ticks_changed(before: Project, after: Project) -> Project:
    """A column that joins or leaves a set of ticks has other answers, and no analysis may name the old ones."""

    def boxes(project: Project) -> set[str]:
        return {name for battery in project.recipe.codebook.batteries if battery.ticks for name in battery.variables}

    if boxes(before) == boxes(after):
        return after
    return after.with_recipes(lambda recipe: pruned(Prepared(after.dataset, recipe))[0])
