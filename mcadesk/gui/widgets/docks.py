"""Docks that look like tabs when they share a place, and like titled panes when they do not."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabBar, QToolButton, QVBoxLayout, QWidget
from shiboken6 import getCppPointer

from mcadesk.gui.widgets.actions import action, context_menu, fill
from mcadesk.gui.widgets.controls import configured
from mcadesk.gui.widgets.icons import icon
from mcadesk.gui.widgets.text import menu_text, tooltip
from mcadesk.messages import tr


class Dock(QDockWidget):
    closed = Signal()
    tab_clicked = Signal()

    def __init__(self, name: str, title: str, content: QWidget, parent: QMainWindow) -> None:
        super().__init__(menu_text(title), parent)
        self.setObjectName(name)
        self.setWidget(content)
        self._no_title = QWidget(self)
        QVBoxLayout(self._no_title).setContentsMargins(0, 0, 0, 0)
        self._no_title.hide()

    @property
    def is_panel(self) -> bool:
        return self.objectName().startswith("panel:")

    @property
    def is_fixture(self) -> bool:
        """It is neither moved nor closed."""
        return not self.features() & QDockWidget.DockWidgetFeature.DockWidgetClosable

    @property
    def column(self) -> QVBoxLayout:
        """The layout of a view's page."""
        layout = self.widget().layout()
        assert isinstance(layout, QVBoxLayout)
        return layout

    @property
    def in_front(self) -> bool:
        """Qt keeps a dock that is behind a tab "visible", and moves it off screen."""
        return self.isVisible() and (self.isFloating() or self.geometry().right() >= 0)

    def hides(self, widget: QWidget | None) -> bool:
        """Whether the widget is in this dock, and this dock behind a tab."""
        return widget is not None and self.isAncestorOf(widget) and self.isVisible() and not self.in_front

    def set_apart(self) -> None:
        """A little way off, or nothing would seem to happen."""
        window = self.window().geometry()
        self.setFloating(True)
        # A tab that was behind another has its place off the screen, and a size that is out of date.
        self.resize(self.size().boundedTo(window.size() * 0.6).expandedTo(window.size() * 0.45))
        self.move(window.center() - self.rect().center() + QPoint(60, 30))

    def show_title(self, shown: bool) -> None:
        if shown != (self.titleBarWidget() is None):
            self.setTitleBarWidget(None if shown else self._no_title)  # type: ignore[arg-type]
            self._no_title.hide()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.closed.emit()


class Tabs(QObject):
    """Qt makes and reuses the tab bars of docks itself, so they are dressed after each change of layout."""

    def __init__(
        self, area: QMainWindow, docks: Collection[Dock], beside: Callable[[Dock], None], under: Callable[[Dock], None]
    ) -> None:
        super().__init__(area)
        self._area, self._docks, self._place_beside, self._place_under = area, docks, beside, under
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.dress)
        area.installEventFilter(self)
        self._skipping = False
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._skip_hidden)

    def watch(self, dock: Dock) -> None:
        for signal in (dock.topLevelChanged, dock.dockLocationChanged, dock.visibilityChanged):
            signal.connect(self._dress_soon)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ChildAdded, QEvent.Type.LayoutRequest):
            self._dress_soon()
        return False

    def dress(self) -> None:
        tabbed = set()
        for bar in self._bars():
            if not bar.property("docks"):
                self._prepare(bar)
            self._put_fixture_last(bar)
            for index in range(bar.count()):
                dock = self._dock_at(bar, index)
                if bar.count() > 1 and not bar.isHidden():
                    tabbed.add(dock)
                self._offer_close(bar, index, dock)
                if dock:  # Tabs that are short of room lose the end of their titles.
                    name = dock.accessibleName() or dock.windowTitle().replace("&&", "&")
                    bar.setAccessibleTabName(index, name)
                    bar.setTabToolTip(index, tooltip(name))
        for dock in self._docks:
            dock.show_title(dock not in tabbed and not dock.is_fixture)
        self._take_hidden_focus()

    def group_of(self, dock: Dock) -> list[Dock]:
        """The docks that share its tab bar, itself included."""
        groups = (
            [d for i in range(bar.count()) if (d := self._dock_at(bar, i))]
            for bar in self._bars()
            if not bar.isHidden()
        )
        return next((group for group in groups if dock in group), [dock])

    def _hiding_focus(self) -> Dock | None:
        return next((dock for dock in self._docks if dock.hides(QApplication.focusWidget())), None)

    def _skip_hidden(self) -> None:
        """Qt lets Tab into the docks that are behind a tab, where keys would change settings unseen."""
        if self._skipping:
            return
        self._skipping, passed = True, set()
        forward = not QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        while (dock := self._hiding_focus()) and (widget := QApplication.focusWidget()) not in passed:
            passed.add(widget)
            dock.focusNextPrevChild(forward)
        self._skipping = False

    def _take_hidden_focus(self) -> None:
        """A dock that goes behind a tab gives the keyboard to its tab bar."""
        if dock := self._hiding_focus():
            for bar in self._bars():
                if bar.isVisible() and any(self._dock_at(bar, index) is dock for index in range(bar.count())):
                    bar.setFocus()

    def _dress_soon(self) -> None:
        self._timer.start()

    def _bars(self) -> list[QTabBar]:
        holders = {self._area, *(dock.parentWidget() for dock in self._docks)}
        return [child for holder in holders if holder for child in holder.children() if isinstance(child, QTabBar)]

    def _dock_at(self, bar: QTabBar, index: int) -> Dock | None:
        address = bar.tabData(index)
        return next((dock for dock in self._docks if getCppPointer(dock)[0] == address), None)

    def _prepare(self, bar: QTabBar) -> None:
        bar.setProperty("docks", True)
        bar.setAccessibleName(tr("Views"))
        bar.setElideMode(Qt.TextElideMode.ElideRight)
        bar.setUsesScrollButtons(True)
        bar.setExpanding(False)
        bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        bar.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        bar.customContextMenuRequested.connect(partial(self._show_menu, bar))
        bar.currentChanged.connect(self._dress_soon)
        bar.tabBarClicked.connect(partial(self._announce_click, bar))
        bar.style().unpolish(bar)
        bar.style().polish(bar)

    def _put_fixture_last(self, bar: QTabBar) -> None:
        """Not while a tab is being dragged past it. `moveTab` would crash on a bar that Qt is about to delete."""
        docks = [dock for index in range(bar.count()) if (dock := self._dock_at(bar, index))]
        if QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            for dock in docks[:-1]:
                if dock.is_fixture and docks[-1] in self._area.tabifiedDockWidgets(dock):
                    front = self._dock_at(bar, bar.currentIndex()) or dock
                    # Qt leaves a dock in its place unless it has first left the group.
                    self._area.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, dock)
                    self._area.tabifyDockWidget(docks[-1], dock)
                    front.raise_()

    def _offer_close(self, bar: QTabBar, index: int, dock: Dock | None) -> None:
        """On the current tab only, and not on the side panels."""
        side = QTabBar.ButtonPosition.RightSide
        wanted = dock is not None and index == bar.currentIndex() and not (dock.is_panel or dock.is_fixture)
        button = bar.tabButton(index, side)
        if button and not wanted:
            bar.setTabButton(index, side, None)
            button.deleteLater()
        elif wanted and not button:
            close = configured(
                QToolButton(),
                autoRaise=True,
                icon=icon("close"),
                toolTip=tr("Close"),
                focusPolicy=Qt.FocusPolicy.NoFocus,
            )
            close.setAccessibleName(tr("Close this view"))
            close.setFixedSize(15, 15)
            close.clicked.connect(lambda: (current := self._dock_at(bar, bar.currentIndex())) and current.close())
            bar.setTabButton(index, side, close)

    def _announce_click(self, bar: QTabBar, index: int) -> None:
        if dock := self._dock_at(bar, index):
            dock.tab_clicked.emit()

    def _show_menu(self, bar: QTabBar, place: QPoint) -> None:
        if (dock := self._dock_at(bar, bar.tabAt(place))) and not dock.is_fixture:
            menu = context_menu(self._area)
            beside = action(menu, tr("Show side by side"), lambda: self._place_beside(dock))
            under = action(menu, tr("Show underneath"), lambda: self._place_under(dock))
            apart = action(menu, tr("Move to its own window"), dock.set_apart)
            fill(menu, [beside, under, apart, action(menu, tr("Close"), dock.close)]).popup(bar.mapToGlobal(place))
