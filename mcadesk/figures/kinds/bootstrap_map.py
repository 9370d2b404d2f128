"""The cloud of categories with the region in which each one's bootstrap replicates fall."""

from dataclasses import replace

import numpy as np

from mcadesk.core import bootstrap, ellipses
from mcadesk.core.arrays import Floats
from mcadesk.core.shapes import convex_hull
from mcadesk.errors import counted
from mcadesk.figures.kinds.catalogue import principal_catalogue
from mcadesk.figures.kinds.category_filter import shown_categories
from mcadesk.figures.kinds.category_layers import category_drawing, category_styles
from mcadesk.figures.kinds.plane import plane_of
from mcadesk.figures.palette import MUTED
from mcadesk.figures.scene import Cloud, Labels, Layer, LegendEntry, Panel, Paths, Points, Scene, Style
from mcadesk.progress import Progress
from mcadesk.project.figure import Page
from mcadesk.project.figure_settings import BootstrapMap, CategoryMap
from mcadesk.study.inference.bootstrap import EXPLANATIONS, stability_of
from mcadesk.study.results import Results

REGION = Style(MUTED, width=0.55, fill=0.14)
MARKER = 2.4
"""A full-sized marker would hide the region of a large category."""
FEWEST_REPLICATES = 8
MOST_DOTS = 500_000


def bootstrap_map(results: Results, settings: BootstrapMap, page: Page, progress: Progress) -> Scene:
    plane = plane_of(results, settings, page)
    shown = shown_categories(plane, CategoryMap.like(settings), active_only=results.class_specific)
    stability, named = stability_of(results, progress), shown.categories[shown.named]
    position = {key: index for index, key in enumerate(stability.categories.keys)}
    positions = np.array([position[key] for key in named.keys], dtype=int)
    looks, most = category_styles(plane, settings.colour_by, named), MOST_DOTS // max(len(named), 1)

    outlines, dots, colours = [], [], []
    for done, index in enumerate(positions):
        progress(0.99 + 0.01 * done / len(named))
        if len(points := plane.of(stability.points(index))) >= FEWEST_REPLICATES:
            outlines.append(_outline(points, settings))
            dots.append(points[:most])
            colours.append(looks[done].colour)
    layers: list[Layer] = []
    if settings.replicates and dots:
        hues, hue_of = np.unique(colours, return_inverse=True)
        groups, styles = np.repeat(hue_of, [len(part) for part in dots]), [Style(int(hue)) for hue in hues]
        layers.append(Cloud(np.concatenate(dots), styles, groups, size=0.6, strength=0.6))
    look = replace(REGION, fill=0.0) if settings.replicates else REGION
    layers.append(Paths(outlines, [replace(look, colour=colour) for colour in colours]))
    drawing = category_drawing(plane, CategoryMap.like(settings), shown, plane.of(shown.categories.coordinates))
    for layer in drawing.layers:
        layers.append(replace(layer, sizes=layer.sizes.clip(max=MARKER)) if isinstance(layer, Points) else layer)
    layers = [replace(layer, sizes=layer.sizes + 2) if isinstance(layer, Labels) else layer for layer in layers]

    level, shape = f"{100 * settings.level:g} %", "hull" if settings.hulls else "ellipse"
    held = f"Convex hulls enclose the innermost {level}" if settings.hulls else f"Normal ellipses hold {level}"
    sentences = [stability.sentence, EXPLANATIONS[stability.settings.kind]]
    sentences.append(f"{held} of the replicates of each named category.")
    if settings.replicates:
        sentences.append(f"Dots are the {f'first {most:,} ' * (stability.settings.replicates > most)}replicates.")
    if lacking := len(named) - len(outlines):
        sentences.append(f"Too seldom drawn to have a region: {counted(lacking, 'category', 'categories')}.")
    sentences += [stability.absence_sentence(positions), shown.sentence, drawing.sentence]
    fixed = ", axes held fixed" * (stability.settings.kind == "partial")
    legend = [*drawing.legend, LegendEntry(f"Bootstrap {shape} ({level}{fixed})", look, "area")]
    absent = int(np.count_nonzero(stability.absences[positions]))
    notes = [shown.note, f"{absent:,} absent from some replicates" * bool(absent)]
    caption = plane.caption("Bootstrap regions of the categories", *sentences)
    note, catalogue = "; ".join(filter(None, notes)), principal_catalogue(plane, settings.colour_by)
    return Scene([Panel(layers)], plane.x, plane.y, caption, legend, note=note, catalogue=catalogue)


def _outline(points: Floats, settings: BootstrapMap) -> Floats:
    if settings.hulls:
        return convex_hull(bootstrap.innermost(points, settings.level))
    kappa = bootstrap.region_kappa(settings.level, len(points))
    return ellipses.outlines(points.mean(axis=0)[None], np.cov(points.T)[None], kappa)[0]
