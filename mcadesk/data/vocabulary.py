"""Finding the phrases of the vocabularies in a text. resources/vocabularies/README.md describes them."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from mcadesk.data.spelling import folded
from mcadesk.resources import FOLDER

_WORD = re.compile(r"\d+|[^\W\d_]+")
_FIRST_WORD = re.compile(r"(?:[^\w(']|_)*(\d+|[^\W\d_]+\*?|)(?:\(([^()]+)\)|('))?(.*)", re.DOTALL)
_CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[a-z]{3})(?=of[A-Z])")
_UNACCENTED = str.maketrans({"ł": "l", "ø": "o", "æ": "ae", "œ": "oe"})
_END = ""
_LONGEST_STEM = 40


class Match(NamedTuple):
    start: int
    end: int
    source: str
    """The language or the platform."""
    topic: str
    number: float
    """Under which the phrase is listed, in a topic that is a table."""


@lru_cache(maxsize=2**15)
def words_of(text: str) -> tuple[str, ...]:
    """Words and numbers, without case, accents or punctuation."""
    return tuple(_WORD.findall(_plain(_CAMEL_CASE.sub(" ", text.replace("´", "'")))))


Meaning = tuple[str, str, float]


class _Tree:
    """Phrases by their words. A branch is grown only when a text first takes it, as most never are."""

    def __init__(self) -> None:
        self.rests: list[tuple[str, Meaning]] = []

    @cached_property
    def branches(self) -> dict[str, "_Tree"]:
        grown: dict[str, _Tree] = defaultdict(_Tree)
        for phrase, meaning in self.rests:
            for word, rest in _first_words(phrase):
                grown[word].rests.append((rest, meaning))
        return dict(grown)

    @cached_property
    def meanings(self) -> list[Meaning]:
        """Of the phrases that end here."""
        return list(dict.fromkeys(meaning for _, meaning in self.branches.get(_END, _Tree()).rests))


class Phrases:
    """Those of some topics."""

    def __init__(self, topics: Iterable[str], folder: str) -> None:
        self._topics, self._folder = frozenset(topics), folder

    def matches(self, text: str) -> list[Match]:
        found = _all_matches(text, self._folder)
        if self._topics.isdisjoint(found):
            return []
        return sorted(chain.from_iterable(map(found.__getitem__, self._topics.intersection(found))))

    def read(self, texts: Sequence[str]) -> dict[str, list[Match]]:
        """The longest matches of each, in the one language that accounts for most texts, and then for most words."""
        found = {text: self.matches(text) for text in texts}
        if not any(found.values()):
            return found
        covered: dict[str, set[tuple[int, int]]] = defaultdict(set)
        for index, text in enumerate(texts):
            for match in found[text]:
                covered[match.source].update((index, place) for place in range(match.start, match.end))
        language = max(sorted(covered), key=lambda s: (len(dict(covered[s])), len(covered[s])))
        return {text: longest([match for match in found[text] if match.source == language]) for text in texts}

    def found_in(self, text: str) -> bool:
        return not self._topics.isdisjoint(_all_matches(text, self._folder))

    def start(self, text: str) -> bool:
        return any(match.start == 0 for match in self.matches(text))

    def sources_of(self, text: str) -> set[str]:
        """The languages or platforms in which the whole text is a phrase."""
        whole = (0, len(words_of(text)))
        return {match.source for match in self.matches(text) if match[:2] == whole}

    def __contains__(self, text: str) -> bool:
        return self.found_in(text) and bool(self.sources_of(text))


def longest(matches: Sequence[Match]) -> list[Match]:
    """Of those that overlap, only the longest."""
    kept: list[Match] = []
    spans: dict[int, tuple[int, int]] = {}
    for match in sorted(matches, key=lambda match: match.start - match.end):
        if all(spans.get(word, match[:2]) == match[:2] for word in range(match.start, match.end)):
            kept.append(match)
            spans |= dict.fromkeys(range(match.start, match.end), match[:2])
    return sorted(kept)


@cache
def phrases(*topics: str, folder: str = "languages") -> Phrases:
    return Phrases(topics, folder)


@cache
def listed(topic: str, source: str) -> list[str]:
    """The plain phrases of one language."""
    entries = _entries(_files("languages")[source].get(topic, ""))
    return [" ".join(words) for phrase, _ in entries for words in _spellings(phrase) if words]


def first_phrase(topic: str, language: str) -> str:
    """As it is written. Empty if the language lacks the topic."""
    return str(_files("languages").get(language, {}).get(topic, "")).partition(",")[0].strip()


@lru_cache(maxsize=2**14)
def _all_matches(text: str, folder: str) -> dict[str, list[Match]]:
    """By topic."""
    keys, found, root = list(map(_keys, words_of(text))), defaultdict(list), _tree(folder)
    for start in range(len(keys)):
        trees = [root]
        for end in range(start, len(keys)):
            if not (trees := [tree.branches[key] for tree in trees for key in tree.branches.keys() & keys[end]]):
                break
            for meaning in {meaning for tree in trees for meaning in tree.meanings}:
                found[meaning[1]].append(Match(start, end + 1, *meaning))
    return found


@lru_cache(maxsize=2**15)
def _keys(word: str) -> frozenset[str]:
    return frozenset([word, *(f"{word[:length]}*" for length in range(2, min(len(word), _LONGEST_STEM) + 1))])


@cache
def _files(folder: str) -> dict[str, dict[str, Any]]:
    paths = sorted((FOLDER / "vocabularies" / folder).glob("*.toml"))
    return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in paths}


@cache
def _tree(folder: str) -> _Tree:
    tree = _Tree()
    for source, topics in _files(folder).items():
        for topic, lists in topics.items():
            tree.rests += [(phrase, (source, topic, number)) for phrase, number in _entries(lists)]
    return tree


def _entries(lists: str | dict[str, str]) -> list[tuple[str, float]]:
    numbered = lists.items() if isinstance(lists, dict) else [("0", lists)]
    return [(phrase, float(number)) for number, text in numbered for phrase in _plain(text).split(",")]


def _first_words(phrase: str) -> list[tuple[str, str]]:
    """Each word with which it may start, and what then follows. An apostrophe may be left out."""
    word, choices, apostrophe, rest = _FIRST_WORD.findall(phrase)[0]
    if not (choices or apostrophe):
        return [(word, rest)]
    options = (" ", "") if apostrophe else choices.split("|")
    return [each for option in options for each in _first_words(word + option + rest)]


def _spellings(phrase: str) -> Iterator[tuple[str, ...]]:
    for word, rest in _first_words(phrase):
        yield from ((word.rstrip("*"), *others) for others in _spellings(rest)) if word else [()]


def _plain(text: str) -> str:
    return folded(text).translate(_UNACCENTED)
