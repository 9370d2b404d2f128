"""Which mark is the decimal one, where `1,234` and `1.234` read differently under each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from mcadesk.data.dataset import value_text
from mcadesk.data.numerals import decimal_evidence, is_number, parse_number, without_unit

_CELLS_OF_EVIDENCE = 2_000
_CODES = re.compile(r"[0-9]{1,2}(,[0-9]{1,2})*")


@dataclass(frozen=True)
class Evidence:
    """What the cells of one column say."""

    required: set[str]
    doubtful: str = ""
    """A cell that reads differently under each mark, if no other settles it."""
    lists_ticks: bool = False


def evidence_of(cells: Sequence[float | str]) -> Evidence:
    sample = [without_unit(cell) for cell in cells[:_CELLS_OF_EVIDENCE] if cell != ""]
    required, doubtful = decimal_evidence(sample)
    if "," in required and _lists_ticks(sample):
        return Evidence(set(), lists_ticks=True)
    # A remark such as “2,5” among free text says nothing about the numbers elsewhere.
    if required and 2 * sum(map(is_number, sample[:200])) < len(sample[:200]):
        return Evidence(set())
    return Evidence(required, "" if required else doubtful)


def file_decimal(columns: dict[str, Evidence], separator: str | None) -> tuple[str, list[str]]:
    """For the columns that do not show their own, with a note if that is a guess."""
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
    return mark, [guess_note(cell, mark, f" in “{name}”") for name, cell in [*doubtful.items()][:1] if is_guess]


def guess_note(cell: str, mark: str, where: str = "") -> str:
    reading = value_text(parse_number(cell, mark))
    return f"“{cell}”{where} was read as {reading}. If that is wrong, change the decimal mark."


def _lists_ticks(cells: Sequence[float | str]) -> bool:
    """As in 1, 2, “1,2” and “2,3”: rising codes, in the range of those that stand alone. Half points are no list."""
    texts = set(map(value_text, cells))
    if not all(_CODES.fullmatch(text) or "," not in text for text in texts):
        return False
    lists = [list(map(int, text.split(","))) for text in texts if "," in text]
    alone = {int(text) for text in texts if _CODES.fullmatch(text) and "," not in text}
    return (
        len(lists) >= 2
        and all(a < b for codes in lists for a, b in pairwise(codes))
        and all(codes[0] in alone and (len(codes) > 2 or codes[1] <= max(alone) + 1) for codes in lists)
        and any(codes[1:] != [5] for codes in lists)
    )
