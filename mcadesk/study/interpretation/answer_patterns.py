"""Grouping people by which blocks of questions they answered.

`shares` is (people, blocks): the share of each block that each person answered. `sizes` counts each block's questions.
A grouping is judged by its gain: the sum of squares of the shares that lies between its groups.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mcadesk.core.arrays import Floats, Ints, ratio

Shares = NDArray[np.floating[Any]]
MOST_PATTERNS = 8
LEAST_PATTERN = 0.01
"""As a share of the people."""
LEAST_GAIN = 0.07
"""The share of the whole sum of squares that one more pattern must account for."""
ROUTING = 0.6
"""A variable's groups have names, so they are preferred even if they gain only this share of what a block's do."""


def routing_variable(shares: Shares, weights: Floats, sizes: Floats, variables: Mapping[str, Ints]) -> str:
    """The variable, such as a ballot, whose answers group people nearly as well as a block does, if there is one.

    `variables` holds codes from 0, and −1 for a gap. One that has a gap, or a very rare answer, routes nobody.
    """
    centred = (shares - weights @ shares / weights.sum()) * weights[:, None]
    price, least = _least_gain(shares, weights, sizes), LEAST_PATTERN * weights.sum()
    best, found = max(ROUTING * _best_split(shares, weights, sizes, least)[0] - price, 0), ""
    for name, codes in variables.items():
        if codes.min() < 0:
            continue
        people = np.bincount(codes, weights)
        given = np.flatnonzero(people)
        if len(given) <= MOST_PATTERNS and people[given].min() >= least:
            sums = (codes == given[:, None]) @ centred
            worth = (sums**2 @ sizes / people[given]).sum() - price * (len(given) - 1)
            best, found = (worth, name) if worth > best + 1e-9 else (best, found)
    return found


def patterns_of(shares: Shares, weights: Floats, sizes: Floats, start: Ints) -> Ints:
    """The pattern of each person. The groups of `start` are split again and again, by the block that gains most."""
    price, least = _least_gain(shares, weights, sizes), LEAST_PATTERN * weights.sum()

    def split(members: Ints) -> tuple[float, Ints, Ints]:
        gain, block = _best_split(shares[members], weights[members], sizes, least)
        answered = shares[members, block] >= 0.5
        return gain, members[answered], members[~answered]

    groups: list[Ints] = [np.flatnonzero(start == code) for code in np.unique(start)]
    splits = [split(members) for members in groups]
    while len(groups) < MOST_PATTERNS:
        place = max(range(len(groups)), key=lambda k: splits[k][0])
        gain, *halves = splits[place]
        if gain <= price:
            break
        groups[place : place + 1], splits[place : place + 1] = halves, map(split, halves)
    patterns = np.zeros(len(weights), dtype=int)
    for pattern, members in enumerate(groups):
        patterns[members] = pattern
    return patterns


def _least_gain(shares: Shares, weights: Floats, sizes: Floats) -> float:
    squares = (weights @ shares**2 - (weights @ shares) ** 2 / weights.sum()) @ sizes
    return max(LEAST_GAIN * float(squares), 1e-6)


def _best_split(shares: Shares, weights: Floats, sizes: Floats, least: float) -> tuple[float, int]:
    """The highest gain from parting those who answered most of a block from the others, and that block."""
    sides = (shares >= 0.5) * weights[:, None]
    inside, sums = sides.sum(axis=0), sides.T @ shares
    outside = weights.sum() - inside
    gaps = ratio(sums, inside[:, None], 0.0) - ratio(weights @ shares - sums, outside[:, None], 0.0)
    gains = gaps**2 @ sizes * inside * outside / weights.sum()
    gains[np.minimum(inside, outside) < least] = 0
    return float(gains.max()), int(gains.argmax())
