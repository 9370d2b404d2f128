"""One variable from the same question in two files, or from a question that only one of them has."""

from dataclasses import replace
from itertools import count

import numpy as np

from mcadesk.data.coding import Codes, by_number, by_value, objects, recode
from mcadesk.data.dataset import GAP, NOT_ASKED, Kind, Unchosen, Variable, code_type
from mcadesk.data.spelling import natural_order
from mcadesk.limits import MAX_CATEGORIES
from mcadesk.project.combining.answers import Answer, AnswerPairing, answers_in


def stacked(pairing: AnswerPairing, suffix: str) -> Variable:
    """The earlier answers keep their names. A new one that would take the name of another gets `suffix`."""
    old, new = pairing.old, pairing.new
    if pairing.is_by_value:
        return _by_value(old, new)
    answers, places, taken = list(pairing.olds), [], {answer.name for answer in pairing.olds}
    is_text = old.values.dtype == object and not any(old.value_labels)
    for at, answer in enumerate(pairing.news):
        if (place := pairing.partners.get(at)) is not None:
            answers[place] = answers[place]._replace(is_missing=answers[place].is_missing or answer.is_missing)
        else:
            place = len(answers)
            if answer.name in taken and (answer.is_missing or old.kind != "numeric"):
                answer = answer._replace(label=f"{answer.name} ({suffix})")
            answers.append(answer._replace(value=answer.label, label="") if is_text and answer.label else answer)
        places.append(place)
    codes = np.concatenate([old.codes, recode(new.codes, np.array(places, dtype=int), len(answers))])
    return _variable(replace(old, label=old.label or new.label, kind=_kind(old, new)), codes, answers)


def padded(variable: Variable, before: int, after: int) -> Variable:
    """With rows that were not asked, before and after its own. For a quantity or a text, these are empty."""
    if variable.kind != "categorical" or len(variable.values) >= MAX_CATEGORIES:
        return replace(variable, codes=np.pad(variable.codes, (before, after), constant_values=GAP), written=None)
    answers = answers_in(variable)
    if NOT_ASKED not in variable.categories:
        is_text = variable.values.dtype == object and not any(variable.value_labels)
        value, label = (NOT_ASKED, "") if is_text else (next(_free_codes(answers)), NOT_ASKED)
        answers.append(Answer(NOT_ASKED, value, label, True, 0))
    place = [answer.name for answer in answers].index(NOT_ASKED)
    codes = np.pad(variable.codes.astype(code_type(len(answers))), (before, after), constant_values=place)
    return _variable(variable, codes, answers)


def _kind(old: Variable, new: Variable) -> Kind:
    """A part of a column can have too few values to be recognised."""
    if not len(old.values) or (old.kind == "categorical" and not any(old.value_labels)):
        return new.kind if len(new.values) and (new.kind != "numeric" or old.values.dtype != object) else old.kind
    return old.kind


def _by_value(old: Variable, new: Variable) -> Variable:
    shifted = np.where(new.codes == GAP, GAP, new.codes.astype(np.int32) + len(old.values))
    codes, values = np.concatenate([old.codes, shifted]), np.concatenate([old.values, new.values])
    codes, values = by_value(codes, values.tolist()) if values.dtype == object else by_number(codes, values)
    return Variable(old.name, codes, values, _kind(old, new), old.label or new.label)


def _free_codes(answers: list[Answer]) -> "count[float]":
    return count(np.floor(max((a.value for a in answers if not isinstance(a.value, str)), default=0.0)).item() + 1)


def _with_distinct_codes(answers: list[Answer], is_numeric: bool) -> list[Answer]:
    """The later answer gives way, unless it is a real quantity and the earlier is non-response."""
    free, taken, distinct = _free_codes(answers), set(), list(answers)
    is_coded = any(answer.label for answer in answers) and not isinstance(answers[0].value, str)
    for at in sorted(range(len(answers)), key=lambda at: is_numeric and answers[at].is_missing):
        answer = answers[at]
        if answer.value in taken or (is_coded and isinstance(answer.value, str)):
            distinct[at] = answer._replace(value=next(free), label=answer.label or answer.code)
        taken.add(distinct[at].value)
    return distinct


def _variable(like: Variable, codes: Codes, answers: list[Answer]) -> Variable:
    answers = _with_distinct_codes(answers, like.kind == "numeric")
    is_used = np.bincount(codes + 1, minlength=len(answers) + 1)[1:] > 0
    order = np.flatnonzero(is_used).tolist()
    has_text = any(isinstance(answers[at].value, str) for at in order)
    if not has_text:
        order.sort(key=lambda at: answers[at].value)
    elif natural_order(like.values) == list(range(len(like.values))):  # Any other order was given by the file.
        order = [order[at] for at in natural_order(answers[at].value for at in order)]
        order.sort(key=lambda at: answers[at].name == NOT_ASKED)
    places = np.full(len(answers), GAP)
    places[order] = np.arange(len(order))
    kept = [answers[at] for at in order]
    values, labels = [answer.value for answer in kept], tuple(answer.label for answer in kept)
    return Variable(
        like.name,
        recode(codes, places, len(kept)),
        objects(values) if has_text else np.array(values, dtype=float),
        like.kind,
        like.label,
        labels if any(labels) else (),
        frozenset(at for at, answer in enumerate(kept) if answer.is_missing),
        tuple(Unchosen(a.value, a.label, a.is_missing) for a, used in zip(answers, is_used, strict=True) if not used),
    )
