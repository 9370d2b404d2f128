"""The table of the sheet: its keys, its folding arrows, and the dragging of an answer along its scale."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QItemSelectionRange, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView, QWidget

from mcadesk.gui.codebook.cells import CHOICES, HEADINGS, Cell, Column, is_editable
from mcadesk.gui.codebook.delegate import SheetDelegate, arrow_area
from mcadesk.gui.codebook.lines import Line, Outline
from mcadesk.gui.codebook.model import SheetModel
from mcadesk.gui.widgets.controls import ENTER_KEYS, configured
from mcadesk.gui.widgets.macos import pressed
from mcadesk.messages import tr

SHARES = {Column.NAME: 0.25, Column.WORDING: 0.27, Column.SHORT: 0.32, Column.BATTERY: 0.16}
"""Of the width that the other columns leave."""
LEAST_SHARED_WIDTH = 340
Select = QItemSelectionModel.SelectionFlag


class Grid(QTableView):
    fold_requested = Signal(object)

    def __init__(self, model: SheetModel) -> None:
        super().__init__()
        self.sheet = model
        self.commands: list[QAction] = []
        """While the table has the focus, their keys come before those of the menus."""
        self.setModel(model)
        self.delegate = SheetDelegate(model, self)
        self.setItemDelegate(self.delegate)
        configured(self, accessibleName=tr("Codebook"), wordWrap=False, showGrid=False, tabKeyNavigation=False)
        configured(self, frameShape=QFrame.Shape.NoFrame, horizontalScrollMode=self.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        rows = configured(self.verticalHeader(), visible=False, sectionResizeMode=QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 7)
        configured(self.horizontalHeader(), highlightSections=False, accessibleName=tr("Columns of the codebook"))
        # To paint itself, a header that shares the selection asks every cell of a selected column for its flags.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(model, self))
        self._dragged: Line | None = None
        self._fitted_width = 0
        self._drop_mark = QWidget(self.viewport(), autoFillBackground=True, visible=False)
        self._drop_mark.setBackgroundRole(QPalette.ColorRole.Accent)

    def selected_cells(self) -> list[Cell]:
        """Line by line, from the top."""
        places = {
            (row, column)
            for span in self._spans()
            for row in range(span.top(), span.bottom() + 1)
            for column in range(span.left(), span.right() + 1)
        }
        columns = list(Column)
        return [(self.sheet.lines[row], columns[column]) for row, column in sorted(places)]

    def selected_lines(self) -> list[Line]:
        rows = {row for span in self._spans() for row in range(span.top(), span.bottom() + 1)}
        return [self.sheet.lines[row] for row in sorted(rows)]

    def _spans(self) -> list[QItemSelectionRange]:
        spans = self.selectionModel().selection()
        return [spans.at(each) for each in range(spans.count())]

    def show_lines(self, outline: Outline, lines: list[Line]) -> None:
        """The same cells stay selected, wherever they now are."""
        if lines == self.sheet.lines:
            self.sheet.show(outline, lines)
            return
        cells, scrolled, index = self.selected_cells(), self.verticalScrollBar().value(), self.currentIndex()
        current = [self.sheet.cell(index)] if index.isValid() else []
        self.sheet.show(outline, lines)
        rows, columns, chosen = {line: row for row, line in enumerate(lines)}, dict[int, list[int]](), QItemSelection()
        for line, column in cells:
            if line in rows:
                columns.setdefault(rows[line], []).append(column)
        for row, held in columns.items():
            for left, right in (
                [(held[0], held[-1])] if held[-1] - held[0] < len(held) else zip(held, held, strict=True)
            ):
                chosen.select(self.sheet.index(row, left), self.sheet.index(row, right))
        for line, column in current:
            row = rows.get(line, min(index.row(), len(lines) - 1))  # A renamed battery is another line.
            self.selectionModel().setCurrentIndex(self.sheet.index(row, column), Select.NoUpdate)
        self.selectionModel().select(chosen, Select.Select)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def step_down(self) -> None:
        index = self.currentIndex()
        if (below := index.siblingAtRow(index.row() + 1)).isValid():
            self.selectionModel().setCurrentIndex(below, Select.ClearAndSelect)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() == self._fitted_width:
            return
        self._fitted_width, room = self.width(), self.width() - self.verticalScrollBar().sizeHint().width()
        for column in (column for column in Column if column not in SHARES):
            texts = [*tr(HEADINGS[column][0]).splitlines(), *map(tr, CHOICES.get(column, {}).values())]
            texts.append(f"{self.sheet.outline.prepared.dataset.rows:,}" * (column == Column.COUNT))
            self.setColumnWidth(column, max(map(self.fontMetrics().horizontalAdvance, texts)) + 14)
            room -= self.columnWidth(column)
        for column, share in SHARES.items():
            self.setColumnWidth(column, int(share * max(room, LEAST_SHARED_WIDTH)))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._command(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, is_enter = self.currentIndex(), event.key() in ENTER_KEYS
        if self.state() == self.State.EditingState:
            super().keyPressEvent(event)
        elif command := self._command(event):
            command.trigger()
        elif index.column() == Column.NAME and (is_enter or event.key() == Qt.Key.Key_Space):
            self.fold_requested.emit(self.sheet.lines[index.row()])
        elif not (is_enter and self.edit(index, self.EditTrigger.EditKeyPressed, event)):
            super().keyPressEvent(event)

    def _command(self, event: QKeyEvent) -> QAction | None:
        return next((command for command in self.commands if pressed(event) in command.shortcuts()), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        at, is_plain = event.position().toPoint(), event.modifiers() == Qt.KeyboardModifier.NoModifier
        if (index := self.indexAt(at)).isValid() and is_plain and event.button() == Qt.MouseButton.LeftButton:
            line, column = self.sheet.cell(index)
            if column == Column.NAME and arrow_area(self.visualRect(index), self.sheet.depth(index.row())).contains(at):
                self.fold_requested.emit(line)
            elif column == Column.ORDER and is_editable(self.sheet.outline, line, column):
                self._dragged = line
            elif column == Column.REAL:  # Qt does not select a cell whose box is clicked.
                self.setCurrentIndex(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (index := self.indexAt(event.position().toPoint())).column() == Column.NAME:
            self.fold_requested.emit(self.sheet.lines[index.row()])
        else:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged not in self.sheet.lines:
            super().mouseMoveEvent(event)
            return
        start, row, _ = self._landing(event.position().toPoint())
        self.scrollTo(self.sheet.index(row, Column.ORDER))
        top = self.rowViewportPosition(row) + self.rowHeight(row) * (row > start)
        self._drop_mark.setGeometry(0, top - 1, self.viewport().width(), 2)
        self._drop_mark.setVisible(row != start)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._drop_mark.hide()
        if self._dragged in self.sheet.lines:
            place = self._landing(event.position().toPoint())[2]
            self.sheet.typed.emit({(self._dragged, Column.ORDER): str(place + 1)})
        self._dragged = None

    def _landing(self, at: QPoint) -> tuple[int, int, int]:
        """The row of the dragged answer, and the row and the place on its scale that are nearest to the pointer."""
        assert self._dragged is not None
        answers, start = self.sheet.outline.answers(self._dragged.name), self.sheet.lines.index(self._dragged)
        place, last = answers[self._dragged.answer].place or 0, max(answer.place or 0 for answer in answers.values())
        new = min(max(place + (at.y() - self.rowViewportPosition(start)) // self.rowHeight(start), 0), last)
        return start, start + new - place, new
