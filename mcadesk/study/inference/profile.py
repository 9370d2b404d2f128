"""What sets any group of people apart from the rest: a selection on a map, or a cluster."""

from dataclasses import dataclass

import numpy as np

from mcadesk.core import groups
from mcadesk.core.arrays import Floats, Ints, Mask, ratio, totals
from mcadesk.core.significance import hypergeometric_test_value
from mcadesk.core.threads import one_blas_thread
from mcadesk.errors import UserError
from mcadesk.progress import Progress, part, silent
from mcadesk.study.categories import Categories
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
    """Whether the test values are hypergeometric. Otherwise they are normal, with effective sample sizes."""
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
        raise UserError("None of these people takes part in the analysis. Select some who are active.")
    circular = [name for name in results.recipe.supplementary if results.recipe.is_from_axes(name)]
    categories = results.categories[(results.categories.weights > 0) & ~np.isin(results.categories.variables, circular)]
    sizes = _sizes(member, sample.weights, sample.counts)
    both = _weights_within(results, categories, rows, part(progress, 0, 0.5))
    shares, test_values = both / sizes.weights[1], np.empty(len(both))
    if sample.cases is None:
        # The weights may go with the group, with the answer, or with both; each changes the size by its own factor.
        size = sizes.test[1] * categories.test_sizes / sample.size
        variances = categories.shares * (1 - categories.shares)
        test_values = _normal_test_values(shares - categories.shares, variances, sizes.shares[1], size)
    else:
        total, group = int(sample.cases.sum()), int(sample.cases[rows].sum())
        for k, counts in enumerate(np.rint(np.array([both, categories.weights]).T / sample.total * total)):
            progress(0.5 + 0.5 * k / len(both))
            test_values[k] = hypergeometric_test_value(int(counts[0]), total, int(counts[1]), group)
    names, numbers = results.recipe.quantitative, []
    for name in names:
        progress(1.0)
        numbers.append(_means(results, name, member))
    means, overall, mean_test_values = np.array(numbers).reshape(-1, 3).T
    return Profile(
        len(rows),
        float(sizes.shares[1]),
        categories,
        shares,
        both / categories.weights,
        test_values,
        sample.cases is not None,
        names,
        means,
        overall,
        mean_test_values,
    )


def _weights_within(results: Results, categories: Categories, rows: Ints, progress: Progress) -> Floats:
    names, weights, parts = dict.fromkeys(categories.variables), results.sample.weights[rows], []
    for done, name in enumerate(names):
        progress(done / len(names))
        factor = results.factor(name)
        codes = categories.codes[categories.variables == name]
        parts.append(totals(factor.codes[rows], weights, factor.size)[codes])
    return np.concatenate(parts)


def _sizes(member: Mask, weights: Floats, counts: bool) -> groups.GroupSizes:
    """Of the rest, then of the group."""
    squares = None if counts else totals(member, (weights / weights.sum()) ** 2, 2)
    return groups.group_sizes(totals(member, weights, 2), squares)


def _normal_test_values(gaps: Floats, variances: Floats, share: float, sizes: Floats) -> Floats:
    """The group's mean less everyone's, over its standard error in a draw without replacement."""
    return gaps * np.sqrt(ratio(share * (sizes - 1).clip(0), (1 - share) * variances))


def _means(results: Results, name: str, member: Mask) -> tuple[float, float, float]:
    """In the group and overall, among the rows where the value is known; then the test value."""
    numbers = results.prepared.numeric(name).numbers()
    known = ~np.isnan(numbers) & results.sample.analysed
    if not known.any():
        return np.nan, np.nan, np.nan
    numbers, weights, member = numbers[known], results.sample.weights[known], member[known]
    sizes, p = _sizes(member, weights, results.sample.counts), weights / weights.sum()
    correlation = groups.weighted_correlations(numbers[:, None], member[:, None].astype(float), weights)
    mean = ratio(p[member] @ numbers[member], sizes.shares[1])
    return float(mean), float(p @ numbers), groups.normal_test_values(correlation, sizes.test[1:]).item()
