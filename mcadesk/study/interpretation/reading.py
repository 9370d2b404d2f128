"""What makes each axis, after Le Roux and Rouanet, and the same in plain sentences."""

from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Ints
from mcadesk.core.interpretation import Deviation, above_average, deviation
from mcadesk.core.significance import beyond_chance, two_sided_p
from mcadesk.errors import counted, listing
from mcadesk.study.categories import Categories
from mcadesk.study.inference.axis_tests import (
    category_test_values,
    correlation_test,
    correlations_of,
    eta2_of,
    groups_on_axes,
    variable_test,
)
from mcadesk.study.labels import labels_of
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results
from mcadesk.study.wording import rate_text

MOST_NAMED = 6
LONGEST_TITLE = 60
"""A sentence has more room for a label than a map has."""
NOTABLE_ETA2 = 0.05
NOTABLE_DEVIATION = 0.5
NOTABLE_CORRELATION = 0.3
NOTABLE_CHANCE = 0.02


@dataclass(frozen=True, eq=False)
class Question:
    """One active variable on one axis."""

    name: str
    contribution: float
    kept: Ints
    """Positions in `results.categories` of its above-average categories, largest contribution first."""
    deviation: Deviation | None


def questions_on(results: Results, axis: int) -> list[Question]:
    """Those with a category above the average, largest contribution first. `axis` counts from 0."""
    categories, questions = results.categories, []
    contributions, coordinates = categories.contributions[:, axis], categories.coordinates[:, axis]
    strong = above_average(contributions, categories.average_contributions)
    for name in results.table.spans:
        own = np.flatnonzero((categories.variables == name) & categories.active)
        if strong[own].any():
            kept = own[strong[own]]
            opposition = deviation(categories.masses[own], coordinates[own], strong[own], results.eigenvalues[axis])
            questions.append(
                Question(name, contributions[own].sum(), kept[np.argsort(-contributions[kept])], opposition)
            )
    return sorted(questions, key=lambda question: (-round(question.contribution, 9), question.name))


def leading_categories(results: Results, axis: int) -> tuple[CategoryKey, ...]:
    """The few that contribute most to an axis, counted from 0, and more than the average."""
    kept = np.concatenate([question.kept for question in questions_on(results, axis)])
    leading = kept[np.argsort(-results.categories.contributions[kept, axis], kind="stable")[:MOST_NAMED]]
    return tuple(results.categories.keys[k] for k in leading)


def reading_of(results: Results, axis: int) -> list[str]:
    """A few sentences on one axis, counted from 0."""
    questions = questions_on(results, axis)
    sentences = [_opposition(results, axis, np.concatenate([question.kept for question in questions]))]
    if results.has_individuals:
        sentences += [_questions(results, questions), *_factors(results, axis), *_numbers(results, axis)]
    return sentences


def _opposition(results: Results, axis: int, kept: Ints) -> str:
    categories, names = results.categories, results.recipe.axis_name(axis + 1)
    contributions = categories.contributions[:, axis]
    kept = np.array(sorted(kept.tolist(), key=lambda k: (-round(float(contributions[k]), 9), categories.keys[k])))
    sides = []
    for sign, side, pole in ((-1, "negative", names.negative), (1, "positive", names.positive)):
        labels = [labels_of(results)[categories.keys[k]] for k in kept if sign * categories.coordinates[k, axis] > 0]
        if labels:
            sides.append(f"{listing(labels, MOST_NAMED)} ({f'{pole}, ' if pole else ''}{side} side)")
    subject = f"Axis {axis + 1}{f', {names.name}' if names.name else ''} ({rate_text(results, axis + 1)})"
    claim = f"opposes {sides[0]} to {sides[1]}" if len(sides) == 2 else f"sets {sides[0]} apart from the rest"
    if not results.has_individuals:
        return f"{subject} {claim}."
    share = f"{counted(len(kept), 'category', 'categories')} above the average contribution"
    verb = "make" if len(kept) > 1 else "makes"
    return f"{subject} {claim}. The {share} {verb} {contributions[kept].sum():.0f} % of it."


def _questions(results: Results, questions: list[Question]) -> str:
    named = [f"{results.prepared.title(q.name, LONGEST_TITLE)} ({q.contribution:.0f} %)" for q in questions[:3]]
    return f"It owes most to {listing(named, quote=False)}."


@dataclass(frozen=True, eq=False)
class Link:
    """A supplementary variable that goes with an axis, notably and beyond chance."""

    name: str
    eta2: float
    by_chance: float
    """The η² that as many random groups would have."""
    ends: Categories
    """Its lowest and its highest group on the axis."""
    gap: float
    """Between them, in standard deviations."""


def links_with(results: Results, axis: int) -> list[Link]:
    """Strongest first."""
    links, outside = [], _outside(results)
    for name in outside:
        groups = results.categories_of(name)
        sizes, eta2 = groups_on_axes(results, name).sizes, eta2_of(results, name)
        by_chance = (np.count_nonzero(sizes.weights) - 1) / max(sizes.overall - 1, 1)
        groups = groups[(groups.weights > 0) & ~groups.tiny & ~groups.non_response]
        if len(groups) < 2 or eta2[axis] - by_chance < NOTABLE_ETA2 * (1 - by_chance):
            continue
        # A small group may lie further out than the one that best marks its side, by chance alone.
        z = category_test_values(results, groups)[:, axis]
        groups = groups[beyond_chance(two_sided_p(z), len(z)) | (z == z.min()) | (z == z.max())]
        places = groups.means[:, axis] / np.sqrt(results.eigenvalues[axis])
        p_value = variable_test(results, name).p_value[axis]
        if beyond_chance(p_value, len(outside) * results.interpreted) and np.ptp(places) >= NOTABLE_DEVIATION:
            ends = groups[np.array([places.argmin(), places.argmax()])]
            links.append(Link(name, float(eta2[axis]), by_chance, ends, float(np.ptp(places))))
    return sorted(links, key=lambda link: link.by_chance - link.eta2)


def _outside(results: Results) -> list[str]:
    return [name for name in results.recipe.supplementary if not results.recipe.is_from_axes(name)]


def _factors(results: Results, axis: int) -> list[str]:
    sentences = []
    for link in links_with(results, axis)[:3]:
        low, high = (f"“{name}” (n = {n:,.0f})" for name, n in zip(link.ends.names, link.ends.own_sizes, strict=True))
        chance = f" (chance would give {100 * link.by_chance:.0f} %)" if link.by_chance >= NOTABLE_CHANCE else ""
        sentences.append(
            f"{results.prepared.title(link.name, LONGEST_TITLE)} accounts for {100 * link.eta2:.0f} % of its "
            f"variance{chance}, from {low} on the negative side to {high} on the positive, {link.gap:.1f} standard "
            "deviations apart."
        )
    return sentences or ["No supplementary variable is notably linked to it."] * bool(_outside(results))


def correlates_of(results: Results, axis: int) -> dict[str, float]:
    """The numeric variables that go with an axis, notably and beyond chance, strongest first."""
    found, names = dict[str, float](), results.recipe.quantitative
    for name in names:
        r = correlations_of(results, name)
        if abs(r[axis]) >= NOTABLE_CORRELATION:
            p_value = correlation_test(results, name).p_value[axis]
            found |= {name: float(r[axis])} if beyond_chance(p_value, len(names) * results.interpreted) else {}
    return dict(sorted(found.items(), key=lambda item: -abs(item[1])))


def _numbers(results: Results, axis: int) -> list[str]:
    return [
        f"{results.prepared.title(name, LONGEST_TITLE)} {'rises' if r > 0 else 'falls'} along it "
        f"(r = {r:.2f}).".replace("= -", "= −")
        for name, r in list(correlates_of(results, axis).items())[:3]
    ]
