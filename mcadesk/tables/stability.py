"""The bootstrap of the categories and of the axes."""

import numpy as np

from mcadesk.progress import Progress
from mcadesk.study.inference.bootstrap import EXPLANATIONS, LEVEL, axis_stability_of, stability_of
from mcadesk.study.results import Results
from mcadesk.tables import glossary
from mcadesk.tables.common import axis_column, category_columns
from mcadesk.tables.table import Table, by_axis, number, text

PERCENT = f"{100 * LEVEL:g} %"


def bootstrap(results: Results, progress: Progress) -> Table:
    stability = stability_of(results, progress)
    points, spread = stability.categories, stability.spread
    keys = category_columns(results, points)
    note = f"{stability.sentence} {EXPLANATIONS[stability.settings.kind]} {stability.absence_sentence()}"
    return Table(
        [
            *keys,
            text("role", "Role", points.roles, glossary.ROLE),
            *by_axis("mean", "Mean on axis {}", spread.means, 3, "Of the replicates, on the scale of the coordinates."),
            *by_axis("sd", "Standard deviation on axis {}", spread.deviations, 3, "The standard error of the point."),
            *by_axis("low", f"{PERCENT} interval on axis {{}}: from", spread.lows),
            *by_axis("high", f"{PERCENT} interval on axis {{}}: to", spread.highs),
            number("replicates", "Replicates", spread.present, 0, "Those in which someone has the category."),
        ],
        note.strip(),
        len(keys),
        points.keys,
    )


def bootstrap_axes(results: Results, progress: Progress) -> Table:
    axes = axis_stability_of(results, progress)
    low, high = np.quantile(axes.eigenvalues, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0)
    same = "Of the axis with the replicated axis of the same rank, in absolute value."
    paired = "Of the axis with the replicated axis that it is paired with, whatever its rank."
    return Table(
        [
            axis_column(range(results.axes)),
            number("eigenvalue", "Eigenvalue", results.eigenvalues, 4, glossary.EIGENVALUE),
            number("mean", "Mean of the replicates", axes.eigenvalues.mean(axis=0), 4),
            number("low", f"{PERCENT} interval: from", low, 4),
            number("high", f"{PERCENT} interval: to", high, 4),
            number("correlation", "Mean correlation, same rank", axes.same_rank.mean(axis=0), 3, same),
            number("correlation_paired", "Mean correlation, paired", axes.paired.mean(axis=0), 3, paired),
            number("correlation_worst", "Paired, worst 5 %", np.quantile(axes.paired, 0.05, axis=0), 3, paired),
            number("swapped", "Changes rank (%)", 100 * axes.swapped.mean(axis=0), 1),
        ],
        f"From {len(axes.paired):,} replicates, each analysed afresh. The intervals are percentiles. Resampling "
        "inflates the leading eigenvalues, most of all where they are close, so an interval can miss its own estimate.",
    )
