"""A dataset with the derived variables and recodes of a recipe, which are made on demand."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from mcadesk.codebook.applying import as_yes_or_no, asked, with_non_response
from mcadesk.codebook.entries import Battery, Entry
from mcadesk.core.arrays import Mask
from mcadesk.data.dataset import GAP, Dataset, Variable
from mcadesk.errors import NO_SUCH_ANSWER, UserError, unknown
from mcadesk.messages import tr
from mcadesk.study.pipeline.derive import derived
from mcadesk.study.pipeline.factor import Factor, recoded
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.pipeline.titles import distinctive_labels
from mcadesk.study.recipe.derivations import Range
from mcadesk.study.recipe.keys import MISSING, ConditionKey, Names, Recipe, Recode
from mcadesk.study.recipe.naming import mentions

LONGEST_TITLE = 28
_UNCHANGED = Recode()


@dataclass(frozen=True, eq=False)
class Prepared:
    dataset: Dataset
    recipe: Recipe
    steps: Steps = field(default_factory=Steps)

    @property
    def names(self) -> Names:
        return (*self.dataset.names, *self.recipe.derive)

    @property
    def in_order(self) -> Names:
        """The same, with each derived variable after the last column that it is made from."""
        place = {name: position for position, name in enumerate(self.dataset.names)}
        for name, derivation in self.recipe.derive.items():
            place[name] = max((place.get(each.variable, 0) for each in mentions(derivation)), default=len(place))
        return tuple(sorted(place, key=place.__getitem__))

    def __contains__(self, name: str) -> bool:
        return name in self.dataset or name in self.recipe.derive

    def variable(self, name: str) -> Variable:
        """A variable of the file or a derived one, before any merge."""
        if name not in self:
            raise self.dataset.unknown(name, self.names)
        if name not in self.recipe.derive:
            battery = self.recipe.codebook.battery_of(name)
            return self._box(name, battery) if battery and battery.ticks else self._column(name)
        if name in self.dataset:
            raise UserError(
                tr("The derived variable “{name}” has the name of a variable of the file. Rename it.", name=name)
            )
        derivation, order = self.recipe.derive[name], list(self.recipe.derive)
        sources = {mention.variable: mention.what for mention in mentions(derivation)}
        for source in sources:
            if source in order[order.index(name) :]:
                raise UserError(
                    tr(
                        "“{name}” is derived from “{source}”, which must therefore be defined before it.",
                        name=name,
                        source=source,
                    )
                )
        read = [self.factor(each) if what == "categorical" else self.variable(each) for each, what in sources.items()]
        inputs = (self.dataset, derivation, read)
        return self._cleaned(self.steps.get(("derive", name), inputs, lambda: derived(name, derivation, self)))

    def _column(self, name: str) -> Variable:
        return self._cleaned(self.dataset[name])

    def _cleaned(self, variable: Variable) -> Variable:
        if not (answers := self.entry(variable.name).non_response):
            return variable
        return self.steps.get(
            ("cleaned", variable.name), (variable, answers), lambda: with_non_response(variable, answers)
        )

    def _box(self, name: str, battery: Battery) -> Variable:
        columns = [
            [self._column(each) for each in names if each in self.dataset]
            for names in (battery.variables, battery.asked_with)
        ]
        seen = self.steps.get(("asked", battery.variables), columns, lambda: asked(*columns))
        return self.steps.get(("box", name), columns, lambda: as_yes_or_no(self._column(name), seen))

    def entry(self, name: str) -> Entry:
        return self.recipe.codebook.entry(name)

    def numeric(self, name: str) -> Variable:
        variable = self.variable(name)
        if np.isnan(variable.value_numbers).all():
            raise UserError(
                tr("“{name}” holds no numbers, so it cannot be used as numeric. Give it another role.", name=name)
            )
        return variable

    def factor(self, name: str) -> Factor:
        variable, recode = self.variable(name), self.recode(name)
        inputs = (variable, recode.merge, recode.order, scale := self.entry(name).order)
        return self.steps.get(("factor", name), inputs, lambda: recoded(variable, recode, scale))

    def recode(self, name: str) -> Recode:
        return self.recipe.recode.get(name, _UNCHANGED)

    def labels(self, name: str) -> Mapping[str, str]:
        """What maps call some of its categories."""
        return {**self.entry(name).labels, **self.recode(name).labels}

    def answers(self, name: str) -> set[str]:
        """What a condition may name: the answers of the file, the gap and the merged categories."""
        return {MISSING, *self.variable(name).categories, *self.recode(name).merge}

    def wording(self, name: str) -> str:
        """The wording of the question, from its label or else its name, without the stem that a battery shares."""

        def shorten() -> dict[str, str]:
            short = distinctive_labels([v.label or v.name for v in self.dataset])
            pairs = zip(self.dataset, short, strict=True)
            return {v.name: text for v, text in pairs if v.label or (text != v.name and " " in v.name)}

        return self.steps.get("wording", self.dataset, shorten).get(name, "")

    def short_name(self, name: str) -> str:
        """The analysis's own, or else the codebook's. Empty if it has none."""
        return self.recode(name).label or self.entry(name).short

    def title(self, name: str, longest: int = LONGEST_TITLE) -> str:
        """What a map calls the variable: its short name, else the file's label if that is short, else its name."""
        if short := self.short_name(name):
            return short
        return label if 0 < len(label := self.wording(name)) <= max(longest, len(name) - 1) else name

    def rows_with(self, name: str, wanted: Names | Range) -> Mask:
        """The rows that give one of these answers, or a number in this range. A merged category means its answers."""
        variable = self.variable(name)
        if isinstance(wanted, Range):
            numbers = self.numeric(name).value_numbers
            low = -np.inf if wanted.min is None else wanted.min
            high = np.inf if wanted.max is None else wanted.max
            return ((numbers >= low) & (numbers <= high))[variable.codes]
        code_of = {MISSING: GAP} | {answer: code for code, answer in enumerate(variable.categories)}
        merged = self.recode(name).merge
        chosen = np.zeros(len(variable.values) + 1, dtype=bool)
        for category in wanted:
            for answer in [category] if category in code_of else merged.get(category, [category]):
                if answer not in code_of:
                    raise unknown(NO_SUCH_ANSWER, answer, [*variable.categories, *merged], variable=name)
                chosen[code_of[answer]] = True
        return chosen[variable.codes]

    def rows_matching(self, key: ConditionKey) -> Mask | None:
        """The rows that meet the conditions under this key, or None if there are no conditions."""
        masks = [self.rows_with(name, wanted) for name, wanted in getattr(self.recipe, key).items()]
        if not masks:
            return None
        return np.any(masks, axis=0) if key in self.recipe.match_any else np.all(masks, axis=0)
