"""Trying an analysis, to see whether a handful of people would make one of its first two axes."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mcadesk.core.arrays import Mask
from mcadesk.errors import UserError
from mcadesk.study.editing.edits import make_supplementary
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.proposal.rare_answers import pooled
from mcadesk.study.recipe.keys import Names, Recipe
from mcadesk.study.results import Results, compute

MOST_ROWS_TRIED = 20_000
FAR_OUT = 4
"""In standard deviations."""
SOUND = 0.25
"""The share of an axis that may come from a handful of people, or from skipping."""
SPOILT = 0.4
"""The share at which one theme is better than the whole map, and at which even the second axis needs mending."""
LEAST_POOLED_FOR = 0.005
"""For a smaller share of the people, the answers of all the others are not made coarser."""
A_HANDFUL, MOST_SET_ASIDE, MOST_ROUNDS = 3, 0.04, 4


def shares_far_out(results: Results) -> NDArray[np.float64]:
    """For each row and each of the first two axes, its share of the axis if it lies far out, and otherwise 0."""
    sample = results.sample
    squares = np.where(sample.analysed[:, None], results.individuals.coordinates[:, :2], 0) ** 2
    squares /= results.eigenvalues[: squares.shape[1]]
    return np.where(squares > FAR_OUT**2, squares * sample.weights[:, None] / sample.total, 0)


def pooled_if_needed(prepared: Prepared) -> tuple[Recipe, Names]:
    """If a handful makes an axis and pooling rare answers helps: the recipe that does so, and the questions changed."""
    if prepared.dataset.rows > MOST_ROWS_TRIED or (before := _most_far_out(prepared)) <= SOUND:
        return prepared.recipe, ()
    after, changed = prepared, list[str]()
    for name in prepared.recipe.active:
        if (recipe := pooled(after, name)) != after.recipe:
            after, changed = replace(after, recipe=recipe), [*changed, name]
    return (after.recipe, tuple(changed)) if changed and _most_far_out(after) < before else (prepared.recipe, ())


def _most_far_out(prepared: Prepared) -> float:
    try:
        results = compute(prepared.dataset, replace(prepared.recipe, supplementary=(), quantitative=()))
    except UserError:
        return 0.0
    if not results.has_individuals:
        return 0.0
    shares = shares_far_out(results)
    are_enough = np.count_nonzero(shares, axis=0) >= LEAST_POOLED_FOR * results.sample.analysed.sum()
    return float((shares.sum(axis=0) * are_enough).max())


def dominant_people(prepared: Prepared) -> Mask:
    """The few without whom no handful makes an axis, or at least not the first. A large file is not tried."""
    rows = prepared.dataset.rows
    best = aside = np.zeros(rows, dtype=bool)
    recipe = replace(prepared.recipe, supplementary=(), quantitative=())
    bare, is_first_sound = Prepared(prepared.dataset, recipe, Steps()), False
    for _ in range(MOST_ROUNDS if rows <= MOST_ROWS_TRIED else 0):
        try:
            results = compute(bare.dataset, make_supplementary(bare, aside) if aside.any() else recipe)
        except UserError:
            break
        if not results.has_individuals:
            break
        shares = shares_far_out(results)
        if not (spoilt := shares.sum(axis=0) > (SOUND, SPOILT)[: shares.shape[1]]).any():
            return aside
        if not (spoilt[0] or is_first_sound):
            best, is_first_sound = aside, True
        aside = aside | shares[:, spoilt].any(axis=1)
        if aside.sum() > max(A_HANDFUL, MOST_SET_ASIDE * rows):
            break
    return best
