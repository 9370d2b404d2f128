"""The words that many long questions of a file repeat. A short name has more use for the others."""

from collections import Counter
from collections.abc import Container, Mapping
from itertools import groupby, pairwise

from mcadesk.codebook.short_names import LONGEST, SLACK, gist, is_function_word, is_negation
from mcadesk.codebook.wordings import bracketed, trimmed
from mcadesk.data.vocabulary import words_of

FEWEST_USES, LEAST_SHARE, SHORTEST = 4, 0.15, 16


def names_without_refrains(wordings: Mapping[str, str], language: str) -> dict[str, str]:
    """For those that are too long, and would fit with an ellipsis for each run of words that many others have too."""
    gists = {n: gist(text, language) for n, text in wordings.items() if len(text) > LONGEST and not bracketed(text)}
    long = {name: text.split() for name, text in gists.items() if len(text) > LONGEST * SLACK}
    uses = Counter(pair for words in long.values() for pair in set(pairwise(map(words_of, words))))
    common = {pair for pair, count in uses.items() if count >= max(FEWEST_USES, LEAST_SHARE * len(long))}
    return {
        name: rest for name, words in long.items() if 0 < len(rest := _elided(words, common, language)) <= 1.5 * LONGEST
    }


def _elided(words: list[str], common: Container[object], language: str) -> str:
    """Nothing if it has no refrain, or too little beside."""
    pairs = [place for place, pair in enumerate(pairwise(map(words_of, words))) if pair in common]
    repeated, text, kept = {*pairs, *(place + 1 for place in pairs)}, "", list[str]()
    for is_repeated, places in groupby(range(len(words)), repeated.__contains__):
        run = [words[place] for place in places]
        telling = [word for word in run if not is_function_word(word, language)]
        if is_repeated and len(" ".join(telling)) >= SHORTEST and not any(is_negation(w, language) for w in run):
            text = f"{trimmed(text)}…" if text else ""
        elif telling or not text.endswith("…"):
            text, kept = f"{text} {' '.join(run)}".strip(), kept + telling
    return text if len(kept) > 1 and text != " ".join(words) else ""
