"""Faults that the random walk has found."""

import gc
import weakref
from dataclasses import replace
from itertools import product
from threading import Event

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit
from shiboken6 import delete, isValid

import mcadesk
from mcadesk.gui.plot.style_dialog import StyleDialog
from mcadesk.gui.worker import Worker
from mcadesk.resources import FOLDER
from mcadesk.study.inference.profile import profile_of
from mcadesk.study.inference.robustness import robustness_of
from mcadesk.study.recipe.keys import GroupTest
from mcadesk.study.wording import rate_text
from tests.gui.desk import spin


def test_the_focus_may_move_while_a_closed_project_is_destroyed(wg93):
    """As it does when a floating view has it."""
    wg93.workspace.views.docks["summary"].setFloating(True)
    wg93.workspace.views.docks["summary"].lower()
    for part in wg93.workspace.children():
        part.destroyed.connect(lambda: QApplication.instance().focusChanged.emit(None, None))
    wg93.window.show_welcome()
    spin()
    assert wg93.window.welcome.isVisible()


def test_a_dialog_closes_with_its_project(wg93):
    """Another project may finish loading while the dialog is open."""
    StyleDialog(wg93.session, wg93.window).open()
    wg93.window.show_project(wg93.session.project)
    wg93.settle()
    assert wg93.dialog is None


def test_a_dialog_closes_when_other_data_arrive(wg93):
    project = wg93.session.project
    wg93.menu("Data", "Filter rows")
    wg93.session.edit_project("Rename", project.with_name("Other"))
    assert wg93.dialog
    wg93.session.edit_project("Replace the data", replace(project, dataset=replace(project.dataset)))
    assert wg93.dialog is None


def test_an_analysis_is_deleted_while_a_figure_and_a_plate_of_it_are_open(wg93):
    wg93.menu("Analysis", "Duplicate")
    wg93.menu("View", "Second figure")
    wg93.menu("View", "New plate", "Planes")
    wg93.session.edit_project("Delete", wg93.session.project.without_current())
    wg93.settle()
    assert wg93.workspace.views.figures == ["categories", "individuals"]


def test_tabs_may_be_dressed_before_qt_has_deleted_an_old_bar(wg93):
    """Moving a tab of a bar that Qt has given up ends the process."""
    views = wg93.workspace.views
    views.show("selection")
    views.layout.tabs.dress()
    wg93.settle()
    figure = wg93.view("figure:eigenvalues")
    assert figure.isVisible() and views.layout.tabs.group_of(views.docks["figure:categories"])[-1].is_fixture
    assert views.layout.tabs.group_of(views.docks["selection"]) == [views.docks["selection"]]


def with_gaps(missing):
    frame = pd.read_csv(FOLDER / "examples/wg93.csv", usecols=list("ABCD"), nrows=200)
    frame.loc[::9, "A"] = None
    return mcadesk.analyse(frame, active=list("ABCD"), missing=missing).results


@pytest.mark.parametrize("missing", ["impute", "neutral"])
def test_a_profile_compares_the_answers_that_were_given(missing):
    group = np.arange(200) % 3 == 0
    found, expected = (profile_of(with_gaps(way), group) for way in (missing, "passive"))
    same = [expected.categories.positions[key] for key in found.categories.keys]
    assert found.test_values == pytest.approx(expected.test_values[same])
    assert found.captured == pytest.approx(expected.captured[same])
    assert found.categories.shares == pytest.approx(expected.categories.shares[same])


def test_the_variants_of_an_imputed_analysis_keep_its_number_of_axes():
    """To cross-validate each of them made the gallery work for minutes."""
    results = with_gaps("impute")
    assert results.recipe.impute_axes is None
    assert {variant.recipe.impute_axes for variant in robustness_of(results).variants} == {results.fit.settings.axes}


def test_a_joint_analysis_of_exactly_unrelated_questions_is_worded():
    frame = pd.DataFrame([*product("ab", "cd", "ef")] * 4, columns=list("ABC"))
    assert rate_text(mcadesk.analyse(frame, active=list("ABC"), method="jca").results, 1).startswith("0.0 %")


def test_the_menu_opens_while_a_test_compares_two_spellings(desk, tmp_path):
    random = np.random.default_rng(0)
    answers = {"a": ["p", "q"], "b": ["r", "s"], "c": ["t", "u"], "sex": ["F", "f", "M"]}
    pd.DataFrame({name: random.choice(each, 90) for name, each in answers.items()}).to_csv(tmp_path / "f.csv")
    desk.open(tmp_path / "f.csv")
    desk.session.edit("Test", replace(desk.recipe, recode={}, tests=(GroupTest("sex", ("F",), ("f",)),)))
    desk.menu("Data", "Merge answers that differ by letter case")
    assert "Remove that test first" in desk.message()


def test_a_job_may_outlast_the_view_that_asked_for_it(qtbot):
    class View(QLabel):
        def show_outcome(self, text):
            self.setText(text)

    worker, view = Worker(held=True), View()
    task = worker.submit(lambda progress: "Done", view.show_outcome)
    delete(view)
    worker.release()
    qtbot.waitUntil(lambda: not worker.busy)
    worker.close()
    assert not task.pending


def test_a_closed_project_leaves_no_data_in_memory(wg93):
    wg93.session.edit_project("Rename", wg93.session.project.with_name("Other"))
    wg93.window.documents.autosave._write()
    wg93.settle()
    dataset, stray = weakref.ref(wg93.session.project.dataset), wg93.workspace.people.save
    wg93.menu("File", "Close project")
    wg93.press("Don't save")
    gc.collect()
    assert dataset() is None and not isValid(stray)


def test_the_layout_is_reset_before_the_views_have_opened(wg93):
    wg93.window.show_project(wg93.session.project)
    wg93.workspace.views.reset()
    wg93.settle()
    assert wg93.view("figure:categories").showing_content


def test_a_project_that_is_closed_as_it_opens_leaves_no_data_in_memory(wg93):
    project = wg93.session.project
    wg93.window.show_project(replace(project, dataset=(dataset := replace(project.dataset))))
    dataset = weakref.ref(dataset)
    wg93.window.show_welcome()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    wg93.settle()
    gc.collect()
    assert dataset() is None


def test_an_export_that_outlasts_its_project_still_reports(wg93, tmp_path, monkeypatch):
    closed = Event()
    monkeypatch.setattr("mcadesk.export.cases.writing.export_data", lambda *_: closed.wait(60) and ["A remark"])
    wg93.menu("File", "Export", "Data with coordinates…")
    wg93.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "out.csv"))
    wg93.dialog.accept()
    wg93.window.show_welcome()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    closed.set()
    wg93.settle()
    assert "A remark" in wg93.message()
