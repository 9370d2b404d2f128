"""The categories that a map can bring forward or find, including those that it does not draw."""

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.data.spelling import folded
from mcadesk.figures.parts.category_filter import priorities_of, shown_categories
from mcadesk.figures.parts.category_layers import MARKER, category_styles
from mcadesk.figures.parts.choosing import label_texts
from mcadesk.figures.parts.colouring import steps_among
from mcadesk.figures.parts.plane import Plane
from mcadesk.figures.parts.tips import category_tip
from mcadesk.figures.scene import Catalogue, Labels, Points
from mcadesk.project.figures.figure_settings import CategoryMap, ColourScheme
from mcadesk.study.categories import Categories
from mcadesk.study.pipeline.prepared import Prepared

EVERY_CATEGORY = CategoryMap(show="all", passive=True)


def principal_catalogue(plane: Plane, scheme: ColourScheme) -> Catalogue:
    """For a map in principal coordinates."""
    categories = shown_categories(plane, EVERY_CATEGORY).categories
    return catalogue_of(plane, scheme, categories, plane.of(categories.coordinates))


def catalogue_of(
    plane: Plane, scheme: ColourScheme, categories: Categories, xy: Floats, means: bool = False
) -> Catalogue:
    prepared, keys = plane.results.prepared, categories.keys
    styles, sizes = category_styles(plane, scheme, categories), np.full(len(keys), MARKER)
    scales, answers, questions = [], [""] * len(keys), [""] * len(keys)
    for factor, own in categories.by_factor():
        positions, codes = np.flatnonzero(own), categories.codes[own]
        if len(steps := positions[steps_among(prepared, factor)[codes]]) > 1:
            scales.append(steps.tolist())
        question, short = _question_names(prepared, factor.name), prepared.labels(factor.name)
        for position, code in zip(positions.tolist(), codes.tolist(), strict=True):
            name = factor.categories[code]
            answers[position] = folded(" ".join((name, short.get(name, ""), *factor.members[code])))
            questions[position] = question
    points = Points(xy, styles, sizes, keys, category_tip(plane, categories, means))
    labels = Labels(xy, label_texts(plane.results, categories), styles, sizes, priorities_of(plane, categories), keys)
    return Catalogue(points, labels, scales, answers, questions)


def _question_names(prepared: Prepared, name: str) -> str:
    battery = prepared.recipe.codebook.battery_of(name)
    wording = prepared.variable(name).label
    return folded(" ".join((name, prepared.title(name), wording, battery.name if battery else "")))
