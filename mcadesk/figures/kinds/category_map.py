"""The cloud of categories, which is also the map of a cross-table."""

from mcadesk.figures.kinds.catalogue import principal_catalogue
from mcadesk.figures.kinds.category_filter import shown_categories
from mcadesk.figures.kinds.category_layers import category_drawing
from mcadesk.figures.kinds.plane import plane_of
from mcadesk.figures.scene import Panel, Scene
from mcadesk.progress import Progress
from mcadesk.project.figure import Page
from mcadesk.project.figure_settings import CategoryMap
from mcadesk.study.results import Results


def category_map(results: Results, settings: CategoryMap, page: Page, progress: Progress) -> Scene:
    plane = plane_of(results, settings, page)
    # In a class-specific analysis the other categories have no place on the scale of the active ones.
    shown = shown_categories(plane, settings, active_only=results.class_specific)
    drawing = category_drawing(plane, settings, shown, plane.of(shown.categories.coordinates))
    subject = "Cloud of categories" if results.has_individuals else "Symmetric map of rows and columns"
    elsewhere = results.class_specific and (results.recipe.supplementary or results.fit.passive_count)
    remark = "Supplementary and passive categories appear only among the individuals." if elsewhere else ""
    caption = plane.caption(subject, shown.sentence, drawing.sentence, remark)
    return Scene(
        [Panel(drawing.layers)],
        plane.x,
        plane.y,
        caption,
        drawing.legend,
        note=" · ".join(filter(None, [shown.note, "Supplementary ones are among the individuals" * bool(elsewhere)])),
        catalogue=principal_catalogue(plane, settings.colour_by),
    )
