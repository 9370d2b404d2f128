"""Each relative of MCA, reached by clicking."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

import mcadesk
from mcadesk.gui.panels.analysis import AnalysisPanel
from mcadesk.gui.summary.card import AxisCard
from mcadesk.study.wording import method_name
from tests.study.analyses import FIXTURES
from tests.study.test_methods import QUESTIONS, households

ROLES = {
    "active": QUESTIONS,
    "supplementary": ["country"],
    "quantitative": ["age", "income", "hours"],
    "weight": "weight",
}


@pytest.fixture
def panel(desk, tmp_path):
    lines = [f"{key} = {value!r}" for key, value in ROLES.items()]
    data = (FIXTURES / "data" / "households.csv").as_posix()
    (tmp_path / "homes.toml").write_text("\n".join([f"data = '{data}'", *lines, "[codebook]"]), "utf-8")
    desk.open(tmp_path / "homes.toml")
    desk.panel("analysis")
    return desk.workspace.findChild(AnalysisPanel)


def assert_shows(desk, name, **recipe):
    expected = mcadesk.analyse(households(), **ROLES | {"codebook": {}} | recipe).results
    assert method_name(desk.results) == name and name in desk.window.status.text()
    assert desk.results.eigenvalues == pytest.approx(expected.eigenvalues)
    cards = [card for card in desk.view("summary").findChildren(AxisCard) if card.isVisible()]
    assert len(cards) == desk.results.interpreted > 0
    return [line.label for card in cards for side in card.outline.sides for line in side.answers]


def test_a_number_made_active_is_offered_classes_or_mixed_data(desk, panel):
    desk.select("income")
    desk.key(Qt.Key.Key_A)
    desk.press("Cut into classes…")
    assert desk.dialog.windowTitle() == "Cut into classes" and desk.recipe.method == "mca"
    desk.dismiss_dialogs()
    desk.select("income")
    desk.key(Qt.Key.Key_A)
    desk.press("Keep as numbers")
    numbers = {"active_numeric": ["income"], "quantitative": ["age", "hours"]}
    assert "income: higher" in assert_shows(desk, "Mixed data", method="famd", **numbers)
    assert desk.workspace.roles.index_of("income").parent() == desk.workspace.roles.index_of("pet").parent()
    desk.pick(panel.method, "mca")
    assert desk.recipe.active_numeric == () and "income" in desk.recipe.quantitative


def test_pca_takes_the_numbers_and_says_when_it_is_right(desk, panel):
    assert not panel.about.isVisible()
    desk.pick(panel.method, "pca")
    numbers = {"active_numeric": ROLES["quantitative"], "quantitative": [], "active": []}
    assert assert_shows(desk, "PCA", method="pca", **numbers)
    assert any("every active variable is a number" in label.text() for label in panel.findChildren(QLabel))


def test_multiple_factor_analysis_is_offered_once_there_are_headings(desk, panel):
    item = panel.method.model().item(panel.method.findData("mfa"))
    assert not item.isEnabled() and "two or more headings" in item.toolTip()
    desk.select(*QUESTIONS[:3])
    desk.key(Qt.Key.Key_H)
    desk.type(desk.dialog.lines[0], "Home")
    desk.press("OK")
    desk.pick(panel.method, "mfa")
    assert_shows(desk, "Multiple factor analysis", method="mfa", headings={"a": QUESTIONS[:3], "b": QUESTIONS[3:]})


@pytest.mark.parametrize(("kind", "name"), [("explained", "Constrained MCA"), ("removed", "Conditional MCA")])
def test_variables_explain_or_are_taken_out(desk, panel, kind, name):
    desk.menu("Analysis", "Explain by, or take out")
    desk.tick(desk.dialog.variables, "wave", "age")
    desk.pick(desk.dialog.kind, kind)
    desk.press("OK")
    assert (
        "wave" in desk.recipe.supplementary
        and not panel.missing.model().item(panel.missing.findData("impute")).isEnabled()
    )
    assert_shows(desk, name, constraint={"variables": ["wave", "age"], "kind": kind})
    assert list(desk.cells("table:fit", "part")) == ["explained", "residual", "total"]


def test_joint_ca_starts_on_two_axes(desk, panel):
    desk.pick(panel.method, "jca")
    assert_shows(desk, "Joint CA", method="jca", axes=2)


def test_imputation_is_chosen_under_missing(desk, panel):
    assert not panel.impute_axes.isVisible()
    desk.pick(panel.missing, "impute")
    assert panel.impute_axes.isVisible() and panel.impute_axes.text() == "Cross-validated"
    assert_shows(desk, "MCA with imputation", missing="impute")
