"""Making plates: from any panels, ready-made from an analysis, or with a panel for each of several analyses."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from mcadesk.messages import marked, tr
from mcadesk.project.figures.figure import Figure, Grid, Plot
from mcadesk.project.figures.figure_settings import CategoryMap
from mcadesk.study.results import Results

PLATE_WIDTH_MM = 190.0


def plate_of(name: str, like: Figure, panels: Iterable[Plot], label: str = "") -> Figure:
    """Two columns of a journal wide, and otherwise on the page of `like`."""
    page = replace(like.page, title="", width_mm=max(like.page.width_mm, PLATE_WIDTH_MM), height_mm=None)
    return Figure(name, tuple(panels), page, label, Grid())


def panel_of(figure: Figure) -> Plot:
    return replace(figure.panels[0], title=figure.page.title)


def across_analyses(name: str, figure: Figure, analyses: Iterable[str]) -> Figure:
    """The same figure for each of these analyses, under its name and on one scale."""
    return plate_of(name, figure, (replace(figure.panels[0], analysis=each, title=each) for each in analyses))


@dataclass(frozen=True)
class ReadyPlate:
    title: str
    panels: Callable[[Results, Plot], list[Plot]]
    """Takes the map of categories as the user has set it up. It does not apply if it gives fewer than two."""
    refusal: str
    grid: Grid = field(default_factory=Grid)


def _two_planes(results: Results, panel: Plot) -> list[Plot]:
    planes = [(1, 2), (1, 3)] if results.axes >= 3 else []
    return [replace(panel, settings=replace(panel.settings, axes=axes)) for axes in planes]


def _active_and_supplementary(results: Results, panel: Plot) -> list[Plot]:
    if not results.recipe.supplementary or not results.recipe.active:
        return []
    active = CategoryMap.like(panel.settings, active=True, supplementary=False)
    others = CategoryMap.like(panel.settings, active=False, supplementary=True, passive=False, heading="")
    return [
        replace(panel, settings=active, title=tr("Active categories")),
        replace(panel, settings=others, title=tr("Supplementary categories")),
    ]


def _by_heading(results: Results, panel: Plot) -> list[Plot]:
    """The questions without a heading share the last panel."""
    recipe, active = results.recipe, CategoryMap.like(panel.settings, active=True, supplementary=False, heading="")
    headings = dict.fromkeys(map(recipe.heading, recipe.active))
    panels = [replace(panel, settings=replace(active, heading=name), title=name) for name in headings if name]
    if panels and "" in headings:
        keys = results.categories[results.categories.active].keys
        rest = replace(active, show="chosen", chosen=tuple(k for k in keys if not recipe.heading(k[0])), others=False)
        panels.append(replace(panel, settings=rest, title=tr("Other questions")))
    return panels


READY_PLATES = (
    ReadyPlate(marked("Planes 1-2 and 1-3"), _two_planes, marked("The analysis has fewer than three axes.")),
    ReadyPlate(
        marked("Active beside supplementary"),
        _active_and_supplementary,
        marked("The map has no supplementary categories."),
        Grid(shared_scale=False),  # Supplementary categories lie far nearer the centre.
    ),
    ReadyPlate(marked("A map for each heading"), _by_heading, marked("The active questions have no two headings.")),
)
