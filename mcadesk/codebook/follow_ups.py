"""Answers such as “I have no car”, by which the same people pass over several follow-up questions."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from mcadesk.codebook.degrees import MOST_STEPS
from mcadesk.codebook.scales import ordered
from mcadesk.core.arrays import Mask
from mcadesk.data.dataset import Variable
from mcadesk.data.vocabulary import phrases, words_of

FEWEST_WORDS, FEWEST_PEOPLE, FARTHEST = 4, 10, 2
LEAST_AGREEMENT = 0.85
"""Of the people who give it to either of two questions, those who give it to both. So too of those who do not."""


def not_applicable_answers(variables: Sequence[Variable]) -> dict[str, set[str]]:
    """For each variable, the negated sentences that the same people also gave to a neighbouring question."""
    found: dict[str, set[str]] = defaultdict(set)
    denials = [_denials(variable) for variable in variables]
    for position, second in enumerate(variables):
        for earlier in range(max(0, position - FARTHEST), position):
            first = variables[earlier]
            for answer in denials[earlier] & denials[position]:
                one, other = (each.codes == each.categories.index(answer) for each in (first, second))
                if np.count_nonzero(one & other) >= FEWEST_PEOPLE and _coincide(one, other) and _coincide(~one, ~other):
                    found[first.name].add(answer)
                    found[second.name].add(answer)
    return found


def _coincide(one: Mask, other: Mask) -> bool:
    return bool(np.count_nonzero(one & other) >= LEAST_AGREEMENT * np.count_nonzero(one | other))


def _denials(variable: Variable) -> set[str]:
    """Not those of a yes or no, and not the steps of a scale."""
    if variable.kind != "categorical" or not 2 < len(variable.values) <= MOST_STEPS:
        return set()
    answers = variable.real_answers
    sentences = {a for a in answers if len(words_of(a)) >= FEWEST_WORDS and phrases("negations").found_in(a)}
    if not sentences or len(answers) <= 2:
        return set()
    return sentences - {step for step in ordered(answers) if not phrases("no_experience").found_in(step)}
