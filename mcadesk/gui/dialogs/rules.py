"""Making a variable by if/then rules on others, or changing the rules of one that was made so."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QWidget

from mcadesk.export.wording import rule_text
from mcadesk.gui.dialogs.condition_picker import ConditionPicker
from mcadesk.gui.dialogs.derived import NewVariable
from mcadesk.gui.dialogs.form import likeliest_first
from mcadesk.gui.session import Session
from mcadesk.gui.widgets.boxes import hbox, vbox
from mcadesk.gui.widgets.controls import ENTER_KEYS, configured, line_field, push_button
from mcadesk.gui.widgets.row_table import RowTable
from mcadesk.gui.widgets.text import plain_label, strong_label
from mcadesk.messages import marked, number_text, tr, trn
from mcadesk.study.pipeline.derive import deciding_rules
from mcadesk.study.recipe.derivations import Rule, Rules

NUMBER, CATEGORY, CONDITIONS, ROWS = range(4)
MOST_ANSWERS_NAMED = 4
INTRO = marked(
    "Each row gets the category of the first rule that it meets. A rule can have conditions on several variables, "
    "which must all hold. For “or”, give two rules the same category."
)


class RulesDialog(NewVariable):
    def __init__(self, session: Session, parent: QWidget, variables: Sequence[str]) -> None:
        prepared, first = session.prepared, next(iter(variables), "")
        earlier = prepared.recipe.derive.get(first)
        start = earlier if isinstance(earlier, Rules) else Rules((Rule("", {}),))
        edited, self.rules = start is earlier, list(start.rules)
        title = tr("Rules of {name}", name=first) if edited else tr("New variable by rules")
        super().__init__(session, parent, title, tr(INTRO), 1200)
        # A variable is made only from those that were defined before it.
        names = prepared.names[: prepared.names.index(first)] if edited else prepared.names
        self.picker = ConditionPicker(prepared, names, np.ones(prepared.dataset.rows, dtype=bool))
        self.table = RowTable(tr("Rules"), ["", tr("Category"), tr("If"), tr("Rows")], [NUMBER, ROWS], [])
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.setMinimumHeight(250)
        self.table.setWordWrap(True)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setSectionResizeMode(CONDITIONS, QHeaderView.ResizeMode.Stretch)
        for column, width in ((NUMBER, 30), (CATEGORY, 140), (ROWS, 70)):
            self.table.setColumnWidth(column, width)
        self.category = line_field(tr("Such as “Managers”"), tr("Category of this rule"))
        self.otherwise = configured(line_field(tr("Missing"), tr("Otherwise")), text=start.otherwise)
        self.heading, self.rest, self.doubt = strong_label(""), plain_label(wrap=False), plain_label(muted=True)
        self.add_button = push_button(tr("Add rule"), lambda: self._insert(Rule("", {})))
        self.copy_button = push_button(tr("Duplicate"), lambda: self._insert(self.rules[self.table.currentRow()]))
        self.remove_button = push_button(tr("Remove"), self._remove)
        self.up_button = push_button(tr("Move up"), lambda: self._move(-1))
        self.down_button = push_button(tr("Move down"), lambda: self._move(1))
        buttons = hbox(self.add_button, self.copy_button, self.remove_button, self.up_button, self.down_button, None)
        otherwise = hbox(tr("Otherwise"), (self.otherwise, 1), self.rest)
        left = vbox(strong_label(tr("Rules")), (self.table, 1), buttons, otherwise, self.doubt)
        right = vbox(self.heading, hbox(tr("Category"), self.category), (self.picker, 1))
        self.fields.addRow(hbox((left, 4), 12, (right, 5)))
        self.add_name_and_role()
        self.suggest_name(tr("Type"))
        if edited:
            self.redefine(first, tr("Change rules"))
        self.table.currentCellChanged.connect(self._show_rule)
        self.category.textChanged.connect(self._store)
        self.picker.changed.connect(self._store)
        likely = likeliest_first(prepared, [*prepared.recipe.supplementary, *names])
        self.picker.show_conditions({}, next(name for name in (first, *likely) if name in names))
        self._go_to(0)
        self.category.setFocus()

    def derivation(self) -> Rules:
        self.picker.check()
        return Rules(tuple(rule for rule in self.rules if rule.category or rule.when), self.otherwise.text().strip())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter, typed in the middle of a rule, does not close the dialog."""
        is_enter = event.key() in ENTER_KEYS
        if not (is_enter and (self.focusWidget() is self.category or self.picker.isAncestorOf(self.focusWidget()))):
            super().keyPressEvent(event)

    def _insert(self, rule: Rule) -> None:
        self.rules.insert(row := self.table.currentRow() + 1, rule)
        self._go_to(row)
        self.category.setFocus()
        self.category.selectAll()

    def _remove(self) -> None:
        del self.rules[row := self.table.currentRow()]
        self._go_to(min(row, len(self.rules) - 1))

    def _move(self, step: int) -> None:
        row = self.table.currentRow()
        self.rules.insert(row + step, self.rules.pop(row))
        self._go_to(row + step)

    def _go_to(self, row: int) -> None:
        with QSignalBlocker(self.table):
            self._count()
            self.table.setCurrentCell(row, CATEGORY)
        self._show_rule()

    def _show_rule(self) -> None:
        row = self.table.currentRow()
        self.heading.setText(tr("Rule {number}", number=row + 1))
        with QSignalBlocker(self.category):
            self.category.setText(self.rules[row].category)
        self.picker.show_conditions(self.rules[row].when)
        self.remove_button.setEnabled(len(self.rules) > 1)
        self.up_button.setEnabled(row > 0)
        self.down_button.setEnabled(row < len(self.rules) - 1)

    def _store(self) -> None:
        row = self.table.currentRow()
        self.rules[row] = replace(self.rules[row], category=self.category.text().strip(), when=self.picker.conditions)
        self.attempt(self.picker.check)
        self._count()

    def _count(self) -> None:
        ready = Rules(tuple(rule for rule in self.rules if rule.when))
        first = deciding_rules(ready, self.session.prepared)
        in_doubt, *met, others = np.bincount(first + 1, minlength=len(ready.rules) + 2).tolist()
        self.table.setRowCount(len(self.rules))
        for row, rule in enumerate(self.rules):
            conditions = rule_text(rule, MOST_ANSWERS_NAMED) or tr("Choose a variable, then its answers or a range.")
            count = number_text(met.pop(0), ",") if rule.when else ""
            self.table.set_row(row, [str(row + 1), rule.category, conditions, count])
        self.rest.setText(trn("{count:,} row", "{count:,} rows", others))
        self.doubt.setText(
            trn(
                "{count:,} row stays missing, because it lacks an answer that could have met a rule.",
                "{count:,} rows stay missing, because they lack an answer that could have met a rule.",
                in_doubt,
            )
            if in_doubt
            else ""
        )
