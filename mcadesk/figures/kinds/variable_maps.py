"""Maps with a point for each variable: the η² square and the correlation circle."""

from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.core.shapes import circle
from mcadesk.errors import UserError, listing
from mcadesk.figures.kinds.category_layers import MARKER, variable_styles
from mcadesk.figures.kinds.plane import Plane, need_individuals, plane_of
from mcadesk.figures.palette import FAINT, RULE
from mcadesk.figures.scene import Labels, Layer, LegendEntry, Panel, Paths, Points, Scale, Scene, Style, Tip
from mcadesk.figures.ticks import number
from mcadesk.progress import Progress
from mcadesk.project.figure import Page
from mcadesk.project.figure_settings import PlotSettings, VariableMap
from mcadesk.study.inference.axis_tests import correlations_of, eta2_of
from mcadesk.study.results import Results
from mcadesk.study.wording import rate_text

SUPPLEMENTARY = LegendEntry("Supplementary", Style(1, 1, hollow=True, face="italic"))


def eta2_square(results: Results, settings: VariableMap, page: Page, progress: Progress) -> Scene:
    need_individuals(results, "correlation ratios")
    plane, recipe = plane_of(results, settings, page), results.recipe
    names = [*recipe.active, *(recipe.supplementary if settings.supplementary else ())]
    by_heading = variable_styles(results, "heading" if recipe.headings else "role")
    supplementary = SUPPLEMENTARY
    if recipe.headings:
        supplementary = replace(SUPPLEMENTARY, style=replace(SUPPLEMENTARY.style, colour=RULE))
    entries = [by_heading[name] if name in recipe.active else supplementary for name in names]
    xy, styles = plane.of(np.array([eta2_of(results, name) for name in names])), [entry.style for entry in entries]
    sizes, keys = np.full(len(names), MARKER), [(name, "") for name in names]
    titles = [results.prepared.title(name) for name in names]
    layers: list[Layer] = [
        Points(xy, styles, sizes, keys, _tip(plane, titles, xy, "η²")),
        Labels(xy, titles, styles, sizes, xy.sum(axis=1), keys),
    ]
    end = min(1.0, np.ceil(xy.max() * 10 + 0.4) / 10)
    limits = (-0.04 * end, 1.04 * end)
    x, y = (_scale(plane, position, "η² with", limits) for position in range(2))
    meaning = "η² is the share of the variance of an axis that lies between the categories of a variable."
    caption = plane.caption("Squared correlation ratios of the variables", meaning)
    legend = list(dict.fromkeys(entries))
    return Scene([Panel(layers)], x, y, caption, legend if len(legend) > 1 else [], "square")


def correlation_circle(results: Results, settings: PlotSettings, page: Page, progress: Progress) -> Scene:
    need_individuals(results, "correlation circle")
    plane = plane_of(results, settings, page)
    correlations = {name: correlations_of(results, name) for name in results.recipe.quantitative}
    names = [name for name, values in correlations.items() if np.isfinite(values[plane.columns]).all()]
    if not names:
        raise UserError("The correlation circle needs a numeric variable that varies. Give one the role “numeric”.")
    xy, keys = plane.of(np.array([correlations[name] for name in names])), [(name, "") for name in names]
    titles, styles = [results.prepared.title(name) for name in names], [Style(0, width=0.8, arrow=True)] * len(names)
    layers: list[Layer] = [
        Paths([circle(0.5), circle(1)], [Style(FAINT, dash=2, width=0.5), Style(RULE, width=0.6)], guide=True),
        Paths([np.array([[0, 0], tip]) for tip in xy], styles),
        Points(xy, styles, np.zeros(len(names)), keys, _tip(plane, titles, xy, "r")),
        Labels(xy, titles, styles, np.full(len(names), 3.0), (xy**2).sum(axis=1), keys, towards=xy),
    ]
    x, y = (_scale(plane, position, "Correlation with", (-1.1, 1.1)) for position in range(2))
    x, y = replace(x, poles=plane.x.poles), replace(y, poles=plane.y.poles)
    constant = [name for name in correlations if name not in names]
    remark = f"Left out because they do not vary: {listing(constant)}." if constant else ""
    meaning = "The coordinates of an arrow are Pearson’s correlations with the axes, over the rows with a known value."
    caption = plane.caption("Supplementary numeric variables", meaning, remark)
    return Scene([Panel(layers)], x, y, caption, form="square", note=remark)


def _scale(plane: Plane, position: int, what: str, limits: tuple[float, float]) -> Scale:
    if position >= len(plane.axes):
        return Scale(limits=limits, ticks=(), zero_line=True)
    axis = plane.axes[position]
    return Scale(f"{what} axis {axis} ({rate_text(plane.results, axis)})", limits, zero_line=True)


def _tip(plane: Plane, titles: list[str], xy: Floats, symbol: str) -> Tip:
    def tip(index: int) -> tuple[str, str]:
        values = zip(plane.axes, xy[index], strict=False)
        return titles[index], "\n".join(f"Axis {axis}: {symbol} = {number(value, 3)}" for axis, value in values)

    return tip
