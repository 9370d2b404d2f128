"""A variable of the file as the codebook reads it."""

from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Mask
from mcadesk.data.dataset import GAP, NOT_ASKED, Variable
from mcadesk.messages import keyed

NO, YES = keyed("no"), keyed("yes")


def with_non_response(variable: Variable, answers: tuple[str, ...]) -> Variable:
    if variable.value_labels or variable.values.dtype == object:
        positions = {code for code, answer in enumerate(variable.categories) if answer in answers}
    else:  # A continuous variable may have a million values, which need no names.
        numbers = [float(answer) for answer in answers if answer.lstrip("-").replace(".", "", 1).isdecimal()]
        positions = set(np.flatnonzero(np.isin(variable.values, numbers)).tolist())
    return replace(variable, declared_missing=variable.declared_missing | positions) if positions else variable


def answered(variable: Variable) -> Mask:
    """For each row, whether it holds a real answer."""
    return variable.is_answer[variable.codes]


def asked(boxes: list[Variable], neighbours: list[Variable]) -> Mask:
    """Who saw a set of ticks: those who ticked any, and those who answered the questions around it."""
    ticked = np.any([answered(box) for box in boxes], axis=0)
    return ticked | np.all([answered(other) for other in neighbours], axis=0) if neighbours else ticked


def as_yes_or_no(box: Variable, was_asked: Mask) -> Variable:
    if NOT_ASKED in box.categories:
        was_asked = was_asked & (box.codes != box.categories.index(NOT_ASKED))
    codes = np.where(was_asked, answered(box), GAP).astype(np.int8)
    return Variable(box.name, codes, np.array([NO, YES], dtype=object), label=box.label)
