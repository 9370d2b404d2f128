"""How the sheet's cells are drawn, and what edits them."""

from PySide6.QtCore import QAbstractItemModel, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QBrush, QPainter, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QCompleter,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOption,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from mcadesk.gui.codebook.cells import CHOICES, HEADINGS, Column, is_editable
from mcadesk.gui.codebook.model import SheetModel
from mcadesk.gui.widgets.actions import later
from mcadesk.gui.widgets.item_models import Index
from mcadesk.messages import tr

INDENT, ARROW = 12, 18
State, Element = QStyle.StateFlag, QStyle.PrimitiveElement


def arrow_area(cell: QRect, depth: int) -> QRect:
    return QRect(cell.left() + depth * INDENT, cell.top(), ARROW, cell.height())


class SheetDelegate(QStyledItemDelegate):
    entered = Signal()
    """Typing in a cell was ended with Enter."""

    def __init__(self, model: SheetModel, table: QTableView) -> None:
        super().__init__(table)
        self._model, self._table = model, table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, look, cell = self._model, QStyleOptionViewItem(option), option.rect
        line, column = model.cell(index)
        is_selected, can_edit = bool(option.state & State.State_Selected), is_editable(model.outline, line, column)
        ink = option.palette.highlightedText() if is_selected else option.palette.placeholderText()
        # A name runs on into the wording's cell where that would add nothing.
        runs_on = line.kind != "variable" or model.outline.wording(line.name) in ("", line.name)
        painter.save()
        painter.setClipRect(cell)
        if column == Column.NAME or (column == Column.WORDING and runs_on):
            self._paint_name(painter, look, index.row(), runs_on, ink)
        else:
            if column == Column.REAL and line.kind == "answer" and not (can_edit or is_selected):
                look.state &= ~State.State_Enabled
            super().paint(painter, look, index)
        painter.setPen(option.palette.midlight().color())
        painter.drawLine(cell.bottomLeft(), cell.bottomRight())
        if not (column == Column.NAME and runs_on):
            painter.drawLine(cell.topRight(), cell.bottomRight())
        if column == Column.ORDER and can_edit:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            for across, down in ((x, y) for x in (7, 11) for y in (-3, 1, 5)):
                painter.drawEllipse(QPointF(cell.left() + across, cell.center().y() + down), 1, 1)
        painter.restore()

    def _paint_name(self, painter: QPainter, look: QStyleOptionViewItem, row: int, runs_on: bool, ink: QBrush) -> None:
        model, line, index = self._model, self._model.lines[row], self._model.index(row, Column.NAME)
        area = self._table.visualRect(index).adjusted(0, 0, self._table.columnWidth(Column.WORDING) * runs_on, 0)
        arrow = arrow_area(area, model.depth(row))
        if look.state & State.State_Selected or line.kind == "battery":
            painter.fillRect(
                area, look.palette.highlight() if look.state & State.State_Selected else look.palette.window()
            )
        look.rect = area.adjusted(arrow.right() - area.left() - 2, 0, 0, 0)
        if line.kind == "variable" and model.depth(row) and runs_on:
            look.textElideMode = Qt.TextElideMode.ElideLeft  # The questions of a battery start alike.
        super().paint(painter, look, index)
        if model.outline.can_unfold(line):
            mark = QStyleOption()
            mark.rect, mark.palette = QRect(arrow.left() + 4, arrow.center().y() - 5, 11, 11), QPalette(ink.color())
            mark.palette.setBrush(QPalette.ColorRole.WindowText, ink)
            shape = Element.PE_IndicatorArrowDown if model.is_open(row) else Element.PE_IndicatorArrowRight
            QApplication.style().drawPrimitive(shape, mark, painter)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = Column(index.column())
        editor = self._chooser(parent, column) if column in CHOICES else self._line(parent, column)
        editor.setAccessibleName(tr(HEADINGS[column][0]).replace("\n", " "))
        return editor

    def _chooser(self, parent: QWidget, column: Column) -> QWidget:
        box = QComboBox(parent)
        box.addItems([tr(words) for words in CHOICES[column].values()])
        box.view().setMinimumWidth(box.sizeHint().width())
        box.activated.connect(lambda: self._finish(box))
        later(box, box.showPopup)
        return box

    def _line(self, parent: QWidget, column: Column) -> QWidget:
        line = QLineEdit(parent, frame=False)
        line.returnPressed.connect(self.entered)
        line.editingFinished.connect(lambda: self._finish(line) if line.isModified() else None)
        if column == Column.BATTERY:
            completer = QCompleter([battery.name for battery in self._model.outline.codebook.batteries], line)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            line.setCompleter(completer)
        return line

    def _finish(self, editor: QWidget) -> None:
        if editor.isVisible():
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findText(index.data()))
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit):
            editor.setModified(False)
            model.setData(index, editor.text())
        elif isinstance(editor, QComboBox) and editor.currentText():
            model.setData(index, editor.currentText())
