"""Trying an analysis, to see whether a handful of people, or skipping, would make one of its first two axes."""

from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Mask
from mcadesk.errors import UserError
from mcadesk.study.editing.edits import make_supplementary
from mcadesk.study.interpretation.far_out import SOUND, shares_far_out
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.columns import column_of
from mcadesk.study.proposal.rare_answers import pooled, rare_share
from mcadesk.study.recipe.keys import Names, Recipe
from mcadesk.study.results import Results, compute

MOST_ROWS_TRIED = 100_000
LEAST_POOLED_FOR = 0.005
"""For a smaller share of the people, the answers of all the others are not made coarser."""
MOST_RARE, MOST_RARE_OF_FEW, FEW_ROWS = 0.3, 0.12, 250
"""The share of the active answers that may be rare. In a small sample, each of them is a handful of people."""
A_HANDFUL, MOST_SET_ASIDE = 5, 0.04
"""So many people may be set aside, or this share of them."""
MOST_ROUNDS = 6
CLEARLY_LESS = 0.7
"""A round that sets more people aside must cut the harm to this share."""


def tried(prepared: Prepared, recipe: Recipe) -> Results | None:
    """Nothing if it gives no cloud of people, or if the file is large."""
    if prepared.dataset.rows > MOST_ROWS_TRIED:
        return None
    try:
        results = compute(prepared.dataset, replace(recipe, supplementary=(), quantitative=()), prepared.steps)
    except UserError:
        return None
    return results if results.has_individuals else None


def pooled_if_needed(prepared: Prepared) -> tuple[Recipe, Names]:
    """If rare answers abound, or make an axis: the recipe that pools them, and the questions changed."""
    rows = prepared.dataset.rows
    abound = rare_share(prepared) > (MOST_RARE if rows > FEW_ROWS else MOST_RARE_OF_FEW) and rows <= MOST_ROWS_TRIED
    if not abound and (before := _most_far_out(prepared)) <= SOUND:
        return prepared.recipe, ()
    after, changed = prepared, list[str]()
    for name in prepared.recipe.active:
        is_spared = abound and column_of(prepared, name).answers <= 2  # A box is nothing without its tick.
        if not is_spared and (recipe := pooled(after, name)) != after.recipe:
            after, changed = replace(after, recipe=recipe), [*changed, name]
    helps = changed and (abound or _most_far_out(after) < before)
    return (after.recipe, tuple(changed)) if helps else (prepared.recipe, ())


def _most_far_out(prepared: Prepared) -> float:
    if not (results := tried(prepared, prepared.recipe)):
        return 0.0
    shares = shares_far_out(results)
    are_enough = np.count_nonzero(shares, axis=0) >= LEAST_POOLED_FOR * results.sample.analysed.sum()
    return float((shares.sum(axis=0) * are_enough).max())


def dominant_people(prepared: Prepared) -> Mask:
    """The rows to make supplementary so that no handful makes axis 1 or 2; failing that, the set that helps most."""
    rows, least = prepared.dataset.rows, np.inf
    best = aside = np.zeros(rows, dtype=bool)
    for _ in range(MOST_ROUNDS):
        if not (results := tried(prepared, make_supplementary(prepared, aside) if aside.any() else prepared.recipe)):
            break
        shares = shares_far_out(results)
        if not (spoilt := shares.sum(axis=0) > SOUND).any():
            return aside
        if (harm := (shares.sum(axis=0) * spoilt) @ results.eigenvalues[: len(spoilt)]) < least * CLEARLY_LESS:
            best, least = aside, harm
        far = shares[:, spoilt].any(axis=1)
        others = far & ~_alone_in_an_answer(prepared)
        aside = aside | (others if others.any() else far)
        if aside.sum() > max(A_HANDFUL, MOST_SET_ASIDE * rows):
            break
    return best


def _alone_in_an_answer(prepared: Prepared) -> Mask:
    """Such people go last, since their answer would vanish from the tables with them."""
    codes = (prepared.factor(name).codes for name in prepared.recipe.active)
    return np.asarray(np.any([np.bincount(each)[each] == 1 for each in codes], axis=0))
