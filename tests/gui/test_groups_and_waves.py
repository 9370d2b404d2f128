"""Comparing groups and waves by clicking."""

from PySide6.QtCore import Qt


def test_each_group_gets_a_panel_and_follows_later_edits(desk):
    desk.open_example("hobbies")
    desk.menu("Analysis", "Repeat for each group")
    desk.pick(desk.dialog.variable, "Sex")
    desk.press("OK")
    view = desk.workspace.views.contents["figure:groups"]
    assert view.isVisible() and [panel.title.split()[0] for panel in view.canvas.sheet.scene.panels] == [
        "female",
        "male",
    ]
    before = desk.cells("table:group_axes", "eigenvalue")
    desk.select("Reading")
    desk.key(Qt.Key.Key_U)
    assert desk.cells("table:group_axes", "eigenvalue") != before
    desk.menu("Edit", "Undo")
    desk.menu("Edit", "Undo")
    assert desk.recipe.repeat is None


def test_later_waves_are_placed_in_the_space_of_the_first_in_one_step(desk):
    desk.open_example("hobbies")
    before = desk.recipe
    desk.menu("Analysis", "Follow over waves")
    desk.pick(desk.dialog.variable, "Age")
    desk.pick(desk.dialog.space, "15-25")
    desk.pick(desk.dialog.groups, "Sex")
    desk.press("OK")
    assert desk.workspace.views.contents["figure:paths"].showing_content
    assert desk.results.sample.analysed.sum() == 857
    assert desk.cells("table:paths", "role") == ["active", *["supplementary"] * 7] * 2
    desk.menu("Edit", "Undo")
    assert desk.recipe == before
