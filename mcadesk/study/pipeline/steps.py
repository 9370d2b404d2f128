"""A cache of recent computations, so that an edit redoes only the steps it touches."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")
KEPT = 2
"""Results for each step: the present one, and the one that Undo goes back to."""


class Steps:
    """Inputs are compared by equality; datasets, factors and the results of other steps compare by identity.

    Threads may share it: an entry is replaced whole, and the worst outcome of a race is work done twice.
    """

    def __init__(self) -> None:
        self._recent: dict[Hashable, list[tuple[object, Any]]] = {}

    def get(self, step: Hashable, inputs: object, compute: Callable[[], T]) -> T:
        recent = self._recent.get(step, [])
        entry = next((entry for entry in recent if entry[0] == inputs), None) or (inputs, compute())
        self._recent[step] = [entry, *(other for other in self._recent.get(step, []) if other is not entry)][:KEPT]
        return entry[1]

    def copy(self) -> "Steps":
        """It knows what this one does, and learns apart from it."""
        other = Steps()
        other._recent = dict(self._recent)
        return other

    def recent(self, step: Hashable) -> list[Any]:
        return [result for _, result in self._recent.get(step, [])]

    def knows(self, step: Hashable, inputs: object) -> bool:
        return any(known == inputs for known, _ in self._recent.get(step, []))
