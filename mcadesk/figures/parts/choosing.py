"""The user's choice of which categories and groups are drawn, and the sentences that own up to it."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Mask, ratio, totals
from mcadesk.errors import UserError
from mcadesk.figures.parts.plane import Plane
from mcadesk.messages import tr, trn
from mcadesk.study.categories import Categories, joined, no_categories
from mcadesk.study.explaining import explaining_factors
from mcadesk.study.labels import labels_of, map_labels
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results


def among(categories: Categories, keys: Collection[CategoryKey]) -> Mask:
    listed = set(keys)
    return np.array([key in listed for key in categories.keys], dtype=bool)


def narrowed(categories: Categories, keys: Collection[CategoryKey]) -> Mask:
    """The listed categories, and all those of a variable that has none listed."""
    listed = among(categories, keys)
    return listed | ~np.isin(categories.variables, categories.variables[listed])


def on_a_line(categories: Categories, variables: Collection[str], through: Collection[CategoryKey]) -> Mask:
    """A line passes through passive categories and non-response only if they are listed."""
    usual = ~categories.non_response & (categories.roles != "passive")
    wanted = among(categories, through) | (usual & narrowed(categories, through))
    return wanted & np.isin(categories.variables, list(variables))


def under_heading(results: Results, categories: Categories, heading: str) -> Mask:
    if not heading:
        return np.ones(len(categories), dtype=bool)
    if heading not in results.recipe.headings:
        raise UserError(tr("This analysis has no heading “{heading}”. Choose another.", heading=heading))
    return np.isin(categories.variables, results.recipe.headings[heading])


def too_small(categories: Categories, least: int) -> Mask:
    return np.round(categories.own_sizes, 6) < least


def too_small_sentence(small: Mask, least: int) -> str:
    if not small.any():
        return ""
    return trn(
        "Not drawn, having under {least:,} people: {count:,} category.",
        "Not drawn, having under {least:,} people: {count:,} categories.",
        int(small.sum()),
        least=least,
    )


def mapped_categories(plane: Plane) -> Categories:
    """All that have a place on the map of categories, on its scale."""
    results = plane.results
    every = _on_the_scale_of_a_class(results) if results.class_specific else results.categories
    if names := explaining_factors(results):
        every = joined([every[~np.isin(every.variables, names)], constraint_classes(results)])
    return replace(every, coordinates=every.coordinates * plane.rescaling.factors) if plane.rescaling else every


def constraint_classes(results: Results) -> Categories:
    classes = joined([no_categories(results.axes), *map(results.categories_of, explaining_factors(results))])
    return replace(classes, roles=np.full(len(classes), "constraint", dtype=object))


def label_texts(results: Results, categories: Categories) -> list[str]:
    known = dict(labels_of(results))
    if explaining_factors(results):
        classes = constraint_classes(results)
        known |= zip(classes.keys, map_labels(results.prepared, classes), strict=True)
    return [known[key] for key in categories.keys]


def _on_the_scale_of_a_class(results: Results) -> Categories:
    """An active category stands at f/F times m / √λ, so the others are put there too."""
    every, sample = results.categories, results.sample
    overall = np.ones(len(every))
    for factor, own in every.by_factor():
        weights = totals(factor.codes, sample.reference_weights, factor.size)
        overall[own] = weights[every.codes[own]] / weights.sum()
    placed = every.means / np.sqrt(results.eigenvalues) * ratio(every.shares, overall)[:, None]
    placed[np.isclose(every.shares, 1)] = np.nan  # What the whole class shares tells nothing about its axes.
    return replace(every, coordinates=np.where(every.active[:, None], every.coordinates, placed))
