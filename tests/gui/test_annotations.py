"""Texts, arrows and outlines, made and changed by clicks and keys."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from mcadesk.export.figures import figure_sheet, svg_of
from mcadesk.figures.anchoring import places_in
from mcadesk.figures.layout.notes import placed_notes
from mcadesk.gui.plot.label_editor import LabelEditor
from mcadesk.project.file import load_project, save_project
from mcadesk.project.recipe_file import read_recipe, write_recipe
from mcadesk.study.recipe.keys import Recode

Key = Qt.Key


class Map:
    def __init__(self, desk):
        desk.tab("figure:categories")
        self.desk, self.view = desk, desk.view("figure:categories")
        self.canvas, self.surface = self.view.canvas, self.view.canvas.viewport()

    @property
    def stored(self):
        return self.view.figure.settings.annotations

    @property
    def notes(self):
        return self.canvas.drawn.notes

    @property
    def places(self):
        return places_in(self.canvas.drawn, 0)

    def at(self, x, y):
        return self.desk.on_map(self.view, x, y)

    def on(self, key):
        return self.at(self.places[key].real, self.places[key].imag)

    def take(self, tool):
        assert self.view.strip.annotate.isVisible()
        next(each for each in self.view.strip.annotate.menu().actions() if each.text() == tool).trigger()

    def write(self, text, key=Key.Key_Return):
        (editor,) = (each for each in self.canvas.findChildren(LabelEditor) if each.isVisible())
        self.desk.type(editor, text)
        QTest.keyClick(editor, key)
        self.desk.settle()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(self.canvas, key, modifier)
        self.desk.settle()

    def add_text(self, text, x=0.5, y=0.5):
        self.take("Text")
        self.desk.click(self.surface, self.at(x, y))
        self.write(text)

    def add_all(self, key):
        self.add_text("<b>R&D</b>")
        self.desk.right_click(self.surface, self.on(key))
        self.desk.menu("Outline the selected")
        self.write("Ring")
        self.take("Arrow")
        self.desk.drag(self.surface, [self.at(-0.5, 1), self.at(-0.4, 0.9), self.on(key)])
        self.write("")

    def edit(self, **changes):
        self.desk.session.edit("Change", replace(self.desk.recipe, **changes))
        self.desk.settle()


@pytest.fixture
def chart(wg93):
    return Map(wg93)


@pytest.fixture
def key(chart):
    """The active category that lies furthest out."""
    return max((k for k in chart.places if k[0] in chart.desk.recipe.active), key=lambda k: abs(chart.places[k]))


def test_a_text_is_added_moved_edited_and_deleted_in_one_undo_step_each(chart):
    desk, states = chart.desk, [chart.stored]
    chart.add_text("Trust")
    assert chart.notes[0].xy[0] == pytest.approx([0.5, 0.5], abs=0.02)
    states.append(chart.stored)
    desk.drag(chart.surface, [chart.at(0.5, 0.5), chart.at(0.3, 0.6), chart.at(-0.5, 1)])
    assert chart.notes[0].xy[0] == pytest.approx([-0.5, 1], abs=0.03)
    states.append(chart.stored)
    QTest.mouseDClick(chart.surface, Qt.MouseButton.LeftButton, pos=chart.at(-0.5, 1))
    chart.write("Doubt")
    assert chart.notes[0].text == "Doubt"
    states.append(chart.stored)
    desk.right_click(chart.surface, chart.at(-0.5, 1))
    desk.menu("Delete the annotation")
    assert not chart.stored and not chart.notes
    for state in reversed(states):
        desk.menu("Edit", "Undo")
        assert chart.stored == state and len(chart.notes) == len(state)


def test_keys_choose_move_edit_and_delete(chart):
    chart.desk.right_click(chart.surface, chart.at(0.5, 0.5))
    chart.desk.menu("Add an arrow to here")
    chart.write("Here")
    chart.press(Key.Key_Escape)
    chart.press(Key.Key_Delete)
    before = chart.notes[0].xy
    chart.press(Key.Key_N)
    chart.press(Key.Key_Right)
    chart.press(Key.Key_Up, Qt.KeyboardModifier.ShiftModifier)
    moved = (chart.notes[0].xy - before) * chart.canvas.sheet.frames[0].scales
    assert moved == pytest.approx(np.array([[2, 0], [2, -2]]), abs=0.01)
    chart.press(Key.Key_Return)
    chart.write("There")
    assert chart.stored[0].text == "There"
    chart.press(Key.Key_Delete)
    assert not chart.stored


def test_escape_and_empty_text_add_nothing(chart):
    chart.add_text("")
    chart.take("Text")
    chart.press(Key.Key_Escape)
    chart.desk.click(chart.surface, chart.at(0.5, 0.5))
    assert not [each for each in chart.canvas.findChildren(LabelEditor) if each.isVisible()]
    assert not chart.stored


def test_an_outline_is_drawn_around_categories_and_its_text_can_be_moved(chart, key):
    chart.take("Outline")
    chart.desk.drag(chart.surface, [chart.on(key) + QPoint(x, y) for x, y in ((-9, -9), (9, -9), (9, 9), (-9, 9))])
    chart.write("Ring")
    assert chart.stored[0].around == (key,)
    text = chart.canvas.to_widget.map(QPointF(*placed_notes(chart.canvas.sheet, 0)[0].centre)).toPoint()
    chart.desk.drag(chart.surface, [text, chart.at(0.1, 0.1), chart.at(0, 0)])
    assert chart.notes[0].text_at == pytest.approx([0, 0], abs=0.03)


def test_annotations_follow_a_flip_a_refit_and_a_new_name_and_keep_to_their_plane(chart, key):
    chart.add_all(key)
    before = [note.xy for note in chart.notes]
    chart.edit(flip=tuple({*chart.desk.recipe.flip} ^ {1}))
    for note, xy in zip(chart.notes, before, strict=True):
        assert note.xy == pytest.approx(xy * (-1, 1), abs=1e-4)
    earlier, new = chart.places[key], (key[0], "Renamed")
    chart.edit(recode={**chart.desk.recipe.recode, key[0]: Recode({"Renamed": (key[1],)})})
    assert chart.stored[1].around == (new,)
    dropped = next(name for name in chart.desk.recipe.active if name != key[0])
    chart.edit(active=tuple(name for name in chart.desk.recipe.active if name != dropped))
    assert abs(chart.places[new] - earlier) > 0.05
    for note in chart.notes[1:]:
        assert complex(*note.xy[-1]) == pytest.approx(chart.places[new], abs=0.02)
    chart.press(Key.Key_PageDown)
    assert not chart.notes
    chart.press(Key.Key_PageUp)
    assert len(chart.notes) == 3


def test_an_outline_goes_with_its_last_category(chart, key):
    chart.add_all(key)
    chart.edit(active=tuple(name for name in chart.desk.recipe.active if name != key[0]))
    assert [note.kind for note in chart.notes] == ["text", "arrow"]


def test_annotations_are_saved_and_exported_as_text(chart, key, tmp_path):
    chart.add_all(key)
    project, figure = chart.desk.session.project, chart.view.figure
    save_project(project, tmp_path / "a.mcadesk")
    write_recipe(project, tmp_path / "a.toml")
    assert load_project(tmp_path / "a.mcadesk").figure("categories").settings == figure.settings
    assert read_recipe(tmp_path / "a.toml").figures[0].settings == figure.settings
    svg = svg_of(figure_sheet(chart.desk.results, figure), figure).decode()
    assert "&lt;b&gt;R&amp;D&lt;/b&gt;</text>" in svg and "<image" not in svg


def test_labels_keep_clear_of_a_text(chart):
    label = min(chart.canvas.sheet.labels, key=lambda each: abs(complex(*each.xy)))
    chart.add_text(
        "In the way", *chart.canvas.sheet.frames[0].to_data(np.array([label.centre.real, label.centre.imag]))
    )
    (placed,) = placed_notes(chart.canvas.sheet, 0)
    for each in chart.canvas.sheet.labels:
        gap, reach = each.centre - complex(*placed.centre), each.half + complex(*placed.half)
        assert abs(gap.real) > reach.real - 1 or abs(gap.imag) > reach.imag - 1, each.lines
