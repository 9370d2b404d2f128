"""A field that names something in the project."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

STYLE = """
QLineEdit { border: 1px solid palette(mid); border-radius: 4px; padding: 2px 3px; background: palette(alternate-base); }
QLineEdit:hover, QLineEdit:focus { border-color: palette(accent); }
"""


class NameField(QLineEdit):
    """Enter or leaving the field gives the name, and Escape gives up what was typed."""

    named = Signal(str)

    def __init__(self, invitation: str) -> None:
        super().__init__(placeholderText=invitation)
        self.setStyleSheet(STYLE)
        self._name = ""
        self.editingFinished.connect(self._finish)

    def show_name(self, name: str) -> None:
        """What is being typed stays."""
        self._name = name
        if not self.isModified() and name != self.text():
            self.setText(name)

    def revert(self) -> None:
        self.setText(self._name)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if self.isModified() and event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
            keys = QKeySequence.StandardKey
            if not self.isModified() and (event.matches(keys.Undo) or event.matches(keys.Redo)):
                return False  # With nothing typed, these are the project's.
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.revert()
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        if self.isModified():
            self.setText(self.text().strip())
            self.setModified(False)
            self.named.emit(self.text())
