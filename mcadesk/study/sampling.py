"""Editing a sampling design, and saying what it is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from mcadesk.errors import UserError
from mcadesk.messages import marked, tr
from mcadesk.study.pipeline.design import design_size
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import sample_of
from mcadesk.study.recipe.keys import Recipe, SamplingDesign
from mcadesk.study.results import Results

Part = Literal["strata", "units", "replicate_weights"]
Replication = Literal["bootstrap", "jackknife", "paired", "brr", "fay"]
REPLICATIONS: dict[Replication, str] = {
    "bootstrap": marked("Bootstrap"),
    "jackknife": marked("Jackknife"),
    "paired": marked("Paired jackknife (JK2)"),
    "brr": marked("Balanced repeated replication"),
    "fay": marked("Fay’s method"),
}
USUAL_FAY_FACTOR = 0.5


def parts_of(design: SamplingDesign) -> dict[str, Part]:
    """By variable."""
    parts: dict[str, Part] = {design.strata: "strata", design.units: "units"}
    parts |= dict.fromkeys(design.replicate_weights, "replicate_weights")
    return {name: part for name, part in parts.items() if name}


def replicated(names: Sequence[str], kind: Replication, fay_factor: float = USUAL_FAY_FACTOR) -> SamplingDesign:
    if not names:
        return SamplingDesign()
    if kind == "paired":
        return SamplingDesign("", "", tuple(names), "jackknife", 1.0)
    return SamplingDesign(
        "", "", tuple(names), kind, 1 / (len(names) * (1 - fay_factor) ** 2) if kind == "fay" else None
    )


def replication_of(design: SamplingDesign) -> Replication:
    return "paired" if (design.replicate_kind, design.replicate_scale) == ("jackknife", 1) else design.replicate_kind


def fay_factor_of(design: SamplingDesign) -> float:
    if design.replicate_kind != "fay" or not design.replicate_scale or not design.replicate_weights:
        return USUAL_FAY_FACTOR
    return float(1 - (len(design.replicate_weights) * design.replicate_scale) ** -0.5)


def with_part(design: SamplingDesign, names: Sequence[str], part: Part) -> SamplingDesign:
    """Strata or units replace replicate weights, and the other way round. Replicate weights add up."""
    if part == "replicate_weights":
        every = list(dict.fromkeys([*design.replicate_weights, *names]))
        return replicated(every, replication_of(design), fay_factor_of(design))
    if len(names) != 1:
        raise UserError(tr("One variable gives the strata, and one the sampling units. Select one."))
    kept = without(design, names)
    return SamplingDesign(names[0], kept.units) if part == "strata" else SamplingDesign(kept.strata, names[0])


def without(design: SamplingDesign, names: Sequence[str]) -> SamplingDesign:
    """Replicate weights go as a set, since a part of them would give wrong errors."""
    if not set(names).isdisjoint(design.replicate_weights):
        return SamplingDesign()
    strata, units = ("" if name in names else name for name in (design.strata, design.units))
    return replace(design, strata=strata, units=units)


def with_design(prepared: Prepared, design: SamplingDesign) -> Recipe:
    """Refuses a design that the data cannot bear."""
    if design.strata and design.strata == design.units:
        raise UserError(tr("The strata and the sampling units must be two different variables."))
    recipe = replace(prepared.recipe, design=design)
    if design:
        sample_of(replace(prepared, recipe=recipe))
    return recipe


def design_text(design: SamplingDesign) -> str:
    """A few words that name its variables."""
    if names := design.replicate_weights:
        kind = tr(REPLICATIONS[replication_of(design)])
        text = marked("{count:,} replicate weights, “{first}” to “{last}” ({kind})")
        return tr(text, count=len(names), first=names[0], last=names[-1], kind=kind)
    if design.strata and design.units:
        return tr("strata “{strata}”, sampling units “{units}”", strata=design.strata, units=design.units)
    if design.strata:
        return tr("strata “{strata}”", strata=design.strata)
    return tr("sampling units “{units}”", units=design.units) if design.units else ""


def variance_note(results: Results) -> str:
    """What tests and regions allow for. Empty for counts and equal weights, which have the usual rules."""
    if design := results.sample.design:
        return tr(
            "Tests and regions allow for the sampling design: {size}, {freedom:,} degrees of freedom.",
            size=design_size(design),
            freedom=design.freedom,
        )
    if results.sample.by_design:
        return tr("Tests and regions allow for the unequal weights, and take the rows as drawn one by one.")
    return ""
