"""Two analyses of one dataset, side by side."""

from dataclasses import dataclass, replace

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.core.groups import weighted_correlations
from mcadesk.errors import UserError
from mcadesk.progress import Progress, silent
from mcadesk.study.categories import Categories
from mcadesk.study.results import Results, compute


@dataclass(frozen=True, eq=False)
class Comparison:
    name: str
    """Of the other analysis."""
    correlations: Floats
    """(L, L′) between the axes of this analysis and those of the other."""
    basis: str
    """What the correlations are taken over."""
    here: Categories
    there: Categories
    """The categories that both have, in the same order."""
    signs: Floats
    """For each axis that both list, what turns the other's the same way as this one's."""

    @property
    def origins(self) -> Floats:
        """(M, len(signs)): where the categories lie in the other analysis, turned to match."""
        return self.there.coordinates[:, : len(self.signs)] * self.signs


def comparison_of(results: Results, progress: Progress = silent) -> Comparison:
    if results.rival is None:
        raise UserError("Nothing is compared. Duplicate the analysis, change the copy, then choose Analysis > Compare.")
    name, recipe = results.rival
    try:
        other = results.steps.get("rival", recipe, lambda: compute(results.dataset, recipe, None, progress))
    except UserError as error:
        raise UserError(f"“{name}” has no results. {error}") from error
    return _compare(results, other, name)


def _compare(results: Results, other: Results, name: str) -> Comparison:
    here, there = (each.categories[np.isfinite(each.categories.coordinates[:, 0])] for each in (results, other))
    position = {key: index for index, key in enumerate(there.keys)}
    here = here[np.array([key in position for key in here.keys])]
    there = there[np.array([position[key] for key in here.keys], dtype=int)]
    if results.has_individuals and other.has_individuals:
        weights = results.sample.weights * other.sample.analysed
        if not weights.any():
            # Two classes with nobody in common still place each other's people.
            weights = results.sample.weights + other.sample.weights
            basis = "the individuals of both analyses, each placed on both sets of axes"
        else:
            basis = f"the {np.count_nonzero(weights):,} rows that both analyse"
        correlations = weighted_correlations(results.individuals.coordinates, other.individuals.coordinates, weights)
    elif len(here) >= 3:
        basis = f"the {len(here):,} categories that both have"
        correlations = weighted_correlations(here.coordinates, there.coordinates, here.shares)
    else:
        raise UserError("These analyses have neither individuals nor categories in common. Choose another one.")
    return Comparison(name, correlations, basis, here, there, np.where(np.diagonal(correlations) < 0, -1.0, 1.0))


def whole_cloud(results: Results, progress: Progress = silent) -> Results:
    """The global analysis that a class-specific one is a part of. The recipe's flips are not for its axes."""
    recipe = replace(results.recipe, subcloud={}, flip=results.whole_flip)
    whole = results.steps.get("whole", results.fit, lambda: compute(results.dataset, recipe, None, progress))
    return Results(replace(whole.prepared, recipe=recipe), whole.fit)
