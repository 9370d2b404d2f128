"""Scales whose steps are sentences: “No, I never tried”, “Yes, but only once”, “Yes, and I still do”."""

import re
from collections.abc import Sequence

from mcadesk.codebook.short_names import is_function_word
from mcadesk.data.vocabulary import longest, phrases, words_of

FEWEST_STEPS, MOST_SENTENCES = 3, 6
_CLAUSE_END = re.compile(r"[,;:.(]")


def ordered_sentences(answers: Sequence[str]) -> tuple[str, ...]:
    """From denial to assent. Nothing, unless each has a place of its own and all speak of one thing."""
    if not FEWEST_STEPS <= len(answers) <= MOST_SENTENCES or all(len(words_of(answer)) < 4 for answer in answers):
        return ()
    found = phrases("function_words", "negations", "yes", "no", "hedges").read(answers)
    language = next((match.source for matches in found.values() for match in matches), "")
    sizes = {answer: _size(answer, language) for answer in answers}
    if len(set(sizes.values())) < len(answers) or not min(sizes.values()) < 0 < max(sizes.values()):
        return ()
    subjects = [_subjects(answer, language) for answer in answers if not _is_reply(answer, language)]
    is_one_thing = not subjects or (len(subjects) == len(answers) and set.intersection(*subjects))
    return tuple(sorted(answers, key=sizes.__getitem__)) if is_one_thing else ()


def _size(answer: str, language: str) -> float:
    """Its first clause denies or assents. A hedge anywhere weakens that, and a word such as “very” strengthens it."""
    words = words_of(answer)
    found = [m for m in phrases("negations", "no", "hedges", "degrees").matches(answer) if m.source == language]
    hedges = [match.start for match in found if match.topic == "hedges"]
    clause = min([len(words_of(_CLAUSE_END.split(answer)[0])) or len(words), *filter(None, hedges)])
    sign = -1 if any(match.topic in ("negations", "no") and match.start < clause for match in found) else 1
    degrees = [abs(match.number) for match in longest([m for m in found if m.topic == "degrees"])]
    return sign * (0.5 if hedges or min(degrees, default=1) < 1 else max(degrees, default=1))


def _is_reply(answer: str, language: str) -> bool:
    """It opens with a yes or a no, or is nothing but a degree."""
    opening = _CLAUSE_END.split(answer)[0]
    return language in phrases("yes", "no", "degrees", "hedges").sources_of(opening)


def _subjects(answer: str, language: str) -> set[str]:
    return {word[:6] for word in words_of(answer) if len(word) > 3 and not is_function_word(word, language)}
