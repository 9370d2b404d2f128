"""The open views, each in a dock. Tables share one, unless they are given their own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QVBoxLayout, QWidget

from mcadesk.figures.registry import FIGURES
from mcadesk.gui.figure_choice import FigureChoice
from mcadesk.gui.gallery.view import TABLES_ONLY, Gallery
from mcadesk.gui.layout import DockLayout
from mcadesk.gui.live import LiveView
from mcadesk.gui.plates.view import PlateView
from mcadesk.gui.session import Session
from mcadesk.gui.shelf import Shelf, ShelfBar
from mcadesk.gui.view_names import (
    GALLERY,
    MAP,
    PLATE,
    SHELF,
    USUAL,
    has_other_panel,
    is_drawing,
    is_further,
    suits_any_project,
    title_of,
    views_of,
)
from mcadesk.gui.widgets.boxes import NO_MARGINS, vbox
from mcadesk.gui.widgets.docks import Dock
from mcadesk.gui.widgets.text import menu_text
from mcadesk.messages import tr
from mcadesk.project.figures.figure import Figure, kind_of

OPEN_KEY, STATE_KEY = "workspace/views", "workspace/docks"


class Views(QObject):
    """A view is built when it is first needed. `view_names` says what they are called."""

    opened_or_closed = Signal()
    first_in_front = Signal(object)
    """The dock on show at the top left, or None."""
    removing = Signal(object)
    """The dock that is about to be deleted."""
    figure_changed = Signal()

    def __init__(self, area: QMainWindow, session: Session, build: Callable[[str, QVBoxLayout], LiveView]) -> None:
        """`build` makes the content of a view, and may put controls above it on the page."""
        super().__init__(area)
        self._area, self._session, self._build = area, session, build
        self.layout = DockLayout(area)
        self.contents: dict[str, LiveView] = {}
        self.choice = FigureChoice(self, self.layout.docks, self.contents)
        self.choice.changed.connect(self.figure_changed)
        self._project = session.project
        self.shelf = Shelf(self)
        self._last_in_front: list[str] = []
        self._away: set[tuple[str, str]] = set()
        """The analysis and name of each view that was closed because its figure went."""
        self._following = QTimer(self, singleShot=True, interval=0)
        self._following.timeout.connect(self._follow_docks)
        session.project_changed.connect(self._follow_project)
        self.enlarge = QAction(tr("Enlarge"), self, checkable=True)
        self.enlarge.setToolTip(tr("Give the codebook the whole window, or give it back."))
        self.enlarge.toggled.connect(lambda on: self.layout.give_window_to(self.docks["codebook"] if on else None))

    @property
    def docks(self) -> dict[str, Dock]:
        return {name: dock for name, dock in self.layout.docks.items() if name != GALLERY and not dock.is_panel}

    @property
    def figures(self) -> list[str]:
        """The ids of those open. The tab of one that has gone from the project outlives it by a moment."""
        ids = [name.partition(":")[2] for name in self.docks if is_drawing(name)]
        return [each for each in ids if each in self._session.project.named_figures or kind_of(each) in FIGURES]

    @property
    def figure(self) -> str | None:
        """The id of the figure that the toolbar and the Look panel act on: the one in front, or a panel of it."""
        if self.choice.name.startswith(PLATE):
            view = self.contents.get(self.choice.name)
            return view.part.name if isinstance(view, PlateView) and view.part else None
        return self.whole_figure

    @property
    def whole_figure(self) -> str | None:
        """The id of the figure or the plate in front, which Export acts on."""
        return self.choice.name.partition(":")[2] or None

    def dock_of(self, name: str) -> Dock:
        return self.layout.docks[self._place_of(name)]

    def add(self, name: str) -> None:
        """As a tab behind the others, or to the list of tables."""
        self.restore()
        if name != "codebook":
            self.enlarge.setChecked(False)
        if (place := self._place_of(name)) != name:
            self.shelf.add(name.removeprefix("table:"))
        if place not in self.layout.docks:
            self.layout.join(self._make(place))
            if name == "selection":  # It describes what was picked on a map, which must stay in sight.
                self.layout.place_under(self.docks[name])

    def show(self, name: str) -> LiveView:
        name = self._shown_in(name)
        self.add(name)
        if self._place_of(name) != name:
            self.shelf.choose(name.removeprefix("table:"))
        self.dock_of(name).show()
        self.dock_of(name).raise_()
        if is_drawing(name):
            self.choice.choose(name)
        self._follow_soon()
        return self._content(name)

    def show_figure(self, figure: Figure) -> None:
        """One of the project's, whichever analysis it belongs to."""
        project = self._session.project
        if project.analysis.name not in figure.analyses:
            self._session.switch_to(project.showing(figure.analysis).current)
        self.show((PLATE if figure.is_plate else "figure:") + figure.name)

    def browse(self, family: int) -> None:
        gallery = self.show(GALLERY)
        assert isinstance(gallery, Gallery)
        gallery.browse(family)

    def show_tables_under_map(self) -> None:
        self.show(SHELF)
        self.layout.place_under(self.docks[SHELF])
        self.show(MAP)

    def show_another(self) -> None:
        """A second figure like the current one, beside it, to put on another plane."""
        session, current = self._session, self.figure or "categories"
        figure = session.project.figure(current)
        figure_id = session.project.free_figure_name(figure.kind)
        copy = replace(figure, name=figure_id, label="")
        session.edit_project(tr("Duplicate figure"), session.project.with_figures(copy))
        name, earlier = f"figure:{figure_id}", self.choice.name or MAP
        self.show(name)
        self.layout.place_beside(self.docks[name])
        self.show(earlier)
        self.show(name)

    def restore(self) -> None:
        """The views that were open last time, and those that belong to this project. A command may need them early."""
        if GALLERY in self.layout.docks:
            return
        settings = QSettings()
        remembered = [name for name in settings.value(OPEN_KEY, [], list) if suits_any_project(name)]  # type: ignore[attr-defined]
        for name in [name for name in (*(remembered or USUAL), GALLERY) if name not in self.layout.docks]:
            self._make(name)
        self.layout.arrange()
        if remembered:
            self.layout.restore(settings.value(STATE_KEY))
        for name in (MAP, *views_of(self._session.project)):
            self.add(name)

    def remember(self) -> None:
        self.enlarge.setChecked(False)
        for name in [name for name in self.docks if not suits_any_project(name)]:
            self.remove(name)
        QSettings().setValue(OPEN_KEY, list(self.docks))
        QSettings().setValue(STATE_KEY, self._area.saveState())

    def reset(self) -> None:
        self.restore()
        self.enlarge.setChecked(False)
        given = views_of(self._session.project)
        wanted = tuple(dict.fromkeys([*USUAL, *(name for name in given if is_drawing(name))]))
        for name in [name for name in self.docks if name not in wanted]:
            self.remove(name)
        for name in [name for name in wanted if name not in self.docks]:
            self._make(name)
        self.layout.arrange((*wanted, GALLERY))
        self.shelf.reset()
        for name in given:
            self.add(name)
        self.show(MAP)

    def close_slow(self) -> None:
        for name in (*self.docks, *(f"table:{table}" for table in self.shelf.tables)):
            if is_further(name):
                self.remove(name)

    def remove(self, name: str) -> None:
        self.enlarge.setChecked(False)
        for held in [each for each in self.contents if name in (each, self._place_of(each))]:
            content = self.contents.pop(held)
            content.hide()
            content.stop()
            content.deleteLater()
        if self._place_of(name) != name:
            self.shelf.remove(name.removeprefix("table:"))
        elif name in self.docks:
            self.removing.emit(self.docks[name])
            self.choice.remove(name)
            self.layout.remove(name)
            if name == self.choice.name:
                self.choice.choose("")
            self.opened_or_closed.emit()
        self._follow_soon()

    def _place_of(self, name: str) -> str:
        """The name of the dock that holds a view."""
        return SHELF if name.startswith("table:") and name not in self.layout.docks else name

    def _shown_in(self, place: str) -> str:
        return f"table:{self.shelf.current}" if place == SHELF else place

    def _detach_table(self) -> None:
        self.remove(name := self._shown_in(SHELF))
        if name not in self.docks:
            self.layout.join(self._make(name))
        self.show(name)

    def _make(self, name: str) -> Dock:
        page = QWidget()
        column = vbox(on=page, margins=NO_MARGINS, spacing=0)
        page.setMinimumSize(240, 170)
        dock = self.layout.make(name, title_of(name, self._session.project), page)
        dock.closed.connect(partial(self._closed, name))
        dock.visibilityChanged.connect(self._follow_soon)
        if name == GALLERY:
            dock.setAccessibleName(tr("Open a figure or a table"))
        elif name == SHELF:
            browse = partial(self.browse, TABLES_ONLY)
            column.addWidget(ShelfBar(self._session, self.shelf, self.show, self._detach_table, browse))
        elif name.startswith("table:"):
            self.shelf.remove(name.removeprefix("table:"))
        elif is_drawing(name):
            self.choice.add(name)
            dock.tab_clicked.connect(partial(self.choice.choose, name))
            dock.tab_clicked.connect(self._follow_soon)
        self.opened_or_closed.emit()
        return dock

    def _content(self, name: str) -> LiveView:
        if name not in self.contents:
            page = self.dock_of(name).column
            self.contents[name] = content = self._build(name, page)
            content.hide()
            page.addWidget(content, 1)
            if isinstance(content, PlateView):
                content.panel_changed.connect(self.figure_changed)
                self.figure_changed.emit()
        return self.contents[name]

    def _closed(self, name: str) -> None:
        neighbours = [dock.objectName() for dock in self.layout.tabs.group_of(self.docks[name])]
        was_in_front = self._last_in_front[-1:] == [name]
        self.remove(name)
        earlier = [other for other in self._last_in_front if other in neighbours and other in self.docks]
        if was_in_front and earlier:
            self.docks[earlier[-1]].raise_()

    def _follow_project(self) -> None:
        """Tabs take their figures' names. That of a figure that has gone is closed, until the figure is back."""
        before, self._project = self._project, self._session.project
        figures, analysis = self._project.named_figures, self._project.analysis.name
        gone = before.named_figures.keys() - figures.keys() - FIGURES.keys()
        for name, dock in self.docks.items():
            if is_drawing(name) and (key := name.partition(":")[2]) in gone:
                self.remove(name)
                self._away.add((before.analysis.name, name))
            elif is_drawing(name) and has_other_panel(key, before, self._project):
                self.remove(name)
            elif is_drawing(name):
                dock.setWindowTitle(menu_text(title_of(name, self._project)))
        for owner, name in sorted(self._away):
            if owner == analysis and name.partition(":")[2] in figures:
                self._away.remove((owner, name))
                self.add(name)

    def _follow_soon(self) -> None:
        self._following.start()

    def _follow_docks(self) -> None:
        """Hiding the view of a dock that is behind a tab stops it computing."""
        places = [name for name, dock in self.layout.docks.items() if dock.in_front and not dock.is_panel]
        self._last_in_front = [*(name for name in self._last_in_front if name not in places), *places]
        docked = [dock for name in places if not (dock := self.layout.docks[name]).isFloating()]
        self.first_in_front.emit(min(docked, key=lambda dock: (dock.y(), dock.x()), default=None))
        in_front = [self._shown_in(name) for name in places]
        for name, content in self.contents.items():
            content.setVisible(name in in_front)
        # One at a time, so that the window keeps answering.
        if unbuilt := [name for name in in_front if name not in self.contents]:
            self._content(unbuilt[0]).show()
            self._follow_soon()
        self.choice.follow([name for name in in_front if is_drawing(name)])
