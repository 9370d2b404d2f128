"""The colours that a variable gives to individuals."""

import re
from dataclasses import dataclass, replace

import numpy as np

from mcadesk.core.arrays import Ints, Mask
from mcadesk.figures.looks import told_apart
from mcadesk.figures.palette import FAINT, ramp
from mcadesk.figures.scene import LegendEntry, Style
from mcadesk.messages import number_text, tr
from mcadesk.project.figures.style import FigureStyle
from mcadesk.study.inference.clusters import factor_of
from mcadesk.study.labels import shown_name
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.derivations import Cut
from mcadesk.study.recipe.keys import MISSING
from mcadesk.study.results import Results

MOST_VALUES = 12
"""A numeric variable with more values than this is shown in classes."""
CLASSES = 6
STARTS_WITH_A_NUMBER = re.compile(r"[\s\[\]()<>≤≥=$€£−-]*\d")


@dataclass(frozen=True, eq=False)
class Colouring:
    title: str
    codes: Ints
    """For every row of the file, the position of its name and style."""
    names: tuple[str, ...]
    styles: list[Style]
    shaped: frozenset[int] = frozenset()
    """The codes whose shape the user chose."""

    def dot_styles(self, greyscale: bool) -> list[Style]:
        """Dots are round, unless shapes must do the work of colours or were chosen."""
        return [s if greyscale or code in self.shaped else replace(s, shape=0) for code, s in enumerate(self.styles)]

    def present(self, rows: Ints) -> list[int]:
        """The codes that these rows have, in the order of the legend."""
        return np.flatnonzero(np.bincount(self.codes[rows])).tolist()

    def legend(self, rows: Ints, greyscale: bool) -> list[LegendEntry]:
        styles = self.dot_styles(greyscale)
        entries = [LegendEntry(shown_name(self.names[code]), styles[code]) for code in self.present(rows)]
        return [LegendEntry(self.title, sample="heading"), *entries]


def is_continuous(results: Results, name: str) -> bool:
    variable = results.prepared.variable(name)
    categorical = results.recipe.role(name) in ("active", "supplementary")
    return variable.kind == "numeric" and len(variable.values) > MOST_VALUES and not categorical


def colouring_by(results: Results, name: str, page: FigureStyle) -> Colouring:
    if is_continuous(results, name):
        return _in_classes(results, name)
    return colouring_of(results, factor_of(results, name), page)


def colouring_of(results: Results, factor: Factor, page: FigureStyle) -> Colouring:
    """Categories that have an order take the steps of one scale; others take distinct hues. Non-response is grey."""
    answers = np.flatnonzero(~factor.non_response).tolist()
    ordered = len(answers) > 4 and steps_among(results.prepared, factor).any()
    styles = [Style(FAINT, 6)] * factor.size
    for number, code in enumerate(answers):
        styles[code] = Style(ramp(number / (len(answers) - 1)) if ordered else number, number)
    looks = [page.look(factor.name, category) for category in factor.categories]
    # Answers keep their shapes where non-response would have the same.
    order = [*answers, *np.flatnonzero(factor.non_response).tolist()]
    apart = told_apart([styles[code] for code in order], [looks[code] for code in order], page.greyscale)
    styles = [apart[position] for position in np.argsort(order).tolist()]
    shaped = frozenset(code for code, look in enumerate(looks) if look.shape)
    return Colouring(results.prepared.title(factor.name), factor.codes, factor.categories, styles, shaped)


def steps_among(prepared: Prepared, factor: Factor) -> Mask:
    """Which of a variable's categories are steps of a scale: none, if it has no order."""
    name, answered = factor.name, ~factor.non_response
    if scale := set(prepared.entry(name).order):
        return answered & [not scale.isdisjoint(members) for members in factor.members]
    if prepared.recode(name).order or isinstance(prepared.recipe.derive.get(name), Cut):
        return answered
    numbered = answered & [bool(STARTS_WITH_A_NUMBER.match(category)) for category in factor.categories]
    return numbered & (numbered.sum() >= answered.sum() - 1)


def _in_classes(results: Results, name: str) -> Colouring:
    """Of about equal size."""
    variable = results.prepared.variable(name)
    numbers, placed = variable.value_numbers, variable.numbers()[results.sample.placed]
    known = placed[~np.isnan(placed)]
    starts = np.unique(np.quantile(known, np.arange(CLASSES) / CLASSES, method="lower")) if len(known) else known
    ends = [known[known < following].max() for following in np.append(starts, np.inf)[1:]]
    names = [
        number_text(low, ".5g") if low == high else tr("{low:.5g} to {high:.5g}", low=low, high=high)
        for low, high in zip(starts, ends, strict=True)
    ]
    classes = np.where(np.isnan(numbers), len(starts), np.digitize(numbers, starts[1:]))
    styles = [Style(ramp(number / max(len(starts) - 1, 1)), number) for number in range(len(starts))]
    title = results.prepared.title(name)
    return Colouring(title, classes[variable.codes], (*names, MISSING), [*styles, Style(FAINT, 6)])
