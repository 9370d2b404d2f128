"""Which lines the sheet has: batteries, variables and answers, as they are folded and searched."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from mcadesk.data.dataset import Variable, value_text
from mcadesk.errors import UserError
from mcadesk.limits import MAX_CATEGORIES
from mcadesk.study.editing.codebook import ordered_answers
from mcadesk.study.editing.shared import battery_name
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import uses_of

EXTREMES = 3


class Line(NamedTuple):
    kind: Literal["battery", "variable", "answer"]
    name: str
    """Of the battery, or else of the variable."""
    answer: str = ""


class Answer(NamedTuple):
    rows: int
    place: int | None
    """From 0, if it can be moved."""
    is_non_response: bool
    is_fixed: bool
    """Whether the file, or its being a box to tick, settles that."""


class Outline:
    """The codebook of one recipe, as lines. Answers are looked at only when they are wanted."""

    def __init__(self, prepared: Prepared) -> None:
        self.prepared, self.codebook = prepared, prepared.recipe.codebook
        self.groups: dict[Line, list[str]] = {}
        """Each battery and each variable outside one, with the variables that it stands for."""
        for name in prepared.in_order:
            battery = battery_name(self.codebook, name)
            self.groups.setdefault(Line("battery", battery) if battery else Line("variable", name), []).append(name)
        self._answers: dict[str, dict[str, Answer]] = {}

    def variables_of(self, line: Line) -> list[str]:
        return self.groups[line] if line.kind == "battery" else [line.name]

    def variable(self, name: str) -> Variable | None:
        """None for a derived variable that is at fault."""
        try:
            return self.prepared.variable(name)
        except UserError:
            return None

    def wording(self, name: str) -> str:
        label = self.prepared.dataset[name].label if name in self.prepared.dataset else ""
        return label or (name if " " in name else "")

    def can_unfold(self, line: Line) -> bool:
        return line.kind == "battery" or (line.kind == "variable" and bool(self.answers(line.name)))

    def answers(self, name: str) -> dict[str, Answer]:
        if name not in self._answers:
            variable, prepared = self.variable(name), self.prepared
            inputs = (variable, prepared.entry(name).order, prepared.recode(name))
            self._answers[name] = prepared.steps.get(
                ("answers of the sheet", name), inputs, lambda: self._answers_of(variable) if variable else {}
            )
        return self._answers[name]

    def lines(self, flipped: Collection[Line], search: str = "", only_used: bool = False) -> list[Line]:
        """Batteries are open, and so are variables with an answer that was searched for, unless they are `flipped`."""
        lines, sought = list[Line](), search.strip().casefold()
        used = {use.variable for use in uses_of(self.prepared.recipe)}
        for group, every in self.groups.items():
            names = [name for name in every if name in used or not only_used]
            is_battery = group.kind == "battery"
            wanted = "" if is_battery and sought in group.name.casefold() else sought
            members = [line for name in names for line in self._lines_of(name, flipped, wanted)]
            lines += [group, *(() if group in flipped else members)] if members and is_battery else members
        return lines

    def _lines_of(self, name: str, flipped: Collection[Line], sought: str) -> Iterator[Line]:
        line = Line("variable", name)
        is_named = not sought or sought in f"{name}\n{self.wording(name)}\n{self.prepared.short_name(name)}".casefold()
        if is_named or self._has_answer(name, sought):
            yield line
            if (line in flipped) == is_named:
                yield from (Line("answer", name, answer) for answer in self.answers(name))

    def _has_answer(self, name: str, sought: str) -> bool:
        variable = self.variable(name)
        answers = variable.categories if variable and len(variable.values) <= MAX_CATEGORIES else ()
        return sought in "\n".join([*answers, *self.prepared.labels(name).values()]).casefold()

    def _answers_of(self, variable: Variable) -> dict[str, Answer]:
        name, size, absent = variable.name, len(variable.values), variable.declared_missing
        places: dict[str, int] = {}
        if size <= MAX_CATEGORIES:
            codes = {answer: code for code, answer in enumerate(variable.categories)}
            places = {answer: place for place, answer in enumerate(ordered_answers(self.prepared, name))}
        elif variable.kind == "numeric":  # Codes for non-response lie at the ends.
            ends = sorted({*range(EXTREMES), *range(size - EXTREMES, size), *absent})
            codes = {
                variable.categories[c] if variable.value_labels else value_text(variable.values[c]): c for c in ends
            }
        else:
            return {}
        battery, dataset = self.codebook.battery_of(name), self.prepared.dataset
        is_box, declared = bool(battery and battery.ticks), dataset[name].declared_missing if name in dataset else ()
        return {
            a: Answer(int(variable.counts[codes[a]]), places.get(a), codes[a] in absent, is_box or codes[a] in declared)
            for a in dict.fromkeys([*places, *codes])
        }
