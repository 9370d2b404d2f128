"""The method's sentences on the bootstrap, clusters, tests of groups and discriminant analysis."""

from collections.abc import Iterator

from mcadesk.core.sampling.designs import Replicated, Stratified
from mcadesk.export.report.references import Citations
from mcadesk.messages import marked, tr, trn
from mcadesk.progress import Progress, part
from mcadesk.study.inference.clusters import clusters_of
from mcadesk.study.inference.recurrence import recurrence_of
from mcadesk.study.results import Results

_TESTS = "Le Roux et al., 2019"
_BOOTSTRAPS = {
    "partial": marked("It was partial: it gives precision with the axes held fixed, not confidence regions."),
    "total1": marked("It was total, of type 1: only the signs of the axes were corrected."),
    "total2": marked("It was total, of type 2: the order and the signs of the axes were corrected."),
    "total3": marked("It was total, of type 3: each replicate was rotated onto the original."),
}


def further_sentences(results: Results, cite: Citations, progress: Progress) -> Iterator[str]:
    recipe = results.recipe
    if bootstrap := recipe.bootstrap:
        fields = {"work": cite("Lebart, 2006"), "count": bootstrap.replicates, "seed": bootstrap.seed}
        yield (
            tr("Sampling error was assessed by a bootstrap ({work}) on the file's replicate weights.", **fields)
            if isinstance(results.sample.design, Replicated)
            else tr(
                "Sampling error was assessed by a bootstrap ({work}), with {count:,} replicates and seed {seed}.",
                **fields,
            )
        )
        yield tr(_BOOTSTRAPS[bootstrap.kind])
        if isinstance(results.sample.design, Stratified):
            yield tr("The bootstrap drew sampling units within strata ({work}).", work=cite("Rao & Wu, 1988"))
    if not results.has_individuals:
        if results.sample.by_design:
            yield tr(
                "Tests of independence were corrected for the design and weights ({work}).",
                work=cite("Rao & Scott, 1984"),
            )
        return
    if recipe.clustering:
        yield from _clusters(results, cite, progress)
    if any(not test.compares for test in recipe.tests):
        yield tr("Groups were compared with the whole cloud by typicality tests ({work}).", work=cite(_TESTS))
    if any(test.compares for test in recipe.tests):
        yield tr("Groups were compared with each other by homogeneity tests ({work}).", work=cite(_TESTS))
    if recipe.tests:
        yield tr("The appendix gives the groups and axes of each test.")
    if discrimination := recipe.discrimination:
        yield trn(
            "A linear discriminant analysis ({work}) predicted “{variable}” from the first axis, with {folds}-fold "
            "cross-validation.",
            "A linear discriminant analysis ({work}) predicted “{variable}” from the first {count} axes, with "
            "{folds}-fold cross-validation.",
            min(discrimination.axes or results.axes, results.solution.rank),
            work=cite("Saporta & Niang, 2006"),
            variable=results.prepared.title(discrimination.variable),
            folds=discrimination.folds,
        )


def _clusters(results: Results, cite: Citations, progress: Progress) -> Iterator[str]:
    clusters = clusters_of(results, part(progress, 0, 0.5))
    yield trn(
        "Individuals were clustered by Ward's method ({work}) on their coordinates on the first axis.",
        "Individuals were clustered by Ward's method ({work}) on their coordinates on the first {count} axes.",
        clusters.tree.axes,
        work=cite("Ward, 1963"),
    )
    if clusters.tree.cells:
        yield tr("They were first gathered into {cells:,} small cells.", cells=clusters.tree.cells)
    yield (
        tr("The tree was cut into {count} clusters, which were consolidated by k-means.", count=clusters.count)
        if clusters.consolidated
        else tr("The tree was cut into {count} clusters, without consolidation.", count=clusters.count)
    )
    if results.recipe.clustering and not results.recipe.clustering.clusters:
        yield tr("That number was suggested by the losses of variance.")
    yield trn(
        "The clusters account for {share:.1f} % of the variance on that axis.",
        "The clusters account for {share:.1f} % of the variance on those axes.",
        clusters.tree.axes,
        share=clusters.between,
    )
    yield tr("The clustering was repeated on resampled data ({work}).", work=cite("Hennig, 2007"))
    yield recurrence_of(results, part(progress, 0.5, 1)).sentence
