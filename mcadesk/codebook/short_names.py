"""Shortening one wording to an intact phrase that can stand on a map."""

import re
from collections import Counter
from collections.abc import Sequence

from mcadesk.codebook.wordings import bracketed, trimmed
from mcadesk.data.vocabulary import phrases, words_of

LONGEST, SHORTEST_GIST = 40, 12
SLACK = 1.2
"""A wording that is only this much too long stays whole."""
LETTERS_A_TELLING_WORD = 13
_REMARK = re.compile(r"\s*\([^()]*\)")
_MARK = re.compile(r"[,.:;] ?")
_SENTENCE = re.compile(r"(?<=[?!])\s+|(?<=\w{4}\.)\s+(?=[^\W\da-z])|\s+(?=¿)")


def shortened(wording: str, language: str, longest: int = LONGEST) -> str:
    """Its gist, cut after a word if need be. A negation is never lost."""
    if (parts := bracketed(wording)) and len(wording) > longest * SLACK:
        stem, item = shortened(parts[0], language, longest // 2), shortened(parts[1], language, longest)
        return f"{stem}: {item}" if stem else item
    text = gist(wording, language, longest)
    if len(text) <= longest * SLACK:
        return text
    head = telling_start(text, language, longest)
    words, kept = text.split(), len(head.split())
    negation = next((place for place, word in enumerate(words) if is_negation(word, language)), None)
    if negation is None or negation < kept - 1:
        return head
    negated = " ".join(words[: negation + 2])
    if len(negated) <= 1.5 * longest:
        return negated if negated == text else f"{trimmed(negated)}…"
    return f"{cut(text, language, longest // 2)} {cut(' '.join(words[negation - 1 :]), language, longest * 2 // 3)}"


def gist(wording: str, language: str, longest: int = LONGEST) -> str:
    """Without the words that open a question and, if it is long, without remarks, instructions and a preamble."""
    text = wording.replace("? (", " (") if len(wording) <= longest else wording
    if len(text) > longest:
        sentences = _SENTENCE.split(_REMARK.sub("", text).strip() or text)
        asking = [sentence for sentence in sentences if sentence.endswith("?") and len(sentence) > 15]
        text = _without_examples(asking[0] if asking else " ".join(sentences))
    if len(text) > longest:
        clauses = (text[comma.end() :] for comma in re.finditer(", ", text))
        text = next((clause for clause in clauses if _opening(clause, language)), text)
    while opening := _opening(text, language):
        text = capitalised(" ".join(text.split()[opening:]))
    return trimmed(text) or wording


def cut(text: str, language: str, longest: int) -> str:
    """Its first words, up to one that carries meaning."""
    if len(text) <= longest:
        return text
    words = text[: longest + 1].split(" ")[:-1] or [text[:longest]]
    while len(words) > 1 and (is_function_word(words[-1], language) or not trimmed(words[-1])):
        words.pop()
    head = " ".join(words)
    if head.count("(") > head.count(")"):
        head = head.rpartition("(")[0] or head
    return f"{trimmed(head)}…"


def telling_start(text: str, language: str, longest: int) -> str:
    """Its first words. Where they are mostly small ones, it grows by up to half, so as to say something."""
    for length in range(longest, longest * 3 // 2 + 1, 4):
        head = cut(text, language, length)
        if sum(not is_function_word(word, language) for word in head.split()) >= longest // LETTERS_A_TELLING_WORD:
            break
    return head


def capitalised(text: str) -> str:
    """Unless its first word has capitals of its own, as “iPhone” has."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def language_of(texts: Sequence[str]) -> str:
    """The one that has most of their function words, openings and words for a person's background."""
    common = phrases("function_words", "openers", "sex", "age", "sexes")
    votes = Counter(match.source for text in texts[:300] for match in common.matches(text))
    return max(sorted(votes), key=votes.__getitem__, default="")


def is_function_word(word: str, language: str) -> bool:
    return all(language in phrases("function_words").sources_of(part) for part in words_of(word) or [""])


def _without_examples(text: str) -> str:
    """Those that follow a mark, as in “Share data, e.g. measurements”."""
    for mark in _MARK.finditer(text, SHORTEST_GIST):
        if phrases("examples").start(text[mark.end() : mark.end() + 20]):
            return text[: mark.start()]
    return text


def _opening(text: str, language: str) -> int:
    """How many words at its start only open a question. Something that carries meaning must be left."""
    words = text.split()
    if len(words) < 2 or not phrases("openers").start(text[:60]):
        return 0
    for count in range(min(len(words) - 1, 8), 0, -1):
        if " ".join(words[:count]) in phrases("openers"):
            telling = (w for w in words[count:] if words_of(w) and not is_function_word(w, language))
            return count if any(word not in phrases("periods") for word in telling) else 0
    return 0


def is_negation(word: str, language: str) -> bool:
    return language in phrases("negations").sources_of(word)
