"""What can be done to the selected cells of the sheet. Each command is one undo step."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence

from mcadesk.errors import UserError, listing
from mcadesk.gui.codebook.cells import Cell, Column, changed_cells, is_editable, text_of, written
from mcadesk.gui.codebook.clipboard import copy_rows, laid_out, matched_by_name, rows_in
from mcadesk.gui.codebook.grid import Grid
from mcadesk.gui.codebook.lines import Line, Outline
from mcadesk.gui.session import Session
from mcadesk.gui.widgets.actions import Command, action, refusal_of
from mcadesk.gui.widgets.dialog import TextForm
from mcadesk.gui.widgets.icons import icon
from mcadesk.messages import tr, trn
from mcadesk.project.codebook import pruned_if_ticks_changed
from mcadesk.project.project import Project
from mcadesk.study.editing.codebook import sharing_answers
from mcadesk.study.editing.shared import battery_name, without_own_names

Keys = QKeySequence.StandardKey


class SheetCommands(QObject):
    said = Signal(str, bool)
    """What was done, and whether it is instead why nothing was."""

    def __init__(self, session: Session, grid: Grid) -> None:
        super().__init__(grid)
        self._session, self._grid = session, grid
        self.copy = self._action(tr("Copy"), self._copy, tr("Copy the selected cells, for a spreadsheet."), Keys.Copy)
        tip = tr("Paste from a spreadsheet. Two columns, of names and of short names, are matched by name.")
        self.paste = self._action(tr("Paste"), self._paste, tip, Keys.Paste)
        self.clear = self._action(tr("Clear"), self._clear, tr("Empty the selected cells."), Keys.Delete)
        tip = tr("Repeat the top cell of the selection in the cells below it.")
        self.fill = self._action(tr("Fill down"), self._fill, tip, "Ctrl+D")
        tip = tr("Move the selected answers along their scale, in the whole battery.")
        self.up = self._action(tr("Move up"), partial(self._move, -1), tip, "Alt+Up")
        self.down = self._action(tr("Move down"), partial(self._move, 1), tip, "Alt+Down")
        self.up.setIcon(icon("up"))
        self.down.setIcon(icon("down"))
        self.group = self._action(tr("Group…"), self._group, tr("Make a battery of the selected variables."), "Ctrl+G")
        tip = tr("Take the selected variables out of their battery.")
        self.ungroup = self._action(tr("Ungroup"), partial(self._put_in, ""), tip, "Ctrl+Shift+G")
        grid.sheet.typed.connect(lambda cells: self._attempt(lambda: self._write(tr("Edit the codebook"), cells)))
        grid.selectionModel().selectionChanged.connect(self.enable)

    @property
    def _outline(self) -> Outline:
        return self._grid.sheet.outline

    def enable(self) -> None:
        lines, variables = self._grid.selected_lines(), self._variables()
        for each in (self.copy, self.clear):
            each.refuse("" if lines else tr("Select some cells first."))
        for each in (self.up, self.down):
            each.refuse("" if self._places() else tr("Select answers of a scale first."))
        self.fill.refuse("" if lines[1:] else tr("Select cells in two or more rows first."))
        self.group.refuse("" if variables[1:] else tr("Select two or more variables first."))
        in_battery = any(map(self._outline.codebook.battery_of, variables))
        self.ungroup.refuse("" if in_battery else tr("Select variables of a battery first."))

    def _action(self, text: str, run: Callable[[], object], tip: str, keys: Keys | str) -> Command:
        made = action(self, text, lambda: self._attempt(run), tip, keys)
        made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        made.setIconText(text)
        self._grid.commands.append(made)
        return made

    def _attempt(self, run: Callable[[], object]) -> None:
        if reason := refusal_of(run):
            self.said.emit(reason, True)

    def _write(self, step: str, cells: Mapping[Cell, str]) -> int:
        """Returns the number of cells that changed."""
        outline, session = self._outline, self._session
        if cells := changed_cells(outline, cells):
            project = _named_by_codebook(session.project.with_recipe(written(outline, cells)), cells)
            session.edit_project(step, pruned_if_ticks_changed(session.project, project))
            self.said.emit(_account(outline, cells), False)
        return len(cells)

    def _variables(self) -> list[str]:
        lines = (line for line in self._grid.selected_lines() if line.kind != "answer")
        return list(dict.fromkeys(name for line in lines for name in self._outline.variables_of(line)))

    def _places(self) -> dict[Line, int]:
        lines = (line for line in self._grid.selected_lines() if line.kind == "answer")
        places = {line: self._outline.answers(line.name)[line.answer].place for line in lines}
        return {line: place for line, place in places.items() if place is not None}

    def _copy(self) -> None:
        cells = self._grid.selected_cells()
        lines, columns = dict.fromkeys(line for line, _ in cells), sorted({column for _, column in cells})
        copy_rows([[text_of(self._outline, line, column) for column in columns] for line in lines])
        self.said.emit(trn("{count:,} row is copied.", "{count:,} rows are copied.", len(lines)), False)

    def _paste(self) -> None:
        rows, selected = rows_in(QGuiApplication.clipboard().text()), self._grid.selected_cells()
        cells, unknown = matched_by_name(rows, self._outline.prepared.names)
        # Among other cells, a short name may happen to be the name of a variable.
        if not cells or (len(unknown) > len(cells) and selected and selected[0][1] != Column.NAME):
            if not (rows and selected):
                raise UserError(tr("Copy some cells, select where they go, and paste again."))
            (top, left), lines, unknown = selected[0], self._grid.sheet.lines, []
            is_single = len(rows) == len(rows[0]) == 1
            cells = (
                dict.fromkeys(selected, rows[0][0]) if is_single else laid_out(rows, lines[lines.index(top) :], left)
            )
            if not any(is_editable(self._outline, *cell) for cell in cells):
                raise UserError(tr("These cells cannot be changed. Paste into another column, such as Short name."))
        count = self._write(tr("Paste into the codebook"), cells)
        if unknown:
            message = trn(
                "{count:,} short name is changed. Not in the data: {names}.",
                "{count:,} short names are changed. Not in the data: {names}.",
                count,
                names=listing(unknown),
            )
            self.said.emit(message, False)
        elif not count:
            self.said.emit(tr("The cells already say this."), False)

    def _clear(self) -> None:
        cells = (cell for cell in self._grid.selected_cells() if cell[1] != Column.ORDER)
        emptied: dict[Cell, str] = {cell: "" for cell in cells if (cell[0].kind, cell[1]) != ("battery", Column.SHORT)}
        self._write(tr("Clear cells of the codebook"), emptied)

    def _fill(self) -> None:
        """The short name of a variable is no name for its answers, nor the other way round."""
        tops, cells = dict[Column, Line](), dict[Cell, str]()
        for line, column in self._grid.selected_cells():
            if column != Column.ORDER and is_editable(self._outline, line, column):
                top = tops.setdefault(column, line)
                if column != Column.SHORT or line.kind == top.kind:
                    cells[line, column] = text_of(self._outline, top, column)
        self._write(tr("Fill down"), cells)

    def _move(self, step: int) -> None:
        places = self._places()
        if min(places.values()) + step >= 0:
            self._write(tr("Order a scale"), {(line, Column.ORDER): str(at + step + 1) for line, at in places.items()})
            self._grid.scrollTo(self._grid.currentIndex())

    def _group(self) -> None:
        def put(name: str) -> None:
            if not name:
                raise UserError(tr("Give the battery a name."))
            self._put_in(name)

        intro = tr("The questions of a battery share the order of their scale, their non-response and a heading.")
        name = battery_name(self._outline.codebook, self._variables()[0])
        TextForm(self._grid, tr("Group into a battery"), intro, {tr("Name"): name}, put).open()

    def _put_in(self, battery: str) -> None:
        cells = {(Line("variable", name), Column.BATTERY): battery for name in self._variables()}
        self._write(tr("Group into a battery") if battery else tr("Ungroup"), cells)


def _account(outline: Outline, cells: Mapping[Cell, str]) -> str:
    """An edit that reaches beyond the cells says so."""
    lines = [line for line, column in cells if column in (Column.ORDER, Column.REAL)]
    batteries = {battery_name(outline.codebook, line.name) for line in lines}
    reached = {name for line in lines for name in sharing_answers(outline.prepared, line.name, [line.answer])}
    if len(reached) <= len({line.name for line in lines}):
        return trn(
            "{count:,} cell is changed, for every analysis.",
            "{count:,} cells are changed, for every analysis.",
            len(cells),
        )
    return tr("Changed in {count:,} variables of {names}.", count=len(reached), names=listing(sorted(batteries - {""})))


def _named_by_codebook(project: Project, cells: Mapping[Cell, str]) -> Project:
    """Removes each analysis's own short names for these cells, so that the codebook's apply."""
    lines = [line for line, column in cells if column == Column.SHORT]
    titles = {line.name for line in lines if line.kind == "variable"}
    labels = {(line.name, line.answer) for line in lines if line.kind == "answer"}
    return project.with_recipes(lambda recipe: without_own_names(recipe, titles, labels))
