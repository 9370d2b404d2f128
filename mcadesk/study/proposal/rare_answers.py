"""The answers with which a few people could make an axis."""

from collections import Counter
from dataclasses import replace

import numpy as np

from mcadesk.codebook.degrees import places
from mcadesk.codebook.scales import may_have_two_sides
from mcadesk.core.arrays import totals
from mcadesk.data.numerals import is_number
from mcadesk.study.editing.edits import set_passive
from mcadesk.study.editing.recoding import merge_categories
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.columns import RARE, cases_of, column_of
from mcadesk.study.recipe.keys import CategoryKey, Recipe

FEWEST_PEOPLE, LEAST_SHARE, FEWEST_REPEATS = 3, 0.01, 3


def very_rare_answers(prepared: Prepared) -> list[CategoryKey]:
    """Those that hardly anybody gave, and rare ones that recur in several questions. Never a step of a scale."""
    rare = {name: _rare(prepared, name) for name in prepared.recipe.active}
    repeats = Counter(answer for answers in rare.values() for answer in answers)
    return [
        (name, answer)
        for name, answers in rare.items()
        for answer, is_tiny in answers.items()
        if is_tiny or repeats[answer] >= FEWEST_REPEATS
    ]


def rare_share(prepared: Prepared) -> float:
    """Of the answers to the active questions that have more than two."""
    columns = [column for name in prepared.recipe.active if (column := column_of(prepared, name)).answers > 2]
    answers = sum(column.answers for column in columns)
    return sum(column.answers * (1 - column.well_filled) for column in columns) / max(answers, 1)


def pooled(prepared: Prepared, name: str) -> Recipe:
    """With the rare ends of its scale joined to their neighbours, and its other rare answers passive."""
    rare = [(name, answer) for answer in _rare(prepared, name, fewest_others=1)]
    prepared = replace(prepared, recipe=set_passive(prepared, rare, True))
    factor = prepared.factor(name)
    counts = totals(factor.codes, cases_of(prepared), factor.size) * ~factor.non_response
    order = prepared.entry(name).order
    sides = places(order) if may_have_two_sides(order) else {}
    steps = [[step] for step in order if step in factor.positions]
    for end, neighbour in ((0, 1), (-1, -2)):
        while len(steps) > 2 and counts[factor.mask(tuple(steps[end]))].sum() < RARE * counts.sum():
            if len({np.sign(sides[step]) for step in (*steps[end], *steps[neighbour]) if step in sides}) > 1:
                break  # Disagreeing is not a kind of indifference.
            steps[neighbour] = steps[0] + steps[1] if end == 0 else steps[-2] + steps[-1]
            del steps[end]
    for group in (group for group in steps if len(group) > 1):
        prepared = replace(prepared, recipe=merge_categories(prepared, name, group, _span(group)))
    return prepared.recipe


def _span(steps: list[str]) -> str:
    """From the first to the last. Two worded steps keep the usual name, which lists both."""
    if all(is_number(step) and not step.startswith("-") for step in steps):
        return f"{steps[0]}–{steps[-1]}"
    return f"{steps[0]} … {steps[-1]}" if len(steps) > 2 else ""


def _rare(prepared: Prepared, name: str, fewest_others: int = 2) -> dict[str, bool]:
    """For each rare answer that is no step of a scale, whether it is very rare. None, if too few others remain."""
    factor = prepared.factor(name)
    counts = totals(factor.codes, cases_of(prepared), factor.size) * ~factor.non_response
    rare = (counts > 0) & (counts < RARE * counts.sum()) & ~np.isin(factor.categories, prepared.entry(name).order)
    if np.count_nonzero(counts) - rare.sum() < fewest_others:
        return {}
    least = max(FEWEST_PEOPLE, LEAST_SHARE * counts.sum())
    return {factor.categories[code]: bool(counts[code] < least) for code in np.flatnonzero(rare)}
