"""The menus of an open project."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from mcadesk.errors import UserError
from mcadesk.figures.registry import FIGURES, FigureKind
from mcadesk.gui import theme
from mcadesk.gui.commands.actions import Entry, action, fill
from mcadesk.gui.exporting import Exports
from mcadesk.gui.icons import icon
from mcadesk.gui.plot.export_dialog import export_figures
from mcadesk.project.project import view_of
from mcadesk.study.results import Results
from mcadesk.tables.registry import TABLES, TableKind

if TYPE_CHECKING:
    from mcadesk.gui.workspace import Workspace


class Menus(QObject):
    def __init__(self, workspace: "Workspace") -> None:
        super().__init__(workspace)
        self._workspace, history = workspace, workspace.session.history
        self.undo, self.redo = history.createUndoAction(self, "&Undo"), history.createRedoAction(self, "&Redo")
        for each, name in ((self.undo, "Undo"), (self.redo, "Redo")):
            each.setShortcuts(getattr(QKeySequence.StandardKey, name))
            each.setIcon(icon(name.lower()))
            each.setIconText(name)
        self.views: dict[str, QAction] = {}
        self.figures = self._view_menu("&Figures", "figure", FIGURES)
        self.tables = self._view_menu("&Tables", "table", TABLES)
        self.data = action(self, "Show the &data", partial(workspace.views.show, "data"))
        self.another = action(
            self, "&Second figure like this one", workspace.views.show_another, "To set two planes side by side."
        )
        fill(self.figures, [None, self.another])
        fill(self.tables, [None, self.data])

        window = workspace.main
        self._menus = [
            self._menu(title, entries)
            for title, entries in (
                ("&Edit", self._edit()),
                ("&Data", self._data()),
                ("&Analysis", self._analysis()),
                ("&View", self._view()),
            )
        ]
        for menu in self._menus:
            window.menuBar().insertMenu(window.commands.help.menuAction(), menu)
        fill(window.commands.export, self._exports())
        workspace.session.results_changed.connect(self._enable)

    def remove(self) -> None:
        for menu in self._menus:
            self._workspace.main.menuBar().removeAction(menu.menuAction())
        self._workspace.main.commands.export.clear()

    def _menu(self, title: str, entries: list[Entry]) -> QMenu:
        return fill(QMenu(title, self._workspace), entries)

    def _view_menu(self, title: str, family: str, kinds: Mapping[str, FigureKind] | Mapping[str, TableKind]) -> QMenu:
        """The first group is listed outright. Figures are few enough for the others to be listed too."""
        groups: dict[str, list[Entry]] = {}
        for kind in kinds.values():
            name = f"{family}:{kind.name}"
            self.views[name] = action(self, kind.title, partial(self._workspace.inference.show, name), kind.description)
            groups.setdefault(kind.group, []).append(self.views[name])
        menu = QMenu(title, self._workspace)
        for index, (group, entries) in enumerate(groups.items()):
            fill(menu, [self._menu(group, entries)] if index and family == "table" else [*entries, None])
        return menu

    def _enable(self) -> None:
        results = self._workspace.session.results
        for name, kind in FIGURES.items():
            self.views[f"figure:{name}"].setEnabled(
                results is None or kind.slow or name == "comparison" or kind.applies(results)
            )

    def _edit(self) -> list[Entry]:
        variables, categories, people = self._workspace.variables, self._workspace.categories, self._workspace.people
        find = action(self, "&Find a variable", self._workspace.find_variable, keys=QKeySequence.StandardKey.Find)
        return [
            *(self.undo, self.redo, None, find, self._menu("R&ole of selected variables", [*variables.roles.values()])),
            *(None, categories.merge, categories.split, categories.rename, categories.passive),
            *(None, people.profile, people.save, people.set_aside, people.analyse, people.clear),
        ]

    def _data(self) -> list[Entry]:
        workspace, variables, documents = self._workspace, self._workspace.variables, self._workspace.main.documents
        tip = "Read the file again, with other missing codes, kinds or columns."
        options = action(self, "&Import options…", lambda: documents.importing.change_options(), tip)
        tip = "Keep the analyses, and run them on a newer version of the file."
        newer = action(self, "Re&place the data…", lambda: documents.importing.replace_data(), tip)
        return [
            *(self.data, None, variables.recode, variables.rename, variables.heading, workspace.analyses.merge_case),
            *(None, variables.cut, variables.combine, variables.count, variables.split, variables.delete),
            *(None, workspace.people.conditions["filter"], workspace.people.conditions["supplementary_individuals"]),
            *(None, options, newer),
        ]

    def _analysis(self) -> list[Entry]:
        workspace, analyses, inference = self._workspace, self._workspace.analyses, self._workspace.inference
        return [
            *(analyses.name_axes, workspace.variables.weigh, analyses.balance, analyses.unweigh),
            *(
                None,
                workspace.people.conditions["subcloud"],
                workspace.variables.cross_table,
                workspace.variables.effects,
            ),
            *(None, inference.bootstrap, inference.tests, inference.clusters, inference.discriminate, inference.remove),
            *(None, analyses.duplicate, analyses.rename, analyses.delete, analyses.compare),
        ]

    def _view(self) -> list[Entry]:
        themes = QActionGroup(self)
        for name in theme.THEMES:
            each = action(themes, name, partial(theme.choose_theme, name))
            each.setCheckable(True)
            each.setChecked(name == theme.chosen_theme())
            themes.addAction(each)
        panels: list[Entry] = [dock.toggleViewAction() for dock in self._workspace.panels.values()]
        self.reset = action(self, "&Reset the layout", self._workspace.views.reset)
        return [
            self.figures,
            self.tables,
            self._menu("&Panels", panels),
            None,
            self._menu("T&heme", [*themes.actions()]),
            self.reset,
        ]

    def _exports(self) -> list[Entry]:
        workspace = self._workspace
        exports = Exports(workspace.session, workspace, workspace.main.jobs.run)
        exports.written.connect(workspace.main.report_written)

        def export(text: str, run: Callable[[Results], object], keys: str = "") -> QAction:
            return action(self, text, lambda: workspace.analyses.with_results(run), keys=keys)

        def figures(results: Results, every: bool) -> None:
            views = workspace.views
            ids = [i for i in views.figures if (every or i == views.figure) and FIGURES[view_of(i)].applies(results)]
            if not ids:
                raise UserError("There is no figure on show to export. Choose one from the Figures menu.")
            export_figures(workspace.session, ids, workspace.main.jobs)

        return [
            export("&Tables to Excel…", lambda _: exports.workbook(), "Ctrl+E"),
            export("&Report in Word…", lambda _: exports.report()),
            None,
            export("This &figure…", partial(figures, every=False), "Ctrl+Shift+E"),
            export("&All open figures…", partial(figures, every=True)),
            None,
            export("&Data with coordinates…", lambda _: exports.data()),
            export("R &script…", lambda _: exports.r_script()),
            action(self, "Re&cipe, without data…", workspace.main.documents.export_recipe),
        ]
