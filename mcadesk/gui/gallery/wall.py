"""The cards in rows under their headings, and the keys that move among them."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from mcadesk.gui.gallery.card import Card
from mcadesk.gui.gallery.catalogue import Offer
from mcadesk.gui.widgets.controls import ENTER_KEYS, Scroller
from mcadesk.gui.widgets.text import heading

Key = Qt.Key
MARGIN, GAP = 8, 8
LEAST_WIDTH = 228


class Wall(Scroller):
    chosen = Signal(str)
    left = Signal(object)
    """The QKeyEvent that belongs to the search: a letter, or Up from the first row."""

    def __init__(self, offers: Iterable[Offer]) -> None:
        super().__init__(body := QWidget())
        self.setWidgetResizable(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._body = body
        self.cards = {offer.name: Card(offer) for offer in offers}
        self._headings = {_section(card): heading(card.offer.group) for card in self.cards.values()}
        self._rows: list[Sequence[Card]] = []
        for widget in (*self.cards.values(), *self._headings.values()):
            widget.setParent(self._body)
        for name, card in self.cards.items():
            card.clicked.connect(lambda _=False, name=name: self.chosen.emit(name))
            card.installEventFilter(self)

    @property
    def shown(self) -> list[Card]:
        """In reading order."""
        return [card for row in self._rows for card in row]

    def show_only(self, names: Iterable[str]) -> None:
        wanted = set(names)
        for name, card in self.cards.items():
            card.setVisible(name in wanted)
        self._place()

    def focus(self, card: Card) -> None:
        card.setFocus()
        self.ensureWidgetVisible(card, 0, 4 * GAP)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, Card) and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._press(watched, event)
        return super().eventFilter(watched, event)

    def _press(self, card: Card, event: QKeyEvent) -> bool:
        cards, key = self.shown, event.key()
        at, row = cards.index(card), next(number for number, row in enumerate(self._rows) if card in row)
        along = {Key.Key_Left: at - 1, Key.Key_Right: at + 1, Key.Key_Home: 0, Key.Key_End: len(cards)}
        if key in ENTER_KEYS:
            card.click()
        elif (key == Key.Key_Up and row == 0) or key == Key.Key_Backspace or event.text().isalnum():
            self.left.emit(event)
        elif key in (Key.Key_Up, Key.Key_Down):
            next_row = self._rows[min(row + (1 if key == Key.Key_Down else -1), len(self._rows) - 1)]
            self.focus(min(next_row, key=lambda other: abs(other.x() - card.x())))
        elif key in along:
            self.focus(cards[min(max(along[Key(key)], 0), len(cards) - 1)])
        else:
            return False
        return True

    def _place(self) -> None:
        room, top = self.viewport().width() - 2 * MARGIN, 0
        self._rows = []
        for section, title in self._headings.items():
            cards = [card for card in self.cards.values() if _section(card) == section and not card.isHidden()]
            title.setVisible(bool(cards))
            if not cards:
                continue
            title.setGeometry(MARGIN, top + GAP, room, title.sizeHint().height())
            top = title.geometry().bottom() + GAP - 2
            columns = max(1, (room + GAP) // (LEAST_WIDTH + GAP))
            width = (room + GAP) // columns - GAP
            for row in (cards[start : start + columns] for start in range(0, len(cards), columns)):
                height = max(card.heightForWidth(width) for card in row)
                for column, card in enumerate(row):
                    card.setGeometry(MARGIN + column * (width + GAP), top, width, height)
                self._rows.append(row)
                top += height + GAP
        self._body.resize(self.viewport().width(), top)
        # Tab stops once in the wall, and the arrows do the rest.
        for number, card in enumerate(self.shown):
            card.setFocusPolicy(Qt.FocusPolicy.ClickFocus if number else Qt.FocusPolicy.StrongFocus)


def _section(card: Card) -> tuple[bool, str]:
    return card.offer.is_figure, card.offer.group
