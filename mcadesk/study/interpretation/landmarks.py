"""The respondents who best illustrate each pole of an axis."""

from dataclasses import dataclass

import numpy as np

from mcadesk.progress import Progress, silent
from mcadesk.study.inference.clusters import first_distinct
from mcadesk.study.results import Results

ON_THE_ORIGIN = 1e-10


@dataclass(frozen=True)
class Landmark:
    row: int
    axis: int
    side: str
    kind: str


def landmarks_of(results: Results, progress: Progress = silent) -> list[Landmark]:
    """The most extreme lie farthest out. The most typical lie nearest to the mean point of their side of the axis."""
    rows = np.flatnonzero(results.sample.analysed)
    points, weights = results.individuals.coordinates[rows], results.sample.weights[rows]
    found = []
    for axis in range(results.axes):
        for sign, side in ((-1, "negative"), (1, "positive")):
            progress(axis / results.axes)
            here = np.flatnonzero(sign * points[:, axis] > ON_THE_ORIGIN)
            if not len(here):
                continue
            centre = np.average(points[here], axis=0, weights=weights[here])
            rankings = {"extreme": -sign * points[here, axis], "typical": ((points[here] - centre) ** 2).sum(axis=1)}
            for kind, ranking in rankings.items():
                found += [Landmark(int(rows[here[i]]), axis, side, kind) for i in first_distinct(ranking)]
    return found
