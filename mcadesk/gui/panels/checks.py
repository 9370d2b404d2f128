"""The findings of the checks, each with its fix."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QToolButton, QVBoxLayout, QWidget

from mcadesk.gui.commands.base import Commands
from mcadesk.gui.dialogs.review import ReviewDialog
from mcadesk.gui.live import LiveView
from mcadesk.gui.properties import configured
from mcadesk.gui.text import plain_label, strong_label, tooltip
from mcadesk.progress import Progress
from mcadesk.study.checks import findings
from mcadesk.study.checks.finding import Finding, Fix
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.results import Results

ALL_CLEAR = "Nothing to report: no rare category, undeclared non-response, dominant question or extreme weight."


class ChecksPanel(LiveView):
    counted = Signal(int)

    def __init__(self, commands: Commands) -> None:
        self._area = configured(QScrollArea(), widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        super().__init__(commands.session, self._area)
        self._commands = commands

    def job(self, results: Results) -> Callable[[Progress], Any]:
        return lambda progress: (results.recipe, findings(results, progress))

    def job_without_results(self) -> Callable[[Progress], Any]:
        return lambda _: (None, [])

    def present(self, value: tuple[Recipe | None, list[Finding]]) -> None:
        recipe, found = value
        layout = QVBoxLayout(page := QWidget())
        layout.setContentsMargins(2, 2, 6, 4)
        for finding in found:
            layout.addWidget(self._card(finding, recipe))
        if not found:
            layout.addWidget(
                plain_label(ALL_CLEAR if recipe else "Checks appear once there is an analysis.", muted=True)
            )
        layout.addStretch()
        self._area.setWidget(page)
        self.counted.emit(len(found))

    def _card(self, finding: Finding, recipe: Recipe | None) -> QFrame:
        card = QFrame()
        card.setProperty("card", True)
        layout, head = QVBoxLayout(card), QHBoxLayout()
        layout.setContentsMargins(8, 6, 8, 8)
        layout.setSpacing(4)
        title = strong_label(finding.title.replace(" %", "\N{NO-BREAK SPACE}%"))
        meaning = plain_label(finding.meaning, muted=True)
        for label in (title, meaning):
            label.setMinimumWidth(60)
        head.addWidget(title, 1)
        if finding.categories:
            show = configured(
                QToolButton(), text="Show", autoRaise=True, toolTip=tooltip("Select these categories in every view.")
            )
            show.clicked.connect(lambda: self.session.select_categories(finding.categories))
            head.addWidget(show, alignment=Qt.AlignmentFlag.AlignTop)
        layout.addLayout(head)
        layout.addWidget(meaning)
        for fix in finding.fixes:
            button = QPushButton(f"{fix.label}…" if fix.changes else fix.label)
            button.clicked.connect(partial(self._apply, fix, recipe))
            layout.addWidget(button)
        return card

    def _apply(self, fix: Fix, recipe: Recipe | None, *_: object) -> None:
        # A fix is built on the recipe that was checked, and would wipe out an edit made since.
        if recipe != self.session.recipe:
            return
        if fix.changes:
            self._commands.open(ReviewDialog, fix)
        else:
            self._commands.edit(fix.label, fix.recipe)
