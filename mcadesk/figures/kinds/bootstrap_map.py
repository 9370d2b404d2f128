"""The cloud of categories with the region in which each one's bootstrap replicates fall."""

from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.core.clouds import ellipses
from mcadesk.core.clouds.shapes import convex_hull
from mcadesk.core.sampling import bootstrap
from mcadesk.figures.palette import MUTED
from mcadesk.figures.parts.catalogue import principal_catalogue
from mcadesk.figures.parts.category_filter import PINNED, shown_categories
from mcadesk.figures.parts.category_layers import category_drawing, category_styles
from mcadesk.figures.parts.choosing import among
from mcadesk.figures.parts.plane import Plane, plane_of
from mcadesk.figures.scene import Cloud, Labels, Layer, LegendEntry, Panel, Paths, Points, Scene, Style
from mcadesk.messages import marked, semicolon_list, tr, trn
from mcadesk.progress import Progress
from mcadesk.project.figures.figure import Page
from mcadesk.project.figures.figure_settings import BootstrapMap, CategoryMap
from mcadesk.study.inference.bootstrap import EXPLANATIONS, stability_of
from mcadesk.study.results import Results

REGION = Style(MUTED, width=0.55, fill=0.14)
MARKER = 2.4
"""A full-sized marker would hide the region of a large category."""
FEWEST_REPLICATES = 8
MOST_DOTS = 500_000
MOST_REGIONS = 12
ROUGH_KAPPA = 2.45
SUBJECT = marked("Bootstrap regions of the categories")
HELD = {
    False: marked("Normal ellipses hold {level:g} % of the replicates of each named category."),
    True: marked("Convex hulls enclose the innermost {level:g} % of the replicates of each named category."),
}
"""By whether the regions are hulls."""
REGION_NAMES = {
    (False, False): marked("Bootstrap ellipse ({level:g} %)"),
    (False, True): marked("Bootstrap ellipse ({level:g} %, axes held fixed)"),
    (True, False): marked("Bootstrap hull ({level:g} %)"),
    (True, True): marked("Bootstrap hull ({level:g} %, axes held fixed)"),
}
"""By whether they are hulls, and whether the bootstrap is partial."""
FEW = marked("Named: {count:,} of the {total:,} categories, chosen among the strongest so as not to crowd the map.")


def with_few_regions(plane: Plane, settings: BootstrapMap) -> CategoryMap:
    """Left to itself, a map of many categories names a few strong ones that lie well apart."""
    wanted = CategoryMap.like(settings, constraints=False)
    # Dragging a label must not change which others are named.
    shown = shown_categories(plane, replace(wanted, labels=()), active_only=plane.results.class_specific)
    most = MOST_REGIONS // 2 if settings.heading_panels else MOST_REGIONS
    if settings.show != "auto" or shown.named.sum() <= most:
        return wanted
    xy, categories = plane.of(shown.categories.coordinates), shown.categories
    # That of a 95 % region on fixed axes. It needs no replicates, so their number and seed change no choice.
    radii = ROUGH_KAPPA * np.sqrt((1 - categories.shares) / np.maximum(categories.own_sizes, 1))
    kept: list[int] = []
    for index in np.argsort(-shown.priorities, kind="stable").tolist():
        is_clear = (np.hypot(*(xy[kept] - xy[index]).T) > radii[kept] + radii[index]).all()
        if shown.named[index] and is_clear and len(kept) < most:
            kept.append(index)
    return replace(wanted, show="chosen", chosen=tuple(categories[np.sort(kept)].keys))


def bootstrap_map(results: Results, settings: BootstrapMap, page: Page, progress: Progress) -> Scene:
    plane = plane_of(results, settings, page)
    if not (settings.heading_panels and results.recipe.headings):
        return _regions(plane, settings, progress)
    headings = [name for name, members in results.recipe.headings.items() if set(members) & set(results.table.spans)]
    scenes = [_regions(plane, replace(settings, heading=name), progress) for name in headings]
    panels = [replace(scene.panels[0], title=name) for name, scene in zip(headings, scenes, strict=True)]
    stability = stability_of(results, progress)
    each = tr(
        "Each panel shows one heading, with the {level:g} % regions of its named categories.",
        level=100 * settings.level,
    )
    remarks = [
        tr("Where there are many, only a few strong ones are named.") * (settings.show == "auto"),
        tr("Variables under no heading are not drawn.") * (not all(map(results.recipe.heading, results.table.spans))),
    ]
    caption = plane.caption(tr(SUBJECT), stability.sentence, tr(EXPLANATIONS[stability.settings.kind]), each, *remarks)
    entries = (entry for scene in scenes for entry in scene.legend if entry.text not in headings)
    legend = sorted(dict.fromkeys(entries), key=lambda entry: entry.sample == "area")
    return replace(scenes[0], panels=panels, caption=caption, legend=legend, note="", catalogue=None)


def _regions(plane: Plane, settings: BootstrapMap, progress: Progress) -> Scene:
    results, wanted = plane.results, with_few_regions(plane, settings)
    shown = shown_categories(plane, wanted, active_only=results.class_specific)
    if wanted.show != settings.show:
        # As on the main map, a group of a few people must not stretch the frame.
        shown = shown.only(shown.categories.active | ~shown.categories.tiny)
        pinned = among(shown.categories, settings.pinned) & ~shown.named
        sentence = tr(FEW, count=int(shown.named.sum()), total=len(shown.named)) + f" {tr(PINNED)}" * bool(pinned.any())
        shown = replace(shown, named=shown.named | pinned, sentence=sentence)
    stability, named = stability_of(results, progress), shown.categories[shown.named]
    positions = np.array([stability.categories.positions[key] for key in named.keys], dtype=int)
    looks, most = category_styles(plane, settings.colour_by, named), MOST_DOTS // max(len(named), 1)

    outlines, dots, owners = [], [], []
    for done, index in enumerate(positions):
        progress(0.99 + 0.01 * done / len(named))
        if len(points := plane.of(stability.points(index))) >= FEWEST_REPLICATES:
            outlines.append(_outline(points, settings))
            dots.append(points[:most])
            owners.append(looks[done])
    layers: list[Layer] = []
    if settings.replicates and dots:
        hues, hue_of = np.unique([owner.colour for owner in owners], return_inverse=True)
        groups, styles = np.repeat(hue_of, [len(part) for part in dots]), [Style(int(hue)) for hue in hues]
        layers.append(Cloud(np.concatenate(dots), styles, groups, size=0.6, strength=0.6))
    look = replace(REGION, fill=0.0) if settings.replicates else REGION
    layers.append(Paths(outlines, [replace(look, colour=owner.colour, dash=owner.dash) for owner in owners]))
    drawing = category_drawing(plane, wanted, shown, plane.of(shown.categories.coordinates))
    for layer in drawing.layers:
        layers.append(replace(layer, sizes=layer.sizes.clip(max=MARKER)) if isinstance(layer, Points) else layer)
    layers = [replace(layer, sizes=layer.sizes + 2) if isinstance(layer, Labels) else layer for layer in layers]

    level = 100 * settings.level
    sentences = [stability.sentence, tr(EXPLANATIONS[stability.settings.kind])]
    sentences.append(tr(HELD[settings.hulls], level=level))
    if settings.replicates:
        some = stability.settings.replicates > most
        sentences.append(
            tr("Dots are the first {count:,} replicates.", count=most) if some else tr("Dots are the replicates.")
        )
    if lacking := len(named) - len(outlines):
        sentences.append(
            trn(
                "Too seldom drawn to have a region: {count:,} category.",
                "Too seldom drawn to have a region: {count:,} categories.",
                lacking,
            )
        )
    sentences += [stability.absence_sentence(positions), shown.sentence, drawing.sentence]
    region = tr(REGION_NAMES[settings.hulls, stability.settings.kind == "partial"], level=level)
    legend = [*drawing.legend, LegendEntry(region, look, "area")]
    absent = int(np.count_nonzero(stability.absences[positions]))
    notes = [
        shown.note,
        trn("{count:,} absent from some replicates", "{count:,} absent from some replicates", absent) * bool(absent),
    ]
    caption = plane.caption(tr(SUBJECT), *sentences)
    note, catalogue = semicolon_list(filter(None, notes)), principal_catalogue(plane, settings.colour_by)
    return Scene([Panel(layers)], plane.x, plane.y, caption, legend, note=note, catalogue=catalogue)


def _outline(points: Floats, settings: BootstrapMap) -> Floats:
    if settings.hulls:
        return convex_hull(bootstrap.innermost(points, settings.level))
    kappa = bootstrap.region_kappa(settings.level, len(points))
    return ellipses.outlines(points.mean(axis=0)[None], np.cov(points.T)[None], kappa)[0]
