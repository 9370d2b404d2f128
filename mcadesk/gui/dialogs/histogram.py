"""A histogram with breaks that can be dragged."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from mcadesk.core.arrays import Floats
from mcadesk.messages import number_text

MARGIN = 22
REACH = 7


class Histogram(QWidget):
    break_moved = Signal(int, float)
    break_added = Signal(float)
    break_removed = Signal(int)

    def __init__(self) -> None:
        super().__init__(minimumHeight=170, mouseTracking=True)
        self._heights, self._edges = np.zeros(1), np.arange(2.0)
        self._breaks: Sequence[float] = ()
        self._held: int | None = None

    def show_bins(self, heights: Floats, edges: Floats) -> None:
        self._heights, self._edges = heights, edges
        self.update()

    def show_breaks(self, breaks: Sequence[float]) -> None:
        self._breaks = breaks
        self.update()

    def x_of(self, value: float) -> float:
        return float(np.interp(value, self._edges[[0, -1]], (MARGIN, self.width() - MARGIN)))

    def _value_at(self, event: QMouseEvent) -> float:
        return float(np.interp(event.position().x(), (MARGIN, self.width() - MARGIN), self._edges[[0, -1]]))

    def _break_at(self, event: QMouseEvent) -> int | None:
        gaps = [abs(self.x_of(edge) - event.position().x()) for edge in self._breaks]
        return gaps.index(min(gaps)) if gaps and min(gaps) <= REACH else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._break_at(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            self.break_moved.emit(self._held, self._value_at(event))
        else:
            self.setCursor(Qt.CursorShape.ArrowCursor if self._break_at(event) is None else Qt.CursorShape.SplitHCursor)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (index := self._break_at(event)) is None:
            self.break_added.emit(self._value_at(event))
        else:
            self.break_removed.emit(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, floor = self.palette(), self.height() - MARGIN
        heights = self._heights / (self._heights.max() or 1) * (floor - MARGIN - 4)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), palette.base())
            for left, right, height in zip(self._edges, self._edges[1:], heights, strict=False):
                colour = QColor(palette.accent().color())
                colour.setAlpha(90 if sum(edge <= (left + right) / 2 for edge in self._breaks) % 2 else 170)
                width = self.x_of(right) - self.x_of(left) - 1
                painter.fillRect(QRectF(self.x_of(left), floor - height, width, height), colour)
            painter.setPen(palette.placeholderText().color())
            painter.drawLine(MARGIN, floor, self.width() - MARGIN, floor)
            foot = QRectF(MARGIN, floor, self.width() - 2 * MARGIN, MARGIN)
            for edge, side in (
                (self._edges[0], Qt.AlignmentFlag.AlignLeft),
                (self._edges[-1], Qt.AlignmentFlag.AlignRight),
            ):
                painter.drawText(foot, side | Qt.AlignmentFlag.AlignVCenter, number_text(edge, ",.6g"))
            painter.setPen(QPen(palette.text().color(), 2))
            for edge in self._breaks:
                x = self.x_of(edge)
                painter.drawLine(QLineF(x, MARGIN, x, floor))
                painter.drawText(
                    QRectF(x - 50, 0, 100, MARGIN), Qt.AlignmentFlag.AlignCenter, number_text(edge, ".15g")
                )
