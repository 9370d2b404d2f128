"""A figure draws the categories, groups and people that are asked for, and its caption says so."""

import numpy as np
import pytest
from pytest import approx

from mcadesk.errors import UserError
from mcadesk.figures.scene import Labels, Paths
from mcadesk.study.recipe.keys import Bootstrap
from tests.figures.studies import altered, analysed, example, project_of, scene_of
from tests.figures.test_of_each_method import places

HEADINGS = {"First": ("A", "B"), "Second": ("C", "D")}


def variables(scene):
    return {name for name, _ in places(scene)}


def test_supplementary_categories_or_one_heading_alone():
    results = altered("wg93", headings=HEADINGS)
    assert variables(scene_of(results, active=False)) == set(results.recipe.supplementary)
    scene = scene_of(results, heading="Second")
    assert variables(scene) == {"C", "D"} and "under “Second”" in scene.caption
    with pytest.raises(UserError, match="no heading “Third”"):
        scene_of(results, heading="Third")
    with pytest.raises(UserError, match="no category to draw"):
        scene_of(results, active=False, supplementary=False)


@pytest.mark.parametrize("keys", [{}, {"view": "individuals", "group_variable": "edu"}])
def test_small_groups_are_left_out(keys):
    groups = example("wg93").categories_of("edu")
    least = int(np.sort(groups.weights)[2])
    scene = scene_of(example("wg93"), least_size=least, **keys)
    assert {key for key in places(scene) if key[0] == "edu"} == set(groups[groups.weights >= least].keys)
    assert f"under {least} people" in scene.caption


def test_only_the_chosen_groups_are_outlined():
    scene = scene_of(example("wg93"), "individuals", group_variable="age", outlined=[["age", "1"], ["age", "6"]])
    middles = [(line.min(axis=0) + line.max(axis=0)) / 2 for line in scene.layers(Paths)[0].lines]
    assert np.array(middles) == approx(np.array([places(scene)["age", name] for name in "16"]), abs=0.01)
    assert len(places(scene)) == 6 and "Outlined: only 1 and 6" in scene.caption
    assert scene.layers(Labels)[0].keys == [("age", "1"), ("age", "6")]
    other = scene_of(example("wg93"), "individuals", group_variable="sex", outlined=[["age", "1"]])
    assert len(other.layers(Paths)[0].lines) == 2


@pytest.mark.parametrize("keys", [{}, {"view": "individuals", "group_variable": "age", "concentration": False}])
def test_a_line_passes_through_the_chosen_categories(keys):
    scene = scene_of(example("wg93"), joined=["age"], through=[["age", name] for name in "631"], **keys)
    assert scene.layers(Paths)[0].lines[0] == approx(np.array([places(scene)["age", name] for name in "136"]))


def test_chosen_individuals_are_named():
    (labels,) = scene_of(example("wg93"), "individuals", named=["3", "700"]).layers(Labels)
    assert labels.texts == ["3", "700"] and labels.xy == approx(example("wg93").individuals.coordinates[[2, 699], :2])


def test_in_a_class_a_supplementary_copy_lands_on_its_active_category():
    columns = {name: [project_of("wg93").dataset[name].text(row) for row in range(871)] for name in (*"ABCD", "sex")}
    recipe = {"active": tuple("ABCD"), "supplementary": ("copy", "sex"), "subcloud": {"sex": ("1",)}}
    scene = scene_of(analysed(columns | {"copy": columns["A"]}, **recipe))
    for name in "12345":
        assert places(scene)["copy", name] == approx(places(scene)["A", name])
    assert "sex" not in variables(scene) and "on the scale of the active ones" in scene.caption


def test_a_bootstrap_map_has_few_regions_unless_all_are_asked_for():
    results = altered("wg93", headings=HEADINGS, bootstrap=Bootstrap(replicates=20))
    assert 4 <= len(scene_of(results, "bootstrap").layers(Paths)[0].lines) <= 12
    assert len(scene_of(results, "bootstrap", show="all").layers(Paths)[0].lines) == len(results.categories)
    scene = scene_of(results, "bootstrap", heading_panels=True)
    assert [panel.title for panel in scene.panels] == list(HEADINGS)
    assert [{name for name, _ in labels.keys} for labels in scene.layers(Labels)] == [*map(set, HEADINGS.values())]
