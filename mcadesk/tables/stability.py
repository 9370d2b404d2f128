"""The bootstrap of the categories and of the axes."""

import numpy as np

from mcadesk.core.axes.chance import LEVEL as CHANCE_LEVEL
from mcadesk.core.axes.chance import p_values
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress, part
from mcadesk.study.chance import beyond_chance_among, largest_by_chance
from mcadesk.study.inference.bootstrap import EXPLANATIONS, axis_stability_of, stability_of
from mcadesk.study.inference.robustness import HOLDS, robustness_of, variant_name
from mcadesk.study.results import Results
from mcadesk.tables import glossary
from mcadesk.tables.common import axis_column, role_column, table_of_categories
from mcadesk.tables.table import Table, by_axis, number, p_value, text


def bootstrap(results: Results, progress: Progress) -> Table:
    stability = stability_of(results, progress)
    points, spread = stability.categories, stability.spread
    note = f"{stability.sentence} {tr(EXPLANATIONS[stability.settings.kind])} {stability.absence_sentence()}"
    columns = [
        role_column(points.roles),
        *by_axis(
            "mean",
            marked("Mean on axis {axis}"),
            spread.means,
            3,
            tr("Of the replicates, on the scale of the coordinates."),
        ),
        *by_axis(
            "sd",
            marked("Standard deviation on axis {axis}"),
            spread.deviations,
            3,
            tr("The standard error of the point."),
        ),
        *by_axis("low", marked("95 % interval on axis {axis}: from"), spread.lows),
        *by_axis("high", marked("95 % interval on axis {axis}: to"), spread.highs),
        number("replicates", tr("Replicates"), spread.present, 0, tr("Those in which someone has the category.")),
    ]
    return table_of_categories(results, points.keys, columns, note.strip())


def bootstrap_axes(results: Results, progress: Progress) -> Table:
    axes = axis_stability_of(results, part(progress, 0, 0.8))
    real = np.arange(results.axes) < beyond_chance_among(
        results.steps, results.fit, results.axes, part(progress, 0.8, 1)
    )
    corrected, low, high = np.where(real, axes.intervals(results.eigenvalues, results.sample.variance.freedom), np.nan)
    same = tr("Of the axis with the replicated axis of the same rank, in absolute value.")
    paired = tr("Of the axis with the replicated axis that it is paired with, whatever its rank.")
    return Table(
        [
            axis_column(range(results.axes)),
            number("eigenvalue", tr("Eigenvalue"), results.eigenvalues, 4, tr(glossary.EIGENVALUE)),
            number("mean", tr("Mean of the replicates"), axes.eigenvalues.mean(axis=0), 4),
            number(
                "corrected", tr("Corrected for bias"), corrected, 4, tr("A sample overstates its leading eigenvalues.")
            ),
            number("low", tr("95 % interval: from"), low, 4),
            number("high", tr("95 % interval: to"), high, 4),
            number("correlation", tr("Mean correlation, same rank"), axes.same_rank.mean(axis=0), 3, same),
            number("correlation_paired", tr("Mean correlation, paired"), axes.paired.mean(axis=0), 3, paired),
            number(
                "correlation_worst", tr("5th percentile, paired"), np.quantile(axes.paired, 0.05, axis=0), 3, paired
            ),
            number("swapped", tr("Changes rank (%)"), 100 * axes.swapped.mean(axis=0), 1),
        ],
        tr(
            "From {count:,} replicates, each analysed afresh. The intervals are corrected for bias, and given only "
            "for the axes beyond chance. Correlations are between an axis and the replicated axis of the same rank, "
            "or the one most like it (paired).",
            count=len(axes.paired),
        ),
    )


def chance(results: Results, progress: Progress) -> Table:
    largest = largest_by_chance(results.steps, results.fit, progress)
    p = p_values(results.eigenvalues, largest)
    limit = np.full(results.axes, np.quantile(largest, 1 - CHANCE_LEVEL))
    return Table(
        [
            axis_column(range(results.axes)),
            number("eigenvalue", tr("Eigenvalue"), results.eigenvalues, 4, tr(glossary.EIGENVALUE), p <= CHANCE_LEVEL),
            number("limit", tr("Reached by chance"), limit, 4, tr("One draw in 20 has a first eigenvalue this large.")),
            p_value("p_value", "p", p),
        ],
        tr(
            "Each eigenvalue is compared with the largest that is left when random signs scramble the links between "
            "the questions ({draws} draws). Those beyond chance, with p ≤ 0.05, are in bold. The test is cautious.",
            draws=len(largest),
        ),
    )


def robustness(results: Results, progress: Progress) -> Table:
    found = robustness_of(results, progress)
    paired = tr("With the axis of the changed analysis that is most like it, over the people in both.")
    spanned = tr("With as many axes of the changed analysis as are listed here. High if the axes only turn together.")
    return Table(
        [
            text("change", tr("Change"), [variant_name(results, variant) for variant in found.variants]),
            *by_axis(
                "correlation",
                marked("Correlation, axis {axis}"),
                found.correlations,
                3,
                paired,
                found.correlations < HOLDS,
            ),
            *by_axis("rank", marked("Axis {axis} becomes"), found.ranks.astype(float), 0),
            *by_axis("spanned", marked("Multiple correlation, axis {axis}"), found.spanned, 3, spanned),
        ],
        tr("The analysis is redone with each change. In bold, an axis that does not hold: under {level}.", level=HOLDS),
    )
