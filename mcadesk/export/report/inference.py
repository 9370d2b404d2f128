"""What the method paragraph says of sampling error, chance and robustness."""

from collections.abc import Collection, Iterator

import numpy as np

from mcadesk.core.sampling.designs import Replicated
from mcadesk.errors import listing
from mcadesk.messages import tr, trn
from mcadesk.progress import Progress, part, silent
from mcadesk.study.chance import beyond_chance_among
from mcadesk.study.inference.robustness import HOLDS, robustness_of, variant_name
from mcadesk.study.methods.base import Capability
from mcadesk.study.pipeline.design import design_size, lonely_strata
from mcadesk.study.results import Results
from mcadesk.study.sampling import design_text, variance_note


def inference_sentences(results: Results, shown: Collection[str], progress: Progress = silent) -> list[str]:
    """Robustness is spoken of only if its table or figure is among the `shown`."""
    sentences = [*_design(results), *_chance(results, part(progress, 0, 0.3))]
    if results.has_individuals and "robustness" in shown:
        sentences += _robustness(results, part(progress, 0.3, 1))
    return sentences


def _design(results: Results) -> Iterator[str]:
    if not (design := results.sample.design):
        yield variance_note(results) or tr("Tests and regions take the cases as drawn one by one, at random.")
        return
    named = design_text(results.recipe.design)
    if isinstance(design, Replicated):
        yield tr(
            "Sampling variances came from the file: {design}. They have a scale of {scale:.4g} and {freedom:,} degrees "
            "of freedom.",
            design=named,
            scale=design.scale,
            freedom=design.freedom,
        )
    else:
        yield tr(
            "Sampling variances were linearised for the design ({design}; {size}), with {freedom:,} degrees of "
            "freedom. The axes were held fixed, and there was no finite-population correction.",
            design=named,
            size=design_size(design),
            freedom=design.freedom,
        )
    if lonely := lonely_strata(results.prepared, design):
        yield trn(
            "{count:,} stratum had a single unit, which was compared with the whole sample: {names}.",
            "{count:,} strata had a single unit, which was compared with the whole sample: {names}.",
            len(lonely),
            names=listing(lonely, 8),
        )


def _chance(results: Results, progress: Progress) -> Iterator[str]:
    if not results.provides(Capability.CHANCE):
        return
    passing = beyond_chance_among(results.steps, results.fit, results.axes, progress)
    yield tr(
        "The axes were tested by randomisation. For each sampling unit, each variable was given a random sign, and "
        "every eigenvalue was compared with the first eigenvalue of such draws."
    )
    if not passing:
        yield tr("None was beyond chance at the 5 % level, so the axes may be noise.")
        return
    yield trn(
        "Of the {listed} examined, the first was beyond chance at the 5 % level.",
        "Of the {listed} examined, the first {count} were beyond chance at the 5 % level.",
        passing,
        listed=results.axes,
    )
    if results.interpreted > passing:
        yield tr("The interpreted axes after axis {axis} may therefore be noise.", axis=passing)


def _robustness(results: Results, progress: Progress) -> Iterator[str]:
    found = robustness_of(results, progress)
    yield tr("The analysis was redone with each of {count:,} changes in turn.", count=len(found.variants))
    for axis, correlations in enumerate(found.correlations.T, 1):
        # Rounded down, so that "at least" is true.
        least, change = np.floor(100 * correlations.min()) / 100, found.variants[correlations.argmin()]
        if failures := int((correlations < HOLDS).sum()):
            yield tr(
                "Axis {axis} correlated under {level} with its counterpart in {count:,} of them, and least, at "
                "{least:.2f}, in “{change}”.",
                axis=axis,
                level=HOLDS,
                count=failures,
                least=least,
                change=variant_name(results, change),
            )
        else:
            yield tr("Axis {axis} always correlated at least {least:.2f} with its counterpart.", axis=axis, least=least)
