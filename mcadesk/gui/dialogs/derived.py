"""Dialogs that make a variable from others."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from PySide6.QtWidgets import QLineEdit, QWidget

from mcadesk.codebook.ticks import likely_separator, options_of, tick_list
from mcadesk.data.spelling import free_name
from mcadesk.errors import UserError
from mcadesk.gui.combos import combo
from mcadesk.gui.dialogs.boxes import hbox
from mcadesk.gui.dialogs.form import Form, categorical_names, described
from mcadesk.gui.dialogs.role_names import ROLES
from mcadesk.gui.dialogs.ticks import TickList, tick_box
from mcadesk.gui.session import Session
from mcadesk.study.editing import edits, recoding
from mcadesk.study.recipe.keys import MISSING, Count, Cross, Derivation, Role, Ticked

SEPARATORS = {";": "Semicolon", ",": "Comma", "|": "Bar", "/": "Slash", " ": "Space"}
MOST_OPTIONS = 200


class NewVariable(Form):
    def add_name_and_role(self, roles: Sequence[Role]) -> None:
        self.name = QLineEdit()
        self.role = combo({role: ROLES[role][0] for role in roles})
        self.fields.addRow("Name", self.name)
        self.fields.addRow("Role", self.role)

    def suggest_name(self, name: str) -> None:
        if not self.name.isModified():
            self.name.setText(free_name(name, self.session.prepared.names))

    def derivation(self) -> Derivation:
        raise NotImplementedError

    def apply(self) -> None:
        recipe = recoding.add_variable(
            self.session.prepared, self.name.text(), self.derivation(), self.role.currentData()
        )
        self.session.edit("New variable", recipe)


def factors_to_choose_from(session: Session) -> dict[str, str]:
    if not (names := categorical_names(session.prepared)):
        raise UserError("There is no categorical variable. Cut a numeric one into classes first.")
    return described(session.prepared, names)


class CrossDialog(NewVariable):
    def __init__(self, session: Session, parent: QWidget, variables: Sequence[str]) -> None:
        choices = factors_to_choose_from(session)
        super().__init__(
            session, parent, "Combine two variables", "The new variable has a category for each pair of answers."
        )
        self.first, self.second = (combo(choices, name) for name in [*dict.fromkeys([*variables, *choices]), None][:2])
        self.fields.addRow("First", self.first)
        self.fields.addRow("Second", self.second)
        self.add_name_and_role(["supplementary", "active", "unused"])
        for box in (self.first, self.second):
            box.currentIndexChanged.connect(self._rename)
        self._rename()

    def derivation(self) -> Derivation:
        if self.first.currentData() == self.second.currentData():
            raise UserError("Choose two different variables.")
        return Cross((self.first.currentData(), self.second.currentData()))

    def _rename(self) -> None:
        self.suggest_name(f"{self.first.currentData()} × {self.second.currentData()}")


class CountDialog(NewVariable):
    def __init__(self, session: Session, parent: QWidget, variables: Sequence[str]) -> None:
        choices = factors_to_choose_from(session)
        intro = "For each person, count the questions on the left that got one of the answers on the right."
        super().__init__(session, parent, "Count answers", intro, 600)
        self.variables, self.answers = TickList(choices, variables), TickList()
        self.fields.addRow(hbox(self.variables, self.answers))
        self.add_name_and_role(["quantitative", "supplementary", "active", "unused"])
        self.suggest_name("Count")
        self.variables.changed.connect(self._list_answers)
        self._list_answers()

    def derivation(self) -> Derivation:
        prepared, ticked = self.session.prepared, self.answers.ticked()
        if not ticked:
            raise UserError("Tick some questions, then at least one answer to count.")
        keys = [(name, c) for name in self.variables.ticked() for c in ticked if c in prepared.factor(name).positions]
        return Count(dict(edits.conditions_for(prepared, keys)))  # type: ignore[arg-type]

    def _list_answers(self) -> None:
        factors = map(self.session.prepared.factor, self.variables.ticked())
        self.answers.show_choices({c: c for factor in factors for c in factor.categories}, self.answers.ticked())


class CheckboxDialog(Form):
    def __init__(self, session: Session, parent: QWidget, variables: Sequence[str]) -> None:
        prepared = session.prepared
        names = [v.name for v in prepared.dataset if v.values.dtype == object and v.kind != "date"]
        if not names:
            raise UserError("No column holds text, so none lists ticked options.")
        intro = "For a column whose cells list several options, such as “Radio; TV”. Each becomes a yes/no variable."
        super().__init__(session, parent, "Split a checkbox column", intro)
        likely = chain(variables, (name for name in names if tick_list(prepared.variable(name))))
        self.variable = combo(described(prepared, names), next((name for name in likely if name in names), None))
        tip = "It then counts as “no” for every option, and otherwise as missing."
        self.blank_is_no = tick_box("An empty cell means that nothing was ticked", tip)
        self.separator, self.options = combo(SEPARATORS), TickList()
        self.role = combo({role: ROLES[role][0] for role in ("active", "supplementary", "unused")})
        self.fields.addRow("Column", self.variable)
        self.fields.addRow("Separator", self.separator)
        self.fields.addRow("Options", self.options)
        self.fields.addRow("", self.blank_is_no)
        self.fields.addRow("Role", self.role)
        self.variable.activated.connect(self._guess_separator)
        self.separator.activated.connect(self._list_options)
        self._guess_separator()

    def apply(self) -> None:
        prepared, source = self.session.prepared, self.variable.currentData()
        if not self.options.ticked():
            raise UserError("Tick at least one option.")
        prepared = replace(prepared, recipe=edits.set_role(prepared, [source], "unused"))
        for option in self.options.ticked():
            name = free_name(f"{source}: {option}", prepared.names)
            ticked = Ticked(source, option, self.separator.currentData())
            prepared = replace(prepared, recipe=recoding.add_variable(prepared, name, ticked, self.role.currentData()))
            prepared = replace(prepared, recipe=recoding.label_variable(prepared, name, option))
            if self.blank_is_no.isChecked() and MISSING in prepared.factor(name).categories:
                prepared = replace(prepared, recipe=recoding.merge_categories(prepared, name, ["no", MISSING], "no"))
        self.session.edit("Split checkbox column", prepared.recipe)

    def _guess_separator(self) -> None:
        separator = likely_separator(self.session.prepared.variable(self.variable.currentData()))
        self.separator.setCurrentIndex(self.separator.findData(separator))
        self._list_options()

    def _list_options(self) -> None:
        variable = self.session.prepared.variable(self.variable.currentData())
        self.fields.setRowVisible(self.blank_is_no, bool(variable.counts[-1]))
        options = list(options_of(variable, self.separator.currentData()).items())[:MOST_OPTIONS]
        self.options.show_choices(
            {o: f"{o}  ({count:,})" for o, count in options}, [o for o, count in options if count > 1]
        )
