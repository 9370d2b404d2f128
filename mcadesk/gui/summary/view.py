"""The view that says what the axes and the clusters mean, and lets the user name them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mcadesk.errors import listing
from mcadesk.gui.live import LiveView
from mcadesk.gui.session import Session
from mcadesk.gui.summary.card import AxisCard, Card
from mcadesk.gui.summary.deck import GAP, Deck
from mcadesk.gui.summary.lines import BLUE, ORANGE
from mcadesk.gui.widgets import ask, copying
from mcadesk.gui.widgets.actions import finish_typing
from mcadesk.gui.widgets.boxes import NO_MARGINS, hbox, vbox
from mcadesk.gui.widgets.controls import Scroller, tool
from mcadesk.gui.widgets.text import heading, plain_label
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress, part, stages
from mcadesk.study.editing import edits
from mcadesk.study.inference.clusters import Clusters, clusters_of
from mcadesk.study.inference.recurrence import RECURS, Recurrence, recurrence_of
from mcadesk.study.interpretation.outline import NO_AXIS, Outline, axis_outline, cluster_outline
from mcadesk.study.interpretation.reading import leading_categories
from mcadesk.study.methods.base import Capability
from mcadesk.study.recipe.keys import AxisName, Clustering, Recipe
from mcadesk.study.results import Results

HOW_TO_READ = marked("On the map, answers that lie close together tend to come from the same people.")
HOW_TO_READ_A_TABLE = marked("On the map, a row and a column that lie the same way from the centre go together.")


ClusterReading = tuple[Results, Clusters | None, Recurrence | None, list[Outline]]


class _NamingView(LiveView):
    """It stays on screen through an edit of names, since the user is already typing the next one."""

    follows_maps = True
    shown: Results | None = None

    def still_holds(self) -> bool:
        shown, project = self.shown, self.session.project
        return bool(shown and shown.dataset is project.dataset and _unnamed(shown.recipe) == _unnamed(project.recipe))


def _unnamed(recipe: Recipe) -> Recipe:
    clustering = recipe.clustering and replace(recipe.clustering, clusters=None, names=(), named_shares=())
    return replace(recipe, axis_names=(), clustering=clustering)


def _with_recurrence(outline: Outline, jaccard: float) -> Outline:
    if jaccard >= RECURS:
        sentence = tr("It recurs when the sample is drawn again (Jaccard {jaccard:.2f}).", jaccard=jaccard)
    else:
        sentence = tr("It is unstable when the sample is drawn again (Jaccard {jaccard:.2f}).", jaccard=jaccard)
    return replace(outline, sentences=[*outline.sentences, sentence])


def _lapsed_names(results: Results, clusters: Clusters | None) -> str:
    given = results.recipe.clustering.names if results.recipe.clustering else ()
    if clusters and (names := [name for name in given if name.strip() and name.strip() not in clusters.names]):
        return tr(
            "They have changed since you named them {names}. Check them, and name them again.", names=listing(names, 8)
        )
    return ""


def _why_no_more(results: Results) -> str:
    """The map shows two axes even where only one is suggested."""
    if results.recipe.interpreted or results.interpreted != 1 or results.axes < 2:
        return ""
    return tr(
        "Axis 2 is too weak to be suggested. To read it all the same, set Interpreted to 2 in the Analysis panel."
    )


class SummaryView(_NamingView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, Scroller(page := QWidget(), tr("Summary")))
        self.guide, self.axes, self.clusters = plain_label(), Deck(self._card), ClusterCards(session)
        self.clusters.hide()
        self.further = plain_label(muted=True)
        self.clusters.presented.connect(self._order_tabs)
        self.copy_button = tool(tr("Copy"), self.copy, tr("Copy the whole summary as text."))

        top = hbox((self.guide, 1), self.copy_button, margins=(2, 0, 0, 0))
        vbox(top, self.axes, self.further, self.clusters, (None, 1), on=page, margins=(GAP, 6, GAP, GAP), spacing=6)

    def job(self, results: Results) -> Callable[[Progress], tuple[Results, list[Outline]]]:
        def read(progress: Progress) -> tuple[Results, list[Outline]]:
            results.test_axes(part(progress, 0, 0))
            return results, [axis_outline(results, axis) for axis, _ in stages(range(results.interpreted), progress)]

        return read

    def present(self, value: tuple[Results, list[Outline]]) -> None:
        results, outlines = value
        self.shown = results
        guide = HOW_TO_READ_A_TABLE if results.provides(Capability.CROSS_TABLE) else HOW_TO_READ
        self.guide.setText(tr(guide if outlines else NO_AXIS))
        self.copy_button.setVisible(bool(outlines))
        self.axes.show_outlines(outlines)
        self.further.setText(_why_no_more(results))
        self.further.setVisible(bool(self.further.text()))
        self.clusters.setVisible(bool(outlines and results.recipe.clustering and results.has_individuals))
        self._order_tabs()

    def as_text(self) -> str:
        with_clusters = self.clusters.isVisible() and self.clusters.showing_content
        cards = [*self.axes.cards, *(self.clusters.deck.cards if with_clusters else [])]
        texts = [card.outline.as_text() for card in cards if card.outline]
        return "\n\n".join([*texts, self.clusters.verdict.text()] if with_clusters else texts) or self.guide.text()

    def _order_tabs(self) -> None:
        cards = [*self.axes.cards, *self.clusters.deck.cards]
        for first, second in pairwise([self.copy_button, *(each for card in cards for each in card.controls())]):
            QWidget.setTabOrder(first, second)

    def copy(self) -> None:
        if self.showing_content:
            copying.copy(text := self.as_text(), f'<div style="white-space: pre-wrap">{escape(text)}</div>')

    def _card(self, axis: int) -> AxisCard:
        card = AxisCard(self.session)
        card.renamed.connect(partial(self._name, axis))
        card.flip.clicked.connect(partial(self._flip, axis))
        return card

    def _name(self, axis: int) -> None:
        if self.shown and axis < len(self.axes.cards):
            card = self.axes.cards[axis]
            name, negative, positive = (field.text().strip() for field in (card.name, *card.poles))
            named = AxisName(axis + 1, name, negative, positive, leading_categories(self.shown, axis))
            self.session.edit(tr("Name axis {axis}", axis=axis + 1), edits.name_axis(self.session.recipe, named))

    def _flip(self, axis: int) -> None:
        finish_typing()
        self.session.edit(tr("Flip axis {axis}", axis=axis + 1), edits.flip_axis(self.session.recipe, axis + 1))


class ClusterCards(_NamingView):
    """A view of its own within the page, so that the axes do not wait for the clustering."""

    presented = Signal()
    is_slow = True

    def __init__(self, session: Session) -> None:
        super().__init__(session, QWidget())
        self.deck, self.method = Deck(self._card), plain_label(muted=True)
        self.verdict = plain_label()
        self._clusters: Clusters | None = None
        title = vbox(heading(tr("Clusters"), 1.2), self.verdict, self.method, margins=(2, GAP, 0, 0), spacing=2)
        vbox(title, self.deck, on=self.content, margins=NO_MARGINS, spacing=8)

    def job(self, results: Results) -> Callable[[Progress], ClusterReading]:
        def read(progress: Progress) -> ClusterReading:
            if not (results.recipe.clustering and results.has_individuals and results.interpreted):
                return results, None, None, []
            recurrence, found = recurrence_of(results, part(progress, 0, 0.8)), clusters_of(results)
            clusters = stages(range(found.count), part(progress, 0.8, 1))
            outlines = [cluster_outline(results, found, code, stage) for code, stage in clusters]
            return results, found, recurrence, list(map(_with_recurrence, outlines, recurrence.jaccard))

        return read

    def present(self, value: ClusterReading) -> None:
        self.shown, self._clusters, recurrence, outlines = value
        self.method.setText(self._clusters.sentence if self._clusters else "")
        said = [recurrence.sentence if recurrence else "", _lapsed_names(self.shown, self._clusters)]
        self.verdict.setText(" ".join(filter(None, said)))
        self.deck.show_outlines(outlines)
        self.presented.emit()

    def still_holds(self) -> bool:
        asked = (self.session.recipe.clustering or Clustering()).clusters
        before = self.shown and (self.shown.recipe.clustering or Clustering()).clusters
        return super().still_holds() and asked in (before, len(self.deck.cards))

    def _card(self, code: int) -> Card:
        card = Card(self.session, tr("Name this cluster"), (BLUE, ORANGE))
        card.name.named.connect(partial(self._name, code))
        return card

    def _name(self, code: int, name: str) -> None:
        recipe, cards = self.session.recipe, self.deck.cards
        if not (self._clusters and recipe.clustering and code < len(cards)):
            return
        names = tuple(card.name.text().strip() for card in cards)
        if name and names.count(name) > 1:
            cards[code].name.revert()
            ask.tell(self, tr("Two clusters would have the same name. Choose another."))
            return
        self.session.edit(tr("Name cluster {number}", number=code + 1), self._clusters.named(recipe, names))
