"""The slim row of tools above a figure."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QToolButton, QWidget

from mcadesk.gui.icons import icon
from mcadesk.gui.keyboard import finish_typing
from mcadesk.gui.text import ElidedLabel, tooltip

NARROW = 560
"""Below this width the tools lose their names."""
ICON = 16


class ToolStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(4, 1, 4, 1)
        self._row.setSpacing(1)
        self._buttons: list[QToolButton] = []
        self.pan = self._add("move", "Move", "Drag to move the map or a label, and turn the wheel to zoom.", True)
        self.lasso = self._add(
            "lasso", "Lasso", "Draw around points to select them, as dragging with Shift also does.", True
        )
        self.fit = self._add("fit", "Fit", "Show the whole figure again.")
        self.page = self._add("page", "Page", "Show the figure as it will be printed, at its true size.", True)
        self.note = ElidedLabel(Qt.AlignmentFlag.AlignHCenter)
        self._row.addWidget(self.note, 1)
        self.copy = self._add("copy", "Copy", "Copy the figure at its print size, to paste into Word.")
        self.export = self._add(
            "export", "Export…", "Save the figure as a PDF, SVG, PNG or TIFF file, with its caption."
        )
        tools = QButtonGroup(self)
        tools.addButton(self.pan)
        tools.addButton(self.lasso)
        self.pan.setChecked(True)

    def minimumSizeHint(self) -> QSize:
        return QSize(180, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        styles = Qt.ToolButtonStyle
        for button in self._buttons:
            narrow = self.width() < NARROW
            button.setToolButtonStyle(styles.ToolButtonIconOnly if narrow else styles.ToolButtonTextBesideIcon)

    def _add(self, icon_name: str, name: str, tip: str, checkable: bool = False) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setText(name)
        button.setCheckable(checkable)
        button.setToolTip(tooltip(tip, name.rstrip("…")))
        button.setIcon(icon(icon_name))
        button.setIconSize(QSize(ICON, ICON))
        button.pressed.connect(finish_typing)
        self._row.addWidget(button)
        self._buttons.append(button)
        return button
