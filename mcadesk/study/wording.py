"""An analysis in words: its rows, its missing answers and its axes."""

import numpy as np

from mcadesk.core.arrays import Floats, totals
from mcadesk.errors import listing
from mcadesk.messages import and_list, marked, number_text, or_list, tr, trn
from mcadesk.study.categories import Categories
from mcadesk.study.methods.base import Capability
from mcadesk.study.pipeline.derive import as_keys
from mcadesk.study.pipeline.sample import Status, most_unanswered
from mcadesk.study.recipe.derivations import Range
from mcadesk.study.recipe.keys import ConditionKey, Names, Recipe
from mcadesk.study.results import Results

_GAPS = {
    "imputed": (marked("Missing answers are imputed."), marked("missing answers imputed")),
    "passive": (marked("Missing answers are passive."), marked("missing answers passive")),
    "neutral": (
        marked("Missing answers are neutral: an unanswered question counts as the average of its answers."),
        marked("missing answers neutral"),
    ),
}


def conditions_text(recipe: Recipe, key: ConditionKey, most: int | None = None) -> str:
    """`age is from 18 to 64 and wave is “2”`."""
    conditions = [
        condition_text(name, wanted if isinstance(wanted, Range) else as_keys(recipe, name, wanted), most)
        for name, wanted in getattr(recipe, key).items()
    ]
    return or_list(conditions) if key in recipe.match_any else and_list(conditions)


def condition_text(name: str, wanted: Names | Range, most: int | None = None) -> str:
    if not isinstance(wanted, Range):
        if not wanted:
            return tr("{name} is none of its answers", name=name)
        answers = listing(wanted, most or len(wanted))
        return trn("{name} is {answers}", "{name} is one of {answers}", len(wanted), name=name, answers=answers)
    message = {
        (True, True): marked("{name} is from {low:.15g} to {high:.15g}"),
        (True, False): marked("{name} is {low:.15g} or more"),
        (False, True): marked("{name} is {high:.15g} or less"),
        (False, False): marked("{name} is any number"),
    }[wanted.min is not None, wanted.max is not None]
    return tr(message, name=name, low=wanted.min, high=wanted.max)


def scope_sentences(results: Results, most: int | None = None) -> list[str]:
    """The filter and the class. `most` limits how many answers a condition lists."""
    messages: dict[ConditionKey, str] = {
        "filter": marked("Filter: {conditions}."),
        "subcloud": marked("Class: {conditions}."),
    }
    said = {message: conditions_text(results.recipe, key, most) for key, message in messages.items()}
    return [tr(message, conditions=conditions) for message, conditions in said.items() if conditions]


def constraint_sentences(results: Results) -> list[str]:
    if not (names := listing(list(map(results.prepared.title, results.recipe.constraint.variables)), 8)):
        return []
    share = results.fit.split.percent
    if results.recipe.constraint.kind == "removed":
        return [
            tr("Rates are of the {share:.1f} % of the variance left without {names}.", share=100 - share, names=names)
        ]
    return [
        tr("Rates are of the {share:.1f} % of the variance explained by {names}.", share=share, names=names),
        tr("Unless said otherwise, people and groups stand where the constraints predict their answers."),
    ]


def missing_numbers_sentence(results: Results) -> str:
    lacking = sum(bool(np.isnan(each.numbers()[results.sample.analysed]).any()) for each in results.table.numbers)
    return trn(
        "In one numeric variable, a missing value counted as the mean.",
        "In {count:,} numeric variables, a missing value counted as the mean.",
        lacking,
    ) * bool(lacking)


def missing_sentences(results: Results) -> list[str]:
    """Empty if no active answer is missing."""
    tally, most, sentences = results.sample.tally, most_unanswered(results.recipe), []
    if tally[Status.UNANSWERED]:
        rows = rows_text(tally[Status.UNANSWERED])
        sentences.append(tr("Left out, with no answer to any active question: {rows}.", rows=rows))
    if tally[Status.INCOMPLETE]:
        rows = rows_text(tally[Status.INCOMPLETE])
        sentences.append(
            trn(
                "Left out, with more than {count:,} missing answer to the active questions: {rows}.",
                "Left out, with more than {count:,} missing answers to the active questions: {rows}.",
                most,
                rows=rows,
            )
            if most
            else tr("Left out, with a missing answer to the active questions: {rows}.", rows=rows)
        )
    if treated := gaps_treated(results):
        sentences.append(tr(_GAPS[treated][0]))
    return [*sentences, *filter(None, [missing_numbers_sentence(results)])]


def rows_text(count: int) -> str:
    return trn("{count:,} row", "{count:,} rows", count)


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


def respondents_of(results: Results, categories: Categories) -> Floats:
    """The number of cases in each category, whatever their survey weights, and without what was imputed."""
    if not (results.recipe.has_survey_weights or results.provides(Capability.IMPUTATION)):
        return categories.weights
    sample, counts = results.sample, np.zeros(len(categories))
    cases = sample.weights if sample.counts else sample.analysed.astype(float)
    for factor, own in categories.by_factor():
        counts[own] = totals(factor.codes, cases, factor.size)[categories.codes[own]]
    return counts


def row_account(results: Results) -> str:
    if results.fit.entering is results.sample.analysed:
        return results.sample.account()
    entering = tr("{count:,.0f} in the table, without passive answers", count=case_count(results))
    return " · ".join([results.sample.account(), entering])


def method_name(results: Results) -> str:
    return results.fit.name(results.recipe)


def summary_line(results: Results) -> str:
    active, passive = int(results.solution.active.sum()), results.fit.passive_count
    parts = [method_name(results), tr("{count:,} active variables", count=len(results.table.names))]
    if passive:
        parts.append(
            trn(
                "{count:,} category (and {passive:,} passive)",
                "{count:,} categories (and {passive:,} passive)",
                active,
                passive=passive,
            )
        )
    elif active:
        parts.append(trn("{count:,} category", "{count:,} categories", active))
    if treated := gaps_treated(results):
        parts.append(tr(_GAPS[treated][1]))
    return " · ".join(parts)


def rate_text(results: Results, axis: int) -> str:
    """`modified rate 95.5 %`: the rate that headlines an axis, always named."""
    if results.provides(Capability.QUALITY):
        return tr("{share:.1f} % with the other axes", share=results.fit.split.percent)
    if results.rates.modified is None:
        return tr("{rate:.1f} % of variance", rate=results.rates.percent[axis - 1])
    return tr("modified rate {rate:.1f} %", rate=results.rates.modified[axis - 1])


def axis_figures(results: Results, axis: int) -> str:
    """`λ = 0.457, modified rate 57.6 %`."""
    value = results.solution.eigenvalues[axis - 1]
    return tr(
        "λ = {value}, {rate}", value=number_text(value, ".3f" if value > 0.01 else ".5f"), rate=rate_text(results, axis)
    )


def axis_title(results: Results, axis: int) -> str:
    name = results.recipe.axis_name(axis).name
    title = tr("Axis {axis}: {name}", axis=axis, name=name) if name else tr("Axis {axis}", axis=axis)
    return f"{title} ({axis_figures(results, axis)})"
