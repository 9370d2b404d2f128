"""What must not change the results, and what must equal something simpler."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import mcadesk
from mcadesk.study.inference.axis_tests import category_test_values, variable_test
from mcadesk.study.inference.profile import profile_of
from mcadesk.study.interpretation.subclouds import unseen_answers
from mcadesk.study.recipe.keys import Recode
from mcadesk.study.results import compute
from mcadesk.study.wording import method_name
from mcadesk.tables.registry import TABLES
from tests.study.analyses import QUESTIONS, assert_same_tables, by_category, survey, wg93

ROLES = {"active": QUESTIONS, "supplementary": ["sex", "age"], "quantitative": ["edu"], "axes": 3}
EVERYTHING = {
    **ROLES,
    "crossed_factors": [["sex", "age"]],
    "headings": {"first": ["A", "B"]},
    "clustering": {"clusters": 4},
    "tests": [{"variable": "age", "permutations": 0}, {"variable": "age", "against": "1", "permutations": 0}],
    "discrimination": {"variable": "sex"},
}
BY_ROW = {"individuals", "landmarks", "clusters", "cluster_members", "confusion"}
COORDINATES = ["coord_1", "coord_2", "coord_3"]


def summaries(analysis):
    return [name for name in analysis.tables if name not in BY_ROW]


@pytest.mark.parametrize("factor", [1000, 1e-200, 1e90])
@pytest.mark.parametrize("subcloud", [{}, {"age": ["1", "2", "3"]}])
def test_the_unit_of_survey_weights_changes_nothing(factor, subcloud):
    frame = wg93(altered=True)
    keys = {**EVERYTHING, "weight": "weight", "subcloud": subcloud, "bootstrap": {"replicates": 10}}
    first, second = (mcadesk.analyse(frame.assign(weight=frame.weight * f), **keys) for f in (1, factor))
    names = [name for name in first.tables if name not in ("burt", "confusion")]
    assert_same_tables(first, second, names, ignoring=["weight"])


@pytest.mark.parametrize(
    "keys", [EVERYTHING, {**ROLES, "subcloud": {"sex": "1"}}, {"method": "ca", "active": ["A", "B"]}]
)
def test_counts_equal_repeated_rows(keys):
    frame = wg93(altered=True).assign(weight=np.random.default_rng(1).integers(0, 4, 871))
    counted = mcadesk.analyse(frame, weight="weight", weight_kind="counts", **keys)
    assert_same_tables(
        counted, mcadesk.analyse(frame.loc[frame.index.repeat(frame.weight)], **keys), summaries(counted)
    )


def test_rows_of_weight_zero_change_nothing():
    frame = wg93(altered=True)
    ghosts = frame[:40].assign(weight=0.0, A="unheard of", sex="3", edu="1e200")
    keys = {**EVERYTHING, "weight": "weight", "bootstrap": {"replicates": 10, "kind": "total2"}}
    first, second = mcadesk.analyse(frame, **keys), mcadesk.analyse(pd.concat([frame, ghosts]), **keys)
    # They do count in the variant without weights.
    assert_same_tables(first, second, set(first.tables) - {"robustness"})


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_rows_and_columns_changes_nothing_not_even_a_sign(seed):
    frame, random = wg93(altered=True), np.random.default_rng(seed)
    shuffled = frame.iloc[random.permutation(871), random.permutation(frame.shape[1])]
    first = mcadesk.analyse(frame, weight="weight", **EVERYTHING)
    second = mcadesk.analyse(shuffled, weight="weight", **EVERYTHING | {"active": random.permutation(QUESTIONS)})
    assert_same_tables(first, second, summaries(first))


def test_tied_axes_ignore_the_order_too():
    frame = pd.MultiIndex.from_product([list("abc"), list("de"), list("fgh")], names=list("ABC")).to_frame(index=False)
    first, second = mcadesk.analyse(frame, active=list("ABC")), mcadesk.analyse(frame[::-1], active=list("CAB"))
    assert first.table("eigenvalues").eigenvalue.tolist() == approx([1 / 3] * 5)
    assert_same_tables(first, second, ["categories"])


def test_supplementary_copies_land_on_their_originals():
    frame = wg93(altered=True).assign(copy=lambda f: f.A, kind="real")
    frame = pd.concat([frame, frame[:50].assign(kind="copy")])
    keys = {"supplementary": ["copy"], "supplementary_individuals": {"kind": "copy"}, "passive": {"B": "3"}}
    analysis = mcadesk.analyse(frame, active=QUESTIONS, weight="weight", **keys)
    rows = analysis.table("individuals").filter(regex="coord|cos2").to_numpy()
    assert rows[871:] == approx(rows[:50])
    categories = by_category(analysis).filter(regex="coord|cos2|test_value")
    assert categories.loc["copy"].to_numpy() == approx(categories.loc["A"].to_numpy())


@pytest.mark.parametrize("keys", [{"missing": "category"}, {"threshold": "mean"}, {"subcloud": {"sex": "2"}}])
def test_a_variable_of_weight_two_counts_as_entered_twice(keys):
    frame, keys = wg93(altered=True).assign(B2=lambda f: f.B), {**ROLES, **keys, "weight": "weight"}
    weighted = mcadesk.analyse(frame, variable_weights={"B": 2}, **keys)
    twice = mcadesk.analyse(frame, **keys | {"active": [*QUESTIONS, "B2"]})
    assert_same_tables(weighted, twice, ["eigenvalues", "individuals", "correlations"])
    one, other = by_category(weighted), by_category(twice).drop("B2", level=0)
    other.loc["B", other.filter(regex="ctr|interpretive").columns] = (
        2 * other.loc["B"].filter(regex="ctr|interpretive").to_numpy()
    )
    pd.testing.assert_frame_equal(one, other, atol=1e-9)
    for name, columns in {"contributions": ["axis"], "interpretive": ["space", "best_here"]}.items():
        chosen = [
            a.table(name).query("variable != 'B2'")[[*columns, "variable", "category"]] for a in (weighted, twice)
        ]
        assert set(chosen[0].itertuples(index=False)) == set(chosen[1].itertuples(index=False))


def test_small_weights_for_all_variables_leave_the_rates_alone():
    halved = mcadesk.analyse(wg93(), active=QUESTIONS, variable_weights=dict.fromkeys(QUESTIONS, 0.1))
    assert_same_tables(halved, mcadesk.analyse(wg93(), active=QUESTIONS), ["eigenvalues", "contributions"])


def test_a_filter_that_empties_a_category_shifts_no_setting():
    frame, keys = wg93(), {**ROLES, "passive": {"A": "4", "B": "2"}, "flip": [2]}
    filtered = mcadesk.analyse(frame, filter={"A": ["2", "3", "4", "5"]}, **keys)
    assert_same_tables(filtered, mcadesk.analyse(frame[frame.A != "1"], **keys), summaries(filtered))
    assert by_category(filtered).query("role == 'passive'").index.tolist() == [("A", "4"), ("B", "2")]


def test_an_answer_of_supplementary_rows_alone_is_named_and_passive():
    frame = wg93().assign(kind="active")
    frame.loc[:1, ["kind", "A"]] = [["extra", "new"], ["extra", None]]
    frame.loc[1, ["B", "C", "D"]] = frame.loc[0, ["B", "C", "D"]]
    analysis = mcadesk.analyse(frame, active=QUESTIONS, supplementary_individuals={"kind": "extra"})
    assert ("A", "new") in unseen_answers(analysis.results)
    assert method_name(analysis.results) == "Standard MCA"
    points = analysis.table("individuals")[COORDINATES].to_numpy()
    assert points[0] == approx(points[1])


def test_a_flip_reverses_signs_and_nothing_else():
    keys = {**ROLES, "subcloud": {"sex": "1"}, "bootstrap": {"replicates": 10, "kind": "total3"}}
    plain, flipped = mcadesk.analyse(wg93(), **keys), mcadesk.analyse(wg93(), flip=[2], **keys)
    for name in ("categories", "individuals", "correlations", "bootstrap"):
        expected = plain.table(name).filter(regex="^(coord|ctr|cos2|test_value|interpretive|r|mean|sd)_")
        signed = expected.filter(regex="^(coord|test_value|interpretive|r|mean)_2").columns
        expected[signed] *= -1
        pd.testing.assert_frame_equal(flipped.table(name)[expected.columns], expected)
    cosines = [analysis.table("cosines").filter(like="cosine").to_numpy() for analysis in (plain, flipped)]
    assert cosines[1] == approx(cosines[0] * [[1], [-1], [1]])


def test_edits_that_reuse_the_burt_table_equal_a_fresh_analysis():
    results = mcadesk.analyse(wg93(altered=True), active=QUESTIONS, weight="weight").results
    recipe = results.recipe
    edits = [
        {"active": ("sex", *QUESTIONS)},
        {"recode": {"B": Recode({"agree": ("1", "2")})}},
        {"active": ("D", "B", "age", "A", "sex")},
        {"active": ("A", "age")},
    ]
    for edit in edits:
        recipe = replace(recipe, **edit)
        reused, fresh = compute(results.dataset, recipe, results.steps), compute(results.dataset, recipe)
        assert reused.fit.counts() == approx(fresh.fit.counts())


@pytest.mark.parametrize("group_weight", [1, 0.2, 4])
def test_tests_reject_about_five_percent_under_unequal_weights(group_weight):
    """300 groups, unrelated to the answers, of which each has its own weights near 1000."""
    random, frame = np.random.default_rng(5), survey(1500)
    results = mcadesk.analyse(frame.assign(x="a", w=1.0), active=QUESTIONS).results
    on_axes, on_answers, f_tests, chi_squared = [], [], [], []
    for _ in range(300):
        member = random.random(1500) < 0.15
        weights = 1000 * random.lognormal(0, 0.5, 1500) * np.where(member, group_weight, 1) * (1 + (frame.h == "a"))
        changed = {"x": {"codes": member.astype(np.int8), "values": np.array(["no", "yes"], dtype=object)}}
        changed["w"] = {"codes": np.arange(1500), "values": weights.to_numpy()}
        dataset = replace(
            results.dataset, variables=tuple(replace(v, **changed.get(v.name, {})) for v in results.dataset)
        )
        weighted = compute(dataset, replace(results.recipe, weight="w", supplementary=("h",)))
        on_axes.append(category_test_values(weighted, weighted.categories_of("x"))[1])
        f_tests.append(variable_test(weighted, "x").p_value)
        crossed = compute(dataset, replace(results.recipe, weight="w", method="ca", active=("x", "h")))
        chi_squared.append(TABLES["chi_squared"].build(crossed)["p"])
        on_answers.append(profile_of(weighted, member).test_values)
    assert 0.035 < np.mean(np.abs(on_axes) > 1.96) < 0.07
    assert 0.035 < np.mean(np.less(f_tests, 0.05)) < 0.07
    assert 0.02 < np.mean(np.less(chi_squared, 0.05)) < 0.085
    assert 0.035 < np.mean(np.abs(on_answers) > 1.96) < 0.07
