"""Merging, splitting, renaming, ordering and labelling the categories of a variable, or of a whole battery."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSignalBlocker
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTableWidgetItem, QWidget

from mcadesk.data.spelling import free_name
from mcadesk.errors import listing
from mcadesk.gui.dialogs.battery import BatteryPreview
from mcadesk.gui.dialogs.form import Form, brief_name, described
from mcadesk.gui.dialogs.role_names import NEW_ROLES, role_titles
from mcadesk.gui.dialogs.ticks import TickList
from mcadesk.gui.session import Session
from mcadesk.gui.widgets.boxes import NO_MARGINS, hbox, vbox
from mcadesk.gui.widgets.controls import ENTER_KEYS, combo, configured, line_field, push_button, search_field
from mcadesk.gui.widgets.row_table import RowTable
from mcadesk.gui.widgets.text import plain_label
from mcadesk.messages import marked, number_text, tr, trn
from mcadesk.study.editing import battery, codes, recoding, regrouping
from mcadesk.study.editing.codebook import set_short_names
from mcadesk.study.editing.recoding import Group
from mcadesk.study.labels import shown_name
from mcadesk.study.pipeline.factor import answer_shares
from mcadesk.study.pipeline.prepared import Prepared

NAME, SHARE, ANSWERS, LABEL, CODES = range(5)
INTRO = marked(
    "Search or select categories to merge them. Double-click a name or a map label to change it. The file is not "
    "altered."
)


class RecodeDialog(Form):
    """A variable that was made by recoding opens with the answers of its source, so that its groups can be changed."""

    def __init__(self, session: Session, parent: QWidget, variables: Sequence[str], into_new: bool = False) -> None:
        prepared, self._target = session.prepared, variables[0]
        definition = None if into_new or variables[1:] else regrouping.definition_of(prepared, self._target)
        self._variable, self.groups = definition or (self._target, recoding.groups_of(prepared, self._target))
        alike = (
            {} if definition else dict.fromkeys([*variables[1:], *battery.similar_variables(prepared, self._variable)])
        )
        super().__init__(session, parent, tr("Recode {name}", name=brief_name(prepared, self._target)), tr(INTRO), 1000)
        self._source = prepared.variable(self._variable)
        self._shares, self._codes = answer_shares(self._source, session.weights), codes.answer_codes(self._source)
        self._add_categories(150 if alike else 330)

        self.battery = TickList(described(prepared, alike), variables[1:], tr("Questions to recode in the same way"))
        self.preview, self.mismatch = BatteryPreview(session), plain_label()
        self.mismatch.setProperty("fault", True)
        self.battery.changed.connect(self._preview)
        others = configured(QWidget(), minimumHeight=130, maximumHeight=140)
        hbox((self.battery, 2), (self.preview, 3), on=others, margins=NO_MARGINS)
        for widget in (plain_label(tr("Recode these questions in the same way:")), others, self.mismatch):
            self.fields.addRow(widget)
            self.fields.setRowVisible(widget, bool(alike))
        self._add_destination(into_new)
        self._show(self.groups)

    def _add_categories(self, height: int) -> None:
        hint = tr("Codes or words, such as 1000-1999, 2400 or teacher") if self._codes else tr("Search the answers")
        self.search = search_field(hint, tr("Search the answers"))
        self.merged_name = line_field(tr("Name of the merged category"))
        titles = [tr("Category"), tr("Weighted %"), tr("Answers in the file"), tr("Map label"), tr("Codes")]
        self.table = RowTable(tr("Categories"), titles, [SHARE], [NAME, LABEL])
        self.table.setMinimumHeight(height)
        self.table.horizontalHeader().moveSection(CODES, 0)
        self.table.horizontalHeader().setSectionResizeMode(ANSWERS, QHeaderView.ResizeMode.Stretch)
        self.table.setColumnHidden(CODES, not any(self._source.value_labels))
        for column, width in ((CODES, 95), (NAME, 230), (SHARE, 90), (LABEL, 120)):
            self.table.setColumnWidth(column, width)
        self.tally = plain_label(wrap=False, muted=True)
        self.merge_button = push_button(tr("Merge"), self._merge)
        self.split_button = push_button(tr("Split"), lambda: self._show(recoding.split(self.groups, self._selected())))
        self.up_button = push_button(tr("Move up"), lambda: self._move(-1))
        self.down_button = push_button(tr("Move down"), lambda: self._move(1))
        top = hbox((self.search, 3), (self.merged_name, 2), self.merge_button)
        foot = hbox((self.tally, 1), self.split_button, self.up_button, self.down_button)
        self.fields.addRow(vbox(top, (self.table, 1), foot))
        self.search.textChanged.connect(self._find)
        self.merged_name.textChanged.connect(self._enable)
        self.table.itemChanged.connect(self._typed)
        self.table.itemSelectionChanged.connect(self._enable)

    def _add_destination(self, into_new: bool) -> None:
        prepared = self.session.prepared
        self.into_new = combo({False: tr("This variable"), True: tr("A new variable")}, into_new, name=tr("Save into"))
        self.new_name = configured(
            QLineEdit(_new_name(prepared, self._target)), accessibleName=tr("Name of the new variable")
        )
        self.role = combo(role_titles(NEW_ROLES), name=tr("Role of the new variable"))
        self.label = configured(QLineEdit(), accessibleName=tr("Name on maps"))
        row = hbox((self.into_new, 2), (self.new_name, 3), (self.role, 2), 12, tr("Name on maps"), (self.label, 3))
        self.fields.addRow(tr("Save into"), row)
        self.into_new.activated.connect(self._show_destination)
        self._show_destination()

    def _show_destination(self) -> None:
        prepared, is_new = self.session.prepared, self.into_new.currentData()
        self.new_name.setVisible(is_new)
        self.role.setVisible(is_new)
        self.label.setPlaceholderText("" if is_new else prepared.title(self._target))
        if not self.label.isModified():
            self.label.setText("" if is_new else prepared.short_name(self._target))

    def apply(self) -> None:
        prepared, name, source = self.session.prepared, self._target, self._variable
        if self.into_new.currentData():
            name, role = self.new_name.text().strip(), self.role.currentData()
            prepared = replace(prepared, recipe=regrouping.recode_into(prepared, source, self.groups, name, role))
            for other in self.battery.ticked():
                groups = battery.transfer(prepared, source, self.groups, other).groups
                recipe = regrouping.recode_into(prepared, other, groups, _new_name(prepared, other), role)
                prepared = replace(prepared, recipe=recipe)
        elif name != source:
            prepared = replace(prepared, recipe=regrouping.recode_again(prepared, source, self.groups, name))
        else:
            prepared = replace(
                prepared, recipe=battery.recode_alike(prepared, source, self.groups, self.battery.ticked())
            )
            prepared = replace(prepared, recipe=recoding.with_groups(prepared, source, self.groups))
        if (label := self.label.text().strip()) != prepared.short_name(name):
            prepared = replace(prepared, recipe=set_short_names(prepared.recipe, {name: label}))
        self.session.edit(tr("Recode"), prepared.recipe)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes from the search to the name, and there merges, so that many groups need no mouse."""
        is_enter = event.key() in ENTER_KEYS
        if is_enter and self.focusWidget() is self.search and self.search.text():
            self.merged_name.setFocus()
        elif is_enter and self.focusWidget() is self.merged_name:
            self.merge_button.click()
        elif not (is_enter and self.focusWidget() is self.search):
            super().keyPressEvent(event)

    def _find(self) -> None:
        """Show the categories that the search finds, and select those that it finds whole."""
        query, selection = self.search.text(), QItemSelection()
        terms, found = codes.terms_of(query), codes.found_answers(self._source, query)
        wordy = [term for term in terms if not term[0].isdigit()]
        for row, group in enumerate(self.groups):
            is_whole = found.issuperset(group.answers) or any(codes.has_words(group.name, term) for term in wordy)
            self.table.setRowHidden(row, bool(terms) and not is_whole and found.isdisjoint(group.answers))
            if is_whole:
                selection.select(self.table.model().index(row, NAME), self.table.model().index(row, CODES))
        self.table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._enable()

    def _merge(self) -> None:
        """A name that a category already has adds the selection to that category."""
        name, answer = self.merged_name.text().strip(), self.groups[self._rows()[0]].answers[0]
        names = [group.name for group in self.groups if group.name == name] + self._selected()
        if len(set(names)) > 1:
            groups = recoding.merged(self.groups, names, name)
        else:
            groups = recoding.renamed(self.groups, names[0], name)
        if self.search.text():
            self.search.setFocus()
        self.search.clear()
        self.merged_name.clear()
        self._show(groups)
        row = next(row for row, group in enumerate(groups) if answer in group.answers)
        self.table.scrollTo(self.table.model().index(row, NAME))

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
        self.mismatch.setText(
            tr("Some answers do not match in {partial}.", partial=listing(partial, 2)) if partial else ""
        )
        self.mismatch.setVisible(bool(partial))

    def _rows(self) -> list[int]:
        return sorted({index.row() for index in self.table.selectedIndexes()})

    def _selected(self) -> list[str]:
        return [self.groups[row].name for row in self._rows()]

    def _share(self, groups: Sequence[Group]) -> float:
        return 100 * sum(self._shares[answer] for group in groups for answer in group.answers)

    def _show(self, groups: list[Group], selected: Sequence[str] = ()) -> None:
        self.table.clearSelection()
        self.groups = groups
        with QSignalBlocker(self.table):
            self.table.setRowCount(len(groups))
            for row, group in enumerate(groups):
                share, listed = number_text(self._share([group]), ".1f"), codes.codes_text(self._codes, group.answers)
                answers = "; ".join(map(shown_name, group.answers))
                self.table.set_row(row, (shown_name(group.name), share, answers, group.label, listed))
            self._find()
        for row, group in enumerate(groups):
            if group.name in selected:
                flags = QItemSelectionModel.SelectionFlag
                self.table.selectionModel().select(self.table.model().index(row, NAME), flags.Select | flags.Rows)
        self._preview()

    def _enable(self) -> None:
        rows, total, is_whole_list = self._rows(), len(self.groups), not self.search.text()
        self.merge_button.setEnabled(len(rows) > (0 if self.merged_name.text().strip() else 1))
        self.split_button.setEnabled(any(self.groups[row].answers != (self.groups[row].name,) for row in rows))
        self.up_button.setEnabled(is_whole_list and bool(rows) and rows[0] > 0)
        self.down_button.setEnabled(is_whole_list and bool(rows) and rows[-1] < total - 1)
        share = self._share([self.groups[row] for row in rows])
        self.tally.setText(
            tr(
                "{count:,} of {total:,} selected, with {share:.1f} % of the people",
                count=len(rows),
                total=total,
                share=share,
            )
            if rows or not is_whole_list
            else trn("{count:,} category", "{count:,} categories", total)
        )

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
                item.setText(shown_name(group.name))
            return
        self._preview()


def _new_name(prepared: Prepared, source: str) -> str:
    return free_name(tr("{name} (recoded)", name=brief_name(prepared, source)), prepared.names)
