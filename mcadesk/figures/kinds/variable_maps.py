"""Maps with a point or an arrow for each variable, or for each heading."""

from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.core.clouds.shapes import circle
from mcadesk.errors import UserError, listing
from mcadesk.figures.palette import FAINT, INK, MUTED, RULE
from mcadesk.figures.parts.category_layers import MARKER, Drawing, variable_styles
from mcadesk.figures.parts.plane import Plane, plane_of
from mcadesk.figures.scene import Labels, Layer, LegendEntry, Panel, Paths, Points, Scale, Scene, Style, Tip
from mcadesk.figures.ticks import number
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.project.figures.figure import Page
from mcadesk.project.figures.figure_settings import PlotSettings, VariableMap
from mcadesk.study.explaining import explaining_numbers
from mcadesk.study.inference.axis_tests import correlations_of, eta2_of
from mcadesk.study.methods.giving import GivesPartialPoints
from mcadesk.study.results import Results
from mcadesk.study.wording import rate_text

ARROW = Style(0, width=0.8, arrow=True)
CONSTRAINT = Style(INK, width=0.8, arrow=True, face="bold")
HEADING = "(heading)"
"""Stands for the variable in the key of a heading's label."""
SUPPLEMENTARY = Style(1, 1, hollow=True, face="italic")


def eta2_square(results: Results, settings: VariableMap, page: Page, progress: Progress) -> Scene:
    plane, recipe = plane_of(results, settings, page), results.recipe
    numbers = recipe.all_numeric if recipe.active_numeric else ()
    others = (*recipe.supplementary, *(name for name in numbers if name not in recipe.all_active))
    links = {
        name: correlations_of(results, name) ** 2 if name in numbers else eta2_of(results, name)
        for name in (*recipe.all_active, *(others if settings.supplementary else ()))
    }
    names, xy = _placed(plane, links)
    by_heading = variable_styles(results, "heading" if recipe.headings else "role", page)
    supplementary = LegendEntry(tr("Supplementary"), SUPPLEMENTARY)
    if recipe.headings:
        supplementary = replace(supplementary, style=replace(SUPPLEMENTARY, colour=RULE))
    entries = [by_heading[name] if name in recipe.all_active else supplementary for name in names]
    styles = [entry.style for entry in entries]
    sizes, keys = np.full(len(names), MARKER), [(name, "") for name in names]
    titles = [results.prepared.title(name) for name in names]
    layers: list[Layer] = [
        Points(xy, styles, sizes, keys, _tip(plane, titles, xy, ["r²" if name in numbers else "η²" for name in names])),
        Labels(xy, titles, styles, sizes, xy.sum(axis=1), keys),
    ]
    end = min(1.0, np.ceil(xy.max() * 10 + 0.4) / 10)
    title = marked("η² or r² with axis {axis} ({rate})") if numbers else marked("η² with axis {axis} ({rate})")
    x, y = _scales(plane, title, (-0.04 * end, 1.04 * end))
    meaning = tr("η² is the share of the variance of an axis that lies between the categories of a variable.")
    caption = plane.caption(
        tr("Squared correlation ratios of the variables"),
        meaning,
        tr("A number stands at its squared correlations, r².") * bool(numbers),
    )
    legend = list(dict.fromkeys(entries))
    return Scene([Panel(layers)], x, y, caption, legend if len(legend) > 1 else [], "square")


def correlation_circle(results: Results, settings: PlotSettings, page: Page, progress: Progress) -> Scene:
    plane = plane_of(results, settings, page)
    correlations = {name: correlations_of(results, name) for name in results.recipe.all_numeric}
    names, xy = _placed(plane, correlations)
    if not names:
        raise UserError(tr("The correlation circle needs a numeric variable that varies. Give one the role “numeric”."))
    entries = _number_entries(results, names, page)
    layers: list[Layer] = [
        Paths([circle(0.5), circle(1)], [Style(FAINT, dash=2, width=0.5), Style(RULE, width=0.6)], guide=True),
        *_arrows(plane, names, xy, [entry.style for entry in entries]),
    ]
    x, y = _scales(plane, marked("Correlation with axis {axis} ({rate})"), (-1.1, 1.1))
    x, y = replace(x, poles=plane.x.poles), replace(y, poles=plane.y.poles)
    constant = [name for name in correlations if name not in names]
    remark = tr("Left out because they do not vary: {names}.", names=listing(constant)) if constant else ""
    meaning = tr(
        "The coordinates of an arrow are Pearson’s correlations with the axes, over the rows with a known value."
    )
    subject = tr("Numeric variables") if results.table.numbers else tr("Supplementary numeric variables")
    legend = list(dict.fromkeys(entries))
    caption = plane.caption(subject, meaning, remark)
    return Scene([Panel(layers)], x, y, caption, legend if len(legend) > 1 else [], "square", remark)


def constraint_arrows(plane: Plane, points: Floats) -> Drawing:
    """The numeric constraints, lengthened to suit a map of these points."""
    results = plane.results
    names, xy = _placed(plane, {name: correlations_of(results, name) for name in explaining_numbers(results)})
    if not names:
        return Drawing([], [])
    times = float(f"{0.8 * np.abs(points).max(initial=0.1):.1g}")
    layers = _arrows(plane, names, xy, [CONSTRAINT] * len(names), times)
    sentence = tr("An arrow is a numeric constraint: its correlations with the axes, times {times:g}.", times=times)
    return Drawing(layers, [LegendEntry(tr("Numeric constraint"), CONSTRAINT, "line")], sentence)


def _number_entries(results: Results, names: list[str], page: Page) -> list[LegendEntry]:
    recipe = results.recipe
    if not recipe.active_numeric:
        return [LegendEntry("", ARROW, "line")] * len(names)
    families = variable_styles(results, "heading" if recipe.headings else "role", page)

    def active(entry: LegendEntry) -> LegendEntry:
        # The first kind of dash is that of the supplementary ones.
        dash = entry.style.shape + 1 if page.greyscale and entry.style.shape else 0
        return LegendEntry(entry.text, replace(ARROW, colour=entry.style.colour, dash=dash), "line")

    other = LegendEntry(tr("Supplementary"), replace(ARROW, colour=MUTED, dash=1, face="italic"), "line")
    return [active(families[name]) if name in recipe.active_numeric else other for name in names]


def _arrows(plane: Plane, names: list[str], correlations: Floats, styles: list[Style], times: float = 1) -> list[Layer]:
    xy, keys, count = correlations * times, [(name, "") for name in names], len(names)
    titles = [plane.results.prepared.title(name) for name in names]
    return [
        Paths([np.array([[0, 0], tip]) for tip in xy], styles),
        Points(xy, styles, np.zeros(count), keys, _tip(plane, titles, correlations, ["r"] * count)),
        Labels(xy, titles, styles, np.full(count, 3.0), 100 + (correlations**2).sum(axis=1), keys, towards=xy),
    ]


def heading_map(results: Results, settings: PlotSettings, page: Page, progress: Progress) -> Scene:
    plane, fit = plane_of(results, settings, page), results.fit_as(GivesPartialPoints)
    xy, names = plane.of(fit.heading_figures(results.axes).inertias), list(fit.headings)
    styles, sizes = heading_styles(results, page), np.full(len(names), MARKER + 1.5)
    keys = [(HEADING, name) for name in names]
    layers: list[Layer] = [
        Points(xy, styles, sizes, tip=_tip(plane, names, xy, [tr("inertia")] * len(names))),
        Labels(xy, names, styles, sizes, xy.sum(axis=1), keys),
    ]
    x, y = _scales(plane, marked("Inertia on axis {axis} ({rate})"), (-0.04, 1.04))
    meaning = tr("A heading stands at its inertia on each axis, which is 1 if that axis is its own first axis.")
    return Scene([Panel(layers)], x, y, plane.caption(tr("Map of the headings"), meaning), form="square")


def heading_styles(results: Results, page: Page) -> list[Style]:
    """In the order of the fit's headings, as on the map of categories."""
    recipe, entries = results.recipe, variable_styles(results, "heading", page)
    by_heading = {recipe.heading(name): entries[name].style for name in recipe.all_active}
    return [by_heading[name] for name in results.fit_as(GivesPartialPoints).headings]


def _scales(plane: Plane, title: str, limits: tuple[float, float]) -> list[Scale]:
    titles = (tr(title, axis=axis, rate=rate_text(plane.results, axis)) for axis in plane.axes)
    return [*(Scale(each, limits, zero_line=True) for each in titles), Scale("", limits, (), zero_line=True)][:2]


def _tip(plane: Plane, titles: list[str], xy: Floats, symbols: list[str]) -> Tip:
    def tip(index: int) -> tuple[str, str]:
        values = zip(plane.axes, xy[index], strict=False)
        return titles[index], "\n".join(
            tr("Axis {axis}: {symbol} = {value}", axis=axis, symbol=symbols[index], value=number(value, 3))
            for axis, value in values
        )

    return tip


def _placed(plane: Plane, links: dict[str, Floats]) -> tuple[list[str], Floats]:
    """The variables that have a place on the plane, and their points."""
    names = [name for name, link in links.items() if np.isfinite(link[plane.columns]).all()]
    return names, plane.of(np.array([links[name] for name in names]).reshape(-1, plane.results.axes))
