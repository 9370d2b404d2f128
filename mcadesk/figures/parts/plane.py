"""The axes that a figure shows, with their scales and the words that captions use for them."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.errors import UserError
from mcadesk.figures.parts.conventions import Rescaling
from mcadesk.figures.scene import Scale
from mcadesk.messages import marked, tr
from mcadesk.project.figures.figure import Page
from mcadesk.project.figures.figure_settings import PlotSettings
from mcadesk.study.categories import Categories
from mcadesk.study.labels import answer_name
from mcadesk.study.results import Results
from mcadesk.study.wording import (
    axis_title,
    case_count,
    constraint_sentences,
    method_name,
    missing_sentences,
    rate_text,
    scope_sentences,
)

MOST_ANSWERS_NAMED = 8


@dataclass(frozen=True)
class Plane:
    results: Results
    axes: tuple[int, ...]
    """Counted from 1. There is one for a figure of one axis, and where the cloud lies on a line."""
    page: Page
    rescaling: Rescaling | None = None

    @property
    def columns(self) -> list[int]:
        return [axis - 1 for axis in self.axes]

    @property
    def eigenvalues(self) -> Floats:
        return self.results.eigenvalues[self.columns]

    def of(self, values: Floats) -> Floats:
        """(n, 2) from (n, L), each column in one piece. With one axis, y is 0."""
        xy = np.zeros((2, len(values)))
        for target, column in zip(xy, self.columns, strict=False):
            target[:] = values[:, column]
        return xy.T

    @property
    def x(self) -> Scale:
        return self._scale(self.axes[0])

    @property
    def y(self) -> Scale:
        return self._scale(self.axes[1]) if len(self.axes) > 1 else Scale(ticks=(), zero_line=True)

    def worded(self, of_a_plane: str, of_an_axis: str, **fields: object) -> str:
        """The message that suits it. The numbers of its axes are the fields `x` and `y`."""
        return tr(of_a_plane if len(self.axes) > 1 else of_an_axis, x=self.axes[0], y=self.axes[-1], **fields)

    def answers(self, categories: Categories) -> list[str]:
        """What each category is called where the figure already says which variable it belongs to."""
        return [answer_name(self.results.prepared, *key) for key in categories.keys]

    def caption(self, title: str, *sentences: str) -> str:
        """What is shown, of which analysis, the rates of its axes, and then these sentences."""
        results = self.results
        rate = self.rescaling.rate_text if self.rescaling else partial(rate_text, results)
        rates = tr("Axis {axis}: {rate}.", axis=self.axes[0], rate=rate(self.axes[0]))
        if len(self.axes) > 1:
            x, y = self.axes
            rates = tr("Axis {x}: {x_rate}; axis {y}: {y_rate}.", x=x, x_rate=rate(x), y=y, y_rate=rate(y))
        source = self.rescaling.sentence if self.rescaling else rate_source(results)
        opening = self.worded(marked("{title}, plane {x}-{y}."), marked("{title}, axis {x}."), title=title)
        return " ".join(filter(None, (opening, analysis_sentence(results), rates, source, *sentences)))

    def _scale(self, axis: int) -> Scale:
        name = self.results.recipe.axis_name(axis)
        title = axis_title(self.results, axis)
        if self.rescaling:
            words = marked("Axis {axis}: {name} ({rate})") if name.name else marked("Axis {axis} ({rate})")
            title = tr(words, axis=axis, name=name.name, rate=self.rescaling.rate_text(axis))
        return Scale(title, poles=(name.negative, name.positive), zero_line=True)


def plane_of(results: Results, settings: PlotSettings, page: Page) -> Plane:
    if results.solution.rank == 1 and settings.axes == (1, 2):
        return Plane(results, (1,), page)
    if settings.axes[0] == settings.axes[1]:
        raise UserError(
            tr("A plane needs two different axes, and both are axis {axis}. Choose another.", axis=settings.axes[0])
        )
    return _checked(results, settings.axes, page)


def axis_of(results: Results, settings: PlotSettings, page: Page) -> Plane:
    return _checked(results, settings.axes[:1], page)


def _checked(results: Results, axes: tuple[int, ...], page: Page) -> Plane:
    if (last := max(axes)) > results.solution.rank:
        raise UserError(
            tr(
                "There is no axis {axis}: this analysis has {rank}. Choose an earlier axis.",
                axis=last,
                rank=results.solution.rank,
            )
        )
    if last > results.axes:
        raise UserError(
            tr(
                "Axis {axis} is not among the {axes} listed. List more axes, or choose an earlier axis.",
                axis=last,
                axes=results.axes,
            )
        )
    return Plane(results, axes, page)


def analysis_sentence(results: Results) -> str:
    message = marked("{method}: {count:,} active variables, n = {size:,.0f}.")
    if results.recipe.has_survey_weights:
        message = marked("{method}: {count:,} active variables, n = {size:,.0f}, weighted.")
    analysis = tr(message, method=method_name(results), count=len(results.table.names), size=case_count(results))
    scope = scope_sentences(results, MOST_ANSWERS_NAMED)
    return " ".join([analysis, *constraint_sentences(results), *scope, *missing_sentences(results)])


def rate_source(results: Results) -> str:
    if results.rates.modified is None:
        return ""
    if results.rates.of_mean:
        return tr("Modified rates are Benzécri’s, above the mean eigenvalue.")
    return tr("Modified rates are Benzécri’s, above 1/Q.")


def has_categories(results: Results) -> bool:
    """Whether any are active."""
    return bool(results.table.factors)
