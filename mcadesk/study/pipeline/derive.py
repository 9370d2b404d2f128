"""New variables made from those of the file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Protocol

import numpy as np

from mcadesk.codebook.applying import NO, YES, answered
from mcadesk.codebook.ticks import lists_option, tick_list
from mcadesk.core.arrays import Floats, Ints, Mask, ratio, totals
from mcadesk.data.dataset import GAP, Dataset, Variable, code_type, value_text
from mcadesk.errors import UserError
from mcadesk.messages import Key, keyed, tr
from mcadesk.study.pipeline.factor import Factor, answers_of, recoded
from mcadesk.study.recipe.derivations import (
    Count,
    Cross,
    Cut,
    Derivation,
    Gathered,
    Groups,
    Range,
    Regrouped,
    Rules,
    Ticked,
)
from mcadesk.study.recipe.keys import MISSING, Names, Recipe, Recode
from mcadesk.study.recipe.naming import mentions

BINS = 50


class Source(Protocol):
    """Where a derivation finds the variables that it is made from."""

    @property
    def dataset(self) -> Dataset: ...
    def variable(self, name: str) -> Variable: ...
    def numeric(self, name: str) -> Variable: ...
    def factor(self, name: str) -> Factor: ...
    def rows_with(self, name: str, wanted: Names | Range) -> Mask: ...


def sources_of(derivation: Derivation) -> Names:
    return tuple(dict.fromkeys(mention.variable for mention in mentions(derivation)))


def derived(name: str, derivation: Derivation, prepared: Source) -> Variable:
    match derivation:
        case Cut():
            return _cut(name, derivation, prepared)
        case Cross():
            return _cross(name, derivation, prepared)
        case Count():
            return _count(name, derivation, prepared)
        case Ticked():
            return _ticked(name, derivation, prepared.variable(derivation.source))
        case Gathered():
            return _gathered(name, derivation, prepared)
        case Regrouped():
            return replace(regrouped_factor(derivation, prepared.variable(derivation.source)).as_variable(), name=name)
        case Rules():
            return _ruled(name, derivation, prepared)
    return _groups(name, derivation, prepared.dataset.rows)


def class_names(breaks: Sequence[float], whole_numbers: bool) -> list[str]:
    if not breaks:
        return [keyed("all")]
    edges = [_Edge(edge) for edge in breaks]
    middle: list[str]
    if whole_numbers and all(edge % 1 == 0 for edge in breaks):
        middle = [
            f"{a:.0f}" if b - a == 1 else keyed("{low:.0f} to {high:.0f}", low=a, high=b - 1)
            for a, b in pairwise(breaks)
        ]
    else:
        middle = [keyed("{low} to under {high}", low=a, high=b) for a, b in pairwise(edges)]
    return [keyed("under {limit}", limit=edges[0]), *middle, keyed("{limit} or more", limit=edges[-1])]


def as_keys(recipe: Recipe, name: str, categories: Names) -> Names:
    """Categories that a recipe names in plain text, with those that the program made as keys that can be translated."""
    derivation, battery, made = recipe.derive.get(name), recipe.codebook.battery_of(name), [MISSING]
    if isinstance(derivation, Cut):
        made += [key for whole in (True, False) for key in class_names(sorted(set(derivation.breaks)), whole)]
    elif isinstance(derivation, Ticked) or (battery and battery.ticks):
        made += [NO, YES]
    return tuple(made[made.index(category)] if category in made else category for category in categories)


class _Edge(float):
    """Written as the values of the data are."""

    def __format__(self, _: str) -> str:
        return value_text(float(self))


def has_whole_numbers(variable: Variable) -> bool:
    return bool((np.nan_to_num(variable.value_numbers) % 1 == 0).all())


def can_be_cut(variable: Variable) -> bool:
    return variable.kind != "date" and not np.isnan(variable.value_numbers).all()


def weighted_values(variable: Variable, weights: Floats) -> tuple[Floats, Floats]:
    """The distinct numbers of a variable, and the weight of the rows that have each."""
    numbers, sums = variable.value_numbers[:-1], totals(variable.codes + 1, weights, len(variable.values) + 1)[1:]
    return numbers[~np.isnan(numbers)], sums[~np.isnan(numbers)]


def histogram(numbers: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Heights and edges. Whole numbers get bins of whole width, which avoids a comb."""
    low, span = numbers.min(), np.ptp(numbers)
    width = np.ceil((span + 1) / BINS) if (numbers % 1 == 0).all() else (span or 1) / (BINS - 0.001)
    heights = totals(((numbers - low) // width).astype(int), weights)
    return heights, low + width * np.arange(len(heights) + 1)


def class_shares(numbers: Floats, weights: Floats, breaks: Sequence[float]) -> Floats:
    return ratio(np.bincount(np.digitize(numbers, breaks), weights, len(breaks) + 1), weights.sum(), 0.0)


def quantile_breaks(numbers: Floats, weights: Floats, classes: int) -> tuple[float, ...]:
    """The observed values that part the weight most evenly. Ties may leave fewer classes."""
    known = ~np.isnan(numbers) & (weights > 0)
    values, index = np.unique(numbers[known], return_inverse=True)
    if len(values) < 2:
        return ()
    below = np.bincount(index, weights[known]).cumsum()[:-1] / weights[known].sum()
    nearest = {int(np.abs(below - step / classes).argmin()) + 1 for step in range(1, classes)}
    return tuple(float(values[position]) for position in sorted(nearest))


def equal_width_breaks(numbers: Floats, classes: int) -> tuple[float, ...]:
    low, high = np.nanmin(numbers), np.nanmax(numbers)
    return tuple(sorted({tidy_break(edge, numbers) for edge in np.linspace(low, high, classes + 1)[1:-1]} - {low}))


def tidy_break(edge: float, numbers: Floats) -> float:
    """The break, rounded to a precision that suits the range of the values."""
    if (np.nan_to_num(numbers) % 1 == 0).all():
        return float(np.ceil(round(edge, 6)))
    return round(float(edge), 3 - int(np.ceil(np.log10(np.nanmax(numbers) - np.nanmin(numbers) or 1))))


def separator_of(ticked: Ticked, source: Variable) -> str:
    """The separator to use. If the recipe leaves the default, it is found from the cells."""
    if ticked.separator == Ticked.separator and (found := tick_list(source)):
        return found.separator
    return ticked.separator


def _categorical(name: str, codes: Ints, names: Sequence[str], missing: Sequence[int] = ()) -> Variable:
    values = np.array(names, dtype=object)
    return Variable(name, codes.astype(code_type(len(names))), values, declared_missing=frozenset(missing))


def _keeping_non_response(name: str, source: Variable, lookup: Ints, names: list[str]) -> Variable:
    """`lookup` gives the class of each value of the source. Its kinds of non-response stay apart."""
    absent = sorted(source.declared_missing)
    lookup[absent] = positions = np.arange(len(absent)) + len(names)
    for code in absent:
        label = source.categories[code]
        names.append(keyed("{answer} (missing)", answer=label) if label in names else label)
    lookup[GAP] = GAP
    return _categorical(name, lookup[source.codes], names, positions.tolist())


def _cut(name: str, cut: Cut, prepared: Source) -> Variable:
    source = prepared.numeric(cut.source)
    breaks = sorted(set(cut.breaks))
    lookup = np.where(np.isnan(source.value_numbers), GAP, np.digitize(source.value_numbers, breaks))
    return _keeping_non_response(name, source, lookup, class_names(breaks, has_whole_numbers(source)))


def _ticked(name: str, ticked: Ticked, source: Variable) -> Variable:
    separator = separator_of(ticked, source)
    read = str.casefold if ticked.any_case else str
    lookup = np.array(
        [lists_option(read(answer), read(ticked.option), separator) for answer in source.categories] + [0]
    )
    return _keeping_non_response(name, source, lookup.astype(int), [NO, YES])


def _gathered(name: str, gathered: Gathered, prepared: Source) -> Variable:
    filled = np.array([answered(prepared.variable(source)) for source in gathered.answers]).reshape(
        -1, prepared.dataset.rows
    )
    names = list(dict.fromkeys(gathered.answers.values()))
    lookup = np.array([names.index(answer) for answer in gathered.answers.values()], dtype=int)
    return _categorical(name, np.where(filled.sum(axis=0) == 1, lookup @ filled, GAP), names)


def regrouped_factor(regrouped: Regrouped, source: Variable) -> Factor:
    """The new categories, each with the answers of the source that it gathers."""
    has_gap = MISSING in answers_of(source)
    merge = {new: tuple(a for a in old if has_gap or a != MISSING) for new, old in regrouped.merge.items()}
    known = recoded(source, Recode(merge)).positions
    return recoded(source, Recode(merge, tuple(category for category in regrouped.order if category in known)))


def deciding_rules(rules: Rules, prepared: Source) -> Ints:
    """For each row, the position of the first rule that it meets.

    A row that meets none has the position after the last, or GAP if it might have met one but for a missing answer.
    """
    rows, none = prepared.dataset.rows, len(rules.rules)
    first, in_doubt = np.full(rows, none), np.zeros(rows, dtype=bool)
    for position, rule in reversed(list(enumerate(rules.rules))):
        met, possible = np.ones(rows, dtype=bool), np.ones(rows, dtype=bool)
        for source, wanted in rule.when.items():
            chosen = prepared.rows_with(source, wanted)
            met &= chosen
            possible &= chosen | _cannot_tell(prepared.variable(source), wanted, chosen)
        first[met] = position
        in_doubt |= possible
    return np.where(in_doubt & (first == none), GAP, first)


def _cannot_tell(variable: Variable, wanted: Names | Range, chosen: Mask) -> Mask:
    """The rows that lack the answer which a condition asks about. One that asks only for non-response can tell."""
    if isinstance(wanted, Range):
        return np.isnan(variable.value_numbers)[variable.codes]
    given = answered(variable)
    asks_for_answer = (chosen & given).any() or not set(wanted).isdisjoint(variable.real_answers)
    return ~given & asks_for_answer


def _ruled(name: str, rules: Rules, prepared: Source) -> Variable:
    if not rules.rules:
        raise UserError(tr("“{name}” has no rule. Add one.", name=name))
    for number, rule in enumerate(rules.rules, 1):
        if not rule.category.strip():
            raise UserError(tr("Rule {number} of “{name}” has no category. Name one.", number=number, name=name))
        if not rule.when:
            raise UserError(tr("Rule {number} of “{name}” has no condition. Add one.", number=number, name=name))
    outcomes = [*(rule.category for rule in rules.rules), rules.otherwise or MISSING, MISSING]
    first = deciding_rules(rules, prepared)
    reached = {outcomes[position - 1] for position in np.flatnonzero(np.bincount(first + 1))}
    names = [category for category in dict.fromkeys(outcomes) if category in reached and category != MISSING]
    lookup = np.array([names.index(category) if category in names else GAP for category in outcomes])
    return _categorical(name, lookup[first], names)


def _cross(name: str, cross: Cross, prepared: Source) -> Variable:
    first, second = (prepared.factor(source) for source in cross.sources)
    cells = first.codes.astype(np.int32) * second.size + second.codes
    crossed = np.outer(~first.non_response, ~second.non_response).ravel()
    used = np.flatnonzero(crossed & (np.bincount(cells, minlength=len(crossed)) > 0))
    lookup = np.full(len(crossed), GAP)
    lookup[used] = np.arange(len(used))
    pairs = ((first.categories[cell // second.size], second.categories[cell % second.size]) for cell in used)
    return _categorical(name, lookup[cells], [Key.of(partial(_crossed_name, *pair)) for pair in pairs])


def _crossed_name(*categories: str) -> str:
    return " × ".join(each.shown if isinstance(each, Key) else each for each in categories)


def _count(name: str, count: Count, prepared: Source) -> Variable:
    """Count the chosen answers of each row. A row that answered none of the questions is missing, not zero."""
    totals = np.zeros(prepared.dataset.rows, dtype=np.int32)
    known = np.zeros(prepared.dataset.rows, dtype=bool)
    for source, answers in count.answers.items():
        variable = prepared.variable(source)
        chosen = prepared.rows_with(source, answers)
        totals += chosen
        known |= chosen | answered(variable)
    values = np.flatnonzero(np.bincount(totals[known]))
    codes = np.where(known, np.searchsorted(values, totals), GAP).astype(code_type(len(values)))
    return Variable(name, codes, values.astype(float), "numeric")


def _groups(name: str, groups: Groups, rows: int) -> Variable:
    names = list(dict.fromkeys([*groups.rows, *filter(None, [groups.others])]))
    codes = np.full(rows, names.index(groups.others) if groups.others else GAP)
    for code, members in enumerate(groups.rows.values()):
        if members and not 1 <= min(members) <= max(members) <= rows:
            raise UserError(
                tr(
                    "“{name}” lists rows that the data, with {rows:,} rows, do not have. Make it again.",
                    name=name,
                    rows=rows,
                )
            )
        codes[np.array(members, dtype=int) - 1] = code
    return _categorical(name, codes, names)
