"""Controls that show a part of the recipe and edit it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from mcadesk.gui.session import Session
from mcadesk.gui.widgets.controls import WheelGuard, combo, configured, show_value, tick_box
from mcadesk.gui.widgets.text import tooltip
from mcadesk.study.recipe.keys import Recipe

Setting = tuple[Callable[[Recipe], Any], Callable[[Recipe, Any], Recipe]]
"""How a control reads its value from a recipe, and how it writes one there."""


def recipe_key(name: str, automatic: int | None = None, section: str = "", default: Any = None) -> Setting:
    """A key of the recipe, or of a `section` that has this `default`. In a spin box, `automatic` stands for None."""

    def holder(recipe: Recipe) -> Any:
        return getattr(recipe, section) or default if section else recipe

    def read(recipe: Recipe) -> Any:
        value = getattr(holder(recipe), name)
        return automatic if value is None else value

    def write(recipe: Recipe, value: Any) -> Recipe:
        changed = replace(holder(recipe), **{name: None if value == automatic else value})
        return replace(recipe, **{section: changed}) if section else changed

    return read, write


class RecipeControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._followers: list[Callable[[], None]] = []
        session.recipe_changed.connect(self.follow)

    def follow(self) -> None:
        for follower in self._followers:
            follower()

    def choice(self, edit: str, choices: Mapping[Any, str], tip: str, setting: Setting) -> QComboBox:
        box = combo(choices, tip=tip)
        self._bind(box, box.activated, box.currentData, partial(show_value, box), edit, setting)
        return box

    def number(self, edit: str, low: int, high: int, tip: str, setting: Setting) -> QSpinBox:
        box = configured(QSpinBox(), minimum=low, maximum=high, keyboardTracking=False, toolTip=tooltip(tip))
        WheelGuard(box)
        self._bind(box, box.valueChanged, box.value, lambda value: box.setValue(min(value, high)), edit, setting)
        return box

    def tick(self, text: str, tip: str, setting: Setting) -> QCheckBox:
        box = tick_box(text, tip)
        self._bind(box, box.clicked, box.isChecked, box.setChecked, text, setting)
        return box

    def _bind(self, box: QWidget, changed: Any, get: Callable, put: Callable, edit: str, setting: Setting) -> None:
        read, write = setting

        def follow() -> None:
            with QSignalBlocker(box):
                put(read(self.session.recipe))

        box.setAccessibleName(edit)
        changed.connect(lambda: self.session.edit(edit, write(self.session.recipe, get())))
        self._followers.append(follow)
        follow()
