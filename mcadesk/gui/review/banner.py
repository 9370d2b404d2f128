"""One line that names the most serious finding, and opens the review."""

from PySide6.QtWidgets import QFrame, QPushButton

from mcadesk.gui.commands.base import Commands
from mcadesk.gui.dialogs.boxes import hbox
from mcadesk.gui.panels.checks import ChecksPanel
from mcadesk.gui.text import ElidedLabel
from mcadesk.messages import tr
from mcadesk.study.checks import findings
from mcadesk.study.checks.finding import Finding


class ReviewBanner(QFrame):
    """It hides itself while there is nothing to say."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._commands, self._session = commands, commands.session
        self.label, self.button = ElidedLabel(muted=False), QPushButton(tr("Review…"))
        self.action = commands.action(tr("Review the findings…"), self._open)
        hbox((self.label, 1), self.button, on=self, margins=(6, 1, 4, 1))
        self.button.clicked.connect(self._open)
        self._session.results_changed.connect(self._check)
        self.hide()

    def _check(self) -> None:
        if results := self._session.results:
            self._session.slow.submit(lambda progress: findings(results, progress), self._show, lambda _: None)

    def _show(self, found: list[Finding]) -> None:
        self.label.setText(found[0].title if found else "")
        self.setVisible(bool(found))

    def _open(self) -> None:
        self._panel = ChecksPanel(self._commands)
        self._panel.show()
