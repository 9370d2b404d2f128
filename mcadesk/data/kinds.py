"""Guessing whether a column is categorical, numeric or text."""

import numpy as np

from mcadesk.data.dataset import Kind, Variable
from mcadesk.data.vocabulary import phrases
from mcadesk.data.weights import is_named_as_weight
from mcadesk.limits import MAX_CATEGORIES

MOST_SCALE_POINTS = 12
FEW_WORDS = 6
_MOST_WORDS_OF_A_CLASSIFICATION = 4
NON_RESPONSE_CODES = [77, 88, 97, 98, 99, 777, 888, 997, 998, 999, 7777, 8888, 9997, 9998, 9999]


def guess_kind(variable: Variable) -> Kind:
    """Guesses the kind from the valid values only, so that an age with a labelled 999 is still numeric."""
    counts = variable.counts[:-1]
    valid = counts > 0
    valid[list(variable.declared_missing)] = False
    distinct = int(valid.sum())
    labelled = sum(bool(label) for label, used in zip(variable.value_labels, valid, strict=False) if used)
    if not distinct or 2 * labelled >= distinct or (labelled >= 2 and distinct <= MOST_SCALE_POINTS + labelled):
        return "categorical"
    values, counts = variable.values[valid], counts[valid]
    if values.dtype == object:
        numeric = np.array([isinstance(value, float) for value in values], dtype=bool)
        if not numeric.all():
            wording = f"{variable.name} {variable.label}"
            is_quantity = is_quantity_despite_words(values[numeric], counts[~numeric], int(counts.sum()), wording)
            return "numeric" if is_quantity else _kind_of_text(values, counts)
    return _kind_of_numbers(variable, values.astype(float), counts)


def most_slips(answers: int) -> int:
    """How many different words a quantity may hold. A larger survey has more, since each person slips differently."""
    return max(FEW_WORDS, min(answers // 10, MAX_CATEGORIES))


def is_quantity_despite_words(numbers: np.ndarray, word_counts: np.ndarray, answers: int, wording: str) -> bool:
    """Whether the words among these distinct numbers are slips. On a short scale, “5 or more” is an answer."""
    are_rare = len(word_counts) <= most_slips(answers) and 10 * word_counts.sum() <= answers
    if len(numbers) > MOST_SCALE_POINTS:
        return are_rare or len(word_counts) <= FEW_WORDS
    is_no_scale = len(numbers) > 4 and np.median(numbers) > MOST_SCALE_POINTS
    return bool(are_rare and is_no_scale and phrases("quantities").found_in(wording))


def _kind_of_numbers(variable: Variable, numbers: np.ndarray, counts: np.ndarray) -> Kind:
    answers, between = int(counts.sum()), numbers != np.floor(numbers)
    # A few people mark 4.5 on a scale of whole steps.
    are_steps = between.sum() <= 4 or not (2 * numbers % 1).any()
    is_scale = 20 * counts[between].sum() <= answers and are_steps and numbers.max() <= MOST_SCALE_POINTS
    if (between.any() and not is_scale) or is_named_as_weight(variable):
        return "numeric"
    points = numbers[~np.isin(numbers, NON_RESPONSE_CODES) & (numbers >= 0)]
    if len(numbers) == answers > 7:
        return "numeric"
    if points.max(initial=0) <= MOST_SCALE_POINTS and len(numbers) <= 2 * MOST_SCALE_POINTS:
        return "categorical"
    is_brief = len(variable.name.split()) <= _MOST_WORDS_OF_A_CLASSIFICATION
    is_classification = is_brief and phrases("classifications").found_in(variable.name)
    if is_classification and len(numbers) <= min(answers / 2, MAX_CATEGORIES):
        return "categorical"
    if phrases("quantities").found_in(f"{variable.name} {variable.label}") or 2 * len(numbers) > answers:
        return "numeric"
    return "categorical" if len(numbers) <= MOST_SCALE_POINTS else "numeric"


def _kind_of_text(texts: np.ndarray, counts: np.ndarray) -> Kind:
    distinct, answers = len(texts), int(counts.sum())
    if distinct > MAX_CATEGORIES or distinct == answers > 7 or (distinct > 15 and distinct > 0.6 * answers):
        return "text"
    # Open answers are mostly said once, however many people wrote "no".
    said_once = texts[counts == 1]
    is_prose = len(said_once) > max(15, 0.7 * distinct) and np.mean([len(str(text)) for text in said_once]) > 20
    return "text" if is_prose else "categorical"
