"""The clusters: who is in them, how large they are, and what marks them out."""

import numpy as np

from mcadesk.messages import marked, tr
from mcadesk.progress import Progress, part, stages
from mcadesk.study.inference.clusters import clusters_of, tree_of, typical_members
from mcadesk.study.inference.profile import profile_of
from mcadesk.study.inference.recurrence import recurrence_of
from mcadesk.study.results import Results
from mcadesk.tables.common import answer_columns, mean_columns, row_columns, weight_column
from mcadesk.tables.profile import NOTABLE_TEST_VALUE, method_note, profiles_table
from mcadesk.tables.table import Table, number, text

CUTS_LISTED = 20
DISTANCE = marked("To the centre of the cluster, on the axes of the clustering.")


def clusters(results: Results, progress: Progress) -> Table:
    recurrence = recurrence_of(results, progress)
    found, rows = clusters_of(results), np.flatnonzero(results.sample.placed)
    codes, keys = found.factor.codes[rows].astype(int), row_columns(results, rows)
    placed = tr("Supplementary rows join the nearest centre.") if len(rows) > results.sample.analysed.sum() else ""
    return Table(
        [
            *keys,
            number("cluster", tr("Cluster"), codes + 1, 0),
            text("name", tr("Name"), np.array(found.names, dtype=object)[codes]),
            number("distance", tr("Distance to the centre"), found.distances[rows], 3, tr(DISTANCE)),
        ],
        " ".join(filter(None, [found.sentence, placed, recurrence.sentence])),
        len(keys),
        individuals=rows,
    )


def cluster_summary(results: Results, progress: Progress) -> Table:
    recurrence, found, sample = recurrence_of(results, progress), clusters_of(results), results.sample
    recurs = tr("The mean Jaccard coefficient with its nearest match in a replicate. From 0.75, a cluster is stable.")
    points = results.categories_of(found.factor)
    points = points[~points.non_response]
    codes, weights = found.factor.codes[sample.analysed], sample.weights[sample.analysed]
    within = np.bincount(codes, weights * found.distances[sample.analysed] ** 2) / points.weights
    suggested = tr("Suggested: {count} clusters.", count=found.tree.suggested)
    is_weighted = results.recipe.has_survey_weights
    return Table(
        [
            number("cluster", tr("Cluster"), points.codes + 1, 0),
            text("name", tr("Name"), points.names),
            *(
                [number("rows", tr("Respondents"), np.bincount(codes), 0, tr("Without weights."))]
                if is_weighted
                else []
            ),
            weight_column(results, points),
            number("percent", tr("Share (%)"), 100 * points.shares, 1),
            *mean_columns(points.means),
            number(
                "within",
                tr("Variance within"),
                within,
                4,
                tr("The mean squared distance to the centre of the cluster."),
            ),
            number("recurrence", tr("Recurrence"), recurrence.jaccard, 2, recurs),
        ],
        " ".join([found.sentence, suggested, recurrence.sentence]),
        2,
        points.keys,
    )


def cluster_profiles(results: Results, progress: Progress) -> Table:
    recurrence, found = recurrence_of(results, part(progress, 0, 0.8)), clusters_of(results)
    each = stages(range(found.count), part(progress, 0.8, 1))
    profiles = [profile_of(results, found.factor.codes == code, stage) for code, stage in each]
    note = tr(
        "For each cluster, what has a test value beyond ±1.96, from the most over-represented to the most "
        "under-represented."
    )
    note += f" {method_note(profiles[0])} {recurrence.sentence}"
    return profiles_table(results, profiles, note, text("name", tr("Cluster"), found.names), NOTABLE_TEST_VALUE)


def cluster_members(results: Results, progress: Progress) -> Table:
    found = clusters_of(results, progress)
    rows = np.concatenate(typical_members(results, found))
    keys = [text("name", tr("Cluster"), [found.names[code] for code in found.factor.codes[rows]])]
    keys += row_columns(results, rows)
    distances = number("distance", tr("Distance to the centre"), found.distances[rows], 3, tr(DISTANCE))
    note = tr("The respondents nearest to the centre of each cluster.")
    return Table([*keys, distances, *answer_columns(results, rows)], note, len(keys), individuals=rows)


def cluster_cuts(results: Results, progress: Progress) -> Table:
    tree = tree_of(results, progress)
    gains = tree.heights[::-1][: CUTS_LISTED - 1]
    counts = np.arange(len(gains)) + 2
    return Table(
        [
            number("clusters", tr("Clusters"), counts, 0, strong=counts == tree.suggested),
            number("between", tr("Variance between clusters (%)"), gains.cumsum(), 1),
            number("gain", tr("Gain over one fewer (%)"), gains, 2, tr("The height of that merge in the dendrogram.")),
        ],
        tree.sentence + " " + tr("The suggested number, in bold, is the one after which the gain falls most sharply."),
    )
