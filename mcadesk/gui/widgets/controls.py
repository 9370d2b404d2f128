"""Ordinary Qt controls, set up as the whole program uses them."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFrame,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

from mcadesk.gui.widgets.actions import action
from mcadesk.gui.widgets.icons import icon
from mcadesk.gui.widgets.text import menu_text, tooltip
from mcadesk.messages import tr

BAR_STEPS = 1000
ENTER_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter
T = TypeVar("T", bound=QObject)


class WheelGuard(QObject):
    """The wheel scrolls the panel, and does not change a setting that happens to pass under it."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if is_wheel := event.type() == QEvent.Type.Wheel:
            event.ignore()
        return is_wheel


def line_field(hint: str, name: str = "") -> QLineEdit:
    """The hint shows while it is empty. A screen reader is given the name, or else the hint."""
    field = QLineEdit(placeholderText=hint)
    field.setAccessibleName(name or hint)
    return field


def search_field(hint: str, name: str = "") -> QLineEdit:
    field = line_field(hint, name)
    field.setClearButtonEnabled(True)
    for button in field.findChildren(QToolButton):
        button.setAccessibleName(tr("Clear the search"))
    return field


def push_button(text: str, run: Callable[[], object], tip: str = "") -> QPushButton:
    """In a dialog, Enter stays with the default button while this one has the focus."""
    button = QPushButton(text, autoDefault=False)
    button.setToolTip(tooltip(tip))
    button.clicked.connect(lambda: run())
    return button


def link_button(text: str = "") -> QPushButton:
    button = QPushButton(menu_text(text), autoDefault=False)
    button.setProperty("link", True)
    button.setCursor(Qt.CursorShape.PointingHandCursor)
    return button


def action_button(command: QAction, flat: bool = True) -> QToolButton:
    button = QToolButton(autoRaise=flat)
    button.setDefaultAction(command)
    return button


def tool(text: str, run: Callable[[], object], tip: str = "", picture: str = "") -> QToolButton:
    """A flat button with a command of its own."""
    button = QToolButton(autoRaise=True)
    command = action(button, text, run, tip)
    command.setIconText(text)
    if picture:
        command.setIcon(icon(picture))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setDefaultAction(command)
    return button


class Scroller(QScrollArea):
    """It has no frame, and scrolls only up and down. Tab stops at it only if it has a name."""

    def __init__(self, content: QWidget, name: str = "") -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if name else Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(name)
        self.setWidget(content)


class ProgressBar(QProgressBar):
    def __init__(self, width: int) -> None:
        super().__init__(textVisible=False)
        self.setFixedSize(width, 8)

    def show_busy(self) -> None:
        """For as long as the share done is unknown."""
        self.setRange(0, 0)

    def show_share(self, share: float) -> None:
        self.setRange(0, BAR_STEPS)
        self.setValue(round(BAR_STEPS * share))


def configured(widget: T, **properties: object) -> T:
    """Sets Qt properties in the expression that makes a widget. PySide's constructors are typed for only a few."""
    for name, value in properties.items():
        getattr(widget, f"set{name[0].upper()}{name[1:]}")(value)
    return widget


def combo(choices: Mapping[Any, str], current: Any = None, tip: str = "", name: str = "") -> QComboBox:
    """`choices` maps a value to its words. Long words do not widen it. `name` is for a screen reader."""
    box = configured(
        QComboBox(), toolTip=tooltip(tip), accessibleName=name, maxVisibleItems=20, minimumContentsLength=8
    )
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    refill(box, choices, current)
    WheelGuard(box)
    return box


def worded(choices: Mapping[Any, str]) -> dict[Any, str]:
    """Choices whose words are marked messages, in the window's language."""
    return {value: tr(words) for value, words in choices.items()}


def refill(box: QComboBox, choices: Mapping[Any, str], current: Any = None) -> None:
    # New entries make Qt lay the whole window out again.
    if [(box.itemData(row), box.itemText(row)) for row in range(box.count())] != list(choices.items()):
        box.clear()
        for value, words in choices.items():
            box.addItem(words, value)
    box.setCurrentIndex(max(0, box.findData(current)))


def show_value(box: QComboBox, value: Any) -> None:
    """A value that is not listed is added."""
    if box.findData(value) < 0:
        box.addItem(str(value), value)
    box.setCurrentIndex(box.findData(value))


def tick_box(text: str, tip: str) -> QCheckBox:
    return configured(QCheckBox(text), toolTip=tooltip(tip))
