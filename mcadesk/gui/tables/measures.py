"""The figures that a table gives axis by axis, and the columns that each choice of them shows. No Qt here."""

from mcadesk.messages import marked, spoken, tr
from mcadesk.tables.table import Column, Table

ALL, OVERVIEW = "*", "overview"
OVERVIEW_MEASURES, OVERVIEW_AXES = ("coord", "ctr", "cos2"), 3
TITLES = {
    "coord": marked("Coordinates"),
    "ctr": marked("Contributions (%)"),
    "cos2": marked("cos²"),
    "test_value": marked("Test values"),
    "interpretive": marked("Interpretive coordinates"),
    "std_coord": marked("Standard coordinates"),
    "eta2": marked("η²"),
    "r": marked("Correlations"),
    "cosine": marked("Cosines with the global axes"),
    "mean": marked("Means"),
    "variance": marked("Variances"),
    "between": marked("Between variance"),
    "within": marked("Within variance"),
    "deviation": marked("Scaled deviations"),
    "of_cells": marked("Share of the cells' variance (%)"),
    "se": marked("Standard errors"),
    "rank": marked("Ranks"),
    "spanned": marked("Multiple correlations"),
    "correlation": marked("Correlations"),
    "inertia": marked("Inertias"),
    "projected": marked("Places of the answers"),
    "sd": marked("Standard deviations"),
    "low": marked("Interval: from"),
    "high": marked("Interval: to"),
}
COMPANIONS = {
    "dist": ("coord", "cos2", "std_coord"),
    "ctr_cloud": ("ctr",),
    "eta2_plane": ("eta2",),
}
"""Columns that are about no single axis, with the measures that they are shown beside."""


@spoken
def spanner(column: Column) -> str:
    """The title that stands over the column and its fellows on the other axes. Empty if it keeps its own heading."""
    return tr(TITLES[column.measure]) if column.measure in TITLES else ""


def measures_of(table: Table) -> dict[str, str]:
    """The choices with their shown names, the default first. Empty if there is nothing to choose."""
    found: dict[str, str] = {}
    for column in table.columns:
        if column.measure:
            found.setdefault(column.measure, spanner(column) or column.heading)
    if len(found) < 2:
        return {}
    overview = {OVERVIEW: tr("Overview")} if set(OVERVIEW_MEASURES) <= set(found) else {}
    return overview | {ALL: tr("All measures")} | found


def columns_for(table: Table, measure: str) -> list[Column]:
    """The columns before the first measure name and count the rows, so every choice has them."""
    if measure == ALL:
        return list(table.columns)
    first = next(index for index, column in enumerate(table.columns) if column.measure)
    rest = table.columns[first:]
    if measure == OVERVIEW:
        chosen = [c for c in rest if c.measure in OVERVIEW_MEASURES and c.axis <= OVERVIEW_AXES]
    else:
        chosen = [c for c in rest if c.measure == measure or measure in COMPANIONS.get(c.key, ())]
    return [*table.columns[:first], *chosen]
