"""Choosing a position for each label among its candidates.

Labels take their cheapest free position in turn. Then the worst off try to move their neighbours aside, which is kept
where it lowers the total cost. What a placed label does to every candidate of every other is kept in a table, so that
finding a label's best position is reading one row.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from mcadesk.core.arrays import Floats, Mask

Complex = NDArray[np.complex128]
COST_OF_HIDING = 200.0
COST_OF_CROSSING = 2.0
"""Of a leader line over another."""
STRIKE = 3
"""A leader line through a label, or under a marker, is as bad as this many crossings."""
COST_OF_DISTURBING = 1.5
BEARABLE = 1.3
"""A label that pays less than this above its cheapest position is content."""
MOST_REARRANGEMENTS = 22
SHORTLIST = 56
"""Most maps need only the cheapest candidates of each label, and these are faster to search."""
NOWHERE = -1


@dataclass(frozen=True, eq=False)
class Candidates:
    """N labels by falling priority, with C positions each."""

    anchors: Complex
    radii: Floats
    halves: Complex
    centres: Complex
    """(N, C), as are the two ends of the leader lines and the costs."""
    starts: Complex
    ends: Complex
    costs: Floats
    movable: Mask

    def cheapest(self, count: int) -> "Candidates":
        kept = np.arange(len(self.costs))[:, None], np.argsort(self.costs, axis=1, kind="stable")[:, :count]
        return replace(self, **{name: getattr(self, name)[kept] for name in ("centres", "starts", "ends", "costs")})


def arranged(candidates: Candidates, em: float, packed: bool) -> Complex:
    """The centre of each label, or NaN. `packed` says that there will not be room for all."""
    board, movable = _filled(candidates, em, packed), np.flatnonzero(candidates.movable)
    tries = np.zeros(len(candidates.anchors))
    for _ in range(min(MOST_REARRANGEMENTS // (1 + 2 * packed), len(movable) * 2 // 3 + 1)):
        burdens = board.burdens() / (1 + 2 * tries)
        if burdens[label := int(burdens.argmax())] < BEARABLE:
            break
        board.rearrange(label, int(tries[label]))
        tries[label] += 1
    for label in movable.tolist():
        board.improve(label)
    return np.where(board.choices == NOWHERE, np.nan, board.candidates.centres[board.labels, board.choices])


def _filled(candidates: Candidates, em: float, packed: bool) -> "_Board":
    """The most hemmed in choose first, unless some must be left out: then the most important do."""
    movable = np.flatnonzero(candidates.movable)
    if not packed:
        apart = (candidates.anchors[movable, None] - candidates.anchors) / em
        crowding = np.exp(-((apart.real / 4) ** 2) - (apart.imag / 2) ** 2).sum(axis=1)
        for offered in (candidates.cheapest(SHORTLIST), candidates):
            board = _Board(offered, packed)
            if all(board.settle(label) for label in movable[np.argsort(-crowding, kind="stable")].tolist()):
                return board
    board = _Board(candidates, packed)
    for label in movable.tolist():
        board.settle(label)
    return board


class _Geometry:
    """Which candidates meet a box or a line, by separating axes. Single precision makes this twice as fast."""

    def __init__(self, candidates: Candidates) -> None:
        centres, starts, ends = candidates.centres, candidates.starts, candidates.ends
        halves, runs = np.broadcast_to(candidates.halves[:, None], centres.shape), ends - starts
        self.x, self.y, self.half_x, self.half_y = _single(centres.real, centres.imag, halves.real, halves.imag)
        self.box, self.span = _bounds(centres - halves, centres + halves), _bounds(starts, ends)
        self.x0, self.y0, self.run_x, self.run_y = _single(starts.real, starts.imag, runs.real, runs.imag)
        self.across, self.down = np.abs(self.run_x), np.abs(self.run_y)
        self.moment = self.run_x * self.y0 - self.run_y * self.x0

    def boxes_on_box(self, centre: complex, half: complex) -> Mask:
        return _meets(self.box, centre - half, centre + half)

    def leaders_on_box(self, centre: complex, half: complex) -> Mask:
        aside = np.abs(self.run_x * centre.imag - self.run_y * centre.real - self.moment)
        near = aside < self.down * half.real + self.across * half.imag
        return near & _meets(self.span, centre - half, centre + half)

    def boxes_on_line(self, start: complex, end: complex) -> Mask:
        run = end - start
        aside = np.abs(self.y * run.real - self.x * run.imag - (start * run.conjugate()).imag)
        return (aside < self.half_x * abs(run.imag) + self.half_y * abs(run.real)) & _meets(self.box, start, end)

    def leaders_on_line(self, start: complex, end: complex) -> Mask:
        run = end - start
        turn = self.run_y * run.real - self.run_x * run.imag
        theirs = self.y0 * run.real - self.x0 * run.imag - (start * run.conjugate()).imag
        ours = self.run_x * start.imag - self.run_y * start.real - self.moment
        return (theirs * (theirs + turn) < 0) & (ours * (ours - turn) < 0)


def _single(*arrays: Floats) -> list[NDArray[np.float32]]:
    return [array.astype(np.float32) for array in arrays]


def _bounds(first: Complex, second: Complex) -> NDArray[np.float32]:
    """(4, N, C): left, top, and minus right and bottom, so that one comparison tests all four sides."""
    pairs = ((first.real, second.real), (first.imag, second.imag))
    return np.array([*(np.minimum(*pair) for pair in pairs), *(-np.maximum(*pair) for pair in pairs)], np.float32)


def _meets(bounds: NDArray[np.float32], first: complex, second: complex) -> Mask:
    (left, right), (top, bottom) = sorted((first.real, second.real)), sorted((first.imag, second.imag))
    return np.logical_and.reduce(bounds < np.array([right, bottom, -left, -top], np.float32)[:, None, None])


class _Board:
    def __init__(self, candidates: Candidates, packed: bool) -> None:
        self.candidates, self._geometry = candidates, _Geometry(candidates)
        count, positions = candidates.costs.shape
        self.labels, self.choices = np.arange(count), np.full(count, NOWHERE)
        self._costs = candidates.costs + (0 if packed else STRIKE * COST_OF_CROSSING * self._markers_crossed())
        self._least, self._hiding = self._costs.min(axis=1), COST_OF_HIDING * np.linspace(2, 1, count)
        self._effects = np.zeros((count, 2, count, positions), dtype=np.uint8)
        """Of each placed label on each candidate: whether it overlaps it, and the crossings between them."""
        self._totals = np.zeros((2, count, positions), dtype=np.uint8)
        for label in np.flatnonzero(~candidates.movable).tolist():
            self.put(label, 0)

    def put(self, label: int, choice: int, effect: NDArray[np.uint8] | None = None) -> None:
        """Of a label that is off the board. Pass its effect if it was there before."""
        self.choices[label] = choice
        if choice != NOWHERE:
            self._effects[label] = self._effect(label, choice) if effect is None else effect
            self._totals += self._effects[label]

    def lift(self, label: int) -> None:
        if self.choices[label] != NOWHERE:
            self._totals -= self._effects[label]
            self.choices[label] = NOWHERE

    def settle(self, label: int) -> bool:
        """Whether there was room for it."""
        self.put(label, choice := self._best(label)[0])
        return choice != NOWHERE

    def improve(self, label: int) -> None:
        choice, cost = self._best(label)
        if cost < self._paid(label) - 1e-6:
            self.lift(label)
            self.put(label, choice)

    def burdens(self) -> Floats:
        """What each label pays above its cheapest position. Hiding counts for little, being seldom curable."""
        chosen = self.labels, self.choices
        paid = self._costs[chosen] + COST_OF_CROSSING * self._totals[1][chosen]
        return np.where(self.choices == NOWHERE, self._hiding / 10, paid - self._least) * self.candidates.movable

    def rearrange(self, label: int, attempt: int) -> None:
        """Clear a good position of the labels in its way. Each further attempt takes the next best."""
        in_the_way = self._effects[:, 0, label] | self._effects[:, 1, label]
        in_the_way = (in_the_way > 0) & (self.choices != NOWHERE)[:, None]
        promise = self._costs[label] + np.where(self.candidates.movable, COST_OF_DISTURBING, 1e6) @ in_the_way
        groups = list(
            {in_the_way[:, choice].tobytes(): choice for choice in np.argsort(promise)[:16].tolist()}.values()
        )
        others = np.flatnonzero(in_the_way[:, groups[attempt % len(groups)]] & self.candidates.movable)
        members = [label, *others.tolist()]
        before, effects, saving = self.choices[members], self._effects[members], 0.0
        for member in members:
            saving += self._paid(member)
            self.lift(member)
        for done, member in enumerate(members):
            choice, cost = self._best(member)
            saving -= cost
            if saving <= self._least[members[done + 1 :]].sum() + 1e-6:
                for moved, choice, effect in zip(members, before.tolist(), effects, strict=True):
                    self.lift(moved)
                    self.put(moved, choice, effect)
                return
            self.put(member, choice)

    def _best(self, label: int) -> tuple[int, float]:
        costs = self._costs[label] + COST_OF_CROSSING * self._totals[1, label]
        costs[self._totals[0, label] > 0] = np.inf
        choice = int(costs.argmin())
        return (choice, float(costs[choice])) if costs[choice] < self._hiding[label] else (NOWHERE, self._hiding[label])

    def _paid(self, label: int) -> float:
        if (choice := self.choices[label]) == NOWHERE:
            return float(self._hiding[label])
        return float(self._costs[label, choice]) + COST_OF_CROSSING * int(self._totals[1, label, choice])

    def _effect(self, label: int, choice: int) -> NDArray[np.uint8]:
        candidates, geometry = self.candidates, self._geometry
        box = complex(candidates.centres[label, choice]), complex(candidates.halves[label])
        start, end = complex(candidates.starts[label, choice]), complex(candidates.ends[label, choice])
        effect = np.empty_like(self._totals)
        effect[0], effect[1] = geometry.boxes_on_box(*box), geometry.leaders_on_box(*box)
        if start != end:
            effect[1] += geometry.boxes_on_line(start, end).view(np.uint8)
        effect[1] *= STRIKE
        if start != end:
            effect[1] += geometry.leaders_on_line(start, end).view(np.uint8)
        effect[:, label] = 0
        return effect

    def _markers_crossed(self) -> NDArray[np.uint8]:
        crossed = np.zeros(self.candidates.costs.shape, dtype=np.uint8)
        markers = zip(self.candidates.anchors.tolist(), self.candidates.radii.tolist(), strict=True)
        for label, (anchor, radius) in enumerate(markers):
            grazed = self._geometry.leaders_on_box(anchor, radius * (1 + 1j))
            grazed[label] = False
            crossed += grazed.view(np.uint8)
        return crossed
