"""Whether the first plane is a horseshoe, in which one axis is only a curve of the other."""

import numpy as np

from mcadesk.core.axes.neutral import MOST_DUE_TO_GAPS
from mcadesk.core.clouds.diagnostics import horseshoe_strength, horseshoe_strength_of_bulk
from mcadesk.study.editing.scales import scale_of
from mcadesk.study.results import Results

HORSESHOE, CLEAR_HORSESHOE = 0.33, 0.66
"""The second is asked of questions that are no known scales: a few clumps of people fit a parabola loosely."""
ROWS_FOR_SHAPE = 5000


def is_horseshoe(results: Results) -> bool:
    if not results.has_individuals or results.axes < 2 or len(results.table.factors) < 3:
        return False
    if results.fit.due_to_gaps[:2].max() > MOST_DUE_TO_GAPS:
        return False
    rows = np.flatnonzero(results.sample.analysed)
    if len(rows) > ROWS_FOR_SHAPE:
        rows = np.random.default_rng(0).choice(rows, ROWS_FOR_SHAPE)
    plane, weights = results.individuals.coordinates[rows, :2], results.sample.weights[rows]
    scales = (span for name, span in results.table.spans.items() if len(scale_of(results.prepared, name)) > 2)
    is_of_scales = sum(results.listed.contributions[span, :2].sum() / 2 for span in scales) > 50
    strength = min(horseshoe_strength(plane, weights), horseshoe_strength_of_bulk(plane, weights))
    return strength > (HORSESHOE if is_of_scales else CLEAR_HORSESHOE)
