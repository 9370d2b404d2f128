"""Which categories a map names, and the sentence that says so."""

from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Floats, Mask
from mcadesk.core.interpretation import above_average
from mcadesk.core.significance import beyond_chance
from mcadesk.errors import counted, listing
from mcadesk.figures.kinds.plane import Plane
from mcadesk.project.figure_settings import CategoryMap
from mcadesk.study.categories import SMALLEST_GROUP, Categories
from mcadesk.study.inference.axis_tests import departures

CROWDED = 45
"""With more categories than this, a map left to itself names only those that matter."""
MOST_ACTIVE, MOST_OTHERS, FEW_OTHERS = 30, 12, 20


@dataclass(frozen=True, eq=False)
class Shown:
    categories: Categories
    """Those that have a place on the map."""
    named: Mask
    priorities: Floats
    sentence: str
    note: str


def shown_categories(plane: Plane, settings: CategoryMap, active_only: bool = False) -> Shown:
    every = plane.results.categories
    picked = _among(every, settings) if settings.show == "chosen" else np.zeros(len(every), dtype=bool)
    wanted = every.active | picked
    wanted |= (every.roles == "supplementary") & settings.supplementary
    wanted |= (every.roles == "passive") & settings.passive
    wanted &= (every.active | (not active_only)) & np.isfinite(every.coordinates[:, plane.columns]).all(axis=1)
    tiny = wanted & ~every.active & every.tiny & ~np.isin(every.variables, settings.joined) & (settings.show == "auto")
    categories = every[wanted & ~tiny]
    priorities = priorities_of(plane, categories)
    named, sentence = _filtered(plane, settings, categories, priorities)
    joined = np.isin(categories.variables, settings.joined) & ~categories.non_response & ~named
    if joined.any():
        sentence += " So are all the categories that a line joins."
    named |= joined
    if not named.all():
        sentence += " The others are small grey points." if settings.others else " The others are not drawn."
    if tiny.any():
        few = counted(int(tiny.sum()), "category that is", "categories that are")
        sentence += f" Not drawn, having under {SMALLEST_GROUP} people: {few} not active."
    if not settings.passive and not active_only and (hidden := int(((every.roles == "passive") & ~wanted).sum())):
        sentence += f" Not drawn: {counted(hidden, 'passive category', 'passive categories')}."
    note = "" if named.all() else f"{named.sum():,} of {len(categories):,} categories named"
    return Shown(categories, named, priorities, sentence, note)


def priorities_of(plane: Plane, categories: Categories) -> Floats:
    """Active categories by their contribution to the plane, then the others by their cos²."""
    cos2 = np.nan_to_num(categories.cos2[:, plane.columns]).sum(axis=1)
    return np.where(categories.active, 2 + plane_contributions(plane, categories), cos2)


def plane_contributions(plane: Plane, categories: Categories) -> Floats:
    """In percent; zero for a category that is not active."""
    return np.nan_to_num(categories.contributions[:, plane.columns]) @ plane.eigenvalues / plane.eigenvalues.sum()


def _among(categories: Categories, settings: CategoryMap) -> Mask:
    chosen = set(settings.chosen)
    return np.array([key in chosen for key in categories.keys], dtype=bool)


def _filtered(plane: Plane, settings: CategoryMap, categories: Categories, priorities: Floats) -> tuple[Mask, str]:
    total, active = len(categories), categories.active
    few = total <= CROWDED and (~active).sum() <= FEW_OTHERS
    if settings.show == "all" or (settings.show == "auto" and few):
        roles = [(int((categories.roles == role).sum()), role) for role in ("active", "supplementary", "passive")]
        tally = listing([f"{count:,} {role}" for count, role in roles if count], quote=False)
        return np.ones(total, dtype=bool), f"No filter: the map has {tally} categories."
    if settings.show == "chosen":
        named = _among(categories, settings)
        return named, f"Named: {named.sum():,} of the {total:,} categories, chosen by hand."
    if settings.show == "cos2":
        named = np.nan_to_num(categories.cos2[:, plane.columns]).sum(axis=1) >= settings.least_cos2
        rule = f"whose cos² {plane.where} is at least {settings.least_cos2:g}"
        return named, f"Named: the {named.sum():,} of {total:,} categories {rule}."
    contributions = np.nan_to_num(categories.contributions[:, plane.columns])
    averages = np.nan_to_num(categories.average_contributions)[:, None]
    strong, others = active & above_average(contributions, averages).any(axis=1), ~active
    rule = f"that contribute more than the average to {plane.either_axis}"
    if settings.show == "auto" and total <= CROWDED:
        strong, rule = active, "on the map"
    rest = f", and the {others.sum():,} that are not active" if others.any() else ""
    if settings.show == "auto" and strong.sum() > MOST_ACTIVE:
        strong, rule = _highest(priorities, strong, MOST_ACTIVE), f"that contribute most {plane.where}"
    if settings.show == "auto" and (candidates := int(others.sum())) > MOST_OTHERS:
        others = _furthest_beyond_chance(plane, categories, others)
        rest = f", and the {others.sum()} of {candidates:,} others that lie furthest from the centre, beyond chance"
    return strong | others, f"Named: the {strong.sum():,} of {active.sum():,} active categories {rule}{rest}."


def _furthest_beyond_chance(plane: Plane, categories: Categories, among: Mask) -> Mask:
    # On one or two axes this is at most the χ² tail for two, and it spares loading scipy before the first map.
    p_values = np.ones(len(categories))
    p_values[among] = np.exp(-departures(plane.results, categories[among], plane.columns) / 2)
    telling = among & ~categories.non_response & beyond_chance(p_values, int(among.sum()))
    return telling & _highest((categories.coordinates[:, plane.columns] ** 2).sum(axis=1), telling, MOST_OTHERS)


def _highest(values: Floats, among: Mask, count: int) -> Mask:
    chosen = np.zeros(len(values), dtype=bool)
    chosen[np.argsort(np.where(among, -values, np.inf), kind="stable")[:count]] = True
    return chosen
