"""The open figures and tables, each in a dock."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtCore import QObject, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QApplication, QMainWindow, QVBoxLayout, QWidget

from mcadesk.figures.registry import FIGURES, FigureKind
from mcadesk.gui.docks import Dock
from mcadesk.gui.layout import DockLayout
from mcadesk.gui.live import LiveView
from mcadesk.gui.plot.view import FigureView
from mcadesk.gui.properties import configured
from mcadesk.gui.session import Session
from mcadesk.messages import tr
from mcadesk.project.figure import kind_of
from mcadesk.tables.registry import CLOUD, TABLES, TableKind

USUAL = (
    *("figure:categories", "figure:individuals", "figure:eigenvalues", "codebook"),
    *("table:eigenvalues", "table:categories", "table:variables", "table:individuals", "table:reading", "data"),
)
OTHER_TITLES = {"codebook": "Codebook", "data": "Data", "selection": "Selection"}
OPEN_KEY, STATE_KEY = "layout/views", "layout/docks"


class Views(QObject):
    """A view's name is `figure:ID`, `table:NAME`, `codebook`, `data` or `selection`. It is built when needed."""

    figure_changed = Signal()

    def __init__(self, area: QMainWindow, session: Session, build: Callable[[str, QVBoxLayout], LiveView]) -> None:
        """`build` makes the content of a view, and may put controls above it on the page."""
        super().__init__(area)
        self._area, self._session, self._build = area, session, build
        self.layout = DockLayout(area)
        self.contents: dict[str, LiveView] = {}
        self.figure: str | None = None
        """The id of the figure that the toolbar, the Figure panel and Export act on. It is one that is in front."""
        self._figures_in_front: list[str] = []
        self._markers: dict[str, QWidget] = {}
        self._following = QTimer(self, singleShot=True, interval=0)
        self._following.timeout.connect(self._follow_docks)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focused)
        self._closed_figures: set[str] = set()
        session.project_changed.connect(self._reopen_figures)
        self.enlarge = QAction(tr("Enlarge"), self, checkable=True)
        self.enlarge.setToolTip(tr("Give the codebook the whole window, or give it back."))
        self.enlarge.toggled.connect(lambda on: self.layout.give_window_to(self.docks["codebook"] if on else None))

    @property
    def docks(self) -> dict[str, Dock]:
        return {name: dock for name, dock in self.layout.docks.items() if not name.startswith("panel:")}

    @property
    def figures(self) -> list[str]:
        return [name.removeprefix("figure:") for name in self.docks if name.startswith("figure:")]

    def add(self, name: str) -> None:
        """As a tab behind the others."""
        if name != "codebook":
            self.enlarge.setChecked(False)
        if name not in self.docks:
            self.layout.join(self._make(name))

    def show(self, name: str) -> LiveView:
        self.add(name)
        self.docks[name].show()
        self.docks[name].raise_()
        if name.startswith("figure:"):
            self._choose_figure(name)
        return self._content(name)

    def show_another(self) -> None:
        """A second figure like the current one, beside it, to put on another plane."""
        session, current = self._session, self.figure or "categories"
        figure_id = next(name for n in count(2) if (name := f"{kind_of(current)}#{n}") not in self.figures)
        self._closed_figures.discard(figure_id)
        if figure_id not in session.project.current_figures:
            session.edit_figure("Duplicate figure", replace(session.project.figure(current), name=figure_id))
        self._show_beside(figure_id, current)

    def _show_beside(self, figure_id: str, current: str) -> None:
        self.show(f"figure:{figure_id}")
        self.layout.place_beside(self.docks[f"figure:{figure_id}"])
        self.show(f"figure:{current}")
        self.show(f"figure:{figure_id}")

    def restore(self) -> None:
        """The views that were open last time, and those that belong to this project."""
        settings = QSettings()
        remembered = [name for name in settings.value(OPEN_KEY, [], list) if _is_quick_view(name)]  # type: ignore[attr-defined]
        for name in [name for name in remembered or USUAL if name not in self.docks]:
            self._make(name)
        self.layout.arrange()
        if remembered:
            self.layout.restore(settings.value(STATE_KEY))
        for name in self._of_project():
            self.add(name)
        # The last project's front tabs say nothing about this one.
        for name in ("table:eigenvalues", "figure:categories"):
            if name in self.docks:
                self.docks[name].raise_()

    def _of_project(self) -> list[str]:
        """The views of what the analysis has been given."""
        project = self._session.project
        recipe, names = project.recipe, [f"figure:{figure}" for figure in project.current_figures]
        for has, views in (
            (recipe.bootstrap, ("figure:bootstrap", "table:bootstrap_axes")),
            (recipe.clustering, ("figure:clusters", "figure:dendrogram", "table:cluster_profiles")),
            (any(not test.compares for test in recipe.tests), ("table:typicality",)),
            (any(test.compares for test in recipe.tests), ("table:homogeneity",)),
            (recipe.discrimination, ("table:discriminant_scores", "table:confusion")),
            (recipe.crossed_factors, ("table:crossed_factors",)),
            (project.rival, ("figure:comparison", "table:comparison")),
        ):
            names = [*names, *views] if has else [name for name in names if name not in views]
        return [name for name in names if _kind(name)]

    def remember(self) -> None:
        """Slow views and those of one method stay with their project: the next file may have no use for them."""
        self.enlarge.setChecked(False)
        for name in [name for name in self.docks if not _is_quick_view(name)]:
            self._remove(name)
        QSettings().setValue(OPEN_KEY, list(self.docks))
        QSettings().setValue(STATE_KEY, self._area.saveState())

    def reset(self) -> None:
        self.enlarge.setChecked(False)
        wanted = tuple(dict.fromkeys([*USUAL, *self._of_project()]))
        for name in [name for name in self.docks if name not in wanted]:
            self._remove(name)
        for name in [name for name in wanted if name not in self.docks]:
            self._make(name)
        self.layout.arrange(wanted)

    def close_slow(self) -> None:
        for name in self.docks:
            if (kind := _kind(name)) and kind.slow:
                self._remove(name)

    def _make(self, name: str) -> Dock:
        kind, page = _kind(name), QWidget()
        configured(QVBoxLayout(page), spacing=0).setContentsMargins(0, 0, 0, 0)
        page.setMinimumSize(240, 170 if isinstance(kind, FigureKind) else 90)
        dock = self.layout.make(
            name, f"{kind.title} {name.partition('#')[2]}".strip() if kind else OTHER_TITLES[name], page
        )
        dock.closed.connect(partial(self._closed, name))
        dock.visibilityChanged.connect(self._follow_soon)
        if isinstance(kind, FigureKind):
            # So that a click on its title or its tools chooses it, as a click on the map does.
            dock.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            dock.tab_clicked.connect(partial(self._choose_figure, name))
            self._markers[name] = _marker(page)
        return dock

    def _content(self, name: str) -> LiveView:
        if name not in self.contents:
            page = self.docks[name].widget().layout()
            assert isinstance(page, QVBoxLayout)
            content = self._build(name, page)
            page.addWidget(content, 1)
            self.contents[name] = content
        return self.contents[name]

    def _closed(self, name: str) -> None:
        """A second figure lives only in its tab."""
        session, figure_id = self._session, name.removeprefix("figure:")
        self._remove(name)
        if "#" in figure_id:
            session.edit_project("Close figure", session.project.without_figure(figure_id))
            self._closed_figures.add(figure_id)

    def _reopen_figures(self) -> None:
        """When their closing is undone."""
        for figure_id in self._closed_figures & self._session.project.current_figures.keys():
            self._closed_figures.remove(figure_id)
            self._show_beside(figure_id, kind_of(figure_id))

    def _remove(self, name: str) -> None:
        self.enlarge.setChecked(False)
        if name in self.contents:
            self.contents.pop(name).stop()
        if name in self.docks:
            self._markers.pop(name, None)
            self.layout.remove(name)
            self._follow_soon()

    def _follow_soon(self) -> None:
        self._following.start()

    def _follow_docks(self) -> None:
        """Hiding the view of a dock that is behind a tab stops it computing."""
        in_front = [name for name, dock in self.docks.items() if dock.in_front]
        for name, content in self.contents.items():
            content.setVisible(name in in_front)
        # One at a time, so that the window keeps answering.
        if unbuilt := [name for name in in_front if name not in self.contents]:
            self._content(unbuilt[0]).show()
            self._follow_soon()
        figures = [name for name in in_front if name.startswith("figure:")]
        raised = [name for name in figures if name not in self._figures_in_front]
        self._figures_in_front, current = figures, f"figure:{self.figure}"
        # A figure that has just come to the front is the one that the user is looking at.
        self._set_figure(current if current in (raised or figures) else next(iter(raised or figures), ""))

    def _focused(self) -> None:
        widget = QApplication.focusWidget()
        if name := self._figure_holding(widget):
            view = self.contents.get(name)
            if widget is self.docks[name] and isinstance(view, FigureView) and view.canvas.isVisible():
                view.canvas.setFocus()
            self._set_figure(name)

    def _figure_holding(self, widget: QWidget | None) -> str:
        """The name of the figure in front that holds this widget, if one does."""
        docks = ((name, self.docks[name]) for name in self._markers)
        return next((name for name, dock in docks if widget and dock.in_front and dock.isAncestorOf(widget)), "")

    def _choose_figure(self, name: str) -> None:
        self._set_figure(name)
        self._follow_soon()

    def _set_figure(self, name: str) -> None:
        for other, marker in self._markers.items():
            marker.setAutoFillBackground(other == name and len(self._figures_in_front) > 1)
            marker.update()
        if (figure := name.removeprefix("figure:") or None) != self.figure:
            self.figure = figure
            # If the neighbour kept the focus, a click on it would not be noticed.
            if (focus := QApplication.focusWidget()) and self._figure_holding(focus) not in ("", name):
                focus.clearFocus()
            self.figure_changed.emit()


def _marker(page: QWidget) -> QWidget:
    """A line over a figure, which is coloured when it is the chosen one of several."""
    marker, layout = QWidget(minimumHeight=2, maximumHeight=2), page.layout()
    assert layout is not None
    marker.setBackgroundRole(QPalette.ColorRole.Accent)
    layout.addWidget(marker)
    layout.setAlignment(marker, Qt.AlignmentFlag.AlignTop)
    return marker


def _kind(name: str) -> FigureKind | TableKind | None:
    family, _, key = name.partition(":")
    return FIGURES.get(kind_of(key)) if family == "figure" else TABLES.get(key)


def _is_quick_view(name: str) -> bool:
    if (kind := _kind(name)) is None:
        return name in OTHER_TITLES
    return not kind.slow and (kind.name != "comparison" if isinstance(kind, FigureKind) else set(kind.needs) <= {CLOUD})
