"""A list of things to tick, and a dialog that holds nothing else."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from mcadesk.gui.dialogs.boxes import NO_MARGINS, hbox, vbox
from mcadesk.gui.properties import configured
from mcadesk.gui.text import tooltip

SEARCH_FROM = 12


class TickList(QWidget):
    """A list to tick. `choices` maps a key to its text; a (variable, category) key is listed under that text."""

    changed = Signal()

    def __init__(self, choices: Mapping[Any, str] | None = None, ticked: Collection[Any] = ()) -> None:
        super().__init__()
        self.items: dict[Any, QTreeWidgetItem] = {}
        self._branches: dict[str, QTreeWidgetItem] = {}
        self.tree = configured(QTreeWidget(), headerHidden=True, uniformRowHeights=True)
        self.tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.tree.itemChanged.connect(self.changed)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.textChanged.connect(self._narrow)
        self.all_button, self.none_button = (
            configured(QToolButton(), text=text, autoRaise=True) for text in ("All", "None")
        )
        self.all_button.clicked.connect(lambda: self._tick_shown(True))
        self.none_button.clicked.connect(lambda: self._tick_shown(False))
        strip = hbox((self.search, 100), (None, 1), self.all_button, self.none_button)
        vbox(self.tree, strip, on=self, margins=NO_MARGINS, spacing=3)
        self.show_choices(choices or {}, ticked)

    def show_choices(self, choices: Mapping[Any, str], ticked: Collection[Any] = ()) -> None:
        self.items, self._branches, ticked = {}, {}, set(ticked)
        self.tree.clear()
        self.search.clear()
        self.search.setVisible(len(choices) >= SEARCH_FROM)
        with QSignalBlocker(self):
            for key, words in choices.items():
                if isinstance(key, tuple):
                    self.items[key] = QTreeWidgetItem(self._branch(key[0], words), [key[1]])
                else:
                    self.items[key] = QTreeWidgetItem(self.tree, [words])
                set_ticked(self.items[key], key in ticked)
        self.tree.setRootIsDecorated(bool(self._branches))
        self.tree.expandAll()

    def ticked(self) -> tuple[Any, ...]:
        return tuple(key for key, item in self.items.items() if is_ticked(item))

    def showEvent(self, event: QShowEvent) -> None:
        for key in self.ticked()[:1]:
            self.tree.scrollToItem(self.items[key])

    def _branch(self, variable: str, words: str) -> QTreeWidgetItem:
        if variable not in self._branches:
            self._branches[variable] = branch(self.tree, words)
        return self._branches[variable]

    def _narrow(self, text: str) -> None:
        found = set()
        for key, item in self.items.items():
            variable = key[0] if isinstance(key, tuple) else None
            above = "" if variable is None else self._branches[variable].text(0)
            item.setHidden(text.casefold() not in f"{above} {item.text(0)}".casefold())
            if not item.isHidden():
                found.add(variable)
        for variable, item in self._branches.items():
            item.setHidden(variable not in found)

    def _tick_shown(self, ticked: bool) -> None:
        with QSignalBlocker(self):
            for item in self.items.values():
                if not item.isHidden():
                    set_ticked(item, ticked)
        self.changed.emit()


class TickDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, ticks: TickList, then: Callable[[tuple], None]) -> None:
        super().__init__(parent)
        self.ticks, self._then = ticks, then
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(340, 460)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        vbox(ticks, buttons, on=self)

    def accept(self) -> None:
        super().accept()
        self._then(self.ticks.ticked())


def tick_box(text: str, tip: str) -> QCheckBox:
    return configured(QCheckBox(text), toolTip=tooltip(tip))


def branch(tree: QTreeWidget, words: str) -> QTreeWidgetItem:
    """Adds a parent item whose tick follows and sets the ticks of its children."""
    item = QTreeWidgetItem(tree, [words])
    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsAutoTristate | Qt.ItemFlag.ItemIsUserCheckable)
    return item


def is_ticked(item: QTreeWidgetItem) -> bool:
    return item.checkState(0) == Qt.CheckState.Checked


def set_ticked(item: QTreeWidgetItem, ticked: bool) -> None:
    item.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
