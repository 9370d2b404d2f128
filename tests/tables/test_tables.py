"""The tables that no reference case covers, against R or a direct computation."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import chi2_contingency

import mcadesk
from mcadesk import UserError
from mcadesk.tables.registry import TABLES
from mcadesk.tables.table import number, p_value
from tests.study.analyses import QUESTIONS, by_category, case, textbook, wg93


def test_conventions_match_factominers_burt_and_the_adjusted_mjca():
    analysis = case("wg93_standard")
    first = analysis.table("conventions").query("axis == 1")
    burt = first[first.setting.str.contains('"Burt"')].iloc[0]
    assert (burt.inertia, burt.percent) == approx((0.209195691, 18.5509118))
    assert abs(by_category(analysis).coord_1["A", "1"]) * burt.coordinate_factor == approx(0.840034737)
    adjusted = first[first.setting.str.contains("mjca default")].iloc[0]
    assert (adjusted.inertia, adjusted.percent) == approx((0.0764553, 44.91), rel=1e-4)
    assert "conventions" not in case("wg93_specific").tables


def test_axes_are_described_as_by_factominers_dimdesc():
    variables = case("wg93_standard").table("axes_by_variables").query("axis == 1").set_index("variable")
    assert variables.index[:4].tolist() == ["C", "B", "A", "D"]
    assert variables.p[["D", "sex", "age"]].tolist() == approx(
        [1.50943359e-21, 3.38956210e-05, 7.93035836e-03], abs=0, rel=1e-6
    )
    categories = by_category(case("wg93_standard"), "axes_by_categories").query("axis == 1")
    assert categories.p["age", "6"] == approx(0.000242240041)


def test_crossed_factors_match_rs_anova():
    table = mcadesk.analyse(wg93(), active=QUESTIONS, crossed_factors=[["age", "edu"]]).table("crossed_factors")
    effects = ["age, alone", "edu, given age", "Interaction", "edu, alone", "age, given edu"]
    expected = [0.00818469132, 0.00904576660, 0.01816368085, 0.01319038302, 0.00404007491]
    assert table.set_index("effect").variance_1[effects].tolist() == approx(expected)


def test_the_chi_squared_test_matches_r():
    analysis = case("hair_eye_ca")
    assert analysis.table("chi_squared").chi2.item() == approx(1240.03896)
    blue = by_category(analysis, "residuals").loc["Eye", "blue"]
    assert blue[["Hair: black", "Hair: fair", "Hair: red"]].tolist() == approx(
        [-3.4856520954, 11.9239155228, -0.0213070673]
    )


def test_a_ca_of_several_variables_by_several_with_gaps():
    frame = wg93(altered=True)
    analysis = mcadesk.analyse(frame, method="ca", active=["A", "B", "C", "edu", "sex"], columns=["edu", "sex"])
    table = pd.concat(
        {row: pd.concat([pd.crosstab(frame[row], frame[c]) for c in ("edu", "sex")], axis=1) for row in "ABC"}
    )
    test = chi2_contingency(table)
    assert analysis.table("eigenvalues").eigenvalue.sum() == approx(test.statistic / table.to_numpy().sum())
    cells = (table.to_numpy() - test.expected_freq) ** 2 / test.expected_freq
    to_cloud = analysis.table("categories").query("role == 'active'").ctr_cloud
    assert to_cloud.tolist() == approx(100 * np.append(cells.sum(axis=1), cells.sum(axis=0)) / test.statistic)
    assert analysis.table("profiles").filter(like="edu").sum(axis=1).tolist() == approx([100] * 15)
    first = next(column for column in TABLES["variables"].build(analysis.results).columns if column.key == "ctr_1")
    assert first.strong.tolist() == (first.values > [100 / 3] * 3 + [50] * 2).tolist()


def test_cosines_between_the_class_and_the_whole():
    frame, analysis = wg93(), mcadesk.analyse(wg93(), active=QUESTIONS, axes=3, subcloud={"sex": "1"})
    whole, part = (
        textbook(frame[QUESTIONS], np.ones(871), in_class=rows) for rows in (None, (frame.sex == "1").to_numpy())
    )
    # Both are coordinates of the same people in orthonormal bases, so one is the other turned by the cosines.
    everyone = whole.individuals - whole.individuals[frame.sex == "1"].mean(axis=0)
    cosines = np.linalg.lstsq(everyone, part.individuals[:, :3])[0].T[:, :3]
    assert analysis.table("cosines").filter(like="cosine").abs().to_numpy() == approx(np.abs(cosines))


def test_the_tables_of_groups_agree_with_the_individuals():
    analysis = mcadesk.analyse(wg93(), active=QUESTIONS, supplementary=["sex"], headings={"first": ["A", "B"]})
    y, sex = analysis.table("individuals").coord_1, wg93().sex
    means = y.groupby(sex).mean()
    assert analysis.table("scaled_deviations").deviation_1.item() == approx((means["2"] - means["1"]) / y.std(ddof=0))
    assert analysis.table("variance").within_1[0] == approx(((y - means[sex].to_numpy()) ** 2).mean())
    women = analysis.table("individuals")[sex == "2"][["coord_1", "coord_2"]]
    major = np.sqrt(np.linalg.eigvalsh(women.cov(ddof=0))[1] * 5.991465 / len(women))
    assert by_category(analysis, "subclouds").confidence_major["sex", "2"] == approx(major)
    assert analysis.table("headings").ctr_1[0] == approx(analysis.table("variables").ctr_1[:2].sum())
    extreme = analysis.table("landmarks").query("axis == 1 and side == 'positive' and kind == 'most extreme'").iloc[0]
    assert (extreme.coord, extreme.answer_A) == (y.max(), wg93().A[y.argmax()])


def test_the_reading_names_each_pole_and_follows_a_flip():
    names = [{"axis": 1, "name": "Shade", "negative": "dark", "positive": "fair"}]
    flipped = mcadesk.analyse(
        case("hair_eye_ca").results.recipe.data,
        method="ca",
        active=["Eye", "Hair"],
        weight="weight",
        flip=[1],
        axis_names=names,
    )
    assert [line.partition(" (")[0] for line in flipped.table("reading").reading[0].splitlines()] == [
        "Axis 1: Shade",
        *("Negative pole: dark", "  • Eye: dark", "  • Hair: dark"),
        *("Positive pole: fair", "  • Hair: fair", "  • Eye: light"),
    ]


def test_a_table_that_does_not_apply_says_what_it_needs():
    with pytest.raises(UserError, match=r"add \[bootstrap\]"):
        case("wg93_standard").table("bootstrap")
    with pytest.raises(UserError, match="Did you mean “eigenvalues”"):
        case("wg93_standard").table("eigenvalue")


def test_titles_can_name_sheets():
    assert len({kind.title[:31] for kind in TABLES.values() if len(kind.title) <= 31}) == len(TABLES)


def test_numbers_as_they_are_shown():
    column = number("x", "x", [-1234.56, -0.01, np.nan], 1)
    assert [column.text(row) for row in range(3)] == ["−1,234.6", "0.0", ""]
    assert p_value("p", "p", [1e-9]).text(0) == "< 0.001"


def test_the_burt_table_holds_sums_of_weights_without_rounding_error():
    frame = pd.DataFrame({"a": [*"xxxyyy"], "b": [*"uuvvuv"], "w": [0.1, 0.2, 0.7, 0.1, 0.1, 0.1]})
    burt = mcadesk.analyse(frame, active=["a", "b"], weight="w", weight_kind="counts").table("burt")
    assert burt["a: x"].tolist() == [1.0, 0.0, 0.3, 0.7]
