"""Columns that only repeat another: in other codes, or with its answers grouped."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from mcadesk.codebook.applying import answered
from mcadesk.core.arrays import Ints
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.columns import Column

FEWEST_COLUMNS = 5
FIRST_ROWS = 2000
"""Nearly every pair is told apart within these, so the other rows are seldom read."""
LEAST_EVIDENCE = 15
"""People outside the commonest answer, beyond one for each answer of the source. With fewer, it may be chance."""


def without_copies(prepared: Prepared, columns: list[Column]) -> list[Column]:
    """Without any that parts the people as an earlier one does. A small table keeps all."""
    if len(columns) < FEWEST_COLUMNS:
        return columns
    uses, first = Counter(column.counts.tobytes() for column in columns), dict[bytes | str, Column]()
    for column in columns:
        codes, key = prepared.variable(column.name).codes, column.counts.tobytes()
        if uses[key] == 1 or column.counts[:-1].sum() < min(LEAST_EVIDENCE, len(codes) / 4):
            first[column.name] = column
        elif column.is_numeric:  # It ranks them alike, as a standard score does.
            first.setdefault(key + codes.tobytes(), column)
        else:
            _, starts, groups = np.unique(codes, return_index=True, return_inverse=True)
            first.setdefault(key + starts[groups].tobytes(), column)
    return list(first.values())


def without_groupings(prepared: Prepared, columns: list[Column], others: Sequence[Column]) -> list[Column]:
    """Without any that follows from a finer one among them, or from one of the `others`."""
    if len(columns) < FEWEST_COLUMNS:
        return columns
    sources = [source for source in (*columns, *others) if not source.is_numeric]
    codes, places = {}, {source: place for place, source in enumerate(sources)}
    for column in sources:
        variable = prepared.variable(column.name)
        codes[column] = np.where(answered(variable), variable.codes, np.int8(-1))

    def follows(column: Column, source: Column) -> bool:
        is_finer = (source.answers, source.share, -places[source]) > (column.answers, column.share, -places[column])
        if not is_finer or column.counts[:-1].sum() < LEAST_EVIDENCE + source.answers:
            return False
        return all(_groups(codes[column][:rows], codes[source][:rows]) for rows in (FIRST_ROWS, None))

    return [c for c in columns if c.is_numeric or not any(follows(c, source) for source in sources)]


def _groups(codes: Ints, source: Ints) -> bool:
    """Whether each answer of the source goes with one code. A gap, which is negative, may go with any."""
    codes, source = codes[codes >= 0], source[codes >= 0]
    if (source < 0).any():
        return False
    group = np.zeros(int(source.max(initial=0)) + 1, dtype=int)
    group[source] = codes
    return np.array_equal(group[source], codes)
