"""Drawing one line of the role panel."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QStyle, QStyledItemDelegate, QStyleOptionButton, QStyleOptionViewItem

from mcadesk.gui.dialogs.item_models import LEFT, RIGHT, Index
from mcadesk.gui.dialogs.role_names import ROLES
from mcadesk.gui.roles.model import node_at
from mcadesk.gui.roles.tree import CategoryNode, RoleNode, VariableNode

PANEL = QStyle.PrimitiveElement.PE_PanelItemViewItem
GAP = 7
TICK_WIDTH = 30


def tick_area(line: QRect) -> QRect:
    return QRect(line.right() - TICK_WIDTH, line.top(), TICK_WIDTH, line.height())


class RoleDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, option.fontMetrics.height() + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if selected := bool(option.state & QStyle.StateFlag.State_Selected):
            QApplication.style().drawPrimitive(PANEL, option, painter, option.widget)
        colours = (
            (QPalette.ColorRole.HighlightedText,) * 2
            if selected
            else (QPalette.ColorRole.Text, QPalette.ColorRole.PlaceholderText)
        )
        ink, muted = (option.palette.color(role) for role in colours)
        line, node = option.rect.adjusted(2, 0, -GAP, 0), node_at(index)
        painter.save()
        painter.setFont(option.font)
        if isinstance(node, RoleNode):
            _paint_role(painter, line, node, ink, muted)
        elif isinstance(node, VariableNode):
            _paint_variable(painter, line, node, ink, muted)
        elif node is not None:
            _paint_category(painter, option, node, muted if node.passive and node.can_be_passive else ink, muted)
        painter.restore()


def _write(painter: QPainter, area: QRect, text: str, colour: QColor, alignment: Qt.AlignmentFlag = LEFT) -> None:
    """Write at one end of the area, and take the room used out of it."""
    if not text:
        return
    metrics, text = painter.fontMetrics(), " ".join(text.split())
    if (used := metrics.horizontalAdvance(text) + GAP) > area.width():
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, max(0, area.width()))
        used = metrics.horizontalAdvance(text) + GAP
    if text.strip("…"):
        painter.setPen(colour)
        painter.drawText(area, alignment, text)
        area.adjust(*((used, 0, 0, 0) if alignment == LEFT else (0, 0, -used, 0)))


def _paint_role(painter: QPainter, line: QRect, node: RoleNode, ink: QColor, muted: QColor) -> None:
    plain, bold = painter.font(), painter.font()
    bold.setWeight(QFont.Weight.DemiBold)
    painter.setFont(bold)
    _write(painter, line, ROLES[node.role][0], ink)
    painter.setFont(plain)
    shown = len(node.children)
    _write(painter, line, f"{shown:,}" if shown == node.total else f"{shown:,} of {node.total:,}", muted)
    if node.role == "active" and shown:
        _write(painter, line, "passive", muted, RIGHT)


def _paint_variable(painter: QPainter, line: QRect, node: VariableNode, ink: QColor, muted: QColor) -> None:
    # Where the names are whole questions, only their ends tell a battery's items apart.
    is_item = " " in node.name and node.label != "" and node.label in node.name
    kept = min(painter.fontMetrics().horizontalAdvance(node.remark) + GAP, line.width() // 2) if node.remark else 0
    line.adjust(0, 0, -kept, 0)
    _write(painter, line, node.label if is_item else node.name, ink)
    line.adjust(0, 0, kept, 0)
    if node.remark:
        plain, italic = painter.font(), painter.font()
        italic.setItalic(True)
        painter.setFont(italic)
        _write(painter, line, node.remark, muted, RIGHT)
        painter.setFont(plain)
    if node.label != node.name and not is_item:
        _write(painter, line, node.label, muted)


def _paint_category(
    painter: QPainter, option: QStyleOptionViewItem, node: CategoryNode, ink: QColor, muted: QColor
) -> None:
    line = option.rect.adjusted(2, 0, -TICK_WIDTH, 0)
    share = QRect(line)
    share.setLeft(line.right() - option.fontMetrics.horizontalAdvance("100.0 %") - 4)
    bar = QColor(option.palette.color(QPalette.ColorRole.Accent))
    bar.setAlpha(60)
    painter.fillRect(
        QRect(share.left(), share.top() + 3, max(1, round(share.width() * node.share)), share.height() - 6), bar
    )
    line.setRight(share.left() - GAP)
    _write(painter, share, f"{100 * node.share:.1f} %", ink, RIGHT)
    _write(painter, line, f"{node.count:,.0f}", muted, RIGHT)
    _write(painter, line, node.name, ink)
    if node.can_be_passive:
        tick = QStyleOptionButton()
        tick.palette, tick.rect = option.palette, QRect(0, 0, 14, 14)
        tick.rect.moveCenter(tick_area(option.rect).center())
        tick.state = QStyle.StateFlag.State_Enabled | (
            QStyle.StateFlag.State_On if node.passive else QStyle.StateFlag.State_Off
        )
        QApplication.style().drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorCheckBox, tick, painter)
        painter.setPen(option.palette.color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text))
        painter.drawRect(tick.rect.adjusted(0, 0, -1, -1))
