"""The menus of an open project."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from mcadesk.errors import UserError
from mcadesk.export.r_script import check_repeatable
from mcadesk.figures.registry import FIGURES
from mcadesk.gui.combining.commands import Combining
from mcadesk.gui.commands.analyses import AnalysisCommands
from mcadesk.gui.commands.base import NO_FIGURE
from mcadesk.gui.commands.categories import CategoryCommands
from mcadesk.gui.commands.design import DesignCommands
from mcadesk.gui.commands.general import GeneralCommands, Keys
from mcadesk.gui.commands.inference import InferenceCommands
from mcadesk.gui.commands.people import PeopleCommands
from mcadesk.gui.commands.plates import PlateCommands
from mcadesk.gui.commands.variables import VariableCommands
from mcadesk.gui.exporting.exports import Exports
from mcadesk.gui.files.documents import Documents
from mcadesk.gui.gallery.view import FIGURES_ONLY, TABLES_ONLY
from mcadesk.gui.language import language_names
from mcadesk.gui.plot.export_dialog import export_figures
from mcadesk.gui.plot.style_dialog import StyleDialog
from mcadesk.gui.shell import Shell
from mcadesk.gui.view_names import MAP
from mcadesk.gui.views import Views
from mcadesk.gui.widgets import theme
from mcadesk.gui.widgets.actions import Entry, Need, action, choice_menu, fill, need
from mcadesk.gui.widgets.icons import icon
from mcadesk.messages import tr
from mcadesk.study.results import Results


class CommandGroups(NamedTuple):
    general: GeneralCommands
    variables: VariableCommands
    design: DesignCommands
    categories: CategoryCommands
    people: PeopleCommands
    analyses: AnalysisCommands
    inference: InferenceCommands
    plates: PlateCommands


class Panels(NamedTuple):
    """The commands that act on the panels."""

    toggles: list[QAction]
    review: QAction
    find: QAction


class Menus(QObject):
    def __init__(self, shell: Shell, documents: Documents, groups: CommandGroups, views: Views, panels: Panels) -> None:
        super().__init__(groups.variables.host)
        self._shell, self._documents, self._groups, self._views = shell, documents, groups, views
        self._session, self._host = groups.variables.session, groups.variables.host
        history = self._session.history
        self.undo, self.redo = history.createUndoAction(self, tr("&Undo")), history.createRedoAction(self, tr("&Redo"))
        for each, picture, keys, text in (
            (self.undo, "undo", Keys.Undo, tr("Undo")),
            (self.redo, "redo", Keys.Redo, tr("Redo")),
        ):
            each.setShortcuts(keys)
            each.setIcon(icon(picture))
            each.setIconText(text)
        self.data = action(self, tr("Show the &data"), partial(self._views.show, "data"))

        self.combining = Combining(self._session, self._host, shell.jobs, documents.importing.tell)

        self._menus = [self._data(), self._analysis(panels.review), self._view(panels.toggles)]
        for menu in self._menus:
            shell.menuBar().insertMenu(groups.general.help.menuAction(), menu)
        groups.general.fill_edit([self.undo, self.redo, None], self._edit(panels.find))
        fill(groups.general.export, self._exports())

    def remove(self) -> None:
        for menu in self._menus:
            self._shell.menuBar().removeAction(menu.menuAction())
        self._groups.general.fill_edit([], [])
        self._groups.general.export.clear()

    def _menu(self, title: str, *sections: Sequence[Entry]) -> QMenu:
        return fill(QMenu(title, self._host), _parted(*sections))

    def _edit(self, find: QAction) -> list[Entry]:
        design, categories, people = self._groups.design, self._groups.categories, self._groups.people
        roles = [*self._groups.variables.roles.values()]
        return _parted(
            [],  # Copy stands above.
            [find, self._menu(tr("R&ole of selected variables"), roles, [*design.parts, design.remove])],
            [categories.merge, categories.split, categories.rename, categories.passive],
            [people.profile, people.save, people.set_aside, people.analyse, people.clear],
        )

    def _data(self) -> QMenu:
        groups, variables, documents = self._groups, self._groups.variables, self._documents
        tip = tr("Read the file again, with other missing codes, kinds or columns.")
        options = action(self, tr("&Import options…"), lambda: documents.importing.change_options(), tip)
        tip = tr("Keep the analyses, and run them on a newer version of the file.")
        newer = action(self, tr("Re&place the data…"), lambda: documents.importing.replace_data(), tip)
        tip = tr("Short names, the order of scales, non-response and batteries, for every analysis.")
        codebook = action(self, tr("Code&book"), partial(self._views.show, "codebook"), tip)
        making = [variables.cut, variables.combine, variables.count, variables.rules, variables.edit_rules]
        conditions = groups.people.conditions
        return self._menu(
            tr("&Data"),
            [codebook, self.data],
            [variables.recode, variables.recode_new, variables.rename, variables.heading, groups.analyses.merge_case],
            [*making, variables.split, variables.delete],
            [conditions["filter"], conditions["supplementary_individuals"], groups.design.declare],
            self.combining.commands,
            [options, newer],
        )

    def _analysis(self, review: QAction) -> QMenu:
        variables, analyses, inference = self._groups.variables, self._groups.analyses, self._groups.inference
        return self._menu(
            tr("&Analysis"),
            [review],
            [analyses.name_axes, variables.weigh, analyses.balance, analyses.unweigh],
            [self._groups.people.conditions["subcloud"], analyses.constrain, variables.cross_table, variables.effects],
            [inference.bootstrap, inference.tests, inference.clusters, inference.discriminate, inference.remove],
            [inference.repeat, inference.waves],
            [analyses.duplicate, analyses.rename, analyses.delete, analyses.compare],
        )

    def _view(self, toggles: list[QAction]) -> QMenu:
        themes = {name: tr(name) for name in theme.THEMES}
        views = self._views
        another = action(
            self, tr("&Second figure like this one"), views.show_another, tr("To set two planes side by side.")
        )
        self._groups.analyses.require(another, need(lambda: views.figure, NO_FIGURE))
        self.reset = action(self, tr("&Reset the layout"), self._views.reset)
        entries: list[Entry] = [
            action(self, tr("S&ummary"), partial(views.show, "summary")),
            action(self, tr("&Map"), partial(views.show, MAP)),
            action(self, tr("&Figures…"), partial(views.browse, FIGURES_ONLY), keys="Ctrl+T"),
            action(self, tr("&Tables…"), partial(views.browse, TABLES_ONLY), keys="Ctrl+Shift+T"),
            None,
            another,
            self._groups.plates.ready_made(self._menu(tr("&New plate"))),
            self._groups.plates.adding(self._menu(tr("&Add this figure to a plate"))),
            action(self, tr("Ta&bles under the map"), views.show_tables_under_map, tr("For a large screen.")),
            self._menu(tr("&Panels"), toggles),
            None,
            action(self, tr("Style of the fi&gures…"), lambda: StyleDialog(self._session, self._host).open()),
            self._output_language(),
            choice_menu(tr("T&heme"), self._host, lambda: themes, theme.chosen_theme, theme.choose_theme),
            self.reset,
        ]
        return self._menu(tr("&View"), entries)

    def _output_language(self) -> QMenu:
        session = self._session

        def choose(code: str) -> None:
            session.edit_project(tr("Change the language of the results"), replace(session.project, language=code))

        return choice_menu(
            tr("&Language of the results"), self._host, language_names, lambda: session.project.language, choose
        )

    def _exports(self) -> list[Entry]:
        exports = Exports(self._session, self._host, self._shell.jobs)
        analyses, views = self._groups.analyses, self._views
        views.figure_changed.connect(analyses.changed)
        views.opened_or_closed.connect(analyses.changed)

        def export(text: str, run: Callable[[Results], object], *needs: Need, keys: str = "") -> QAction:
            command = action(self, text, lambda: analyses.with_results(run), keys=keys)
            analyses.require(command, analyses.has_results, *needs)
            return command

        def figures(text: str, every: bool, keys: str = "") -> QAction:
            def ids() -> list[str]:
                results, wanted = self._session.results, [i for i in views.figures if every or i == views.whole_figure]
                found = map(self._session.project.figure, wanted)
                return [f.name for f in found if results is None or f.is_plate or FIGURES[f.kind].applies(results)]

            def run(_: Results) -> None:
                if not ids():  # The results that it waited for may have no such figure.
                    raise UserError(tr(NO_FIGURE))
                export_figures(self._session, ids(), self._shell.jobs)

            return export(text, run, need(ids, NO_FIGURE), keys=keys)

        return [
            export(tr("&Tables to Excel…"), exports.workbook, keys="Ctrl+E"),
            export(tr("&Report in Word…"), exports.report),
            None,
            figures(tr("This &figure…"), every=False, keys="Ctrl+Shift+E"),
            figures(tr("&All open figures…"), every=True),
            None,
            export(tr("&Data with coordinates…"), exports.data),
            export(tr("R &script…"), exports.r_script, analyses.results_allow(check_repeatable)),
            action(self, tr("Re&cipe, without data…"), self._documents.export_recipe),
            None,
            self._output_language(),
        ]


def _parted(*sections: Sequence[Entry]) -> list[Entry]:
    """With a separator between one section and the next."""
    return [entry for section in sections for entry in (None, *section)][1:]
