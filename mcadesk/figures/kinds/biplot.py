"""Both clouds on one map. The rows of a cross-table stand for the individuals."""

from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Floats, Mask
from mcadesk.figures.kinds.individual_map import AS_ANSWERED, dots
from mcadesk.figures.parts.catalogue import EVERY_CATEGORY, catalogue_of
from mcadesk.figures.parts.category_filter import Shown, shown_categories
from mcadesk.figures.parts.category_layers import Drawing, category_drawing, category_styles
from mcadesk.figures.parts.colouring import colouring_by
from mcadesk.figures.parts.plane import Plane, plane_of
from mcadesk.figures.scene import Labels, Panel, Paths, Scene, Style
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.project.figures.figure import Page
from mcadesk.project.figures.figure_settings import Biplot, CategoryMap, IndividualMap
from mcadesk.study.explaining import as_answered, explains
from mcadesk.study.methods.registry import column_variables
from mcadesk.study.results import Results

_OF_CLOUDS = {
    "symmetric": marked("Symmetric map: both clouds are in principal coordinates."),
    "mean_points": marked("Barycentric map: each category is at the mean of the individuals who have it."),
    "standard": marked(
        "Barycentric map: categories are in standard coordinates, so an individual is at the mean of theirs."
    ),
    "contribution": marked("Greenacre’s contribution biplot: a ray’s squared coordinate is its share of the axis."),
}
_WITH_PASSIVE = marked(
    "Barycentric map: categories are in standard coordinates, so an individual is at the mean of theirs, counting a "
    "passive one as zero, but for a shift."
)
_OF_A_TABLE = {
    "symmetric": marked("Symmetric map: rows and columns are in principal coordinates."),
    "mean_points": marked(
        "Barycentric map: each column is at the weighted mean of the rows, here in standard coordinates."
    ),
    "standard": marked(
        "Barycentric map: each row is at the weighted mean of the columns, here in standard coordinates."
    ),
    "contribution": _OF_CLOUDS["contribution"],
}


def biplot(results: Results, settings: Biplot, page: Page, progress: Progress) -> Scene:
    plane, scaling, cloud = plane_of(results, settings, page), settings.scaling, results.has_individuals
    categories = named_in_biplot(results, settings)
    shown, columns, xy = _placed(plane, settings, categories)
    parts = [category_drawing(plane, categories, shown, xy, means=cloud and scaling == "mean_points")]
    if scaling == "contribution":
        parts[0] = _with_rays(plane, settings, parts[0], shown, xy, columns)
    if cloud:
        colouring = colouring_by(results, settings.colour_variable, page) if settings.colour_variable else None
        # The barycentric rules hold for the predicted points, which made the axes.
        people = plane.of((as_answered(results) if scaling == "symmetric" else results).individuals.coordinates)
        parts.insert(0, dots(plane, IndividualMap.like(settings), people, colouring, faded=True))
    shifted = cloud and scaling == "standard" and not results.fit.is_standard
    rule = tr(_WITH_PASSIVE if shifted else (_OF_CLOUDS if cloud else _OF_A_TABLE)[scaling])
    if scaling == "symmetric" and explains(results):
        rule += f" {tr(AS_ANSWERED)}"
    subject = tr("Individuals and categories") if cloud else tr("Rows and columns")
    caption = plane.caption(subject, rule, shown.sentence, *(part.sentence for part in parts))
    layers = [layer for part in parts for layer in part.layers]
    legend = [entry for part in reversed(parts) for entry in part.legend]
    every, _, places = _placed(plane, settings, EVERY_CATEGORY)
    catalogue = catalogue_of(plane, settings.colour_by, every.categories, places, cloud and scaling == "mean_points")
    return Scene([Panel(layers)], plane.x, plane.y, caption, legend, note=shown.note, catalogue=catalogue)


def named_in_biplot(results: Results, settings: Biplot) -> CategoryMap:
    categories = CategoryMap.like(settings, others=False)  # Grey points could not be told from the individuals.
    if results.has_individuals and settings.scaling == "contribution" and settings.show == "auto":
        return replace(categories, show="contribution")  # The short rays would only smother the centre.
    return categories


def _placed(plane: Plane, settings: Biplot, wanted: CategoryMap) -> tuple[Shown, Mask, Floats]:
    """The wanted categories that this scaling can place, which of them are columns, and their points."""
    results, scaling, cloud = plane.results, settings.scaling, plane.results.has_individuals
    active_only = cloud and (scaling == "contribution" or (results.class_specific and scaling != "mean_points"))
    shown = shown_categories(plane, wanted, active_only)
    if cloud and scaling == "mean_points":
        shown = shown.only(shown.categories.weights > 0)
    columns = np.isin(shown.categories.variables, column_variables(results.recipe)) | cloud
    if scaling == "contribution":
        kept = shown.categories.active | ~columns
        shown, columns = shown.only(kept), columns[kept]
    return shown, columns, plane.of(_rescaled(results, settings, shown, columns))


def _rescaled(results: Results, settings: Biplot, shown: Shown, columns: Mask) -> Floats:
    """Greenacre (2013, 2017). Standard coordinates are g / √λ; times √mass, their square is a contribution."""
    categories = shown.categories
    principal, standard = categories.coordinates, categories.coordinates / np.sqrt(results.eigenvalues)
    if settings.scaling == "mean_points":
        return categories.means if results.has_individuals else np.where(columns[:, None], principal, standard)
    if settings.scaling == "contribution":
        return np.where(columns[:, None], standard * np.sqrt(categories.masses)[:, None], principal)
    return np.where(columns[:, None], standard, principal) if settings.scaling == "standard" else principal


def _with_rays(plane: Plane, settings: Biplot, drawing: Drawing, shown: Shown, xy: Floats, columns: Mask) -> Drawing:
    pointed = columns & shown.named
    looks = category_styles(plane, settings.colour_by, shown.categories[pointed])
    styles = [Style(look.colour, width=0.45) for look in looks]
    rays = Paths([np.array([[0, 0], tip]) for tip in xy[pointed]], styles)
    outwards = (xy * columns[:, None])[shown.named]
    layers = [replace(layer, towards=outwards) if isinstance(layer, Labels) else layer for layer in drawing.layers]
    return replace(drawing, layers=[rays, *layers])
