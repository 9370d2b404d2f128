"""A dataset and its named analyses, as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mcadesk.data.dataset import Dataset
from mcadesk.data.spelling import free_name
from mcadesk.progress import Progress, silent
from mcadesk.project.figure_settings import FigureSettings
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.results import Results, compute

_OF_THE_CLOUD = (
    *("method", "active", "passive", "kept_active", "missing", "most_missing", "recode", "variable_weights"),
    *("weight", "filter", "supplementary_individuals"),
)


@dataclass(frozen=True)
class Analysis:
    name: str = "Analysis 1"
    recipe: Recipe = field(default_factory=Recipe)
    figures: Mapping[str, FigureSettings] = field(default_factory=dict)
    """By figure id: the name of a view, or `categories#2` for a second one of its kind."""
    compared_with: str = ""

    def figure(self, figure_id: str) -> FigureSettings:
        return self.figures.get(figure_id) or FigureSettings(view_of(figure_id))


def view_of(figure_id: str) -> str:
    return figure_id.partition("#")[0]


@dataclass(frozen=True)
class Project:
    dataset: Dataset
    analyses: tuple[Analysis, ...]
    current: int = 0

    @property
    def analysis(self) -> Analysis:
        return self.analyses[self.current]

    @property
    def recipe(self) -> Recipe:
        return self.analysis.recipe

    @property
    def rival(self) -> tuple[str, Recipe] | None:
        others = (other for other in self.analyses if other is not self.analysis)
        return next(((other.name, other.recipe) for other in others if other.name == self.analysis.compared_with), None)

    def results(self, steps: Steps | None = None, progress: Progress = silent) -> Results:
        results = compute(self.dataset, self.recipe, steps, progress)
        return replace(results, rival=self.rival, whole_flip=self._whole_flip())

    def _whole_flip(self) -> tuple[int, ...]:
        def same_cloud(other: Recipe) -> bool:
            return not other.subcloud and all(getattr(other, key) == getattr(self.recipe, key) for key in _OF_THE_CLOUD)

        return next(
            (each.recipe.flip for each in self.analyses if self.recipe.subcloud and same_cloud(each.recipe)), ()
        )

    def with_name(self, name: str) -> "Project":
        old = self.analysis.name
        analyses = (replace(each, compared_with=name) if each.compared_with == old else each for each in self.analyses)
        renamed = replace(self, analyses=tuple(analyses))
        return renamed.with_analysis(replace(renamed.analysis, name=name))

    def with_analysis(self, analysis: Analysis) -> "Project":
        return replace(self, analyses=(*self.analyses[: self.current], analysis, *self.analyses[self.current + 1 :]))

    def with_recipe(self, recipe: Recipe) -> "Project":
        return self.with_analysis(replace(self.analysis, recipe=recipe))

    def with_figure(self, figure_id: str, settings: FigureSettings) -> "Project":
        return self.with_analysis(replace(self.analysis, figures={**self.analysis.figures, figure_id: settings}))

    def with_added(self, analysis: Analysis) -> "Project":
        """The new analysis becomes the current one."""
        named = replace(analysis, name=free_name(analysis.name, [other.name for other in self.analyses]))
        return replace(self, analyses=(*self.analyses, named), current=len(self.analyses))

    def without_current(self) -> "Project":
        kept = (*self.analyses[: self.current], *self.analyses[self.current + 1 :])
        return replace(self, analyses=kept, current=max(0, self.current - 1))
