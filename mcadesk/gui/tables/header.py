"""Column headings on two levels: a measure, over the axes that it is given for."""

from itertools import groupby

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView

from mcadesk.gui.tables.measures import spanner
from mcadesk.gui.tables.model import TableModel, two_lines
from mcadesk.gui.tables.outline import Outline
from mcadesk.messages import spoken, tr
from mcadesk.tables.table import Column

INSET = 4
GAP = " " * 2
Align = Qt.AlignmentFlag


@spoken
def heading_lines(column: Column) -> list[str]:
    """What stands over this column alone."""
    return [tr("Axis {axis}", axis=column.axis)] if spanner(column) else two_lines(column.heading[:80]).split("\n")


def follows_numbers(outline: Outline, index: int) -> bool:
    """Whether a column of words would touch the numbers on its left."""
    columns = outline.table.columns
    return index > 0 and columns[index].decimals is None and columns[index - 1].decimals is not None


class Header(QHeaderView):
    def __init__(self, model: TableModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model
        self.setSectionsClickable(True)
        self.setFixedHeight(2 * self.fontMetrics().height() + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        columns, whole = self._model.table.columns, self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(whole, self.palette().alternateBase())
            shown = (index for index in range(self.count()) if not self.isSectionHidden(index))
            for _, fellows in groupby(shown, lambda index: spanner(columns[index]) or index):
                areas = {
                    i: QRect(self.sectionViewportPosition(i), 0, self.sectionSize(i), whole.height()) for i in fellows
                }
                span = areas[min(areas)].united(areas[max(areas)])
                if span.intersects(whole):
                    self._paint_spanner(painter, span, spanner(columns[min(areas)]))
                    for index, area in areas.items():
                        self._paint_heading(painter, area, index)
            painter.setPen(self.palette().mid().color())
            painter.drawLine(whole.bottomLeft(), whole.bottomRight())

    def _paint_spanner(self, painter: QPainter, span: QRect, title: str) -> None:
        painter.setPen(self.palette().midlight().color())
        painter.drawLine(span.topRight(), span.bottomRight())
        if title:
            top = span.intersected(self.viewport().rect()).adjusted(INSET, 0, -INSET, -span.height() // 2)
            painter.drawLine(top.bottomLeft(), top.bottomRight())
            self._write(painter, top, [title], Align.AlignCenter)

    def _paint_heading(self, painter: QPainter, area: QRect, index: int) -> None:
        column = self._model.table.columns[index]
        is_text = column.decimals is None
        gap = self.fontMetrics().horizontalAdvance(GAP) * follows_numbers(self._model.outline, index)
        inner = area.adjusted(INSET + gap, 0, -INSET, -3)
        self._write(
            painter,
            inner,
            heading_lines(column),
            (Align.AlignLeft if is_text else Align.AlignRight) | Align.AlignBottom,
        )
        if index == self.sortIndicatorSection():
            x, y = (
                area.right() - 7 if is_text else area.left() + 7,
                inner.bottom() - self.fontMetrics().height() // 2 + 1,
            )
            rise = 2.5 if self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else -2.5
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.palette().accent())
            painter.drawPolygon([QPointF(x - 4, y + rise), QPointF(x + 4, y + rise), QPointF(x, y - rise)])
            painter.restore()

    def _write(self, painter: QPainter, area: QRect, lines: list[str], alignment: Qt.AlignmentFlag) -> None:
        cut = (self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, area.width()) for line in lines)
        painter.setPen(self.palette().text().color())
        painter.drawText(area, alignment, "\n".join(cut))
