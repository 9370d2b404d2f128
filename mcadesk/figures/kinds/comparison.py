"""How the categories moved from one analysis to another."""

import numpy as np

from mcadesk.errors import UserError
from mcadesk.figures.kinds.catalogue import principal_catalogue
from mcadesk.figures.kinds.category_filter import shown_categories
from mcadesk.figures.kinds.category_layers import category_drawing
from mcadesk.figures.kinds.plane import plane_of
from mcadesk.figures.palette import MUTED
from mcadesk.figures.scene import LegendEntry, Panel, Paths, Scene, Style
from mcadesk.progress import Progress
from mcadesk.project.figure import Page
from mcadesk.project.figure_settings import CategoryMap, NamedCategories
from mcadesk.study.interpretation.comparison import comparison_of
from mcadesk.study.results import Results

ARROW = Style(MUTED, arrow=True)


def comparison_map(results: Results, settings: NamedCategories, page: Page, progress: Progress) -> Scene:
    plane, comparison = plane_of(results, settings, page), comparison_of(results, progress)
    if max(plane.axes) > len(comparison.signs):
        raise UserError(f"“{comparison.name}” does not list axis {max(plane.axes)}. Choose an earlier axis.")
    shown = shown_categories(plane, CategoryMap.like(settings), active_only=results.class_specific)
    ends = plane.of(shown.categories.coordinates)
    origins = dict(zip(comparison.here.keys, plane.of(comparison.origins), strict=True))
    arrows = [
        np.array([origins[key], end])
        for key, end, named in zip(shown.categories.keys, ends, shown.named, strict=True)
        if named and key in origins and not np.allclose(origins[key], end)
    ]
    drawing = category_drawing(plane, CategoryMap.like(settings), shown, ends)
    sentence = f"Arrows start where a category lies in “{comparison.name}”, whose axes are flipped to match if need be."
    legend = [*drawing.legend, LegendEntry(f"From {comparison.name}", ARROW, "line")]
    caption = plane.caption("Movement of the categories", shown.sentence, sentence, drawing.sentence)
    layers = [Paths(arrows, [ARROW] * len(arrows)), *drawing.layers]
    return Scene(
        [Panel(layers)],
        plane.x,
        plane.y,
        caption,
        legend,
        note=shown.note,
        catalogue=principal_catalogue(plane, settings.colour_by),
    )
