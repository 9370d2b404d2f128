"""Categories as markers and labels: their colours, shapes and sizes, and the legend that explains them."""

from dataclasses import dataclass, replace

import numpy as np

from mcadesk.core.arrays import Floats, ratio
from mcadesk.errors import listing
from mcadesk.figures.looks import variable_entries, variable_lines, with_look
from mcadesk.figures.palette import FAINT, INK, MUTED
from mcadesk.figures.parts.amounts import AmountScale, amount_scale
from mcadesk.figures.parts.category_filter import Shown, plane_contributions
from mcadesk.figures.parts.choosing import label_texts, on_a_line
from mcadesk.figures.parts.plane import Plane
from mcadesk.figures.parts.tips import category_tip
from mcadesk.figures.scene import SHAPES, Labels, Layer, LegendEntry, Paths, Points, Style
from mcadesk.messages import marked, tr
from mcadesk.project.figures.figure_settings import CategoryMap, ColourScheme
from mcadesk.project.figures.style import FigureStyle
from mcadesk.study.categories import Categories
from mcadesk.study.explaining import explaining_factors
from mcadesk.study.results import Results

MARKER, FAINT_MARKER = 4.0, 2.2
SMALLEST_MARKER, LARGEST_MARKER = 2.2, 9.0
MOST_COLOURS = 7
"""With more active variables than this, a colour for each would confuse more than it tells."""
PASSIVE = Style(MUTED, SHAPES.index("cross"), face="italic")


@dataclass(frozen=True)
class Drawing:
    """A part of a figure."""

    layers: list[Layer]
    legend: list[LegendEntry]
    sentence: str = ""


def variable_styles(results: Results, scheme: ColourScheme, page: FigureStyle) -> dict[str, LegendEntry]:
    """For each active and supplementary variable, its look and the name of the variables that share it."""
    recipe, title = results.recipe, results.prepared.title
    if scheme == "auto":
        scheme = (
            "heading"
            if len({*map(recipe.heading, recipe.all_active)}) > 1
            else "variable"
            if len(recipe.all_active) <= MOST_COLOURS
            else "role"
        )
    if scheme in ("contribution", "cos2"):
        # Colour is taken by the amount, so the variables are left with shapes.
        by_role = variable_styles(results, "role", replace(page, looks=()))
        return {name: replace(entry, style=replace(entry.style, colour=MUTED)) for name, entry in by_role.items()}
    entries, numbers, together = {}, dict[str | None, int](), recipe.name_of_all() or tr("Active")
    for name in sorted(recipe.all_active, key=lambda name: scheme == "heading" and not recipe.heading(name)):
        family = {"variable": name, "heading": recipe.heading(name), "role": None}[scheme]
        text = {"variable": title(name), "heading": family or tr("Other variables"), "role": together}[scheme]
        number = numbers.setdefault(family, len(numbers))
        entries[name] = LegendEntry(text, Style(number, number))
    coloured = scheme == "role"
    for number, name in enumerate(recipe.supplementary):
        style = Style(1 + number % 8 if coloured else MUTED, number + coloured, hollow=True, face="italic")
        entries[name] = LegendEntry(title(name), style)
    for number, name in enumerate(explaining_factors(results)):
        entries[name] = LegendEntry(title(name), Style(INK, 2 + number, face="bold"))
    return variable_entries(entries, results, page, scheme == "heading")


def category_styles(plane: Plane, scheme: ColourScheme, categories: Categories) -> list[Style]:
    entries, scale = variable_styles(plane.results, scheme, plane.page), amount_scale(plane, scheme)
    styles = [
        PASSIVE if role == "passive" else entries[variable].style
        for variable, role in zip(categories.variables, categories.roles, strict=True)
    ]
    if scale:
        return scale.applied(categories, styles)
    return (
        [with_look(style, plane.page.look(*key)) for style, key in zip(styles, categories.keys, strict=True)]
        if plane.page.looks
        else styles
    )


def category_drawing(plane: Plane, settings: CategoryMap, shown: Shown, xy: Floats, means: bool = False) -> Drawing:
    """`xy` has a row for each of the shown categories; `means` says that they are mean points."""
    results, categories, named = plane.results, shown.categories, shown.named
    entries = variable_styles(results, settings.colour_by, plane.page)
    styles = category_styles(plane, settings.colour_by, categories[named])
    sizes, sentence = _sizes(plane, settings, categories)
    if scale := amount_scale(plane, settings.colour_by):
        sentence += f" {scale.sentence}"
    layers: list[Layer] = []
    if lines := _joining_lines(settings, categories, xy):
        dashes = [n if plane.page.greyscale else int(name not in results.recipe.active) for n, name in enumerate(lines)]
        dashes = variable_lines(lines, dashes, plane.page, results)
        looks = [Style(entries[name].style.colour, dash=dash) for name, dash in zip(lines, dashes, strict=True)]
        layers.append(Paths(list(lines.values()), looks))
        sentence += " " + tr(
            "Lines join the categories of {variables} in order.",
            variables=listing(map(results.prepared.title, lines), 8, False),
        )
    if faint := int((~named).sum()) * settings.others:
        rest = categories[~named]
        tip = category_tip(plane, rest, means)
        layers.append(Points(xy[~named], [Style(FAINT)] * faint, np.full(faint, FAINT_MARKER), rest.keys, tip))
    front = categories[named]
    layers.append(Points(xy[named], styles, sizes[named], front.keys, category_tip(plane, front, means)))
    texts = label_texts(results, front)
    layers.append(Labels(xy[named], texts, styles, sizes[named], shown.priorities[named], front.keys))
    if (front.roles == "constraint").any():
        sentence += " " + tr("Categories in bold are classes of the constraints.")
    if np.isin(front.roles, ("supplementary", "passive")).any():
        sentence += " " + tr("Categories in italics are not active.")
    return Drawing(layers, _legend(entries, scale, front, bool(faint)), sentence.strip())


def _sizes(plane: Plane, settings: CategoryMap, categories: Categories) -> tuple[Floats, str]:
    if settings.size_by == "none":
        return np.full(len(categories), MARKER), ""
    by_weight = settings.size_by == "weight"
    amounts = categories.weights if by_weight else plane_contributions(plane, categories)
    sizes = np.maximum(LARGEST_MARKER * np.sqrt(ratio(amounts, amounts.max(initial=0), 0.0)), SMALLEST_MARKER)
    if by_weight:
        return sizes, tr("The area of a marker follows the category’s weight.")
    sentence = plane.worded(
        marked("The area of an active category’s marker follows its contribution to plane {x}-{y}."),
        marked("The area of an active category’s marker follows its contribution to axis {x}."),
    )
    return np.where(categories.active, sizes, MARKER), sentence


def _joining_lines(settings: CategoryMap, categories: Categories, xy: Floats) -> dict[str, Floats]:
    answers = on_a_line(categories, settings.joined, settings.through)
    lines = {name: xy[answers & (categories.variables == name)] for name in settings.joined}
    return {name: line for name, line in lines.items() if len(line) > 1}


def _legend(
    entries: dict[str, LegendEntry], scale: AmountScale | None, named: Categories, faint: bool
) -> list[LegendEntry]:
    def of(role: str) -> list[LegendEntry]:
        shown = set(named.variables[named.roles == role])
        return list(dict.fromkeys(entry for variable, entry in entries.items() if variable in shown))

    legend, supplementary = scale.legend if scale else of("active"), of("supplementary")
    legend += [LegendEntry(tr("Passive"), PASSIVE)] if (named.roles == "passive").any() else []
    legend += [LegendEntry(tr("Not named"), Style(FAINT))] if faint else []
    if constraints := of("constraint"):
        legend += [LegendEntry(tr("Constraints"), sample="heading"), *constraints]
    if supplementary:
        legend += [LegendEntry(tr("Supplementary"), sample="heading"), *supplementary]
    return legend if len(legend) > 1 else []
