"""Columns that several tables have."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mcadesk.core.arrays import Floats, Ints, Mask
from mcadesk.messages import marked, tr
from mcadesk.study.categories import Categories
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results
from mcadesk.tables import glossary
from mcadesk.tables.table import Column, Table, by_axis, number, text, weight_decimals


def variable_columns(results: Results, names: Sequence[str], brief: bool = False) -> list[Column]:
    """Each variable's name, and its short name or else its wording. `brief` drops a battery's stem from a wording."""
    dataset, prepared = results.dataset, results.prepared

    def label(name: str) -> str:
        wording = prepared.wording(name) if brief else dataset[name].label if name in dataset else ""
        short = prepared.entry(name).short
        # A table has room for the words that a short name cuts out.
        return wording if short in ("", name) or (wording and "…" in short) else short

    wording = {name: prepared.recode(name).label or label(name) for name in set(names)}
    labels = [text("label", tr("Question"), [wording[name] for name in names])] if any(wording.values()) else []
    return [text("variable", tr("Variable"), names), *labels]


def category_columns(results: Results, keys: Sequence[CategoryKey]) -> list[Column]:
    variables = variable_columns(results, [variable for variable, _ in keys])
    return [*variables, text("category", tr("Category"), [category for _, category in keys])]


def table_of_categories(
    results: Results, keys: Sequence[CategoryKey], columns: list[Column], note: str, first: Sequence[Column] = ()
) -> Table:
    """A row for each key, linked to the maps. It is named by the `first` columns, its variable and its category."""
    names = [*first, *category_columns(results, keys)]
    return Table([*names, *columns], note, len(names), keys)


def under_headings(results: Results, names: Sequence[str]) -> dict[str, list[str]]:
    """The variables by heading, with the others last. Without any heading, the one key is empty."""
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(results.recipe.heading(name), []).append(name)
    if len(groups) > 1 and "" in groups:
        groups.setdefault(tr("Other variables"), []).extend(groups.pop(""))
    return groups


def heading_columns(headings: Sequence[str]) -> list[Column]:
    return [text("heading", tr("Heading"), headings)] if any(headings) else []


def weight_column(results: Results, categories: Categories) -> Column:
    heading = tr("Weighted count") if results.recipe.has_survey_weights else tr("Count")
    return number("weight", heading, categories.weights, weight_decimals(categories.weights))


def role_column(roles: Sequence[str] | NDArray[Any]) -> Column:
    return text("role", tr("Role"), roles, tr(glossary.ROLE))


def coordinate_columns(values: Floats, decimals: int = 3) -> list[Column]:
    return by_axis("coord", marked("Coordinate on axis {axis}"), values, decimals, tr(glossary.COORDINATE))


def contribution_columns(values: Floats, strong: Mask | None = None) -> list[Column]:
    return by_axis("ctr", marked("Contribution to axis {axis} (%)"), values, 1, tr(glossary.CONTRIBUTION), strong)


def mean_columns(values: Floats) -> list[Column]:
    return by_axis("mean", marked("Mean on axis {axis}"), values, 3, tr(glossary.MEAN_POINT))


def position_columns(coordinates: Floats, variances: Floats, distances: Floats) -> list[Column]:
    """Standard coordinates, from principal ones, and distances to the centre."""
    standard = coordinates / np.sqrt(variances)
    heading = marked("Standard coordinate on axis {axis}")
    return [
        *by_axis("std_coord", heading, standard, 3, tr(glossary.STANDARD_COORDINATE)),
        number("dist", tr("Distance to the centre"), distances, 3, tr(glossary.DISTANCE)),
    ]


def axis_column(axes: Sequence[int] | Ints) -> Column:
    """From axes counted from 0."""
    return number("axis", tr("Axis"), np.array(axes, dtype=int) + 1, 0)


def answer_columns(results: Results, rows: Ints) -> list[Column]:
    """What a few respondents answered to each active and supplementary variable."""
    factors = [results.prepared.factor(name) for name in (*results.table.spans, *results.recipe.supplementary)]
    return [
        text(f"answer_{f.name}", results.prepared.title(f.name), [f.categories[code] for code in f.codes[rows]])
        for f in factors
    ]


def row_columns(results: Results, rows: Ints) -> list[Column]:
    columns = [number("row", tr("Row"), rows + 1, 0, tr("The row of the data, counted from 1."))]
    if name := results.dataset.row_label:
        variable = results.dataset[name]
        columns.append(text("label", name, np.array([*variable.categories, ""], dtype=object)[variable.codes[rows]]))
    return columns
