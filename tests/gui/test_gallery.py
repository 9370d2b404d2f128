"""Choosing figures and tables from the gallery, by mouse and by keyboard."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mcadesk.figures.registry import FIGURES
from mcadesk.tables.registry import TABLES

Key = Qt.Key


def opened(desk):
    desk.window.activateWindow()
    desk.wait(desk.window.isActiveWindow)
    desk.tab("gallery")
    return desk.workspace.views.contents["gallery"]


def listed(gallery):
    return [card.offer.name for card in gallery.wall.shown]


def press(desk, *keys):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key)
    desk.settle()


def test_all_that_applies_is_offered_and_each_card_opens_its_view(wg93):
    offered = listed(opened(wg93))
    for family, kinds in (("figure", FIGURES), ("table", TABLES)):
        assert {f"{family}:{kind.name}" for kind in kinds.values() if kind.applies(wg93.results)} <= set(offered)
    assert not {"table:crosstab", "table:cosines", "figure:comparison", "figure:correlations"} & set(offered)
    assert {"figure:bootstrap", "figure:dendrogram", "table:typicality"} <= set(offered)
    wg93.select("sex", "age")
    for name in (name for name in offered if ":" in name):
        view = wg93.gallery(name)
        if wg93.dialog:
            wg93.dismiss_dialogs()
        else:
            assert view.isVisible() and view.showing_content, f"{name}: {view.notice.label.text()}"


def test_a_table_added_to_the_registry_appears_by_itself(wg93, monkeypatch):
    monkeypatch.setitem(TABLES, "new", replace(TABLES["eigenvalues"], name="new", title="New", group="Novelties"))
    assert len(wg93.gallery("table:new").table) == len(wg93.view("table:eigenvalues").table)


def test_thumbnails_are_of_this_analysis_and_run_nothing_slow(wg93):
    recipe, cards = wg93.recipe, opened(wg93).wall.cards
    pictures = [cards[f"figure:{kind.name}"].picture for kind in FIGURES.values() if kind.applies(wg93.results)]
    assert len({bytes(picture.constBits()) for picture in pictures}) == len(pictures)
    assert cards["figure:bootstrap"].picture is None and wg93.recipe == recipe
    before = cards["figure:categories"].picture
    wg93.select("D")
    wg93.key(Key.Key_S)
    assert cards["figure:categories"].picture not in (None, before)


def test_the_search_narrows_the_cards_and_enter_opens_the_best(wg93):
    gallery = opened(wg93)
    assert gallery.search.hasFocus()
    wg93.type(gallery.search, "no such thing")
    assert not listed(gallery) and gallery.nothing.isVisible()
    wg93.type(gallery.search, "EIGENV")
    assert {"figure:eigenvalues", "table:eigenvalues"} <= set(listed(gallery))
    assert "figure:categories" not in listed(gallery)
    press(wg93, Key.Key_Return)
    assert wg93.workspace.views.figure == "eigenvalues"
    assert "figure:categories" in listed(opened(wg93))


def test_arrows_move_among_the_cards_and_a_letter_goes_to_the_search(wg93):
    opened(wg93)
    wg93.menu("View", "Tables…")
    gallery = wg93.workspace.views.contents["gallery"]
    first, second, *_ = gallery.wall.shown
    assert first.offer.name == "table:categories" and not any(card.offer.is_figure for card in gallery.wall.shown)
    press(wg93, Key.Key_Down, Key.Key_Right)
    assert second.hasFocus()
    press(wg93, Key.Key_Down)
    assert QApplication.focusWidget().y() > second.y()
    press(wg93, Key.Key_B, Key.Key_U, Key.Key_R, Key.Key_Down, Key.Key_Return)
    assert wg93.workspace.views.contents["table:burt"].isVisible()


def test_a_cross_table_is_offered_its_own_tables_and_none_of_individuals(desk):
    desk.open_example("hair_eye")
    offered = listed(opened(desk))
    assert "table:residuals" in offered
    assert not {"figure:individuals", "figure:dendrogram", "table:clusters", "table:individuals"} & set(offered)
