"""A map for each group, and the paths of groups over the waves."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from mcadesk.core.clouds import ellipses
from mcadesk.errors import UserError
from mcadesk.figures.palette import FAINT, MUTED
from mcadesk.figures.parts.category_filter import priorities_of
from mcadesk.figures.parts.category_layers import FAINT_MARKER, MARKER, category_styles, variable_styles
from mcadesk.figures.parts.colouring import colouring_of
from mcadesk.figures.parts.plane import analysis_sentence, plane_of
from mcadesk.figures.parts.subclouds import CONFIDENCE
from mcadesk.figures.scene import Labels, Layer, LegendEntry, Panel, Paths, Points, Scale, Scene, Style
from mcadesk.messages import tr
from mcadesk.progress import Progress
from mcadesk.project.figures.figure import Page
from mcadesk.project.figures.figure_settings import PlotSettings
from mcadesk.study.interpretation.paths import wave_points
from mcadesk.study.interpretation.repetition import repeated_analyses
from mcadesk.study.labels import labels_of, shown_name
from mcadesk.study.results import Results

LABELS_IN_ALL, MOST_NAMED, FEWEST_NAMED = 36, 14, 2
LEVEL = 0.95


def group_maps(results: Results, settings: PlotSettings, page: Page, progress: Progress) -> Scene:
    """Every panel names the same categories, those that lead in the whole analysis, so that the eye can follow them."""
    plane, found = plane_of(results, settings, page), repeated_analyses(results, progress)
    active = results.categories[results.categories.active]
    if not len(active):
        raise UserError(tr("No categories are active. The table of the groups' axes compares the numbers."))
    lines = np.flatnonzero(results.solution.active)
    priorities, styles = priorities_of(plane, active), category_styles(plane, "auto", active)
    count = int(np.clip(LABELS_IN_ALL // len(found.groups), FEWEST_NAMED, MOST_NAMED))
    leading = np.isin(np.arange(len(active)), np.argsort(-priorities, kind="stable")[:count])
    panels = []
    for group in found.groups:
        xy = plane.of(group.coordinates[lines])
        placed = np.isfinite(xy).all(axis=1)
        named, rest = (np.flatnonzero(placed & wanted) for wanted in (leading, ~leading))
        looks, keys, sizes = [styles[k] for k in named], active[named].keys, np.full(len(named), MARKER)
        layers: list[Layer] = [
            Points(xy[rest], [Style(FAINT)] * len(rest), np.full(len(rest), FAINT_MARKER), active[rest].keys),
            Points(xy[named], looks, sizes, keys),
            Labels(xy[named], [labels_of(results)[key] for key in keys], looks, sizes, priorities[named], keys),
        ]
        panels.append(
            Panel(layers, tr("{group} (n = {people:,.0f})", group=shown_name(group.name), people=group.people))
        )
    entries = variable_styles(results, "auto", page)
    legend = list(dict.fromkeys(entries[variable] for variable in active.variables[leading]))
    named_sentence = tr(
        "Named: the {count} categories that contribute most in the whole analysis.", count=leading.sum()
    )
    x, *others = (Scale(tr("Axis {axis} of each group", axis=axis), zero_line=True) for axis in plane.axes)
    caption = " ".join([found.sentence, analysis_sentence(results), named_sentence])
    return Scene(panels, x, others[0] if others else plane.y, caption, legend if len(legend) > 1 else [])


def path_map(results: Results, settings: PlotSettings, page: Page, progress: Progress) -> Scene:
    plane, points, recipe = plane_of(results, settings, page), wave_points(results), results.recipe.waves
    assert recipe
    looks, legend = {"": Style(0)}, []
    if recipe.groups:
        colouring = colouring_of(results, results.prepared.factor(recipe.groups), page)
        looks = dict(zip(colouring.names, colouring.styles, strict=True))
        legend = [LegendEntry(colouring.title, sample="heading")]
        legend += [LegendEntry(shown_name(name), looks[name]) for name in dict.fromkeys(points.groups)]
    xy = plane.of(points.means)
    styles = [
        replace(looks[name], hollow=hollow) for name, hollow in zip(points.groups, points.is_supplementary, strict=True)
    ]
    layers: list[Layer] = []
    if len(plane.axes) > 1:
        covariances, kappas = map(np.nan_to_num, points.confidence(plane.columns, LEVEL))
        outlines = ellipses.outlines(xy, covariances, kappas)
        layers.append(
            Paths(
                list(outlines),
                [replace(CONFIDENCE, colour=style.colour, dash=style.dash, fill=0.2) for style in styles],
            )
        )
        legend.append(
            LegendEntry(tr("Confidence ellipse of the mean (95 %)"), replace(CONFIDENCE, colour=MUTED), "area")
        )
    runs = [(name, list(run)) for name, run in groupby(range(len(xy)), points.groups.__getitem__)]
    steps = [(name, xy[k : k + 2]) for name, run in runs for k in run[:-1]]
    sizes = np.full(len(xy), MARKER)
    layers += [
        Paths([step for _, step in steps], [Style(looks[name].colour, width=0.9, arrow=True) for name, _ in steps]),
        Points(xy, styles, sizes),
        Labels(xy, [shown_name(wave) for wave in points.waves], styles, sizes, points.people),
    ]
    sentences = [tr("Arrows follow the order of {variable}.", variable=results.prepared.title(recipe.variable))]
    if any(points.is_supplementary):
        sentences.append(tr("Hollow points are placed on axes that they did not build."))
    sentences.append(tr("Ellipses are 95 % confidence ellipses of the mean points, on these axes."))
    return Scene([Panel(layers)], plane.x, plane.y, plane.caption(tr("Paths of the mean points"), *sentences), legend)
