"""Short names for questions: without their number and their battery's stem, and never two alike."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile

from mcadesk.codebook.wordings import TRIMMED, bracketed, shared_end, shared_start
from mcadesk.data.vocabulary import phrases

LONGEST = 36
_ASIDE = re.compile(r"\s*\([^()]*\)")
_JOINT = re.compile(r" [-–—] |: |\? |\.\.\. |… ")
_WORD = re.compile(r"\S+")


def items_of(wordings: Sequence[str]) -> tuple[str, list[str]]:
    """The stem of a battery, and what is left of each wording without it."""
    if all(parts := [bracketed(wording) for wording in wordings]):
        return parts[0][0] if parts[0] else "", [part[1] for part in parts if part]
    stem, items = "", list(wordings)
    if end := _commonest([shared_end(a, b) for a, b in pairwise(items)], len(items)):
        stem, items = end, [item.removesuffix(end) or item for item in items]
    if start := _commonest([shared_start(a, b) or _shared_words(a, b) for a, b in pairwise(items)], len(items)):
        stem, items = start, [item.removeprefix(start) for item in items]
        # A stem that is worded a little differently still ends at the same mark.
        if joint := _JOINT.search(start[-4:]):
            items = [
                item.partition(joint[0])[2] or item if item == whole else item
                for item, whole in zip(items, wordings, strict=True)
            ]
    elif all(ends := [_JOINT.split(item, maxsplit=1)[1:] for item in items]):
        stem, items = _JOINT.split(items[0])[0], [end[0] for end in ends]
    return stem, [item if item.strip(TRIMMED) else whole for item, whole in zip(items, wordings, strict=True)]


def shortened(wording: str, language: str, longest: int = LONGEST) -> str:
    """Remarks in brackets go first, then the words that open a question, other function words, and lastly its end."""
    text = wording.strip(TRIMMED) or wording
    if len(text) > longest:
        text = _ASIDE.sub("", text).strip(TRIMMED) or text
    if len(text) > longest and len(question := text.partition("?")[0]) > 15:
        text = question.strip(TRIMMED)
    words = _WORD.findall(text)
    filler = [_is_filler(word, language) for word in words]
    if (len(text) > longest or wording.rstrip(" *").endswith("?")) and not all(filler):
        words, filler = words[filler.index(False) :], filler[filler.index(False) :]
        if len(" ".join(words)) > longest:
            words = [word for word, is_filler in zip(words, filler, strict=True) if not is_filler]
    text = " ".join(words).strip(TRIMMED) or text
    if len(text) <= longest:
        return text
    # The subject of a question is as often at its end as at its start.
    head, tail = text[: longest // 2 + 1].rpartition(" ")[0], text[-longest // 2 - 1 :].partition(" ")[2]
    return f"{head or text[: longest // 2]}… {tail}".strip()


def distinct(short: Mapping[str, str], fuller: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Names that are alike give way to the next of their `fuller` forms, the last of which are all different."""
    names = dict(short)
    for step in range(max(map(len, fuller.values()), default=0)):
        uses = Counter(map(str.casefold, names.values()))
        names = {name: fuller[name][step] if uses[text.casefold()] > 1 else text for name, text in names.items()}
    return names


def language_of(wordings: Sequence[str]) -> str:
    """The one that has most of their function words."""
    votes = Counter(m.source for text in wordings[:300] for m in phrases("function_words").matches(text))
    return max(sorted(votes), key=votes.__getitem__, default="")


def _is_filler(word: str, language: str) -> bool:
    parts = [part for part in re.split(r"['’-]", word) if part]
    return all(language in phrases("function_words").sources_of(part) for part in parts)


def _shared_words(first: str, second: str) -> str:
    words = [
        a
        for a, _ in takewhile(
            lambda pair: pair[0] == pair[1], zip(first.split()[:-1], second.split()[:-1], strict=False)
        )
    ]
    return " ".join(words) + " " if len(words) > 1 or (words and words[0].endswith(":")) else ""


def _commonest(stems: Sequence[str], items: int) -> str:
    """The longest that about half of the neighbours share, so that two items which begin alike keep their start."""

    def shares(stem: str) -> int:
        return sum(other.startswith(stem) or other.endswith(stem) for other in stems)

    best = max(filter(None, set(stems)), key=lambda stem: (shares(stem), len(stem), stem), default="")
    return best if best and shares(best) >= 0.4 * (items - 1) else ""
