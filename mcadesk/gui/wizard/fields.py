"""Small widgets that the wizard's panels share."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFormLayout, QLabel, QLineEdit, QWidget

from mcadesk.gui.widgets.controls import ENTER_KEYS
from mcadesk.gui.widgets.text import tooltip
from mcadesk.messages import tr

_TYPING_PAUSE_MS = 400


def add_field(form: QFormLayout, text: str, field: QWidget) -> None:
    """Adds a row whose label has a common width, so that the fields of stacked panels line up."""
    label = QLabel(text)
    label.setBuddy(field)
    label.setMinimumWidth(label.fontMetrics().horizontalAdvance(tr("&Decimal mark").replace("&", " ")))
    form.addRow(label, field)


class CodesEdit(QLineEdit):
    """Missing codes, between commas; or between semicolons, when a code holds a comma."""

    codes_edited = Signal(object)

    def __init__(self, tip: str) -> None:
        super().__init__()
        self.setPlaceholderText(tr("such as 9, 99, Refused"))
        self.setToolTip(tooltip(" ".join([tip, tr("Put commas between them, or semicolons if one holds a comma.")])))
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._announce)
        self.textEdited.connect(lambda: self._pause.start())
        self.editingFinished.connect(self.flush)

    def codes(self) -> tuple[str, ...]:
        text = self.text()
        return tuple(dict.fromkeys(filter(None, map(str.strip, text.split(";" if ";" in text else ",")))))

    def show_codes(self, codes: tuple[str, ...]) -> None:
        if codes != self.codes() and not self._pause.isActive():
            self.setText("; ".join(codes) + ";" if any("," in code for code in codes) else ", ".join(codes))

    def flush(self) -> None:
        """Announce what was typed without waiting for the pause."""
        if self._pause.isActive():
            self._pause.stop()
            self._announce()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in ENTER_KEYS:
            event.accept()  # Return applies the codes; it does not finish the import.

    def _announce(self) -> None:
        self.codes_edited.emit(self.codes())
