"""The size of answers that name a frequency (“Twice a week”) or a band (“Under 25”, “(160,175]”)."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from mcadesk.codebook.degrees import longest, places
from mcadesk.data.vocabulary import Match, phrases, words_of

Size = tuple[float, ...]
_NUMBER = re.compile(
    r"(\d+(?:[\s,.']\d{2,3}(?=[,.]\d{3}))*(?:[\s,.']\d{3}(?!\d))*)(?:[.,](\d+))?( ?k\b)?", re.IGNORECASE
)
_INTERVAL = re.compile(r"[\[\](]\s*(-?[\d.]+(?:e[+-]?\d+)?|-Inf)\s*[,;]\s*(-?[\d.]+(?:e[+-]?\d+)?|Inf)\s*[\[\])]")
_RANGE_OR_BOUND = re.compile(r"[<>≤≥+]|\d.*\D.*\d")


def frequencies(answers: Sequence[str]) -> dict[str, Size]:
    """Times a year, if at least two answers are counted by a period."""
    rates = {answer: rate for answer in answers if (rate := _rate(answer))}
    if len(rates) < 2:
        return {}
    sizes: dict[str, Size] = dict(rates)
    worded = places([answer for answer in answers if answer not in rates])
    for answer in (answer for answer in answers if answer not in rates):
        # “Never” and “Less often” lie below any count, and “Always” above.
        place = worded.get(answer, 0) if not phrases("below").start(answer) else -1
        if place < 0 or place > 3:
            sizes[answer] = (0 if place < 0 else math.inf, place)
    return sizes


def bands(answers: Sequence[str]) -> dict[str, Size]:
    """Their lower bound, then their upper, if they are amounts and not numbered names such as “Region 2”."""
    units = set(map(_unit, answers)) - {0.0}
    usual_unit = units.pop() if len(units) == 1 else 1.0
    sizes = {answer: size for answer in answers if (size := _band(answer, usual_unit))}
    are_amounts = any(_RANGE_OR_BOUND.search(answer) or _side(answer) for answer in sizes)
    if len(sizes) < 2 or not (are_amounts or all(answer[0].isdigit() and _unit(answer) for answer in sizes)):
        return {}
    ends = sorted(size for size in sizes.values() if size[1] == 0)
    if any(low[2] > high[2] for low, high in pairwise(ends)):
        return {}  # One lies inside another.
    unnumbered = [answer for answer in answers if answer not in sizes]
    return sizes | {answer: (-math.inf,) for answer, place in places(unnumbered).items() if place <= -2}


def _numbers(answer: str) -> list[float]:
    if interval := _INTERVAL.fullmatch(answer):
        return [float(end) for end in interval.groups()]
    return [
        float(re.sub(r"\D", "", whole) + "." + (part or "0")) * (1000 if thousands else 1)
        for whole, part, thousands in _NUMBER.findall(answer)
    ]


def _side(answer: str) -> int:
    """−1 if it is open below, and 1 if it is open above."""
    topics = {match.topic for match in longest(phrases("below", "above").matches(answer))}
    below, above = "below" in topics or bool({*"<≤"} & {*answer}), "above" in topics or bool({*">≥+"} & {*answer})
    return above - below


def _unit(answer: str) -> float:
    return next((match.number for match in phrases("units").matches(answer)), 0.0)


def _band(answer: str, usual_unit: float) -> Size | None:
    if not _INTERVAL.fullmatch(answer):
        answer = answer.partition(" (")[0] if _numbers(answer.partition(" (")[0]) else answer
    if not 0 < len(numbers := _numbers(answer)) <= 2:
        return None
    units = [match.number for match in longest(phrases("units").matches(answer))] or [usual_unit]
    low, high = numbers[0] * units[0], numbers[-1] * units[-1 if len(numbers) > 1 else 0]
    if low > high and len(set(units)) == 1 and units[0] > 1:
        low = high / 2  # In “30 to 1 hour”, the first number is in some smaller unit.
    return low, _side(answer) if len(numbers) == 1 else 0, high


def _rate(answer: str) -> Size | None:
    found = longest(phrases("periods", "counts", "times", "every").matches(answer))
    periods = [match for match in found if match.topic == "periods"]
    if not periods or _is_duration(answer, periods[-1]):
        return None
    topics, numbers = {match.topic for match in found}, _numbers(answer)
    languages = {period.source for period in periods}
    counts = [match.number for match in found if match.topic == "counts" and match.source in languages]
    count = counts[0] if counts else 1.0
    if numbers and ("times" in topics or "every" not in topics):
        count = (numbers[0] + numbers[-1]) / 2
        last = periods[-1].start
        is_per_period = any(period.end <= last for period in periods) and not words_of(answer)[last - 1].isdigit()
        if not (topics & {"times", "counts"} or is_per_period):
            return None  # “2 years” and “6 months to 1 year” are lengths of time. “2 days a week” is not.
    elif numbers:
        count = 2 / (numbers[0] + numbers[-1] or 1)
    return count * periods[-1].number, _side(answer)


def _is_duration(answer: str, period: Match) -> bool:
    """As in “2 hours a day”."""
    return any(match.end <= period.start and match.number <= 60 for match in phrases("units").matches(answer))
