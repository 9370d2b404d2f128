"""What a figure draws is chosen by clicking in the Look panel."""

import pytest

from mcadesk.figures.scene import Cloud, Labels, Paths
from mcadesk.gui.plot.settings_panel import FigurePanel
from tests.figures.test_choosing import variables
from tests.figures.test_of_each_method import places
from tests.study.analyses import FIXTURES
from tests.study.test_methods import HEADINGS, NUMBERS, QUESTIONS


def control(desk, name):
    desk.panel("look")
    panel = desk.workspace.findChild(FigurePanel)
    widget = panel.controls[name].widget
    assert widget.isVisible(), name
    panel.ensureWidgetVisible(widget)
    return widget


def choose(desk, name, text):
    box = control(desk, name)
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())
    desk.settle()


def tick_only(desk, name, *keys):
    """Returns what was ticked at first."""
    desk.click(control(desk, name))
    ticks = desk.dialog.ticks
    before = ticks.ticked()
    desk.click(ticks.none_button)
    desk.tick(ticks, *keys)
    desk.press("OK")
    return before


@pytest.fixture
def homes(desk, tmp_path):
    def opened(*tables, **keys):
        lines = [f"{key} = {value!r}" for key, value in keys.items()]
        data = (FIXTURES / "data" / "households.csv").as_posix()
        (tmp_path / "homes.toml").write_text("\n".join([f"data = '{data}'", *lines, *tables, "[codebook]"]), "utf-8")
        desk.open(tmp_path / "homes.toml")
        return desk.view("figure:categories")

    return opened


def test_ellipses_a_line_small_groups_and_names(wg93):
    view, ends = wg93.view("figure:individuals"), [("age", "1"), ("age", "6")]
    tick_only(wg93, "named", "12")
    assert view.scene.layers(Labels)[0].texts == ["12"]
    choose(wg93, "group_variable", "age")
    assert len(tick_only(wg93, "outlined", *ends)) == 6
    wg93.click(control(wg93, "join_groups"))
    tick_only(wg93, "through", *ends, ("age", "3"))
    ellipses, line = view.scene.layers(Paths)
    assert len(ellipses.lines) == 2 and len(line.lines[0]) == 3
    control(wg93, "least_size").setValue(150)
    wg93.settle()
    groups = wg93.results.categories_of("age")
    assert set(places(view.scene)) == set(groups[groups.weights >= 150].keys) != set(groups.keys)


def test_by_hand_starts_from_what_is_on_show(hobbies):
    view = hobbies.view("figure:categories")
    named = view.scene.layers(Labels)[0].keys
    choose(hobbies, "show", "Chosen by hand")
    assert view.figure.settings.show == "chosen" and view.scene.layers(Labels)[0].keys == named
    assert 0 < len(named) < len(hobbies.results.categories)


def test_supplementary_categories_alone_on_the_scale_of_another_program(wg93):
    view = wg93.view("figure:categories")
    usual = places(view.scene)["age", "1"]
    wg93.click(control(wg93, "active"))
    choose(wg93, "convention", "Burt table")
    assert variables(view.scene) == set(wg93.recipe.supplementary)
    assert places(view.scene)["age", "1"] == pytest.approx(usual * wg93.results.eigenvalues[:2] ** 0.5)


def test_the_figures_of_a_multiple_factor_analysis(desk, homes):
    headings = [f"{name} = {members!r}" for name, members in HEADINGS.items()]
    view = homes("[headings]", *headings, method="mfa", active=QUESTIONS, active_numeric=NUMBERS)
    choose(desk, "heading", "Home")
    assert variables(view.scene) == set(HEADINGS["Home"])
    assert set(desk.gallery("figure:headings").scene.layers(Labels)[0].texts) == set(HEADINGS)
    view, key = desk.gallery("figure:partial"), desk.results.categories.keys[1]
    assert set(places(view.scene)) == set(tick_only(desk, "partial_of", key))
    assert list(places(view.scene)) == [key]


def test_the_map_of_a_pca_offers_nothing_about_categories(desk, homes):
    assert variables(homes(method="pca", active_numeric=NUMBERS).scene) == set(NUMBERS)
    desk.panel("look")
    assert not desk.workspace.findChild(FigurePanel).controls["show"].widget.isVisible()


def test_constraints_and_the_places_of_explained_people(desk, homes):
    view = homes("[constraint]", "variables = ['country']", active=QUESTIONS)
    assert "country" in variables(view.scene)
    desk.click(control(desk, "constraints"))
    assert "country" not in variables(view.scene)
    view = desk.view("figure:individuals")
    spread = view.scene.layers(Cloud)[0].xy.std()
    desk.click(control(desk, "projected"))
    assert view.scene.layers(Cloud)[0].xy.std() < spread
