"""Cards in as many columns as the width allows."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from mcadesk.gui.summary.card import Card
from mcadesk.study.interpretation.outline import Outline

NARROWEST_CARD, GAP = 600, 12
C = TypeVar("C", bound=Card)


class Deck(QWidget, Generic[C]):
    """Cards are kept from one result to the next, so that an edit takes away neither the focus nor what is typed."""

    def __init__(self, make_card: Callable[[int], C]) -> None:
        super().__init__()
        self.cards: list[C] = []
        self._make_card, self._columns = make_card, 1
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        # Otherwise two columns would keep the page too wide ever to go back to one.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_outlines(self, outlines: list[Outline]) -> None:
        while len(self.cards) > len(outlines):
            self._grid.removeWidget(card := self.cards.pop())
            card.hide()
            card.deleteLater()
        self.cards += map(self._make_card, range(len(self.cards), len(outlines)))
        self._place()
        for card, outline in zip(self.cards, outlines, strict=True):
            card.show_outline(outline)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (columns := max(1, (self.width() + GAP) // (NARROWEST_CARD + GAP))) != self._columns:
            self._columns = columns
            self._place()

    def _place(self) -> None:
        for number, card in enumerate(self.cards):
            self._grid.addWidget(card, *divmod(number, self._columns))
        for column in range(max(self._columns, self._grid.columnCount())):
            self._grid.setColumnStretch(column, int(column < self._columns))
