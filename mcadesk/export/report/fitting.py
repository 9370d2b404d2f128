"""How a table fits the width of a page: its columns' widths, shared headings, and the panels of a wide one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from unicodedata import east_asian_width

from mcadesk.export.report.journal import Printed
from mcadesk.tables.table import Column

# Widths are in points, for text of 9 points.
PADDING, INSET = 8.5, 8.0
LETTER, CAPITAL, THIN = 4.6, 6.6, 2.9
LONGEST_WORD, WIDEST_TEXT, WIDEST_STUB = 90.0, 135.0, 115.0
MOST_STRETCH = 2.4


@dataclass(frozen=True, eq=False)
class Fitted:
    column: Column
    heading: str
    spanner: str
    """The heading that it shares with its neighbours, such as `Coordinate on axis` over 1, 2 and 3."""
    least: float
    natural: float
    """Wide enough for its cells not to wrap."""
    width: float = 0.0

    @property
    def comfortable(self) -> float:
        return max(self.least, min(self.natural, WIDEST_TEXT))


def text_width(text: str) -> float:
    return sum(
        THIN if c in " .,:;'ijltf()" else 9 if east_asian_width(c) in "WF" else CAPITAL if c.isupper() or c in "mw%<"
        else LETTER
        for c in text
    )  # fmt: skip


def has_stub(table: Printed) -> bool:
    """Whether the names of the groups are short enough for a column. Long ones get rows of their own."""
    if table.groups is None or table.group_rows:
        return False
    return max(map(text_width, set(table.groups.values)), default=0) <= WIDEST_STUB


def panels(table: Printed, room: float) -> list[list[Fitted]]:
    """The columns of each panel. Every panel starts with the stub and the key columns."""
    stub = [table.groups] if table.groups is not None and has_stub(table) else []
    fitted = _fitted([*stub, *table.columns])
    if table.levels:  # Long questions wrap before the figures beside them are packed tight.
        fitted[1:] = [replace(each, natural=each.natural + PADDING) for each in fitted[1:]]
    count = len(stub) + table.key_columns
    keys, others = fitted[:count], fitted[count:]
    if _need(keys) > 0.6 * room:
        scale = 0.6 * room / _need(keys)
        keys = [replace(each, least=each.comfortable * scale, natural=each.comfortable * scale) for each in keys]
    if sum(min(each.comfortable, 1.5 * each.least) for each in fitted) <= room:
        return [_spread(fitted, room)]
    free = room - _need(keys)
    found: list[list[Fitted]] = [[]]
    for _, grouped in groupby(others, lambda each: family_of(each.column)):
        family = list(grouped)
        for block in [family] if _need(family) <= free else [[each] for each in family]:
            if found[-1] and _need(found[-1]) + _need(block) > free:
                found.append([])
            found[-1] += block
    return [_spread([*keys, *panel], room) for panel in found]


def _need(columns: Sequence[Fitted]) -> float:
    return sum(each.comfortable for each in columns)


def family_of(column: Column) -> tuple[str, bool]:
    """The same for the columns that give one measure on several axes, and for no others."""
    return column.measure or column.key, bool(column.axis)


def _fitted(columns: Sequence[Column]) -> list[Fitted]:
    found = []
    for _, grouped in groupby(columns, family_of):
        family = list(grouped)
        shared = _spanner(family[0]) if len(family) > 1 and family[0].axis else ""
        for column in family:
            heading = str(column.axis) if shared else column.heading.replace(" (%)", "\N{NO-BREAK SPACE}(%)")
            found.append(_measured(column, heading, shared, len(family)))
    return found


def _spanner(column: Column) -> str:
    """Its heading without the number of its axis."""
    return re.sub(rf"\s*\b{column.axis}\b", "", column.heading, count=1)


def _measured(column: Column, heading: str, spanner: str, sharing: int) -> Fitted:
    rows, padding = len(column.values), PADDING + INSET * (column.decimals is None)
    cells = {column.text(row)[:300] for row in (*range(0, rows, rows // 500 + 1), *range(rows)[-1:])}
    widest = max(map(text_width, cells), default=0)
    words = [word for cell in cells for word in cell.split()] if column.decimals is None else []
    word = min(max(map(text_width, words), default=widest), LONGEST_WORD)
    above = max(map(text_width, heading.split(" ")), default=0), min(text_width(heading) / 2.6, LONGEST_WORD)
    least = max(word, min(max(above), LONGEST_WORD), text_width(spanner) / sharing / 2) + padding
    return Fitted(column, heading, spanner, least, max(least, widest + padding))


def _spread(columns: Sequence[Fitted], room: float) -> list[Fitted]:
    """Sets the widths: text wraps as far as it must, and spare room is shared out up to MOST_STRETCH."""
    least, natural = sum(each.least for each in columns), sum(each.natural for each in columns)
    if natural <= room:
        spare = (min(room, natural * MOST_STRETCH) - natural) / len(columns)
        return [replace(each, width=each.natural + spare) for each in columns]
    if least >= room:
        return [replace(each, width=each.least * room / least) for each in columns]
    low, high = 0.0, room
    for _ in range(20):  # The widest columns give way first: find the cap under which all fit.
        cap = (low + high) / 2
        low, high = (cap, high) if sum(max(e.least, min(e.natural, cap)) for e in columns) <= room else (low, cap)
    return [replace(each, width=max(each.least, min(each.natural, low))) for each in columns]
