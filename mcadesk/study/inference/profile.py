"""What sets any group of people apart from the rest: a selection on a map, or a cluster."""

from dataclasses import dataclass, replace

import numpy as np

from mcadesk.core.arrays import Floats, Ints, Mask, ratio, totals
from mcadesk.core.clouds import groups
from mcadesk.core.sampling.variance import Grouping
from mcadesk.core.threads import one_blas_thread
from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.progress import Progress, part, silent, stages
from mcadesk.study.categories import Categories
from mcadesk.study.inference.axis_tests import groups_on_axes
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.recipe.keys import Names
from mcadesk.study.results import Results


@dataclass(frozen=True, eq=False)
class Profile:
    rows: int
    share: float
    """Of the weight of the analysed rows."""
    categories: Categories
    """Those of `results.categories` that an analysed row has. Their `shares` are those in the whole cloud.

    Here and below, the share of a real answer is among those who answered the question.
    """
    shares: Floats
    """(M,): of the group, the share that has each category."""
    captured: Floats
    """(M,): of each category, the share that is in the group."""
    test_values: Floats
    exact: bool
    """Whether the test values are hypergeometric. Otherwise they follow from the sampling variance."""
    numeric: Names
    means: Floats
    overall_means: Floats
    mean_test_values: Floats


@one_blas_thread()
def profile_of(results: Results, rows_mask: Mask, progress: Progress = silent) -> Profile:
    """`rows_mask` covers every row of the file. Only analysed rows count, in the group as among the rest."""
    sample, member = results.sample, rows_mask & results.sample.analysed
    rows = np.flatnonzero(member)
    if not len(rows):
        raise UserError(tr("None of these people takes part in the analysis. Select some who are active."))
    circular = [name for name in results.recipe.supplementary if results.recipe.is_from_axes(name)]
    categories = results.categories[(results.categories.weights > 0) & ~np.isin(results.categories.variables, circular)]
    figures = np.empty((5, len(categories)))
    for (factor, where), _ in stages(categories.by_factor(), progress):
        codes, is_gap = categories.codes[where], categories.non_response[where] & ~categories.active[where]
        gaps = factor.non_response & ~np.isin(np.arange(factor.size), codes[~is_gap])
        figures[:, where] = _shares(results, factor, member, rows, gaps)[:, codes]
        if is_gap.any():
            figures[:, np.flatnonzero(where)[is_gap]] = _shares(results, factor, member, rows, None)[:, codes[is_gap]]
    given = figures[0] > 0
    weights, overall_shares, shares, captured, test_values = figures[:, given]
    names = results.recipe.all_numeric
    numbers = [_means(results, name, member) for name, _ in stages(names, part(progress, 1, 1))]
    means, overall, mean_test_values = np.array(numbers).reshape(-1, 3).T
    return Profile(
        len(rows),
        float(sample.weights[rows].sum() / sample.total),
        replace(categories[given], weights=weights, shares=overall_shares),
        shares,
        captured,
        test_values,
        sample.variance.cases is not None,
        names,
        means,
        overall,
        mean_test_values,
    )


def _shares(results: Results, factor: Factor, member: Mask, rows: Ints, gaps: Mask | None) -> Floats:
    """(5, J): each category's weight and share, its share in the group, the group's share of it, and its test value.

    The rows in the categories `gaps` are left out, so that a question put to a few compares with one put to all.
    """
    variance, grouping = results.sample.variance, groups_on_axes(results, factor)
    is_partial = gaps is not None and gaps.any()
    if gaps is not None and is_partial:
        variance = replace(variance, weights=variance.weights * ~gaps[factor.codes])
    within = totals(factor.codes[rows], variance.weights[rows], factor.size)
    given = totals(factor.codes, variance.weights, factor.size) if is_partial else grouping.sizes.weights
    test_values = np.full(factor.size, np.nan)
    if within.any():
        sizes = variance.group_sizes(factor.codes, given) if is_partial else grouping.sizes
        test_values = variance.excess(member, replace(grouping, sizes=sizes), within)
    return np.array([given, ratio(given, given.sum()), ratio(within, within.sum()), ratio(within, given), test_values])


def _means(results: Results, name: str, member: Mask) -> tuple[float, float, float]:
    """In the group and overall, among the rows where the value is known; then the test value."""
    numbers = results.prepared.numeric(name).numbers()
    weights = np.where(np.isnan(numbers), 0, results.sample.weights)
    if not weights.any():
        return np.nan, np.nan, np.nan
    variance, numbers = replace(results.sample.variance, weights=weights), np.where(weights > 0, numbers, 0)
    unit = np.abs(numbers).max() or 1.0  # So that no square overflows.
    overall = np.average(numbers / unit, weights=weights)
    centred = (numbers / unit - overall)[:, None]
    means, spread = groups.group_means(member * 1, 2, weights, centred), np.average(centred**2, 0, weights)
    sizes = variance.group_sizes(member, totals(member, weights, 2))
    split = Grouping(member * 1, weights, sizes, means, np.where(spread > 1e-26, spread, np.nan), lambda: centred)
    return float(unit * (overall + means[1, 0])), float(unit * overall), float(variance.test_values(split)[1, 0])
