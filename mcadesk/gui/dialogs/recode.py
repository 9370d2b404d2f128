"""Merging, splitting, renaming, ordering and labelling the categories of a variable, or of a whole battery."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QPushButton, QTableWidget, QTableWidgetItem, QWidget

from mcadesk.errors import listing
from mcadesk.gui.dialogs.battery import BatteryPreview
from mcadesk.gui.dialogs.boxes import NO_MARGINS, hbox, vbox
from mcadesk.gui.dialogs.form import Form, described
from mcadesk.gui.dialogs.ticks import TickList
from mcadesk.gui.properties import configured
from mcadesk.gui.session import Session
from mcadesk.gui.text import plain_label, tooltip
from mcadesk.study.editing import battery, recoding
from mcadesk.study.editing.recoding import Group
from mcadesk.study.pipeline.factor import answer_shares

NAME, SHARE, ANSWERS, LABEL = range(4)
INTRO = "Select categories to merge them. Double-click a name or a map label to change it. The file is not altered."


class RecodeDialog(Form):
    def __init__(self, session: Session, parent: QWidget, variables: Sequence[str]) -> None:
        prepared, self._variable = session.prepared, variables[0]
        self.groups = recoding.groups_of(prepared, self._variable)
        alike = dict.fromkeys([*variables[1:], *battery.battery_of(prepared, self._variable)])
        super().__init__(session, parent, f"Recode {self._variable}", INTRO, 900 if alike else 740)
        self._shares = answer_shares(prepared.variable(self._variable), session.weights)

        self.label = QLineEdit(prepared.recode(self._variable).label, placeholderText=prepared.title(self._variable))
        table_height = min(270, max(100, self.screen().availableSize().height() - (490 if alike else 400)))
        self.table = configured(
            QTableWidget(0, 4), showGrid=False, wordWrap=False, minimumHeight=table_height, tabKeyNavigation=False
        )
        self.table.setHorizontalHeaderLabels(["Category", "Weighted %", "Answers in the file", "Map label"])
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for column, width in enumerate((175, 85, 185)):
            self.table.setColumnWidth(column, width)
        self.table.itemChanged.connect(self._typed)
        self.table.itemSelectionChanged.connect(self._enable)
        self.merge_button, self.split_button, self.up_button, self.down_button = buttons = [
            QPushButton(text, autoDefault=False) for text in ("Merge", "Split", "Move up", "Move down")
        ]
        self.merge_button.clicked.connect(lambda: self._show(recoding.merged(self.groups, self._selected())))
        self.split_button.clicked.connect(lambda: self._show(recoding.split(self.groups, self._selected())))
        self.up_button.clicked.connect(lambda: self._move(-1))
        self.down_button.clicked.connect(lambda: self._move(1))

        self.battery = TickList(described(prepared, alike), variables[1:])
        self.preview, self.mismatch = BatteryPreview(session), plain_label()
        self.mismatch.setProperty("fault", True)
        self.battery.changed.connect(self._preview)
        others = configured(QWidget(), minimumHeight=180, maximumHeight=200)
        hbox((self.battery, 1), (self.preview, 2), on=others, margins=NO_MARGINS)
        self.fields.addRow("Variable's name on maps", self.label)
        self.fields.addRow(hbox(self.table, vbox(*buttons, None)))
        for widget in (plain_label("Recode these questions in the same way:"), others, self.mismatch):
            self.fields.addRow(widget)
            self.fields.setRowVisible(widget, bool(alike))
        self._show(self.groups)

    def apply(self) -> None:
        prepared = self.session.prepared
        prepared = replace(prepared, recipe=recoding.label_variable(prepared, self._variable, self.label.text()))
        prepared = replace(prepared, recipe=recoding.with_groups(prepared, self._variable, self.groups))
        self.session.edit("Recode", battery.recode_alike(prepared, self._variable, self.groups, self.battery.ticked()))

    def _preview(self) -> None:
        prepared = self.session.prepared
        transfers: list[battery.Transfer] = []
        self.attempt(
            lambda: transfers.extend(
                battery.transfer(prepared, self._variable, self.groups, name) for name in self.battery.ticked()
            )
        )
        self.preview.show_transfers(transfers)
        partial = [prepared.title(each.variable, 40) for each in transfers if each.unmatched or each.lacking]
        self.mismatch.setText(f"Some answers do not match in {listing(partial, 2)}." if partial else "")

    def _rows(self) -> list[int]:
        return sorted(index.row() for index in self.table.selectionModel().selectedRows())

    def _selected(self) -> list[str]:
        return [self.groups[row].name for row in self._rows()]

    def _show(self, groups: list[Group], selected: Sequence[str] = ()) -> None:
        self.table.clearSelection()
        self.groups = groups
        with QSignalBlocker(self.table):
            self.table.setRowCount(len(groups))
            for row, group in enumerate(groups):
                share = sum(self._shares[answer] for answer in group.answers)
                for column, text in enumerate(
                    (group.name, f"{100 * share:.1f}", "; ".join(group.answers), group.label)
                ):
                    item = QTableWidgetItem(text)
                    item.setToolTip(tooltip(text))
                    if column in (SHARE, ANSWERS):
                        item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
                    self.table.setItem(row, column, item)
                    item.setSelected(group.name in selected)
        self._enable()
        self._preview()

    def _enable(self) -> None:
        rows = self._rows()
        self.merge_button.setEnabled(len(rows) > 1)
        self.split_button.setEnabled(any(self.groups[row].answers != (self.groups[row].name,) for row in rows))
        self.up_button.setEnabled(bool(rows) and rows[0] > 0)
        self.down_button.setEnabled(bool(rows) and rows[-1] < len(self.groups) - 1)

    def _move(self, step: int) -> None:
        rows, names = self._rows(), self._selected()
        self._show(recoding.moved(self.groups, names, rows[0] - 1 if step < 0 else rows[-1] + 2), names)

    def _typed(self, item: QTableWidgetItem) -> None:
        group = self.groups[item.row()]

        def rename() -> None:
            self.groups = recoding.renamed(self.groups, group.name, item.text())

        if item.column() == LABEL:
            self.groups[item.row()] = replace(group, label=item.text().strip())
        elif not self.attempt(rename):
            with QSignalBlocker(self.table):
                item.setText(group.name)
            return
        self._preview()
