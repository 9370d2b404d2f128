"""What maps and sentences call each category."""

from collections import Counter, defaultdict
from itertools import compress

from mcadesk.codebook.entries import Purpose
from mcadesk.data.dataset import NOT_ASKED
from mcadesk.data.vocabulary import phrases
from mcadesk.messages import Key, language, marked, tr
from mcadesk.study.categories import Categories
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import MISSING, CategoryKey
from mcadesk.study.results import Results

_GAPS = {MISSING: marked("(missing)"), NOT_ASKED: marked("(not asked)")}
CLOSING_MARKS = tuple("?!:;,.…？！：。؟")


class AnswerLabel(str):
    """A question with its answer, which remembers the two, so that a figure can shorten the one and keep the other."""

    question: str
    answer: str

    @classmethod
    def of(cls, question: str, answer: str) -> "AnswerLabel":
        label = cls(answer_label(question, answer))
        label.question, label.answer = question.rstrip(), answer
        return label


def shown_name(category: str) -> str:
    """What a category is called. A key that the program made is the same in every language, and its name is not."""
    if isinstance(category, Key):
        return category.shown
    return tr(_GAPS[category]) if category in _GAPS else category


def answer_label(question: str, answer: str) -> str:
    """A question with its answer. A colon joins them, unless the question ends in punctuation of its own."""
    question = question.rstrip()
    if question.endswith(CLOSING_MARKS):
        return f"{question} {answer}"
    return tr("{question}: {answer}", question=question, answer=answer)


def labels_of(results: Results) -> dict[CategoryKey, str]:
    """For each of `results.categories`."""
    categories, prepared = results.categories, results.prepared
    inputs = (categories, prepared.recipe.recode, prepared.recipe.codebook)
    return results.steps.get(
        ("labels", language()),
        inputs,
        lambda: dict(zip(categories.keys, map_labels(prepared, categories), strict=True)),
    )


def map_labels(prepared: Prepared, categories: Categories) -> list[str]:
    """A category's own name where it speaks for itself, and `Variable: name` where it would not."""
    answered = ~categories.non_response
    uses, unclear = Counter(name.casefold() for name in categories.names[answered]), defaultdict(list)
    for variable, name in compress(categories.keys, answered):
        unclear[variable].append(uses[name.casefold()] > 1 or _is_vague(name))
    prefixed = {variable: prepared.entry(variable).prefixed for variable in set(categories.variables)}
    vague = {
        variable
        for variable, said in prefixed.items()
        if said or (said is None and _needs_its_name(prepared.entry(variable).purpose, unclear[variable]))
    }
    typed = [prepared.labels(variable).get(name, "") for variable, name in categories.keys]
    shared = Counter(typed)

    def shown(variable: str, name: str, label: str, absent: bool) -> str:
        if not label:
            is_unclear = prefixed[variable] is None and (uses[name.casefold()] > 1 or _is_vague(name))
            has_prefix = variable in vague or absent or is_unclear
        elif prefixed[variable] is None or absent or name in prepared.recode(variable).labels:
            has_prefix = shared[label] > 1
        else:
            has_prefix = variable in vague
        return (
            AnswerLabel.of(prepared.title(variable), label or shown_name(name))
            if has_prefix
            else label or shown_name(name)
        )

    rows = zip(categories.keys, typed, categories.non_response, strict=True)
    return [shown(variable, name, label, absent) for (variable, name), label, absent in rows]


def _needs_its_name(purpose: Purpose, unclear: list[bool]) -> bool:
    """Whether all its answers carry it. Of a background variable, “Catholic” is clear although “Other” is not."""
    return 2 * sum(unclear) >= len(unclear) > 0 if purpose == "background" else any(unclear)


def _is_vague(name: str) -> bool:
    """An amount, or a step of a scale, says nothing without its question."""
    return (
        len(name) < 2
        or name[0].isdigit()
        or not any(map(str.isalpha, name))
        or name.partition(" ")[0] in phrases("vague")
    )


def answer_name(prepared: Prepared, variable: str, category: str) -> str:
    return prepared.labels(variable).get(category) or shown_name(category)
