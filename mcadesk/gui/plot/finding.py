"""What a map brings forward: the categories that match a search, or else the selected variables."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from mcadesk.figures.scene import Catalogue
from mcadesk.figures.spotlight import Spotlight, matches, on_categories, on_variables
from mcadesk.gui.plot.canvas import Canvas
from mcadesk.gui.session import Session
from mcadesk.gui.widgets.controls import ENTER_KEYS
from mcadesk.gui.widgets.text import tooltip
from mcadesk.messages import tr, trn
from mcadesk.study.recipe.keys import CategoryKey

FIELD_LETTERS = 20


class FindField(QLineEdit):
    """Keeps the spotlight of a canvas on what was asked for last."""

    changed = Signal()

    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__(placeholderText=tr("Find a category"), clearButtonEnabled=True)
        tip = tr("Type part of a question or an answer. Enter steps through the matches.")
        self.setAccessibleName(self.placeholderText())
        self.setAccessibleDescription(tip)
        self.setToolTip(tooltip(tip))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._session, self._canvas = session, canvas
        self._found: list[CategoryKey] = []
        self._current: CategoryKey | None = None
        self.note = ""
        """What is brought forward, in a few words."""
        self.textChanged.connect(self._search_anew)
        session.selection_changed.connect(self._follow_selection)
        session.variables_selected.connect(self._follow_selection)

    def sizeHint(self) -> QSize:
        return QSize(FIELD_LETTERS * self.fontMetrics().averageCharWidth(), super().sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
            self._canvas.setFocus()
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        spotlight, self.note, self._found = Spotlight(), "", []
        if catalogue := self._catalogue:
            spotlight, self.note = self._searched(catalogue) if self.text().strip() else self._selected(catalogue)
        self._canvas.show_spotlight(spotlight)
        self.changed.emit()

    @property
    def _catalogue(self) -> Catalogue | None:
        return self._canvas.drawn.catalogue if self._canvas.drawn else None

    def _searched(self, catalogue: Catalogue) -> tuple[Spotlight, str]:
        self._found = found = matches(catalogue, self.text(), self._canvas.figure.settings.labels)
        if self._current not in found:
            self._current = None
        if self._current:
            label = catalogue.labels.texts[catalogue.labels.keys.index(self._current)]
            number = found.index(self._current) + 1
            note = tr("{label} ({number:,} of {count:,})", label=label, number=number, count=len(found))
        elif found:
            note = trn("{count:,} match. Enter goes to it.", "{count:,} matches. Enter goes to each.", len(found))
        else:
            note = tr("No category of this map matches.")
        return Spotlight(frozenset(found), current=self._current), note

    def _selected(self, catalogue: Catalogue) -> tuple[Spotlight, str]:
        if names := set(self._session.selected_variables):
            spotlight = on_variables(catalogue, names)
        else:
            spotlight = on_categories(catalogue, self._session.selection.categories)
        note = trn(
            "{count:,} category in front. Esc clears.",
            "{count:,} categories in front. Esc clears.",
            len(spotlight.keys),
        )
        return spotlight, note if spotlight.keys else ""

    def _search_anew(self) -> None:
        self._current = None
        self.refresh()

    def _follow_selection(self) -> None:
        if self._session.selection or self._session.selected_variables:
            self.clear()
        self.refresh()

    def _step(self, by: int) -> None:
        if not (found := self._found) or (catalogue := self._catalogue) is None:
            return
        position = found.index(self._current) + by if self._current else min(by, 0)
        self._current = found[position % len(found)]
        self.refresh()
        self._canvas.bring_into_view(catalogue.points.xy[catalogue.points.keys.index(self._current)])
