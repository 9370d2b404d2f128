"""What a check reports."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import CategoryKey, Recipe


@dataclass(frozen=True)
class Change:
    """One line of a fix. It must apply with or without the others."""

    variable: str
    text: str
    edit: Callable[[Prepared], Recipe]


@dataclass(frozen=True)
class Fix:
    label: str
    recipe: Callable[[], Recipe]
    """The recipe with the whole fix applied."""
    changes: tuple[Change, ...] = ()
    """If there are any, the user reviews them and chooses which to apply."""

    @classmethod
    def of(cls, label: str, prepared: Prepared, changes: Iterable[Change]) -> "Fix":
        listed = tuple(changes)
        return cls(label, partial(applied, prepared, listed), listed)


def applied(prepared: Prepared, changes: Iterable[Change]) -> Recipe:
    for change in changes:
        prepared = replace(prepared, recipe=change.edit(prepared))
    return prepared.recipe


@dataclass(frozen=True)
class Finding:
    kind: str
    title: str
    meaning: str
    fixes: tuple[Fix, ...] = ()
    categories: tuple[CategoryKey, ...] = ()
    """The categories concerned, to show on the maps."""
