"""The point of every category, active or not, with the figures that go with it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mcadesk.core import groups
from mcadesk.core.answers import cross_table
from mcadesk.core.arrays import Floats, Ints, Mask, ratio
from mcadesk.core.ca import project_profiles
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import CategoryKey

if TYPE_CHECKING:
    from mcadesk.study.results import Results

SMALLEST_GROUP, SMALLEST_SHARE = 10, 0.1

# fmt: off
SCALE_WORDS = frozenset({
    "yes", "no", "none", "true", "false", "never", "rarely", "sometimes", "often", "always", "daily", "weekly",
    "agree", "disagree", "strongly", "very", "not", "low", "high", "good", "bad", "under", "over", "one", "two",
    "oui", "non", "ja", "nein", "nej", "nei", "sí", "si", "sim", "não",
})
# fmt: on


@dataclass(frozen=True, eq=False)
class Categories:
    """M categories on the L listed axes. A figure that does not apply, or is undefined, is NaN."""

    variables: NDArray[Any]
    names: NDArray[Any]
    codes: Ints
    """The position of each in its factor."""
    roles: NDArray[Any]
    non_response: Mask
    weights: Floats
    shares: Floats
    own_sizes: Floats
    test_sizes: Floats
    masses: Floats
    average_contributions: Floats
    cloud_contributions: Floats
    coordinates: Floats
    contributions: Floats
    cos2: Floats
    means: Floats
    correlations: Floats

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, chosen: Mask | Ints) -> "Categories":
        return Categories(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @cached_property
    def keys(self) -> list[CategoryKey]:
        return list(zip(self.variables.tolist(), self.names.tolist(), strict=True))

    @property
    def active(self) -> Mask:
        return self.roles == "active"

    @property
    def test_values(self) -> Floats:
        return groups.normal_test_values(self.correlations, self.test_sizes)

    @property
    def tiny(self) -> Mask:
        """The groups whose place is that of a few people. In a very small sample every group is small."""
        return (self.own_sizes < SMALLEST_GROUP) & (self.shares < SMALLEST_SHARE)

    def departures(self, axes: Sequence[int]) -> Floats:
        """χ² on these axes, for the distance of each from the centre. In a CA too, the other side has variance 1."""
        of_profiles = self.coordinates[:, axes] ** 2 * ratio(self.own_sizes, 1 - self.shares)[:, None]
        return np.where(np.isnan(self.correlations[:, axes]), of_profiles, self.test_values[:, axes] ** 2).sum(axis=1)


def joined(parts: Sequence[Categories]) -> Categories:
    return Categories(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Categories)))


def categories_of(results: "Results", factor: Factor) -> Categories:
    """Those that an active row has."""
    solution, axes, span = results.solution, results.axes, results.table.spans.get(factor.name)
    sizes = results.sample.sizes(factor, None if span is None else np.diag(results.fit.burt)[span])
    masses, average, to_cloud = np.full((3, factor.size), np.nan)
    contributions, means, correlations = np.full((3, factor.size, axes), np.nan)
    if results.has_individuals:
        means = results.mean_points(factor)
        correlations = groups.axis_correlations(means, sizes.shares, results.eigenvalues)
        coordinates, cos2 = means / np.sqrt(results.eigenvalues), correlations**2
    else:
        coordinates, distances = _profiles(results, factor, span)
        coordinates, cos2 = coordinates[:, :axes], ratio(coordinates[:, :axes] ** 2, distances[:, None])
    roles = np.full(factor.size, "supplementary" if span is None else "passive", dtype=object)
    if span is not None:
        active = solution.active[span]
        roles[active] = "active"
        masses[active] = solution.masses[span][active]
        shares, side = results.table.shares, results.table.side_of(factor.name)
        average[active] = 100 * shares[span.start] / (shares[side] @ solution.active[side])
        to_cloud[active] = results.cloud_contributions[span][active]
        coordinates[active] = solution.coordinates[span, :axes][active]
        contributions[active] = solution.contributions[span, :axes][active]
    exists = sizes.weights > 0
    if results.class_specific:
        exists = np.bincount(factor.codes, results.sample.reference_weights, factor.size) > 0
    every = Categories(
        np.full(factor.size, factor.name, dtype=object),
        np.array(factor.categories, dtype=object),
        np.arange(factor.size),
        roles,
        factor.non_response,
        sizes.weights,
        sizes.shares,
        sizes.own,
        sizes.test,
        masses,
        average,
        to_cloud,
        coordinates,
        contributions,
        cos2,
        means,
        correlations,
    )
    return every if exists.all() else every[exists]


def _profiles(results: "Results", factor: Factor, span: slice | None) -> tuple[Floats, Floats]:
    """In a CA a category is placed by its profile over the other side. Supplementary variables are further rows."""
    active_table = results.table
    rows, columns = active_table.sides
    if span is not None:
        other = columns if active_table.side_of(factor.name) == rows else rows
        return project_profiles(results.fit.burt[span, other], results.solution, other)
    weights = results.sample.weights_unless_one
    tables = [
        cross_table(factor.codes, factor.size, f.codes, f.size, weights)
        for f in active_table.factors[active_table.row_variables :]
    ]
    return project_profiles(np.hstack(tables), results.solution, columns)


def map_labels(prepared: Prepared, categories: Categories) -> list[str]:
    """A category's own name where it speaks for itself, and `Variable: name` where it would not."""
    answered = ~categories.non_response
    uses = Counter(name.casefold() for name in categories.names[answered])
    vague = {
        variable
        for variable, name in zip(categories.variables[answered], categories.names[answered], strict=True)
        if uses[name.casefold()] > 1 or _is_vague(name)
    }
    typed = [prepared.recode(variable).labels.get(name, "") for variable, name in categories.keys]
    shared = Counter(typed)
    return [
        f"{prepared.title(variable)}: {label or name}"
        if (shared[label] > 1 if label else variable in vague or absent)
        else label or name
        for (variable, name), label, absent in zip(categories.keys, typed, categories.non_response, strict=True)
    ]


def _is_vague(name: str) -> bool:
    """An amount, or a step of a scale, says nothing without its question."""
    first_word = name.casefold().partition(" ")[0]
    return len(name) < 2 or name[0].isdigit() or not any(map(str.isalpha, name)) or first_word in SCALE_WORDS
