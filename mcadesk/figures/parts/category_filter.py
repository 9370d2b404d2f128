"""Which categories a map names, and the sentence that says so."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from mcadesk.core.arrays import Floats, Mask
from mcadesk.core.axes.interpretation import above_average
from mcadesk.core.sampling.significance import beyond_chance
from mcadesk.errors import UserError
from mcadesk.figures.parts.choosing import (
    among,
    label_texts,
    mapped_categories,
    on_a_line,
    too_small,
    too_small_sentence,
    under_heading,
)
from mcadesk.figures.parts.plane import Plane
from mcadesk.messages import and_list, marked, tr, trn
from mcadesk.project.figures.figure_settings import CategoryMap
from mcadesk.study.categories import SMALLEST_GROUP, Categories
from mcadesk.study.explaining import explains
from mcadesk.study.inference.axis_tests import departures

CROWDED = 45
"""With more categories than this, a map left to itself names only those that matter."""
MOST_ACTIVE, MOST_OTHERS, FEW_OTHERS, NAMES_OF_A_POLE = 30, 12, 20, 3
USUAL_LABEL, LEAST_ROOM = 28, 0.5
"""Where labels average more characters, these numbers shrink in proportion, down to this share."""
PINNED = marked("Also named: those whose label was placed by hand.")


@dataclass(frozen=True, eq=False)
class Shown:
    categories: Categories
    """Those that have a place on the map."""
    named: Mask
    priorities: Floats
    sentence: str
    note: str

    def only(self, kept: Mask) -> "Shown":
        return replace(self, categories=self.categories[kept], named=self.named[kept], priorities=self.priorities[kept])


def shown_categories(plane: Plane, settings: CategoryMap, active_only: bool = False) -> Shown:
    results = plane.results
    every = mapped_categories(plane)
    lined = on_a_line(every, settings.joined, settings.through)
    wanted = among(every, settings.chosen) & (settings.show == "chosen") & ~every.active
    wanted |= np.isin(every.variables, results.recipe.supplementary) & settings.supplementary
    wanted |= (every.roles == "constraint") & settings.constraints
    wanted |= (every.roles == "passive") & (settings.passive | lined)
    wanted |= every.active & settings.active
    possible = under_heading(results, every, settings.heading) & (every.active | (not active_only))
    wanted &= possible & np.isfinite(every.coordinates[:, plane.columns]).all(axis=1)
    left_to_itself = settings.show == "auto" and not settings.least_size
    tiny = wanted & ~every.active & every.tiny & ~lined & left_to_itself
    small = wanted & too_small(every, settings.least_size)
    categories, lined = every[drawn := wanted & ~tiny & ~small], lined[drawn]
    if not drawn.any() and (settings.heading or settings.least_size or not settings.active):
        raise UserError(tr("These settings leave no category to draw. Show more in the Look panel."))
    priorities = priorities_of(plane, categories)
    room = _room(plane, categories) if left_to_itself else 1.0
    named, sentence = _filtered(plane, settings, categories, priorities, room)
    if left_to_itself and (poles := _unnamed_poles(plane, categories, named)).any():
        sentence += " " + tr("Also named: the strongest on each side of an axis.")
        named |= poles
    if (lined & ~named).any():
        sentence += " " + tr("Also named: all that a line joins.")
    named |= lined
    classes = (
        (categories.roles == "constraint") & ~categories.non_response & settings.constraints & (settings.show == "auto")
    )
    if (classes := classes & _highest(priorities, classes, MOST_ACTIVE) & ~named).any():
        sentence += " " + tr("Also named: the classes of the constraints.")
    named |= classes
    if (pinned := among(categories, settings.pinned) & ~named & (settings.show == "auto")).any():
        sentence += " " + tr(PINNED)
    named |= pinned
    if not named.all():
        sentence += " " + (
            tr("Categories that are not named are small grey points.")
            if settings.others
            else tr("Only named categories are drawn.")
        )
    if tiny.any():
        sentence += " " + trn(
            "One category that is not active has under {least} people, and is not drawn.",
            "Of the categories that are not active, {count:,} have under {least} people, and are not drawn.",
            int(tiny.sum()),
            least=SMALLEST_GROUP,
        )
    if hidden := int(((every.roles == "passive") & possible & ~wanted).sum()) * (not settings.passive):
        sentence += " " + trn(
            "Not drawn: {count:,} passive category.", "Not drawn: {count:,} passive categories.", hidden
        )
    battery = results.recipe.name_of_all()
    remarks = [
        tr("The active variables are items of “{battery}”.", battery=battery) * bool(battery),
        tr("Only the categories under “{heading}” are drawn.", heading=settings.heading) * bool(settings.heading),
        tr("The active categories are not drawn.") * (not settings.active),
        sentence,
        too_small_sentence(small, settings.least_size),
    ]
    sentence = " ".join(filter(None, remarks))
    note = (
        "" if named.all() else tr("{count:,} of {total:,} categories named", count=named.sum(), total=len(categories))
    )
    return Shown(categories, named, priorities, sentence, note)


def priorities_of(plane: Plane, categories: Categories) -> Floats:
    """Active categories by their contribution to the plane, then the others by their cos²."""
    cos2 = np.nan_to_num(categories.cos2[:, plane.columns]).sum(axis=1)
    return np.where(categories.active, 2 + plane_contributions(plane, categories), cos2)


def plane_contributions(plane: Plane, categories: Categories) -> Floats:
    """In percent; zero for a category that is not active."""
    return np.nan_to_num(categories.contributions[:, plane.columns]) @ plane.eigenvalues / plane.eigenvalues.sum()


def _room(plane: Plane, categories: Categories) -> float:
    length = sum(map(len, label_texts(plane.results, categories))) / max(len(categories), 1)
    return max(USUAL_LABEL / max(length, USUAL_LABEL), LEAST_ROOM)


def _filtered(
    plane: Plane, settings: CategoryMap, categories: Categories, priorities: Floats, room: float
) -> tuple[Mask, str]:
    total, active = len(categories), categories.active
    few = total <= CROWDED * room and ((~active).sum() <= FEW_OTHERS * room or not active.any())
    if settings.show == "all" or (settings.show == "auto" and few):
        return np.ones(total, dtype=bool), tr(
            "No filter: all categories on the map are named ({tally}).", tally=_tally(categories)
        )
    if settings.show == "chosen":
        named = among(categories, settings.chosen)
        return named, tr(
            "Named: {count:,} of the {total:,} categories, chosen by hand.", count=named.sum(), total=total
        )
    if settings.show == "cos2":
        named = np.nan_to_num(categories.cos2[:, plane.columns]).sum(axis=1) >= settings.least_cos2
        return named, plane.worded(
            marked("Named: the {count:,} of {total:,} categories whose cos² in plane {x}-{y} is at least {least:g}."),
            marked("Named: the {count:,} of {total:,} categories whose cos² on axis {x} is at least {least:g}."),
            count=named.sum(),
            total=total,
            least=settings.least_cos2,
        )
    if not active.any():
        named = _highest(priorities, ~active, MOST_ACTIVE * room) if settings.show == "auto" else ~active
        return named, tr(
            "Named: the {count:,} of {total:,} categories with the highest cos².", count=int(named.sum()), total=total
        )
    auto = settings.show == "auto"
    strong, sentence = _named_active(plane, categories, priorities, auto, room)
    others, addition = _named_others(plane, categories, priorities, auto, room)
    return strong | others, " ".join(filter(None, [sentence, addition]))


def _named_active(
    plane: Plane, categories: Categories, priorities: Floats, auto: bool, room: float
) -> tuple[Mask, str]:
    active = categories.active
    contributions = np.nan_to_num(categories.contributions[:, plane.columns])
    averages = np.nan_to_num(categories.average_contributions)[:, None]
    strong = active & above_average(contributions, averages).any(axis=1)
    rules = (
        marked(
            "Named: the {count:,} of {total:,} active categories that contribute more than the average "
            "to axis {x} or axis {y}."
        ),
        marked(
            "Named: the {count:,} of {total:,} active categories that contribute more than the average to axis {x}."
        ),
    )
    if auto and len(categories) <= CROWDED * room:
        strong = active
    if auto and strong.sum() > MOST_ACTIVE * room:
        strong = _highest(priorities, strong, MOST_ACTIVE * room)
        rules = (
            marked("Named: the {count:,} of {total:,} active categories that contribute most to plane {x}-{y}."),
            marked("Named: the {count:,} of {total:,} active categories that contribute most to axis {x}."),
        )
    elif auto and len(categories) <= CROWDED * room:
        return active, tr("Named: all {count:,} active categories.", count=active.sum())
    return strong, plane.worded(*rules, count=strong.sum(), total=active.sum())


def _unnamed_poles(plane: Plane, categories: Categories, named: Mask) -> Mask:
    """An axis is read from both its sides, even if one of them contributes little."""
    poles = np.zeros_like(named)
    for axis, sign in product(plane.columns, (-1, 1)):
        side = categories.active & (sign * categories.coordinates[:, axis] > 0)
        strongest = side & _highest(np.nan_to_num(categories.contributions[:, axis]), side, NAMES_OF_A_POLE)
        poles |= strongest & ~(strongest & named).any()
    return poles


def _named_others(
    plane: Plane, categories: Categories, priorities: Floats, auto: bool, room: float
) -> tuple[Mask, str]:
    others = ~categories.active
    if not (total := int(others.sum())):
        return others, ""
    if not auto or total <= MOST_OTHERS * room:
        return others, trn(
            "Also named: the one that is not active.", "Also named: the {count:,} that are not active.", total
        )
    # A class is often too small for any to lie beyond chance, and axes that constraints explain have no such test.
    if plane.results.class_specific or explains(plane.results):
        named = _highest(priorities, others, MOST_OTHERS * room)
        rule = marked("Also named: the {count} of {total:,} others with the highest cos².")
    else:
        named = _furthest_beyond_chance(plane, categories, others, MOST_OTHERS * room)
        rule = marked("Also named: the {count} of {total:,} others that lie furthest from the centre, beyond chance.")
    rule = rule if named.any() else marked("None of the {total:,} others lies beyond chance, so none is named.")
    return named, tr(rule, count=named.sum(), total=total)


def _tally(categories: Categories) -> str:
    counts = Counter(categories.roles)
    words = {
        "active": trn("{count:,} active", "{count:,} active", counts["active"]),
        "supplementary": trn("{count:,} supplementary", "{count:,} supplementary", counts["supplementary"]),
        "passive": trn("{count:,} passive", "{count:,} passive", counts["passive"]),
        "constraint": trn("{count:,} constraint", "{count:,} constraint", counts["constraint"]),
    }
    return and_list(text for role, text in words.items() if counts[role])


def _furthest_beyond_chance(plane: Plane, categories: Categories, among: Mask, most: float) -> Mask:
    # On one or two axes this is at most the χ² tail for two, and it spares loading scipy before the first map.
    p_values = np.ones(len(categories))
    p_values[among] = np.exp(-departures(plane.results, categories[among], plane.columns) / 2)
    telling = among & ~categories.non_response & beyond_chance(p_values, int(among.sum()))
    return telling & _highest((categories.coordinates[:, plane.columns] ** 2).sum(axis=1), telling, most)


def _highest(values: Floats, among: Mask, count: float) -> Mask:
    chosen = np.zeros(len(values), dtype=bool)
    chosen[np.argsort(np.where(among, -values, np.inf), kind="stable")[: int(count)]] = True
    return chosen
