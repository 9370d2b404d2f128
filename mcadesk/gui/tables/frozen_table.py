"""The cells of a table, with the columns that name a row held in place."""

import numpy as np
from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from mcadesk.core.arrays import Ints
from mcadesk.gui.dialogs.boxes import NO_MARGINS, hbox
from mcadesk.gui.properties import configured
from mcadesk.gui.tables.model import TableModel, two_lines
from mcadesk.gui.text import bold
from mcadesk.tables.table import Column, Table

PADDING = 16
WIDEST_TEXT = 230
LEAST_WIDTH = 780
PROSE = 90
"""Characters from which a last column is read as sentences, and wrapped."""
SAMPLED_ROWS = 60
MEASURED_COLUMNS = 60
MOST_ROWS_SEARCHED = 100
"""In a table up to this long, a column with nothing in it is not shown."""


class FrozenTable(QFrame):
    heading_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.model = TableModel()
        self.names, self.cells = self._pane(), self._pane()
        self.names.setSelectionModel(self.cells.selectionModel())
        self.names.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setFocusProxy(self.cells)
        self.cells.verticalScrollBar().valueChanged.connect(self.names.verticalScrollBar().setValue)
        self.names.verticalScrollBar().valueChanged.connect(self.cells.verticalScrollBar().setValue)
        self.cells.horizontalScrollBar().rangeChanged.connect(self._level_panes)
        self.names.horizontalHeader().sectionResized.connect(self._fit_names)
        self._frozen, self._prose = 0, False
        self._names_box = hbox(self.names)
        hbox(self._names_box, (self.cells, 1), on=self, margins=NO_MARGINS, spacing=0)

    @property
    def selection(self) -> QItemSelectionModel:
        return self.cells.selectionModel()

    def selected_rows(self) -> Ints:
        """Positions in the table, from top to bottom of the screen."""
        chosen = np.zeros(len(self.model.order), dtype=bool)
        for block in self.selection.selection():  # type: ignore[attr-defined]
            chosen[block.top() : block.bottom() + 1] = True
        return self.model.order[chosen]

    def show_table(self, table: Table, order: Ints, sorted_by: str, descending: bool) -> None:
        keys = [column.key for column in table.columns]
        same_columns = keys == [column.key for column in self.model.table.columns]
        bars = (self.cells.horizontalScrollBar(), self.cells.verticalScrollBar())
        scrolled = [bar.value() if same_columns else 0 for bar in bars]
        self.model.show(table, order)
        last = table.columns[-1]
        self._prose = len(table) < 200 and any(len(last.text(row)) > PROSE for row in range(len(table)))
        self._frozen = table.key_columns if len(keys) > table.key_columns + 5 and not self._prose else 0
        self._lay_out(table, same_columns)
        direction = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        for pane in (self.names, self.cells):
            pane.horizontalHeader().setSortIndicator(keys.index(sorted_by) if sorted_by in keys else -1, direction)
        self.cells.updateGeometries()
        for bar, value in zip(bars, scrolled, strict=True):
            bar.setValue(value)

    def repaint_cells(self) -> None:
        for pane in (self.names, self.cells):
            pane.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_names()
        if self._prose:
            self.cells.resizeRowsToContents()

    def _pane(self) -> QTableView:
        pane = configured(
            QTableView(), showGrid=False, alternatingRowColors=True, wordWrap=False, tabKeyNavigation=False
        )
        pane.setFrameShape(QFrame.Shape.NoFrame)
        pane.setModel(self.model)
        # The questions of a battery differ at their ends.
        pane.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        pane.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        pane.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        pane.verticalHeader().hide()
        pane.verticalHeader().setMinimumSectionSize(1)
        pane.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        header = pane.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setFixedHeight(2 * self.fontMetrics().height() + 6)
        header.sectionClicked.connect(self.heading_clicked)
        # A press on a heading would select the column, which means asking about every one of a million cells.
        header.sectionPressed.disconnect()
        header.sectionEntered.disconnect()
        return pane

    def _lay_out(self, table: Table, same_columns: bool) -> None:
        """Shows and sizes the columns. Numeric ones keep their widths through an edit, which is faster and steadier."""
        strong = QFontMetrics(bold(self.font()))
        rows = np.unique(np.linspace(0, len(table) - 1, min(len(table), SAMPLED_ROWS)).astype(int))
        for index, column in enumerate(table.columns):
            was_hidden = self.cells.isColumnHidden(index) and index >= self._frozen
            is_blank = 0 < len(table) <= MOST_ROWS_SEARCHED and not any(map(column.text, range(len(table))))
            self.cells.setColumnHidden(index, index < self._frozen or is_blank)
            self.names.setColumnHidden(index, index >= self._frozen)
            if index < MEASURED_COLUMNS and not (same_columns and column.decimals and not was_hidden):
                pane = self.names if index < self._frozen else self.cells
                pane.setColumnWidth(index, self._width(column, rows, strong))
        self.cells.setWordWrap(self._prose)
        self.cells.horizontalHeader().setStretchLastSection(self._prose)
        self.cells.setVerticalScrollMode(QTableView.ScrollMode(self._prose))
        self.names.setVerticalScrollMode(QTableView.ScrollMode(self._prose))
        self.cells.verticalHeader().setSectionResizeMode(
            QHeaderView.ResizeMode.ResizeToContents if self._prose else QHeaderView.ResizeMode.Fixed
        )
        self.names.setVisible(self._frozen > 0)
        self._squeeze_names()
        self._fit_names()

    def _width(self, column: Column, rows: Ints, strong: QFontMetrics) -> int:
        if column.decimals is not None and len(rows):
            sizes = np.nan_to_num(np.abs(column.values[rows]))
            rows = rows[[sizes.argmax(), column.values[rows].argmin()]]
        longest = sorted((column.text(row)[:80] for row in rows), key=len)[-3:]
        heading = max(map(self.fontMetrics().horizontalAdvance, two_lines(column.heading[:80]).split("\n")))
        metrics = self.fontMetrics() if column.strong is None else strong
        return min(WIDEST_TEXT, max([heading, *map(metrics.horizontalAdvance, longest)])) + PADDING

    def _squeeze_names(self) -> None:
        """Narrows the widest frozen columns until all fit in their pane."""
        widths = [self.names.columnWidth(column) for column in range(self._frozen)]
        width = max(self.width(), LEAST_WIDTH)
        room = min(max(width // 2, width - self.cells.horizontalHeader().length()), 2 * width // 3)
        cap = next(cap for cap in range(WIDEST_TEXT + PADDING, -1, -4) if sum(min(w, cap) for w in widths) <= room)
        for column, wanted in enumerate(widths):
            self.names.setColumnWidth(column, min(wanted, cap))

    def _fit_names(self) -> None:
        self.names.setFixedWidth(min(self.names.horizontalHeader().length(), 2 * self.width() // 3))

    def _level_panes(self, low: int, high: int) -> None:
        """Shortens the frozen pane by the height of the other's scroll bar, so that both scroll alike."""
        self._names_box.setContentsMargins(0, 0, 0, self.cells.horizontalScrollBar().sizeHint().height() * (high > low))
