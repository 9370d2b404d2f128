"""Where labels go.

Each wording of a label has candidate positions on rings around its point. These are ruled out: one further than 10 mm
from the point, wholly across an axis from it or over a marker, and one whose leader line runs along an axis. The rest
cost their distance, the ink they cover, and any doubt about which point they name. `arrangement` then chooses.

Positions are complex numbers, x + iy, in points from the frame's top left corner. So are half-sizes.
"""

from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Floats, Ints, Mask
from mcadesk.figures.layout.arrangement import COST_OF_NUMBER, NOWHERE, Candidates, Complex, arranged, importance

FURTHEST = 10 * 72 / 25.4
"""From a point to the text of its label."""
RINGS = np.array([0.0, 0.8, 1.5, 2.2, 2.9, 3.4])
"""How far candidates are from the marker, in font sizes."""
DIRECTIONS = np.exp(2j * np.pi * np.arange(16) / 16)
LEADER_FROM = 0.5
"""A label further than this from its marker, in font sizes, gets a leader line."""
EDGE = 1.0
"""Between a label and the frame, in points."""
DOUBT_WITHIN = 0.8
ALONG_AN_AXIS, BESIDE_AN_AXIS = 0.4, 1.8
"""A leader line hides in an axis if it has less than this slope to it, and comes within so many points."""
COST_OF_LEADER, COST_OF_DOUBT, COST_OF_STRAYING, COST_OF_GRAZING, COST_OF_LEANING = 0.9, 6.0, 2.5, 5.0, 1.5
COSTS_OF_WORDINGS = np.array([0.0, 0.8, 7.0, COST_OF_NUMBER])
"""In full, narrower, with a short question, and as a number."""
FULL, NARROWER, SHORT, NUMBER = range(4)
FULLEST = 0.6
"""The share of the frame past which no more labels are tried."""
MOST_LABELS = 200


@dataclass(frozen=True, eq=False)
class Request:
    anchors: Complex
    radii: Floats
    halves: Complex
    """(N, 4): for each wording, or NaN where the label has no such wording."""
    cores: Floats
    """(N, 4): half the width of the shortest line."""
    priorities: Floats
    towards: Complex
    """Unit directions, or zero."""
    reaches: Floats
    """How far above or below its anchor the centre of a label may be."""
    pinned: Complex
    """From the anchor to the centre of a label placed by hand; NaN for the others."""
    frame: complex
    em: float
    origin: complex
    """Where the axes lie. A part is NaN if that axis is not drawn."""
    markers: Complex
    marker_radii: Floats
    """Of the markers that no label may cover."""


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


def place(request: Request, ink: Ink) -> tuple[Complex, Ints]:
    """The centre of each label, or NaN where there is no room for it, and the wording that it takes."""
    pinned = ~np.isnan(request.pinned)
    order = np.lexsort((-request.priorities, ~pinned))
    areas = 4 * np.nanmin((request.halves.real * request.halves.imag)[order, :NUMBER], axis=1)
    frame = request.frame.real * request.frame.imag
    filled = np.minimum(areas, 0.05 * frame).cumsum() / frame
    tried = order[(filled <= FULLEST) | pinned[order]][:MOST_LABELS]
    centres, wordings = np.full(len(order), np.nan, dtype=complex), np.zeros(len(order), dtype=int)
    candidates = _candidates(request, tried, ink)
    choices = arranged(candidates, request.em)
    centres[tried] = np.where(choices == NOWHERE, np.nan, candidates.centres[np.arange(len(tried)), choices])
    wordings[tried] = choices // (len(RINGS) * len(DIRECTIONS))
    return centres, wordings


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
    pinned, each = request.pinned[tried, None], len(RINGS) * len(DIRECTIONS)
    offered = np.repeat(~np.isnan(request.halves[tried]), each, axis=1)
    halves = np.repeat(np.nan_to_num(request.halves[tried]), each, axis=1)
    cores = np.repeat(request.cores[tried], each, axis=1)
    # Every other ring is turned by half a step, which gives leaders more ways between their neighbours.
    turns = np.exp(1j * np.pi / len(DIRECTIONS) * (np.arange(len(RINGS)) % 2))
    rings = np.repeat(RINGS * min(em, 7.0), len(DIRECTIONS))
    ways, distances = (np.tile(part, len(COSTS_OF_WORDINGS)) for part in (np.outer(turns, DIRECTIONS).ravel(), rings))
    sideways, upwards = (2 * ways.real).clip(-1, 1), (1.5 * ways.imag).clip(-1, 1)
    upwards = np.where(np.abs(sideways) < 1, np.sign(upwards), upwards)
    centres = anchors + (radii + distances) * ways + halves.real * sideways + 1j * halves.imag * upwards
    centres = kept_inside(np.where(np.isnan(pinned), centres, anchors + pinned), halves, request.frame)
    starts, ends = leaders(anchors, radii, centres, halves, em)
    lengths, towards = np.abs(ends - starts) / em, request.towards[tried, None]
    costs = ink.under(centres, halves - 0.08 * em * (1 + 1j)) + np.where(lengths > 0, COST_OF_LEADER + lengths, 0)
    costs += 0.3 * (1 - np.abs((ways**2).real)) + 0.12 * np.abs(ways.imag) - 0.04 * (ways.real - ways.imag)
    costs += COST_OF_STRAYING * (np.abs(towards) - (ways * towards.conj()).real)
    costs += np.outer(importance(len(tried)), np.repeat(COSTS_OF_WORDINGS, each))

    letters = cores + 1j * (halves.imag - 0.25 * em)
    allowed = offered & (np.abs(_reach(anchors, centres, letters)) <= FURTHEST)
    allowed &= (2 * (halves.real + EDGE) <= request.frame.real) & (2 * (halves.imag + EDGE) <= request.frame.imag)
    allowed &= np.abs((centres - anchors).imag) <= request.reaches[tried, None]
    for part, other in ((np.real, np.imag), (np.imag, np.real)):
        if not np.isnan(axis := part(request.origin)):
            side = np.sign(np.round(part(anchors) - axis, 3))
            beyond = side * (axis - part(centres))
            costs += COST_OF_LEANING * (beyond > 0) * (np.abs(part(anchors) - axis) > em)
            allowed &= beyond <= np.maximum(part(letters) - 0.2 * em, 0)
            allowed &= ~_along_axis(part(starts) - axis, part(ends) - axis, other(ends - starts))
    for row, anchor in enumerate(anchors[:, 0].tolist()):
        kept = np.flatnonzero(allowed[row])
        spots = (part[row, kept] for part in (centres, halves, starts, ends))
        covers, doubts, grazes = _among_markers(request, anchor, *spots)
        # A leader line long enough to be seen settles most of the doubt, and a side that all labels share settles all.
        doubts *= np.interp(lengths[row, kept], (1, 2.5), (1, 0.3)) * (towards[row, 0] == 0)
        costs[row, kept] += COST_OF_DOUBT * doubts + COST_OF_GRAZING * grazes
        allowed[row, kept[covers]] = False
    movable = np.isnan(pinned[:, 0])
    costs[~allowed | ~movable[:, None]] = np.inf
    costs[~movable, 0] = 0
    return Candidates(anchors[:, 0], centres, halves, starts, ends, costs, movable)


def _along_axis(start: Floats, end: Floats, run: Floats) -> Mask:
    """From how far the two ends of each leader line are from an axis, and how far it runs along it."""
    close = (start * end < 0) | (np.minimum(np.abs(start), np.abs(end)) < BESIDE_AN_AXIS)
    return close & (np.abs(end - start) < ALONG_AN_AXIS * np.abs(run))


def _among_markers(
    request: Request, anchor: complex, centres: Complex, halves: Complex, starts: Complex, ends: Complex
) -> tuple[Mask, Floats, Ints]:
    """For each candidate of one label: whether it covers a marker, how closely it lies to another's (from 0 to 1),
    and how many its leader line runs under.
    """
    apart, spread = request.markers - anchor, np.abs(request.markers - anchor)
    extent = FURTHEST + request.em + 2 * complex(halves.real.max(initial=0), halves.imag.max(initial=0))
    near = (np.abs(apart.real) < extent.real) & (np.abs(apart.imag) < extent.imag + FURTHEST + request.em)
    markers, radii, spread = request.markers[near, None], request.marker_radii[near, None], spread[near]
    across = np.maximum(np.abs(centres.real - markers.real) - halves.real, 0)
    down = np.maximum(np.abs(centres.imag - markers.imag) - halves.imag, 0)
    gaps, others = np.sqrt(across * across + down * down) - radii, spread > 0.01
    doubts = (1 - gaps[others].min(axis=0, initial=np.inf) / (DOUBT_WITHIN * request.em)).clip(0, 1)
    close, runs = others & (spread < FURTHEST), ends - starts
    seen = (markers[close] - starts) * runs.conj()
    grazed = (seen.real > 0) & (seen.real < np.abs(runs) ** 2) & (np.abs(seen.imag) < radii[close] * np.abs(runs))
    return (gaps < 0).any(axis=0), doubts, grazed.sum(axis=0)
