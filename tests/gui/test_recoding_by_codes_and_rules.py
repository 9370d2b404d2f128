"""Grouping by codes, recoding into a new variable, rules, and the dialogs that follow the codebook."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QHeaderView, QLineEdit, QWidget

from mcadesk.gui.dialogs.recode import CODES, LABEL
from mcadesk.gui.dialogs.rules import CATEGORY, ROWS
from mcadesk.study.recipe.keys import MISSING
from tests.gui.test_roles_and_recodes import WG93, answers, assert_same_as, select_rows

JOB_CODES = np.arange(120) % 30 * 100 + 1000


@pytest.fixture
def jobs(desk, tmp_path):
    random = np.random.default_rng(1)
    frame = pd.DataFrame({"wave": 1, "job": JOB_CODES, **{name: random.choice(["no", "yes"], 120) for name in "abc"}})
    labels = {"job": {int(code): f"trade {code}" for code in JOB_CODES}}
    frame.to_stata(tmp_path / "jobs.dta", write_index=False, value_labels=labels)
    desk.open(tmp_path / "jobs.dta")
    return desk


def merge(desk, query, name):
    desk.type(desk.dialog.search, query)
    desk.type(desk.dialog.merged_name, name)
    desk.click(desk.dialog.merge_button)


def test_ranges_of_codes_are_merged_and_named(jobs):
    jobs.select("job")
    jobs.key(Qt.Key.Key_R)
    dialog = jobs.dialog
    merge(jobs, "1000-1999", "Managers")
    assert dialog.table.item(0, CODES).text() == "1000\N{EN DASH}1900"
    for line, text in ((dialog.search, "2000 to 2999, 3500+"), (dialog.merged_name, "Others")):
        assert dialog.focusWidget() is line
        jobs.type(line, text)
        QTest.keyClick(line, Qt.Key.Key_Return)
    merge(jobs, "3000-3499", "Others")
    jobs.press("OK")
    assert (answers(jobs, "job") == np.where(JOB_CODES < 2000, "Managers", "Others")).all()


def test_a_recode_into_a_new_variable_leaves_the_source_and_can_be_changed(wg93):
    wg93.select("A")
    wg93.menu("Data", "Recode into a new variable")
    merge(wg93, "1-2", "agree")
    wg93.pick(wg93.dialog.role, "active")
    wg93.press("OK")
    assert wg93.recipe.recode == {}
    assert_same_as(wg93, WG93.assign(**{"A (recoded)": WG93.A.replace("2", "1")}))

    wg93.select("A (recoded)")
    wg93.key(Qt.Key.Key_R)
    select_rows(wg93, wg93.dialog.table, 0)
    wg93.click(wg93.dialog.split_button)
    merge(wg93, "4 5", "disagree")
    wg93.press("OK")
    assert (answers(wg93, "A (recoded)") == WG93.A.replace({"4": "disagree", "5": "disagree"})).all()


def test_a_battery_is_recoded_into_new_variables(wg93):
    wg93.select("A", "B")
    wg93.menu("Data", "Recode into a new variable")
    merge(wg93, "1-2", "agree")
    wg93.press("OK")
    assert (answers(wg93, "B (recoded)") == WG93.B.replace({"1": "agree", "2": "agree"})).all()


def test_rules_are_counted_as_they_are_made_and_can_be_reopened(jobs):
    jobs.select("job")
    jobs.menu("Data", "New variable by rules")
    dialog, says_yes = jobs.dialog, answers(jobs, "a") == "yes"
    jobs.press("OK")
    assert "has no rule" in dialog.fault.text()
    jobs.type(dialog.category, "top")
    jobs.pick(dialog.picker.by_range, True)
    jobs.type(dialog.picker.high, "1999")
    jobs.click(dialog.add_button)
    jobs.type(dialog.category, "keen")
    variables = dialog.picker.variables
    jobs.type(dialog.picker.search, "a")
    jobs.click(variables.viewport(), variables.visualItemRect(variables.items["a"]).center())
    jobs.tick(dialog.picker.answers, "yes")
    assert [dialog.table.item(row, ROWS).text() for row in (0, 1)] == ["40", str((says_yes & (JOB_CODES > 1999)).sum())]
    jobs.press("OK")
    assert (answers(jobs, "Type") == np.select([JOB_CODES < 2000, says_yes], ["top", "keen"], MISSING)).all()

    jobs.select("Type")
    jobs.menu("Data", "Edit rules")
    assert jobs.dialog.table.item(1, CATEGORY).text() == "keen"
    jobs.click(jobs.dialog.down_button)
    jobs.type(jobs.dialog.otherwise, "rest")
    jobs.press("OK")
    assert (answers(jobs, "Type") == np.select([says_yes, JOB_CODES < 2000], ["keen", "top"], "rest")).all()


def test_names_and_map_labels_go_to_the_codebook(wg93):
    wg93.select("A")
    wg93.key(Qt.Key.Key_R)
    wg93.dialog.table.item(0, LABEL).setText("Too much faith")
    wg93.type(wg93.dialog.label, "Faith")
    wg93.press("OK")
    wg93.key(Qt.Key.Key_R)
    wg93.press("OK")
    entry = wg93.recipe.codebook.entry("A")
    assert (entry.short, entry.labels, wg93.recipe.recode) == ("Faith", {"1": "Too much faith"}, {})


def test_the_options_of_a_split_column_are_changed_and_stay_a_battery(desk, tmp_path):
    options = np.array(["Radio", "Films, series", "Press (daily, weekly)"])
    ticks = np.random.default_rng(1).random((80, 3)) < 0.6
    cells = [", ".join(options[row]) for row in ticks]
    pd.DataFrame({"a": ["Yes", "No"] * 40, "media": cells}).to_csv(tmp_path / "form.csv", index=False)
    desk.open(tmp_path / "form.csv")
    for expected in (options[1:], options):
        desk.menu("Data", "Split a checkbox")
        assert set(desk.dialog.options.items) == set(options)
        desk.tick(desk.dialog.options, "Radio")
        desk.press("OK")
        members = desk.recipe.codebook.battery_of("media [Films, series]").variables
        assert set(members) == set(desk.recipe.derive) == {f"media [{option}]" for option in expected}
    assert ((answers(desk, "media [Films, series]") == "yes") == ticks[:, 1]).all()


def test_no_dialog_starts_on_a_constant_column(jobs):
    for title, box in (("Cut into classes", "variable"), ("Combine", "first")):
        jobs.menu("Data", title)
        assert getattr(jobs.dialog, box).currentData() != "wave"
        jobs.press("Cancel")
    jobs.menu("Data", "Filter rows")
    assert jobs.dialog.variables.name != "wave"


@pytest.mark.parametrize("title", ["Recode into a new", "New variable by rules", "Filter rows", "Count answers"])
def test_a_dialog_fits_a_small_screen_and_names_its_controls(wg93, title):
    wg93.select("A")
    wg93.menu("Data", title)
    assert wg93.dialog.width() <= 1280 and wg93.dialog.height() <= 600
    for widget in wg93.dialog.findChildren(QWidget):
        is_control = isinstance(widget, QLineEdit | QComboBox | QAbstractItemView)
        if is_control and widget.isVisible() and not isinstance(widget, QHeaderView):
            assert QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name), widget
