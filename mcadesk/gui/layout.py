"""Where the docks stand: variables on the left, figures over tables, and settings over checks on the right."""

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QTabWidget, QWidget

from mcadesk.gui.docks import Dock, Tabs

Areas, Options = Qt.DockWidgetArea, QMainWindow.DockOption
ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
LEFT_WIDTH, RIGHT_WIDTH = 292, 262
FIGURE_SHARE, SETTINGS_SHARE = 0.68, 0.66


class DockLayout(QObject):
    def __init__(self, area: QMainWindow) -> None:
        super().__init__(area)
        self._area = area
        self.docks: dict[str, Dock] = {}
        """By name, which starts with `panel:` for a side panel and `figure:` for a figure. The others are tables."""
        self.tabs = Tabs(area, self.docks.values(), self.place_beside)
        self._shared_state: QByteArray | None = None
        self._sizing = QTimer(self, singleShot=True, interval=1)
        self._sizing.timeout.connect(self._size)
        area.setDockOptions(Options.AllowNestedDocks | Options.AllowTabbedDocks | Options.GroupedDragging)
        area.setTabPosition(Areas.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        # A centre with no height gives the views above it all the room that the side panels leave.
        area.setCentralWidget(QWidget(maximumHeight=0))
        for corner in (Qt.Corner.TopLeftCorner, Qt.Corner.BottomLeftCorner):
            area.setCorner(corner, Areas.LeftDockWidgetArea)
        for corner in (Qt.Corner.TopRightCorner, Qt.Corner.BottomRightCorner):
            area.setCorner(corner, Areas.RightDockWidgetArea)

    def make(self, name: str, title: str, content: QWidget) -> Dock:
        """It has no place until `join` or `arrange`."""
        self.docks[name] = dock = Dock(name, title, content, self._area)
        self.tabs.watch(dock)
        return dock

    def join(self, dock: Dock) -> None:
        """As a tab beside those of its kind, and not over a second figure, which is there to be compared."""
        if kin := [other for other in self._middle()[not _is_figure(dock)] if other is not dock]:
            self._area.tabifyDockWidget(([other for other in kin if "#" not in other.objectName()] or kin)[-1], dock)
        else:
            self.arrange()

    def remove(self, name: str) -> None:
        dock = self.docks.pop(name)
        self._area.removeDockWidget(dock)
        dock.deleteLater()

    def arrange(self, order: tuple[str, ...] = ()) -> None:
        area = self._area
        for name in order:
            self.docks[name] = self.docks.pop(name)
        for dock in self.docks.values():
            dock.setFloating(False)
            area.removeDockWidget(dock)
        variables, figure, analysis, checks = self._panels()
        columns = {
            Areas.LeftDockWidgetArea: [[variables]],
            Areas.TopDockWidgetArea: [group for group in self._middle() if group],
            Areas.RightDockWidgetArea: [[figure, analysis], [checks]],
        }
        for side, groups in columns.items():
            for first, *others in groups:
                area.addDockWidget(side, first, DOWN)
                for other in others:
                    area.tabifyDockWidget(first, other)
                for dock in (first, *others):
                    dock.show()
                first.raise_()
        self._sizing.start()

    def restore(self, state: object) -> None:
        if isinstance(state, QByteArray) and self._area.restoreState(state):
            self._sizing.stop()

    def place_beside(self, dock: Dock) -> None:
        """Qt can split only a dock that is not tabbed, so the group is taken apart and put together again."""
        area = self._area
        QApplication.sendPostedEvents(area, QEvent.Type.LayoutRequest)
        if not (others := [other for other in self.tabs.group_of(dock) if other is not dock]):
            return
        width = max((member.width() for member in (dock, *others) if member.in_front), default=dock.width())
        for member in (*others[1:], dock):
            area.addDockWidget(Areas.BottomDockWidgetArea, member)
        area.splitDockWidget(others[0], dock, ACROSS)
        for member in others[1:]:
            area.tabifyDockWidget(others[0], member)
        others[0].raise_()
        area.resizeDocks([others[0], dock], [width // 2, width // 2], ACROSS)

    def give_window_to(self, dock: Dock | None) -> None:
        """Hide every other dock, or with None put them back as they were."""
        if dock:
            self._shared_state = self._area.saveState()
            for other in self.docks.values():
                other.setVisible(other is dock)
        elif self._shared_state:
            self.restore(self._shared_state)
            self._shared_state = None

    def enlarge_tables(self) -> None:
        """Or give the room back to the figures."""
        figure, table = (next((dock for dock in group if dock.in_front), None) for group in self._middle())
        if figure and table:
            self._share_height(figure, table, FIGURE_SHARE if table.height() > figure.height() else 1 - FIGURE_SHARE)

    def _panels(self) -> list[Dock]:
        return [dock for name, dock in self.docks.items() if name.startswith("panel:")]

    def _middle(self) -> tuple[list[Dock], list[Dock]]:
        views = [dock for dock in self.docks.values() if dock not in self._panels() and not dock.isFloating()]
        return [dock for dock in views if _is_figure(dock)], [dock for dock in views if not _is_figure(dock)]

    def _size(self) -> None:
        """Sizes hold only once Qt has laid the docks out."""
        if not self._area.isVisible():
            self._sizing.start()
            return
        (variables, figure, _, checks), (figures, tables) = self._panels(), self._middle()
        self.tabs.dress()
        self._area.resizeDocks([variables, figure], [LEFT_WIDTH, RIGHT_WIDTH], ACROSS)
        self._share_height(figure, checks, SETTINGS_SHARE)
        if figures and tables:
            self._share_height(figures[0], tables[0], FIGURE_SHARE)

    def _share_height(self, upper: Dock, lower: Dock, share: float) -> None:
        height = upper.height() + lower.height()
        self._area.resizeDocks([upper, lower], [round(share * height), round((1 - share) * height)], DOWN)


def _is_figure(dock: Dock) -> bool:
    """The codebook stands with the figures, since it needs their height."""
    return dock.objectName().startswith(("figure:", "codebook"))
