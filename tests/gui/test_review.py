"""The banner names the worst finding, and the review tries, applies and dismisses."""

from dataclasses import replace
from threading import Event

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint

from mcadesk.gui.review import banner
from mcadesk.project.file import load_project, save_project
from mcadesk.study.checks import findings
from tests.study.test_checks import ACTIVE, HOBBIES, ROW


@pytest.fixture
def flawed(desk, tmp_path):
    """Two rare answers, and a question asked twice."""
    frame = HOBBIES[ACTIVE].astype(str).assign(Again=HOBBIES.Sport)
    frame.loc[ROW < 90, "Fishing"] = "by boat"
    frame.loc[ROW > 2400, "Knitting"] = "crochet"
    return opened(desk, tmp_path, frame)


def opened(desk, tmp_path, frame):
    frame.to_csv(tmp_path / "survey.csv", index=False)
    (tmp_path / "survey.toml").write_text(f'data = "survey.csv"\nactive = {list(frame)}\n')
    desk.open(tmp_path / "survey.toml")
    return desk


def review(desk):
    desk.click(desk.workspace.review.button)
    return {card.finding.kind: card for card in desk.dialog.cards}


def tick_line(desk, ticks, row):
    area = ticks.lines.visualItemRect(ticks.lines.item(row))
    desk.click(ticks.lines.viewport(), QPoint(area.left() + 9, area.center().y()))


def test_the_banner_names_the_worst_finding_and_counts_the_others(flawed):
    shown = flawed.workspace.review
    assert shown.isVisible() and (shown.label.text(), shown.more.text()) == (
        "1 pair of questions overlaps",
        "+1 more",
    )
    assert list(review(flawed)) == ["near_duplicates", "rare_categories"]
    assert flawed.dialog.height() <= 600 and flawed.dialog.width() <= 1280


def test_a_sound_analysis_has_no_banner(desk):
    desk.open_example("hobbies")
    assert not desk.workspace.review.isVisible()
    desk.menu("Analysis", "Review the findings")
    assert desk.dialog.cards == [] and not desk.dialog.ok_button.isVisible()


def test_the_ticked_changes_of_several_findings_are_previewed_and_apply_as_one_step(flawed):
    before, cards = flawed.recipe, review(flawed)
    effect = flawed.dialog.effect
    assert not flawed.dialog.ok_button.isEnabled() and effect.after.outline is None
    flawed.click(cards["near_duplicates"].fixes[0].tick)
    tick_line(flawed, cards["rare_categories"].fixes[0], 1)
    assert effect.outcome.text().splitlines() == [
        "Goes away: 1 pair of questions overlaps",
        "Remains: 1 active category under 5 %",
    ]
    announced = [cell.text() for cell in effect.cells]
    assert flawed.recipe == before
    flawed.press("Apply 2 changes")
    assert flawed.recipe.supplementary == ("Again",) and flawed.recipe.passive == {"Fishing": ("by boat",)}
    assert announced[:3] == ["2,500", "18", str(flawed.results.solution.active.sum())]
    assert announced[3].startswith(f"{flawed.results.eigenvalues[0]:.3f}")
    assert flawed.workspace.review.label.text() == "1 active category under 5 %"
    flawed.menu("Edit", "Undo")
    assert flawed.recipe == before


def test_a_finding_is_dismissed_saved_restored_and_undone(flawed, tmp_path):
    shown = flawed.workspace.review
    for card in review(flawed).values():
        flawed.click(card.dismiss_button)
    flawed.press("Close")
    assert not shown.isVisible()
    save_project(flawed.session.project, tmp_path / "saved.mcadesk")
    assert [each.dismissed for each in findings(load_project(tmp_path / "saved.mcadesk").results())] == [True, True]
    flawed.menu("Analysis", "Review the findings")
    flawed.press("Restore")
    flawed.press("Close")
    assert shown.isVisible() and not shown.more.text()
    flawed.menu("Edit", "Undo")
    assert not shown.isVisible()


def test_the_fixes_of_one_finding_exclude_each_other(desk, tmp_path):
    often = np.where(ROW < 60, "Always", np.array(["Often", "Sometimes", "Never"])[ROW % 3])
    merge, passive = review(opened(desk, tmp_path, HOBBIES[ACTIVE].assign(Walks=often)))["rare_categories"].fixes
    desk.click(merge.tick)
    desk.click(passive.tick)
    assert not merge.tick.isChecked()
    desk.press("Apply 1 change")
    assert (desk.recipe.recode, desk.recipe.passive) == ({}, {"Walks": ("Always",)})


def test_changes_that_would_leave_no_analysis_cannot_be_applied(desk, tmp_path):
    frame = pd.DataFrame({f"q{n}": np.where(n == ROW % 40, "yes", "no") for n in range(3)})
    desk.click(review(opened(desk, tmp_path, frame))["rare_categories"].fixes[0].tick)
    assert "no analysis" in desk.dialog.effect.words.text() and not desk.dialog.ok_button.isEnabled()


def test_the_map_keeps_its_place_when_the_banner_goes(flawed):
    shown, view = flawed.workspace.review, flawed.view("figure:categories")
    place = view.mapToGlobal(QPoint()), view.size()
    assert flawed.window.childAt(shown.button.mapTo(flawed.window, QPoint(5, 5))) is shown.button
    for card in review(flawed).values():
        flawed.click(card.dismiss_button)
    assert not shown.isVisible() and (view.mapToGlobal(QPoint()), view.size()) == place


def test_the_banner_heads_the_view_once_the_tabs_fill_their_row(flawed):
    for name in ("codebook", "figure:variables", "figure:categories#2", "figure:categories#3"):
        view = flawed.view(name)
    shown = flawed.workspace.review
    assert shown.isVisible() and shown.width() >= view.width()


def test_show_selects_the_categories(flawed):
    flawed.click(review(flawed)["rare_categories"].show_button)
    assert not flawed.dialog
    assert set(flawed.session.selection.categories) == {("Fishing", "by boat"), ("Knitting", "crochet")}


def test_the_map_does_not_wait_for_the_checks_and_the_review_is_never_stale(flawed, monkeypatch):
    view, go = flawed.view("figure:categories"), Event()
    monkeypatch.setattr(banner, "findings", lambda *given: go.wait(20) and findings(*given))
    scene = view.scene
    flawed.session.edit("Edit", replace(flawed.recipe, active=tuple(ACTIVE)))
    flawed.wait(lambda: view.scene is not None and view.scene is not scene, 10)
    flawed.click(flawed.workspace.review.button, settle=False)
    assert not flawed.dialog
    go.set()
    flawed.settle()
    assert [card.finding.kind for card in flawed.dialog.cards] == ["rare_categories"]
