"""Tests of typicality and of homogeneity."""

import numpy as np

from mcadesk.core.sampling.significance import beyond_chance
from mcadesk.errors import listing
from mcadesk.messages import number_text, tr
from mcadesk.progress import Progress, stages
from mcadesk.study.explaining import explains
from mcadesk.study.inference.group_tests import Outcome, empty_groups, outcomes_of
from mcadesk.study.labels import answer_label
from mcadesk.study.recipe.keys import CLUSTERS, GroupTest
from mcadesk.study.results import Results
from mcadesk.study.sampling import variance_note
from mcadesk.tables import glossary
from mcadesk.tables.common import category_columns
from mcadesk.tables.table import Column, Table, number, p_value, text


def typicality(results: Results, progress: Progress) -> Table:
    outcomes = [outcome for _, outcome in _outcomes(results, False, progress)]
    firsts = [outcome.first for outcome in outcomes]
    keys = category_columns(results, firsts)
    sizes = number("n", _size(results), [outcome.sizes[0] for outcome in outcomes], 0, tr(glossary.SIZE))
    note = tr("Does the group lie further from the centre than a group drawn at random would?")
    columns = [*keys, _space(outcomes), sizes, *_figures(results, outcomes)]
    return Table(columns, f"{note} {_note(results, False)}", len(keys) + 1, firsts)


def homogeneity(results: Results, progress: Progress) -> Table:
    lines = _outcomes(results, True, progress)
    outcomes = [outcome for _, outcome in lines]
    firsts = [outcome.first for outcome in outcomes]
    seconds = [outcome.second for outcome in outcomes if outcome.second]
    keys = [
        *category_columns(results, firsts),
        text("against_variable", tr("Against variable"), [variable for variable, _ in seconds]),
        text("against", tr("Against category"), [category for _, category in seconds]),
        _space(outcomes),
    ]
    within = [{"cloud": tr("the whole cloud"), "groups": tr("the two groups")}[test.reference] for test, _ in lines]
    return Table(
        [
            *keys,
            text(
                "reference",
                tr("Within"),
                within,
                tr("Where the variance comes from, and among whom labels are permuted."),
            ),
            number("n", _size(results), [outcome.sizes[0] for outcome in outcomes], 0, tr(glossary.SIZE)),
            number(
                "n_against",
                tr("Size of the other") if results.sample.has_plain_sizes else tr("Effective size of the other"),
                [outcome.sizes[1] for outcome in outcomes],
                0,
                tr(glossary.SIZE),
            ),
            *_figures(results, outcomes),
        ],
        tr("Do the two groups lie further apart than two groups drawn at random would?") + " " + _note(results, True),
        len(keys),
        firsts,
    )


def _outcomes(results: Results, compares: bool, progress: Progress) -> list[tuple[GroupTest, Outcome]]:
    tests = [test for test in results.recipe.tests if test.compares == compares]
    return [(test, each) for test, stage in stages(tests, progress) for each in outcomes_of(results, test, stage)]


def _space(outcomes: list[Outcome]) -> Column:
    return text("axes", tr("Axes"), [", ".join(map(str, outcome.axes)) for outcome in outcomes])


def _figures(results: Results, outcomes: list[Outcome]) -> list[Column]:
    deviations, permuted = np.array([each.deviation for each in outcomes]), [each.permuted for each in outcomes]
    built_from = {*results.recipe.shaping, *results.recipe.saved_groups, CLUSTERS}
    # Points that the constraints predict set apart any group that goes with a constraint, whatever its answers.
    descriptive = [explains(results) or {o.first[0], (o.second or o.first)[0]} & built_from for o in outcomes]
    by_design = results.sample.by_design
    tried = [
        "" if not p else tr("all {count:,}", count=p.arrangements) if p.exhaustive else number_text(p.arrangements, ",")
        for p in permuted
    ]
    notable = (np.abs(deviations) >= 0.5) & beyond_chance(np.array([each.p_value for each in outcomes]), len(outcomes))
    return [
        number("deviation", tr("Scaled deviation"), deviations, 2, tr(glossary.SCALED_DEVIATION), notable),
        number(
            "z", "t" if by_design else "Z", [each.z for each in outcomes], 2, tr("On one axis, the signed root of χ².")
        ),
        number("chi2", tr("Wald χ²") if by_design else "χ²", [each.chi2 for each in outcomes], 1),
        number("df", tr("df"), [each.freedom for each in outcomes], 0, tr("Degrees of freedom: the number of axes.")),
        p_value("p", tr("p, adjusted F") if by_design else tr("p, normal"), [each.p_value for each in outcomes]),
        p_value("p_permutation", tr("p, by permutation"), [p.p_value if p else np.nan for p in permuted]),
        text("permutations", tr("Permutations"), tried),
        text("test", tr("Test"), [tr("descriptive") if is_descriptive else "" for is_descriptive in descriptive]),
    ]


def _size(results: Results) -> str:
    return tr("Size") if results.sample.has_plain_sizes else tr("Effective size")


def _note(results: Results, compares: bool) -> str:
    note = tr(
        "Read the scaled deviation first. Tests of active variables, of clusters and of groups picked on a "
        "map are descriptive, because the groups and the axes come from the same answers."
    )
    if results.sample.by_design:
        note = " ".join([note, variance_note(results), tr("There are no permutation tests for such a sample.")])
    elif results.sample.variance.cases is None:
        note += " " + tr("Permutations need equal weights or whole counts, so only the normal approximation is given.")
    tests = (test for test in results.recipe.tests if test.compares == compares)
    if empty := dict.fromkeys(answer_label(*key) for test in tests for key in empty_groups(results, test)):
        note = tr("Not tested, since no analysed row is in them: {groups}.", groups=listing(empty)) + " " + note
    return note
