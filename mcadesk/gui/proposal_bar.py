"""A line above the status bar that says what was proposed for a file that has just been opened."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QSizePolicy, QToolBar, QWidget

from mcadesk.gui.dialogs.boxes import hbox
from mcadesk.gui.shell import Shell
from mcadesk.gui.text import ElidedLabel, message_box
from mcadesk.messages import tr


class ProposalBar(QToolBar):
    """It goes when it is dismissed, or when its project is closed."""

    def __init__(self, window: Shell) -> None:
        super().__init__(tr("What was proposed"), window, movable=False)
        self.hide()
        self._window = window
        self._lines: tuple[str, ...] = ()
        self.label = ElidedLabel(muted=False)
        holder = QWidget()
        holder.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        hbox(self.label, on=holder, margins=(2, 0, 8, 0))
        self.addWidget(holder)
        self.details = self.addAction(tr("Show all"), self._show_all)
        self.dismiss = self.addAction(tr("Dismiss"), self.hide)
        self.setStyleSheet(
            "QToolBar { background: palette(base); border-top: 2px solid palette(accent); padding: 1px; }"
        )
        self.toggleViewAction().setVisible(False)
        window.addToolBar(Qt.ToolBarArea.BottomToolBarArea, self)
        window.pages.currentChanged.connect(self._follow)

    def _follow(self) -> None:
        session = self._window.session
        self._lines = session.project.proposed if session else ()
        self.label.setText(tr("Proposed for this file: {lines}", lines=" ".join(self._lines)))
        self.setVisible(bool(self._lines))

    def _show_all(self) -> None:
        text = tr(
            "Proposed for this file:\n\n{lines}\n\nTo decline any of it, open the file again and click "
            "“Choose the questions”.",
            lines="\n".join(f"• {line}" for line in self._lines),
        )
        message_box(self._window, text, QMessageBox.Icon.Information).open()
