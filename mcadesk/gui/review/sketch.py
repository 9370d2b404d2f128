"""A very small map of the active categories, without labels."""

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from mcadesk.gui.review.severity import COLOURS
from mcadesk.study.checks.effect import Outline
from mcadesk.study.checks.finding import Severity
from mcadesk.study.recipe.keys import CategoryKey

MARGIN, DOT = 9, 4.5


class Sketch(QWidget):
    def __init__(self, caption: str, marked: Collection[CategoryKey]) -> None:
        """The `marked` categories stand out."""
        super().__init__()
        self._caption, self._marked = caption, marked
        self.outline: Outline | None = None
        self.setAccessibleName(caption)
        self.setFixedHeight(130)

    def draw(self, outline: Outline | None) -> None:
        self.outline = outline
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, frame = self.palette(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(palette.mid().color())
            painter.setBrush(palette.base())
            painter.drawRoundedRect(frame, 5, 5)
            if self.outline and self.outline.keys:
                self._plot(painter, self.outline, frame.adjusted(MARGIN, MARGIN + 12, -MARGIN, -MARGIN))
            painter.setPen(palette.placeholderText().color())
            painter.drawText(frame.adjusted(7, 3, 0, 0), self._caption)

    def _plot(self, painter: QPainter, outline: Outline, area: QRectF) -> None:
        points = [QPointF(x, -y) for x, y in outline.points.tolist()]
        bounds = QPolygonF([QPointF(), *points]).boundingRect()
        scale = min(area.width() / max(bounds.width(), 1e-9), area.height() / max(bounds.height(), 1e-9))
        origin = area.center() - bounds.center() * scale
        painter.drawLine(QPointF(area.left(), origin.y()), QPointF(area.right(), origin.y()))
        painter.drawLine(QPointF(origin.x(), area.top()), QPointF(origin.x(), area.bottom()))
        for is_marked, colour in ((False, self.palette().accent().color()), (True, QColor(COLOURS[Severity.WARNING]))):
            painter.setPen(QPen(colour, DOT, c=Qt.PenCapStyle.RoundCap))
            for key, point in zip(outline.keys, points, strict=True):
                if (key in self._marked) == is_marked:
                    painter.drawPoint(origin + point * scale)
