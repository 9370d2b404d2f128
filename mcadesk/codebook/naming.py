"""Naming the questions and batteries of a file: without the stem that they share, and never two alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from os.path import commonprefix

from mcadesk.codebook.short_names import (
    LONGEST,
    capitalised,
    cut,
    is_function_word,
    is_telling,
    rarity_among,
    shortened,
)
from mcadesk.codebook.wordings import SHORTEST_STEM, bracketed, name_stem, shared_end, spaced, trimmed, unnumbered
from mcadesk.data.vocabulary import first_phrase, phrases, words_of

LONGEST_BATTERY_NAME, LONGEST_TAG, MOST_TAGGED = 56, 24, 4
FEWEST_LISTED, MOST_LISTED = 3, 6
_JOINT = re.compile(r" [-–—] |: |\? ?|\.\.\. |… ?|/")
_REMARK_AT_THE_END = re.compile(r"\([^()]{4,20}\)$")
_COPY_NUMBER = re.compile(r"\(\d+\)$")


def items_of(wordings: Sequence[str]) -> tuple[str, list[str]]:
    """The stem of a battery, and what is left of each wording without it."""
    stem, items = _stem_and_items(wordings)
    opening = _common_opening(items)
    stem = opening if opening and _names_no_subject(stem) else stem
    rests = [item.removeprefix(opening) for item in items]
    rests = bare if len(set(bare := list(map(unnumbered, rests)))) == len(set(rests)) else rests
    return stem, [capitalised(rest) for rest in rests] if stem.lstrip("¿")[:1].isupper() else rests


def items_of_codes(names: Sequence[str]) -> tuple[str, list[str]] | None:
    """As in `A3Violence_BulliedOnline`. A short stem stays, as in `rank_pay`."""
    codes = [re.sub(r"[#.]", "_", name) for name in names]
    stem = commonprefix(codes).rpartition("_")[0]
    items = [code[len(stem) + 1 :] for code in codes]
    are_words = all(any(map(str.isalpha, item[:3])) for item in items) and not re.search(r"[ /]", "".join(names))
    return (
        (spaced(stem), [capitalised(spaced(item)) for item in items])
        if len(stem) > SHORTEST_STEM and len(items) > 2 and are_words
        else None
    )


def _stem_and_items(wordings: Sequence[str]) -> tuple[str, list[str]]:
    parts = [part for part in map(bracketed, wordings) if part]
    if len(parts) == len(wordings):
        items = [item for _, item in parts]
        inner, rest = _split_at_a_mark(items) or ("", items)
        return parts[0][0], rest if all(item.startswith(inner) for item in items) and all(rest) else items
    stem, items = _split_at_a_mark(wordings) or _split_between_words(wordings)
    return stem, [
        item if trimmed(_COPY_NUMBER.sub("", item)) else whole for item, whole in zip(items, wordings, strict=True)
    ]


def battery_name(stem: str, items: Sequence[str], names: Sequence[str], language: str) -> str:
    """Its stem, or else that of its variables' names, or else its first items."""
    if len(trimmed(stem)) > 2:
        is_empty = not any(len(word) > 1 and is_telling(word, language) for word in stem.split())
        is_opinion = _names_no_subject(stem) or (
            is_empty and stem in phrases("openers") and len(items[0]) > LONGEST / 2
        )
        if is_opinion and (general := first_phrase("statements", language)):
            return general
        name = shortened(stem, language, LONGEST_BATTERY_NAME)
        if is_empty and "?" not in stem:  # As in “x should”.
            first, *rests = (shortened(item.removeprefix(stem).strip(), language) for item in items[:MOST_LISTED])
            return _listed([f"{name}{':' * stem.rstrip().endswith(':')} {first}", *rests], len(items))
        return name if "?" in stem else _finished(name, language)
    if list(items) == list(names) and len(stems := set(map(name_stem, names))) == 1 and all(stems):
        return stems.pop()
    if len(names) > 3 and list(items) == list(names) and not any(" " in name for name in names):
        return f"{names[0]} – {names[-1]}"
    start = " ".join(commonprefix([item.split()[:-1] for item in items]))
    if len(items) > 2 and len(start) > 5 and not is_function_word(start, language):
        return cut(f"{start}…", language, LONGEST_BATTERY_NAME)
    return _listed([shortened(item, language, runs=1) for item in items[:MOST_LISTED]], len(items))


def distinct_short_names(items: Mapping[str, str], stems: Mapping[str, str], language: str) -> dict[str, str]:
    """A short name for the wording of each variable. `stems` holds that of its battery, if it has one."""
    rarity = rarity_among(items.values())
    short = {name: shortened(item, language, rarity=rarity) for name, item in items.items()}

    def by_their_remarks(alike: list[str]) -> dict[str, str]:
        remarks = {name: found[0] for name in alike if (found := _REMARK_AT_THE_END.search(items[name]))}
        if len(set(remarks.values())) < len(alike):
            return {}
        return {name: f"{shortened(short[name], language, LONGEST_TAG, runs=1)} {remarks[name]}" for name in alike}

    def by_their_differences(alike: list[str]) -> dict[str, str]:
        return _set_apart({name: items[name] for name in alike}, language, LONGEST, 2)

    def by_their_batteries(alike: list[str]) -> dict[str, str]:
        if len({stems.get(name) for name in alike}) == 1:
            return {}
        own = {name: stems[name] for name in alike if name in stems}
        if len(set(own.values())) > MOST_TAGGED:  # The stem is the subject, and the item only a column of its grid.
            subjects = _set_apart(own, language, LONGEST - LONGEST_TAG // 2, 1)
            return {name: f"{subjects[name]} ({shortened(short[name], language, LONGEST_TAG, runs=1)})" for name in own}
        tags = _set_apart(own, language, LONGEST_TAG, 1)
        return {name: f"{short[name]} ({tag})" for name, tag in tags.items()}

    def by_their_names(alike: list[str]) -> dict[str, str]:
        is_wording = {name: " " in name or words_of(name) == words_of(short[name]) for name in alike}
        marks = {name: number if is_wording[name] else name for number, name in enumerate(alike, 1)}
        return {name: f"{short[name]} ({mark})" for name, mark in marks.items() if short[name] != name}

    for remedy in (by_their_remarks, by_their_differences, by_their_batteries, by_their_names):
        for alike in _alike(short):
            short |= remedy(alike)
    return short | {name: name for alike in _alike(short) for name in alike}


def _listed(first_items: Sequence[str], count: int) -> str:
    """As many whole items as fit, out of `count`."""
    lists = list(accumulate(first_items, "{}, {}".format))
    fitting = max(1, sum(len(text) <= LONGEST_BATTERY_NAME for text in lists))
    if fitting < min(count, FEWEST_LISTED):  # One item is not what the others ask.
        return f"{lists[fitting - 1]} (+{count - fitting})"
    return lists[fitting - 1].removesuffix("…") + "…" * (fitting < count)


def _set_apart(wordings: Mapping[str, str], language: str, longest: int, runs: int) -> dict[str, str]:
    """Short names in which the words that they share count for little."""
    rarity = {stem: each**3 for stem, each in rarity_among(wordings.values()).items()}
    return {name: shortened(wording, language, longest, rarity, runs) for name, wording in wordings.items()}


def _names_no_subject(stem: str) -> bool:
    """As “How far do you agree with these statements?” does not."""
    telling = [word for word in words_of(stem) if word not in phrases("function_words") and not word.isdecimal()]
    return len(telling) > 1 and all(word in phrases("statements") for word in telling)


def _common_opening(items: Sequence[str]) -> str:
    """A long clause with which three or more start. A cut would leave nothing else of them."""
    words = [item.split()[:-2] for item in items]
    starts = (" ".join(commonprefix(words[place : place + 3])) + " " for place in range(len(words) - 2))
    opening = min((start for start in starts if len(start) > LONGEST * 3 // 4), key=len, default="")
    # Where a program has cut the headers off, what follows is only a scrap.
    return opening if len(opening) < 4 * LONGEST else ""


def _finished(stem: str, language: str) -> str:
    """“Confidence in…” shows that its items complete it."""
    return f"{stem}…" if " " in stem and is_function_word(stem.split()[-1], language) and stem[-1].isalpha() else stem


def _alike(short: Mapping[str, str]) -> list[list[str]]:
    users = defaultdict(list)
    for name, text in short.items():
        users[text.casefold()].append(name)
    return [names for names in users.values() if len(names) > 1]


def _split_at_a_mark(wordings: Sequence[str]) -> tuple[str, list[str]] | None:
    """As in `Trust: Police`. A stem that is worded a little differently still ends at the same mark."""
    starts = [commonprefix(pair) for pair in pairwise(wordings)]
    stems = [start[: mark.end()] for start in starts for mark in _JOINT.finditer(start)]
    shares = {stem: sum(wording.startswith(stem) for wording in wordings) for stem in set(stems[:100])}
    stem = max(shares, key=lambda stem: (shares[stem], len(stem), stem), default="")
    if not stem or 2 * shares[stem] <= len(wordings):
        return None
    mark = _JOINT.findall(stem)[-1]
    return stem, [text.removeprefix(stem) if text.startswith(stem) else text.partition(mark)[2] for text in wordings]


def _split_between_words(wordings: Sequence[str]) -> tuple[str, list[str]]:
    """As in `Confidence in banks`. Every item must start with the stem, or their names would not be of one kind."""
    if len(wordings) < 3:
        return "", list(wordings)
    wordings = [trimmed(wording) for wording in wordings]
    ends = Counter(shared_end(first, second) for first, second in pairwise(wordings))
    end = ends.most_common(1)[0][0]
    end = end if sum(wording.endswith(end) for wording in wordings) >= 0.8 * len(wordings) else ""
    items = [wording.removesuffix(end) for wording in wordings]
    starts = Counter(" ".join(commonprefix([a.split()[:-1], b.split()[:-1]])) for a, b in pairwise(items))
    stem = starts.most_common(1)[0][0].split()
    rests = [_after(stem, item.split()) for item in items] if len(stem) > 1 else [""]
    if not all(rests):
        return end, items
    if all(rest.isdecimal() for rest in rests):  # A bare number names nothing.
        return " ".join(stem), items
    return " ".join(stem), rests


def _after(stem: list[str], words: list[str]) -> str:
    """Nothing if the words lack the stem. One that is abbreviated, as `Confid. in`, still starts and ends alike."""
    if words[: len(stem)] == stem:
        return " ".join(words[len(stem) :])
    if stem[-1] in words[1 : len(stem) + 1] and words[0][:4] == stem[0][:4]:
        return " ".join(words[words.index(stem[-1], 1) + 1 :])
    return ""
