"""Telling non-response from its wording or its code, where the file does not declare it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from mcadesk.codebook.degrees import MOST_STEPS, places
from mcadesk.codebook.ladders import rungs
from mcadesk.codebook.numbering import unmarked
from mcadesk.codebook.scales import may_have_two_sides, ordered
from mcadesk.codebook.wordings import name_stem
from mcadesk.data.dataset import Variable, value_text
from mcadesk.data.vocabulary import phrases, words_of
from mcadesk.limits import MAX_CATEGORIES

_CODE = re.compile(r"-\d+|9+[6789]|77+|88+")
_SURE_CODE = re.compile(r"-?([6789])\1*[6789]|-[789]")
_LISTED_LETTERS = re.compile(r"\w(?:[,;] ?\w)+")
_REMARK = re.compile(r"\(([^()]*)\)|\[([^][]*)\]")
_NOTHING_WRITTEN = re.compile(r"[-–—.?/]{1,3}|#[\w/ ]+[!?]|#N/A", re.IGNORECASE)
_EXPLANATION = re.compile(r"(?<=\S{3}) ?[-–—:] .*")
"""Not after two initials, as in “DK - Denmark”."""
_SHORT_CODES, _SMALL_NEGATIVES = ("7", "8", "9"), ("-1", "-2", "-3", "-4", "-5")


@lru_cache(maxsize=4096)
def is_non_response_wording(answer: str) -> bool:
    """With any instruction in brackets, and also as one of several alternatives: “Other / Prefer not to say”."""
    if not phrases("non_response", "non_response_starts", "not_asked").found_in(answer):
        return False
    if _LISTED_LETTERS.fullmatch(answer):  # Two boxes, and not the initials of a phrase.
        return False
    wordings, text = phrases("non_response"), unmarked(answer)
    bare, remarks = _REMARK.sub(" ", text), ["".join(found) for found in _REMARK.findall(text)]
    heads = (text, bare, _EXPLANATION.sub("", text))
    if any(head in wordings for head in heads) or _starts_as_non_response(text) or phrases("not_asked").found_in(text):
        return True
    alternatives = [part for part in re.split(r"/| or ", bare) if sum(map(str.isalpha, part)) > 2]
    is_any = any(part in wordings for part in (*alternatives, *(remark for remark in remarks if "/" in remark)))
    return (is_any and not any(part in phrases("middle") for part in alternatives)) or all(
        part in wordings for part in re.split("[,;/]", bare)
    )


def _starts_as_non_response(answer: str) -> bool:
    """As “I don't know this tool” does. “Don't know, but probably” and “I don't know much” are answers."""
    ends = [match.end for match in phrases("non_response_starts").matches(answer) if match.start == 0]
    if not ends or re.search(r",|\w{2}\. ", answer) or len(answer) >= 50:
        return False
    rest = " ".join(words_of(answer)[max(ends) :])
    return rest not in phrases("extents")


def stray_codes(variable: Variable) -> set[str]:
    """Values such as 99 or −1 that stand apart from the rest of a scale."""
    numbers = np.sort(variable.value_numbers[~np.isnan(variable.value_numbers)])
    ends = np.unique(np.concatenate([numbers[:5], numbers[-5:]])).tolist()
    suspects = [
        number for number in ends if (number in (8, 9) and 10 not in ends) or _CODE.fullmatch(value_text(number))
    ]
    scale = numbers[~np.isin(numbers, suspects)]
    if len(scale) < 2 or scale.min() < 0:
        return set()
    # A scale from −2 to 2 has no stray code, and neither has an age of 99.
    negative = [number for number in suspects if number < 0]
    is_two_sided = negative == list(range(-len(negative), 0)) and scale.min() <= 1 and scale.max() <= len(negative) + 1
    # 8 and 9 need a gap after the scale; 97 or 999 must be far beyond it.
    is_short = scale.max() < min((number for number in suspects if number > 0), default=0) - 1 <= 8
    strays = [n for n in suspects if (n < 0 and not is_two_sided) or n / 3 > scale.max() or (n in (8, 9) and is_short)]
    return {value_text(number) for number in strays}


def _zero_below_the_ends(variable: Variable) -> set[str]:
    """An unlabelled 0 is no step of a scale that is labelled at 1 and at its top, and not in between."""
    answers = variable.real_answers
    if not any(variable.value_labels) or not 5 < len(answers) <= 12 or answers[0] != "0" or answers[2] != "2":
        return set()
    return {"0"} if not (answers[1].isdecimal() or answers[-1].isdecimal()) else set()


def _among_words(variable: Variable) -> set[str]:
    """A −99 among answers that are all words. So is a bare 0 beside labels that count nothing, or a yes and a no."""
    worded = [answer for answer in variable.real_answers if not _CODE.fullmatch(answer) and answer != "0"]
    if not worded or not all(any(map(str.isalpha, answer)) for answer in worded):
        return set()
    is_complete = len(worded) > 1 and all(answer in phrases("yes", "no") for answer in worded)
    is_count = "0" in variable.value_labels or any(map(str.isdigit, "".join(worded)))
    is_labelled = any(variable.value_labels) and len(worded) > 1 and "0" in variable.real_answers[:1] and not is_count
    zero = {"0"} if is_complete or is_labelled else set()
    return zero | {answer for answer in variable.real_answers if _SURE_CODE.fullmatch(answer)}


def likely_missing_codes(variable: Variable) -> tuple[str, ...]:
    """Answers that seem to be non-response but are not declared so. A labelled code is judged by its label."""
    if variable.kind == "text":  # It may list ticks, and a mere “NA” is then no option.
        recurring = (str(variable.values[code]) for code in np.argsort(variable.counts[:-1])[-2:])
        return tuple(
            answer for answer in recurring if answer in phrases("non_response") or _SURE_CODE.fullmatch(answer)
        )
    if variable.kind == "date":
        return ()
    is_worded = variable.values.dtype == object or any(variable.value_labels)
    if not is_worded:
        return tuple(sorted(stray_codes(variable), key=float))
    if len(variable.values) > MAX_CATEGORIES and variable.kind == "categorical":
        return ()
    answers = variable.real_answers
    has_numbers = any(answer[-1:].isdigit() for answer in answers)
    codes = stray_codes(variable) | _zero_below_the_ends(variable) | _among_words(variable) if has_numbers else set()
    codes |= {answer for answer in answers if answer.isdecimal() and answer.lstrip("0") in codes}
    # Among country codes, DK is Denmark and NA is Namibia. Among other signs, a dash is a step of a scale.
    initials = {answer for answer in answers if len(answer) == 2 and answer.isalpha() and answer.isupper()}
    signs = {answer for answer in answers if not any(map(str.isalnum, answer))}
    meant = (initials if 2 * len(initials) > len(answers) > 3 else set()) | (signs if "+" in "".join(signs) else set())
    worded = {
        a for a in answers if _NOTHING_WRITTEN.fullmatch(a) or (not a.isdecimal() and is_non_response_wording(a))
    } - meant
    others = tuple(answer for answer in answers if answer not in worded and answer not in codes)
    found = codes | (worded - _steps_of_knowing(worded, others)) | _without_experience(others)
    return tuple(answer for answer in answers if answer in found)


def _steps_of_knowing(worded: set[str], others: Sequence[str]) -> set[str]:
    """“Don't know it” is an answer beside “Know it well”, and so is “Unsure” beside “Very sure”."""
    knowing = phrases("knowing")
    steps = {answer for answer in worded if knowing.found_in(answer)}
    if not steps or len(others) > MOST_STEPS:
        return set()
    sense = {match.number for answer in steps for match in knowing.matches(answer)}
    alike = [{match.number for match in knowing.matches(answer)} & sense for answer in others]
    if 2 * sum(map(bool, alike)) <= len(others):
        return set()
    return {answer for answer in steps if any(match.number in set().union(*alike) for match in knowing.matches(answer))}


@lru_cache(maxsize=4096)
def _without_experience(answers: tuple[str, ...]) -> frozenset[str]:
    """“I have never used it” is no verdict on a thing. As to how often or how much, it is an answer."""
    if len(answers) > MOST_STEPS:
        return frozenset()
    found = frozenset(answer for answer in answers if phrases("no_experience").found_in(answer))
    rest = tuple(answer for answer in answers if answer not in found)
    if not 0 < len(found) <= 2 or any(phrases("usage").found_in(answer) for answer in rest):
        return frozenset()
    is_yes_or_no = len(places(rest)) == 2 and all(answer in phrases("yes", "no") for answer in rest)
    steps = ordered(rest)
    is_rating = all(answer.isdecimal() and float(answer) <= 10 for answer in steps) or may_have_two_sides(steps)
    return found if is_yes_or_no or (steps and is_rating and not rungs(steps)) else frozenset()


def _is_coded(variable: Variable) -> bool:
    """A few typed words, such as “DK”, may stand among its numbers."""
    return variable.values.dtype != object or 2 * np.isfinite(variable.value_numbers).sum() > len(variable.values)


def proposed_non_response(variables: Iterable[Variable]) -> dict[str, tuple[str, ...]]:
    """What is sure enough to apply unasked. The checks point out the rest."""
    found = {variable: likely_missing_codes(variable) for variable in variables}
    # One variable's 9 may be a large household. Several variables' are a convention of the file.
    coded = [variable for variable in found if variable.kind == "categorical" and _is_coded(variable)]
    with_short_codes = sum(any(answer.lstrip("0") in _SHORT_CODES for answer in found[variable]) for variable in coded)
    is_convention = with_short_codes >= max(2, len(coded) / 8)

    # −1 is a step of every item in a battery whose scale runs from −3 to 3, even of one that lacks −2.
    two_sided = {name_stem(v.name) for v in coded if "-1" in v.real_answers and "-1" not in found[v]} - {""}

    def is_sure(variable: Variable, answer: str) -> bool:
        if answer in _SMALL_NEGATIVES and name_stem(variable.name) in two_sided:
            return False
        if answer.lstrip("0") in _SHORT_CODES:
            return is_convention and variable.kind == "categorical"
        return variable.kind == "categorical" or not _CODE.fullmatch(answer) or bool(_SURE_CODE.fullmatch(answer))

    sure = {v.name: tuple(answer for answer in answers if is_sure(v, answer)) for v, answers in found.items()}
    return {name: answers for name, answers in sure.items() if answers}
