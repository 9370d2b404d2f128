"""Where labels go, so that none overlaps another or leaves the frame.

Each label has candidate positions on rings around its point. A position costs its distance, the ink it covers, and
any doubt about which point it names. `arrangement` then chooses among them.

Positions are complex numbers, x + iy, in points from the frame's top left corner. So are half-sizes.
"""

from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Floats, Ints
from mcadesk.figures.layout.arrangement import COST_OF_HIDING, Candidates, Complex, arranged

RINGS = np.array([0.0, 0.8, 1.5, 2.4, 3.6, 5.2, 7.5, 11.0])
"""How far candidates are from the marker, in font sizes."""
DIRECTIONS = np.exp(2j * np.pi * np.arange(16) / 16)
LEADER_FROM = 0.5
"""A label further than this from its marker, in font sizes, gets a leader line."""
EDGE = 1.0
"""Between a label and the frame, in points."""
DOUBT_WITHIN, DOUBTFUL_RINGS = 0.8, 4
COST_OF_LEADER, COST_OF_DOUBT, COST_OF_STRAYING = 0.9, 6.0, 2.5
PACKED = 0.3
"""The share of the frame past which some labels will surely be left out."""
FULLEST = 0.6
"""The share of the frame past which no more labels are tried."""
MOST_LABELS = 300


@dataclass(frozen=True, eq=False)
class Request:
    anchors: Complex
    radii: Floats
    halves: Complex
    priorities: Floats
    towards: Complex
    """Unit directions, or zero."""
    reaches: Floats
    """How far above or below its anchor the centre of a label may be."""
    pinned: Complex
    """From the anchor to the centre of a label placed by hand; NaN for the others."""
    frame: complex
    em: float


class Ink:
    """What is already drawn, as the cost of covering each square point of the frame."""

    def __init__(self, frame: complex) -> None:
        self._cell = max(1.0, float(np.sqrt(frame.real * frame.imag / 150_000)))
        self._costs = np.zeros((int(frame.imag / self._cell) + 2, int(frame.real / self._cell) + 2), dtype=np.float32)

    def add_boxes(self, centres: Complex, halves: Complex, costs: Floats) -> None:
        """`costs` are for covering a whole box."""
        (top, left), (bottom, right) = self._cells(centres - halves), self._cells(centres + halves)
        for y0, x0, y1, x1, cost in zip(*(a.tolist() for a in (top, left, bottom, right, costs)), strict=True):
            if y1 > y0 and x1 > x0:
                self._costs[y0:y1, x0:x1] += cost / ((y1 - y0) * (x1 - x0))

    def add_line(self, corners: Complex, cost_a_point: float) -> None:
        along = np.append(0, np.abs(np.diff(corners)).cumsum())
        spots = np.interp(np.linspace(0, along[-1], min(4000, int(along[-1] / self._cell) + 1)), along, corners)
        self._costs[self._cells(np.asarray(spots, dtype=complex))] += cost_a_point * self._cell

    def under(self, centres: Complex, halves: Complex) -> Floats:
        sums = np.zeros(np.add(self._costs.shape, 1), dtype=np.float32)
        sums[1:, 1:] = self._costs.cumsum(axis=0).cumsum(axis=1)
        (top, left), (bottom, right) = self._cells(centres - halves), self._cells(centres + halves)
        return (sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]).astype(float)

    def _cells(self, spots: Complex) -> tuple[Ints, Ints]:
        height, width = self._costs.shape
        rows, columns = (spots.imag / self._cell).clip(0, height - 1), (spots.real / self._cell).clip(0, width - 1)
        return np.rint(rows).astype(np.intp), np.rint(columns).astype(np.intp)


def place(request: Request, ink: Ink) -> Complex:
    """The centre of each label, or NaN where there is no room for it."""
    pinned = ~np.isnan(request.pinned)
    order = np.lexsort((-request.priorities, ~pinned))
    halves = request.halves[order]
    fits = (2 * (halves.real + EDGE) <= request.frame.real) & (2 * (halves.imag + EDGE) <= request.frame.imag)
    filled = (4 * halves.real * halves.imag * fits).cumsum() / (request.frame.real * request.frame.imag)
    tried = order[fits & ((filled <= FULLEST) | pinned[order])][:MOST_LABELS]
    centres = np.full(len(order), np.nan, dtype=complex)
    if len(tried):
        centres[tried] = arranged(_candidates(request, tried, ink), request.em, packed=bool(filled[-1] > PACKED))
    return centres


def kept_inside(centres: Complex, halves: Complex, frame: complex) -> Complex:
    halves = halves + EDGE * (1 + 1j)
    x = np.clip(centres.real, halves.real, frame.real - halves.real)
    return x + 1j * np.clip(centres.imag, halves.imag, frame.imag - halves.imag)


def leaders(anchors: Complex, radii: Floats, centres: Complex, halves: Complex, em: float) -> tuple[Complex, Complex]:
    """From the edge of each marker to the nearest spot of its label. The two ends are equal where none is needed."""
    reach = _reach(anchors, centres, halves)
    length = np.abs(reach)
    starts = anchors + reach * radii / np.maximum(length, 1e-9)
    return starts, np.where(length > radii + LEADER_FROM * em, anchors + reach, starts)


def _reach(spots: Complex, centres: Complex, halves: Complex) -> Complex:
    """From a spot to the nearest spot of a box."""
    gap = centres - spots
    return gap - np.clip(gap.real, -halves.real, halves.real) - 1j * np.clip(gap.imag, -halves.imag, halves.imag)


def _candidates(request: Request, tried: Ints, ink: Ink) -> Candidates:
    anchors, radii, em = request.anchors[tried, None], request.radii[tried, None], request.em
    halves, pinned = request.halves[tried, None], request.pinned[tried, None]
    # Every other ring is turned by half a step, which gives leaders more ways between their neighbours.
    turns = np.exp(1j * np.pi / len(DIRECTIONS) * (np.arange(len(RINGS)) % 2))
    ways, distances = np.outer(turns, DIRECTIONS).ravel(), np.repeat(RINGS, len(DIRECTIONS)) * em
    sideways, upwards = (2 * ways.real).clip(-1, 1), (1.5 * ways.imag).clip(-1, 1)
    upwards = np.where(np.abs(sideways) < 1, np.sign(upwards), upwards)
    centres = anchors + (radii + distances) * ways + halves.real * sideways + 1j * halves.imag * upwards
    centres = kept_inside(np.where(np.isnan(pinned), centres, anchors + pinned), halves, request.frame)
    starts, ends = leaders(anchors, radii, centres, halves, em)
    lengths = np.abs(ends - starts) / em
    costs = ink.under(centres, halves - 0.08 * em * (1 + 1j)) + np.where(lengths > 0, COST_OF_LEADER + lengths, 0)
    costs += 0.3 * (1 - np.abs((ways**2).real)) + 0.12 * np.abs(ways.imag) - 0.04 * (ways.real - ways.imag)
    towards = request.towards[tried, None]
    costs += COST_OF_STRAYING * (np.abs(towards) - (ways * towards.conj()).real)
    costs[np.abs((centres - anchors).imag) > request.reaches[tried, None]] += 3 * COST_OF_HIDING
    near = slice(DOUBTFUL_RINGS * len(DIRECTIONS))
    doubts = _doubts(centres[:, near], halves, anchors[:, 0], radii[:, 0], em)
    # A leader line long enough to be seen settles most of the doubt, and a side that all labels share settles all.
    costs[:, near] += COST_OF_DOUBT * doubts * np.interp(lengths[:, near], (1, 2.5), (1, 0.3)) * (towards == 0)
    return Candidates(anchors[:, 0], radii[:, 0], halves[:, 0], centres, starts, ends, costs, np.isnan(pinned[:, 0]))


def _doubts(centres: Complex, halves: Complex, anchors: Complex, radii: Floats, em: float) -> Floats:
    """From 0 to 1: how closely each candidate lies to another label's point."""
    apart = anchors[:, None] - anchors
    close = (np.abs(apart.real) < 2 * (halves.real + em)) & (np.abs(apart.imag) < 2 * (halves.imag + em))
    labels, others = np.nonzero(close & ~np.eye(len(anchors), dtype=bool))
    gaps = np.abs(_reach(anchors[others, None], centres[labels], halves[labels])) - radii[others, None]
    doubts = np.zeros(centres.shape)
    np.maximum.at(doubts, labels, (1 - gaps / (DOUBT_WITHIN * em)).clip(0, 1))
    return doubts
