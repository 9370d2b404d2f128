"""An analysis in words: its rows, its missing answers and its axes."""

from mcadesk.data.dataset import value_text
from mcadesk.errors import counted, listing
from mcadesk.messages import marked, tr
from mcadesk.study.methods.base import Capability
from mcadesk.study.pipeline.sample import Status, most_unanswered
from mcadesk.study.recipe.keys import ConditionKey, Names, Range, Recipe
from mcadesk.study.results import Results

_GAPS = {
    "imputed": marked("Missing answers are imputed."),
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
    if treated := gaps_treated(results):
        sentences.append(_GAPS[treated])
    return sentences


def gaps_treated(results: Results) -> str:
    """`passive`, `neutral` or `imputed`: what became of the gaps in the analysed rows. Empty if there are none."""
    if results.provides(Capability.IMPUTATION):
        return "imputed" if results.table.gaps else ""
    if not (gaps := results.table.gaps) or not results.fit.reference @ gaps.unanswered:
        return ""
    return "neutral" if results.solution.neutral else "passive"


def case_count(results: Results) -> float:
    """The n of a caption: respondents, or the sum of their counts."""
    sample, entering = results.sample, results.fit.entering
    return float(sample.weights[entering].sum() if sample.counts else entering.sum())


def row_account(results: Results) -> str:
    if results.fit.entering is results.sample.analysed:
        return results.sample.account()
    return f"{results.sample.account()} · {case_count(results):,.0f} in the table, without passive answers"


def method_name(results: Results) -> str:
    return results.fit.name(results.recipe)


def summary_line(results: Results) -> str:
    categories = counted(int(results.solution.active.sum()), "category", "categories")
    passive = f" (and {results.fit.passive_count:,} passive)" if results.fit.passive_count else ""
    gaps = f" · missing answers {treated}" if (treated := gaps_treated(results)) else ""
    categories = f" · {categories}{passive}" if results.table.factors else ""
    return f"{method_name(results)} · {len(results.table.names):,} active variables{categories}{gaps}"


def threshold_name(results: Results) -> str:
    return "the mean eigenvalue" if results.rates.of_mean else "1/Q"


def rate_text(results: Results, axis: int) -> str:
    """`modified rate 95.5 %`: the rate that headlines an axis, always named."""
    if results.provides(Capability.QUALITY):
        return tr("{share:.1f} % with the other axes", share=results.fit.split.percent)
    if results.rates.modified is None:
        return f"{results.rates.percent[axis - 1]:.1f} % of variance"
    return f"modified rate {results.rates.modified[axis - 1]:.1f} %"


def axis_figures(results: Results, axis: int) -> str:
    """`λ = 0.457, modified rate 57.6 %`."""
    value = results.solution.eigenvalues[axis - 1]
    return f"λ = {value:.{3 if value > 0.01 else 5}f}, {rate_text(results, axis)}"


def axis_title(results: Results, axis: int) -> str:
    name = results.recipe.axis_name(axis).name
    title = f"Axis {axis}: {name}" if name else f"Axis {axis}"
    return f"{title} ({axis_figures(results, axis)})"
