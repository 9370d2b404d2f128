"""Numeric variables as a method reads them."""

from collections.abc import Sequence

import numpy as np

from mcadesk.core.arrays import Floats, ratio
from mcadesk.data.dataset import Variable
from mcadesk.errors import UserError
from mcadesk.messages import marked, tr


def standardised(variables: Sequence[Variable], weights: Floats) -> Floats:
    """(n, N), of weighted mean 0 and variance 1. A gap stands at the mean, and counts in that variance."""
    columns, p = np.zeros((len(variables), len(weights))), weights / weights.sum()
    for column, variable in zip(columns, variables, strict=True):
        numbers = variable.numbers()
        known = ~np.isnan(numbers)
        # In units of the largest value, so that no square overflows.
        column[known] = numbers[known] / (np.abs(numbers[known & (p > 0)]).max(initial=0) or 1)
        column -= known * ratio(p @ column, p @ known, 0.0)
        if (deviation := np.sqrt(p @ column**2)) < 1e-13:
            message = marked(
                "“{name}” has the same value in every analysed row, so it cannot shape the axes. Leave it out."
            )
            raise UserError(tr(message, name=variable.name))
        column /= deviation
    return columns.T
