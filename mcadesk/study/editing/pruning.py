"""Fitting a recipe to data that have changed under it, with an account of what no longer fits."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from mcadesk.errors import UserError, listing
from mcadesk.limits import MAX_CATEGORIES
from mcadesk.study.editing.edits import updated, with_columns
from mcadesk.study.pipeline.factor import answers_of, recoded
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import CLUSTERS, MISSING, Count, GroupTest, Names, Range, Recipe, Recode

CONDITION_WORDS = {"filter": "filter", "supplementary_individuals": "supplementary rows", "subcloud": "class"}


def pruned(prepared: Prepared) -> tuple[Recipe, list[str]]:
    """The recipe without what it names in vain, and a sentence for each loss."""
    fitter = _Fitter(prepared)
    return fitter.fit(), fitter.losses


class _Fitter:
    def __init__(self, prepared: Prepared) -> None:
        self.wanted = prepared.recipe
        self.prepared = replace(prepared, recipe=replace(self.wanted, derive={}, recode={}))
        self.losses: list[str] = []

    def fit(self) -> Recipe:
        wanted = self.wanted
        for name in wanted.recode:
            self._fit_recode(name)
        for name in wanted.derive:
            self._fit_derivation(name)
            self._fit_recode(name)
        used = [*wanted.active, *wanted.supplementary, *wanted.quantitative]
        if gone := [name for name in used if name not in self.prepared and name not in wanted.derive]:
            self.losses.append(f"No longer in the data: {listing(gone, 12)}.")
        weight = "".join(self._usable(filter(None, [wanted.weight]), self.prepared.numeric))
        if weight != wanted.weight:
            self.losses.append(f"The weight “{wanted.weight}” is gone, so the analysis is now unweighted.")
        self._change(
            active=self._usable(wanted.active, self.prepared.factor),
            supplementary=self._usable(wanted.supplementary, self.prepared.factor),
            quantitative=self._usable(wanted.quantitative, self.prepared.numeric),
            weight=weight,
            passive=self._categories(wanted.passive),
            kept_active=self._categories(wanted.kept_active),
            headings={h: kept for h, names in wanted.headings.items() if (kept := self._present(names))},
            variable_weights={n: w for n, w in wanted.variable_weights.items() if n in self.prepared},
            crossed_factors=tuple(pair for pair in wanted.crossed_factors if self._present(pair) == pair),
            tests=tuple(filter(None, map(self._test, wanted.tests))),
            discrimination=wanted.discrimination if self._can_predict() else None,
            **{key: self._conditions(getattr(wanted, key), words) for key, words in CONDITION_WORDS.items()},
        )
        recipe = self.prepared.recipe
        return recipe if recipe.active == wanted.active else with_columns(recipe, wanted.columns)

    def _change(self, **changes: Any) -> None:
        self.prepared = replace(self.prepared, recipe=replace(self.prepared.recipe, **changes))

    def _present(self, names: Names) -> Names:
        return tuple(name for name in names if name in self.prepared)

    def _usable(self, names: Any, read: Any) -> Names:
        usable = []
        for name in self._present(tuple(names)):
            try:
                read(name)
                usable.append(name)
            except UserError as error:
                self.losses.append(str(error))
        return tuple(usable)

    def _kept(self, variable: str, names: Names, known: Collection[str]) -> Names:
        loss = f"“{variable}” no longer has {listing(name for name in names if name not in known)}."
        if any(name not in known for name in names) and loss not in self.losses:
            self.losses.append(loss)
        return tuple(name for name in names if name in known)

    def _fit_recode(self, name: str) -> None:
        if name not in self.prepared or name not in self.wanted.recode:
            return
        recode, variable = self.wanted.recode[name], self.prepared.variable(name)
        fitted = Recode(label=recode.label)
        if len(variable.values) <= MAX_CATEGORIES:
            answers = set(answers_of(variable))
            merge = {new: kept for new, old in recode.merge.items() if (kept := self._kept(name, old, answers))}
            known = recoded(variable, Recode(merge)).positions
            order = tuple(category for category in recode.order if category in known)
            fitted = Recode(merge, order, recode.label, {c: text for c, text in recode.labels.items() if c in known})
        self._change(recode=updated(self.prepared.recipe.recode, name, fitted, Recode()))

    def _fit_derivation(self, name: str) -> None:
        derivation, before = self.wanted.derive[name], self.prepared
        if isinstance(derivation, Count) and all(source in before for source in derivation.answers):
            derivation = Count({source: self._answers(source, old) for source, old in derivation.answers.items()})
        self._change(derive={**before.recipe.derive, name: derivation})
        try:
            self.prepared.variable(name)
        except UserError as error:
            self.losses.append(f"“{name}” can no longer be derived. {error}")
            self.prepared = before

    def _answers(self, variable: str, names: Names) -> Names:
        known = {MISSING, *self.prepared.variable(variable).categories, *self.prepared.recode(variable).merge}
        return self._kept(variable, names, known)

    def _categories(self, lists: Mapping[str, Names]) -> dict[str, Names]:
        usable = self._usable(lists, self.prepared.factor)
        kept = {name: self._kept(name, lists[name], self.prepared.factor(name).positions) for name in usable}
        return {name: categories for name, categories in kept.items() if categories}

    def _can_predict(self) -> bool:
        predicted = self.wanted.discrimination
        return predicted is not None and predicted.variable in (CLUSTERS, *self.prepared.names)

    def _test(self, test: GroupTest) -> GroupTest | None:
        """A test goes with the last of the groups that it names, rather than turn into another test."""
        sides = []
        for variable, groups in (
            (test.variable, test.categories),
            (test.against_variable or test.variable, test.against),
        ):
            if variable == CLUSTERS:
                sides.append(groups)
            elif not self._usable([variable], self.prepared.factor):
                return None
            else:
                sides.append(self._kept(variable, groups, self.prepared.factor(variable).positions))
            if groups and not sides[-1]:
                return None
        return replace(test, categories=sides[0], against=sides[1])

    def _conditions(self, conditions: Mapping[str, Names | Range], words: str) -> dict[str, Names | Range]:
        kept: dict[str, Names | Range] = {}
        for name, wanted in conditions.items():
            if name in self.prepared and not isinstance(wanted, Range):
                kept[name] = self._answers(name, wanted)
            elif self._usable([name], self.prepared.numeric):
                kept[name] = wanted
            else:
                self.losses.append(f"The condition on “{name}” for the {words} no longer applies.")
        return kept
