"""The part of a cloud that other variables predict (ter Braak 1986; Escofier 1990)."""

import numpy as np

from mcadesk.core.arrays import Floats, Ints, ratio
from mcadesk.core.sampling.resampling import grouped
from mcadesk.core.sampling.unit_tables import Lines, Reweighted, groups_that_fit

GROUPS = 300, 2000


def decorrelation(covariance: Floats) -> Floats:
    """(C, r): takes C centred predictors to r uncorrelated ones of variance 1, where r is their rank."""
    negligible = 1e-10 if covariance.dtype == float else 1e-5
    variances = covariance.diagonal().astype(float)
    scales = ratio(variances > negligible**1.5, np.sqrt(variances.clip(0)), 0.0)
    values, vectors = np.linalg.eigh(covariance * np.outer(scales, scales))
    kept = values > negligible * max(values.max(), 1)
    return scales[:, None] * vectors[:, kept] / np.sqrt(values[kept])


class PredictorFlips:
    """What the predictors explain once each sampling unit's predictors have a random sign.

    That breaks their link with the answers as a permutation would, and still holds with weights and clusters.
    """

    def __init__(self, predictors: Lines, profiles: Lines, rows: Ints, weights: Floats, units: Ints, seed: int) -> None:
        groups = grouped(units, groups_that_fit(predictors.width * profiles.width, *GROUPS), seed)
        self._tables = Reweighted(predictors, profiles, rows, weights, groups)
        self._size, self._seed = int(groups.max()) + 1, seed
        self._whole = next(self._tables.summed(np.ones((1, self._size))))

    def eigenvalues(self, batch: int, draws: int) -> Floats:
        """(draws, r), increasing."""
        positive = np.random.default_rng([self._seed, batch]).integers(2, size=(draws, self._size))
        tables = np.array(list(self._tables.summed(2 * positive.astype(float)))) - self._whole
        return np.linalg.eigvalsh(tables @ tables.transpose(0, 2, 1)).astype(float)

    def largest(self, batch: int, draws: int) -> Floats:
        return self.eigenvalues(batch, draws)[:, -1]
