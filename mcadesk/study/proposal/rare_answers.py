"""The answers with which a few people could make an axis."""

from collections import Counter

import numpy as np

from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.columns import RARE
from mcadesk.study.recipe.keys import CategoryKey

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


def _rare(prepared: Prepared, name: str) -> dict[str, bool]:
    """The rare answers of a question that has two others, and whether hardly anybody gave each."""
    factor = prepared.factor(name)
    counts = np.bincount(factor.codes, minlength=factor.size) * ~factor.non_response
    rare = (counts > 0) & (counts < RARE * counts.sum()) & ~np.isin(factor.categories, prepared.entry(name).order)
    if np.count_nonzero(counts) - rare.sum() < 2:
        return {}
    least = max(FEWEST_PEOPLE, LEAST_SHARE * counts.sum())
    return {factor.categories[code]: bool(counts[code] < least) for code in np.flatnonzero(rare)}
