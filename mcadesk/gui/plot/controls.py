"""Kinds of control for one setting of a figure. Each shows a value, and reports the one that the user gives it.

The words that a control is made with are marked messages, which it translates.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QPushButton, QSizePolicy, QWidget

from mcadesk.gui.widgets.controls import WheelGuard, configured, worded
from mcadesk.gui.widgets.text import tooltip
from mcadesk.messages import tr
from mcadesk.project.figures.figure import Figure
from mcadesk.study.results import Results

Choices = Mapping[Any, str]
"""Values, and what they are called."""


class Control(QObject):
    changed = Signal(object)

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.widget = widget
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        WheelGuard(widget)

    def show_value(self, value: Any, choices: Choices) -> None:
        raise NotImplementedError


class Tick(Control):
    def __init__(self, text: str) -> None:
        self._box = QCheckBox(tr(text))
        super().__init__(self._box)
        self._box.clicked.connect(lambda: self.changed.emit(self._box.isChecked()))

    def show_value(self, value: bool, choices: Choices) -> None:
        self._box.setChecked(value)


class Choice(Control):
    def __init__(self) -> None:
        self._box, self._choices = QComboBox(maxVisibleItems=20), list[tuple[Any, str]]()
        super().__init__(self._box)
        self._box.activated.connect(self._report)

    def show_value(self, value: Any, choices: Choices) -> None:
        """A value that is no longer on offer stays in the list, to show why the figure fails."""
        listed = [*choices.items(), *([] if value in choices else [(value, str(value))])]
        if listed != self._choices:
            self._choices = listed
            self._box.clear()
            self._box.addItems([text for _, text in listed])
        self._box.setCurrentIndex([known for known, _ in listed].index(value))

    def _report(self, index: int) -> None:
        self.changed.emit(self._choices[index][0])


class Number(Control):
    def __init__(
        self,
        low: float,
        high: float,
        step: float,
        decimals: int = 0,
        unit: str = "",
        lowest: str = "",
        times: float = 1,
    ) -> None:
        """The value is shown multiplied by `times`. With a word for `lowest`, going below `low` gives None."""
        self._box = box = QDoubleSpinBox(decimals=decimals, singleStep=step, suffix=tr(unit))
        super().__init__(box)
        box.setSpecialValueText(tr(lowest))
        box.setRange(low - (step if lowest else 0), high)
        box.setKeyboardTracking(False)
        box.valueChanged.connect(self._report)
        self._low, self._times = low, times

    def show_value(self, value: float | None, choices: Choices) -> None:
        with QSignalBlocker(self._box):
            self._box.setValue(self._box.minimum() if value is None else value * self._times)

    def _report(self, value: float) -> None:
        self.changed.emit(None if value < self._low else round(value / self._times, 6))


class Count(Number):
    def __init__(self, most: int, step: int, zero: str) -> None:
        super().__init__(0, most, step)
        self._box.setSpecialValueText(tr(zero))

    def _report(self, value: float) -> None:
        self.changed.emit(int(value))


class Words(Control):
    def __init__(self, placeholder: str) -> None:
        self._box = QLineEdit(placeholderText=tr(placeholder))
        super().__init__(self._box)
        self._shown = ""
        self._box.editingFinished.connect(self._report)

    def show_value(self, value: str, choices: Choices) -> None:
        """Text being typed is left alone unless the setting itself changes."""
        if value != self._shown or not self._box.isModified():
            self._shown = value
            self._box.setText(value)

    def _report(self) -> None:
        self._box.setModified(False)
        self.changed.emit(self._box.text().strip())


class Button(Control):
    def __init__(self, text: Callable[[Any], str], act: Callable[["Button"], None]) -> None:
        """`act` finds the present `value` and `choices` on the button, and emits `changed`."""
        self._button, self._text = QPushButton(), text
        super().__init__(self._button)
        self.value: Any = None
        self.choices: Choices = {}
        self._button.clicked.connect(lambda: act(self))

    def show_value(self, value: Any, choices: Choices) -> None:
        self.value, self.choices = value, choices
        self._button.setText(self._text(value))


@dataclass(frozen=True)
class Option:
    """One setting of a figure, with its control."""

    name: str
    label: str
    tip: str
    control: Callable[[], Control] | None = None
    """By default, a tick box."""
    choices: Choices | Callable[[Results], Choices] = field(default_factory=dict)
    when: Callable[[Results, Any], object] = lambda results, settings: True
    """Takes the settings of any kind that has this option."""
    read: Callable[[Figure], Any] | None = None
    write: Callable[[Figure, Any], Figure] | None = None
    offer: Callable[[Results, Figure], tuple[Any, Choices]] | None = None
    """The value and the choices, where they depend on the other settings."""
    prepare: Callable[[Results, Figure, Any], Figure] | None = None
    """What else changes when it is given a value."""

    def make(self, changed: Callable[["Option", Any], None]) -> Control:
        control = self.control() if self.control else Tick(self.label)
        control.changed.connect(partial(changed, self))
        configured(control.widget, toolTip=tooltip(tr(self.tip)), accessibleName=tr(self.label))
        return control

    def listed(self, results: Results) -> Choices:
        return self.choices(results) if callable(self.choices) else worded(self.choices)

    def value(self, figure: Figure) -> Any:
        return self.read(figure) if self.read else figure.values[self.name]

    def shown(self, results: Results, figure: Figure, choices: Choices) -> tuple[Any, Choices]:
        return self.offer(results, figure) if self.offer else (self.value(figure), choices)

    def applied(self, figure: Figure, value: Any, results: Results | None = None) -> Figure:
        if self.prepare and results:
            figure = self.prepare(results, figure, value)
        return self.write(figure, value) if self.write else figure.changed(**{self.name: value})
