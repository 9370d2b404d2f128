"""The codebook: plain data, proposed once and then only edited. A name that the data lack is ignored."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

Purpose = Literal["question", "background", "platform", "identifier", "free_text", "design"]


@dataclass(frozen=True)
class Entry:
    """What is known of one variable. Answers are named as in the file."""

    short: str = ""
    """Its name on maps and in lists."""
    purpose: Purpose = "question"
    order: tuple[str, ...] = ()
    """The steps of its scale, if it is one. Its other answers follow them."""
    non_response: tuple[str, ...] = ()
    """Beyond what the file declares."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """Short names of its answers."""
    prefixed: bool | None = None
    """Whether the label of an answer carries the name of the question. By default, if it would be unclear without."""


@dataclass(frozen=True)
class Battery:
    name: str
    variables: tuple[str, ...]
    ticks: bool = False
    """Whether each is a box that is ticked or blank, and is read as yes or no."""
    asked_with: tuple[str, ...] = ()
    """People who ticked nothing were asked, and so say no to each, if they answered all of these."""


@dataclass(frozen=True)
class Codebook:
    variables: Mapping[str, Entry] = field(default_factory=dict)
    batteries: tuple[Battery, ...] = ()

    def entry(self, name: str) -> Entry:
        return self.variables.get(name, _PLAIN)

    def battery_of(self, name: str) -> Battery | None:
        return self._batteries.get(name)

    def with_entries(self, changes: Mapping[str, Mapping[str, Any]]) -> "Codebook":
        """`changes` gives, for some variables, the new values of some fields."""
        entries = {**self.variables, **{name: replace(self.entry(name), **new) for name, new in changes.items()}}
        return replace(self, variables={name: entry for name, entry in entries.items() if entry != _PLAIN})

    def only(self, read: Collection[str], shown: Collection[str]) -> "Codebook":
        """All that is said of the variables `shown`, and the non-response of those that are only `read`."""
        entries = {
            name: e if name in shown else Entry(e.short, e.purpose, (), e.non_response)
            for name, e in self.variables.items()
            if name in read
        }
        batteries = (replace(b, variables=tuple(name for name in b.variables if name in read)) for b in self.batteries)
        return Codebook(entries, tuple(battery for battery in batteries if battery.variables))

    @cached_property
    def _batteries(self) -> dict[str, Battery]:
        return {name: battery for battery in self.batteries for name in battery.variables}


_PLAIN = Entry()
