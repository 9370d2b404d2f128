"""The people who lie so far out that a handful of them make an axis."""

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.study.results import Results

FAR_OUT, LEAST_FAR_OUT = 4.0, 2.8
"""In standard deviations. Of a normal cloud, 6 in 100,000 lie beyond the first, and 5 in 1,000 beyond the second."""
ENOUGH_ROWS = 100
"""Among fewer, a few people who make an axis also swell its variance, and so never seem as far out."""
SOUND = 0.25
"""The share of an axis that may come from a handful of people, or from skipping."""


def shares_far_out(results: Results, axes: int = 2) -> Floats:
    """For each row and each of the first axes, its share of the axis if it lies far out, and otherwise 0."""
    sample = results.sample
    squares = np.where(sample.analysed[:, None], results.individuals.coordinates[:, :axes], 0) ** 2
    squares /= results.variances[: squares.shape[1]]
    people = sample.total if sample.counts else np.count_nonzero(sample.analysed)
    least = max(FAR_OUT**2 * min(people / ENOUGH_ROWS, 1), LEAST_FAR_OUT**2)
    return np.where(squares > least, squares * sample.weights[:, None] / sample.total, 0)
