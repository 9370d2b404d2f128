"""A dataset, its named analyses and their figures, as one immutable value."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import count

from mcadesk import messages
from mcadesk.data.dataset import Dataset
from mcadesk.data.spelling import free_name
from mcadesk.messages import tr
from mcadesk.progress import Progress, silent
from mcadesk.project.figures.figure import Figure, new_figure, panel_named, restyled
from mcadesk.project.figures.style import DEFAULT_STYLE, FigureStyle
from mcadesk.study.editing.shared import following_codebook
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.results import Results, compute


@dataclass(frozen=True)
class Analysis:
    name: str = field(default_factory=lambda: tr("Analysis 1"))
    recipe: Recipe = field(default_factory=Recipe)
    compared_with: str = ""


@dataclass(frozen=True)
class Project:
    dataset: Dataset
    analyses: tuple[Analysis, ...]
    current: int = 0
    figures: tuple[Figure, ...] = ()
    """Those that the user has set up, in the user's order. Any other has the default settings."""
    proposed: tuple[str, ...] = field(default=(), compare=False)
    """What was proposed when its data were opened, in sentences. It is not saved."""
    style: FigureStyle = DEFAULT_STYLE
    language: str = field(default_factory=messages.language)
    """Of its tables, figures and reports. A new project takes that of the window."""

    @property
    def analysis(self) -> Analysis:
        return self.analyses[self.current]

    @property
    def recipe(self) -> Recipe:
        return self.analysis.recipe

    @property
    def current_figures(self) -> dict[str, Figure]:
        """Those of the current analysis, by name. Plates belong to no one analysis."""
        return {each.name: each for each in self.figures if each.analysis == self.analysis.name and not each.is_plate}

    @property
    def plates(self) -> dict[str, Figure]:
        return {figure.name: figure for figure in self.figures if figure.is_plate}

    @property
    def own_figures(self) -> list[Figure]:
        """The figures and plates that show the current analysis and no other, in the user's order."""
        return [figure for figure in self.figures if figure.analyses == {self.analysis.name}]

    @property
    def named_figures(self) -> dict[str, Figure]:
        """The current analysis's figures, the plates, and their panels that show the current analysis."""
        parts = (part for plate in self.plates.values() for part in plate.parts)
        return self.plates | self.current_figures | {p.name: p for p in parts if p.analysis == self.analysis.name}

    def figure(self, name: str) -> Figure:
        return self.named_figures.get(name) or new_figure(name, self.analysis.name, self.style)

    def free_figure_name(self, kind: str, start: int = 2) -> str:
        taken = {figure.name for figure in self.figures}
        return next(name for number in count(start) if (name := f"{kind}#{number}") not in taken)

    def showing(self, analysis: str) -> "Project":
        """With the analysis of this name as the current one."""
        return replace(self, current=[each.name for each in self.analyses].index(analysis))

    @property
    def rival(self) -> tuple[str, Recipe] | None:
        others = (other for other in self.analyses if other is not self.analysis)
        return next(((other.name, other.recipe) for other in others if other.name == self.analysis.compared_with), None)

    def results(self, steps: Steps | None = None, progress: Progress = silent) -> Results:
        results = compute(self.dataset, self.recipe, steps, progress)
        return replace(results, rival=self.rival, whole_flip=self._whole_flip(), language=self.language)

    def _whole_flip(self) -> tuple[int, ...]:
        wholes = (each.recipe for each in self.analyses if self.recipe.subcloud and not each.recipe.subcloud)
        return next((whole.flip for whole in wholes if whole.has_cloud_of(self.recipe)), ())

    def with_name(self, name: str) -> "Project":
        old = self.analysis.name
        analyses = (replace(each, compared_with=name) if each.compared_with == old else each for each in self.analyses)
        renamed = replace(self, analyses=tuple(analyses), figures=tuple(each.moved(old, name) for each in self.figures))
        return renamed.with_analysis(replace(renamed.analysis, name=name))

    def with_recipes(self, change: Callable[[Recipe], Recipe]) -> "Project":
        """The same change in every analysis."""
        return replace(self, analyses=tuple(replace(each, recipe=change(each.recipe)) for each in self.analyses))

    def with_analysis(self, analysis: Analysis) -> "Project":
        """A change in its codebook or its derived variables reaches the other analyses too."""
        analyses = (
            analysis
            if each is self.analysis
            else replace(each, recipe=following_codebook(each.recipe, self.recipe, analysis.recipe))
            for each in self.analyses
        )
        return replace(self, analyses=tuple(analyses))

    def with_recipe(self, recipe: Recipe) -> "Project":
        return self.with_analysis(replace(self.analysis, recipe=recipe))

    def with_figures(self, *figures: Figure) -> "Project":
        """They become figures of the current analysis, in place of any with the same names.

        The panels of a plate keep their analyses, unless they have none yet, as in a recipe.
        """
        name, kept = self.analysis.name, {_identity(figure): figure for figure in self.figures}
        for figure in figures:
            if place := panel_named(figure.name):
                if figure.name not in self.named_figures:
                    continue  # Its panel has been removed.
                figure = kept[None, place[0]].with_part(place[1], figure)
            elif figure.is_plate and not figure.analysis and (None, figure.name) in kept:
                figure = replace(figure, name=replace(self, figures=tuple(kept.values())).free_figure_name("plate"))
            figure = figure.moved("" if figure.is_plate else figure.analysis, name)
            kept[_identity(figure)] = figure
        return replace(self, figures=tuple(kept.values()))

    def with_style(self, style: FigureStyle) -> "Project":
        return replace(self, style=style, figures=tuple(restyled(each, self.style, style) for each in self.figures))

    def with_figure_as(self, old: Figure, *new: Figure) -> "Project":
        """These take the place of one figure, of whichever analysis. With none, it is deleted."""
        at = next((n for n, each in enumerate(self.figures) if _identity(each) == _identity(old)), len(self.figures))
        return replace(self, figures=(*self.figures[:at], *new, *self.figures[at + 1 :]))

    def with_added(self, analysis: Analysis, figures: Iterable[Figure] = ()) -> "Project":
        """The new analysis becomes the current one, and gets a copy of these figures."""
        named = replace(analysis, name=free_name(analysis.name, [other.name for other in self.analyses]))
        return replace(self, analyses=(*self.analyses, named), current=len(self.analyses)).with_figures(*figures)

    def without_current(self) -> "Project":
        """Its panels go too, and so does any figure that has no others."""
        kept, name = (*self.analyses[: self.current], *self.analyses[self.current + 1 :]), self.analysis.name
        figures = (
            replace(f, panels=tuple(panel for panel in f.panels if panel.analysis != name)) for f in self.figures
        )
        return replace(
            self,
            analyses=tuple(replace(each, compared_with="") if each.compared_with == name else each for each in kept),
            current=max(0, self.current - 1),
            figures=tuple(f for f in figures if f.panels),
            proposed=(),
        )


def _identity(figure: Figure) -> tuple[str | None, str]:
    return None if figure.is_plate else figure.analysis, figure.name
