"""Commands on rows: those that are selected, and those that meet conditions."""

from dataclasses import replace
from functools import partial

from mcadesk.core.arrays import Mask
from mcadesk.data.spelling import free_name
from mcadesk.errors import UserError
from mcadesk.gui.commands.base import Commands
from mcadesk.gui.commands.variables import VariableCommands
from mcadesk.gui.dialogs.conditions import WORDING, ConditionsDialog
from mcadesk.gui.widgets.actions import Entry, enabled, need
from mcadesk.gui.widgets.dialog import TextForm
from mcadesk.messages import marked, tr
from mcadesk.study.editing import edits
from mcadesk.study.labels import shown_name
from mcadesk.study.methods.base import Capability
from mcadesk.study.recipe.keys import ConditionKey
from mcadesk.study.selection import Selection

NOBODY = marked("Select some people first: click a category, or draw round points in the cloud of individuals.")


class PeopleCommands(Commands):
    def __init__(self, variables: VariableCommands) -> None:
        super().__init__(variables.session, variables.host)
        self._variables = variables
        self.conditions = {
            key: self.action(f"{tr(title)}…", partial(self._ask, key), tr(tip)) for key, (title, tip) in WORDING.items()
        }
        self.profile = self.action(
            tr("&Who are they?"), lambda: self.view_wanted.emit("selection"), tr("What sets them apart.")
        )
        self.save = self.action(
            tr("Save them as a &group…"), self._ask_name, tr("As a yes/no variable, to map, test or filter by.")
        )
        self.set_aside = self.action(
            tr("Make these people s&upplementary"), self._set_aside, tr(WORDING["supplementary_individuals"][1])
        )
        self.analyse = self.action(tr("Analyse them as a c&lass"), self._analyse, tr(WORDING["subcloud"][1]))
        self.clear = self.action(tr("Clear selection"), self.session.clear_selection, keys="Ctrl+Shift+A")
        for each, short in (
            (self.save, tr("Save as a group")),
            (self.set_aside, tr("Make supplementary")),
            (self.analyse, tr("Analyse as a class")),
        ):
            each.setIconText(short)
        rows = need(lambda: self.session.selection.rows is not None, NOBODY)
        people, classes = self.method_gives(Capability.INDIVIDUALS), self.method_gives(Capability.CLASSES)
        variables.changed.connect(self.changed)
        self.require(self.save, rows)
        self.require(
            self.clear, need(lambda: self.session.selection or variables.chosen, marked("Nothing is selected."))
        )
        self.require(self.profile, people, rows)
        self.require(self.set_aside, people, rows)
        self.require(self.analyse, classes, rows)
        self.require(self.conditions["subcloud"], classes)

    def context(self) -> list[Entry]:
        return enabled([self.profile, self.save, self.set_aside, self.analyse])

    @property
    def _rows(self) -> Mask:
        assert self.session.selection.rows is not None
        return self.session.selection.rows

    def _ask(self, key: ConditionKey) -> None:
        self.open(ConditionsDialog, key, next(iter(self._variables.chosen), ""))

    def _ask_name(self) -> None:
        rows = self._rows

        def save(name: str) -> None:
            if not name or name in self.session.prepared:
                raise UserError(tr("Type a name that no variable has yet."))
            recipe, _ = edits.save_group(self.session.prepared, name, rows)
            self.session.edit(
                tr("Save group"), edits.set_role(replace(self.session.prepared, recipe=recipe), [name], "supplementary")
            )

        intro = tr("The selected people become the “yes” of a new supplementary variable.")
        lines = {tr("Name"): free_name(tr("Group"), self.session.prepared.names)}
        TextForm(self.host, tr("Save as a group"), intro, lines, save).open()

    def _set_aside(self) -> None:
        recipe = edits.make_supplementary(self.session.prepared, self._rows, self.session.selection.categories)
        self.session.edit(tr("Make supplementary"), recipe)

    def _analyse(self) -> None:
        project, keys = self.session.project, sorted(self.session.selection.categories)
        recipe = edits.class_specific(self.session.prepared, self._rows, keys)
        answers = ", ".join(shown_name(category) for _, category in keys)[:30]
        name = tr("Class: {answers}", answers=answers) if answers else tr("Class: selection")
        analysis = replace(project.analysis, name=name, recipe=recipe)
        self.session.edit_project(
            tr("Class-specific analysis"), project.with_added(analysis, project.current_figures.values())
        )
        self.session.select(Selection())
