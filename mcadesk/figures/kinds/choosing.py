"""The user's choice of which categories and groups are drawn, and the sentences that own up to it."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Mask, ratio, totals
from mcadesk.errors import UserError, listing
from mcadesk.messages import tr, trn
from mcadesk.study.categories import Categories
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


def names_of(categories: Categories) -> str:
    return listing(categories.names.tolist(), 8, False)


def mapped_categories(results: Results) -> Categories:
    """All on one scale. In a class, an active category stands at f/F times m / √λ, so the others are put there too."""
    every, sample = results.categories, results.sample
    if not results.class_specific:
        return every
    overall = np.ones(len(every))
    for factor, own in every.by_factor():
        weights = totals(factor.codes, sample.reference_weights, factor.size)
        overall[own] = weights[every.codes[own]] / weights.sum()
    placed = every.means / np.sqrt(results.eigenvalues) * ratio(every.shares, overall)[:, None]
    placed[np.isclose(every.shares, 1)] = np.nan  # What the whole class shares tells nothing about its axes.
    return replace(every, coordinates=np.where(every.active[:, None], every.coordinates, placed))
