"""A figure of the project: named panels on a page."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from mcadesk.project.figure_settings import PlotSettings, only_fields, settings_type
from mcadesk.study.recipe.schema import Between

PAGE_MM = Between(40, 600)
FONT_POINTS = Between(4, 24)


@dataclass(frozen=True)
class Page:
    """The settings that all panels of a figure share."""

    title: str = ""
    legend: bool = True
    poles: bool = True
    greyscale: bool = False
    font: str = ""
    """By default, the one that comes with the program."""
    font_size: Annotated[float, FONT_POINTS] = 7.0
    width_mm: Annotated[float, PAGE_MM] = 140.0
    height_mm: Annotated[float, PAGE_MM] | None = None
    """By default, what suits the figure."""


@dataclass(frozen=True)
class Plot:
    """One panel of a figure. `analysis` is a name, and `settings` are of the kind's own class."""

    analysis: str
    kind: str
    settings: PlotSettings


@dataclass(frozen=True)
class Figure:
    """Its `analysis`, `kind` and `settings` are those of its first panel."""

    name: str
    """That of its kind, or `categories#2` for a second one. It is unique among the figures of an analysis."""
    panels: tuple[Plot, ...]
    page: Page = field(default_factory=Page)

    @property
    def analysis(self) -> str:
        return self.panels[0].analysis

    @property
    def kind(self) -> str:
        return self.panels[0].kind

    @property
    def settings(self) -> PlotSettings:
        return self.panels[0].settings

    @property
    def values(self) -> dict[str, Any]:
        """The settings of the page and of the first panel, by name."""
        return vars(self.page) | vars(self.settings)

    def changed(self, **changes: Any) -> "Figure":
        """Each change goes to the page if it has that setting, and otherwise to the first panel."""
        of_page = only_fields(Page, changes)
        settings = replace(self.settings, **{key: value for key, value in changes.items() if key not in of_page})
        return replace(self.with_settings(settings), page=replace(self.page, **of_page))

    def with_settings(self, settings: PlotSettings) -> "Figure":
        return replace(self, panels=(replace(self.panels[0], settings=settings), *self.panels[1:]))

    def with_panels_of(self, analysis: str, change: Callable[[Plot], Plot]) -> "Figure":
        return replace(self, panels=tuple(change(each) if each.analysis == analysis else each for each in self.panels))

    def moved(self, old: str, new: str) -> "Figure":
        """The panels of the analysis named `old` then show the one named `new`."""
        return self.with_panels_of(old, lambda panel: replace(panel, analysis=new))


def kind_of(name: str) -> str:
    return name.partition("#")[0]


def new_figure(name: str, analysis: str = "") -> Figure:
    """One panel of the kind that the name begins with, with every default."""
    return Figure(name, (Plot(analysis, kind_of(name), settings_type(kind_of(name))()),))
