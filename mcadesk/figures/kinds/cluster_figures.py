"""The top of Ward's tree with its cut, and the clusters on the cloud of individuals."""

from dataclasses import replace

import numpy as np

from mcadesk.figures.kinds.individual_map import cloud_scene
from mcadesk.figures.palette import INK
from mcadesk.figures.parts.colouring import colouring_of
from mcadesk.figures.parts.plane import analysis_sentence, plane_of
from mcadesk.figures.scene import CutLine, LegendEntry, Panel, Paths, Scale, Scene, Style
from mcadesk.messages import tr
from mcadesk.progress import Progress
from mcadesk.project.figures.figure import Page
from mcadesk.project.figures.figure_settings import GroupedCloud, IndividualMap, PlotSettings
from mcadesk.study.inference.clusters import clusters_of
from mcadesk.study.inference.recurrence import recurrence_of
from mcadesk.study.labels import shown_name
from mcadesk.study.recipe.keys import CLUSTERS, Recode
from mcadesk.study.results import Results

TRUNK = Style(INK, width=0.8)
MOST_NUMBERED = 20


def dendrogram(results: Results, settings: PlotSettings, page: Page, progress: Progress) -> Scene:
    clusters = clusters_of(results, progress)
    tree, count = clusters.tree, clusters.count
    of_leaf, leaves, cut = tree.cluster_of_leaf(count), len(tree.leaf_shares), tree.cut_height(count)
    looks = [
        replace(TRUNK, colour=style.colour, dash=style.dash)
        for style in colouring_of(results, clusters.factor, page).styles
    ]
    x, y, cluster = [float(leaf) for leaf in range(leaves)], [0.0] * leaves, of_leaf.tolist()
    lines, styles = [], []
    for merge, ((left, right), height) in enumerate(zip(tree.merges.tolist(), tree.heights.tolist(), strict=True)):
        is_made = merge < leaves - count
        # The branch that leads up from a cluster keeps its colour as far as the cut.
        feet = [y[node] if is_made or cluster[node] < 0 else cut for node in (left, right)]
        for node, foot in zip((left, right), feet, strict=True):
            if foot > y[node]:
                lines.append(np.array([[x[node], y[node]], [x[node], foot]]))
                styles.append(looks[cluster[node]])
        lines.append(np.array([[x[left], feet[0]], [x[left], height], [x[right], height], [x[right], feet[1]]]))
        styles.append(looks[cluster[left]] if is_made else TRUNK)
        x.append((x[left] + x[right]) / 2)
        y.append(height)
        cluster.append(cluster[left] if is_made else -1)

    shares = 100 * results.categories_of(clusters.factor).shares
    legend = [
        LegendEntry(tr("{name} ({share:.0f} %)", name=shown_name(name), share=shares[c]), looks[c], "line")
        for c, name in enumerate(clusters.names)
    ]
    ticks = [(float(np.flatnonzero(of_leaf == c).mean()), str(c + 1)) for c in range(count) if count <= MOST_NUMBERED]
    sentences = [
        tr("Dendrogram of the last {count} merges.", count=leaves - 1) if leaves < tree.points else tr("Dendrogram."),
        analysis_sentence(results),
        clusters.sentence,
        recurrence_of(results, progress).sentence,
        tr("The height of a merge is the variance that it loses. The horizontal line is the cut."),
        tr("The shares are those after consolidation, and the tree is that before it.") * clusters.consolidated,
    ]
    top = float(tree.heights[-1])
    return Scene(
        [Panel([Paths(lines, styles)])],
        Scale(tr("Cluster"), (-1, leaves), ticks),
        Scale(tr("Loss of variance (%)"), (0, 1.05 * top), grid=True),
        " ".join(filter(None, sentences)),
        legend,
        "chart",
        tr("{count} clusters; {suggested} suggested", count=count, suggested=tree.suggested),
        cut=CutLine(cut, tree.cut_height(tree.most_clusters), top),
    )


def cluster_map(results: Results, settings: GroupedCloud, page: Page, progress: Progress) -> Scene:
    plane_of(results, settings, page)  # A plane that does not exist is refused before the long work.
    clusters = clusters_of(results, progress)
    recurrence = recurrence_of(results, progress).sentence
    titled = replace(results.recipe, recode={**results.recipe.recode, CLUSTERS: Recode(label=tr("Clusters"))})
    results = results.with_recipe(titled)
    scene = cloud_scene(
        plane_of(results, settings, page),
        IndividualMap.like(settings),
        colouring_of(results, clusters.factor, page),
        clusters.factor,
    )
    return replace(scene, caption=f"{scene.caption} {clusters.sentence} {recurrence}".strip())
