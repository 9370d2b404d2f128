"""Recognising ordered scales. Answers whose order is in doubt are not taken for one."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise

from mcadesk.data.dataset import Variable
from mcadesk.data.non_response import likely_missing_codes
from mcadesk.resources import FOLDER
from mcadesk.study.pipeline.factor import recoded
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import MISSING, Count, Cut, Names, Recode

NUMBER = re.compile(r"(\d+(?:[\s,.]\d{3}(?!\d))*)(?:[.,](\d+))?")
NUMBERED = re.compile(r"(\d+)(?:\s*[.:)=]|\s+-)?\s+\D.*|(\d+)")
FEWEST_STEPS = 3
LONGEST_TWO_SIDED = 7


def scale_of(prepared: Prepared, name: str) -> Names:
    """The categories that are steps of an ordered scale, in that order. Empty if the variable is not known as a scale.

    Non-response is never a step, and neither is an answer such as "Other".
    """
    variable, factor, recode = prepared.variable(name), prepared.factor(name), prepared.recode(name)
    answers = real_answers(variable)
    members = {c: held for c, held in zip(factor.categories, factor.members, strict=True) if {*held} <= {*answers}}
    unmoved = recoded(variable, Recode(recode.merge)).categories
    if list(members) != [category for category in unmoved if category in members]:
        return tuple(category for category in members if not _is_aside(category))
    is_counted = isinstance(prepared.recipe.derive.get(name), Cut | Count)
    rank = {answer: place for place, answer in enumerate(answers if is_counted else _steps(variable, answers))}
    ranks = {c: sorted(rank[answer] for answer in held) for c, held in members.items() if {*held} <= rank.keys()}
    if any(places[-1] - places[0] >= len(places) for places in ranks.values()):
        return ()  # The user has merged answers that are not neighbours.
    return tuple(sorted(ranks, key=ranks.__getitem__))


def may_have_two_sides(steps: Names) -> bool:
    """Whether these answers may run from "agree" to "disagree", and not just from little to much."""
    amounts = sum(bool(_words("frequency").search(_plain(step))) for step in steps)
    is_banded = bool(_bands(steps)) and not any(step.lstrip("-").isdecimal() for step in steps)
    return len(steps) <= LONGEST_TWO_SIDED and 2 * amounts <= len(steps) and not is_banded


def real_answers(variable: Variable) -> Names:
    """The answers of the file that are neither declared nor likely non-response."""
    absent = {MISSING, *likely_missing_codes(variable), *(variable.categories[k] for k in variable.declared_missing)}
    return tuple(answer for answer in variable.categories if answer not in absent)


def _steps(variable: Variable, answers: Names) -> Sequence[str]:
    """The answers of the file that form a scale, in order."""
    answers = tuple(answer for answer in answers if not _is_aside(answer))
    values = dict(zip(variable.categories, variable.values.tolist(), strict=True))
    codes = {answer: values[answer] for answer in answers if isinstance(values[answer], float)}
    if codes and not any(variable.value_labels):
        return sorted(codes, key=codes.__getitem__)
    is_anchored = bool(codes) and 2 * sum(answer.isdecimal() for answer in answers) > len(answers)
    if not is_anchored and (bands := _bands(answers)):
        return bands
    if not codes:
        numbered = {answer: NUMBERED.fullmatch(answer) for answer in answers}
        if not all(numbered.values()):
            return ()
        codes = {answer: float(found[1] or found[2]) for answer, found in numbered.items() if found}
    unchosen = [each.value for each in variable.unchosen if isinstance(each.value, float) and not each.is_missing]
    steps = _graded(_evenly_coded(codes, unchosen))
    return steps if len(steps) >= FEWEST_STEPS else ()


def _bands(answers: Names) -> list[str]:
    """Answers such as "Under 18", "18-24" and "25+", if they share a unit and do not overlap."""
    numbers = {
        answer: [float(re.sub(r"\D", "", whole) + "." + (part or "0")) for whole, part in found]
        for answer in answers
        if (found := NUMBER.findall(answer))
    }
    units = {" ".join(re.findall(r"([a-z]+?)s?\b", _words("bound").sub(" ", _plain(answer)))) for answer in numbers}
    if len(numbers) < max(FEWEST_STEPS, len(answers) - 2) or len(units - {""}) > 1:
        return []
    # "Region 1" and "Region 2" are names.
    if all(len(found) == 1 and answer[0].isalpha() for answer, found in numbers.items()):
        return []
    ends = sorted((found[0], found[-1], answer) for answer, found in numbers.items())
    are_apart = all(low[0] <= low[1] <= high[0] and low[:2] != high[:2] for low, high in pairwise(ends))
    return [answer for *_, answer in ends] if are_apart else []


def _evenly_coded(codes: Mapping[str, float], unchosen: Sequence[float]) -> list[str]:
    """The longest run of answers without a jump in their codes. An 8 after 1 to 5 is not the sixth step."""
    every = sorted({*codes.values(), *unchosen})
    stride = min((high - low for low, high in pairwise(every)), default=1.0)
    offset = {code: round(code / stride - place, 6) for place, code in enumerate(every)}
    runs = groupby(sorted(codes, key=codes.__getitem__), key=lambda answer: offset[codes[answer]])
    return max((list(run) for _, run in runs), key=len, default=[])


def _graded(answers: list[str]) -> list[str]:
    """Coded answers are a scale if most are words of degree, or if bare numbers lie between worded ends."""
    words = [" ".join(re.findall(r"[^\W\d]+", _plain(answer))) for answer in answers]
    bare = [place for place, text in enumerate(words) if not text]
    if bare and 3 * len(bare) >= len(answers):
        return answers[max(bare[0] - 1, 0) : bare[-1] + 2]
    # Programs that turn text into codes number it in alphabetical order.
    if words == sorted(words):
        return []
    graded = [any(_words(kind).search(text) for kind in ("degree", "frequency", "middle")) for text in words]
    if sum(graded) < 0.6 * len(answers):
        return []
    return answers if graded[-1] and not _words("middle").search(words[-1]) else answers[:-1]


def _is_aside(answer: str) -> bool:
    return bool(_words("aside").match(_plain(answer).lstrip("0123456789.:)=- ")))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub("['\u2019\u00b4`]", "", text.casefold()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _words(kind: str) -> re.Pattern[str]:
    entries = tomllib.loads((FOLDER / "scale_words.toml").read_text(encoding="utf-8"))[kind]
    return re.compile(rf"\b(?:{'|'.join(entries)})\b")
