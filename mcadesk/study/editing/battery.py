"""Giving the recode of one question to others that have the same scale."""

import math
import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace

from mcadesk.data.dataset import Variable
from mcadesk.data.spelling import free_name
from mcadesk.study.editing.codes import answer_codes
from mcadesk.study.editing.recoding import MOST_NAMES_JOINED, Group, gathered, groups_of, joined_name, with_groups
from mcadesk.study.editing.scales import likely_answers
from mcadesk.study.pipeline.factor import answers_of
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import MISSING, Names, Recipe


@dataclass(frozen=True)
class Transfer:
    """The result of applying another question's recode to this variable."""

    variable: str
    groups: tuple[Group, ...]
    by_code: bool
    unmatched: Names
    """Its answers that match none of the other question's, and so stay as they are."""
    lacking: Names
    """Recoded answers of the other question that match none of its own."""


def similar_variables(prepared: Prepared, variable: str) -> list[str]:
    """The rest of its battery in the codebook, then the variables that are alike.

    Those have mostly the same answers, or the same codes and some of the same answers.
    """
    source = prepared.variable(variable)
    own, codes = set(likely_answers(source)), answer_codes(source)

    def is_alike(other: Variable) -> bool:
        if own.isdisjoint(other.categories):
            return False
        answers, theirs = set(likely_answers(other)), answer_codes(other)
        same_codes = bool(codes and theirs) and {codes[a] for a in own} == {theirs[a] for a in answers}
        return same_codes or len(own & answers) > max(len(own), len(answers)) / 2

    others = (prepared.variable(name) for name in prepared.names if name != variable)
    most = 2 * len(source.values) + 5
    alike = [v.name for v in others if v.kind == "categorical" and len(v.values) <= most and is_alike(v)]
    battery = prepared.recipe.codebook.battery_of(variable)
    fellows = [name for name in (battery.variables if battery else ()) if name != variable and name in prepared]
    return list(dict.fromkeys([*fellows, *alike]))


def recode_alike(prepared: Prepared, source: str, groups: Sequence[Group], variables: Sequence[str]) -> Recipe:
    """Give each of the variables the categories that `groups` gives to `source`."""
    for variable in variables:
        result = transfer(prepared, source, groups, variable).groups
        prepared = replace(prepared, recipe=with_groups(prepared, variable, result))
    return prepared.recipe


def transfer(prepared: Prepared, source: str, groups: Sequence[Group], variable: str) -> Transfer:
    model, target, current = prepared.variable(source), prepared.variable(variable), groups_of(prepared, variable)
    matches, by_code = _matches(model, target)
    if by_code:
        within = _within_ranges(model, groups, target)
        matches = {a: match for a in answers_of(target) if (match := matches.get(a) or within.get(a))}
    existing, result = {group.answers: group for group in current}, []
    for group in groups:
        if answers := tuple(answer for answer, match in matches.items() if match in group.answers):
            old = existing.get(answers)
            name = group.name if _is_named(group) else old.name if old else joined_name(answers)
            # The codebook's short name for one wording would be wrong on another.
            fits = answers == group.answers or group.label != prepared.entry(source).labels.get(group.name)
            label = (group.label if fits else "") or (old.label if old else "")
            result.append(replace(gathered(name, answers, current), label=label))
    for group in current:
        if answers := tuple(answer for answer in group.answers if answer not in matches):
            result.append(replace(group, answers=answers))
    for place, group in enumerate(result):
        result[place] = replace(group, name=free_name(group.name, [other.name for other in result[:place]]))
    if not _is_reordered(model, groups):
        places = {answer: place for place, group in enumerate(current) for answer in group.answers}
        result.sort(key=lambda group: min(places[answer] for answer in group.answers))
    recoded = {answer for group in groups if group.answers != (group.name,) or group.label for answer in group.answers}
    for group in groups:
        # Of a long list, such as occupations, each question has its own selection.
        if len(group.answers) > MOST_NAMES_JOINED and not set(group.answers).isdisjoint(matches.values()):
            recoded.difference_update(group.answers)
    return Transfer(
        variable,
        tuple(result),
        by_code,
        tuple(answer for answer in likely_answers(target) if answer not in matches),
        tuple(answer for answer in likely_answers(model) if answer in recoded and answer not in matches.values()),
    )


def _matches(model: Variable, target: Variable) -> tuple[dict[str, str], bool]:
    """The model's answer for each of the target's that has one, and whether codes decided.

    Codes decide unless the labels contradict them, as in a reversed scale. An answer never matches non-response.
    """
    ours, theirs = answer_codes(model), answer_codes(target)
    real, their_real = set(likely_answers(model)), set(likely_answers(target))
    spellings = {answer.casefold(): answer for answer in answers_of(model)}
    exact = {*spellings.values(), *model.categories}
    by_text = {a: a if a in exact else spellings[a.casefold()] for a in answers_of(target) if a.casefold() in spellings}
    if not (ours and theirs):
        return by_text, False
    shared = [(answer, match) for answer, match in by_text.items() if answer in their_real and match in real]
    if any(theirs[answer] != ours[match] for answer, match in shared):
        return {answer: match for answer, match in by_text.items() if answer != theirs.get(answer)}, False
    holders, matches = {code: answer for answer, code in ours.items()}, {}
    for answer in answers_of(target):
        match = by_text.get(answer) or holders.get(theirs.get(answer, MISSING))
        if match is not None and (answer in by_text or (match in real) == (answer in their_real)):
            matches[answer] = match
    return matches, True


def _within_ranges(model: Variable, groups: Sequence[Group], target: Variable) -> dict[str, str]:
    """A code that the model lacks goes with the codes on both sides of it, if those were merged."""
    holder = {answer: group.name for group in groups for answer in group.answers}
    ours, theirs = (
        sorted((n, a) for n, a in zip(v.value_numbers.tolist(), v.categories, strict=False) if not math.isnan(n))
        for v in (model, target)
    )
    found = {}
    for number, answer in theirs:
        place = bisect(ours, (number,))
        if 0 < place < len(ours) and holder[ours[place - 1][1]] == holder[ours[place][1]]:
            found[answer] = ours[place][1]
    return found


def _is_named(group: Group) -> bool:
    """Whether the user chose its name. A name made of one question's answers would be wrong on another."""
    rest = group.name
    for answer in sorted(group.answers, key=len, reverse=True):
        rest = rest.replace(answer, "", 1)
    return not re.fullmatch(r"( \+ (\d+ \w+)?)*", rest)


def _is_reordered(variable: Variable, groups: Sequence[Group]) -> bool:
    places = {answer: place for place, answer in enumerate(answers_of(variable))}
    firsts = [min(places[answer] for answer in group.answers) for group in groups]
    return firsts != sorted(firsts)
