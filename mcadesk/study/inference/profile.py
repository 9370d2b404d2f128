"""What sets any group of people apart from the rest: a selection on a map, or a cluster."""

from dataclasses import dataclass, replace

import numpy as np

from mcadesk.core.arrays import Floats, Mask, totals
from mcadesk.core.clouds import groups
from mcadesk.core.sampling.variance import Grouping
from mcadesk.core.threads import one_blas_thread
from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.progress import Progress, part, silent, stages
from mcadesk.study.categories import Categories
from mcadesk.study.inference.axis_tests import groups_on_axes
from mcadesk.study.methods.base import Capability
from mcadesk.study.recipe.keys import Names
from mcadesk.study.results import Results


@dataclass(frozen=True, eq=False)
class Profile:
    rows: int
    share: float
    """Of the weight of the analysed rows."""
    categories: Categories
    """Those of `results.categories` that an analysed row has. Their `shares` are those among everyone."""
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
    if imputed := results.provides(Capability.IMPUTATION):
        categories = _as_answered(results, categories)
    both, test_values, own = np.empty(len(categories)), np.empty(len(categories)), sample.weights[rows].sum()
    for (factor, where), _ in stages(categories.by_factor(), progress):
        within, codes = totals(factor.codes[rows], sample.weights[rows], factor.size), categories.codes[where]
        grouping = groups_on_axes(results, factor)
        if imputed:
            given = totals(factor.codes, sample.weights, factor.size)
            grouping = replace(grouping, sizes=sample.variance.group_sizes(factor.codes, given))
        excess = sample.variance.excess(member, grouping, within)
        both[where], test_values[where] = within[codes], excess[codes]
    names = results.recipe.all_numeric
    numbers = [_means(results, name, member) for name, _ in stages(names, part(progress, 1, 1))]
    means, overall, mean_test_values = np.array(numbers).reshape(-1, 3).T
    return Profile(
        len(rows),
        float(own / sample.total),
        categories,
        both / own,
        both / categories.weights,
        test_values,
        sample.variance.cases is not None,
        names,
        means,
        overall,
        mean_test_values,
    )


def _as_answered(results: Results, categories: Categories) -> Categories:
    """Without what was imputed, as the answers of the group are counted."""
    weights, sample = np.empty(len(categories)), results.sample
    for factor, where in categories.by_factor():
        weights[where] = totals(factor.codes, sample.weights, factor.size)[categories.codes[where]]
    return replace(categories, weights=weights, shares=weights / sample.total)[weights > 0]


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
