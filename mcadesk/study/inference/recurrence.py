"""Whether clusters recur in other samples (Hennig 2007), and whether they are more than slices of one cloud."""

from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Floats, Ints, ratio, totals
from mcadesk.core.axes.answers import cross_table
from mcadesk.core.clouds import partitions
from mcadesk.core.clouds.groups import group_means
from mcadesk.core.sampling.resampling import MOST_EXACT
from mcadesk.core.threads import one_blas_thread
from mcadesk.messages import tr
from mcadesk.progress import Progress, part, silent
from mcadesk.study.inference.clusters import Clusters, clusters_of
from mcadesk.study.results import Results

REPLICATES, EVEN_CLOUDS, MOST_ROWS, SEED = 40, 19, 800, 1
RECURS = 0.75
"""The mean Jaccard coefficient from which a cluster counts as stable."""


@dataclass(frozen=True, eq=False)
class Recurrence:
    jaccard: Floats
    """For each cluster: the people it shares with its nearest match in a replicate, of those in either. The mean."""
    separated: bool
    """Whether the clusters are tighter than any of the same number cut from clouds with no gaps."""

    @property
    def natural(self) -> bool:
        return self.separated and bool((self.jaccard >= RECURS).all())

    @property
    def sentence(self) -> str:
        fields = {"stable": int((self.jaccard >= RECURS).sum()), "count": len(self.jaccard), "level": RECURS}
        if self.natural:
            return tr("The clusters stand apart, and each recurs under resampling (Jaccard ≥ {level}).", **fields)
        return tr(
            "These clusters divide a continuous cloud: they are a summary of it, not natural groups. "
            "The number that recur under resampling (Jaccard ≥ {level}) is {stable} of {count}.",
            **fields,
        )


def recurrence_of(results: Results, progress: Progress = silent) -> Recurrence:
    clusters = clusters_of(results, part(progress, 0, 0.5))
    inputs = clusters.tree, clusters.count, clusters.consolidated
    return results.steps.get("recurrence", inputs, lambda: _recurrence(results, clusters, part(progress, 0.5, 1)))


@one_blas_thread()
def _recurrence(results: Results, clusters: Clusters, progress: Progress) -> Recurrence:
    sample, random, count = results.sample, np.random.default_rng(SEED), clusters.count
    resampling = sample.variance.resampling(sample.weights, SEED, MOST_EXACT)
    rows, size = resampling.rows, int(np.clip(round(sample.variance.size), count, MOST_ROWS))
    points, codes = results.unflipped_points(clusters.tree.axes)[rows], clusters.factor.codes[rows]
    matches, tightness = [], []
    for replicate in range(resampling.count or REPLICATES)[:REPLICATES]:
        progress(replicate / REPLICATES)
        ends = (sample.weights[rows] * resampling.multipliers(replicate)[resampling.units]).cumsum()
        # Evenly spaced along the weights, so that thinning the replicate adds little chance of its own.
        drawn = np.searchsorted(ends, (np.arange(size) + random.random()) * ends[-1] / size)
        found, between = _cut(points[drawn], count, clusters.consolidated)
        both = cross_table(codes[drawn], count, found, count, None)
        matches.append(ratio(both, both.sum(axis=1)[:, None] + both.sum(axis=0) - both, 0.0).max(axis=1))
        tightness.append(between)
    deviations = np.sqrt(np.average(points**2, axis=0, weights=sample.weights[rows]))
    even = (random.uniform(-1, 1, (size, len(deviations))) * deviations for _ in range(EVEN_CLOUDS))
    by_chance = max(_cut(cloud, count, clusters.consolidated)[1] for cloud in even)
    return Recurrence(np.mean(matches, axis=0), bool(np.median(tightness) > by_chance))


def _cut(points: Floats, count: int, consolidate: bool) -> tuple[Ints, float]:
    """Ward's clusters of a few unweighted points, and the share of the variance that lies between them."""
    from scipy.cluster.hierarchy import fcluster, ward

    codes, weights = fcluster(ward(points), count, "maxclust") - 1, np.full(len(points), 1 / len(points))
    if consolidate:
        codes = partitions.k_means(points, weights, codes, silent)
    centred = points - points.mean(axis=0)
    centres = np.nan_to_num(group_means(codes, count, weights, centred))
    return codes, float(ratio(totals(codes, weights, count) @ (centres**2).sum(axis=1), centred.var(axis=0).sum(), 0.0))
