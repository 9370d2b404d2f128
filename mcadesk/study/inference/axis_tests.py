"""How strongly variables and categories go with each axis, and how far that exceeds chance."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from mcadesk.core.arrays import Floats, ratio
from mcadesk.core.clouds.groups import weighted_correlations
from mcadesk.core.sampling.variance import Grouping, Statistic
from mcadesk.study.categories import Categories
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.results import Results


def groups_on_axes(results: Results, variable: str | Factor) -> Grouping:
    """Every category of the variable, empty ones too, in the order of its codes."""
    factor = results.prepared.factor(variable) if isinstance(variable, str) else variable

    def measure() -> Grouping:
        categories, sample = results.categories_of(factor), results.sample
        weights, means = np.zeros(factor.size), _nothing(factor.size, results)
        weights[categories.codes], means[categories.codes] = categories.weights, categories.means
        sizes = sample.variance.group_sizes(factor.codes, weights)
        return Grouping(
            factor.codes, sample.weights, sizes, means, results.variances, lambda: results.individuals.coordinates
        )

    return results.steps.get(("groups", factor.name), (results.identity, factor), measure)


def _nothing(rows: int, results: Results) -> Floats:
    return np.full((rows, results.axes), np.nan)


def eta2_of(results: Results, name: str) -> Floats:
    return groups_on_axes(results, name).eta2


def category_test_values(results: Results, categories: Categories) -> Floats:
    """(M, L); NaN without a cloud of individuals."""
    values = _nothing(len(categories), results)
    for factor, own in categories.by_factor():
        if not results.fit.is_tested(factor.name):
            continue
        groups = groups_on_axes(results, factor)
        every = results.steps.get(
            ("test values", factor.name), groups, partial(results.sample.variance.test_values, groups)
        )
        values[own] = every[categories.codes[own]]
    return values


def category_tests(results: Results, categories: Categories) -> Statistic:
    """(M, L)"""
    figures = np.full((2, len(categories), results.axes), np.nan)
    for factor, own in categories.by_factor():
        if results.fit.is_tested(factor.name):
            tests = results.sample.variance.category_tests(groups_on_axes(results, factor))
            figures[:, own] = np.array(tests)[:, categories.codes[own]]
    return Statistic(*figures)


def departures(results: Results, categories: Categories, axes: Sequence[int]) -> Floats:
    """(M,) χ² for the distance of each from the centre. A profile is a mean of scores whose variance is 1."""
    if results.has_individuals:
        return (category_test_values(results, categories)[:, axes] ** 2).sum(axis=1)
    return (categories.coordinates[:, axes] ** 2).sum(axis=1) * ratio(categories.own_sizes, 1 - categories.shares)


def gap_p_value(results: Results, pair: Categories, axis: int) -> float:
    """Of the gap between the mean points of two categories of one variable, on an axis counted from 0."""
    sample, deviation = results.sample, np.sqrt(results.variances[axis])
    members = [np.flatnonzero((pair.factors[0].codes == code) & sample.analysed) for code in pair.codes]
    points, gap = results.individuals.coordinates[:, [axis]] / deviation, np.diff(pair.means[:, axis]) / deviation
    return sample.variance.homogeneity(members, points, gap, sample.analysed)[1]


def variable_test(results: Results, name: str) -> Statistic:
    if not results.fit.is_tested(name):
        return Statistic(*_nothing(2, results))
    return results.sample.variance.variable_test(groups_on_axes(results, name))


def correlations_of(results: Results, name: str) -> Floats:
    """(L,): of a numeric variable with each axis, among the rows where it is known."""
    variable = results.prepared.numeric(name)

    def correlate() -> Floats:
        numbers = variable.numbers()
        weights = np.where(np.isnan(numbers), 0, results.sample.weights)
        known = np.where(weights > 0, numbers, 0)[:, None]
        return weighted_correlations(known, results.individuals.coordinates, weights)[0]

    return results.steps.get(("correlation", name), (results.identity, variable), correlate)


def correlation_test(results: Results, name: str) -> Statistic:
    if not results.fit.is_tested(name):
        return Statistic(*_nothing(2, results))
    numbers, correlations = results.prepared.numeric(name).numbers(), correlations_of(results, name)
    return results.sample.variance.correlation_test(numbers, correlations, lambda: results.individuals.coordinates)
