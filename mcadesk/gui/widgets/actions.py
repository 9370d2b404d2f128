"""Making actions and menus. A command that cannot be carried out is disabled, and says why."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Slot
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QMenu, QWidget

from mcadesk.errors import UserError
from mcadesk.gui.widgets.text import tooltip
from mcadesk.messages import tr

Entry = QAction | QMenu | None
"""None is a separator."""
Need = Callable[[], str]
"""Gives the reason why a command cannot be carried out now, or nothing if it can."""


class Command(QAction):
    """Its needs are checked when its menu opens. One with a button or a shortcut must also be sent `refresh`."""

    def __init__(self, text: str, owner: QObject, tip: str) -> None:
        super().__init__(text, owner)
        self.reason = ""
        self._tip = tip
        self._needs: list[Need] = []
        # PySide now and then keeps the wrapper of a deleted action, and through these it would keep the whole project.
        self.destroyed.connect(partial(_forget, self._needs))
        self.setToolTip(tooltip(tip))

    def needing(self, *needs: Need) -> "Command":
        """The first need that is not met gives the reason, so each may rely on those before it."""
        self._needs += needs
        return self

    @Slot()
    def refresh(self) -> None:
        if self._needs:
            self.refuse(next(filter(None, (need() for need in self._needs)), ""))

    def refuse(self, reason: str) -> None:
        """Disables the command for this reason, or enables it if there is none."""
        self.setEnabled(not reason)
        if reason != self.reason:
            self.reason = reason
            self.setToolTip(tooltip("\n".join(filter(None, [self._tip, reason]))))
            self.setStatusTip(reason)


def _forget(needs: list[Need], *_: object) -> None:
    needs.clear()


def need(is_met: Callable[[], object], reason: str) -> Need:
    """`reason` is a marked message."""
    return lambda: "" if is_met() else tr(reason)


def refusal_of(act: Callable[[], object]) -> str:
    """Carries it out, and returns the message of any UserError that it raises."""
    try:
        act()
    except UserError as error:
        return str(error)
    return ""


def succeeds(trial: Callable[[], object]) -> Need:
    """Met unless `trial`, which changes nothing, raises a UserError."""
    return partial(refusal_of, trial)


def action(
    owner: QObject, text: str, run: Callable[[], object], tip: str = "", keys: QKeySequence.StandardKey | str = ""
) -> Command:
    made = Command(text, owner, tip)
    made.setMenuRole(QAction.MenuRole.NoRole)
    made.triggered.connect(lambda: finish_typing())
    made.triggered.connect(lambda: run())
    if isinstance(keys, QKeySequence.StandardKey):
        made.setShortcuts(keys)
    elif keys:
        made.setShortcut(keys)
    return made


def fill(menu: QMenu, entries: Iterable[Entry]) -> QMenu:
    menu.setToolTipsVisible(True)
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, QMenu):
            menu.addMenu(entry)
        else:
            menu.addAction(entry)
            if isinstance(entry, Command):
                menu.aboutToShow.connect(entry.refresh, Qt.ConnectionType.UniqueConnection)
    return menu


def choice_menu(
    title: str, parent: QWidget, choices: Callable[[], Mapping[str, str]], chosen: Callable[[], str], choose: Callable
) -> QMenu:
    """One of several values is ticked. They are listed when it opens, since their words may take a moment to load."""
    menu = QMenu(title, parent)
    group = QActionGroup(menu)

    def show() -> None:
        if menu.isEmpty():
            for value, words in choices().items():
                menu.addAction(each := group.addAction(action(menu, words, partial(choose, value))))
                each.setCheckable(True)
                each.setData(value)
        for each in menu.actions():
            each.setChecked(each.data() == chosen())

    menu.aboutToShow.connect(show)
    return menu


def context_menu(parent: QWidget, entries: Iterable[Entry] = ()) -> QMenu:
    """It deletes itself once closed."""
    menu = fill(QMenu(parent), entries)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def enabled(entries: Iterable[QAction | None]) -> list[Entry]:
    """A right-click offers only what can be done."""
    entries = list(entries)
    for entry in entries:
        if isinstance(entry, Command):
            entry.refresh()
    return [entry for entry in entries if entry is None or entry.isEnabled()]


def later(owner: QObject, run: Callable[[], object], milliseconds: int = 0) -> None:
    """Unless the owner goes first. `QTimer.singleShot` would then keep `run`, and all that it refers to, for good."""
    timer = QTimer(owner, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(run)
    timer.timeout.connect(timer.deleteLater)
    timer.start(milliseconds)


def finish_typing() -> None:
    """Call this before a command reads the project: a shortcut or a tool button does not make a box report."""
    box = QApplication.focusWidget()
    if isinstance(box, QAbstractSpinBox):
        box.interpretText()
    elif isinstance(box, QLineEdit) and box.isModified():
        box.editingFinished.emit()
