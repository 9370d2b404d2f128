"""Standard, specific and class-specific MCA as one computation (Le Roux & Rouanet 2004, 2010).

Row i has the profile x_ik = (z_ik − f_k) √(s_k / F_k) on the active categories, where f is the frequency among the
analysed rows, F the frequency among all active rows, and s the share of the category's variable (1/Q unless variables
are weighted). The axes are the eigenvectors of the covariance matrix of x, which follows from the Burt table.
"""

import numpy as np

from mcadesk.core.answers import Answers
from mcadesk.core.arrays import Floats, Ints, Mask, ratio
from mcadesk.core.neutral import Neutral
from mcadesk.core.solution import Individuals, Solution, eigen_decomposition, oriented


def fit_mca(
    joint: Floats,
    reference: Floats,
    shares: Floats,
    passive: Mask,
    precedence: Ints | None = None,
    neutral: Neutral | None = None,
) -> Solution:
    """Decompose the cloud.

    `joint` (K, K) is the Burt table of the analysed rows over their total weight; `reference` (K,) is F and `shares`
    (K,) is s. A category that no active row has is passive. Without `precedence` the signs are arbitrary.
    """
    active = ~passive & (reference > 0)
    kept, frequencies = np.flatnonzero(active), np.diag(joint)
    covariance = joint - np.outer(frequencies, frequencies)
    if neutral:
        covariance = neutral.filled(neutral.filled(covariance).T)
    scales = np.sqrt(shares[kept] / reference[kept])
    eigenvalues, vectors = eigen_decomposition(covariance[np.ix_(kept, kept)] * np.outer(scales, scales))
    return _solution(eigenvalues, vectors, active, reference * shares, precedence, neutral)


def fit_mca_of_few_rows(
    answers: Answers,
    weights: Floats,
    reference: Floats,
    shares: Floats,
    passive: Mask,
    precedence: Ints | None = None,
    neutral: Neutral | None = None,
) -> Solution:
    """The same as `fit_mca` from the rows' side, which is the smaller one when categories outnumber rows."""
    active = ~passive & (reference > 0)
    indicator = np.zeros((answers.rows, len(active)))
    for codes, start in zip(answers.codes, answers.starts, strict=False):
        indicator[np.arange(answers.rows), codes.astype(int) + start] = 1
    if neutral:
        indicator = neutral.filled(indicator.T).T
    p = weights / weights.sum()
    profiles = (indicator - p @ indicator)[:, active] * np.sqrt(shares[active] / reference[active])
    profiles *= np.sqrt(p)[:, None]
    eigenvalues, row_vectors = eigen_decomposition(profiles @ profiles.T)
    vectors = profiles.T @ row_vectors / np.sqrt(eigenvalues)
    return _solution(eigenvalues, vectors, active, reference * shares, precedence, neutral)


def _solution(
    eigenvalues: Floats, vectors: Floats, active: Mask, masses: Floats, precedence: Ints | None, neutral: Neutral | None
) -> Solution:
    if precedence is not None and len(eigenvalues):
        vectors = oriented(eigenvalues, vectors, precedence[active])
    coordinates = np.zeros((len(active), len(eigenvalues)))
    coordinates[active] = vectors * np.sqrt(eigenvalues) / np.sqrt(masses[active])[:, None]
    return Solution(eigenvalues, active, np.where(active, masses, 0), coordinates, neutral)


def category_scores(solution: Solution, shares: Floats, axes: int) -> Floats:
    """(K, axes): what choosing a category adds to a row's coordinate, s g / √λ (the transition formula)."""
    scores = shares[:, None] * solution.coordinates[:, :axes] / np.sqrt(solution.eigenvalues[:axes])
    return solution.neutral.scored(scores) if solution.neutral else scores


def project_individuals(
    answers: Answers, solution: Solution, frequencies: Floats, shares: Floats, axes: int
) -> Individuals:
    """y = x·v and ‖x‖² for any rows, active or not."""
    scores = category_scores(solution, shares, axes)
    metric, centre = ratio(shares**2, solution.masses, 0.0), frequencies
    squares = metric * (1 - 2 * centre)
    if neutral := solution.neutral:
        centre = neutral.filled(frequencies[:, None])[:, 0]
        of_gaps = neutral.scored((metric * (neutral.parts - 2 * centre))[:, None])[:, 0]
        squares = np.where(neutral.gaps.unanswered, of_gaps, metric * (1 - 2 * centre))
    sums = answers.sum_over_answers(
        np.column_stack([scores, squares]), np.append(-frequencies @ scores, metric @ centre**2)
    )
    distances = sums[:, axes]
    # A row at the centre has no cos2, and must not get one from rounding error.
    distances[distances < 1e-13] = 0
    sums.flags.writeable = False
    return Individuals(sums[:, :axes], distances)


def mean_points(counts: Floats, weights: Floats, frequencies: Floats, scores: Floats) -> Floats:
    """(J, L) mean points from J rows of the Burt table and their weights, without a pass over the rows."""
    return ratio(counts @ scores, weights[:, None]) - frequencies @ scores
