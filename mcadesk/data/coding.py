"""Dictionary coding: from cells to codes and distinct values."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mcadesk.data.dataset import GAP, code_type
from mcadesk.data.spelling import natural_order

Codes = NDArray[np.signedinteger]
Coded = tuple[Codes, NDArray[Any]]


def objects(values: Collection[Any]) -> NDArray[np.object_]:
    return np.fromiter(values, dtype=object, count=len(values))


def recode(codes: Codes, positions: Sequence[int] | NDArray[Any], size: int) -> Codes:
    """Send code `i` to `positions[i]`, one of `size` values. Gaps stay gaps."""
    return np.append(positions, GAP).astype(code_type(size)).take(codes)


def compact(codes: Codes, size: int) -> tuple[Codes, NDArray[Any]]:
    """Codes from 0 without holes, and the old code of each. There are no gaps among `codes`."""
    if size > 8 * len(codes):
        used, inverse = np.unique(codes, return_inverse=True)
        return inverse.astype(code_type(len(used))), used
    used = np.flatnonzero(np.bincount(codes, minlength=size))
    positions = np.zeros(size, code_type(len(used)))
    positions[used] = np.arange(len(used))
    return positions.take(codes), used


def by_number(codes: Codes, numbers: NDArray[np.float64]) -> Coded:
    """Merge equal numbers and order them. NaN becomes a gap."""
    known = ~np.isnan(numbers)
    values, inverse = np.unique(numbers[known] + 0.0, return_inverse=True)  # adding zero turns -0.0 into 0.0
    positions = np.full(len(numbers), GAP)
    positions[known] = inverse
    return recode(codes, positions, len(values)), values


def by_value(codes: Codes, cells: Sequence[float | str], keep_order: bool = False) -> Coded:
    """Merge equal cells and order them: numbers first, then text in natural order. Empty text becomes a gap."""
    distinct = list({cell: None for cell in cells if cell != ""})
    if not keep_order:
        texts = [cell for cell in distinct if isinstance(cell, str)]
        numbers = np.sort([cell for cell in distinct if not isinstance(cell, str)]).tolist()
        distinct = numbers + [texts[position] for position in natural_order(texts)]
    position_of = {cell: position for position, cell in enumerate(distinct)}
    return recode(codes, [position_of.get(cell, GAP) for cell in cells], len(distinct)), objects(distinct)
