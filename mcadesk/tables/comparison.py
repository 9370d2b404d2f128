"""The axes of two analyses against each other."""

import numpy as np

from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.study.interpretation.comparison import comparison_of
from mcadesk.study.results import Results
from mcadesk.tables.common import axis_column
from mcadesk.tables.table import Table, by_axis

SAME_AXIS = 0.9


def correlations(results: Results, progress: Progress) -> Table:
    comparison = comparison_of(results, progress)
    values = comparison.correlations
    return Table(
        [
            axis_column(range(len(values))),
            *by_axis("r", marked("With its axis {axis}"), values, 3, strong=np.abs(values) >= SAME_AXIS),
        ],
        " ".join(
            [tr("Correlations with the axes of “{name}”; signs are arbitrary.", name=comparison.name), comparison.basis]
        ),
    )
