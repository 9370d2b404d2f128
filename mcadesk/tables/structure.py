"""Structuring factors: the subclouds that a variable's categories form."""

import numpy as np

from mcadesk.core.arrays import Floats, ratio
from mcadesk.core.clouds import ellipses, groups
from mcadesk.core.sampling.significance import beyond_chance, two_sided_p
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress, stages
from mcadesk.study.categories import joined
from mcadesk.study.inference.axis_tests import eta2_of, gap_p_value, groups_on_axes
from mcadesk.study.interpretation.subclouds import crossing_of
from mcadesk.study.results import Results
from mcadesk.tables import glossary
from mcadesk.tables.common import mean_columns, table_of_categories, variable_columns, weight_column
from mcadesk.tables.table import Column, Table, by_axis, number, text

CONFIDENCE = 0.95
MOST_CATEGORIES_PAIRED = 40


def _factors(results: Results) -> list[str]:
    return [*results.recipe.supplementary, *results.table.spans]


def subclouds(results: Results, progress: Progress) -> Table:
    names = _factors(results)
    parts = zip(*(_spread(results, name) for name, _ in stages(names, progress)), strict=True)
    variances, errors, covariances, confidence = map(np.concatenate, parts)
    points = joined([results.categories_of(name) for name in names])
    points = points[points.weights > 0]
    spread = ellipses.half_axes(covariances, ellipses.CONCENTRATION_KAPPA)
    is_round = spread[:, 0] - spread[:, 1] < 1e-7
    angles = np.where(is_round, np.nan, np.degrees(ellipses.major_axis_angles(covariances.round(14) + 0.0)))
    columns = [
        weight_column(results, points),
        *mean_columns(points.means),
        *by_axis("variance", marked("Variance on axis {axis}"), variances, 4),
        *by_axis("se", marked("Standard error on axis {axis}"), errors, 4),
        number("half_axis_major", tr("Concentration: major half-axis"), spread[:, 0]),
        number("half_axis_minor", tr("Concentration: minor half-axis"), spread[:, 1]),
        number("angle", tr("Angle with axis 1 (°)"), angles, 0),
        number("confidence_major", tr("Confidence: major half-axis"), confidence[:, 0]),
        number("confidence_minor", tr("Confidence: minor half-axis"), confidence[:, 1]),
    ]
    note = tr(
        "Ellipses are in plane 1-2. A concentration ellipse (κ = 2) holds 86.5 % of a normal subcloud; a "
        "confidence ellipse covers the population's mean point 95 % of the time."
    )
    return table_of_categories(results, points.keys, columns, note)


def _spread(results: Results, name: str) -> list[Floats]:
    """Of its groups that are not empty: variances, standard errors, covariances, and the half-axes of confidence."""
    of, variance, plane = groups_on_axes(results, name), results.sample.variance, range(min(results.axes, 2))
    confidence = ellipses.half_axes(*variance.confidence(of, plane, CONFIDENCE))
    figures = of.within, variance.standard_errors(of), of.covariances(plane), confidence
    return [each[of.sizes.weights > 0] for each in figures]


def variance(results: Results, progress: Progress) -> Table:
    names = _factors(results)
    between = np.array([eta2_of(results, name) for name in names]) * results.variances
    keys = variable_columns(results, names)
    return Table(
        [
            *keys,
            *_shares(results, between, marked("η² on axis {axis}"), tr("η² in plane 1-2")),
            *by_axis(
                "between",
                marked("Between, axis {axis}"),
                between,
                4,
                tr("The variance of the categories' mean points."),
            ),
            *by_axis(
                "within",
                marked("Within, axis {axis}"),
                results.variances - between,
                4,
                tr("The mean variance of the subclouds."),
            ),
        ],
        tr("Between and within variance add up to the eigenvalue; η² is the first over their sum."),
        len(keys),
    )


def _shares(results: Results, variances: Floats, heading: str, plane_heading: str) -> list[Column]:
    columns = by_axis("eta2", heading, (variances / results.variances).clip(0, 1), 3, tr(glossary.ETA2))
    if results.axes > 1:
        in_plane = variances[:, :2].sum(axis=1) / results.variances[:2].sum()
        columns.append(number("eta2_plane", plane_heading, in_plane.clip(0, 1)))
    return columns


def scaled_deviations(results: Results, progress: Progress) -> Table:
    names, firsts, seconds = [], [], []
    gaps, sizes, notable = [np.empty((0, results.axes))], [np.empty((0, 2))], [np.empty((0, results.axes), dtype=bool)]
    for name in results.recipe.supplementary:
        points = results.categories_of(name)
        points = points[points.weights > 0]
        if len(points) <= MOST_CATEGORIES_PAIRED:
            first, second = np.triu_indices(len(points), 1)
            names += [name] * len(first)
            firsts += points.names[first].tolist()
            seconds += points.names[second].tolist()
            gaps.append(groups.scaled_deviations(points.means, results.variances)[second, first])
            sizes.append(np.column_stack([points.own_sizes[first], points.own_sizes[second]]))
            z = gaps[-1] / np.sqrt((1 / sizes[-1]).sum(axis=1))[:, None]
            notable.append(
                beyond_chance(two_sided_p(z), len(first)) & (np.abs(gaps[-1]) >= 0.5) & results.fit.is_tested(name)
            )
            for pair, axis in np.argwhere(notable[-1]) if results.sample.design else ():
                progress(pair / len(first))
                p = gap_p_value(results, points[np.array([first[pair], second[pair]])], axis)
                notable[-1][pair, axis] = beyond_chance(p, len(first))
    values, counts, plain = np.concatenate(gaps), np.concatenate(sizes), results.sample.has_plain_sizes
    keys = [*variable_columns(results, names), text("from", tr("From"), firsts), text("to", tr("To"), seconds)]
    return Table(
        [
            *keys,
            number("n_from", tr("n, from") if plain else tr("Effective n, from"), counts[:, 0], 0, tr(glossary.SIZE)),
            number("n_to", tr("n, to") if plain else tr("Effective n, to"), counts[:, 1], 0, tr(glossary.SIZE)),
            *by_axis(
                "deviation", marked("On axis {axis}"), values, 2, tr(glossary.SCALED_DEVIATION), np.concatenate(notable)
            ),
        ],
        tr(glossary.SCALED_DEVIATION)
        + " "
        + tr(
            "Bold marks those that are notable, and beyond chance for such group sizes. For "
            "supplementary variables of up to {most} categories.",
            most=MOST_CATEGORIES_PAIRED,
        ),
        len(keys),
    )


def crossed_factors(results: Results, progress: Progress) -> Table:
    pairs, effects, rows = [], [], []
    for first, second in results.recipe.crossed_factors:
        crossing = crossing_of(results, (first, second))
        parts = [
            (tr("{first} × {second}, all cells", first=first, second=second), crossing.cells),
            (tr("{factor}, alone", factor=first), crossing.first),
            (tr("{factor}, alone", factor=second), crossing.second),
            (tr("{factor}, given {other}", factor=first, other=second), crossing.first_given_second),
            (tr("{factor}, given {other}", factor=second, other=first), crossing.second_given_first),
            (tr("Both main effects"), crossing.additive),
            (tr("Interaction"), crossing.interaction),
        ]
        pairs += [f"{first} × {second}"] * len(parts)
        effects += [effect for effect, _ in parts]
        rows += [(part, ratio(part, crossing.cells * (crossing.cells > 1e-14))) for _, part in parts]
    variances, of_cells = (np.array(column) for column in zip(*rows, strict=True))
    return Table(
        [
            text("factors", tr("Factors"), pairs),
            text("effect", tr("Effect"), effects),
            *_shares(
                results, variances, marked("Share of variance on axis {axis}"), tr("Share of variance in plane 1-2")
            ),
            *by_axis("variance", marked("Variance on axis {axis}"), variances, 4),
            *by_axis("of_cells", marked("Share of the cells' variance, axis {axis} (%)"), 100 * of_cells, 1),
        ],
        tr("The variance between the cells is that of both main effects together, plus the interaction."),
        key_columns=2,
    )
