"""The treatment of missing answers and the number of interpreted axes, set by clicking."""

from tests.study.test_missing import ITEMS, ROTATED, ballots


def test_the_status_line_follows_the_treatment_and_a_check_restores_it(desk, tmp_path):
    ballots(ROTATED)[ITEMS].to_csv(tmp_path / "ballots.csv", index=False)
    desk.open(tmp_path / "ballots.csv")
    panel = desk.workspace.analysis_panel
    desk.panel("analysis")
    assert "missing answers neutral" in desk.window.status.text()
    desk.pick(panel.missing, "passive")
    assert "missing answers passive" in desk.window.status.text()
    desk.settle()
    desk.click(desk.workspace.review.button)
    desk.click(desk.dialog.cards[0].fixes[0].tick)
    desk.press("Apply 1 change")
    assert desk.recipe.missing == "auto"
    panel.interpreted.setValue(3)
    assert len(desk.cells("table:reading", "axis")) == 3
    panel.most_missing.setValue(2)
    desk.settle()
    assert "Fewer than two rows" in desk.session.refusal
