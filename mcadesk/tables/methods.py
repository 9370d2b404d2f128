"""The tables, and the columns of other tables, that only some methods have."""

from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Ints
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.study.chance import BATCHES
from mcadesk.study.inference.constraint_test import constraint_p_value
from mcadesk.study.interpretation.partial_points import partial_means
from mcadesk.study.methods.base import Capability
from mcadesk.study.methods.giving import GivesConstraint, GivesImputation, GivesPartialPoints, GivesQuality
from mcadesk.study.results import Results
from mcadesk.tables import glossary
from mcadesk.tables.common import category_columns, mean_columns, row_columns, variable_columns
from mcadesk.tables.table import Column, Table, by_axis, number, p_value, text


def fit(results: Results, progress: Progress) -> Table:
    explained, total = results.fit.split
    inertias = np.array([explained, total - explained, total])
    columns = [
        text("part", tr("Part"), ["explained", "residual", "total"]),
        number("inertia", tr("Inertia"), inertias, 4),
        number("percent", tr("Share (%)"), 100 * inertias / total, 1),
    ]
    if results.provides(Capability.CONSTRAINT):
        columns.append(p_value("p_value", "p", [constraint_p_value(results, progress), np.nan, np.nan]))
        note = marked("The variance that the constraints predict. The test gives them random signs, {draws} times.")
        return Table(columns, tr(note, draws=sum(BATCHES)))
    notes = [tr("Of the inertia of the cross-tables of different questions, what all the axes together reproduce.")]
    if not results.fit_as(GivesQuality).is_unique:
        notes.append(tr("This solution is not unique: another fits as well. List fewer axes, or add questions."))
    return Table(columns, " ".join(notes))


def category_extras(results: Results) -> list[Column]:
    if not results.provides(Capability.QUALITY):
        return []
    qualities = dict(zip(results.table.keys, results.fit_as(GivesQuality).qualities, strict=True))
    tip = tr("The share of its links with the other questions that the axes reproduce.")
    return [number("quality", tr("Quality"), [qualities.get(key, np.nan) for key in results.categories.keys], 3, tip)]


def individual_extras(results: Results, rows: Ints) -> list[Column]:
    if not results.provides(Capability.CONSTRAINT):
        return []
    projected = results.fit_as(GivesConstraint).projected(results.solution, results.axes)[rows]
    return by_axis(
        "projected", marked("Answers on axis {axis}"), projected, 3, tr("Where the person's actual answers fall.")
    )


def heading_extras(results: Results) -> list[Column]:
    if not results.provides(Capability.PARTIAL_POINTS):
        return []
    balanced = results.fit_as(GivesPartialPoints)
    figures = balanced.heading_figures(results.axes)
    tips = (
        tr("Of the heading's own analysis. Its variables are divided by it."),
        tr("How alike its cloud is to the whole, from 0 to 1."),
        tr("Its coordinate on the map of headings: 1 if the axis is its own first axis."),
        tr("Of the axis with the people's points by this heading alone."),
    )
    return [
        number("first_eigenvalue", tr("First eigenvalue"), balanced.first_eigenvalues, 3, tips[0]),
        number("rv", tr("RV with the whole"), figures.rv_with_whole, 3, tips[1]),
        *by_axis("inertia", marked("Inertia on axis {axis}"), figures.inertias, 3, tips[2]),
        *by_axis("cos2", marked("cos² on axis {axis}"), figures.cos2, 3, tr(glossary.COS2)),
        *by_axis("correlation", marked("Correlation with axis {axis}"), figures.correlations, 3, tips[3]),
    ]


def heading_pairs(results: Results, progress: Progress) -> Table:
    balanced = results.fit_as(GivesPartialPoints)
    figures, names = balanced.heading_figures(1), np.array(balanced.headings, dtype=object)
    return Table(
        [
            text("heading", tr("Heading"), np.repeat(names, len(names))),
            text("other", tr("Other heading"), np.tile(names, len(names))),
            number("lg", "Lg", figures.lg.ravel(), 3, tr("How many dimensions the two have in common.")),
            number("rv", "RV", figures.rv.ravel(), 3, tr("How alike their clouds are, from 0 to 1.")),
        ],
        key_columns=2,
    )


def partial_categories(results: Results, progress: Progress) -> Table:
    headings, means = results.fit_as(GivesPartialPoints).headings, partial_means(results)
    points = results.categories[np.repeat(np.arange(len(means)), len(headings))]
    keys = [*category_columns(results, points.keys), text("heading", tr("Heading"), headings * len(means))]
    note = tr("Where each heading alone puts the people of a category. The mean over the headings is its mean point.")
    return Table([*keys, *mean_columns(means.reshape(-1, results.axes))], note, len(keys), points.keys)


def partial_individuals(results: Results, progress: Progress) -> Table:
    balanced, placed = results.fit_as(GivesPartialPoints), np.flatnonzero(results.sample.placed)
    points = [balanced.partial_points(h, results.solution, results.axes)[placed] for h in range(len(balanced.headings))]
    rows, names = np.repeat(placed, len(points)), np.tile(np.array(balanced.headings, dtype=object), len(placed))
    keys = [*row_columns(results, rows), text("heading", tr("Heading"), names)]
    columns = by_axis("coord", marked("Coordinate on axis {axis}"), np.hstack(points).reshape(len(rows), -1), 3)
    return Table([*keys, *columns], tr("Where each heading alone puts each person."), len(keys), individuals=rows)


def imputed(results: Results, progress: Progress) -> Table:
    method = results.fit_as(GivesImputation)
    rows, categories, values = method.imputed_cells()
    names = np.array(results.table.keys, dtype=object)[categories]
    keys = [
        *row_columns(results, rows),
        # The rows' own names may have the key `label`.
        *(
            replace(c, key="question") if c.key == "label" else c
            for c in variable_columns(results, names[:, 0].tolist())
        ),
        text("category", tr("Category"), names[:, 1]),
    ]
    note = tr(
        "{share:.1f} % of the active answers were imputed (axes used: {axes}). The values of a gap add up to 1, and "
        "are not probabilities: they can fall outside 0 to 1.",
        share=100 * method.imputed_share,
        axes=method.settings.axes,
    )
    return Table([*keys, number("value", tr("Imputed value"), values)], note, len(keys), individuals=rows)
