"""What holds for MCA holds for each of its relatives."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import mcadesk
from mcadesk import UserError
from mcadesk.core.sampling.variance import Weights
from mcadesk.study.checks import findings
from mcadesk.study.inference.bootstrap import stability_of
from mcadesk.study.methods.jca import Jca
from mcadesk.tables.registry import applicable
from tests.study.analyses import FIXTURES, assert_same_tables, by_category, survey

QUESTIONS = ["tenure", "dwelling", "transport", "holiday", "news", "diet", "pet"]
NUMBERS = ["income", "hours", "commute"]
ROLES = {"supplementary": ["country", "wave"], "quantitative": ["age"], "axes": 2, "codebook": {}, "missing": "passive"}
HEADINGS = {"Home": QUESTIONS[:2], "Habits": [*QUESTIONS[2:], "commute"], "Means": NUMBERS[:2]}
METHODS = {
    "mixed": {"method": "famd", "active": QUESTIONS, "active_numeric": NUMBERS},
    "mixed, neutral": {"method": "famd", "active": QUESTIONS, "active_numeric": NUMBERS, "missing": "neutral"},
    "pca": {"method": "pca", "active_numeric": [*NUMBERS, "rooms"]},
    "mfa": {"method": "mfa", "active": QUESTIONS, "active_numeric": NUMBERS, "headings": HEADINGS},
    "explained": {"active": QUESTIONS, "constraint": {"variables": ["country", "wave", "age"]}},
    "removed": {"active": QUESTIONS, "constraint": {"variables": ["country", "age"], "kind": "removed"}},
    "removed, neutral": {
        "active": QUESTIONS,
        "constraint": {"variables": ["wave"], "kind": "removed"},
        "missing": "neutral",
    },
    "jca": {"method": "jca", "active": QUESTIONS},
    "imputed": {"active": QUESTIONS, "missing": "impute", "impute_axes": 2},
}
GEOMETRY = ["eigenvalues", "categories", "variables", "correlations", "subclouds"]
each_method = pytest.mark.parametrize("method", METHODS)


@cache
def households():
    return pd.read_csv(FIXTURES / "data" / "households.csv", dtype={"wave": str})


def analysed(method, frame=None, /, **recipe):
    return mcadesk.analyse(
        households() if frame is None else frame, **{**ROLES, **METHODS[method], "weight": ""} | recipe
    )


@each_method
def test_weights_times_a_thousand(method):
    heavy = households().assign(weight=households().weight * 1000)
    assert_same_tables(
        analysed(method, weight="weight"), analysed(method, heavy, weight="weight"), GEOMETRY, ["weight"]
    )


@each_method
def test_counts_are_repeated_rows(method):
    repeated = households().loc[households().index.repeat(households().persons)]
    assert_same_tables(analysed(method, weight="persons", weight_kind="counts"), analysed(method, repeated), GEOMETRY)


@each_method
def test_the_order_of_rows_and_columns_does_not_matter(method):
    turned = {key: names[::-1] for key, names in METHODS[method].items() if key.startswith("active")}
    shuffled = analysed(method, households().sample(frac=1, random_state=0).iloc[:, ::-1], weight="weight", **turned)
    assert_same_tables(analysed(method, weight="weight"), shuffled, GEOMETRY)


@each_method
def test_a_supplementary_copy_lands_on_its_row(method):
    doubled = pd.concat([households().assign(copy="no"), households()[:60].assign(copy="yes")])
    people = analysed(method, doubled, supplementary_individuals={"copy": ["yes"]}).table("individuals")
    places = people[["coord_1", "coord_2", "cos2_1"]].to_numpy()
    assert places[-60:] == approx(places[:60], abs=1e-8)


@pytest.mark.parametrize("method", [method for method in METHODS if method != "jca"])
def test_the_cloud_has_the_variance_of_the_eigenvalues(method):
    results = analysed(method, weight="weight").results
    p, cloud = results.sample.weights / results.sample.total, results.individuals
    assert p @ cloud.coordinates**2 == approx(results.eigenvalues)
    assert p @ cloud.squared_distances == approx(results.solution.total_variance)


@pytest.mark.parametrize("method", [method for method in METHODS if method != "imputed"])
def test_a_total_replicate_is_a_fresh_analysis(method):
    frame = households().fillna({"commute": 20})
    results = analysed(method, frame, bootstrap={"kind": "total1", "replicates": 10}).results
    times = Weights(np.ones(len(frame))).resampling(np.ones(len(frame)), 1, 2000).multipliers(3)
    fresh = by_category(analysed(method, frame.loc[frame.index.repeat(times.astype(int))]))
    expected = fresh.reindex(results.categories.keys)[["coord_1", "coord_2"]].to_numpy()
    assert np.abs(stability_of(results).replicates[3]) == approx(
        np.abs(expected), abs=1e-3 if method == "jca" else 1e-8
    )


@each_method
def test_partial_replicates_surround_the_points(method):
    results = analysed(method, bootstrap={"kind": "partial", "replicates": 200}).results
    spread = stability_of(results).spread
    assert (np.abs(spread.means - results.categories.coordinates) <= 0.35 * spread.deviations + 1e-9).all()


@each_method
def test_every_table_and_check_works_under_a_design(method):
    frame = households().assign(unit=np.arange(420) // 6, half=np.arange(420) % 2)
    extras = {"bootstrap": {"replicates": 20}, "clustering": {}, "discrimination": {"variable": "half"}}
    extras |= {"tests": [{"variable": "wave"}], "design": {"units": "unit"}, "filter": {"sample": ["main"]}}
    results = analysed(method, frame, weight="weight", **extras).results
    for kind in applicable(results):
        table = kind.build(results)
        assert {len(column.values) for column in table.columns} == {len(table)}, kind.name
    assert all(finding.title for finding in findings(results))


@pytest.mark.parametrize(
    ("method", "recipe", "words"),
    [
        ("mixed", {"method": "mca"}, "Choose mixed data"),
        ("mixed", {"method": "pca"}, "“tenure” is categorical"),
        ("mixed", {"subcloud": {"wave": ["first"]}}, "kind of MCA"),
        ("mixed", {"variable_weights": {"pet": 2}}, "no variable weights"),
        ("mixed", {"constraint": {"variables": ["wave"]}}, "takes no constraint"),
        ("mixed", {"active_numeric": ["income", "same"]}, "“same” has the same value"),
        ("mfa", {"headings": {"Home": QUESTIONS}}, "Put these under one: “income”"),
        ("mfa", {"headings": {"All": [*QUESTIONS, *NUMBERS]}}, "two or more headings"),
        ("jca", {"missing": "impute"}, "cannot impute"),
        ("explained", {"missing": "impute"}, "cannot impute"),
        ("explained", {"constraint": {"variables": ["pet"]}}, "“pet” cannot be a constraint"),
        ("explained", {"constraint": {"variables": ["same"]}}, "same value in every"),
        ("removed", {"constraint": {"variables": ["serial"], "kind": "removed"}}, "nothing is left"),
        ("imputed", {"impute_axes": 40}, "axes at most"),
    ],
)
def test_what_has_no_meaning_is_refused_in_plain_words(method, recipe, words):
    with pytest.raises(UserError, match=words):
        analysed(method, households().assign(same=3.0, serial=np.arange(420)), **recipe)


def test_constraints_have_a_test_and_no_test_values():
    def explained_by(name):
        return mcadesk.analyse(
            survey(600), active=list("ABCD"), supplementary=["g", "h"], constraint={"variables": [name]}
        )

    linked, unrelated = explained_by("g"), explained_by("h")
    assert linked.table("fit").p_value[0] == 0.001 and unrelated.table("fit").p_value[0] > 0.05
    assert (linked.results.suggested, unrelated.results.suggested) == (1, 0)
    assert by_category(linked).test_value_1.isna().all()


def test_joint_ca_says_when_its_solution_is_not_unique():
    cats = mcadesk.analyse(FIXTURES / "cases" / "cats_weighted" / "recipe.toml", method="jca", axes=2)
    assert "not_unique" in [finding.kind for finding in findings(cats.results)]
    assert analysed("jca").results.fit_as(Jca).is_unique


@pytest.mark.parametrize(("strength", "expected"), [(0, {0}), (1, {2, 3})])
def test_cross_validation_finds_the_number_of_traits(strength, expected):
    random = np.random.default_rng(0)
    opinions = strength * random.normal(size=(1500, 2)) @ random.normal(size=(2, 12)) + random.normal(size=(1500, 12))
    frame = pd.DataFrame(np.where(opinions > 0, "yes", "no")).add_prefix("q").mask(random.random((1500, 12)) < 0.05)
    assert mcadesk.analyse(frame, active=list(frame), missing="impute").results.fit.settings.axes in expected
