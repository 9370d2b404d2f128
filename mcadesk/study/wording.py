"""Which rows an analysis is of, and what became of their missing answers, in words."""

from mcadesk.data.dataset import value_text
from mcadesk.errors import counted, listing
from mcadesk.study.pipeline.sample import Status, most_unanswered
from mcadesk.study.recipe.keys import ConditionKey, Names, Range, Recipe
from mcadesk.study.results import Results

_GAPS = {
    "passive": "Missing answers are passive.",
    "neutral": "Missing answers are neutral: an unanswered question counts as the average of its answers.",
}


def conditions_text(recipe: Recipe, key: ConditionKey, most: int | None = None) -> str:
    """`age is from 18 to 64 and wave is “2”`."""
    joint = " or " if key in recipe.match_any else " and "
    return joint.join(f"{name} is {wanted_text(wanted, most)}" for name, wanted in getattr(recipe, key).items())


def wanted_text(wanted: Names | Range, most: int | None = None) -> str:
    if not isinstance(wanted, Range):
        if len(wanted) > 1:
            return f"one of {listing(wanted, most or len(wanted))}"
        return listing(wanted) or "none of its answers"
    low, high = (None if end is None else value_text(float(end)) for end in (wanted.min, wanted.max))
    if low and high:
        return f"from {low} to {high}"
    return f"{low} or more" if low else f"{high} or less" if high else "any number"


def scope_sentences(results: Results, most: int | None = None) -> list[str]:
    """The filter and the class. `most` limits how many answers a condition lists."""
    templates: dict[ConditionKey, str] = {"filter": "Only rows where {}.", "subcloud": "The class is those where {}."}
    return [
        text.format(said) for key, text in templates.items() if (said := conditions_text(results.recipe, key, most))
    ]


def missing_sentences(results: Results) -> list[str]:
    """Empty if no active answer is missing."""
    tally, most, sentences = results.sample.tally, most_unanswered(results.recipe), []
    if count := tally[Status.UNANSWERED]:
        sentences.append(f"Left out, with no answer to any active question: {counted(count, 'row')}.")
    if count := tally[Status.INCOMPLETE]:
        lacking = f"more than {counted(most, 'missing answer')}" if most else "a missing answer"
        sentences.append(f"Left out, with {lacking} to the active questions: {counted(count, 'row')}.")
    if results.gaps_treated:
        sentences.append(_GAPS[results.gaps_treated])
    return sentences
