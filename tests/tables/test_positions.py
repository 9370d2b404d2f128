"""Standard coordinates and distances to the centre, against the indicator table and the profiles."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import mcadesk

ACTIVE = ["a", "b", "c"]


@pytest.fixture
def frame():
    random = np.random.default_rng(4)
    made = pd.DataFrame({name: random.choice(list("wxyz"), 200) for name in (*ACTIVE, "s")})
    return made.assign(half=random.choice(["in", "out"], 200), w=random.uniform(0.5, 2, 200))


@pytest.mark.parametrize("kind", ["standard", "specific", "class", "neutral"])
def test_distances_and_standard_coordinates_follow_from_the_indicator_table(frame, kind):
    keys = {
        "specific": {"passive": {"a": ["z"]}},
        "class": {"subcloud": {"half": ["in"]}},
        "neutral": {"missing": "neutral"},
    }.get(kind, {})
    if kind == "neutral":
        frame.loc[:39, "b"] = None
    analysis = mcadesk.analyse(frame, active=ACTIVE, supplementary=["s"], weight="w", axes=2, **keys)
    z, w = pd.get_dummies(frame[ACTIVE]).astype(float), frame.w / frame.w.sum()
    overall = w @ z
    if kind == "neutral":
        own = z.columns[z.columns.str.startswith("b_")]
        z.loc[:39, own] = (w @ z[own] / (w @ z[own]).sum()).to_numpy()
    if kind == "specific":
        z, overall = z.drop(columns="a_z"), overall.drop("a_z")
    inside = (frame.half == "in") | (kind != "class")
    p = w[inside] / w[inside].sum()
    centred = z[inside] - p @ z[inside]

    people = analysis.table("individuals").set_index("row").loc[p.index + 1]
    assert people.dist.to_numpy() == approx(np.sqrt((centred**2 / overall).sum(axis=1) / 3).to_numpy())
    assert p.to_numpy() @ people[["std_coord_1", "std_coord_2"]].to_numpy() ** 2 == approx([1, 1])

    points = analysis.table("categories")
    points = points.set_index(points.variable + "_" + points.category)
    assert points.dist[z.columns].to_numpy() == approx((np.sqrt(p @ centred**2) / overall).to_numpy())
    assert overall / 3 @ points.std_coord_2[z.columns] ** 2 == approx(1)
    share = p @ (frame.s[inside] == "x")
    assert points.dist["s_x"] == approx(np.sqrt(1 / share - 1))


def test_in_a_ca_the_distance_is_that_of_the_profile_from_the_average(frame):
    points = mcadesk.analyse(frame, method="ca", active=["a", "b"], supplementary=["s"], axes=2).table("categories")
    for name, other in (("a", "b"), ("b", "a"), ("s", "b")):
        profiles = pd.crosstab(frame[name], frame[other], normalize="index")
        average = frame[other].value_counts(normalize=True)
        own = points[points.variable == name].set_index("category").sort_index()
        assert own.dist.to_numpy() == approx(np.sqrt(((profiles - average) ** 2 / average).sum(axis=1)).to_numpy())
    assert average @ points[points.variable == "b"].set_index("category").std_coord_1 ** 2 == approx(1)
