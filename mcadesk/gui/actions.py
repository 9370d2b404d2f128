"""Making actions and menus."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from mcadesk.gui.keyboard import finish_typing
from mcadesk.gui.text import tooltip

Entry = QAction | QMenu | None
"""None is a separator."""


def action(
    owner: QObject, text: str, run: Callable[[], object], tip: str = "", keys: QKeySequence.StandardKey | str = ""
) -> QAction:
    made = QAction(text, owner)
    made.setMenuRole(QAction.MenuRole.NoRole)
    made.triggered.connect(lambda: finish_typing())
    made.triggered.connect(lambda: run())
    if tip:
        made.setToolTip(tooltip(tip))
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
    return menu


def enabled(entries: Iterable[QAction | None]) -> list[Entry]:
    """A right-click offers only what can be done."""
    return [entry for entry in entries if entry is None or entry.isEnabled()]
