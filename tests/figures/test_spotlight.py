"""Colours by amount, the catalogue of a map, and the joining of questions and answers."""

from itertools import pairwise

import numpy as np
import pytest

from mcadesk.codebook.entries import Codebook, Entry
from mcadesk.figures.palette import Theme, amount, contrast
from mcadesk.figures.scene import Points
from mcadesk.figures.spotlight import matches, on_variables, widened
from mcadesk.study.labels import answer_label, labels_of
from tests.figures.studies import analysed, example, scene_of

STEPS = ("Jamais", "Parfois", "Très souvent")


def survey():
    rows = range(120)
    columns = {
        "q1": [(*STEPS, "Autre")[i % 4] for i in rows],
        "q2": [("Œufs", "L’été", "Thé")[(i % 4 + i // 100) % 3] for i in rows],
        "q3": [str(1 + i % 4 // 2 + i % 7 // 6) for i in rows],
    }
    entries = {"q1": Entry("Cinéma", order=STEPS), "q3": Entry("écologie ?")}
    return analysed(columns, codebook=Codebook(entries))


@pytest.mark.parametrize(
    ("question", "label"),
    [("Âge", "Âge: 5"), ("écologie ?", "écologie ? 5"), ("¿Vota?", "¿Vota? 5"), ("Age: ", "Age: 5"), ("If…", "If… 5")],
)
def test_a_question_and_its_answer_are_joined_by_one_mark(question, label):
    assert answer_label(question, "5") == label


def test_map_labels_follow_that_rule():
    assert labels_of(survey())["q3", "1"] == "écologie ? 1"


def test_only_the_steps_of_scales_are_joined():
    catalogue = scene_of(survey()).catalogue
    lines = [tuple(catalogue.points.keys[step][1] for step in steps) for steps in catalogue.scales]
    assert lines == [STEPS, ("1", "2", "3")]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("TRES", ["Très souvent"]),
        ("cinema jam", ["Jamais"]),
        ("oeuf", ["Œufs"]),
        ("l'ete", ["L’été"]),
        ("ouvent", []),
        ("(", []),
    ],
)
def test_a_search_is_blind_to_case_accents_and_punctuation(text, found):
    assert [answer for _, answer in matches(scene_of(survey()).catalogue, text)] == found


def test_the_map_makes_room_for_a_selected_category_that_it_does_not_draw():
    rows = range(100)
    columns = {
        "a": [str(i % 2) for i in rows],
        "b": [str(i % 2 + i % 5 // 4) for i in rows],
        "c": [str(i // 98) for i in rows],
    }
    results = analysed(
        columns | {"s": ["far" if i >= 98 else "near" for i in rows]}, active=("a", "b", "c"), supplementary=("s",)
    )
    scene = scene_of(results, show="chosen", chosen=[["a", "0"]], others=False, supplementary=False)
    left, right, bottom, top = widened(scene, on_variables(scene.catalogue, {"s"})).extent
    x, y = results.categories.coordinates[results.categories.keys.index(("s", "far")), :2]
    assert left <= x <= right and bottom <= y <= top and (left, right, bottom, top) != scene.extent


@pytest.mark.parametrize("kind", ["categories", "biplot", "interpretive", "interpretive_axis"])
@pytest.mark.parametrize("scheme", ["contribution", "cos2"])
def test_each_colour_is_that_of_the_legend_for_its_amount(kind, scheme):
    results, axes = example("wg93"), 1 if kind == "interpretive_axis" else 2
    scene, categories, eigenvalues = scene_of(results, kind, colour_by=scheme), results.categories, results.eigenvalues
    values = categories.cos2[:, :axes].sum(axis=1)
    if scheme == "contribution":
        values = categories.contributions[:, :axes] @ eigenvalues[:axes] / eigenvalues[:axes].sum()
    spans = {e.style.colour: e.text.rstrip(" %").split(" to ") for e in scene.legend if e.style.colour >= amount(0)}
    points = scene.layers(Points)[-1]
    shown = [(values[categories.keys.index(key)], style) for key, style in zip(points.keys, points.styles, strict=True)]
    assert len({style.colour for _, style in shown}) > 1
    for value, style in shown:
        if np.isnan(value):
            assert style.colour not in spans
        else:
            assert float(spans[style.colour][0]) <= value <= float(spans[style.colour][1])


@pytest.mark.parametrize("paper", [(255, 255, 255), (30, 32, 36)])
@pytest.mark.parametrize("greyscale", [False, True])
def test_a_greater_amount_stands_out_more(paper, greyscale):
    contrasts = [contrast(Theme(paper, greyscale).mark(amount(step / 5)), paper) for step in range(6)]
    assert contrasts[0] > 2 and all(more > 1.15 * less for less, more in pairwise(contrasts))
