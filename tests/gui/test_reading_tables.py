"""Tables on screen: names, bands, measures, frozen columns and copying."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mcadesk.gui.tables.measures import TITLES
from mcadesk.study.recipe.keys import Recipe
from mcadesk.tables.registry import TABLES

BUS, TRAIN, MEAT = (
    f"Over the last twelve months, how often did you choose {it}?" for it in ("a bus", "a train", "meat")
)


@pytest.fixture
def form(desk, tmp_path):
    random, path = np.random.default_rng(1), tmp_path / "form.csv"
    answers = {name: random.choice(["never", "sometimes", "often"], 120) for name in (BUS, MEAT, TRAIN, "group")}
    pd.DataFrame(answers).to_csv(path, index=False)
    desk.open(path)
    shorts = {BUS: {"short": "Bus"}, TRAIN: {"short": "Train"}, MEAT: {"short": "Meat"}}
    recipe = Recipe(
        data=desk.recipe.data,
        active=(BUS, MEAT, TRAIN),
        supplementary=("group",),
        headings={"Travel": (BUS, TRAIN), "Food": (MEAT,)},
        codebook=Recipe().codebook.with_entries(shorts),
    )
    desk.session.edit_project("Set up", desk.session.project.with_recipe(recipe))
    desk.settle()
    return desk


def bands(view):
    return [band.title for _, each in sorted(view.grid.model.outline.bands.items()) for band in each]


def drawn(view):
    panes = (view.grid.names, view.grid.cells)
    return [c.key for pane in panes for i, c in enumerate(view.table.columns) if not pane.isColumnHidden(i)]


def sort_by(desk, view, key):
    header, column = view.grid.cells.horizontalHeader(), [c.key for c in view.table.columns].index(key)
    desk.click(header.viewport(), QPoint(header.sectionViewportPosition(column) + 20, header.height() - 8))


def copied(desk):
    QApplication.clipboard().clear()
    desk.menu("Edit", "Copy")
    return [line.split("\t") for line in QApplication.clipboard().text().splitlines()]


def focus(desk, widget):
    desk.window.activateWindow()
    widget.setFocus()
    desk.wait(widget.hasFocus)


def test_rows_stand_under_their_heading_and_question_until_they_are_sorted(form):
    view = form.view("table:categories")
    grouped = ["Active variables · Travel", "Bus", "Train", "Active variables · Food", "Meat"]
    assert bands(view) == [*grouped, "Supplementary variables", "group"]
    model, cells, columns = view.grid.model, view.grid.cells, drawn(view)
    category = model.index(0, [c.key for c in view.table.columns].index("category"))
    assert BUS in category.data(Qt.ItemDataRole.ToolTipRole)

    form.click(cells.viewport(), QPoint(20, cells.rowViewportPosition(3) + 5))
    assert form.session.selection.categories == {(TRAIN, answer) for answer in ("never", "sometimes", "often")}
    QTest.keyClick(cells, Qt.Key.Key_Escape)
    assert not form.session.selection.categories

    sort_by(form, view, "coord_1")
    assert not bands(view) and drawn(view) == columns
    assert len({cells.rowHeight(line) for line in range(12)}) == 1
    sort_by(form, view, "coord_1")
    sort_by(form, view, "coord_1")
    assert bands(view)[:5] == grouped


def test_a_choice_of_measure_and_names_within_a_third(form):
    view = form.view("table:categories")
    first = [f"{measure}_{axis}" for measure in ("coord", "ctr", "cos2") for axis in (1, 2, 3)]
    assert drawn(view) == ["category", "weight", *first]
    form.pick(view.measures, "ctr")
    assert drawn(view) == ["category", "weight", *(f"ctr_{k + 1}" for k in range(form.results.axes)), "ctr_cloud"]
    form.pick(view.measures, "*")
    assert {"dist", "std_coord_1", "test_value_1"} <= set(drawn(view))
    assert view.grid.names.isVisible() and view.grid.names.width() <= view.grid.width() / 3


def test_every_measure_has_a_title(wg93):
    tables = [kind.build(wg93.results) for kind in TABLES.values() if kind.applies(wg93.results)]
    assert {column.measure for table in tables for column in table.columns if column.axis} <= set(TITLES)


def test_copy_takes_the_table_as_it_is_shown(form):
    view = form.view("table:variables")
    form.pick(view.measures, "eta2")
    lines = copied(form)
    assert [line[0] for line in lines] == ["Variable", "Bus", "Train", "Meat", "group"]
    assert len(lines[0]) == 2 + form.results.axes
    focus(form, view.grid.cells)
    QApplication.clipboard().clear()
    QTest.keyClick(view.grid.cells, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text().count("\n") == 5


def test_copy_works_in_every_part_of_the_window(form):
    focus(form, form.view("data").grid.cells)
    assert len(copied(form)) == 121

    focus(form, form.view("codebook").grid)
    assert any("Train" in line for line in copied(form))

    focus(form, form.view("figure:categories").canvas)
    copied(form)
    form.wait(QApplication.clipboard().mimeData().hasImage)

    form.select(BUS, TRAIN)
    focus(form, form.workspace.roles.view)
    assert copied(form) == [["Bus"], ["Train"]]

    focus(form, search := form.workspace.roles.search)
    form.type(search, "meat")
    search.selectAll()
    assert copied(form) == [["meat"]]
