"""DISQUAL, against R's MASS and against a leave-one-out done the long way."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import softmax

import mcadesk
from mcadesk import UserError
from mcadesk.study.inference.discrimination import confusion_of, disqual_of
from tests.study.analyses import QUESTIONS, by_category, survey, textbook, wg93


def test_it_matches_mass():
    """lda(MCA(wg93[1:4], ncp = 5)$ind$coord, wg93$age, method = "mle"), then predict()."""
    frame = wg93()
    analysis = mcadesk.analyse(frame, active=QUESTIONS, discrimination={"variable": "age"})
    assert disqual_of(analysis.results).apparent[[0, 1, 5]].tolist() == [
        [0, 63, 4, 1, 0, 23],
        [0, 159, 7, 9, 0, 35],
        [0, 87, 2, 5, 0, 48],
    ]
    first = by_category(analysis, "discriminant_scores").loc[list(frame.loc[0, QUESTIONS].items())].sum()
    assert first[["score_1", "score_2"]].abs().tolist() == approx([0.450752606, 0.382067254])
    totals = first.filter(like="points").to_numpy() + analysis.table("discriminant_groups").constant.to_numpy()
    assert softmax(totals) == approx(
        [0.0910125383, 0.2609568612, 0.2070784081, 0.1668051140, 0.1420897594, 0.1320573191]
    )


@pytest.mark.parametrize("priors", ["proportional", "equal"])
def test_each_fold_refits_the_mca(priors):
    frame = survey(45, seed=2).assign(w=np.random.default_rng(0).lognormal(0, 0.5, 45))
    frame.loc[:2, "g"] = None
    groups, expected = frame.g.cat.codes.to_numpy(), np.zeros((3, 3))
    for left_out in range(3, 45):
        weights = frame.w.to_numpy() * (np.arange(45) != left_out)
        y = textbook(frame[QUESTIONS], weights).individuals[:, :3]
        sizes = np.array([weights[groups == group].sum() for group in range(3)])
        means = np.array([weights[groups == group] @ y[groups == group] for group in range(3)]) / sizes[:, None]
        within = np.cov((y - means[groups])[3:].T, aweights=weights[3:], ddof=0)
        gaps = y[left_out] - means
        scores = np.log(sizes) * (priors == "proportional") - (gaps @ np.linalg.inv(within) * gaps).sum(axis=1) / 2
        expected[groups[left_out], scores.argmax()] += frame.w[left_out]
    settings = {"variable": "g", "axes": 3, "folds": 42, "priors": priors}
    results = mcadesk.analyse(frame, active=QUESTIONS, weight="w", axes=2, discrimination=settings).results
    assert confusion_of(results) == approx(expected)
    assert expected != approx(disqual_of(results).apparent)


def test_counts_are_split_among_the_folds():
    frame = pd.DataFrame({"A": list("aabb"), "B": list("cdcd"), "g": list("xxyy"), "n": [50, 30, 20, 41]})
    keys = {"weight": "n", "weight_kind": "counts", "discrimination": {"variable": "g"}}
    table = mcadesk.analyse(frame, active=["A", "B"], **keys).table("confusion")
    assert table[["predicted_x", "predicted_y"]].to_numpy().tolist() == [[80, 0], [0, 61]]


@pytest.mark.parametrize(("variable", "message"), [("A", "shapes the axes"), ("same", "forms 1")])
def test_a_variable_that_cannot_be_predicted(variable, message):
    analysis = mcadesk.analyse(survey(30).assign(same="x"), active=QUESTIONS, discrimination={"variable": variable})
    with pytest.raises(UserError, match=message):
        analysis.table("confusion")
