"""Tables with a row for each axis."""

import numpy as np

from mcadesk.core.solution import axis_cosines
from mcadesk.errors import counted
from mcadesk.messages import tr
from mcadesk.progress import Progress
from mcadesk.study.interpretation.comparison import whole_cloud
from mcadesk.study.interpretation.outline import NO_AXIS, axis_outline
from mcadesk.study.labels import labels_of
from mcadesk.study.methods.base import Capability
from mcadesk.study.results import Results
from mcadesk.study.wording import threshold_name
from mcadesk.tables import glossary
from mcadesk.tables.common import axis_column
from mcadesk.tables.table import Table, by_axis, number, text


def eigenvalues(results: Results, progress: Progress) -> Table:
    results.test_axes(progress)
    values, rates = results.solution.eigenvalues, results.rates
    columns = [
        axis_column(range(len(values))),
        number("eigenvalue", "Eigenvalue", values, 4 if values[0] > 0.01 else 6, glossary.EIGENVALUE),
        number("percent", "Variance (%)", rates.percent, 1, glossary.PERCENT),
        number("cumulative_percent", "Cumulative variance (%)", rates.percent.cumsum(), 1),
    ]
    note = f"Total variance {results.solution.total_variance:.4f}."
    note += f" Suggested: {counted(results.suggested, 'axis', 'axes')}."
    if results.interpreted != results.suggested:
        note += f" Interpreted, by choice: {results.interpreted}."
    if rates.modified is not None:
        columns += [
            number("modified_rate", "Benzécri's modified rate (%)", rates.modified, 1, glossary.MODIFIED_RATE),
            number("cumulative_modified_rate", "Cumulative modified rate (%)", rates.modified.cumsum(), 1),
        ]
        note += f" Modified rates count what exceeds {threshold_name(results)} ({rates.threshold:.4f})."
    if rates.greenacre is not None:
        columns.append(number("greenacre_rate", "Greenacre's rate (%)", rates.greenacre, 1, glossary.GREENACRE_RATE))
    if results.provides(Capability.MODIFIED_RATES) and not results.class_specific:
        tip = "λ²: the eigenvalue of the same axis in the correspondence analysis of the Burt table."
        columns.append(number("burt_eigenvalue", "Burt eigenvalue", values**2, 4, tip))
    return Table(columns, note)


def reading(results: Results, progress: Progress) -> Table:
    results.test_axes(progress)
    axes = range(results.interpreted)
    readings = [axis_outline(results, axis).as_text(in_full=False) for axis in axes]
    note = tr("Built by rule from the contributions. It is a start for your interpretation.")
    return Table([axis_column(axes), text("reading", tr("Reading"), readings)], note if readings else tr(NO_AXIS))


def conventions(results: Results, progress: Progress) -> Table:
    """Each row is one program's scaling of the same axes. docs/methods.md gives the source for each."""
    values, rates, nothing = results.eigenvalues, results.rates, np.full(results.axes, np.nan)
    adjusted = nothing if rates.adjusted_inertias is None else rates.adjusted_inertias[: results.axes]
    adjusted = np.where(adjusted > 0, adjusted, np.nan)
    greenacre = nothing if rates.greenacre is None else np.where(adjusted > 0, rates.greenacre[: results.axes], np.nan)
    percent, same = rates.percent[: results.axes], np.ones(results.axes)
    standard = np.where(adjusted > 0, 1 / np.sqrt(values), np.nan)
    burt = 100 * values**2 / (results.solution.eigenvalues**2).sum()
    readings = [
        ("FactoMineR", "default (indicator table), as here", values, percent, same),
        ("FactoMineR", 'method = "Burt"', values**2, burt, np.sqrt(values)),
        ("Stata", "default (Burt table, adjusted; standard coordinates)", adjusted, greenacre, standard),
        ("Stata", "method(indicator) normalize(principal)", values, percent, same),
        ("ca", "mjca default (adjusted); principal coordinates", adjusted, greenacre, np.sqrt(adjusted / values)),
        ("ca", 'mjca(lambda = "indicator"); principal coordinates', values, percent, same),
        ("SPSS", "default (variable principal)", values, 100 * values, same),
    ]
    programs, settings, inertias, percents, factors = zip(*readings, strict=True)
    tip = "Multiply the categories' coordinates here by this to get that program's, up to the sign of the axis."
    return Table(
        [
            axis_column(np.repeat(np.arange(results.axes), len(readings))),
            text("program", "Program", programs * results.axes),
            text("setting", "Setting", settings * results.axes),
            number("inertia", "Inertia", np.ravel(inertias, order="F"), 4),
            number("percent", "Percentage", np.ravel(percents, order="F"), 1),
            number("coordinate_factor", "Factor on coordinates", np.ravel(factors, order="F"), 3, tip),
        ],
        "The same axes under each program's scaling, computed here and not by that program. An adjusted analysis "
        "has no axis whose eigenvalue is under 1/Q. Stata's adjustment is taken to be Greenacre's. "
        "SPSS's percentage is 100 λ, and does not sum to 100.",
        key_columns=3,
    )


def cosines(results: Results, progress: Progress) -> Table:
    whole = whole_cloud(results, progress)
    specific = results.solution.standard_coordinates[:, : results.axes]
    values = axis_cosines(specific, whole.solution.standard_coordinates[:, : whole.axes], results.solution.masses)
    points = whole.categories[whole.categories.active]
    leaders = (points.contributions * (points.coordinates > 0)).argmax(axis=0)
    poles = "; ".join(f"{axis}, “{labels_of(whole)[points.keys[k]]}”" for axis, k in enumerate(leaders, 1))
    return Table(
        [
            axis_column(range(results.axes)),
            *by_axis("cosine", "Cosine with global axis {}", values, 3, strong=np.abs(values) > np.sqrt(0.5)),
        ],
        "Near 1 or −1, the axis of the class runs along that axis of the whole cloud; near 0, across it. "
        f"On the positive side of each global axis: {poles}.",
    )
