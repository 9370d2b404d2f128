"""Tables of counts: the Burt table, a cross-table with its χ² test, and who answered what."""

import math

import numpy as np

from mcadesk.core.arrays import Floats, Ints, ratio
from mcadesk.core.sampling.independence import Independence, independence
from mcadesk.data.spelling import distinct_names
from mcadesk.messages import number_text, tr
from mcadesk.progress import Progress
from mcadesk.study.inference.axis_tests import groups_on_axes
from mcadesk.study.interpretation.answering import answering
from mcadesk.study.labels import labels_of
from mcadesk.study.results import Results
from mcadesk.tables.table import Column, Table, number, p_value, text, weight_decimals

NOTABLE_RESIDUAL = 1.96
DIGITS_OF_SUMS = 13


def burt(results: Results, progress: Progress) -> Table:
    present = np.flatnonzero(results.fit.reference > 0)
    counts = results.fit.counts().take(present, 0).take(present, 1).T  # It is symmetric, and read by column.
    # Sums of weights end in rounding error, which would fill a third of the file: 12.3 and not 12.299999999999999.
    counts.round(DIGITS_OF_SUMS - math.ceil(math.log10(counts.max())), out=counts)
    note = tr("The Burt table's own analysis has the same axes, with eigenvalues λ².")
    return _matrix(results, present, present, counts, weight_decimals(counts.diagonal()), note)


def crosstab(results: Results, progress: Progress) -> Table:
    rows, columns = _sides(results)
    counts = results.fit.counts()[np.ix_(rows, columns)]
    decimals = weight_decimals(counts)
    if len(results.table.factors) > 2:
        return _matrix(results, rows, columns, counts, decimals, tr("A part of the Burt table."))
    test = _test(results, rows, columns)
    p = f"p {'<' if test.p_value < 0.001 else '='} {number_text(max(test.p_value, 0.001), '.3f')}"
    note = tr(
        "Cramér's V = {v:.3f}; χ² = {chi2:,.1f} with {freedom} degrees of freedom, {p}.",
        v=test.cramers_v,
        chi2=test.chi2,
        freedom=test.degrees_of_freedom,
        p=p,
    )
    table = _matrix(results, rows, columns, counts, decimals, note)
    return Table(
        [*table.columns, number("total", tr("Total"), counts.sum(axis=1), decimals)], note, 2, table.categories
    )


def profiles(results: Results, progress: Progress) -> Table:
    rows, columns = _sides(results)
    counts = results.fit.counts()[np.ix_(rows, columns)]
    variable = np.searchsorted(results.table.answers.starts, columns, side="right")
    shares = ratio(counts, counts @ (variable[:, None] == variable))
    return _matrix(results, rows, columns, 100 * shares, 1, tr("Of those in each row, the percentage in each column."))


def residuals(results: Results, progress: Progress) -> Table:
    rows, columns = _sides(results)
    values = np.full((len(rows), len(columns)), np.nan)
    for _, _, here, there in _pairs(results):
        test = _test(results, here, there)
        values[np.ix_(np.searchsorted(rows, here), np.searchsorted(columns, there))] = test.adjusted_residuals
    note = tr(
        "Adjusted residuals: beyond ±1.96, in bold, a cell holds more or fewer cases than independence would give."
    )
    return _matrix(results, rows, columns, values, 1, note, NOTABLE_RESIDUAL)


def chi_squared(results: Results, progress: Progress) -> Table:
    pairs = _pairs(results)
    tests = [_test(results, rows, columns) for _, _, rows, columns in pairs]
    notes = [tr("Passive categories are left out.")]
    if results.sample.by_design:
        notes.append(tr("χ² and p are corrected for the sample's design and weights (Rao and Scott)."))
    return Table(
        [
            text("rows", tr("Rows"), [pair[0] for pair in pairs]),
            text("columns", tr("Columns"), [pair[1] for pair in pairs]),
            number(
                "cramers_v",
                tr("Cramér's V"),
                [test.cramers_v for test in tests],
                3,
                tr("Strength of association, 0 to 1."),
            ),
            number(
                "phi2", "φ²", [test.phi2 for test in tests], 4, tr("χ² over the number of cases: the total variance.")
            ),
            number("chi2", "χ²", [test.chi2 for test in tests], 1),
            number("df", tr("Degrees of freedom"), [test.degrees_of_freedom for test in tests], 0),
            p_value("p", "p", [test.p_value for test in tests]),
        ],
        " ".join(notes),
        key_columns=2,
    )


def _sides(results: Results) -> tuple[Ints, Ints]:
    active = np.flatnonzero(results.solution.active)
    border = results.table.sides[0].stop
    return active[active < border], active[active >= border]


def _pairs(results: Results) -> list[tuple[str, str, Ints, Ints]]:
    """Each row variable with each column variable, and their active categories that occur together."""
    spans, active = results.table.spans, results.solution.active
    lines = {name: span.start + np.flatnonzero(active[span]) for name, span in spans.items()}
    names, pairs = list(spans), []
    for first in names[: results.table.row_variables]:
        for second in names[results.table.row_variables :]:
            counts = results.fit.counts()[np.ix_(lines[first], lines[second])]
            if counts.any():
                pairs.append((first, second, lines[first][counts.any(axis=1)], lines[second][counts.any(axis=0)]))
    return pairs


def _test(results: Results, rows: Ints, columns: Ints) -> Independence:
    counts = results.fit.counts()[np.ix_(rows, columns)]
    names = [results.table.keys[side[0]][0] for side in (rows, columns)]
    groups = [groups_on_axes(results, name) for name in names]

    def cells() -> Ints:
        found = []
        for name, group, side, step in zip(names, groups, (rows, columns), (len(columns), 1), strict=True):
            position = np.full(len(group.means), counts.size)
            position[side - results.table.spans[name].start] = np.arange(len(side)) * step
            found.append(position[group.codes])
        return np.minimum(found[0] + found[1], counts.size)

    return independence(counts, results.sample.variance.table_test(counts, cells, groups[0].sizes, groups[1].sizes))


def _matrix(
    results: Results, rows: Ints, columns: Ints, values: Floats, decimals: int, note: str, bold_from: float = np.inf
) -> Table:
    keys = [results.table.keys[k] for k in rows]
    lines: list[Column] = [
        text("variable", tr("Variable"), [variable for variable, _ in keys]),
        text("category", tr("Category"), [category for _, category in keys]),
    ]
    names = distinct_names([": ".join(results.table.keys[k]) for k in columns])
    labels = labels_of(results)
    for k, name, cells in zip(columns, names, np.ascontiguousarray(values.T), strict=True):
        heading = labels[results.table.keys[k]]
        lines.append(number(name, heading, cells, decimals, strong=np.abs(cells) > bold_from))
    return Table(lines, note, 2, keys)


def patterns(results: Results, progress: Progress) -> Table:
    """A row for each pattern and each battery or lone question, so that the columns are the same for every file."""
    found = answering(results)
    cells = [(pattern, block) for pattern in range(len(found.people)) for block in found.blocks]
    rows = [pattern for pattern, _ in cells]
    signs = text("marked_by", tr("Marked by"), [found.signs[row] for row in rows], tr("What nearly all of them said."))
    columns = [
        number("pattern", tr("Pattern"), [row + 1 for row in rows], 0, tr("People who answered the same questions.")),
        text("battery", tr("Battery or question"), [block.title for _, block in cells]),
        number("questions", tr("Questions"), [len(block.variables) for _, block in cells], 0),
        number("answered", tr("Answered (%)"), 100 * found.answered.ravel(), 1, tr("Of the possible answers.")),
        number("people", tr("People"), found.people[rows], 0),
        number("percent", tr("Share of the people (%)"), 100 * found.shares[rows], 1),
        *([signs] if any(found.signs) else []),
    ]
    note = tr("The active questions, among all who pass the filter, without survey weights.")
    if found.left_out:
        note += " " + tr("Questions left out for lack of room: {count:,}.", count=found.left_out)
    return Table(columns, note, key_columns=2)
