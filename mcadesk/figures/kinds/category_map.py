"""The cloud of categories, which is also the map of a cross-table."""

from mcadesk.figures.kinds.catalogue import principal_catalogue
from mcadesk.figures.kinds.category_filter import shown_categories
from mcadesk.figures.kinds.category_layers import category_drawing
from mcadesk.figures.kinds.plane import plane_of
from mcadesk.figures.scene import Panel, Scene
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.project.figure import Page
from mcadesk.project.figure_settings import CategoryMap
from mcadesk.study.results import Results

COMMON_SCALE = marked(
    "All categories are on the scale of the active ones: the mean point over √λ, times the category’s share of the "
    "class over its share of the whole sample."
)


def category_map(results: Results, settings: CategoryMap, page: Page, progress: Progress) -> Scene:
    plane = plane_of(results, settings, page)
    shown = shown_categories(plane, settings)
    drawing = category_drawing(plane, settings, shown, plane.of(shown.categories.coordinates))
    subject = "Cloud of categories" if results.has_individuals else "Symmetric map of rows and columns"
    in_class = results.class_specific and not shown.categories.active.all()
    caption = plane.caption(subject, shown.sentence, drawing.sentence, tr(COMMON_SCALE) * in_class)
    catalogue = principal_catalogue(plane, settings.colour_by)
    return Scene(
        [Panel(drawing.layers)], plane.x, plane.y, caption, drawing.legend, note=shown.note, catalogue=catalogue
    )
