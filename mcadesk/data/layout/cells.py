"""The cells of a text file or a sheet, coded, before anything is known of headers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mcadesk.data.coding import Codes, compact, objects, recode
from mcadesk.data.sizes import check_size
from mcadesk.data.spelling import tidy

Cell = float | str
Row = Sequence[Cell]
_CELLS_AT_ONCE = 50_000
_TIDIED_AT_ONCE = 200
_MOST_REMEMBERED = 300_000
"""Then the dictionary starts afresh. Python enlarges one in a single step, which for millions stalls the window."""


@dataclass(frozen=True)
class Cells:
    blocks: list[Codes]
    """Runs of rows, each as columns x rows of positions in `cells`. Position 0 is the empty cell."""
    cells: NDArray[np.object_]
    """Not all distinct."""
    lengths: NDArray[np.int32]
    """The cells that each row has in the file, empty ones included."""
    filled: NDArray[np.int32]
    """The cells of each row that hold something."""

    @cached_property
    def width(self) -> int:
        return max((len(block) for block in self.blocks), default=0)

    def positions(self, column: int) -> Codes:
        return np.concatenate([b[column] if column < len(b) else np.zeros(b.shape[1], b.dtype) for b in self.blocks])

    def column(self, column: int, rows: NDArray[np.intp] | slice) -> tuple[Codes, list[Cell]]:
        codes, used = compact(self.positions(column)[rows], len(self.cells))
        cells = self.cells[used].tolist()
        if len(cells) > _MOST_REMEMBERED // 3 or len(set(cells)) == len(cells):
            return codes, cells
        position_of = {cell: position for position, cell in enumerate(dict.fromkeys(cells))}
        return recode(codes, [position_of[cell] for cell in cells], len(position_of)), list(position_of)

    def rows(self, rows: Sequence[int] | NDArray[Any]) -> list[list[Cell]]:
        starts, width, found = np.cumsum([0, *(block.shape[1] for block in self.blocks)]), self.width, []
        for row in rows:
            block = int(np.searchsorted(starts, row, "right")) - 1
            cells = self.cells[self.blocks[block][:, row - starts[block]]].tolist()
            found.append(cells + [""] * (width - len(cells)))
        return found


class CellsBuilder:
    """Collects rows into `Cells`. One dictionary codes all columns, so a cell seen before runs no Python code."""

    def __init__(self) -> None:
        self._fresh_position = count(1).__next__
        self._position_of: dict[Cell, int] = defaultdict(self._fresh_position, {"": 0})
        self._cells = [objects([""])]
        self._blocks: list[Codes] = []
        self._lengths = [np.zeros(0, np.int32)]
        self._height, self._width = 0, 1

    def add_rows(self, rows: Iterator[Sequence[Cell]], report: Callable[[], None]) -> None:
        step = 1
        while batch := list(islice(rows, step)):
            report()
            self._add(self._positions(chain.from_iterable(batch)), np.fromiter(map(len, batch), np.int32))
            step = min(2 * step, 1 + _CELLS_AT_ONCE // self._width)

    def add_coded(self, cells: Sequence[Cell], codes: NDArray[np.intp], lengths: NDArray[np.intp]) -> None:
        """`codes` are positions in `cells`, row after row."""
        self._add(self._positions(cells).take(codes), lengths.astype(np.int32))

    def build(self) -> Cells:
        self._start_afresh()
        cells, holds = np.concatenate(self._cells), np.concatenate([part != "" for part in self._cells])
        only_first_is_empty = holds[1:].all()
        filled = [(b != 0 if only_first_is_empty else holds[b]).sum(axis=0, dtype=np.int32) for b in self._blocks]
        return Cells(self._blocks, cells, np.concatenate(self._lengths), np.concatenate([self._lengths[0], *filled]))

    def _positions(self, cells: Iterable[Cell]) -> Codes:
        if len(self._position_of) > _MOST_REMEMBERED:
            self._start_afresh()
        found = np.fromiter(map(self._position_of.__getitem__, cells), np.int32)
        return found.astype(np.int16) if found.max(initial=0) < 2**15 else found

    def _start_afresh(self) -> None:
        self._cells.append(_tidied(objects(self._position_of)[1:]))
        self._position_of = defaultdict(self._fresh_position, {"": 0})

    def _add(self, found: Codes, lengths: NDArray[np.int32]) -> None:
        width = int(lengths.max())
        if len(lengths) * width > 2 * len(found) + _CELLS_AT_ONCE:  # one long row would pad all the others
            half = len(lengths) // 2
            for cells, rows in zip(np.split(found, [lengths[:half].sum()]), np.split(lengths, [half]), strict=True):
                self._add(cells, rows)
            return
        self._height, self._width = self._height + len(lengths), max(self._width, width)
        check_size(self._height - 1, self._width)
        if len(found) == len(lengths) * width:
            block = found.reshape(len(lengths), width)
        else:
            block = np.zeros((len(lengths), width), found.dtype)
            block[np.arange(width) < lengths[:, None]] = found
        self._blocks.append(np.ascontiguousarray(block.T))
        self._lengths.append(lengths)


def _tidied(cells: NDArray[np.object_]) -> NDArray[np.object_]:
    for start in range(0, len(cells), _TIDIED_AT_ONCE):
        batch = cells[start : start + _TIDIED_AT_ONCE].tolist()
        text = "".join([cell for cell in batch if type(cell) is str])
        if " " in text or not (text.isascii() and text.isprintable()):  # numerals, most of the cells, need nothing
            cells[start : start + len(batch)] = objects([tidy(c) if isinstance(c, str) else c for c in batch])
    return cells


def build_cells(rows: Iterator[Sequence[Cell]], report: Callable[[], None]) -> Cells:
    builder = CellsBuilder()
    builder.add_rows(rows, report)
    return builder.build()
