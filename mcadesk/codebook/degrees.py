"""Where a worded answer stands on its scale: “Never” to “Always”, or “Not at all useful” to “Very useful”."""

from collections.abc import Sequence
from math import prod

from mcadesk.data.vocabulary import Match, listed, phrases, words_of

UNLISTED = 2.0
"""The place of a plain word, such as “useful”."""
STRONGEST_NEGATION = -3.0
MOST_WORDS_OF_ITS_OWN = 2
_TOPICS = ("levels", "degrees", "middle", "emphasis")


def places(answers: Sequence[str]) -> dict[str, float]:
    """Of those that have one, in the language that accounts for most of their words."""
    texts = {answer: answer.partition("/")[0].partition(" (")[0] or answer for answer in answers}
    found = {answer: phrases(*_TOPICS).matches(text) for answer, text in texts.items()}
    readings = [
        {answer: longest([m for m in matches if m.source == language]) for answer, matches in found.items()}
        for language in sorted({match.source for matches in found.values() for match in matches})
    ]
    if not readings:
        return {}
    reading = max(
        readings, key=lambda r: (sum(map(bool, r.values())), sum(m.end - m.start for ms in r.values() for m in ms))
    )
    heads = {answer: _unmatched(texts[answer], matches) for answer, matches in reading.items()}
    language = next(match.source for matches in reading.values() for match in matches)
    placed = {answer: _place(answer, reading[answer], heads, language) for answer in answers}
    return {answer: place for answer, place in placed.items() if place is not None and not _says_more(answer, heads)}


def longest(matches: Sequence[Match]) -> list[Match]:
    """Of those that overlap, only the longest."""
    kept: list[Match] = []
    for match in sorted(matches, key=lambda match: match.start - match.end):
        if all(match[:2] == other[:2] or match.end <= other.start or other.end <= match.start for other in kept):
            kept.append(match)
    return sorted(kept)


def _says_more(answer: str, heads: dict[str, set[str]]) -> bool:
    """Whether it is a sentence that merely holds a word of degree: it has several words that few others have."""
    own = [word for word in heads[answer] if 2 * sum(word in words for words in heads.values()) <= len(heads)]
    return len(own) > MOST_WORDS_OF_ITS_OWN


def _unmatched(text: str, matches: list[Match]) -> set[str]:
    """The stems of the words that no phrase covers."""
    covered = {position for match in matches for position in range(match.start, match.end)}
    return {word[:7] for position, word in enumerate(words_of(text)) if position not in covered and len(word) > 3}


def _is_opposite(words: set[str], others: set[str], language: str) -> bool:
    """As “unhappy” is, beside another answer's “happy”."""
    prefixes = listed("negative_prefixes", language)
    stems = [word.removeprefix(prefix) for word in words for prefix in prefixes if word.startswith(prefix)]
    return any(other.startswith(stem) for stem in stems if len(stem) > 2 for other in others)


def _place(answer: str, matches: list[Match], heads: dict[str, set[str]], language: str) -> float | None:
    topics = {match.topic for match in matches}
    if "middle" in topics and (matches[0].topic == "middle" or "levels" not in topics):
        return 0.0
    levels = [match for match in matches if match.topic == "levels"]
    degrees = [match for match in matches if match.topic == "degrees"]
    # A word such as “no” is a negation beside another word, and a level by itself.
    if len(levels) > 1 or degrees[1:]:
        levels = [match for match in levels if all(match[:2] != other[:2] for other in degrees)] or levels
    if len(levels) > 1 and (levels[0].start, levels[0].end) == (0, 1) and levels[0].number * levels[1].number >= 0:
        levels = levels[1:]  # In “Yes, often”, the second says more.
    factors = [match.number for match in degrees if all(match[:2] != level[:2] for level in levels)]
    others = set().union(*(words for other, words in heads.items() if other != answer))
    all_others = {word for other in heads if other != answer for word in words_of(other)}
    opposite = _is_opposite(heads[answer], all_others, language)
    is_shared = any(
        word[:5] == other[:5] or other[2:].startswith(word[:4]) for word in heads[answer] for other in others
    )
    if not (levels or opposite or is_shared or (factors and len(heads[answer]) <= 1)):
        return None
    if "emphasis" in topics and any(factor < 0 for factor in factors):
        factors = [STRONGEST_NEGATION]
    level = levels[0].number if levels else -UNLISTED if opposite else UNLISTED
    if level == -4:  # “Never” takes a second negation in many languages.
        factors = [factor for factor in factors if factor > 0]
    elif level < 0 and answer.split()[0].endswith(","):  # In “No, not at all”, the negations add up.
        factors = [abs(factor) for factor in factors]
    return level * prod(dict.fromkeys(factors))
