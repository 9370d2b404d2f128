"""What the wizard computes on the worker's thread."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from mcadesk.data.choices import apply_choices, fitting_choices, without_choices
from mcadesk.data.dataset import Dataset
from mcadesk.data.notes import case_variants
from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.reading import format_and_sheets, read_dataset, read_pasted
from mcadesk.data.weights import Candidate, can_weigh, weight_candidates
from mcadesk.gui.memory import collection_paused
from mcadesk.progress import Progress, part
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.titles import distinctive_labels
from mcadesk.study.proposal.sampling import proposed_design
from mcadesk.study.recipe.keys import Recipe, SamplingDesign

_SHORT_ENOUGH = 40


@dataclass(frozen=True)
class Preview:
    options: ImportOptions
    """Those asked for, less the choices that do not fit what was read."""
    as_read: Dataset
    """Before missing codes and kinds, so that changing them needs no second reading."""
    dataset: Dataset
    """With every column, whether it is to be loaded or not."""
    possible_weights: tuple[str, ...]
    likely_weights: dict[str, Candidate]
    """By name, the likeliest first."""
    case_variants: dict[str, dict[str, tuple[str, ...]]]
    """By variable, for those that have any."""
    distinctive: dict[str, str]
    """For the long names and labels of a battery, the part that tells each from the others."""
    design: SamplingDesign = field(default_factory=SamplingDesign)
    """What the names suggest, under the suggested weight."""

    @property
    def suggested_weight(self) -> str:
        return next((name for name, candidate in self.likely_weights.items() if candidate.certainty), "")


def surveyed(source: Path | str, progress: Progress) -> tuple[str, list[str]]:
    return format_and_sheets(source, progress) if isinstance(source, Path) else ("pasted", [])


@collection_paused()
def previewed(source: Path | str, options: ImportOptions, as_read: Dataset | None, progress: Progress) -> Preview:
    if as_read is not None:
        return _preview(as_read, options, progress)
    reading = without_choices(options)
    if isinstance(source, Path):
        dataset = read_dataset(source, reading, progress)
    else:
        dataset = read_pasted(source, reading, progress)
    return _preview(dataset, fitting_choices(options, dataset), part(progress, 1, 1))


def _preview(as_read: Dataset, options: ImportOptions, progress: Progress) -> Preview:
    dataset = apply_choices(as_read, replace(options, columns=None), progress)
    dataset.count_answers(part(progress, 1, 1))
    weights = tuple(v.name for v in dataset if v.name == dataset.weight or can_weigh(v))
    variants = {variable.name: found for variable in dataset if (found := case_variants(variable))}
    candidates = {candidate.name: candidate for candidate in weight_candidates(dataset)}
    preview = Preview(options, as_read, dataset, weights, candidates, variants, _distinctive(dataset))
    weight = preview.suggested_weight
    recipe = Recipe(weight=weight, weight_kind=candidates[weight].kind if weight else "survey")
    return replace(preview, design=proposed_design(Prepared(dataset, recipe)))


def _distinctive(dataset: Dataset) -> dict[str, str]:
    columns = (dataset.names, [variable.label for variable in dataset])
    pairs = (pair for texts in columns for pair in zip(texts, distinctive_labels(texts), strict=True))
    return {text: f"… {own}" for text, own in pairs if own != text and len(text) > _SHORT_ENOUGH}
