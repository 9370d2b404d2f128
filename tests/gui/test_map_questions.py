"""The map answers questions: selecting, finding, stepping through planes, and the trackpad."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mcadesk.export.figures import figure_sheet
from mcadesk.figures.scene import Paths
from mcadesk.progress import silent

Key, PLAIN, CTRL = Qt.Key, Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def view(wg93):
    return wg93.view("figure:categories")


def in_front(view):
    return {label.key for label in view.canvas.sheet.labels if not label.dimmed}


def dimmed(view):
    return bool(view.canvas.sheet.frames[0].panel.dimmed)


def keys_of(desk, variable):
    return [key for key in desk.results.categories.keys if key[0] == variable]


def place_of(desk, key):
    return desk.results.categories.coordinates[desk.results.categories.keys.index(key), :2]


def change(desk, view, **settings):
    desk.session.edit_figure("Change", view.figure.changed(**settings))
    desk.settle()


def focus(desk, widget):
    desk.window.activateWindow()
    widget.setFocus()
    desk.wait(widget.hasFocus)


def press(desk, widget, key, modifier=PLAIN):
    QTest.keyClick(widget, key, modifier)
    desk.settle()


def test_a_variable_selected_in_the_panel_is_named_and_joined_until_escape(wg93, view):
    change(wg93, view, show="chosen", chosen=(("B", "1"),))
    wg93.session.edit_figure(
        "Hide", view.figure.with_settings(view.figure.settings.with_label(("A", "2"), hidden=True))
    )
    edits = wg93.session.history.count()
    wg93.select("A")
    assert in_front(view) == set(keys_of(wg93, "A")) and dimmed(view)
    (line,) = next(layer for layer in view.canvas.sheet.frames[0].panel.layers if isinstance(layer, Paths)).lines
    np.testing.assert_allclose(line, [place_of(wg93, ("A", step)) for step in "12345"])
    assert [label.key for label in figure_sheet(wg93.results, view.figure, silent).labels] == [("B", "1")]
    assert wg93.session.history.count() == edits
    press(wg93, view.canvas, Key.Key_Escape)
    assert in_front(view) == {("B", "1")} and not dimmed(view)
    assert not wg93.workspace.roles.view.selectionModel().hasSelection()


def test_a_click_brings_its_variable_forward_and_moves_no_label(wg93, view):
    before = {label.key: label.centre for label in view.canvas.sheet.labels}
    wg93.click(view.canvas.viewport(), wg93.on_map(view, *place_of(wg93, ("B", "5"))))
    assert in_front(view) == set(keys_of(wg93, "B"))
    assert {label.key: label.centre for label in view.canvas.sheet.labels} == pytest.approx(before)


def test_the_latest_selection_is_the_one_in_front(wg93, view):
    wg93.select("A")
    wg93.click(view.canvas.viewport(), wg93.on_map(view, *place_of(wg93, ("B", "5"))))
    assert in_front(view) == set(keys_of(wg93, "B"))
    wg93.select("C")
    assert in_front(view) == set(keys_of(wg93, "C"))
    wg93.key(Key.Key_Escape)
    assert not dimmed(view)


def test_finding_steps_through_the_matches_and_brings_each_into_view(wg93, view):
    recipe, field = wg93.recipe, view.strip.search
    wg93.session.edit("Name", replace(recipe, codebook=recipe.codebook.with_entries({"C": {"short": "Écologie"}})))
    wg93.settle()
    focus(wg93, view.canvas)
    press(wg93, view.canvas, Key.Key_F, CTRL)
    assert field.hasFocus()
    QTest.keyClicks(field, "ECOLO")
    assert in_front(view) == set(keys_of(wg93, "C")) and view.strip.note.text().startswith("5 matches")
    view.canvas.zoom_by(30, QPointF(60, 60))
    for key in [*keys_of(wg93, "C"), ("C", "1")]:
        press(wg93, field, Key.Key_Return)
        frame = view.canvas.sheet.frames[0]
        assert view.canvas.spotlight.current == key and key in in_front(view)
        assert frame.holds(frame.to_sheet(place_of(wg93, key)))
    press(wg93, field, Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert view.canvas.spotlight.current == ("C", "5")
    QTest.keyClicks(field, "zz")
    assert not dimmed(view) and "No category" in view.strip.note.text()
    press(wg93, field, Key.Key_Escape)
    assert not field.text() and view.canvas.hasFocus()


def test_buttons_and_keys_step_through_the_planes(wg93, view):
    def after(act):
        act()
        wg93.settle()
        return view.strip.plane.text().split()[-1]

    wg93.session.edit("Axes", replace(wg93.recipe, interpreted=2))
    wg93.settle()
    assert [after(lambda: wg93.click(view.strip.next)) for _ in range(3)] == ["1-3", "2-3", "1-2"]
    wg93.session.edit("Axes", replace(wg93.recipe, interpreted=4))
    wg93.settle()
    assert after(lambda: wg93.click(view.strip.previous)) == "3-4"
    assert after(lambda: QTest.keyClick(view.canvas, Key.Key_PageUp)) == "2-4"
    assert view.scene.y.title.startswith("Axis 4")
    assert after(wg93.session.history.undo) == "3-4"


def scroll(view, pixels, angle, phase, modifier=PLAIN):
    at = QPointF(200, 100)
    event = QWheelEvent(at, at, pixels, angle, Qt.MouseButton.NoButton, modifier, phase, False)
    QApplication.sendEvent(view.canvas.viewport(), event)


def test_two_fingers_pan_while_a_pinch_and_a_wheel_zoom(wg93, view):
    def scale():
        return view.canvas.sheet.frames[0].scales[0]

    start, origin = scale(), wg93.on_map(view, 0, 0)
    scroll(view, QPoint(30, -20), QPoint(60, -40), Qt.ScrollPhase.ScrollUpdate)
    assert scale() == pytest.approx(start) and wg93.on_map(view, 0, 0) - origin == QPoint(30, -20)
    scroll(view, QPoint(0, 20), QPoint(0, 120), Qt.ScrollPhase.NoScrollPhase)
    assert scale() == pytest.approx(1.25 * start)
    scroll(view, QPoint(0, -20), QPoint(0, -120), Qt.ScrollPhase.ScrollUpdate, CTRL)
    assert scale() == pytest.approx(start)
    at, pad = QPointF(wg93.on_map(view, 0, 0)), QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, pad, 2, at, at, at, 0.5, QPointF())
    QApplication.sendEvent(view.canvas.viewport(), pinch)
    assert scale() == pytest.approx(1.5 * start) and (wg93.on_map(view, 0, 0) - at.toPoint()).manhattanLength() <= 2


def test_the_canvas_shows_its_focus_and_describes_itself_under_a_slim_strip(wg93, view):
    def edge():
        return view.canvas.grab().toImage().pixelColor(0, 50)

    focus(wg93, view.strip.search)
    unfocused = edge()
    focus(wg93, view.canvas)
    assert edge() == view.canvas.palette().highlight().color() != unfocused
    assert view.canvas.accessibleName() and "plane 1-2" in view.canvas.accessibleDescription()
    assert view.strip.height() <= 28
