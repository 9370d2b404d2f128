"""Which rows of a table are shown, and in what order. No Qt here."""

from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Ints, Mask
from mcadesk.study.selection import Selection
from mcadesk.tables.table import Table

SECTION_KEYS = ("axis", "space", "cluster")


@dataclass(frozen=True)
class Arrangement:
    sort_key: str = ""
    descending: bool = False
    section: str | None = None
    """In a table that runs through axes or clusters, the one to show: None for the first, and empty for all."""
    only: Selection | None = None
    measure: str = ""
    """Which columns to show, of those that run through the axes: empty for the table's default."""


def sections_of(table: Table) -> dict[str, str]:
    """The axes or clusters that the table runs through, each with its shown name."""
    first = table.columns[0]
    if first.key not in SECTION_KEYS or len(set(first.values.tolist())) in (1, len(table)):
        return {}
    rows = {str(value): row for row, value in enumerate(first.values.tolist())}
    return {key: first.text(row) if first.decimals is None else f"{first.heading} {key}" for key, row in rows.items()}


def shown_section(table: Table, arrangement: Arrangement) -> str:
    sections = sections_of(table)
    return arrangement.section if arrangement.section in ("", *sections) else next(iter(sections), "")


def arranged(table: Table, arrangement: Arrangement) -> Ints:
    rows = np.arange(len(table))
    if section := shown_section(table, arrangement):
        rows = rows[table.columns[0].values.astype(str) == section]
    if arrangement.only and (marked := rows_in(arrangement.only, table)) is not None:
        rows = rows[marked[rows]]
    column = next((column for column in table.columns if column.key == arrangement.sort_key), None)
    if column is None:
        return rows
    keys = column.sort_keys(rows)
    # Negating, rather than reversing, leaves empty cells last and ties in their order.
    return rows[np.argsort(-keys if arrangement.descending else keys, kind="stable")]


def rows_in(selection: Selection, table: Table) -> Mask | None:
    if table.categories is not None and selection.categories:
        return np.array([key in selection.categories for key in table.categories], dtype=bool)
    if table.individuals is not None and selection.rows is not None:
        return selection.rows[table.individuals]
    return None
