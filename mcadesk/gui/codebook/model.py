"""The lines of the codebook as a Qt table."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from mcadesk.gui.codebook.cells import HEADINGS, Cell, Column, is_editable, text_of
from mcadesk.gui.codebook.lines import Line, Outline
from mcadesk.gui.widgets.item_models import TOP, Index, check_state
from mcadesk.gui.widgets.text import bold, tooltip
from mcadesk.messages import number_text, tr

Role, Flag, Align = Qt.ItemDataRole, Qt.ItemFlag, Qt.AlignmentFlag
ALIGNMENTS = {Column.ORDER: Align.AlignRight, Column.COUNT: Align.AlignRight}


class SheetModel(QAbstractTableModel):
    typed = Signal(object)
    """New text by cell. The model changes only when the project does."""

    def __init__(self, outline: Outline, parent: QObject) -> None:
        super().__init__(parent)
        self.outline, self.lines = outline, list[Line]()

    def show(self, outline: Outline, lines: list[Line]) -> None:
        if lines and lines == self.lines:
            self.outline = outline
            self.dataChanged.emit(self.index(0, 0), self.index(len(lines) - 1, len(Column) - 1))
        else:
            self.beginResetModel()
            self.outline, self.lines = outline, lines
            self.endResetModel()

    def cell(self, index: Index) -> Cell:
        return self.lines[index.row()], Column(index.column())

    def is_open(self, row: int) -> bool:
        return row + 1 < len(self.lines) and self.depth(row + 1) > self.depth(row)

    def depth(self, row: int) -> int:
        line = self.lines[row]
        in_battery = line.kind != "battery" and self.outline.codebook.battery_of(line.name) is not None
        return in_battery + (line.kind == "answer")

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.TextAlignmentRole:
            return ALIGNMENTS.get(Column(section), Align.AlignLeft) | Align.AlignVCenter
        title, tip = map(tr, HEADINGS[Column(section)])
        return title if role == Role.DisplayRole else tooltip(tip) if role == Role.ToolTipRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Flag.ItemIsEnabled | Flag.ItemIsSelectable
        if not index.isValid() or not is_editable(self.outline, *self.cell(index)):
            return flags
        return flags | (Flag.ItemIsUserCheckable if index.column() == Column.REAL else Flag.ItemIsEditable)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line, column = self.cell(index)
        is_box = (line.kind, column) == ("answer", Column.REAL)
        if role in (Role.DisplayRole, Role.EditRole):
            text = "" if is_box else text_of(self.outline, line, column)
            return number_text(int(text), ",") if text and column == Column.COUNT else text.replace("\n", " ")
        if role == Role.CheckStateRole and is_box:
            return check_state(not self.outline.answers(line.name)[line.answer].is_non_response)
        if role == Role.AccessibleTextRole and is_box:
            return line.answer
        if role == Role.ToolTipRole:
            if is_box and not is_editable(self.outline, line, column):
                return tooltip(tr("This is settled when the file is read. See Import options in the Data menu."))
            return tooltip(text_of(self.outline, line, column)) if column <= Column.BATTERY else None
        return self._look(line, column, role)

    def _look(self, line: Line, column: Column, role: int) -> Any:
        if role == Role.TextAlignmentRole:
            return ALIGNMENTS.get(column, Align.AlignLeft) | Align.AlignVCenter
        if role == Role.ForegroundRole and column in (Column.WORDING, Column.BATTERY, Column.COUNT):
            return QGuiApplication.palette().placeholderText()
        if role == Role.BackgroundRole and line.kind == "battery":
            return QGuiApplication.palette().window()
        if role == Role.FontRole and line.kind == "battery" and column in (Column.NAME, Column.SHORT):
            return bold(QGuiApplication.font())
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            value = Qt.CheckState(value) == Qt.CheckState.Checked
        self.typed.emit({self.cell(index): str(value)})
        return True
