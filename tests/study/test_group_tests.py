"""Typicality and homogeneity, against their formulas and against listing every arrangement."""

from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.stats import chi2

import mcadesk
from mcadesk import UserError
from tests.study.analyses import QUESTIONS, by_category, survey, wg93

TINY = survey(11, seed=3).assign(g=list("aabbbccccac"))


def run(frame, name, test, **keys):
    analysis = mcadesk.analyse(frame, **{"active": QUESTIONS, "axes": 2, "tests": [test]} | keys)
    return analysis.table(name), analysis.results.individuals.coordinates


def distance(gap, points):
    return gap @ np.linalg.solve(np.atleast_2d(np.cov(points.T, ddof=0)), gap)


@pytest.mark.parametrize("axes", [[2], [1, 2]])
@pytest.mark.parametrize("members", [[1, 2, 5], [1, 2, 3, 4, 6, 8, 9, 11]])
def test_typicality_of_a_saved_group_by_enumeration(axes, members):
    derive = {"Picked": {"kind": "groups", "rows": {"mine": members}}}
    table, y = run(TINY, "typicality", {"variable": "Picked", "axes": axes}, derive=derive)
    y = y[:, np.array(axes) - 1]
    every = np.array([distance(y[list(rows)].mean(axis=0), y) for rows in combinations(range(11), len(members))])
    observed = distance(y[np.array(members) - 1].mean(axis=0), y)
    assert table.p_permutation.item() == approx(np.mean(every >= observed - 1e-10))
    assert table.chi2.item() == approx(len(axes) * observed / every.mean())
    assert table.permutations.item() == "all 165"


@pytest.mark.parametrize("reference", ["cloud", "groups"])
@pytest.mark.parametrize("permutations", [10_000, 4000])
def test_homogeneity_by_enumeration_and_by_sampling(reference, permutations):
    test = {"variable": "g", "categories": "a", "against": "b", "reference": reference, "permutations": permutations}
    table, y = run(TINY, "homogeneity", test)
    rows = [row for row in range(11) if reference == "cloud" or TINY.g[row] != "c"]
    gaps = np.array(
        [
            y[list(a)].mean(0) - y[list(b)].mean(0)
            for a in combinations(rows, 3)
            for b in combinations(set(rows) - set(a), 3)
        ]
    )
    every = (gaps @ np.linalg.inv(np.cov(y[rows].T, ddof=0)) * gaps).sum(axis=1)
    observed = distance(y[TINY.g == "a"].mean(axis=0) - y[TINY.g == "b"].mean(axis=0), y[rows])
    exhaustive = len(every) <= permutations
    assert table.p_permutation.item() == approx(np.mean(every >= observed - 1e-10), abs=1e-12 if exhaustive else 0.025)
    assert table.permutations.item().startswith("all") == exhaustive
    assert table.p.item() == approx(chi2.sf(2 * observed / every.mean(), 2))


def test_on_one_axis_typicality_is_the_test_value_and_weights_rule_out_permutations():
    keys = {"active": QUESTIONS, "supplementary": ["age"], "weight": "weight"}
    analysis = mcadesk.analyse(wg93(altered=True), tests=[{"variable": "age", "axes": [2]}], **keys)
    table = analysis.table("typicality")
    # Under weights the statistic is a t, and the test value is the normal deviate with its p-value.
    deviates = np.sign(table.z) * stats.norm.isf(table.p / 2)
    assert deviates.tolist() == approx(by_category(analysis).test_value_2["age"].tolist())
    assert table.p_permutation.isna().all()


@pytest.mark.parametrize(("name", "test"), [("typicality", {}), ("homogeneity", {"against": "b"})])
def test_large_counts_are_permuted_as_cases(name, test):
    answers = survey(40)
    frame = answers.loc[answers.index.repeat(3)].assign(g=list("abc") * 40)
    frame["n"] = np.random.default_rng(0).poisson(300, 120)
    table, _ = run(frame, name, {"variable": "g", "categories": "a", **test}, weight="n", weight_kind="counts")
    assert 0.01 < table.p.item() < 0.99
    assert table.p_permutation.item() == approx(table.p.item(), rel=0.25)


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ({"against_variable": "A", "against": "a"}, "do not overlap"),
        ({"against": "bb"}, "Did you mean “b”"),
        ({"against": "b", "axes": [3]}, "List more axes"),
    ],
)
def test_a_test_that_cannot_be_made_says_why(test, message):
    with pytest.raises(UserError, match=message):
        run(survey(60), "homogeneity", {"variable": "g", **test})
