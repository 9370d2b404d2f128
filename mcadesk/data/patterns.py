"""Telling a table of answer patterns, each with its number of cases, from a list of respondents."""

import numpy as np

from mcadesk.data.dataset import Dataset, Variable

_HASH_STEP = np.uint64(0x9E3779B97F4A7C15)


def holds_counts(variable: Variable) -> bool:
    """Whether every row has an unlabelled whole number, none is negative, and they vary."""
    if variable.values.dtype == object or len(variable.values) < 2 or variable.counts[-1] or any(variable.value_labels):
        return False
    numbers = variable.value_numbers[:-1]
    return bool(((numbers >= 0) & (numbers % 1 == 0)).all())


def is_spread_like_counts(variable: Variable) -> bool:
    """Whether the numbers are skewed as counts of patterns are: many small and a few large."""
    numbers = variable.numbers()
    return bool(numbers.min() <= 20 and numbers.max() > 2 and numbers.mean() > 1.15 * np.median(numbers))


def repeats_avoided(dataset: Dataset, count: Variable) -> float:
    """How many pairs of rows would be alike by chance, `count` aside. Zero if any two are alike.

    Respondents to a few questions repeat each other and the rows of a table never do, so a large figure means a table.
    """
    answers = [variable for variable in dataset if variable is not count and _describes_patterns(variable)]
    if len(answers) < 2:
        return 0.0
    keys, pairs = np.zeros(dataset.rows, np.uint64), dataset.rows * (dataset.rows - 1) / 2
    for variable in answers:
        keys = (keys + variable.codes.astype(np.uint64)) * _HASH_STEP
        keys ^= keys >> np.uint64(32)
        pairs *= float(((variable.counts / dataset.rows) ** 2).sum())
    keys.sort()
    return 0.0 if (keys[1:] == keys[:-1]).any() else max(pairs, np.finfo(float).tiny)


def _describes_patterns(variable: Variable) -> bool:
    """Whether the variable can be part of an answer pattern. Row numbers and percentages cannot."""
    return variable.counts.max() > 1 and not (variable.kind == "numeric" and (variable.value_numbers % 1 > 0).any())
