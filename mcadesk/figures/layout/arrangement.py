"""Choosing a position for each label among its candidates.

Labels take their cheapest free position in turn. Then the worst off try to move their neighbours aside, which is kept
where it lowers the total cost. What a placed label does to every candidate of every other is kept in a table, so that
finding a label's best position is reading one row. A position is free if neither its box nor its leader line meets
another's.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from mcadesk.core.arrays import Floats, Ints, Mask

Complex = NDArray[np.complex128]
COST_OF_HIDING, COST_OF_NUMBER = 200.0, 30.0
"""For the least important label. See `importance`."""
COST_OF_DISTURBING = 12.0
BEARABLE = 1.3
"""A label that pays less than this above its cheapest position is content."""
MOST_REARRANGEMENTS = 22
MOST_JOSTLES, JOSTLING = 100, 130_000
"""The more labels, the fewer jostles, so that the time stays about the same."""
SHORTLIST = 48
"""Most maps need only the cheapest candidates of each label, and these are faster to search."""
NOWHERE = -1


@dataclass(frozen=True, eq=False)
class Candidates:
    """N labels by falling priority, with C positions each."""

    anchors: Complex
    centres: Complex
    """(N, C), as are the half-sizes, the two ends of the leader lines and the costs."""
    halves: Complex
    starts: Complex
    ends: Complex
    costs: Floats
    """Infinite for a position that breaks a rule."""
    movable: Mask

    def only(self, columns: Ints) -> "Candidates":
        names = ("centres", "halves", "starts", "ends", "costs")
        return replace(self, **{name: np.take_along_axis(getattr(self, name), columns, axis=1) for name in names})


def importance(count: int) -> Floats:
    """By falling priority: how many times more it costs to shorten, number or hide each label than the last."""
    return 1 + 2 * np.linspace(1, 0, count) ** 2


def arranged(candidates: Candidates, em: float) -> Ints:
    """The position that each label takes, or NOWHERE."""
    columns, movable = np.argsort(candidates.costs, axis=1, kind="stable"), np.flatnonzero(candidates.movable)
    allowed = max(int(np.isfinite(candidates.costs).sum(axis=1).max()), 1)
    apart = (candidates.anchors[movable, None] - candidates.anchors) / em
    crowding = np.exp(-((apart.real / 4) ** 2) - (apart.imag / 2) ** 2).sum(axis=1)
    # The most hemmed in choose first, unless some must give way: then the most important do.
    board = _Board(candidates.only(columns[:, : min(SHORTLIST, allowed)]))
    if not all(
        board.settle(label) < COST_OF_NUMBER for label in movable[np.argsort(-crowding, kind="stable")].tolist()
    ):
        board = _Board(candidates.only(columns[:, :allowed]))
        for label in movable.tolist():
            board.settle(label)
        _jostle(board)
    tries = np.zeros(len(candidates.anchors))
    for _ in range(min(MOST_REARRANGEMENTS, len(movable))):
        burdens = board.burdens() / (1 + 4 * tries)
        if burdens[label := int(burdens.argmax())] < BEARABLE:
            break
        board.rearrange(label, int(tries[label]))
        tries[label] += 1
    for label in movable.tolist():
        board.improve(label)
    return np.where(board.choices == NOWHERE, NOWHERE, columns[board.labels, board.choices])


def _jostle(board: "_Board") -> None:
    """The worst off takes a better position by force, and those in its way look for another. One that has done so is
    the harder to dislodge, so the trouble moves outwards to where there is room. The best arrangement met stays.
    """
    firmness = np.where(board.candidates.movable, COST_OF_DISTURBING, 1e6)
    least, best = board.burdens().sum(), board.choices.copy()
    for _ in range(min(MOST_JOSTLES, JOSTLING // len(best) ** 2)):
        burdens = board.burdens()
        if burdens.max() < COST_OF_NUMBER:
            break
        label = int(((burdens >= COST_OF_NUMBER) * burdens / firmness).argmax())
        board.force(label, firmness)
        firmness[label] += COST_OF_DISTURBING
        if (total := board.burdens().sum()) < least:
            least, best = total, board.choices.copy()
    for label in np.flatnonzero(best != board.choices).tolist():
        board.lift(label)
        board.put(label, best[label])


class _Geometry:
    """Which candidates meet a box or a line, by separating axes. Single precision makes this twice as fast."""

    def __init__(self, candidates: Candidates) -> None:
        centres, starts, ends = candidates.centres, candidates.starts, candidates.ends
        halves, runs = candidates.halves, ends - starts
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
    def __init__(self, candidates: Candidates) -> None:
        self.candidates, self._geometry, self._costs = candidates, _Geometry(candidates), candidates.costs
        count, positions = candidates.costs.shape
        self.labels, self.choices = np.arange(count), np.full(count, NOWHERE)
        self._hiding = COST_OF_HIDING * importance(count)
        self._least = np.minimum(self._costs.min(axis=1), self._hiding)
        self._effects = np.zeros((count, count, positions), dtype=np.uint8)
        """Whether each placed label is in the way of each candidate."""
        self._totals = np.zeros((count, positions), dtype=np.uint8)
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

    def settle(self, label: int) -> float:
        """Returns what it pays."""
        choice, cost = self._best(label)
        self.put(label, choice)
        return cost

    def improve(self, label: int) -> None:
        choice, cost = self._best(label)
        if cost < self._paid(label) - 1e-6:
            self.lift(label)
            self.put(label, choice)

    def burdens(self) -> Floats:
        """What each label pays above its cheapest position."""
        paid = np.where(self.choices == NOWHERE, self._hiding, self._costs[self.labels, self.choices])
        return (paid - self._least) * self.candidates.movable

    def force(self, label: int, firmness: Floats) -> None:
        """Take the position that is cheapest, counting the `firmness` of each label that has to leave it."""
        in_the_way = self._in_the_way(label)
        promise = self._costs[label] + firmness @ in_the_way
        if promise[choice := int(promise.argmin())] < self._hiding[label]:
            others = np.flatnonzero(in_the_way[:, choice]).tolist()
            for member in (label, *others):
                self.lift(member)
            self.put(label, choice)
            for member in others:
                self.settle(member)

    def rearrange(self, label: int, attempt: int) -> None:
        """Clear a good position of the labels in its way. Each further attempt takes the next best."""
        in_the_way = self._in_the_way(label)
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

    def _in_the_way(self, label: int) -> Mask:
        """(N, C): whether each placed label blocks each position of this one."""
        return (self._effects[:, label] > 0) & (self.choices != NOWHERE)[:, None]

    def _best(self, label: int) -> tuple[int, float]:
        costs = np.where(self._totals[label], np.inf, self._costs[label])
        choice = int(costs.argmin())
        return (choice, float(costs[choice])) if costs[choice] < self._hiding[label] else (NOWHERE, self._hiding[label])

    def _paid(self, label: int) -> float:
        choice = self.choices[label]
        return float(self._hiding[label] if choice == NOWHERE else self._costs[label, choice])

    def _effect(self, label: int, choice: int) -> NDArray[np.uint8]:
        candidates, geometry = self.candidates, self._geometry
        box = complex(candidates.centres[label, choice]), complex(candidates.halves[label, choice])
        start, end = complex(candidates.starts[label, choice]), complex(candidates.ends[label, choice])
        effect = geometry.boxes_on_box(*box) | geometry.leaders_on_box(*box)
        if start != end:
            effect |= geometry.boxes_on_line(start, end) | geometry.leaders_on_line(start, end)
        effect[label] = False
        return effect.view(np.uint8)
