"""What makes each axis, after Le Roux and Rouanet."""

from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Ints
from mcadesk.core.axes.interpretation import Deviation, above_average, deviation
from mcadesk.messages import tr
from mcadesk.study.labels import answer_label, labels_of
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results

MOST_NAMED = 6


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
    inputs = results.identity, results.table
    return results.steps.get(("questions", axis), inputs, lambda: _questions_on(results, axis))


def _questions_on(results: Results, axis: int) -> list[Question]:
    categories, questions = results.categories, []
    contributions, coordinates = categories.contributions[:, axis], categories.coordinates[:, axis]
    strong = above_average(contributions, categories.average_contributions)
    for factor, its in categories.by_factor():
        name, own = factor.name, np.flatnonzero(its & categories.active)
        if strong[own].any():
            kept = own[strong[own]]
            opposition = deviation(categories.masses[own], coordinates[own], strong[own], results.eigenvalues[axis])
            questions.append(
                Question(name, contributions[own].sum(), kept[np.argsort(-contributions[kept])], opposition)
            )
    return sorted(questions, key=lambda question: (-round(question.contribution, 9), question.name))


def _ranked(results: Results, axis: int) -> list[int]:
    """Positions of the above-average categories. Ties go by name, so that the order of the file does not matter."""
    categories = results.categories
    kept = [int(k) for question in questions_on(results, axis) for k in question.kept]
    return sorted(kept, key=lambda k: (-round(float(categories.contributions[k, axis]), 9), categories.keys[k]))


@dataclass(frozen=True)
class Contributor:
    variable: str
    key: CategoryKey | None
    """None for an active number."""
    label: str
    contribution: float
    """In percent of the axis."""


def poles_of(results: Results, axis: int) -> tuple[list[Contributor], list[Contributor]]:
    """The above-average categories and numbers on the negative side, then on the positive, strongest first."""
    categories, labels = results.categories, labels_of(results)
    poles: tuple[list[Contributor], list[Contributor]] = [], []
    for k in _ranked(results, axis):
        key, contribution = categories.keys[k], float(categories.contributions[k, axis])
        poles[int(categories.coordinates[k, axis] > 0)].append(Contributor(key[0], key, labels[key], contribution))
    for number in results.table.numbers:
        line, listed = results.table.all_spans[number.name].start, results.listed
        contribution = float(listed.all_contributions[line, axis])
        if contribution >= results.fit.average_contribution(number.name):
            label = answer_label(results.prepared.title(number.name), tr("higher"))
            pole = poles[int(listed.all_coordinates[line, axis] > 0)]
            pole.append(Contributor(number.name, None, label, contribution))
            pole.sort(key=lambda each: -round(each.contribution, 9))
    return poles


def contributors_of(results: Results, axis: int) -> dict[CategoryKey, str]:
    """The labels of both poles, strongest first. A number's key has no category."""
    labels = {(each.key or (each.variable, "")): each for pole in poles_of(results, axis) for each in pole}
    return {key: labels[key].label for key in sorted(labels, key=lambda k: (-round(labels[k].contribution, 9), k))}


def leading_categories(results: Results, axis: int) -> tuple[CategoryKey, ...]:
    """The few that contribute most to an axis, counted from 0, and more than the average."""
    return tuple(contributors_of(results, axis))[:MOST_NAMED]
