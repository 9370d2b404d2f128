"""Choosing rows by their answers: for a filter, the supplementary individuals, or a class."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStackedWidget,
    QWidget,
)

from mcadesk.core.arrays import Mask
from mcadesk.data.dataset import value_text
from mcadesk.errors import UserError
from mcadesk.gui.combos import combo
from mcadesk.gui.dialogs.boxes import hbox, vbox
from mcadesk.gui.dialogs.form import Form, described
from mcadesk.gui.dialogs.ticks import TickList
from mcadesk.gui.properties import configured
from mcadesk.gui.session import Session
from mcadesk.gui.text import plain_label
from mcadesk.study.editing import edits
from mcadesk.study.pipeline.derive import can_be_cut
from mcadesk.study.pipeline.factor import answers_of
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import sample_of
from mcadesk.study.recipe.keys import ConditionKey, Names, Range, Recipe
from mcadesk.study.wording import conditions_text

WORDING: dict[ConditionKey, tuple[str, str]] = {
    "filter": ("Filter rows", "Keep only the rows that match. The others take no part."),
    "supplementary_individuals": (
        "Supplementary individuals",
        "Rows that match are placed in the cloud afterwards, without shaping its axes.",
    ),
    "subcloud": (
        "Class-specific analysis",
        "Find the axes of the rows that match, keeping the distances of the whole cloud.",
    ),
}
KEY = Qt.ItemDataRole.UserRole
MOST_ANSWERS_NAMED = 3
MOST_ANSWERS_LISTED = 5000


class ConditionsDialog(Form):
    def __init__(self, session: Session, parent: QWidget, key: ConditionKey, variable: str = "") -> None:
        super().__init__(session, parent, *WORDING[key], width=640)
        self._key, self._conditions = key, dict(getattr(session.recipe, key))
        self._mistyped, self._open_rows = "", _rows_open_to(session.prepared, key)
        self.variables = configured(QListWidget(), uniformItemSizes=True, minimumHeight=250)
        for name, words in described(session.prepared, session.prepared.names).items():
            item = QListWidgetItem(words, self.variables)
            item.setData(KEY, name)
            self._embolden(item)
        search = QLineEdit(placeholderText="Search variables", clearButtonEnabled=True)
        self.answers, self.low, self.high = TickList(), QLineEdit(), QLineEdit()
        ends = QFormLayout(interval := QWidget())
        ends.addRow("From", self.low)
        ends.addRow("Up to and including", self.high)
        self._editors = QStackedWidget()
        self._editors.addWidget(self.answers)
        self._editors.addWidget(interval)
        self.match = combo(
            {False: "All the conditions", True: "Any of the conditions"}, key in session.recipe.match_any
        )
        self.outcome = plain_label()
        self.fields.addRow(hbox((vbox(self.variables, search), 1), (self._editors, 1)))
        self.fields.addRow("A row must meet", self.match)
        self.fields.addRow(self.outcome)
        self.clear_button = self.buttons.addButton("Clear all", QDialogButtonBox.ButtonRole.ResetRole)

        search.textChanged.connect(self._narrow)
        self.variables.currentRowChanged.connect(self._show_variable)
        self.answers.changed.connect(lambda: self._set(self.answers.ticked()))
        for end in (self.low, self.high):
            end.textEdited.connect(lambda: self.attempt(self._set_range))
        self.match.activated.connect(self._count)
        self.clear_button.clicked.connect(self._clear)
        first = variable or next(iter([*self._conditions, *session.recipe.supplementary, *session.prepared.names]))
        self.variables.setCurrentRow(session.prepared.names.index(first))
        self._count()

    def apply(self) -> None:
        if self._mistyped:
            raise UserError(self._mistyped)
        self.session.edit(self.windowTitle(), self._recipe())

    def _recipe(self) -> Recipe:
        return edits.set_conditions(self.session.recipe, self._key, self._conditions, self.match.currentData())

    def _items(self) -> list[QListWidgetItem]:
        return [self.variables.item(row) for row in range(self.variables.count())]

    def _narrow(self, text: str) -> None:
        for item in self._items():
            item.setHidden(text.casefold() not in item.text().casefold())

    def _embolden(self, item: QListWidgetItem) -> None:
        font = item.font()
        font.setBold(item.data(KEY) in self._conditions)
        item.setFont(font)

    def _show_variable(self) -> None:
        prepared, self._mistyped = self.session.prepared, ""
        variable = prepared.variable(self.variables.currentItem().data(KEY))
        wanted = self._conditions.get(variable.name)
        by_range = isinstance(wanted, Range) if wanted else variable.kind == "numeric" and can_be_cut(variable)
        self._editors.setCurrentIndex(int(by_range))
        if by_range:
            known = wanted or Range()
            numbers = variable.value_numbers[variable.value_numbers == variable.value_numbers]
            for line, end, limit in ((self.low, known.min, numbers.min()), (self.high, known.max, numbers.max())):
                line.setText("" if end is None else value_text(end))
                line.setPlaceholderText(value_text(float(limit)))
            return
        merged = prepared.recode(variable.name).merge
        ticked = [
            a for name in wanted or () for a in ([name] if name in variable.categories else merged.get(name, [name]))
        ]
        tally = np.bincount(variable.codes[self._open_rows] + 1, minlength=len(variable.values) + 1)
        counts = dict(zip(answers_of(variable), np.roll(tally, -1).tolist(), strict=False))
        listed = dict.fromkeys([*list(counts)[:MOST_ANSWERS_LISTED], *ticked])
        now = {answer: f" → {name}" for name, answers in merged.items() for answer in answers if answer != name}
        self.answers.show_choices({a: f"{a}{now.get(a, '')}  ({counts.get(a, 0):,})" for a in listed}, ticked)

    def _set_range(self) -> None:
        self._mistyped = "Type a plain number, such as 18 or 2.5, or leave the box empty."
        try:
            ends = [float(text) if (text := line.text().strip()) else None for line in (self.low, self.high)]
        except ValueError:
            ends = [math.nan]
        if any(end is not None and not abs(end) < 1e300 for end in ends):
            raise UserError(self._mistyped)
        self._mistyped = ""
        self._set(Range(*ends) if ends != [None, None] else ())

    def _set(self, wanted: Names | Range) -> None:
        self._conditions = edits.updated(self._conditions, self.variables.currentItem().data(KEY), wanted)
        self._embolden(self.variables.currentItem())
        self._count()

    def _clear(self) -> None:
        self._conditions = {}
        for item in self._items():
            self._embolden(item)
        self._show_variable()
        self._count()

    def _count(self) -> None:
        rows = replace(self.session.prepared, recipe=self._recipe()).rows_matching(self._key)
        if rows is None:
            self.outcome.setText("No condition. Choose a variable, then tick answers or give a range.")
        else:
            words = conditions_text(self._recipe(), self._key, MOST_ANSWERS_NAMED)
            matching, total = (rows & self._open_rows).sum(), self._open_rows.sum()
            self.outcome.setText(
                f"{matching:,} of {total:,} rows match: {words[:400]}"
                if total == len(rows)
                else f"{matching:,} of the {total:,} rows in the analysis match: {words[:400]}"
            )


def _rows_open_to(prepared: Prepared, key: ConditionKey) -> Mask:
    """The rows among which these conditions choose: a class is drawn from the active rows, after the filter."""
    if key == "filter":
        return np.ones(prepared.dataset.rows, dtype=bool)
    recipe = prepared.recipe
    # Without the weight, since a faulty one must not keep the dialog from opening.
    sample = sample_of(replace(prepared, recipe=replace(recipe, subcloud={}, weight="")))
    if key == "supplementary_individuals":
        return sample.placed
    return sample.analysed & (prepared.variable(recipe.weight).numbers() != 0 if recipe.weight else True)
