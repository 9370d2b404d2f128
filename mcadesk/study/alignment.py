"""Keeping the direction of the axes from one fit to the next."""

from dataclasses import dataclass, replace

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results


@dataclass(frozen=True, eq=False)
class Bearings:
    """Where the categories and numbers of one fit lay, and under which flips. Unlike results, they are small."""

    positions: dict[CategoryKey, int]
    coordinates: Floats
    flip: tuple[int, ...]


def bearings_of(results: Results) -> Bearings:
    categories, border = results.categories, len(results.table.keys)
    numbers = {key: place for place, key in enumerate(results.table.all_keys[border:], len(categories))}
    parts = categories.coordinates[:, : results.axes], results.listed.all_coordinates[border:, : results.axes]
    return Bearings(categories.positions | numbers, np.vstack(parts), results.recipe.flip)


def aligned(results: Results, earlier: Bearings) -> Results:
    """Flip each axis that points against the earlier one of its rank, judged on what is active and was known then."""
    keys, solution, flip = results.table.all_keys, results.listed, set(results.recipe.flip)
    shared = [k for k in np.flatnonzero(solution.all_masses).tolist() if keys[k] in earlier.positions]
    axes = min(results.axes, earlier.coordinates.shape[1])
    old = earlier.coordinates[[earlier.positions[keys[k]] for k in shared], :axes]
    # An axis may have been flipped since the earlier results were shown.
    old = np.where(np.isin(np.arange(1, axes + 1), list(flip ^ set(earlier.flip))), -old, old)
    agreement = solution.all_masses[shared] @ np.nan_to_num(old * solution.all_coordinates[shared, :axes])
    reversed_axes = {int(axis) + 1 for axis in np.flatnonzero(agreement < -1e-9)}
    flipped = replace(results.recipe, flip=tuple(sorted(reversed_axes ^ flip)))
    return results.with_recipe(flipped) if reversed_axes else results
