"""Commands on the selected categories, wherever they were picked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from mcadesk.gui.commands.base import Commands
from mcadesk.gui.commands.people import PeopleCommands
from mcadesk.gui.widgets.actions import Entry, enabled, need
from mcadesk.gui.widgets.dialog import TextForm
from mcadesk.gui.widgets.macos import naming_key
from mcadesk.gui.widgets.text import menu_text
from mcadesk.messages import marked, tr
from mcadesk.study.editing import edits, recoding
from mcadesk.study.editing.recoding import Group
from mcadesk.study.labels import shown_name
from mcadesk.study.pipeline.active_table import passive_categories
from mcadesk.study.recipe.keys import CategoryKey, Names, Recipe
from mcadesk.tables import glossary

MOST_PARTNERS = 30


class CategoryCommands(Commands):
    def __init__(self, people: PeopleCommands) -> None:
        super().__init__(people.session, people.host)
        self._people = people
        self.merge = self.action(tr("&Merge categories"), self._merge, tr("You can also drag one onto another."), "M")
        self.split = self.action(tr("&Split category"), self._split, tr("Back into the answers of the file."))
        self.rename = self.action(tr("Re&name category…"), self._ask_name, keys="F2")
        self.passive = self.action(tr("Make &passive"), self._toggle_passive, tr(glossary.PASSIVE), "P")
        self._is_passive = False
        self.passive_everywhere = self.action(tr("Make passive in e&very question"), self._passive_everywhere)
        self._partners = QMenu(tr("Merge with"), self.host)
        self.keyed = [self.merge, self.rename, self.passive]
        active = need(self._active_keys, marked("Select categories of active questions first."))
        several = marked("Select two or more categories of one variable first.")
        one = marked("Select one category first.")
        self.require(self.merge, need(lambda: any(len(names) > 1 for names in self._selected.values()), several))
        self.require(self.split, need(self._has_merged, marked("Select a category that was made by merging first.")))
        self.require(self.rename, need(lambda: len(self.session.selection.categories) == 1, one))
        self.require(self.passive, active)
        self.require(self.passive_everywhere, active)
        self.changed.connect(self._show_passive)

    def context(self) -> list[Entry]:
        own = enabled([self.merge, self.split, self.rename, self.passive, self.passive_everywhere])
        return [*self._merge_menu(), *own, None, *self._people.context()]

    def set_passive(self, keys: Sequence[CategoryKey], passive: bool) -> None:
        self.edit(
            tr("Make passive") if passive else tr("Make active"),
            lambda: edits.set_passive(self.session.prepared, keys, passive),
        )

    def merge_these(self, variable: str, names: Sequence[str]) -> None:
        self._regroup(tr("Merge"), {variable: tuple(names)}, recoding.merged)

    def move(self, variable: str, names: Sequence[str], position: int) -> None:
        self._regroup(
            tr("Reorder"), {variable: tuple(names)}, lambda groups, names: recoding.moved(groups, names, position)
        )

    @property
    def _selected(self) -> dict[str, Names]:
        return edits.by_variable(sorted(self.session.selection.categories))

    def _merge_menu(self) -> list[Entry]:
        """With one category selected, the others of its variable to merge it with."""
        if len(keys := self.session.selection.categories) != 1:
            return []
        ((variable, category),) = keys
        others = [name for name in self.session.prepared.factor(variable).categories if name != category]
        self._partners.clear()
        for other in others[:MOST_PARTNERS]:
            self._partners.addAction(
                menu_text(shown_name(other)), partial(self.merge_these, variable, [category, other])
            )
        return [self._partners] if others else []

    def _active_keys(self) -> list[CategoryKey]:
        return [key for key in sorted(self.session.selection.categories) if key[0] in self.session.recipe.active]

    def _has_merged(self) -> bool:
        factors = {variable: self.session.prepared.factor(variable) for variable in self._selected}
        return any(factors[v].members[factors[v].position(c)] != (c,) for v, c in self.session.selection.categories)

    def _show_passive(self) -> None:
        prepared, active = self.session.prepared, self._active_keys()
        factors = {variable: prepared.factor(variable) for variable in edits.by_variable(active)}
        passive = {variable: passive_categories(prepared, factor) for variable, factor in factors.items()}
        self._is_passive = bool(active) and all(passive[v][factors[v].position(c)] for v, c in active)
        self.passive.setText(naming_key(tr("Make &active") if self._is_passive else tr("Make &passive"), "P"))

    def _regroup(
        self, text: str, chosen: dict[str, Names], change: Callable[[list[Group], Names], list[Group]]
    ) -> None:
        def regrouped() -> Recipe:
            prepared = self.session.prepared
            for variable, names in chosen.items():
                groups = change(recoding.groups_of(prepared, variable), names)
                prepared = replace(prepared, recipe=recoding.with_groups(prepared, variable, groups))
            return prepared.recipe

        self.edit(text, regrouped)

    def _merge(self) -> None:
        self._regroup(tr("Merge"), self._selected, recoding.merged)

    def _split(self) -> None:
        self._regroup(tr("Split"), self._selected, recoding.split)

    def _toggle_passive(self) -> None:
        self.set_passive(self._active_keys(), not self._is_passive)

    def _passive_everywhere(self) -> None:
        names = {category for _, category in self._active_keys()}
        factors = map(self.session.prepared.factor, self.session.recipe.active)
        self.set_passive([(factor.name, c) for factor in factors for c in factor.categories if c in names], True)

    def _ask_name(self) -> None:
        ((variable, category),) = self.session.selection.categories

        def rename(name: str, label: str) -> None:
            name = category if name == shown_name(category) else name
            groups = recoding.renamed(recoding.groups_of(self.session.prepared, variable), category, name)
            groups = [replace(group, label=label) if group.name == name else group for group in groups]
            self.session.edit(tr("Rename"), recoding.with_groups(self.session.prepared, variable, groups))

        lines = {
            tr("Name"): shown_name(category),
            tr("Map label"): self.session.prepared.labels(variable).get(category, ""),
        }
        intro = tr("The name is used everywhere. A map label, if given, stands for it on maps.")
        TextForm(self.host, tr("Rename category"), intro, lines, rename).open()
