"""Removing from a recipe the variables, categories and answers that the data no longer have."""

from collections.abc import Collection
from dataclasses import fields, replace
from typing import Any

from mcadesk.errors import UserError, listing
from mcadesk.limits import MAX_CATEGORIES
from mcadesk.messages import marked, tr
from mcadesk.study.editing.edits import updated, with_columns
from mcadesk.study.pipeline.derive import sources_of
from mcadesk.study.pipeline.factor import answers_of, recoded
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import Names, Recipe, Recode, SamplingDesign
from mcadesk.study.recipe.naming import Mention, What, mentions, rewritten

CONDITION_LOST = {
    "filter": marked("The condition on “{variable}” for the filter no longer applies."),
    "supplementary_individuals": marked("The condition on “{variable}” for the supplementary rows no longer applies."),
    "subcloud": marked("The condition on “{variable}” for the class no longer applies."),
}


def pruned(prepared: Prepared) -> tuple[Recipe, list[str]]:
    """The recipe without the names that the data lack, and sentences that tell the user what was lost."""
    pruner = _Pruner(prepared)
    return pruner.prune(), list(dict.fromkeys(pruner.losses))


class _Pruner:
    def __init__(self, prepared: Prepared) -> None:
        self.wanted = prepared.recipe
        self.prepared = replace(prepared, recipe=replace(self.wanted, derive={}, recode={}))
        self.losses: list[str] = []

    def prune(self) -> Recipe:
        wanted = self.wanted
        # Recodes and derivations come first, because they decide which names exist.
        for name in wanted.recode:
            self._add_recode(name)
        for name in wanted.derive:
            self._add_derivation(name)
            self._add_recode(name)
        keys = [f.name for f in fields(wanted) if f.name not in ("derive", "recode", "weight", *CONDITION_LOST)]
        needed = dict.fromkeys(m.variable for m in mentions(wanted, keys) if m.use in ("role", "source"))
        if gone := [name for name in needed if name not in self.prepared and name not in wanted.derive]:
            self.losses.append(tr("No longer in the data: {gone}.", gone=listing(gone, 12)))
        if wanted.weight and not self._is_usable(wanted.weight, "numeric"):
            self.losses.append(
                tr("The weight “{weight}” is gone, so the analysis is now unweighted.", weight=wanted.weight)
            )
            self._change(weight="")
        if not all(self._is_usable(name, "numeric") for name in wanted.design.replicate_weights):
            self.losses.append(tr("Some replicate weights are gone, so the analysis now has no sampling design."))
            self._change(design=SamplingDesign())
        recipe = rewritten(self.prepared.recipe, self._remaining, [*keys, *CONDITION_LOST])
        return recipe if recipe.active == wanted.active else with_columns(recipe, wanted.columns)

    def _change(self, **changes: Any) -> None:
        self.prepared = replace(self.prepared, recipe=replace(self.prepared.recipe, **changes))

    def _remaining(self, mention: Mention) -> Names | None:
        key, what, _, variable, names = mention
        if not self._is_usable(variable, what):
            if key in CONDITION_LOST:
                self.losses.append(tr(CONDITION_LOST[key], variable=variable))
            return None
        if what == "categories":
            # A test goes with the last of its categories: with none, it would test them all.
            return self._kept(variable, names, self.prepared.factor(variable).positions) or None
        return self._kept(variable, names, self.prepared.answers(variable)) if what == "answers" else names

    def _is_usable(self, name: str, what: What) -> bool:
        if name not in self.prepared:
            return False
        try:
            if what == "numeric":
                self.prepared.numeric(name)
            elif what in ("categorical", "categories"):
                self.prepared.factor(name)
        except UserError as error:
            self.losses.append(str(error))
            return False
        return True

    def _kept(self, variable: str, names: Names, known: Collection[str]) -> Names:
        if lost := [name for name in names if name not in known]:
            self.losses.append(tr("“{variable}” no longer has {lost}.", variable=variable, lost=listing(lost)))
        return tuple(name for name in names if name in known)

    def _add_recode(self, name: str) -> None:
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

    def _add_derivation(self, name: str) -> None:
        derivation, before = self.wanted.derive[name], self.prepared
        if all(source in before for source in sources_of(derivation)):
            derivation = rewritten(derivation, lambda m: self._remaining(m) if m.what == "answers" else m.names)
        self._change(derive={**before.recipe.derive, name: derivation})
        try:
            self.prepared.variable(name)
        except UserError as error:
            self.losses.append(tr("“{name}” can no longer be derived. {error}", name=name, error=error))
            self.prepared = before
