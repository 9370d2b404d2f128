"""Groups and waves side by side."""

import numpy as np

from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.study.interpretation.paths import wave_points
from mcadesk.study.interpretation.repetition import repeated_analyses
from mcadesk.study.results import Results
from mcadesk.tables.axes import SAME_AXIS
from mcadesk.tables.common import (
    axis_column,
    category_columns,
    contribution_columns,
    coordinate_columns,
    mean_columns,
)
from mcadesk.tables.table import Table, by_axis, number, text


def group_axes(results: Results, progress: Progress) -> Table:
    found, axes = repeated_analyses(results, progress), results.axes
    cosines = np.vstack([group.cosines for group in found.groups])
    tip = tr("Of the group's axis with this axis of the whole analysis. Near 1, they are the same axis.")
    return Table(
        [
            text("group", tr("Group"), [group.name for group in found.groups for _ in range(axes)]),
            axis_column(list(range(axes)) * len(found.groups)),
            number("n", tr("People"), np.repeat([group.people for group in found.groups], axes), 0),
            number("eigenvalue", tr("Eigenvalue"), np.concatenate([group.eigenvalues for group in found.groups]), 4),
            *by_axis("cosine", marked("Cosine with axis {axis}"), cosines, 3, tip, np.abs(cosines) >= SAME_AXIS),
        ],
        found.sentence,
        key_columns=2,
    )


def group_categories(results: Results, progress: Progress) -> Table:
    found, table = repeated_analyses(results, progress), results.table
    lines, keys = np.flatnonzero(results.solution.all_masses), [*table.keys, *((n.name, "") for n in table.numbers)]
    groups = text("group", tr("Group"), [group.name for group in found.groups for _ in lines])
    names = [groups, *category_columns(results, [keys[line] for line in lines] * len(found.groups))]
    coordinates = np.vstack([group.coordinates[lines] for group in found.groups])
    contributions = np.vstack([group.contributions[lines] for group in found.groups])
    columns = [*names, *coordinate_columns(coordinates), *contribution_columns(contributions)]
    return Table(columns, found.sentence, len(names))


def paths(results: Results, progress: Progress) -> Table:
    points = wave_points(results)
    keys = [
        *([text("group", tr("Group"), points.groups)] if any(points.groups) else []),
        text("wave", tr("Wave"), points.waves),
    ]
    return Table(
        [
            *keys,
            text("role", tr("Role"), ["supplementary" if each else "active" for each in points.is_supplementary]),
            number("n", tr("People"), points.people, 0),
            *mean_columns(points.means),
            *by_axis("se", marked("Standard error on axis {axis}"), points.standard_errors, 4),
        ],
        tr("Supplementary waves are placed on the axes of the others, and have their own weights."),
        len(keys),
    )
