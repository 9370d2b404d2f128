"""The indicator table Z, never built: its products with other tables are taken from the answer codes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, product
from math import isqrt, prod
from typing import Any

import numpy as np

from mcadesk.core.arrays import Floats, Ints, totals
from mcadesk.core.threads import chunks, in_order
from mcadesk.progress import Progress, silent

LARGEST_FUSED_CODE = 256
ROWS_IN_CACHE = 4096
ROWS_AT_ONCE = 2**16
ROWS_FOR_THREADS = 300_000
FEWEST_COLUMNS_FOR_PRODUCT = 8
MOST_VARIABLES_CROSSED = 60
EXACT_IN_SINGLE_PRECISION = 2**24


@dataclass(frozen=True, eq=False)
class _Block:
    """Several variables fused into one code, so that one pass over the rows serves them all."""

    codes: Ints
    categories: Ints
    size: int
    indicator: Floats | None
    """(size, categories): the categories that each fused code stands for. None for a lone variable.

    In single precision, so that a product has the precision of the other table.
    """

    def by_category(self, by_code: Floats) -> Floats:
        return by_code if self.indicator is None else self.indicator.T @ by_code

    def by_code(self, by_category: Floats) -> Floats:
        return by_category if self.indicator is None else self.indicator @ by_category


@dataclass(frozen=True, eq=False)
class Answers:
    """Q variables on the same n rows. Their K categories are numbered one variable after the other."""

    codes: tuple[Ints, ...]
    """For each variable, (n,) codes from 0 to its size less one."""
    sizes: tuple[int, ...]

    @property
    def rows(self) -> int:
        return len(self.codes[0]) if self.codes else 0

    @property
    def categories(self) -> int:
        return sum(self.sizes)

    @cached_property
    def starts(self) -> Ints:
        """(Q + 1,): where each variable's categories begin."""
        return np.cumsum([0, *self.sizes])

    @property
    def is_squat(self) -> bool:
        """With many variables and few rows, there are too many pairs to count one by one."""
        return len(self.sizes) > MOST_VARIABLES_CROSSED and self.rows <= 2 * ROWS_IN_CACHE

    def of_rows(self, rows: Ints) -> "Answers":
        return Answers(tuple(codes[rows] for codes in self.codes), self.sizes)

    def of_variables(self, variables: Sequence[int]) -> "Answers":
        return Answers(tuple(self.codes[q] for q in variables), tuple(self.sizes[q] for q in variables))

    def burt(self, weights: Floats | None, progress: Progress = silent) -> Floats:
        """The Burt table ZᵀWZ, (K, K). None stands for weights of 1."""
        if self.is_squat:
            return self._burt_by_product(weights, progress)
        table = np.zeros((self.categories, self.categories))
        blocks = self._blocks  # Read once: from Python 3.12, threads that ask at the same time each cache their own.
        pairs, margins = list(combinations(blocks, 2)), {}

        def cross(pair: tuple[_Block, _Block]) -> Floats:
            first, second = pair
            counts = self._count(first, second, weights)
            if first is blocks[0]:
                margins[second] = counts.sum(axis=0)
                if second is blocks[1]:
                    margins[first] = counts.sum(axis=1)
            return second.by_category(first.by_category(counts).T)

        for part, (first, second) in zip(in_order(cross, pairs, progress, self._is_long), pairs, strict=True):
            table[second.categories[:, None], first.categories] = part
        table += table.T
        for block in blocks:
            margin = margins[block] if pairs else totals(block.codes, weights, block.size)
            own = np.diag(margin) if block.indicator is None else block.by_category(margin[:, None] * block.indicator)
            table[block.categories[:, None], block.categories] = own
        return table

    def _burt_by_product(self, weights: Floats | None, progress: Progress) -> Floats:
        def product_of(part: slice) -> Floats:
            # Single precision counts exactly.
            indicators = np.zeros((part.stop - part.start, self.categories), np.float32 if weights is None else float)
            cells = np.array([codes[part] for codes in self.codes]).T + self.starts[:-1]
            np.put_along_axis(indicators, cells, 1 if weights is None else np.sqrt(weights[part])[:, None], axis=1)
            return indicators.T @ indicators

        parts = in_order(product_of, chunks(self.rows, ROWS_IN_CACHE // 2), progress)
        table = next(parts).astype(float, copy=False)
        for part in parts:
            table += part
        # Whole counts must stay whole, which the roots would not quite leave them.
        return table if weights is None or (weights % 1).any() else table.round()

    def crossed(self, other: "Answers", weights: Floats | None, progress: Progress = silent) -> Floats:
        """ZᵀWZ′, (K, K′): every variable here against every variable of `other`."""
        table = np.zeros((self.categories, other.categories))
        pairs = list(product(self._blocks, other._blocks))
        counts = in_order(lambda pair: self._count(*pair, weights), pairs, progress, self._is_long)
        for part, (first, second) in zip(counts, pairs, strict=True):
            table[first.categories[:, None], second.categories] = second.by_category(first.by_category(part).T).T
        return table

    def sum_over_answers(self, scores: Floats, constant: Floats) -> Floats:
        """Z @ scores + constant: (K, L) and (L,) give (n, L), with each column contiguous."""
        blocks = self._blocks
        tables = [np.ascontiguousarray(block.by_code(scores[block.categories])) for block in blocks]
        tables[0] = tables[0] + constant
        result = np.empty((scores.shape[1], self.rows))

        def fill(part: slice) -> None:
            for start in range(part.start, part.stop, ROWS_IN_CACHE):
                rows = slice(start, min(start + ROWS_IN_CACHE, part.stop))
                total = tables[0].take(blocks[0].codes[rows], axis=0)
                for block, table in zip(blocks[1:], tables[1:], strict=True):
                    total += table.take(block.codes[rows], axis=0)
                result[:, rows] = total.T

        list(in_order(fill, chunks(self.rows, ROWS_AT_ONCE)))
        return result.T

    def product_with(self, values: Any) -> Floats:
        """Zᵀ @ values, for (n, B) that may be sparse. It is the quicker way for many columns, or many times."""
        by_code = self._membership @ values
        by_code = by_code if isinstance(by_code, np.ndarray) else by_code.toarray()
        return self._by_category(np.split(by_code, np.cumsum([block.size for block in self._blocks[:-1]], dtype=int)))

    def factors(self) -> tuple[Any, Any]:
        """Z as the product of two sparse tables: (n, fused codes) and (fused codes, K)."""
        from scipy.sparse import csr_array

        blocks = self._blocks
        cells = [np.diag_indices(b.size) if b.indicator is None else b.indicator.nonzero() for b in blocks]
        starts = np.cumsum([0, *(block.size for block in blocks)])
        codes = np.concatenate([start + own for start, (own, _) in zip(starts, cells, strict=False)])
        categories = np.concatenate([block.categories[own] for block, (_, own) in zip(blocks, cells, strict=True)])
        return self._membership.T, csr_array((np.ones(len(codes)), (codes, categories)), (starts[-1], self.categories))

    def sum_over_rows(self, values: Floats) -> Floats:
        """Zᵀ @ values: (n,) gives (K,), and (n, B) gives (K, B)."""
        if not (self.codes and values.size):
            return np.zeros((self.categories, *values.shape[1:]))
        columns = values.reshape(self.rows, -1)
        if columns.shape[1] >= FEWEST_COLUMNS_FOR_PRODUCT:
            return self.product_with(columns)
        sums = self._by_category([_sums(block, columns) for block in self._blocks])
        return sums.reshape(self.categories, *values.shape[1:])

    def _by_category(self, by_code: list[Floats]) -> Floats:
        sums = np.empty((self.categories, by_code[0].shape[1]))
        for block, part in zip(self._blocks, by_code, strict=True):
            sums[block.categories] = block.by_category(part)
        return sums

    def _count(self, first: _Block, second: _Block, weights: Floats | None) -> Floats:
        precision = np.float32 if weights is None and self.rows <= EXACT_IN_SINGLE_PRECISION else float
        return cross_table(first.codes, first.size, second.codes, second.size, weights, precision)

    @property
    def _is_long(self) -> bool:
        return self.rows >= ROWS_FOR_THREADS

    @cached_property
    def _membership(self) -> Any:
        """(fused codes, n), sparse."""
        from scipy.sparse import csc_array

        starts = np.cumsum([0, *(block.size for block in self._blocks)])
        kind: Any = np.int32 if self.rows * len(self._blocks) < 2**31 else np.int64
        codes = np.add(np.array([block.codes for block in self._blocks]).T, starts[:-1], dtype=kind, order="C")
        ends = np.arange(self.rows + 1, dtype=kind) * kind(len(self._blocks))
        return csc_array((np.ones(codes.size), codes.ravel(), ends), shape=(starts[-1], self.rows))

    @cached_property
    def _blocks(self) -> list[_Block]:
        # Crossing two blocks fills size² cells, which must not outnumber the rows.
        largest = min(LARGEST_FUSED_CODE, max(16, isqrt(self.rows)))
        groups: list[list[int]] = []
        room: list[int] = []
        for variable in sorted(range(len(self.sizes)), key=lambda q: -self.sizes[q]):
            place = next((index for index, left in enumerate(room) if left >= self.sizes[variable]), len(room))
            if place == len(room):
                groups.append([])
                room.append(largest)
            groups[place].append(variable)
            room[place] //= self.sizes[variable]
        return [self._fuse(group) for group in groups]

    def _fuse(self, variables: Sequence[int]) -> _Block:
        sizes = [self.sizes[variable] for variable in variables]
        categories = np.concatenate([np.arange(*self.starts[q : q + 2]) for q in variables])
        if len(variables) == 1:
            return _Block(self.codes[variables[0]], categories, sizes[0], None)
        fused = self.codes[variables[0]].astype(np.uint8)
        for variable in variables[1:]:
            fused *= np.uint8(self.sizes[variable])
            fused += self.codes[variable].astype(np.uint8)
        return _Block(fused, categories, prod(sizes), _indicator(tuple(sizes)))


@lru_cache(256)
def _indicator(sizes: tuple[int, ...]) -> Floats:
    codes = np.arange(prod(sizes))
    return np.hstack(
        [np.eye(size, dtype=np.float32)[codes // prod(sizes[q + 1 :]) % size] for q, size in enumerate(sizes)]
    )


def _sums(block: _Block, columns: Floats) -> Floats:
    codes = block.codes.astype(np.intp)
    return np.array([totals(codes, column, block.size) for column in columns.T]).T


def cross_table(
    rows: Ints, row_size: int, columns: Ints, column_size: int, weights: Floats | None, precision: Any = float
) -> Floats:
    """The weighted contingency table of two coded variables, (row_size, column_size)."""
    cells = row_size * column_size
    kind: Any = np.uint16 if max(cells, column_size + 1) <= 2**16 else np.intp
    table = np.zeros(cells, precision)
    for part in chunks(len(rows), 2 * ROWS_AT_ONCE):
        cell = rows[part].astype(kind)
        cell *= kind(column_size)
        np.add(cell, columns[part], out=cell, casting="unsafe")
        # It is quick only when the types match.
        np.add.at(
            table,
            cell.astype(np.intp),
            precision(1) if weights is None else weights[part].astype(precision, copy=False),
        )
    return table.reshape(row_size, column_size)
