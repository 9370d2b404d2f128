"""The cases of tests/fixtures/cases, whose expected values come from FactoMineR, ade4, ca and GDAtools."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import mcadesk
from tests.study.analyses import FIXTURES, QUESTIONS, by_category, case, survey, textbook

KEYS = ("axis", "variable", "category", "row", "heading", "other", "part")
SIGNED = ("coord", "test_value", "interpretive", "r", "mean", "projected")


def tables(name, table):
    expected = pd.read_csv(FIXTURES / "cases" / name / "expected" / f"{table}.csv", dtype=dict.fromkeys(KEYS, str))
    keys = [key for key in KEYS if key in expected]
    actual = case(name).table(table).astype(dict.fromkeys(keys, str)).set_index(keys)
    assert table != "eigenvalues" or len(actual) == len(expected)
    return expected.set_index(keys), actual.loc[expected.set_index(keys).index]


@pytest.mark.parametrize("name", sorted(path.name for path in (FIXTURES / "cases").iterdir()))
def test_a_case_matches_the_r_packages(name):
    files, signs = {path.stem for path in (FIXTURES / "cases" / name / "expected").iterdir()}, {}
    if "categories" in files:
        expected, actual = tables(name, "categories")
        signs = {c[6:]: np.sign((expected[c] * actual[c]).sum()) for c in expected if c.startswith("coord_")}
    for table in files - {"clusters"}:
        expected, actual = tables(name, table)
        for column in expected.dropna(axis=1, how="all"):
            stem, _, axis = column.rpartition("_")
            wanted = expected[column].dropna() * (signs[axis] if stem in SIGNED else 1)
            np.testing.assert_allclose(actual[column][wanted.index], wanted, 1e-7, 1e-9, err_msg=f"{table} {column}")
    if "clusters" in files:
        expected, actual = tables(name, "clusters")
        pairs = set(zip(expected.cluster, actual.cluster, strict=True))
        assert len(pairs) == expected.cluster.nunique() == actual.cluster.nunique()


@given(st.integers(0, 10**6), st.sampled_from([7, 11, 40, 400]), st.booleans(), st.booleans(), st.booleans())
def test_it_matches_the_textbook(seed, rows, weighted, specific, of_class):
    frame, random = survey(rows, seed), np.random.default_rng(seed)
    frame["w"] = random.lognormal(size=rows) if weighted else 1.0
    frame["class"] = np.where(np.arange(rows) % 3 > 0, "in", "out") if of_class else "in"
    analysed = (frame["class"] == "in").to_numpy()
    expected = textbook(frame[QUESTIONS], frame.w.to_numpy(), [("A", "b"), ("C", "a")] * specific, analysed)
    assume(len(expected.eigenvalues) > 2 and (-np.diff(expected.eigenvalues[:3]) > 1e-4).all())
    passive, subcloud = {"A": "b", "C": "a"} if specific else {}, {"class": "in"} if of_class else {}
    analysis = mcadesk.analyse(frame, active=QUESTIONS, weight="w", axes=2, passive=passive, subcloud=subcloud)

    assert analysis.table("eigenvalues").eigenvalue.to_numpy() == pytest.approx(expected.eigenvalues, abs=1e-10)
    points = by_category(analysis).loc[expected.categories.index, ["coord_1", "coord_2"]].to_numpy()
    signs = np.sign((points * expected.categories[[0, 1]].to_numpy()).sum(axis=0))
    assert points * signs == pytest.approx(expected.categories[[0, 1]].to_numpy(), abs=1e-8)
    individuals, y = analysis.table("individuals"), expected.individuals[analysed, :2]
    assert individuals[["coord_1", "coord_2"]].to_numpy() * signs == pytest.approx(y, abs=1e-8)
    assert individuals.cos2_1.to_numpy() == pytest.approx(y[:, 0] ** 2 / expected.distances[analysed], abs=1e-8)
    assert individuals.ctr_2.sum() == pytest.approx(100)
