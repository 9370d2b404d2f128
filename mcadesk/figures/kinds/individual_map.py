"""The cloud of individuals, whole or with a panel for each group."""

from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Floats, Ints
from mcadesk.errors import UserError
from mcadesk.figures.palette import DOTS, FAINT, INK, MUTED, RULE
from mcadesk.figures.parts.category_filter import Shown, priorities_of
from mcadesk.figures.parts.category_layers import Drawing, category_drawing
from mcadesk.figures.parts.choosing import constraint_classes, too_small
from mcadesk.figures.parts.colouring import Colouring, colouring_by, is_continuous
from mcadesk.figures.parts.plane import Plane, plane_of
from mcadesk.figures.parts.subclouds import Subclouds, contour_drawing
from mcadesk.figures.parts.tips import person_tip
from mcadesk.figures.raster import dot_look
from mcadesk.figures.scene import ROW, Cloud, Labels, Layer, LegendEntry, Panel, Points, Scene, Style
from mcadesk.messages import marked, tr, trn
from mcadesk.progress import Progress
from mcadesk.project.figures.figure import Page
from mcadesk.project.figures.figure_settings import CategoryMap, IndividualMap
from mcadesk.study.categories import Categories
from mcadesk.study.explaining import as_answered, explains
from mcadesk.study.inference.clusters import factor_of
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.sample import Status
from mcadesk.study.results import Results

MOST_PANELS = 24
MOST_NAMED, MOST_LABELS = 80, 5000
MOST_BEHIND = 10_000
SUPPLEMENTARY = Style(INK, 3, hollow=True)
CHOSEN = Style(INK)
AS_ANSWERED = marked("People stand where their actual answers fall on these axes.")


def individual_map(results: Results, settings: IndividualMap, page: Page, progress: Progress) -> Scene:
    results = as_answered(results) if settings.projected else results
    coloured, grouped = settings.colour_variable, settings.group_variable
    if coloured and not grouped and not is_continuous(results, coloured):
        grouped = coloured
    colouring = colouring_by(results, coloured, page) if coloured else None
    factor = factor_of(results, grouped) if grouped else None
    scene = cloud_scene(plane_of(results, settings, page), settings, colouring, factor)
    if explains(results) and settings.projected:
        return replace(scene, caption=f"{scene.caption} {tr(AS_ANSWERED)}")
    return scene


def cloud_scene(plane: Plane, settings: IndividualMap, colouring: Colouring | None, factor: Factor | None) -> Scene:
    """`factor` forms the groups. It need not be a variable of the recipe."""
    results = plane.results
    xy = plane.of(results.individuals.coordinates)
    subclouds = Subclouds(plane, settings, factor, xy) if factor else None
    if settings.panels and subclouds:
        return _small_multiples(subclouds, colouring)
    rows = np.flatnonzero(results.sample.analysed)
    if plane.page.greyscale and settings.has_outlines and colouring and factor and colouring.codes is factor.codes:
        # Thousands of grey shapes tell no groups apart, and drown the outlines that do.
        colouring = None
    parts = [dots(plane, settings, xy, colouring, faded=bool(subclouds or results.class_specific or explains(results)))]
    if settings.contours:
        parts.append(contour_drawing(xy[rows], results.sample.weights[rows]))
    if subclouds:
        groups = subclouds.drawing(np.arange(len(subclouds.categories)))
        dashed = subclouds.dashed
        if colouring and colouring.codes is subclouds.factor.codes:
            # One key serves both the dots and the groups.
            if dashed or settings.mean_points:
                of_group = dict(
                    zip(subclouds.categories.codes[subclouds.named].tolist(), subclouds.legend()[1:], strict=True)
                )
                for position, code in enumerate(colouring.present(rows), 1):
                    parts[0].legend[position] = of_group.get(code, parts[0].legend[position])
        elif dashed or not settings.mean_points:
            groups.legend[:0] = subclouds.legend()
        elif subclouds.is_keyed:
            groups.legend[:0] = subclouds.legend()[:1]
        parts.append(groups)
    elif results.class_specific:
        parts.append(_other_categories(plane, settings))
    elif explains(results):
        classes = constraint_classes(results)
        parts.append(_mean_points(plane, classes[~classes.non_response], tr("Markers are mean points.")))
    caption = plane.caption(tr("Cloud of individuals"), *(part.sentence for part in parts))
    layers, legend = [x for part in parts for x in part.layers], [x for part in parts for x in part.legend]
    return Scene([Panel(layers)], plane.x, plane.y, caption, legend)


def dots(plane: Plane, settings: IndividualMap, xy: Floats, colouring: Colouring | None, faded: bool) -> Drawing:
    """The active individuals, the supplementary ones, and their names if the file has any and they are few."""
    results, sample = plane.results, plane.results.sample
    rows = np.flatnonzero(sample.analysed)
    cloud = _cloud(plane, xy, rows, colouring)
    if faded:
        cloud = replace(
            cloud, strength=0.55, styles=cloud.styles if colouring else [Style(FAINT if plane.page.greyscale else RULE)]
        )
    layers: list[Layer] = [cloud]
    legend = colouring.legend(rows, plane.page.greyscale) if colouring else []
    sentences = [_shows(colouring, plane)] if colouring else []
    sentences += [] if sample.equal_weights else [tr("A heavier individual has a larger or darker dot.")]
    if count := int(sample.tally[Status.SUPPLEMENTARY]):
        if settings.supplementary_individuals:
            extra = np.flatnonzero(sample.status == Status.SUPPLEMENTARY.value)
            size = 1.5 * dot_look(len(rows) + count)[0]
            layers.append(Cloud(xy[extra], [SUPPLEMENTARY], rows=extra, tip=person_tip(plane, extra), size=size))
            legend.append(LegendEntry(tr("Supplementary individuals"), SUPPLEMENTARY))
            rows = np.append(rows, extra)
            sentences.append(tr("Supplementary individuals ({count:,}) are open diamonds.", count=count))
        else:
            sentences.append(tr("Supplementary individuals ({count:,}) are not drawn.", count=count))
    if settings.named:
        wanted = set(settings.named)
        rows = rows[np.array([name in wanted for name in names_of_rows(results, rows)], dtype=bool)]
        layers.append(Points(xy[rows], [CHOSEN] * len(rows), np.full(len(rows), 3.0)))
        layers.append(_names(results, xy, rows[:MOST_LABELS], CHOSEN))
        sentences.append(
            trn(
                "{count:,} individual, chosen by hand, is named.",
                "{count:,} individuals, chosen by hand, are named.",
                len(rows),
            )
        )
    elif results.dataset.row_label and len(rows) <= (MOST_LABELS if settings.all_names else MOST_NAMED):
        layers.append(_names(results, xy, rows, Style(MUTED)))
    return Drawing(layers, legend, " ".join(sentences))


def names_of_rows(results: Results, rows: Ints) -> list[str]:
    """Their numbers, if the file has no names."""
    if not results.dataset.row_label:
        return [str(row + 1) for row in rows.tolist()]
    return list(map(results.dataset[results.dataset.row_label].text, rows.tolist()))


def _names(results: Results, xy: Floats, rows: Ints, style: Style) -> Labels:
    keys, reach = [(ROW, str(row + 1)) for row in rows], (xy[rows] ** 2).sum(axis=1)
    return Labels(
        xy[rows], names_of_rows(results, rows), [style] * len(rows), np.full(len(rows), 4.0), reach - 1e6, keys
    )


def _shows(colouring: Colouring, plane: Plane) -> str:
    if plane.page.greyscale:
        return tr("Individuals are marked by “{variable}”.", variable=colouring.title)
    return tr("Individuals are coloured by “{variable}”.", variable=colouring.title)


def _cloud(plane: Plane, xy: Floats, rows: Ints, colouring: Colouring | None) -> Cloud:
    sample = plane.results.sample
    weights = None if sample.equal_weights else sample.weights[rows] * (sample.tally[Status.ANALYSED] / sample.total)
    chosen = xy if len(rows) == len(xy) else xy.T[:, rows].T
    cloud = Cloud(chosen, [Style(DOTS)], None, rows, weights, person_tip(plane, rows))
    if colouring is None:
        return cloud
    return replace(
        cloud, styles=colouring.dot_styles(plane.page.greyscale), groups=colouring.codes[rows].astype(np.intp)
    )


def _other_categories(plane: Plane, settings: IndividualMap) -> Drawing:
    every = plane.results.categories
    wanted = (every.roles == "supplementary") & settings.class_categories
    wanted |= (every.roles == "passive") & settings.non_response
    categories = every[
        wanted
        & (every.weights > 0)
        & (every.shares < 1)
        & settings.mean_points
        & ~too_small(every, settings.least_size)
    ]
    return _mean_points(plane, categories, tr("Markers are the mean points of categories in the class."))


def _mean_points(plane: Plane, categories: Categories, sentence: str) -> Drawing:
    if not len(categories):
        return Drawing([], [])
    shown = Shown(categories, np.ones(len(categories), dtype=bool), priorities_of(plane, categories), "", "")
    drawing = category_drawing(plane, CategoryMap(), shown, plane.of(categories.means), means=True)
    return replace(drawing, sentence=f"{sentence} {drawing.sentence}")


def _small_multiples(subclouds: Subclouds, colouring: Colouring | None) -> Scene:
    plane, settings, xy, categories = subclouds.plane, subclouds.settings, subclouds.xy, subclouds.categories
    sample, title = plane.results.sample, plane.results.prepared.title(subclouds.factor.name)
    if not 0 < len(categories) <= MOST_PANELS:
        raise UserError(
            trn(
                "“{title}” forms {count:,} group, and a figure has from 1 to {most} panels. Choose another variable, "
                "or turn the panels off.",
                "“{title}” forms {count:,} groups, and a figure has from 1 to {most} panels. Choose another variable, "
                "or turn the panels off.",
                len(categories),
                title=title,
                most=MOST_PANELS,
            )
        )
    everyone = np.flatnonzero(sample.analysed)
    behind = everyone[np.linspace(0, len(everyone) - 1, min(len(everyone), MOST_BEHIND)).astype(int)]
    backdrop = Cloud(xy[behind], [Style(FAINT)], strength=0.3, size=0.7 * dot_look(len(behind))[0])
    other_colours = colouring if colouring and colouring.codes is not subclouds.factor.codes else None
    size = 0.9 * dot_look(len(everyone))[0]
    names = plane.answers(categories)
    panels, explained = [], list[Drawing]()
    for group, style in enumerate(subclouds.styles):
        rows = subclouds.members(group)
        cloud = replace(_cloud(plane, xy, rows, other_colours), size=size, strength=1.5)
        cloud = (
            cloud if other_colours else replace(cloud, styles=[Style(MUTED if plane.page.greyscale else style.colour)])
        )
        parts = [subclouds.drawing(np.array([group]), labelled=False, colour=INK)]
        parts += [contour_drawing(xy[rows], sample.weights[rows])] if settings.contours else []
        explained += parts
        name = tr("{name} ({share:.0f} %)", name=names[group], share=100 * categories.shares[group])
        panels.append(Panel([backdrop, cloud, *(layer for part in parts for layer in part.layers)], name))
    legend = other_colours.legend(everyone, plane.page.greyscale) if other_colours else []
    legend += dict.fromkeys(entry for part in explained for entry in part.legend)
    each = marked(
        "Each panel shows one group of “{title}”, with its share of the weight, over the whole cloud in grey."
    )
    if len(behind) < len(everyone):
        each = marked(
            "Each panel shows one group of “{title}”, with its share of the weight, over {count:,} rows taken evenly "
            "from the cloud in grey."
        )
    sentences = [
        tr(each, title=title, count=MOST_BEHIND),
        *dict.fromkeys(part.sentence for part in explained),
    ]
    sentences += [_shows(other_colours, plane)] if other_colours else []
    sentences += [tr("Supplementary individuals are not drawn.")] if sample.tally[Status.SUPPLEMENTARY] else []
    legend.insert(0, LegendEntry(tr("Panels: {title}", title=title), sample="heading"))
    return Scene(panels, plane.x, plane.y, plane.caption(tr("Cloud of individuals"), *sentences), legend)
