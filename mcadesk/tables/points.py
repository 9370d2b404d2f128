"""The points of the two clouds, and the variables that they belong to."""

from collections.abc import Sequence

import numpy as np

from mcadesk.core.arrays import Floats, ratio
from mcadesk.core.axes.interpretation import above_average, interpretive_coordinates
from mcadesk.core.axes.solution import individual_contributions
from mcadesk.errors import listing
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.study.distances import distances_to_centre
from mcadesk.study.inference.axis_tests import category_test_values, correlations_of, eta2_of
from mcadesk.study.interpretation.landmarks import landmarks_of
from mcadesk.study.interpretation.subclouds import unseen_answers
from mcadesk.study.labels import answer_label
from mcadesk.study.results import Results
from mcadesk.study.wording import gaps_treated, respondents_of
from mcadesk.tables import glossary
from mcadesk.tables.common import (
    answer_columns,
    axis_column,
    contribution_columns,
    coordinate_columns,
    position_columns,
    role_column,
    row_columns,
    table_of_categories,
    variable_columns,
    weight_column,
)
from mcadesk.tables.methods import category_extras, heading_extras, individual_extras
from mcadesk.tables.table import Column, Table, by_axis, number, text


def frequencies(results: Results, progress: Progress) -> Table:
    points = results.categories
    columns = [role_column(points.roles)]
    if results.recipe.has_survey_weights or gaps_treated(results) == "imputed":
        counts = respondents_of(results, points).astype(int)
        columns.append(number("rows", tr("Respondents"), counts, 0, tr("Without weights.")))
    columns += [weight_column(results, points), number("percent", tr("Share (%)"), 100 * points.shares, 1)]
    return table_of_categories(results, points.keys, columns, results.sample.account())


def categories(results: Results, progress: Progress) -> Table:
    points = results.categories
    strong = above_average(points.contributions, points.average_contributions[:, None])
    columns = [
        role_column(points.roles),
        weight_column(results, points),
        *coordinate_columns(points.coordinates),
        *contribution_columns(points.contributions, strong),
        *by_axis("cos2", marked("cos² on axis {axis}"), points.cos2, 3, tr(glossary.COS2)),
    ]
    note = tr(glossary.BOLD)
    if results.has_individuals:
        interpretive = interpretive_coordinates(points.coordinates, points.contributions, results.eigenvalues)
        columns += by_axis(
            "test_value",
            marked("Test value on axis {axis}"),
            category_test_values(results, points),
            1,
            tr(glossary.TEST_VALUE),
        )
        columns += by_axis(
            "interpretive", marked("Interpretive coordinate {axis}"), interpretive, 2, tr(glossary.INTERPRETIVE)
        )
        if np.ptp(results.fit.shares):
            note = tr("Contributions above the average, which is in proportion to the variable's weight, are in bold.")
        elif points.active.any():
            note = tr(
                "Contributions above the average, {average:.2f} %, are in bold.",
                average=np.nanmax(points.average_contributions),
            )
        note += f" {tr(glossary.DESCRIPTIVE)}"
    if results.class_specific:
        note += " " + tr(
            "In a class, passive and supplementary categories are on another scale: compare their mean points."
        )
    cloud = number(
        "ctr_cloud", tr("Contribution to the cloud (%)"), points.cloud_contributions, 1, tr(glossary.CLOUD_CONTRIBUTION)
    )
    columns += [cloud, *position_columns(points.coordinates, results.eigenvalues, distances_to_centre(results, points))]
    return table_of_categories(results, points.keys, [*columns, *category_extras(results)], note)


def variables(results: Results, progress: Progress) -> Table:
    names = [*results.table.spans, *results.recipe.supplementary]
    keys = variable_columns(results, names)
    columns = [*keys, text("role", tr("Role"), [results.recipe.role(name) for name in names])]
    if results.has_individuals:
        columns += by_axis(
            "eta2",
            marked("η² on axis {axis}"),
            np.array([eta2_of(results, name) for name in names]),
            3,
            tr(glossary.ETA2),
        )
    return Table([*columns, *_of_variables(results, names)], tr(glossary.BOLD), len(keys))


def headings(results: Results, progress: Progress) -> Table:
    groups: dict[str, tuple[str, ...]] = {}
    for name in results.table.names:
        heading = results.recipe.heading(name) or tr("(no heading)")
        if not results.has_individuals:
            is_row = results.table.side_of(name) == results.table.sides[0]
            heading = tr("{heading} (rows)", heading=heading) if is_row else tr("{heading} (columns)", heading=heading)
        groups[heading] = (*groups.get(heading, ()), name)
    sizes = number("variables", tr("Active variables"), [len(members) for members in groups.values()], 0)
    contributions = _contributions(results, list(groups.values()), [1.0] * len(groups))
    columns = [text("heading", tr("Heading"), list(groups)), sizes, *contributions, *heading_extras(results)]
    return Table(columns, tr(glossary.BOLD))


def _of_variables(results: Results, names: Sequence[str]) -> list[Column]:
    """Those among them that are active are set against all the active variables."""
    spans = results.table.all_spans
    others = [name for name in spans if name not in names]
    weights = [float(results.fit.shares[spans[name].start]) if name in spans else 0.0 for name in (*names, *others)]
    return _contributions(results, [(name,) for name in (*names, *others)], weights, len(names))


def _contributions(
    results: Results, groups: list[tuple[str, ...]], weights: list[float], shown: int | None = None
) -> list[Column]:
    """Summed over each group of variables: to every axis, then to the cloud. `weights` share out the average."""
    spans = results.table.all_spans
    each = np.column_stack([results.listed.all_contributions[:, : results.axes], results.solution.cloud_contributions])
    sums: Floats = np.full((len(groups), results.axes + 1), np.nan)
    for index, members in enumerate(groups):
        if members[0] in spans:
            sums[index] = sum(each[spans[name]].sum(axis=0) for name in members)
    side = np.array([members[0] in spans and results.table.side_of(members[0]).start > 0 for members in groups]) * 1
    average = 100 * ratio(weights, np.bincount(side, weights)[side])
    sums, strong = sums[:shown], (sums[:, :-1] > average[:, None] * (1 + 1e-9))[:shown]
    return [
        *contribution_columns(sums[:, :-1], strong),
        number("ctr_cloud", tr("Contribution to the cloud (%)"), sums[:, -1], 1, tr(glossary.CLOUD_CONTRIBUTION)),
    ]


def correlations(results: Results, progress: Progress) -> Table:
    names = results.recipe.all_numeric
    keys = variable_columns(results, names)
    values = np.array([correlations_of(results, name) for name in names])
    columns = by_axis("r", marked("Correlation with axis {axis}"), values, 3, tr(glossary.CORRELATION))
    if results.recipe.active_numeric:
        roles = text(
            "role", tr("Role"), ["active" if results.recipe.role(n) == "active" else "supplementary" for n in names]
        )
        columns = [roles, *columns, *_of_variables(results, names)]
    return Table([*keys, *columns], key_columns=len(keys))


def individuals(results: Results, progress: Progress) -> Table:
    cloud, sample = results.individuals, results.sample
    rows = np.flatnonzero(sample.placed)
    placed = slice(None) if len(rows) == len(sample.placed) else rows
    contributions = individual_contributions(cloud.coordinates, sample.weights, results.variances)[placed]
    supplementary = ~sample.analysed[placed]
    keys = row_columns(results, rows)
    columns = list(keys)
    if supplementary.any():
        contributions[supplementary] = np.nan
        columns.append(text("role", tr("Role"), np.array(["active", "supplementary"], dtype=object)[supplementary * 1]))
    columns += [
        *coordinate_columns(cloud.coordinates[placed]),
        *by_axis(
            "ctr",
            marked("Contribution to axis {axis} (%)"),
            contributions,
            3,
            tr("The percentage of the axis's variance due to it."),
        ),
        *by_axis("cos2", marked("cos² on axis {axis}"), cloud.cos2[placed], 3, tr(glossary.COS2)),
        *position_columns(cloud.coordinates[placed], results.variances, np.sqrt(cloud.squared_distances[placed])),
        *individual_extras(results, rows),
    ]
    unseen = [answer_label(variable, category) for variable, category in unseen_answers(results)]
    note = (
        tr("Given only by supplementary rows, and so passive: {answers}.", answers=listing(unseen, 20))
        if unseen
        else ""
    )
    return Table(columns, note, len(keys), individuals=rows)


def landmarks(results: Results, progress: Progress) -> Table:
    found = landmarks_of(results, progress)
    rows, axes = np.array([each.row for each in found]), [each.axis for each in found]
    return Table(
        [
            axis_column(axes),
            text("side", tr("Side"), [each.side for each in found]),
            text("kind", tr("Landmark"), [f"most {each.kind}" for each in found]),
            *row_columns(results, rows),
            number("coord", tr("Coordinate"), results.individuals.coordinates[rows, axes]),
            *answer_columns(results, rows),
        ],
        tr(
            "The most extreme lie farthest out on the axis; the most typical lie nearest to the mean point of their "
            "side."
        ),
        key_columns=4,
        individuals=rows,
    )
