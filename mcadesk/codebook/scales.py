"""Telling an ordered scale from a list of answers. Where the order is in doubt, there is none."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any

from mcadesk.codebook.amounts import bands, frequencies
from mcadesk.codebook.applying import real_answers
from mcadesk.codebook.degrees import places
from mcadesk.codebook.sentences import ordered_sentences
from mcadesk.data.dataset import Variable
from mcadesk.data.vocabulary import phrases, words_of

Steps = tuple[str, ...]
FEWEST_STEPS, MOST_STEPS = 3, 30
LONGEST_TWO_SIDED = 7
_NUMBERED = re.compile(r"[(\[]?(-?\d+)(?:\s*[\].:)=]|\s+-)[\s.-]*(\D.*)|(-?\d+)()|(?:(-?\d+) +(\D+))")
_NUMBERED_AFTER = re.compile(r"(\D+?)\s*[(\[](-?\d+)[)\]]")


def steps_of(variable: Variable, siblings: Steps = ()) -> Steps:
    """Its scale, in order. `siblings` are the answers of its battery, which may fill the gaps in its own."""
    if variable.kind != "categorical" or len(variable.values) > MOST_STEPS:
        return ()
    answers = real_answers(variable)
    values = dict(zip(variable.categories, variable.values.tolist(), strict=True))
    codes = {answer: values[answer] for answer in answers if isinstance(values[answer], float)}
    if not any(variable.value_labels) and len(codes) == len(answers):
        return answers if len(answers) >= FEWEST_STEPS else ()
    if not any(variable.value_labels):
        shared = ordered(siblings) if siblings else ()
        return tuple(step for step in shared if step in answers) or ordered(answers) or _as_sentences(answers)
    by_words = ordered(answers)
    as_coded = tuple(answer for answer in answers if answer in by_words)
    # Programs that turn text into codes number it in alphabetical order. Any other order is the author's.
    if [answer.casefold() for answer in answers] == sorted(answer.casefold() for answer in answers):
        return as_coded if as_coded == by_words[::-1] else by_words
    if by_words and as_coded in (by_words, by_words[::-1]):
        return as_coded
    if by_words and len(bands(by_words)) == len(answers):  # Amounts are surer than codes.
        return by_words
    unchosen = [each.value for each in variable.unchosen if isinstance(each.value, float) and not each.is_missing]
    return _graded(_evenly_coded({a: code for a, code in codes.items() if not is_aside(a)}, unchosen))


@lru_cache(maxsize=4096)
def ordered(answers: Steps) -> Steps:
    """By what they say: as frequencies, bands or words of degree, or else by the numbers that they carry."""
    answers = tuple(answer for answer in answers if not is_aside(answer))
    numbers, texts = _numbering(answers)
    for measure in (frequencies, bands, places):
        sizes = measure(list(texts.values()))
        if steps := _by_size({answer: sizes[text] for answer, text in texts.items() if text in sizes}, answers):
            by_number = _by_size({step: numbers[step] for step in steps if step in numbers}, steps)
            return by_number if by_number == steps[::-1] else steps
    if steps := _between_worded_ends(answers):
        return steps
    is_anchored = 2 * sum(not words_of(text.strip("0123456789")) for text in texts.values()) > len(answers) - 2
    return _by_size(numbers, answers) if len(numbers) == len(answers) and (is_anchored or _graded(answers)) else ()


def _as_sentences(answers: Steps) -> Steps:
    return ordered_sentences([answer for answer in answers if not is_aside(answer)])


def is_aside(answer: str) -> bool:
    """Such as “Other”."""
    return phrases("aside").start(answer.lstrip("0123456789.:)=- "))


def may_have_two_sides(steps: Steps) -> bool:
    """Whether these answers may run from “agree” to “disagree”, and not just from little to much."""
    is_counted = bool(frequencies(steps) or bands(steps)) or min(places(steps).values(), default=0) == -4
    return len(steps) <= LONGEST_TWO_SIDED and not is_counted


def _between_worded_ends(answers: Steps) -> Steps:
    """As in “Not at all”, 2, 3, 4, “Completely”."""
    bare = sorted((answer for answer in answers if answer.isdecimal()), key=int)
    ends = places(worded := [answer for answer in answers if not answer.isdecimal()])
    if len(bare) < 2 or len(worded) != 2 or len(ends) != 2 or not min(ends.values()) < 0 < max(ends.values()):
        return ()
    low, high = sorted(ends, key=ends.__getitem__)
    return (low, *bare, high) if int(bare[0]) > 0 and int(bare[-1]) <= 10 else ()


def _numbering(answers: Steps) -> tuple[dict[str, float], dict[str, str]]:
    """The number that each answer starts or ends with, and its text: without the number, if all are numbered."""
    numbers, texts = {}, {}
    for answer in answers:
        if found := _NUMBERED.fullmatch(answer):
            number, text = (group for group in found.groups() if group is not None)
        elif found := _NUMBERED_AFTER.fullmatch(answer):
            text, number = found.groups()
        else:
            continue
        numbers[answer], texts[answer] = float(number), text or answer
    is_list = len(numbers) == len(answers) and max(numbers.values(), default=0) <= len(answers) + 3
    return numbers, texts if is_list else {answer: answer for answer in answers}


def _by_size(sizes: Mapping[str, Any], answers: Steps) -> Steps:
    """Nearly every answer must have a size of its own. Two spellings, or genders, of one answer may share theirs."""
    spellings = len({tuple(word[:6] for word in words_of(answer)) or answer for answer in sizes})
    distinct, unplaced = len(set(sizes.values())), len(answers) - len(sizes)
    if distinct < FEWEST_STEPS or spellings - distinct > (distinct > 4) or unplaced > (distinct - 1) // 3:
        return ()
    return tuple(sorted(sizes, key=sizes.__getitem__))


def _evenly_coded(codes: Mapping[str, float], unchosen: Sequence[float]) -> Steps:
    """The longest run of answers without a jump in their codes. An 8 after 1 to 5 is not the sixth step."""
    every = sorted({*codes.values(), *unchosen})
    stride = min((high - low for low, high in pairwise(every)), default=1.0)
    offset = {code: round(code / stride - place, 6) for place, code in enumerate(every)}
    runs = groupby(sorted(codes, key=codes.__getitem__), key=lambda answer: offset[codes[answer]])
    return max((tuple(run) for _, run in runs), key=len, default=())


def _graded(answers: Steps) -> Steps:
    """Coded answers are a scale if most are words of degree, or if bare numbers lie between worded ends."""
    bare = [place for place, answer in enumerate(answers) if not any(map(str.isalpha, answer))]
    if bare and 3 * len(bare) >= len(answers):
        steps = answers[max(bare[0] - 1, 0) : bare[-1] + 2]
    else:
        graded = [phrases("levels", "degrees", "middle", "periods").found_in(answer) for answer in answers]
        is_last_apart = not all(graded[-1:]) or any(phrases("middle").start(answer) for answer in answers[-1:])
        steps = answers[: len(answers) - is_last_apart] if sum(graded) >= 0.75 * len(answers) else ()
    return steps if len(steps) >= FEWEST_STEPS else ()
