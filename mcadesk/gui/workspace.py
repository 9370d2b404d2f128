"""Everything on screen for one open project."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMenu, QMessageBox, QVBoxLayout

from mcadesk.errors import UserError
from mcadesk.gui.codebook.sheet import CodebookSheet
from mcadesk.gui.commands.analyses import AnalysisCommands
from mcadesk.gui.commands.categories import CategoryCommands
from mcadesk.gui.commands.design import DesignCommands
from mcadesk.gui.commands.general import GeneralCommands
from mcadesk.gui.commands.inference import InferenceCommands
from mcadesk.gui.commands.people import PeopleCommands
from mcadesk.gui.commands.plates import PlateCommands
from mcadesk.gui.commands.variables import VariableCommands
from mcadesk.gui.files.documents import Documents
from mcadesk.gui.gallery.view import Gallery
from mcadesk.gui.layout import PANEL_WIDTHS, SETTINGS, VARIABLES
from mcadesk.gui.live import LiveView
from mcadesk.gui.menus import CommandGroups, Menus, Panels
from mcadesk.gui.panels.analysis import AnalysisPanel
from mcadesk.gui.panels.side import SidePanel
from mcadesk.gui.panels.strips import STRIPS
from mcadesk.gui.plates.view import PlateView
from mcadesk.gui.plot.export_dialog import export_figures
from mcadesk.gui.plot.settings_panel import FigurePanel
from mcadesk.gui.plot.view import FigureView
from mcadesk.gui.review.banner import ReviewBanner
from mcadesk.gui.review.placing import OverView
from mcadesk.gui.roles.panel import RolePanel
from mcadesk.gui.session import Session
from mcadesk.gui.shell import Shell
from mcadesk.gui.summary.view import SummaryView
from mcadesk.gui.tables.data import DataView
from mcadesk.gui.tables.selection import SelectionView
from mcadesk.gui.tables.view import ResultTable, TableView
from mcadesk.gui.toolbar import Toolbar
from mcadesk.gui.view_names import GALLERY, MAP, PLATE
from mcadesk.gui.views import Views
from mcadesk.gui.widgets.actions import action, fill, later
from mcadesk.gui.widgets.boxes import NO_MARGINS, vbox
from mcadesk.gui.widgets.text import tooltip
from mcadesk.gui.wizard.dialog import ImportWizard
from mcadesk.messages import tr, trn
from mcadesk.project.figures.figure import Figure
from mcadesk.project.project import Project
from mcadesk.study.methods.base import Capability
from mcadesk.study.methods.registry import provides
from mcadesk.study.pipeline.sample import sample_of
from mcadesk.study.wording import row_account, summary_line
from mcadesk.tables import registry

CROSS_TABLES = ("table:residuals", "table:crosstab")


class Workspace(QMainWindow):
    def __init__(self, project: Project, main: Shell, documents: Documents, general: GeneralCommands) -> None:
        super().__init__(main.centralWidget(), Qt.WindowType.Widget)
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        # The first fit waits until the panels are up, since on a large file it would double the time that they take.
        self.main, self.session = main, Session(project, self, held=True)
        self.views = Views(self, self.session, self._build_view)
        self.plates = PlateCommands(self.session, self.views)
        self.variables = VariableCommands(self.session, self)
        design = DesignCommands(self.variables)
        self.people = PeopleCommands(self.variables)
        self.categories = CategoryCommands(self.people)
        self.analyses = AnalysisCommands(self.session, self)
        self.inference = InferenceCommands(self.variables, self.analyses, self.views, main)
        for commands in (self.variables, self.people, self.analyses):
            commands.view_wanted.connect(self.views.show)

        self.roles = RolePanel(self.variables, design, self.categories)
        self.roles.setMinimumWidth(PANEL_WIDTHS[VARIABLES][1])
        self.figure_panel = FigurePanel(self.session)
        self.analysis_panel = AnalysisPanel(self.people, self.analyses)
        self.side = SidePanel(self.figure_panel, self.analysis_panel)
        self.review = ReviewBanner(self.analyses)
        over_view = OverView(self)
        self.views.first_in_front.connect(over_view.stand_over)
        self.views.removing.connect(over_view.leave)
        vbox(self.review, on=over_view, margins=NO_MARGINS)
        layout = self.views.layout
        self.panels = {
            "variables": layout.make(VARIABLES, tr("Variables"), self.roles),
            "settings": layout.make(SETTINGS, tr("Look and Analysis"), self.side),
        }
        self.side.unfolded.connect(lambda: later(self, lambda: layout.size_panel(SETTINGS), 1))
        groups = CommandGroups(
            general, self.variables, design, self.categories, self.people, self.analyses, self.inference, self.plates
        )
        toggles = [self.panels["variables"].toggleViewAction(), self.side.shown]
        find = action(self, tr("&Find a variable"), self.find_variable, keys=QKeySequence.StandardKey.Find)
        self.menus = Menus(main, documents, groups, self.views, Panels(toggles, self.review.action, find))
        self.toolbar = Toolbar(groups, self.views, self.menus)
        self.addToolBar(self.toolbar)

        self._crossed = False
        self.views.figure_changed.connect(self._follow_figure)
        self.session.results_changed.connect(self._show_status)
        self.session.selection_changed.connect(self._show_status)
        self.session.data_changed.connect(self._close_dialogs)

    def start(self) -> None:
        """In three turns of the event loop, since making, placing and showing the panels each take a while."""
        if self.main.session is self.session:
            self.views.restore()
            later(self, self._appear, 1)

    def _appear(self) -> None:
        if self.main.session is self.session:
            self.main.pages.setCurrentWidget(self)
            self.views.docks[MAP].raise_()
            self._follow_figure()
            self.session.results_changed.connect(self._follow_method)
            self._follow_method()
            self.roles.view.setFocus()
            later(self, self.session.quick.release, 1)

    def finish(self) -> None:
        """Another project may arrive at any moment, so nothing of this one may be left listening or asking."""
        self._close_dialogs()
        for listener in (self.views.choice, self.views.layout.tabs):
            QObject.disconnect(QApplication.instance(), None, listener, None)  # type: ignore[call-overload]
        self.views.remember()
        self.menus.remove()
        self.session.close()
        self.hide()

    def _close_dialogs(self) -> None:
        """They list the variables and answers of the data that they were opened on."""
        for dialog in self.main.findChildren(QDialog):
            starts_another = isinstance(dialog, ImportWizard) and dialog.proposing
            if dialog.isVisible() and not (starts_another or isinstance(dialog, QMessageBox)):
                dialog.reject()

    def find_variable(self) -> None:
        self.views.enlarge.setChecked(False)
        self.panels["variables"].show()
        self.roles.search.setFocus()
        self.roles.search.selectAll()

    def _extend_menu(self, menu: QMenu) -> None:
        fill(menu, [None, *self.categories.context()])

    def _build_view(self, name: str, page: QVBoxLayout) -> LiveView:
        if name == GALLERY:
            gallery = Gallery(self.session, self.inference.obtainable)
            gallery.chosen.connect(self.inference.show)
            gallery.figures.opened.connect(self.views.show_figure)
            gallery.figures.export_wanted.connect(self._export)
            self.plates.ready_made(gallery.figures.plate_menu)
            return gallery
        if name == "summary":
            return SummaryView(self.session)
        if name == "codebook":
            return CodebookSheet(self.session, self.views.enlarge)
        family, _, key = name.partition(":")
        if name.startswith(PLATE):
            return self._plate(key, page)
        view = self._figure(key, page) if family == "figure" else self._table(family, key)
        view.menu_requested.connect(self._extend_menu)
        return view

    def _figure(self, figure_id: str, page: QVBoxLayout) -> FigureView:
        view = FigureView(self.session, figure_id)
        view.export_requested.connect(lambda: self._export([figure_id]))
        view.menu_requested.connect(self._offer_plates)
        view.strip.page.toggled.connect(self._follow_figure)
        view.canvas.encircled.connect(self._describe_lassoed)
        if strip := STRIPS.get(view.kind.name):
            page.addWidget(strip(self.inference, view))
        return view

    def _plate(self, name: str, page: QVBoxLayout) -> PlateView:
        view = PlateView(self.session, name)
        view.tools.export_wanted.connect(lambda: self._export([name]))
        view.panel_opened.connect(lambda part: self.views.show(f"figure:{part}"))
        page.addWidget(view.tools)
        return view

    def _offer_plates(self, menu: QMenu) -> None:
        menu.addMenu(self.plates.adding(QMenu(tr("Add this figure to a plate"), menu)))

    def _export(self, figures: Sequence[str | Figure]) -> None:
        self.analyses.with_results(lambda _: export_figures(self.session, figures, self.main.jobs))

    def _table(self, family: str, key: str) -> TableView:
        if family == "table":
            return ResultTable(self.session, registry.TABLES[key])
        return DataView(self.session) if family == "data" else SelectionView(self.people)

    def _describe_lassoed(self) -> None:
        if self.session.selection and not self.session.selection.categories:
            self.views.show("selection")

    def _follow_figure(self) -> None:
        view = self.views.contents.get(f"figure:{self.views.figure}")
        as_page = isinstance(view, FigureView) and view.strip.page.isChecked()
        self.figure_panel.set_figure(self.views.figure, as_page or self.views.figure != self.views.whole_figure)
        self.side.offer_look(self.views.figure is not None)

    def _follow_method(self) -> None:
        before, self._crossed = self._crossed, provides(self.session.recipe, Capability.CROSS_TABLE)
        if self._crossed and not before:
            for name in (*CROSS_TABLES, MAP):
                self.views.show(name)
        elif before and not self._crossed:
            for name in CROSS_TABLES:
                self.views.remove(name)

    def _show_status(self) -> None:
        session, results = self.session, self.session.results
        try:
            parts = [row_account(results) if results else sample_of(session.prepared).account()]
        except UserError:
            parts = [trn("{count:,} row read", "{count:,} rows read", session.project.dataset.rows)]
        if results:
            parts.append(summary_line(results))
        if results and session.selection.rows is not None and not session.fitting:
            selected = int((session.selection.rows & results.sample.placed).sum())
            parts.append(trn("{count:,} selected", "{count:,} selected", selected))
        self.main.status.setText("   |   ".join(parts))
        self.main.status.setToolTip(tooltip("\n".join(parts)))
