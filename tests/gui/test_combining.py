"""Appending a file and adding variables, by clicking."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint

import mcadesk
from mcadesk.gui.combining.pair_list import MAP, OWN
from mcadesk.project.file import load_project
from tests.gui import dialog_walk as walk
from tests.study.waves import ACTIVE, SCALE, survey, write_sav


@pytest.fixture
def matching(desk, tmp_path):
    """The second half has other names, one other wording and one other label."""
    frame = survey().drop(columns="w")
    desk.window.resize(walk.SCREEN)
    desk.open(write_sav(tmp_path / "a.sav", frame[:200]))
    changes = {"wordings": {"Q3": "Growth is bad for wildlife"}, "scales": {"Q4": SCALE | {3: "Tend not to"}}}
    desk.menu("Data", "Append a file")
    desk.choose_file(write_sav(tmp_path / "b.sav", frame[200:], {"Q1": "Q2", "Q2": "v8"}, **changes))
    write_sav(tmp_path / "whole.sav", frame)
    return desk.dialog


def click_pair(desk, name, column=OWN, tick=True):
    pairs = desk.dialog.pairs
    pairs.scrollToItem(pairs.items[name])
    area = pairs.visualRect(pairs.indexFromItem(pairs.items[name], column))
    desk.click(pairs.viewport(), QPoint(area.left() + 9, area.center().y()) if tick else area.center())


def test_doubtful_pairs_wait_for_a_tick_and_then_give_the_whole(desk, matching, tmp_path):
    before = desk.session.project
    assert not walk.faults(matching)
    assert list(matching.pairs.items)[:2] == ["Q3", "Q4"] and "wording is not" in matching.panel.doubt.text()
    assert matching.panel.answers.topLevelItem(0).text(1).endswith("%")
    click_pair(desk, "Q3")
    click_pair(desk, "Q4")
    desk.type(matching.own_name, "2010")
    desk.press("OK")
    whole = mcadesk.analyse(tmp_path / "whole.sav", active=ACTIVE).results
    assert not desk.dialog and np.allclose(desk.results.solution.eigenvalues, whole.solution.eigenvalues)
    assert desk.session.project.dataset["File"].categories == ("a", "2010")
    desk.menu("File", "Save")
    desk.choose_file(tmp_path / "p.mcadesk")
    assert load_project(tmp_path / "p.mcadesk").recipe == desk.recipe
    desk.menu("File", "Export", "Recipe")
    desk.choose_file(tmp_path / "r.toml")
    assert np.allclose(mcadesk.analyse(tmp_path / "r.toml").results.solution.eigenvalues, whole.solution.eigenvalues)
    desk.menu("Edit", "Undo")
    assert desk.session.project == before


def test_the_defaults_join_nothing_doubtful_and_lead_to_two_panels(desk, matching):
    desk.press("OK")
    dataset = desk.session.project.dataset
    assert dataset.account.origins["Q1"] == ("Q1", "Q2") and dataset.account.origins["Q3 (b)"] == ("", "Q3")
    desk.menu("Analysis", "Repeat for each group")
    desk.press("OK")
    assert len(desk.workspace.views.contents["figure:groups"].canvas.sheet.scene.panels) == 2 and desk.clicks < 20


def test_pairs_answers_and_shares_are_chosen_by_hand_and_reviewed_later(desk, matching):
    click_pair(desk, "Q4", tick=False)
    desk.pick(matching.panel.choices["Tend not to"], "")
    click_pair(desk, "v8", tick=False)
    desk.pick(matching.panel.partner, "Q3")
    click_pair(desk, "Q2", MAP)
    desk.click(matching.equal_shares)
    desk.press("OK")
    dataset = desk.session.project.dataset
    assert "Tend not to" in dataset["Q4"].categories and dataset.account.origins["Q3"] == ("Q3", "v8")
    assert "Q1" not in desk.recipe.active and desk.recipe.weight == "Combined weight"
    chosen = desk.recipe
    desk.menu("Data", "Import options")
    desk.finish_wizard()
    desk.menu("Data", "Combined files")
    desk.press("Import options…")
    desk.finish_wizard()
    desk.press("OK")
    assert desk.session.project.dataset.account == dataset.account and desk.recipe.weight == chosen.weight
    desk.menu("Data", "Combined files")
    desk.press("Remove this file")
    assert desk.session.project.dataset.rows == 200 and not desk.recipe.weight and desk.results


def test_variables_are_added_by_a_key_whose_faults_are_shown(desk, tmp_path):
    survey().assign(country=["Chile", "Peru", "Mali", "Togo"] * 100).to_csv(tmp_path / "a.csv", index=False)
    countries = {"nation": ["Chile", "Peru", "Peru", "Mali", "Chad"], "coast": ["yes", "yes", "no", "no", "no"]}
    pd.DataFrame(countries).to_csv(tmp_path / "countries.csv", index=False)
    desk.window.resize(walk.SCREEN)
    desk.open(tmp_path / "a.csv")
    desk.menu("Data", "Add variables from a file")
    desk.choose_file(tmp_path / "countries.csv")
    dialog = desk.dialog
    assert (
        not walk.faults(dialog)
        and "300 of 400" in dialog.account.text()
        and "1 key is repeated" in dialog.account.text()
    )
    assert [dialog.examples.topLevelItem(at).child(0).text(0) for at in range(3)] == ["Togo", "Peru", "Chad"]
    desk.pick(dialog.keys[0][0], "age")
    desk.press("OK")
    assert "No row has a match" in dialog.fault.text()
    desk.pick(dialog.keys[0][0], "country")
    desk.press("OK")
    dataset = desk.session.project.dataset
    assert dataset.rows == 400 and [dataset["coast"].text(row) for row in range(4)] == ["yes", "", "no", ""]
    desk.menu("Edit", "Undo")
    assert "coast" not in desk.session.project.dataset


def test_shared_questions_replace_a_map_that_the_file_lacks(desk, tmp_path):
    frame = survey()
    desk.open(write_sav(tmp_path / "a.sav", frame[:200]))
    desk.session.edit("Map two", replace(desk.recipe, active=("Q1", "Q2")))
    desk.menu("Data", "Append a file")
    desk.choose_file(write_sav(tmp_path / "b.sav", frame[200:].drop(columns=["Q1", "Q2"]), {"Q3": "v1", "Q4": "v2"}))
    desk.press("OK")
    assert desk.recipe.active == ("Q3", "Q4") and desk.results.sample.analysed[200:].any()
