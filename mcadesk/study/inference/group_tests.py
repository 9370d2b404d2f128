"""Typicality and homogeneity tests of the groups that a recipe names."""

from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Floats, Ints, Mask
from mcadesk.core.sampling.permutations import Permuted, permutation_test, whitening
from mcadesk.core.threads import one_blas_thread
from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.progress import Progress, silent, stages
from mcadesk.study.categories import Categories
from mcadesk.study.inference.axis_tests import groups_on_axes
from mcadesk.study.inference.clusters import factor_of
from mcadesk.study.labels import answer_label
from mcadesk.study.recipe.keys import CategoryKey, GroupTest, Names
from mcadesk.study.results import Results

MOST_COMPARISONS = 2000


@dataclass(frozen=True, eq=False)
class Outcome:
    """Figures that are undefined, as for a group that holds everyone, are NaN."""

    first: CategoryKey
    second: CategoryKey | None
    """None in a test of typicality."""
    axes: tuple[int, ...]
    """Counted from 1."""
    sizes: tuple[float, ...]
    """Of each group; effective ones under survey weights."""
    deviation: float
    """In standard deviations: signed on one axis, a Mahalanobis distance on several."""
    chi2: float
    p_value: float
    freedom: int
    permuted: Permuted | None

    @property
    def z(self) -> float:
        return float(np.sign(self.deviation) * np.sqrt(self.chi2)) if len(self.axes) == 1 else np.nan


def outcomes_of(results: Results, test: GroupTest, progress: Progress = silent) -> list[Outcome]:
    """One for each category of the test, or for each pair. `test` need not be in the recipe."""
    factors = [factor_of(results, name, progress) for name in (test.variable, test.against_variable or test.variable)]
    inputs = (results.identity, test.axes or results.studied, factors)
    return results.steps.get(("test", test), inputs, lambda: _outcomes(results, test, progress))


@one_blas_thread()
def _outcomes(results: Results, test: GroupTest, progress: Progress) -> list[Outcome]:
    axes = tuple(sorted(set(test.axes))) or tuple(range(1, results.studied + 1))
    if axes[-1] > results.axes:
        raise UserError(
            tr(
                "The test of “{variable}” is on axis {axis}, and the tables list {listed}. List more axes, or test on "
                "earlier ones.",
                variable=test.variable,
                axis=axes[-1],
                listed=results.axes,
            )
        )
    cloud = results.individuals.coordinates[:, np.array(axes) - 1]
    firsts = _chosen(results, test.variable, test.categories)
    if not test.compares:
        groups = [firsts[np.array([k])] for k in range(len(firsts))]
        return [_typicality(results, test, axes, cloud, group, stage) for group, stage in stages(groups, progress)]
    seconds = _chosen(results, test.against_variable or test.variable, test.against)
    if len(firsts) * len(seconds) > 2 * MOST_COMPARISONS:
        raise UserError(
            tr(
                "The test of “{variable}” compares too many pairs of groups. Name fewer categories.",
                variable=test.variable,
            )
        )
    pairs: dict[frozenset[CategoryKey], tuple[CategoryKey, CategoryKey]] = {}
    for first in firsts.keys:
        for second in seconds.keys:
            if first != second:
                pairs.setdefault(frozenset((first, second)), (first, second))
    return [_homogeneity(results, test, axes, cloud, pair, stage) for pair, stage in stages(pairs.values(), progress)]


def _chosen(results: Results, variable: str, names: Names) -> Categories:
    categories = results.categories_of(factor := factor_of(results, variable))
    chosen = factor.mask(names) if names else ~factor.non_response
    return categories[chosen[categories.codes] & (categories.weights > 0)]


def empty_groups(results: Results, test: GroupTest) -> list[CategoryKey]:
    """Those that it names and no analysed row has, as after a filter. They are not tested."""
    sides = ((test.variable, test.categories), (test.against_variable or test.variable, test.against))
    empty = []
    for variable, names in sides:
        present = _chosen(results, variable, names).names if names else ()
        empty += [(variable, name) for name in names if name not in present]
    return empty


def _members(results: Results, key: CategoryKey) -> Mask:
    factor = factor_of(results, key[0])
    return (factor.codes == factor.position(key[1])) & results.sample.analysed


def _typicality(
    results: Results, test: GroupTest, axes: tuple[int, ...], cloud: Floats, group: Categories, progress: Progress
) -> Outcome:
    columns, sample, permuted = np.array(axes) - 1, results.sample, None
    deviations = np.sqrt(results.variances[columns])
    gap = group.means[0, columns] / deviations
    if test.permutations and sample.variance.cases is not None and group.shares[0] < 1:
        size = int(sample.variance.cases[_members(results, group.keys[0])].sum())
        points, cases = cloud[sample.analysed] / deviations, sample.variance.cases[sample.analysed]
        permuted = permutation_test(points, cases, [size], gap @ gap, test.permutations, test.seed, progress)
    chi2 = sample.variance.typicality(groups_on_axes(results, group.factors[0]), group.codes[0], columns.tolist())
    return Outcome(group.keys[0], None, axes, (group.own_sizes[0],), _length(gap), *chi2, len(axes), permuted)


def _homogeneity(
    results: Results,
    test: GroupTest,
    axes: tuple[int, ...],
    cloud: Floats,
    pair: tuple[CategoryKey, CategoryKey],
    progress: Progress,
) -> Outcome:
    sample, permuted = results.sample, None
    groups = [np.flatnonzero(_members(results, key)) for key in pair]
    if pair[0][0] != pair[1][0] and (shared := len(np.intersect1d(groups[0], groups[1], assume_unique=True))):
        first, second = (f"“{answer_label(*key)}”" for key in pair)
        raise UserError(
            tr(
                "{first} and {second} share {shared:,} of their rows. Compare groups that do not overlap.",
                first=first,
                second=second,
                shared=shared,
            )
        )
    described = [_chosen(results, variable, (category,)) for variable, category in pair]
    sizes, columns = tuple(float(group.own_sizes[0]) for group in described), np.array(axes) - 1
    means = np.array([group.means[0, columns] for group in described])
    reference: Mask | Ints = sample.analysed
    centre, turn = np.zeros(len(axes)), np.diag(1 / np.sqrt(results.variances[columns]))
    if test.reference == "groups":
        reference = np.concatenate(groups)
        weights = sample.weights[reference]
        centre = np.average(cloud[reference], axis=0, weights=weights)
        centred = cloud[reference] - centre
        turn = whitening((centred.T * (weights / weights.sum())) @ centred, 1e-12 * results.variances[0])
    if not (freedom := turn.shape[1]):
        return Outcome(*pair, axes, sizes, np.nan, np.nan, np.nan, 0, None)
    gap = (means[0] - means[1]) @ turn
    chi2 = sample.variance.homogeneity(groups, cloud @ turn, gap, reference)
    if test.permutations and sample.variance.cases is not None:
        points, cases = (cloud[reference] - centre) @ turn, sample.variance.cases[reference]
        counts = [int(sample.variance.cases[group].sum()) for group in groups]
        permuted = permutation_test(points, cases, counts, float(gap @ gap), test.permutations, test.seed, progress)
    deviation = _length(gap) if len(axes) == 1 else float(np.linalg.norm(gap))
    return Outcome(*pair, axes, sizes, deviation, *chi2, freedom, permuted)


def _length(gap: Floats) -> float:
    return float(gap[0] if len(gap) == 1 else np.linalg.norm(gap))
