"""The supplementary variables and the numbers that go with an axis."""

from dataclasses import dataclass

import numpy as np

from mcadesk.core.sampling.significance import beyond_chance, two_sided_p
from mcadesk.study.categories import Categories
from mcadesk.study.inference.axis_tests import (
    category_test_values,
    correlation_test,
    correlations_of,
    eta2_of,
    groups_on_axes,
    variable_test,
)
from mcadesk.study.results import Results

NOTABLE_ETA2 = 0.05
NOTABLE_DEVIATION = 0.5
NOTABLE_CORRELATION = 0.3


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
    links, outside = [], outside_variables(results)
    for name in outside:
        groups = results.categories_of(name)
        sizes, eta2 = groups_on_axes(results, name).sizes, eta2_of(results, name)
        by_chance = (np.count_nonzero(sizes.weights) - 1) / max(sizes.overall - 1, 1)
        groups = groups[(groups.weights > 0) & ~groups.tiny & ~groups.non_response]
        if len(groups) < 2 or eta2[axis] - by_chance < NOTABLE_ETA2 * (1 - by_chance):
            continue
        # A small group may lie further out than the one that best marks its side, by chance alone.
        z = category_test_values(results, groups)[:, axis]
        if (known := z[~np.isnan(z)]).size > 1:
            groups = groups[beyond_chance(two_sided_p(z), len(z)) | (z == known.min()) | (z == known.max())]
        places = groups.means[:, axis] / np.sqrt(results.variances[axis])
        if (
            _is_real(results, name, variable_test(results, name).p_value[axis], len(outside))
            and np.ptp(places) >= NOTABLE_DEVIATION
        ):
            ends = groups[np.array([places.argmin(), places.argmax()])]
            links.append(Link(name, float(eta2[axis]), by_chance, ends, float(np.ptp(places))))
    return sorted(links, key=lambda link: link.by_chance - link.eta2)


def _is_real(results: Results, name: str, p_value: float, candidates: int) -> bool:
    """A constraint has no test, since the axes were made from it."""
    return name in results.recipe.constraint.variables or bool(beyond_chance(p_value, candidates * results.studied))


def outside_variables(results: Results) -> list[str]:
    """The supplementary variables that were not made from the axes."""
    return [name for name in results.recipe.supplementary if not results.recipe.is_from_axes(name)]


def correlates_of(results: Results, axis: int) -> dict[str, float]:
    """The numeric variables that go with an axis, notably and beyond chance, strongest first."""
    found, names = dict[str, float](), results.recipe.quantitative
    for name in names:
        r = correlations_of(results, name)
        if abs(r[axis]) >= NOTABLE_CORRELATION:
            p_value = correlation_test(results, name).p_value[axis]
            found |= {name: float(r[axis])} if _is_real(results, name, p_value, len(names)) else {}
    return dict(sorted(found.items(), key=lambda item: -abs(item[1])))
