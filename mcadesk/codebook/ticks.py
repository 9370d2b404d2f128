"""Questions with several ticks: listed in one cell, or spread over a column each."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mcadesk.codebook.applying import answered, with_non_response
from mcadesk.data.dataset import Variable
from mcadesk.data.vocabulary import phrases

MOST_CELLS, MOST_OPTIONS = 5000, 30
LEAST_SHARE, FEWEST_TICKS = 0.02, 3
"""Of an option. A rarer one is taken for a write-in."""
NEARLY_ALL = 0.9
MOST_SPELLINGS = 3
LONGEST_CODE = 2
"""An option of so few letters may be a code, which its case tells from another."""
LEAST_LISTING = 0.02
"""The share of the answers that list several. With fewer, some people wrote two where one was asked."""
SEPARATORS = (";", "|", "/ ", ",", " ")
_CODES = re.compile(r"\d{1,2}( \d{1,2})*")
_THOUSANDS = re.compile(r"(?:(?<=[^\d,])\d{1,3}|^\d{1,2})(?:,\d{3})+(?!\d)")
_PRINTED_LIST = re.compile(r"""(?:c\(|\[)(['"].*['"])[])]""")


@dataclass(frozen=True)
class TickList:
    separator: str
    options: tuple[str, ...]
    """The common ones, most frequent first."""


def pieces(answer: str, separator: str) -> list[str]:
    """Also of a list as R and Python print it."""
    if printed := _PRINTED_LIST.fullmatch(answer):
        return [piece for part in printed[1].split(separator.strip() or None) if (piece := part.strip(" '\""))]
    return [piece for part in answer.split(separator.strip() or None) if (piece := part.strip())]


def lists_option(answer: str, option: str, separator: str) -> bool:
    """An option may itself contain the separator."""
    listed, wanted = pieces(answer, separator), pieces(option, separator)
    return any(listed[start : start + len(wanted)] == wanted for start in range(len(listed)))


def options_of(variable: Variable, separator: str) -> dict[str, int]:
    """Every option and how many rows tick it, most frequent first."""
    ticks: Counter[str] = Counter()
    for options, rows in _cells(variable, separator):
        ticks.update(dict.fromkeys(options, rows))
    return dict(ticks.most_common())


def tick_list(variable: Variable) -> TickList | None:
    """If its cells list, in changing company, answers that recur in other cells."""
    if variable.kind == "date" or variable.values.dtype != object or not 3 < len(variable.values) <= MOST_CELLS:
        return None
    answers = variable.categories
    for separator in () if any(variable.value_labels) or any('":' in a for a in answers[-3:]) else SEPARATORS:
        listing = np.array([separator in _THOUSANDS.sub("", answer) for answer in answers])
        is_usual = listing.sum() > 1 and variable.counts[:-1] @ listing >= LEAST_LISTING * variable.answered_count
        if not is_usual or (separator == " " and not _are_codes(answers)):
            continue
        cells, ticks = [options for options, _ in _cells(variable, separator)], options_of(variable, separator)
        least = max(FEWEST_TICKS, LEAST_SHARE * variable.answered_count)
        common, uses = [option for option, rows in ticks.items() if rows >= least], Counter(o for c in cells for o in c)
        if sum(ticks[option] > NEARLY_ALL * variable.answered_count for option in common) > len(common) / 2:
            return None  # Everybody lists everything, so it is a ranking.
        lists = [cell for cell in cells if len(cell) > 1]
        recurring = sum(sum(uses[option] > 1 for option in cell) > 1 for cell in lists)
        moves = len({position for cell in cells for position, option in enumerate(cell) if option in common[:1]}) > 1
        moves = moves or any(len(cell) == 1 and uses[cell[0]] > 1 for cell in cells)
        is_closed = sum(ticks[option] for option in common) >= 0.7 * sum(ticks.values())
        combine = 2 * len({option for cell in lists for option in cell}.intersection(common)) >= len(common)
        if len(common) > 1 and combine and recurring >= max(2, len(lists) / 2) and moves and is_closed:
            options = [option for option in common if option not in phrases("non_response") or len(option) < 2]
            return TickList(separator, tuple(options[:MOST_OPTIONS]))
    return None


def likely_separator(variable: Variable) -> str:
    if found := tick_list(variable):
        return found.separator
    return next((mark for mark in ";|,/" if any(mark in answer for answer in variable.categories)), " ")


def is_no(answer: str) -> bool:
    return answer == "0" or answer in phrases("no")


def is_box(variable: Variable) -> bool:
    """It has one answer, in any letter case, and is otherwise blank."""
    real = len(variable.values) - len(variable.declared_missing)
    if variable.kind != "categorical" or not 0 < real <= MOST_SPELLINGS:
        return False
    return len(set(map(str.casefold, variable.real_answers))) == 1 and variable.answered_count < len(variable.codes)


def are_exclusive(boxes: Sequence[Variable]) -> bool:
    """Whether they are the answers of one question: nobody ticks two, although by chance many would."""
    counts, rows = np.array([box.answered_count for box in boxes]), len(boxes[0].codes)
    by_chance = (counts.sum() ** 2 - counts @ counts) / 2 / rows
    return bool(by_chance >= 3 and np.sum([answered(box) for box in boxes], axis=0).max() == 1)


def is_filter_of(question: Variable, boxes: Sequence[Variable]) -> bool:
    """Whether the people who gave one of its answers tick nothing, although by chance many would."""
    rows, ticks = answered(question), np.any([answered(box) for box in boxes], axis=0)
    people, tickers = np.bincount(question.codes[rows]), np.bincount(question.codes[rows], ticks[rows])
    by_chance = people * ticks[rows].mean()
    return bool(((by_chance >= 2 * FEWEST_TICKS) & (tickers <= LEAST_SHARE * by_chance)).any())


def noes_of(variable: Variable) -> tuple[str, ...]:
    return tuple(filter(is_no, variable.real_answers))


def are_exclusive_yeses(group: Sequence[Variable]) -> bool:
    """Whether they are the answers of one question, each given as a yes or no."""
    answers = {answer.casefold() for variable in group for answer in variable.real_answers}
    if len(answers) != 2 or sum(map(is_no, answers)) != 1 or len(group) < 2:
        return False
    ticks = np.array([answered(with_non_response(variable, noes_of(variable))) for variable in group])
    counts, each = ticks.sum(axis=1), ticks.sum(axis=0)
    asked = np.count_nonzero(np.any([answered(variable) for variable in group], axis=0))
    by_chance = (counts.sum() ** 2 - counts @ counts) / 2 / asked
    return bool(by_chance >= 3 and (each > 1).sum() <= by_chance / 10 and (each == 1).sum() >= 0.9 * asked)


def _are_codes(answers: Sequence[str]) -> bool:
    """Spaces part only numbers and names such as `bus_stop`, not the words of a phrase."""
    is_named = all(answer == answer.lower() for answer in answers) and sum("_" in a for a in answers) > len(answers) / 2
    return is_named or all(_CODES.fullmatch(answer) for answer in answers)


def _cells(variable: Variable, separator: str) -> list[tuple[list[str], int]]:
    """The options of each distinct cell, in their commonest letter case, and its rows."""
    real = [code for code in range(len(variable.values)) if code not in variable.declared_missing]
    cells = [pieces(variable.categories[code], separator) for code in real]
    listed = list(zip(_rejoined(cells) if separator == "," else cells, variable.counts[real].tolist(), strict=True))
    uses: Counter[str] = Counter()
    for cell, rows in listed:
        uses.update(dict.fromkeys(cell, rows))
    usual = {option.casefold(): option for option, _ in reversed(uses.most_common()) if len(option) > LONGEST_CODE}
    return [([usual.get(option.casefold(), option) for option in cell], rows) for cell, rows in listed]


def _rejoined(cells: list[list[str]]) -> list[list[str]]:
    """Pieces are one option if a bracket is still open, or if neither ever occurs without the other."""
    after, before = defaultdict(set), defaultdict(set)
    for cell in cells:
        for first, second in pairwise(["", *cell, ""]):
            after[first].add(second)
            before[second].add(first)
    joined = []
    for cell in cells:
        options = cell[:1]
        for first, second in pairwise(cell):
            is_open = options[-1].count("(") > options[-1].count(")")
            # As in “Yes, at home”, a sentence goes on: its start never ends a cell, and its rest never starts one.
            goes_on = options[-1][0].isupper() and second[0].islower() and "" not in after[first] | before[second]
            if is_open or goes_on or (len(after[first]) == len(before[second]) == 1 and not second.isdecimal()):
                options[-1] += f", {second}"
            else:
                options.append(second)
        joined.append(options)
    return joined
