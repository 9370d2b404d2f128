"""The two tables that an article prints: the active categories, and the supplementary ones."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.core.axes.interpretation import above_average
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.study.inference.axis_tests import correlations_of, eta2_of
from mcadesk.study.results import Results
from mcadesk.study.wording import case_count, gaps_treated, respondents_of
from mcadesk.tables import glossary
from mcadesk.tables.common import (
    contribution_columns,
    coordinate_columns,
    heading_columns,
    role_column,
    table_of_categories,
    under_headings,
    variable_columns,
)
from mcadesk.tables.table import Column, Table, by_axis, number, text, weight_decimals

VARIABLE_TOTAL, HEADING_TOTAL = marked("variable total"), marked("heading total")
"""The roles of the rows of subtotals."""


class _Line(NamedTuple):
    variable: str
    category: str
    role: str
    contributions: Floats
    sides: Floats
    """On each axis, the sign of its coordinate if it contributes more than the average, and otherwise 0."""
    cases: float = np.nan
    share: float = np.nan


def active(results: Results, progress: Progress) -> Table:
    """By heading and variable, each followed by its subtotal. An active number has one row."""
    axes, found = results.interpreted, []
    for heading, names in under_headings(results, results.table.names).items():
        lines = [line for name in names for line in _lines_of(results, name)]
        if heading:
            parts = [line for line in lines if line.role != VARIABLE_TOTAL]
            lines.append(_total("", tr("Total: {heading}", heading=heading), HEADING_TOTAL, parts))
        found += [(heading, line) for line in lines if axes or line.role not in (VARIABLE_TOTAL, HEADING_TOTAL)]
    headings, lines = [heading for heading, _ in found], [line for _, line in found]
    variables, categories, roles, contributions, sides, cases, shares = map(list, zip(*lines, strict=True))
    keys = [*heading_columns(headings), *variable_columns(results, variables)]
    keys.append(text("category", tr("Category"), categories))
    marks = np.array(sides, dtype=int)
    by_axes = contribution_columns(np.array(contributions)[:, :axes], marks != 0)
    columns = [
        *keys,
        role_column(roles),
        *_size_columns(np.array(cases), np.array(shares)),
        *(replace(column, sides=marks[:, column.axis - 1]) for column in by_axes),
    ]
    links = [(line.variable, line.category) if line.share >= 0 else None for line in lines]
    return Table(columns, f"{_sizes_note(results)} {_bold_note(results)}", len(keys), links)


def supplementary(results: Results, progress: Progress) -> Table:
    """A variable's η² stands on the row of its first category."""
    axes, points = results.interpreted, results.categories[results.categories.roles == "supplementary"]
    explained = np.full((len(points), axes), np.nan)
    for factor, own in points.by_factor():
        explained[own.argmax()] = eta2_of(results, factor.name)[:axes]
    columns = [
        *_size_columns(respondents_of(results, points), points.shares),
        *coordinate_columns(points.coordinates[:, :axes], 2),
        *by_axis("eta2", marked("η² on axis {axis}"), explained, 3, tr(glossary.ETA2)),
    ]
    notes = [_sizes_note(results)]
    if not axes:
        notes.append(tr("No axis is beyond chance, so no coordinates are given."))
    else:
        notes.append(tr("η² is the share of an axis's variance that lies between the categories of the variable."))
        if results.class_specific:
            notes.append(tr("In a class, these coordinates are on another scale than those of the active categories."))
    return table_of_categories(results, points.keys, columns, " ".join(notes))


def _lines_of(results: Results, name: str) -> Iterator[_Line]:
    if name not in results.table.spans:
        own = results.listed.all_contributions[results.table.all_spans[name].start, : results.axes]
        strong = above_average(own, results.fit.average_contribution(name))
        yield _Line(name, tr("(number)"), "active", own, np.where(strong, np.sign(correlations_of(results, name)), 0))
        return
    points = results.categories_of(name)
    strong = above_average(points.contributions, points.average_contributions[:, None])
    sides, cases = np.where(strong, np.sign(points.coordinates), 0), respondents_of(results, points)
    lines = [
        _Line(name, points.names[k], points.roles[k], points.contributions[k], sides[k], cases[k], points.shares[k])
        for k in np.argsort(~points.active, kind="stable")
    ]
    yield from lines
    yield _total(name, tr("Total"), VARIABLE_TOTAL, lines)


def _total(variable: str, title: str, role: str, lines: list[_Line]) -> _Line:
    sums = np.nansum([line.contributions for line in lines], axis=0)
    return _Line(variable, title, role, sums, np.zeros(len(sums)))


def _size_columns(cases: Floats, shares: Floats) -> list[Column]:
    decimals = weight_decimals(np.nan_to_num(cases))
    return [
        number("n", "n", cases, decimals, tr("The number of cases, without survey weights.")),
        number("percent", "%", 100 * shares, 1, tr("The share of all cases, with their weights.")),
    ]


def _sizes_note(results: Results) -> str:
    weighted = marked("n = {size:,.0f}. Counts are unweighted; percentages are weighted.")
    note = tr(weighted if results.recipe.has_survey_weights else marked("n = {size:,.0f}."), size=case_count(results))
    imputed = tr("Counts leave out imputed answers; percentages include them.")
    return f"{note} {imputed}" if gaps_treated(results) == "imputed" else note


def _bold_note(results: Results) -> str:
    if not results.interpreted:
        return tr("No axis is beyond chance, so no contributions are given.")
    averages = results.categories.average_contributions[results.categories.active]
    if results.table.numbers or not np.allclose(averages, averages[0]):
        return tr("Contributions above the average are in bold, with their side of the axis.")
    return tr(
        "Contributions above the average ({average:.2f} %) are in bold, with their side of the axis.",
        average=averages[0],
    )
