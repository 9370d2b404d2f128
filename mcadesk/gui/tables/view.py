"""A table that follows the results, sorts, copies, and shares the selection with the maps."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QWidget

from mcadesk.core.arrays import Ints
from mcadesk.export import clipboard
from mcadesk.gui.live import LiveView
from mcadesk.gui.session import Session
from mcadesk.gui.tables.arrangement import Arrangement, rows_in, sections_of
from mcadesk.gui.tables.frozen_table import FrozenTable
from mcadesk.gui.tables.measures import measures_of
from mcadesk.gui.tables.outline import Outline, outlined
from mcadesk.gui.widgets import ask, copying
from mcadesk.gui.widgets.actions import action, context_menu
from mcadesk.gui.widgets.boxes import hbox, vbox
from mcadesk.gui.widgets.controls import action_button, combo, configured, refill
from mcadesk.gui.widgets.text import ElidedLabel
from mcadesk.messages import tr
from mcadesk.progress import Progress
from mcadesk.study.results import Results
from mcadesk.tables.registry import TableKind
from mcadesk.tables.table import Table

MOST_CELLS_COPIED = 300_000
Source = Callable[[Progress], Table]


class TableView(LiveView):
    """Shows the table that a subclass's `source` builds."""

    menu_requested = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session, QWidget())
        self.grid, self.note = FrozenTable(), ElidedLabel()
        tip = tr("Which figures to show. Any one measure is listed for every axis.")
        self.sections, self.measures = combo({}, name=tr("Axis")), combo({}, tip=tip, name=tr("Measure"))
        for box in (self.sections, self.measures):
            configured(box, sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents, minimumContentsLength=0)
        self.only_selected = QCheckBox(tr("Selected only"))
        self._arrangement = Arrangement()
        self._selecting = self._selected_unseen = False
        tip = tr("Copy the table as it is shown, or several selected rows, for Excel or Word.")
        self.copy_action = action(self, tr("Copy"), self.copy, tip)
        self.latex_action = action(self, tr("Copy as LaTeX"), self._copy_latex)
        copy = action_button(self.copy_action)
        self.strip = hbox(self.sections, self.measures, (self.note, 1), self.only_selected, copy, margins=(4, 3, 2, 2))
        vbox(self.strip, (self.grid, 1), on=self.content, margins=(0, 0, 0, 0), spacing=1)

        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.grid.customContextMenuRequested.connect(self._show_menu)
        self.grid.heading_clicked.connect(self._sort)
        self.grid.selection.selectionChanged.connect(self._picked)
        self.sections.activated.connect(lambda: self._arrange(section=self.sections.currentData()))
        self.measures.activated.connect(lambda: self._arrange(measure=self.measures.currentData()))
        self.only_selected.toggled.connect(self.refresh)
        session.selection_changed.connect(self._follow_selection)

    @property
    def table(self) -> Table:
        return self.grid.model.table

    def source(self, results: Results) -> Source:
        raise NotImplementedError

    def job(self, results: Results) -> Callable[[Progress], Any]:
        return self.arranging(self.source(results))

    def arranging(self, source: Source) -> Callable[[Progress], Any]:
        arrangement = replace(
            self._arrangement, only=self.session.selection if self.only_selected.isChecked() else None
        )

        prepared = self.session.prepared
        return lambda progress: outlined(source(progress), prepared, arrangement)

    def present(self, value: Outline) -> None:
        table = value.table
        self.grid.show_table(value, self._arrangement.sort_key, self._arrangement.descending)
        self.note.setText(table.note if len(table) else tr("There is nothing to list. {note}", note=table.note))
        sections = sections_of(table)
        self.sections.setVisible(bool(sections))
        refill(self.sections, sections | {"": tr("All")}, value.section)
        measures = measures_of(table)
        self.measures.setVisible(bool(measures))
        refill(self.measures, measures, value.measure)
        self._mark_selection()
        if self._selected_unseen:
            self._selected_unseen = False
            self._scroll_to_selection()

    def copyable(self, rows: Ints) -> tuple[Table, Ints]:
        return replace(self.table, columns=self.grid.model.outline.chosen), rows

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.grid.selection.clear()
            self.session.clear_selection()
        else:
            super().keyPressEvent(event)

    def _arrange(self, **changes: Any) -> None:
        self._arrangement = replace(self._arrangement, **changes)
        self.refresh()

    def _sort(self, index: int) -> None:
        """Sorts by a column: ascending, then descending, then back to the table's own order."""
        now, key = self._arrangement, self.table.columns[index].key
        again = key == now.sort_key
        self._arrange(sort_key="" if again and now.descending else key, descending=again)

    def _picked(self) -> None:
        rows, table = self.grid.selected_rows(), self.table
        if self.only_selected.isChecked() and self.only_selected.isVisible():
            return
        self._selecting = True
        if table.categories is not None:
            self.session.select_categories([key for row in rows if (key := table.categories[row])])
        elif table.individuals is not None:
            chosen = np.zeros(self.session.project.dataset.rows, dtype=bool)
            chosen[table.individuals[rows]] = True
            self.session.select_rows(chosen)
        elif (names := self.grid.model.outline.names) and "category" not in (c.key for c in table.columns):
            self.session.select_variables(list(dict.fromkeys(names.variables[rows])))
        self._selecting = False

    def _follow_selection(self) -> None:
        if self.only_selected.isChecked() or not self.isVisible():
            self._selected_unseen = not self.isVisible()
            self.refresh()
        elif self.showing_content and not self.session.fitting:
            self._mark_selection()
            if not self._selecting:
                with QSignalBlocker(self.grid.selection):
                    self.grid.selection.clear()
                self._scroll_to_selection()

    def _mark_selection(self) -> None:
        self.grid.model.marked = rows_in(self.session.selection, self.table)
        self.only_selected.setVisible(self.grid.model.marked is not None)
        if self.grid.model.marked is None:
            with QSignalBlocker(self.only_selected):
                self.only_selected.setChecked(False)
        self.grid.repaint_cells()

    def _scroll_to_selection(self) -> None:
        model = self.grid.model
        if model.marked is not None and (shown := model.marked[model.order]).any():
            self.grid.cells.verticalScrollBar().setValue(max(0, int(shown.argmax()) - 1))

    def _to_copy(self) -> tuple[Table, Ints] | None:
        rows = self.grid.selected_rows()
        rows = rows if len(rows) > 1 else self.grid.model.order
        if len(rows) * len(self.grid.model.outline.chosen) > MOST_CELLS_COPIED:
            ask.tell(self, tr("This is too much for the clipboard. Select fewer rows, or use File > Export."))
            return None
        return self.copyable(rows)

    def copy(self) -> None:
        if self.showing_content and (chosen := self._to_copy()):
            copying.copy(clipboard.as_tsv(*chosen), clipboard.as_html(*chosen))

    def _copy_latex(self) -> None:
        if chosen := self._to_copy():
            QApplication.clipboard().setText(clipboard.as_latex(*chosen))

    def _show_menu(self, place: QPoint) -> None:
        menu = context_menu(self, [self.copy_action, self.latex_action])
        if self.grid.model.marked is not None:
            self.menu_requested.emit(menu)
        menu.popup(self.grid.mapToGlobal(place))


class ResultTable(TableView):
    follows_maps = True

    def __init__(self, session: Session, kind: TableKind) -> None:
        super().__init__(session)
        self.kind, self.is_slow = kind, kind.slow

    def source(self, results: Results) -> Source:
        return lambda progress: self.kind.build(results, progress)
