"""Recognising columns of contact details and write-in answers, which must not be printed as categories."""

import re

import numpy as np

from mcadesk.data.dataset import Variable

_EMAIL = re.compile(r"[\w+-]@[\w-]+\.\w")
_PHONE_OR_ADDRESS = re.compile(
    r"(\+ ?|\(?0)\d([ ./()-]{0,2}\d){7,14}|\(?\d{3}[ .)-]{1,2}\d{3}[ .-]\d{4}"
    r"|(https?://|www\.|@)\S+|(\d{1,3}\.){3}\d{1,3}"
)
_SHORTEST_PHONE_NUMBER = 1e7


def holds_contact_details(variable: Variable) -> bool:
    """Whether it has an e-mail address anywhere, or half its answers are phone numbers or web addresses."""
    if variable.kind != "categorical" or any(variable.value_labels):
        return False
    answers = variable.categories
    matches = sum(bool(_PHONE_OR_ADDRESS.fullmatch(answer)) for answer in answers)
    return 2 * matches >= max(1, len(answers)) or any(map(_EMAIL.search, answers))


def holds_serial_numbers(variable: Variable) -> bool:
    """Whether it holds long, seldom repeated, unrounded numbers of one length, such as phone numbers."""
    known = (variable.value_numbers > 0) & (variable.counts > 0)
    numbers = variable.value_numbers[known]
    if not len(numbers) or numbers.min() < _SHORTEST_PHONE_NUMBER or (numbers % 1).any():
        return False
    most_of_one_length = np.bincount(np.log10(numbers).astype(int)).max()
    is_personal = variable.counts[known].mean() < 3 and (numbers % 100 > 0).mean() > 0.5
    return bool(is_personal and most_of_one_length >= 0.8 * len(numbers))


def holds_write_ins(variable: Variable) -> bool:
    """Whether its answers are words that were mostly given by one person each."""
    if variable.values.dtype != object or any(variable.value_labels):
        return False
    counts, rows = variable.counts[variable.is_answer], len(variable.codes)
    counts = counts[counts > 0]
    answered, once = int(counts.sum()), int((counts == 1).sum())
    if 2 * answered < rows and once and (2 * once >= answered or (once > 1 and 2 * once > len(counts))):
        return True
    # Those with nothing to add may all have one filler, such as “no” or -99.
    filler = int(counts.max(initial=0))
    if 2 * filler > rows:
        return once > 2 and once > 0.6 * (answered - filler)
    return once > 7 and once > 0.7 * answered
