"""The Summary, worked by clicks and keys."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget

from mcadesk.gui.summary.view import SummaryView
from mcadesk.study.recipe.keys import Clustering
from mcadesk.study.results import Results
from tests.gui.desk import CTRL


def summary(desk):
    view = desk.view("summary")
    assert isinstance(view, SummaryView) and view.showing_content
    return view


def labels(lines):
    return [line.label for line in lines.lines]


def enter(desk, field, text, key=Qt.Key.Key_Return):
    desk.window.activateWindow()
    field.setFocus()
    desk.wait(field.hasFocus)
    desk.type(field, text)
    QTest.keyClick(field, key)
    desk.settle()


def pick(desk, lines, row, **how):
    desk.click(lines.viewport(), lines.visualItemRect(lines.item(row)).center(), **how)


@pytest.fixture
def two_axes(hobbies):
    hobbies.session.edit("Interpret", replace(hobbies.recipe, interpreted=2))
    hobbies.settle()
    return hobbies


def test_each_interpreted_axis_has_a_card_with_ranked_poles(two_axes):
    first, second = summary(two_axes).axes.cards
    assert first.size_label.text() == "modified rate 95.5 %"
    shown = [(lines.item(0).text()) for lines in (column.answers for column in second.columns)]
    assert shown == ["Gardening: no, 12.5 %", "Gardening: yes, 18.7 %"]
    assert any(label.startswith("Age: ") for label in labels(second.others[0]))

    before = sum(column.answers.count() for column in first.columns)
    two_axes.click(first.more)
    assert sum(column.answers.count() for column in first.columns) > before
    bars = [line.bar for line in first.columns[1].answers.lines]
    assert bars == sorted(bars, reverse=True)


def test_names_are_undoable_and_follow_a_flip(two_axes):
    desk, card = two_axes, summary(two_axes).axes.cards[1]
    enter(desk, card.name, "Place", Qt.Key.Key_Tab)
    assert card.poles[0].hasFocus()
    enter(desk, card.poles[0], "<b>out</b>")
    enter(desk, card.poles[1], "dropped", Qt.Key.Key_Escape)
    named = desk.recipe.axis_name(2)
    assert (named.name, named.negative, named.positive) == ("Place", "<b>out</b>", "") and named.made_by

    negative = labels(card.columns[0].answers)
    desk.click(card.flip)
    assert labels(card.columns[1].answers) == negative and card.poles[1].text() == "<b>out</b>"
    desk.menu("Edit", "Undo")
    QTest.keyClick(card.poles[1], Qt.Key.Key_Z, CTRL)
    desk.settle()
    assert [field.text() for field in (card.name, *card.poles)] == ["Place", "", ""]


def test_what_is_being_typed_survives_new_results(two_axes):
    card = summary(two_axes).axes.cards[0]
    two_axes.type(card.name, "Vol")
    two_axes.session.edit("Interpret", replace(two_axes.recipe, interpreted=3))
    two_axes.settle()
    assert card.name.text() == "Vol" and len(summary(two_axes).axes.cards) == 3


def test_a_click_or_an_arrow_selects_an_answer_everywhere(two_axes):
    desk = two_axes
    left, right = (column.answers for column in summary(desk).axes.cards[0].columns)
    pick(desk, left, 0)
    pick(desk, right, 1, modifier=CTRL)
    assert desk.session.selection.categories == {left.lines[0].key, right.lines[1].key}
    QTest.keyClick(right, Qt.Key.Key_Down)
    assert desk.session.selection.categories == {right.lines[2].key} and not left.selectedItems()


def test_clusters_have_cards_and_distinct_names(wg93):
    view = summary(wg93)
    assert not view.clusters.isVisible()
    wg93.session.edit("Clusters", replace(wg93.recipe, clustering=Clustering(clusters=3)))
    wg93.settle()
    first, second, _ = view.clusters.deck.cards
    more, less = (column.answers.lines for column in first.columns)
    assert more and less and all(line.bar > line.mark for line in more) and all(line.bar < line.mark for line in less)

    enter(wg93, second.name, "Sceptics")
    assert wg93.recipe.clustering.names == ("", "Sceptics", "") and "Cluster 2: Sceptics" in view.as_text()
    enter(wg93, first.name, "Sceptics")
    assert "same name" in wg93.message() and first.name.text() == ""
    wg93.menu("Edit", "Undo")
    assert second.name.text() == ""


def test_a_simple_ca_is_read_and_copied(desk):
    desk.open_example("hair_eye")
    view = summary(desk)
    desk.click(view.copy_button)
    copied = QApplication.clipboard().text()
    assert "a row and a column" in view.guide.text()
    assert copied.startswith("Axis 1 (86.6 % of variance)\nNegative pole\n  • ") and "• Hair: dark (" in copied


def test_no_axis_beyond_chance_gives_no_reading(wg93, monkeypatch):
    view = summary(wg93)
    monkeypatch.setattr(Results, "interpreted", 0)
    view.refresh()
    wg93.settle()
    assert not view.axes.cards and "No axis is beyond chance" in view.guide.text()


def test_cards_reflow_and_every_control_is_named(two_axes):
    view = SummaryView(two_axes.session)
    view.show()
    for width, side_by_side in ((1400, True), (700, False)):
        view.resize(width, 500)
        two_axes.settle()
        first, second = view.axes.cards
        assert (first.y() == second.y()) == side_by_side and second.geometry().right() < width
    names = [each.accessibleName() for kind in (QLineEdit, QListWidget) for each in view.findChildren(kind)]
    assert all(names) and len(set(names)) == len(names)
    view.close()
