"""How each axis holds when one choice of the analysis is changed (the influence of Escofier & Le Roux 1976)."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from mcadesk.core.arrays import Floats, Ints
from mcadesk.core.clouds.groups import weighted_correlations
from mcadesk.core.sampling.bootstrap import paired_axes
from mcadesk.core.threads import in_order, one_blas_thread
from mcadesk.errors import UserError
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress, silent
from mcadesk.study.methods.base import Capability
from mcadesk.study.methods.giving import GivesImputation
from mcadesk.study.recipe.keys import Missing, Names, Recipe, SamplingDesign
from mcadesk.study.results import Results, compute

HOLDS = 0.9
"""An axis holds if it correlates this much with one of the changed analysis."""
SPARE_AXES = 2
MANY_QUESTIONS, MOST_TELLING = 60, 10
_TREATMENTS: dict[Missing, str] = {
    "passive": marked("Missing answers passive"),
    "neutral": marked("Missing answers neutral"),
    "category": marked("Missing answers as categories"),
    "exclude": marked("Complete rows only"),
}
Kind = Literal["question", "heading", "weights", "missing"]


@dataclass(frozen=True)
class Variant:
    kind: Kind
    subject: str
    """The variable, the heading, or the value of `missing`."""
    recipe: Recipe


@dataclass(frozen=True, eq=False)
class Robustness:
    """V variants that have results, and the L axes that are studied."""

    variants: list[Variant]
    correlations: Floats
    """(V, L), absolute, with the variant's axis that is most like it; zero if none is left for it."""
    ranks: Ints
    """(V, L): which axis that is, from 1."""
    spanned: Floats
    """(V, L): the multiple correlation with the variant's first L axes. It stays high when close axes only turn."""


def robustness_of(results: Results, progress: Progress = silent) -> Robustness:
    variants = _variants(results)
    inputs = (
        results.fit,
        results.studied,
        [(variant.kind, variant.subject) for variant in variants],
        results.recipe.headings,
    )
    return results.steps.get("robustness", inputs, lambda: _robustness(results, variants, progress))


def variant_name(results: Results, variant: Variant) -> str:
    if variant.kind == "question":
        return tr("Without {question}", question=results.prepared.title(variant.subject))
    if variant.kind == "heading":
        return tr("Without the heading {heading}", heading=variant.subject)
    return tr("Without weights") if variant.kind == "weights" else tr(_TREATMENTS[variant.recipe.missing])


def _telling(results: Results) -> list[str]:
    """Every active variable or, among very many, those that contribute most to any one of the axes."""
    spans, contributions = results.table.all_spans, results.listed.all_contributions[:, : results.studied]
    ranked = sorted(spans, key=lambda name: -contributions[spans[name]].sum(axis=0).max())
    return [name for name in spans if len(spans) <= MANY_QUESTIONS or name in ranked[:MOST_TELLING]]


def _variants(results: Results) -> list[Variant]:
    recipe, active = results.recipe, results.recipe.all_active
    if results.provides(Capability.IMPUTATION):  # To cross-validate each variant would take minutes.
        recipe = replace(recipe, impute_axes=results.fit_as(GivesImputation).imputed_axes)

    def without(names: Names) -> Recipe:
        questions, numbers = (
            tuple(n for n in each if n not in names) for each in (recipe.active, recipe.active_numeric)
        )
        return replace(recipe, active=questions, active_numeric=numbers)

    variants = [Variant("question", name, without((name,))) for name in _telling(results)]
    variants += [
        Variant("heading", heading, without(members))
        for heading, members in recipe.headings.items()
        if len(set(members) & set(active)) > 1
    ]
    if not results.sample.has_plain_sizes:
        variants.append(Variant("weights", "", replace(recipe, weight="", design=SamplingDesign())))
    if recipe.missing in ("exclude", "impute") or results.fit.reference @ results.table.non_response:
        used = "passive" if recipe.missing == "auto" else recipe.missing
        used = "neutral" if results.solution.neutral else used
        variants += [Variant("missing", way, replace(recipe, missing=way)) for way in _TREATMENTS if way != used]
    return variants


@one_blas_thread()
def _robustness(results: Results, variants: list[Variant], progress: Progress) -> Robustness:
    axes = results.studied
    own = results.unflipped_points(axes)

    def compare(variant: Variant) -> Floats | None:
        try:
            # A copy of the steps lends the Burt table, and keeps the variants out of the analysis's own cache.
            other = compute(results.dataset, variant.recipe, results.steps.copy(), leading=axes + SPARE_AXES)
        except UserError:
            return None
        points = other.fit.project(other.solution, min(axes + SPARE_AXES, other.solution.rank)).coordinates
        both, correlations = results.sample.weights * other.sample.analysed, np.zeros((axes, axes + SPARE_AXES))
        correlations[:, : points.shape[1]] = np.nan_to_num(weighted_correlations(own, points, both))
        pairs = paired_axes(correlations)
        spanned = np.linalg.norm(correlations[:, :axes], axis=1).clip(max=1)
        return np.array([np.abs(correlations[np.arange(axes), pairs]), pairs + 1, spanned])

    compared = zip(variants, in_order(compare, variants, progress), strict=True)
    found = [(variant, figures) for variant, figures in compared if figures is not None]
    if not found:
        raise UserError(tr("No question can be left out of so small an analysis. Make some more variables active."))
    correlations, ranks, spanned = np.array([figures for _, figures in found]).swapaxes(0, 1)
    return Robustness([variant for variant, _ in found], correlations, ranks.astype(int), spanned)
