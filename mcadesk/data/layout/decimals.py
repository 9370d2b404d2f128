"""Which mark is the decimal one, where `1,234` and `1.234` read differently under each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from mcadesk.data.dataset import value_text
from mcadesk.data.numerals import (
    decimal_evidence,
    has_hundreds,
    is_not_available,
    is_number,
    parse_number,
    without_unit,
)
from mcadesk.errors import listing
from mcadesk.messages import number_text, tr

_CELLS_OF_EVIDENCE = 2_000
_MORE_THAN_MISSING_CODES = 5
_CODES = re.compile(r"[1-9][0-9]?(,[1-9][0-9]?)*")


@dataclass(frozen=True)
class Evidence:
    """What the cells of one column show about the decimal mark."""

    required: set[str]
    doubtful: str = ""
    """A cell that reads differently under each mark, if no other settles it."""
    most_ticks: int = 0
    """If its cells could be lists of codes such as “1,2”, the length of the longest."""

    @property
    def has_point(self) -> bool:
        return "." in self.required or "." in self.doubtful


def evidence_of_columns(columns: Mapping[str, Sequence[float | str]], separator: str | None) -> dict[str, Evidence]:
    """Each column's evidence. “1,2” is taken for ticks beside “1,2,3”.

    In a comma-separated file or a sheet, so it is beside 1 and 2, and in the former beside decimal points.
    """
    found = {name: _evidence_of(cells) for name, cells in columns.items()}
    has_points = separator == "," and any(each.has_point for each in found.values())
    has_commas = any("," in each.required and not each.most_ticks for each in found.values())
    may_be_pairs = separator in (",", None) and not has_commas

    def is_ticks(name: str) -> bool:
        longest = found[name].most_ticks
        return longest > 2 or (longest == 2 and (has_points or (may_be_pairs and _codes_stand_alone(columns[name]))))

    return {
        name: Evidence(set(), most_ticks=each.most_ticks) if is_ticks(name) else replace(each, most_ticks=0)
        for name, each in found.items()
    }


def _codes_stand_alone(cells: Sequence[float | str]) -> bool:
    """Whether the listed codes are about those ticked alone. The 7 of a school mark “1,7” is far beyond them."""
    lists = [list(map(int, text.split(","))) for text in map(value_text, cells) if _CODES.fullmatch(text)]
    return bool(lists) and max(map(max, lists)) <= 1 + max((codes[0] for codes in lists if len(codes) == 1), default=0)


def _evidence_of(cells: Sequence[float | str]) -> Evidence:
    sample = [without_unit(cell) for cell in cells[:_CELLS_OF_EVIDENCE] if cell != ""]
    required, doubtful = decimal_evidence(sample)
    if not required and doubtful and has_hundreds(sample, _MORE_THAN_MISSING_CODES):
        return Evidence({"," if "." in doubtful else "."})
    if not required:
        return Evidence(required, doubtful)
    answers = [cell for cell in sample[:200] if not is_not_available(cell)]
    # A remark such as “2,5” among free text says nothing about the numbers elsewhere.
    is_numeric = 2 * sum(map(is_number, answers)) >= len(answers)
    return Evidence(required if is_numeric else set(), most_ticks=_most_ticks(answers) if "," in required else 0)


def file_decimal(columns: dict[str, Evidence], separator: str | None) -> tuple[str, list[str]]:
    """The decimal mark for columns that do not show their own, with a note if it is a guess."""
    marks = set().union(*(evidence.required for evidence in columns.values()))
    doubtful = {name: evidence.doubtful for name, evidence in columns.items() if evidence.doubtful}
    has_points = any("." in cell for cell in doubtful.values())
    # In a comma-separated file, a quoted “1,2” is too weak to turn a weight of 1.125 into 1,125.
    if len(marks) == 1 and not (marks == {","} and has_points and separator == ","):
        (mark,) = marks
        is_guess = mark == "," and has_points and separator != ";"
    else:
        mark = "," if separator == ";" and any("," in cell for cell in doubtful.values()) else "."
        is_guess = bool(doubtful)
    return mark, [guess_note(cell, mark, name) for name, cell in [*doubtful.items()][:1] if is_guess]


def guess_note(cell: str, mark: str, column: str = "") -> str:
    # In quotes, so that it is masked with the cell where a note is shared.
    reading = listing([number_text(parse_number(cell, mark) or 0.0, ".15g")])
    if column:
        read = tr("“{cell}” in “{column}” was read as {reading}.", cell=cell, column=column, reading=reading)
    else:
        read = tr("“{cell}” was read as {reading}.", cell=cell, reading=reading)
    return " ".join([read, tr("If that is wrong, change the decimal mark.")])


def _most_ticks(cells: Sequence[float | str]) -> int:
    texts = list(map(value_text, cells))
    if not all(map(_CODES.fullmatch, texts)):
        return 0
    lists = [list(map(int, text.split(","))) for text in texts if "," in text]
    is_rising = all(first < second for codes in lists for first, second in pairwise(codes))
    return max(map(len, lists)) if is_rising and any(codes[1:] != [5] for codes in lists) else 0
