"""Tests that describe an axis or a group. Sample sizes may be effective ones, and so fractional.

scipy.special is imported where it is used: it takes longer to load than a survey takes to analyse.
"""

from math import lgamma, log, sqrt

import numpy as np
from numpy.typing import ArrayLike

from mcadesk.core.arrays import Floats, Mask, ratio


def variable_f(eta2: Floats, categories: int, size: float) -> tuple[Floats, Floats]:
    """F = (η² / (J − 1)) / ((1 − η²) / (N − J)) and its p-value."""
    from scipy.special import fdtrc

    if categories < 2 or size <= categories:
        return np.full_like(eta2, np.nan), np.full_like(eta2, np.nan)
    statistic = ratio(eta2 * (size - categories), _unexplained(eta2) * (categories - 1), np.inf)
    return statistic, fdtrc(categories - 1, size - categories, statistic)


def correlation_t(correlations: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """t = r √((N − 2) / (1 − r²)) and its two-sided p-value."""
    from scipy.special import stdtr

    freedom = np.where(sizes > 2, sizes - 2, np.nan)
    statistic = correlations * np.sqrt(freedom * ratio(1, _unexplained(correlations**2), np.inf))
    return statistic, 2 * stdtr(freedom, -np.abs(statistic))


def _unexplained(share: Floats) -> Floats:
    """Zero where only rounding is left, so that a perfect link gives ∞ and not some huge number."""
    return np.where(1 - share < 1e-12, 0.0, 1 - share)


def beyond_chance(p_values: ArrayLike, candidates: int) -> Mask:
    """Significant at 5 %, allowing for having been picked among so many candidates (Bonferroni). False for NaN."""
    return np.asarray(p_values) * candidates <= 0.05


def two_sided_p(z: Floats) -> Floats:
    from scipy.special import ndtr

    return 2 * ndtr(-np.abs(z))


def chi_squared_p(statistic: ArrayLike, freedom: ArrayLike) -> Floats:
    """The upper tail; NaN without a degree of freedom."""
    from scipy.special import chdtrc

    return chdtrc(np.where(np.asarray(freedom) > 0, freedom, np.nan), statistic)


def hypergeometric_test_value(both: int, total: int, category: int, group: int) -> float:
    """Φ⁻¹(1 − p/2) with p = 2 min(P(X < x), P(X > x)) + P(X = x), signed as x less its mean (Lebart et al. 1995).

    X is how many of `group` cases, drawn from `total`, fall among the `category` cases. The tail is summed in
    logarithms, since p is often far below the smallest float.
    """
    from scipy.special import ndtri_exp

    if not (0 < category < total and 0 < group < total):
        return np.nan
    sign = 1 if both * total >= category * group else -1
    if sign < 0:
        both, category = group - both, total - category
    log_mass = _log_choose(category, both) + _log_choose(total - category, group - both) - _log_choose(total, group)
    spread = sqrt(group * category * (total - category) * (total - group) / total**3)
    x = np.arange(both, min(category, group, both + int(10 * spread) + 40), dtype=float)
    beyond = np.cumprod((category - x) * (group - x) / ((x + 1) * (total - category - group + x + 1))).sum()
    return sign * abs(float(ndtri_exp(log_mass + log(0.5 + beyond))))


def _log_choose(total: int, chosen: int) -> float:
    return lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)
