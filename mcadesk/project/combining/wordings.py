"""Comparing the wordings of questions."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

import numpy as np

from mcadesk.codebook.short_names import is_function_word, language_of
from mcadesk.codebook.wordings import wording_of
from mcadesk.data.dataset import Variable
from mcadesk.data.vocabulary import phrases, words_of

STEM = 5
FEWEST_WORDS_TO_EXTEND, SHORTEST_CUT_LABEL = 4, 60
MOST_CANDIDATES, LEAST_LIKENESS = 4, 0.35


def is_worded(variable: Variable) -> bool:
    """A name such as `q3a` says nothing of what was asked."""
    return (bool(variable.label) and variable.label.casefold() != variable.name.casefold()) or " " in variable.name


def is_same_wording(first: Variable, second: Variable) -> bool:
    """The same telling words in the same order. A long wording may be cut short, as some formats do."""
    texts = sorted(map(wording_of, (first, second)), key=len)
    if words_of(texts[0]) == words_of(texts[1]) or first.label == second.label != "":
        return True
    if len(texts[0]) >= SHORTEST_CUT_LABEL and texts[1].startswith(texts[0]):
        return True
    short, long = _telling(texts)
    return bool(short) and [word.removesuffix("s") for word in short] == [word.removesuffix("s") for word in long]


def is_close_wording(first: Variable, second: Variable) -> bool:
    """Words may also be abbreviated, one may move, and a long wording may have a few more that change no sense."""
    if is_same_wording(first, second):
        return True
    short, long = _telling([wording_of(first), wording_of(second)])
    long = [next((word for word in short if _abbreviates(word, other)), other) for other in long]
    extra = [word for word in long if word not in short]
    if not short or not set(short) <= set(long) or any(map(str.isdecimal, extra)):
        return False
    in_order = sum(block.size for block in SequenceMatcher(None, short, long).get_matching_blocks())
    if in_order < len(short) - 1 or phrases("negations", "relatives").found_in(" ".join(extra)):
        return False
    return not extra or FEWEST_WORDS_TO_EXTEND <= len(short) >= 2 * len(extra)


def _abbreviates(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    return short == long or (len(short) > 2 and short.isalpha() and long.startswith(short))


def _telling(texts: list[str]) -> list[list[str]]:
    language = language_of(texts)
    return sorted((_telling_words(text, language) for text in texts), key=len)


def alike(olds: Sequence[Variable], news: Sequence[Variable]) -> Iterator[tuple[float, Variable, Variable]]:
    """For each new variable, the old ones most like it, with the cosine of their words. Rare words count most."""
    texts = [wording_of(variable) for variable in (*olds, *news)]
    language = language_of(texts)
    stems = [{word[:STEM] for word in _telling_words(text, language)} for text in texts]
    uses = Counter(stem for each in stems for stem in each)
    weight = {stem: math.log(1 + len(stems) / number) ** 2 for stem, number in uses.items()}
    norms = np.sqrt([math.fsum(weight[stem] for stem in each) or 1 for each in stems])
    holders = defaultdict(list)
    for at, each in enumerate(stems[: len(olds)]):
        for stem in each:
            holders[stem].append(at)
    indices = {stem: np.array(each) for stem, each in holders.items()}
    for at, new in enumerate(news, len(olds)):
        shared = np.zeros(len(olds))
        for stem in sorted(stems[at] & indices.keys()):
            shared[indices[stem]] += weight[stem]
        cosines = shared / norms[: len(olds)] / norms[at]
        best = np.argsort(-cosines, kind="stable")[:MOST_CANDIDATES].tolist()
        yield from ((float(cosines[old]), olds[old], new) for old in best if cosines[old] >= LEAST_LIKENESS)


def _telling_words(text: str, language: str) -> list[str]:
    negations = phrases("negations")
    return [word for word in words_of(text) if word in negations or not is_function_word(word, language)]
