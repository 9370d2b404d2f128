"""Which categories make an axis."""

from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Floats, Mask

TIE_TOLERANCE = 1e-9


def above_average(contributions: Floats, average: float | Floats) -> Mask:
    """A contribution that equals the average but for rounding counts as reaching it."""
    return contributions >= average * (1 - TIE_TOLERANCE)


@dataclass(frozen=True)
class Deviation:
    to_axis: float
    to_variable: float


def deviation(masses: Floats, coordinates: Floats, kept: Mask, eigenvalue: float) -> Deviation | None:
    """The contribution of the opposition within one variable on one axis (Le Roux & Rouanet 1998).

    The kept categories of each sign have mass μ and barycentre b; the deviation has the variance
    μ₊μ₋ / (μ₊ + μ₋) (b₊ − b₋)². None when a side is empty.
    """
    sides = [kept & (coordinates < 0), kept & (coordinates > 0)]
    if not all(side.any() for side in sides):
        return None
    left, right = (masses[side].sum() for side in sides)
    low, high = (masses[side] @ coordinates[side] / mass for side, mass in zip(sides, (left, right), strict=True))
    variance = left * right / (left + right) * (high - low) ** 2
    return Deviation(100 * variance / eigenvalue, 100 * variance / (masses @ coordinates**2))


def interpretive_coordinates(coordinates: Floats, contributions: Floats, eigenvalues: Floats) -> Floats:
    """(K, L): e = sign(g) ctr λ (Moschidis, Markos & Thanopoulos 2022)."""
    return np.sign(coordinates) * contributions * eigenvalues


def interpretive_selection(
    interpretive: Floats, axes: tuple[int, ...], copies: Floats | None = None
) -> tuple[Mask, Mask]:
    """The two conditions for one axis or a plane, from the active categories on the competing axes (K, L).

    First: Σ|e| exceeds its mean. Second: of the axes or planes where the first holds, this one has the largest Σ|e|.
    `copies` (K,) is the weight of each category's variable, or anything proportional to it.
    """
    copies = np.ones(len(interpretive)) if copies is None else copies
    sizes = np.abs(interpretive) / copies[:, None]
    if len(axes) == 2:
        first, second = np.triu_indices(sizes.shape[1], 1)
        candidates, here = sizes[:, first] + sizes[:, second], sizes[:, list(axes)].sum(axis=1)
    else:
        candidates, here = sizes, sizes[:, axes[0]]
    strong = here > np.average(here, weights=copies) * (1 + TIE_TOLERANCE)
    means = np.average(candidates, axis=0, weights=copies)
    rivals = np.where(candidates > means * (1 + TIE_TOLERANCE), candidates, 0).max(axis=1)
    return strong, strong & (here >= rivals * (1 - TIE_TOLERANCE))
