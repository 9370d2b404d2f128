"""Checks for common faults in an analysis. A sound analysis has no findings."""

from dataclasses import replace

from mcadesk.progress import Progress, part, silent, stages
from mcadesk.study.checks import answers, axes, duplicates, methods, non_response, rare, sampling, settings, weights
from mcadesk.study.checks.finding import Finding
from mcadesk.study.results import Results

ANY_ANALYSIS = (
    axes.outdated_names,
    settings.idle_settings,
    settings.marked_rows,
    answers.unfit_variables,
    answers.letter_case,
    non_response.undeclared_non_response,
    non_response.missing_value_codes,
    weights.unused_weight,
    weights.extreme_weights,
    weights.small_sample,
    sampling.unused_design,
    sampling.strata_of_one_unit,
    sampling.no_axis_beyond_chance,
)
OF_QUESTIONS = (
    non_response.unanswered_axis,
    non_response.seldom_together,
    non_response.non_response_axes,
    rare.rare_categories,
    duplicates.near_duplicates,
    answers.only_supplementary,
    axes.dominant_headings,
)
OF_INDIVIDUALS = (
    non_response.half_answered,
    axes.dominant_questions,
    axes.dominant_people,
    axes.horseshoe,
    methods.joint_solution,
    methods.much_imputed,
)


def findings(results: Results, progress: Progress = silent) -> list[Finding]:
    """The most serious first, and those that were dismissed last."""
    of_cloud = (*(OF_QUESTIONS if results.table.factors else ()), *OF_INDIVIDUALS) if results.has_individuals else ()
    checks = (*ANY_ANALYSIS, *of_cloud, axes.tied_eigenvalues)
    results.test_axes(part(progress, 0, 0))
    found = [finding for check, _ in stages(checks, progress) for finding in check(results)]
    found = [replace(finding, dismissed=finding.key in results.recipe.dismissed) for finding in found]
    return sorted(found, key=lambda finding: (finding.dismissed, -finding.severity, not finding.fixes))
