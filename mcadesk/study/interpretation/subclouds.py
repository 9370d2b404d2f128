"""Crossed factors, and answers that only supplementary rows give."""

import numpy as np

from mcadesk.core.clouds import groups
from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.study.methods.base import Capability
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results


def crossing_of(results: Results, names: tuple[str, str]) -> groups.Crossing:
    if names[0] == names[1]:
        raise UserError(tr("“{names}” is crossed with itself. Choose two different factors.", names=names[0]))
    first, second = map(results.prepared.factor, names)
    return results.steps.get(
        ("crossing", names),
        (results.identity, first, second),
        lambda: groups.crossed_factors(
            first.codes, second.codes, results.sample.weights, results.individuals.coordinates
        ),
    )


def unseen_answers(results: Results) -> list[CategoryKey]:
    """Answers to active variables that only supplementary rows give. They count as passive."""
    if not len(rows := np.flatnonzero(results.sample.placed & ~results.sample.analysed)):
        return []
    given = results.table.answers.of_rows(rows).sum_over_rows(np.ones(len(rows))) > 0
    if results.provides(Capability.IMPUTATION):
        given &= ~results.table.non_response
    return [results.table.keys[k] for k in np.flatnonzero(given & (results.fit.reference == 0))]
