"""What the map of a proposed analysis says by itself."""

import numpy as np

from mcadesk.figures.parts.category_layers import variable_styles
from mcadesk.figures.scene import Labels
from mcadesk.progress import silent
from mcadesk.project.figures.figure import Page
from mcadesk.study.interpretation.reading import poles_of
from mcadesk.study.results import compute
from mcadesk.tables import article
from tests.codebook.columns import AGREE, battery, dataset_of, first_analysis
from tests.figures.studies import analysed, scene_of


def first_map(columns):
    results = compute(dataset_of(columns), first_analysis(columns).recipe)
    return results, scene_of(results, "categories")


def test_the_map_of_one_battery_says_what_was_asked():
    results, scene = first_map(battery("Trust in institutions", 9))
    assert "items of “Trust in institutions”" in scene.caption
    assert {entry.text for entry in variable_styles(results, "role", Page()).values()} == {"Trust in institutions"}
    assert "items of" not in first_map(battery("Trust", 5) | battery("Fear", 5, seed=1))[1].caption


def test_both_sides_of_an_axis_have_names():
    columns, random = battery("Trust", 30, rows=600, answers=AGREE[1:]), np.random.default_rng(1)
    for column in columns.values():
        column[:60] = np.where(random.random(60) < 0.9, AGREE[0], column[:60])
    _, scene = first_map(columns)
    xy = np.vstack([layer.xy for layer in scene.layers(Labels)])
    assert (xy.min(axis=0) < 0).all() and (xy.max(axis=0) > 0).all() and "on each side of an axis" in scene.caption


def test_the_article_table_and_the_summary_agree_on_which_numbers_are_strong():
    random = np.random.default_rng(0)
    columns = battery("Trust", 4)
    level = sum(np.array([AGREE.index(answer) for answer in column]) for column in columns.values())
    numbers = {f"x{n}": level * n / 8 + random.normal(size=300) * 2 for n in range(1, 6)}
    results = analysed(columns | numbers, method="famd", active=tuple(columns), active_numeric=tuple(numbers))
    table = article.active(results, silent)
    sides = next(column.sides for column in table.columns if column.sides is not None)
    bold = sum(bool(side) for key, side in zip(table["variable"], sides, strict=True) if key in numbers)
    assert bold == sum(each.key is None for pole in poles_of(results, 0) for each in pole) > 0
