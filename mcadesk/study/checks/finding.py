"""What a check reports."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from mcadesk.messages import tr
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import CategoryKey, Recipe

Edit = Callable[[Prepared], Recipe]


class Severity(IntEnum):
    NOTE = 0
    """Good to know when reading the map."""
    WARNING = 1
    """It may distort the results."""
    SERIOUS = 2
    """The first map misleads."""


@dataclass(frozen=True)
class Change:
    """One line of a fix. It must apply with or without any other change, of this finding or of another."""

    variable: str
    """Empty if it concerns the whole analysis."""
    text: str
    edit: Edit


@dataclass(frozen=True)
class Fix:
    label: str
    changes: tuple[Change, ...]

    @classmethod
    def single(cls, label: str, edit: Edit) -> "Fix":
        return cls(label, (Change("", label, edit),))

    @classmethod
    def setting(cls, label: str, **keys: Any) -> "Fix":
        """A fix that sets these keys of the recipe."""
        return cls.single(label, lambda prepared: replace(prepared.recipe, **keys))


def applied(prepared: Prepared, changes: Iterable[Change]) -> Recipe:
    for change in changes:
        prepared = replace(prepared, recipe=change.edit(prepared))
    return prepared.recipe


@dataclass(frozen=True)
class Finding:
    kind: str
    severity: Severity
    title: str
    meaning: str
    fixes: tuple[Fix, ...] = ()
    """Alternatives, the best first."""
    categories: tuple[CategoryKey, ...] = ()
    """The categories concerned, to show on the maps."""
    subject: tuple[str | int, ...] = ()
    """What else it is about, such as a variable's name or an axis. Never shown text."""
    dismissed: bool = False

    @property
    def key(self) -> str:
        """What a dismissal names. It changes with the subject and the severity, and quotes nothing of the data."""
        about = json.dumps([self.severity, sorted(self.categories), self.subject])
        return f"{self.kind}:{hashlib.sha256(about.encode()).hexdigest()[:10]}"

    @property
    def listed_title(self) -> str:
        """For reports, which list the dismissed findings too."""
        return tr("{title} (dismissed)", title=self.title) if self.dismissed else self.title


def with_dismissal(recipe: Recipe, finding: Finding, dismissed: bool) -> Recipe:
    others = tuple(key for key in recipe.dismissed if key != finding.key)
    return replace(recipe, dismissed=(*others, finding.key) if dismissed else others)
