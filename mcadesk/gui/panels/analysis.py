"""The choices that shape the analysis, other than the roles."""

from dataclasses import replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFormLayout, QPushButton

from mcadesk.export.wording import conditions_text
from mcadesk.gui.dialogs.conditions import MOST_ANSWERS_NAMED
from mcadesk.gui.panels.settings import Read, RecipeControls, Write
from mcadesk.gui.properties import having
from mcadesk.gui.text import plain_label
from mcadesk.study import edits
from mcadesk.study.recipe import Recipe

if TYPE_CHECKING:
    from mcadesk.gui.workspace import Workspace

METHODS = {"mca": "MCA", "ca": "Simple CA"}
MISSING = {"passive": "Passive", "category": "Active categories", "exclude": "Leave the rows out"}
WEIGHTS = {"survey": "Survey weight", "counts": "Count of cases"}
THRESHOLDS = {"1/Q": "1/Q", "mean": "Mean eigenvalue"}
MOST_AXES = 100


def _key(name: str) -> tuple[Read, Write]:
    def write(recipe: Recipe, value: Any) -> Recipe:
        return replace(recipe, **{name: value})

    return attrgetter(name), write


class AnalysisPanel(RecipeControls):
    def __init__(self, workspace: "Workspace") -> None:
        super().__init__(workspace.session)
        tip = "MCA maps any number of questions; simple CA maps the table that crosses the active variables."
        self.method = self.choice("Method", METHODS, tip, attrgetter("method"), edits.set_method)
        tip = "How many axes the tables list and the maps can show. The axes themselves do not depend on it."
        self.axes = self.number("Number of axes", 1, MOST_AXES, tip, *_key("axes"))
        tip = "What becomes of gaps and of answers declared missing, such as “Refused”, in active variables."
        self.missing = self.choice("Missing answers", MISSING, tip, *_key("missing"))
        tip = "A survey weight corrects the sample and leaves its size alone; a count stands for that many cases."
        self.weight_kind = self.choice("Kind of weight", WEIGHTS, tip, *_key("weight_kind"))
        tip = (
            "In specific MCA, modified rates count what exceeds this. FactoMineR and GDAtools use 1/Q, soc.ca the mean."
        )
        self.threshold = self.choice("Threshold", THRESHOLDS, tip, *_key("threshold"))

        self._form = QFormLayout(self)
        self._form.setContentsMargins(4, 6, 8, 6)
        self._form.addRow("Method", self.method)
        self._form.addRow("Axes kept", self.axes)
        self._form.addRow("Missing", self.missing)
        self._form.addRow("Weight is a", self.weight_kind)
        self._form.addRow("Threshold", self.threshold)
        self._conditions = {key: plain_label(muted=True) for key in workspace.people.conditions}
        for key, action in workspace.people.conditions.items():
            self._form.addRow(_button(action))
            self._form.addRow(self._conditions[key])
        self._form.addRow(_button(workspace.analyses.name_axes))
        self.follow()

    def follow(self) -> None:
        super().follow()
        recipe = self.session.recipe
        self._form.setRowVisible(self.weight_kind, bool(recipe.weight))
        self._form.setRowVisible(self.threshold, recipe.method == "mca" and not recipe.subcloud)
        for key, label in self._conditions.items():
            label.setText(conditions_text(recipe, key, MOST_ANSWERS_NAMED)[:200])
            label.setMinimumWidth(60)
            self._form.setRowVisible(label, bool(label.text()))


def _button(action: QAction) -> QPushButton:
    button = having(QPushButton(action.text().replace("&", "")), toolTip=action.toolTip())
    button.clicked.connect(action.trigger)
    action.enabledChanged.connect(button.setEnabled)
    button.setEnabled(action.isEnabled())
    return button
