"""Editing a label where it stands."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from mcadesk.messages import tr


class LabelEditor(QLineEdit):
    """Lies over a label. Enter or a click elsewhere keeps the text, and Escape drops it."""

    def __init__(self, canvas: QWidget, text: str, box: QRectF, then: Callable[[str], None]) -> None:
        super().__init__(text, canvas)
        self._then: Callable[[str], None] | None = then
        self.setPlaceholderText(tr("Its usual label"))
        self.resize(min(max(round(box.width()) + 40, 160), canvas.width()), self.sizeHint().height())
        x = min(max(round(box.left()) - 4, 0), canvas.width() - self.width())
        self.move(x, max(round(box.center().y()) - self.height() // 2, 0))
        self.editingFinished.connect(self._finish)
        self.selectAll()
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._then = None
            self._finish()
        else:
            super().keyPressEvent(event)
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish()

    def _finish(self) -> None:
        then, self._then = self._then, None
        self.hide()
        self.deleteLater()
        if then:
            then(self.text().strip())
