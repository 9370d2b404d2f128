"""Pairing the answers of one question in two files: by label where there is one, and else by code."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mcadesk.codebook.degrees import places
from mcadesk.codebook.non_response import is_non_response_wording
from mcadesk.data.dataset import NOT_ASKED, Variable, value_text
from mcadesk.data.spelling import folded, plainly_typed
from mcadesk.data.vocabulary import words_of
from mcadesk.errors import NO_SUCH_ANSWER, unknown
from mcadesk.limits import MAX_CATEGORIES
from mcadesk.study.recipe.combining import APART

LONGEST_SCALE = 11
SHORTEST_CUT_LABEL, SHORTEST_MISSPELT = 32, 6
TELLING_SHARE, TELLING_COUNT = 0.03, 10
"""An answer that one file lacks is a sign of another scale only if it should have had this many people there."""


class Answer(NamedTuple):
    name: str
    value: float | str
    label: str
    is_missing: bool
    people: int

    @property
    def text(self) -> str:
        """What it means, or nothing if it is a bare number."""
        text = self.label or (self.value if isinstance(self.value, str) else "")
        return "" if text.lstrip("-").replace(".", "", 1).isdecimal() else text

    @property
    def code(self) -> str:
        return value_text(self.value)

    @property
    def is_non_response(self) -> bool:
        return self.is_missing or bool(self.text and is_non_response_wording(self.text))


def answers_in(variable: Variable) -> list[Answer]:
    """In the order of their codes, and then the labelled codes that nobody chose."""
    labels, counts = variable.value_labels or ("",) * len(variable.values), variable.counts.tolist()
    chosen = [
        Answer(name, value, label, code in variable.declared_missing, counts[code])
        for code, (name, value, label) in enumerate(
            zip(variable.categories, variable.values.tolist(), labels, strict=True)
        )
    ]
    return chosen + [Answer(each.label, each.value, each.label, each.is_missing, 0) for each in variable.unchosen]


@dataclass(frozen=True, eq=False)
class AnswerPairing:
    """`old` is the variable in the files so far, and `new` in the file that is appended."""

    old: Variable
    new: Variable
    chosen: Mapping[str, str]
    """The user's own pairs, by name."""

    @cached_property
    def is_by_value(self) -> bool:
        """Whether they hold quantities, identifiers or free text, in which only equal values are the same."""
        both = (self.old, self.new)
        is_open = any(each.kind != "categorical" or len(each.values) > MAX_CATEGORIES for each in both)
        return is_open and not self.chosen and not any(any(v.value_labels) or v.declared_missing for v in both)

    @cached_property
    def olds(self) -> list[Answer]:
        return [] if self.is_by_value else answers_in(self.old)

    @cached_property
    def news(self) -> list[Answer]:
        return [] if self.is_by_value else answers_in(self.new)[: len(self.new.values)]

    @property
    def partners(self) -> dict[int, int]:
        """Positions among `news`, and among `olds`. Those of `clashes` are included."""
        return self._paired[0]

    @property
    def clashes(self) -> list[int]:
        """The new answers that have only their code in common with their partner."""
        return self._paired[1]

    @cached_property
    def agreement(self) -> float:
        """From 0 to 1: how far the real answers are the same. A clash counts half."""
        if self.old.kind != "categorical" or self.new.kind != "categorical":
            return 1.0 if self.old.kind == self.new.kind else 0.3
        olds, news = (
            {at for at, a in enumerate(each) if a.people and not a.is_non_response} for each in (self.olds, self.news)
        )
        paired = [at for at in news if at in self.partners]
        total = len(news) + len(olds - {self.partners[at] for at in paired})
        return sum(0.5 if at in self.clashes else 1 for at in paired) / total if total else 0.5

    @cached_property
    def is_another_scale(self) -> bool:
        """Whether they have no answer in common, or bare codes would be joined on scales of two lengths."""
        olds, news = ({at: a for at, a in enumerate(each) if not a.is_non_response} for each in (self.olds, self.news))
        if self.chosen or not (olds and news) or "numeric" in (self.old.kind, self.new.kind):
            return False
        pairs = [(olds[to], news[at]) for at, to in self.partners.items() if at in news and to in olds]
        if not pairs:
            are_scales = all(1 < len(each) <= LONGEST_SCALE for each in (olds, news))
            return are_scales or any(a.text for a in olds.values()) != any(a.text for a in news.values())
        if sum(not (old.text and new.text) for old, new in pairs) < 2 or max(len(olds), len(news)) > LONGEST_SCALE:
            return False
        old_size, new_size = (max(1, sum(a.people for a in each.values())) for each in (olds, news))
        alone = [(a.people / new_size, old_size) for at, a in news.items() if at not in self.partners]
        alone += [(a.people / old_size, new_size) for at, a in olds.items() if at not in self.partners.values()]
        is_lacking = any(share >= TELLING_SHARE and share * size >= TELLING_COUNT for share, size in alone)
        return is_lacking or any(old.code != new.code for old, new in pairs)

    @cached_property
    def _paired(self) -> tuple[dict[int, int], list[int]]:
        olds, news = dict(enumerate(self.olds)), dict(enumerate(self.news))
        partners = self._chosen_partners()
        news = {at: answer for at, answer in news.items() if answer.name not in self.chosen}

        def pair(key: Callable[[Answer], Hashable], fits: Callable[[Answer, Answer], bool] = _any) -> list[int]:
            """Of those still alone, the answers whose key is theirs only on each side."""
            old_at, found = _by_unique(self.olds, key), []
            for each, at in _by_unique(self.news, key).items():
                if at in news and old_at.get(each) in olds and fits(olds[old_at[each]], news[at]):
                    partners[at] = old_at[each]
                    del olds[old_at[each]], news[at]
                    found.append(at)
            return found

        pair(lambda a: (a.code, a.label, a.is_missing))
        for key in (str, _plain, _bag):
            pair(lambda a, key=key: key(a.text))  # type: ignore[misc]
        pair(lambda a: a.code, self._mean_the_same)
        # Where labels show that the codes have moved, a code says nothing.
        has_moved = any(self.olds[to].code != self.news[at].code for at, to in partners.items() if self._is_coded(at))
        return partners, [] if has_moved else pair(lambda a: a.code, lambda a, b: a.is_missing == b.is_missing)

    def _is_coded(self, at: int) -> bool:
        answer = self.news[at]
        return bool(answer.label) and not answer.is_non_response and answer.name not in self.chosen

    def _chosen_partners(self) -> dict[int, int]:
        if not self.chosen:
            return {}
        olds, news = ({a.name: at for at, a in reversed(list(enumerate(each)))} for each in (self.olds, self.news))
        for new, old in self.chosen.items():
            if new not in news:
                raise unknown(NO_SUCH_ANSWER, new, news, variable=self.new.name)
            if old != APART and old not in olds:
                raise unknown(NO_SUCH_ANSWER, old, olds, variable=self.old.name)
        return {news[new]: olds[old] for new, old in self.chosen.items() if old != APART}

    def _mean_the_same(self, old: Answer, new: Answer) -> bool:
        """For two answers with one code."""
        if old.name == NOT_ASKED:
            return False
        if not (old.text and new.text):
            # A file that declares nothing takes the other's word for what a code means.
            declares = all(any(each.value_labels) or each.declared_missing for each in (self.old, self.new))
            return old.is_missing == new.is_missing or not declares
        if old.is_non_response or new.is_non_response:
            return old.is_non_response and new.is_non_response
        first, second = words_of(old.text), words_of(new.text)
        if any(word.isdecimal() for word in (*first, *second)):
            return False
        short, long = sorted((_plain(old.text), _plain(new.text)), key=len)
        if _undoubled(short) == _undoubled(long) or (len(short) >= SHORTEST_CUT_LABEL and long.startswith(short)):
            return True
        old_place, new_place = self._places[0].get(old.text), self._places[1].get(new.text)
        is_abridged = set(first) <= set(second) or set(second) <= set(first)
        return old_place is not None and old_place == new_place and is_abridged

    @cached_property
    def _places(self) -> list[dict[str, float]]:
        scales = ([a.text for a in each if a.text and not a.is_non_response] for each in (self.olds, self.news))
        return [places(scale) if len(scale) <= LONGEST_SCALE else {} for scale in scales]


def _undoubled(text: str) -> str:
    """The commonest slip of spelling, and the plural, make no difference."""
    return re.sub(r"([a-z])\1", r"\1", text).removesuffix("s") if len(text) > SHORTEST_MISSPELT else text


def _any(*_: Answer) -> bool:
    return True


def _by_unique(answers: list[Answer], key: Callable[[Answer], Hashable]) -> dict[Hashable, int]:
    keys = dict(enumerate(map(key, answers)))
    uses = Counter(keys.values())
    return {each: at for at, each in keys.items() if each and uses[each] == 1}


def _plain(text: str) -> str:
    return folded(plainly_typed(text)).replace(" ", "").replace("'", "")


def _bag(text: str) -> tuple[str, ...]:
    """Words without punctuation. “Agree strongly” is “Strongly agree”, but longer answers keep their order."""
    if any(mark.isdigit() or mark in "+<>=" for mark in text):
        return ()
    words = words_of(text)
    return tuple(sorted(words)) if len(words) == 2 else words
