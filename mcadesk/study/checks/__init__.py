"""Checks for common faults in an analysis. A sound analysis has no findings."""

from mcadesk.progress import Progress, silent
from mcadesk.study.checks import answers, axes, settings, weights
from mcadesk.study.checks.finding import Finding
from mcadesk.study.results import Results

ANY_ANALYSIS = (
    axes.outdated_names,
    settings.idle_settings,
    settings.previews_and_unfinished,
    answers.unfit_variables,
    answers.letter_case,
    answers.undeclared_non_response,
    answers.missing_value_codes,
    weights.unused_weight,
    weights.extreme_weights,
    weights.small_sample,
)
OF_INDIVIDUALS = (
    axes.unanswered_axis,
    axes.non_response_axes,
    answers.rare_categories,
    answers.near_duplicates,
    answers.only_supplementary,
    axes.dominant_questions,
    axes.dominant_headings,
    axes.dominant_people,
    axes.horseshoe,
)


def findings(results: Results, progress: Progress = silent) -> list[Finding]:
    checks = (*ANY_ANALYSIS, *(OF_INDIVIDUALS if results.has_individuals else ()), axes.tied_eigenvalues)
    found: list[Finding] = []
    for done, check in enumerate(checks):
        progress(done / len(checks))
        found += check(results)
    return found
