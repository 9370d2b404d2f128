"""Who answered what."""

import numpy as np
import pandas as pd
import pytest

import mcadesk
from mcadesk.study.interpretation.answering import MOST_BLOCKS, answered_share, answering


def questions(count, rows, seed=0):
    return pd.DataFrame(np.random.default_rng(seed).choice(["red", "green", "blue"], (rows, count))).add_prefix("q")


def test_complete_answers_are_one_pattern():
    found = answering(mcadesk.analyse(questions(3, 50), active=["q0", "q1", "q2"]).results)
    assert found.people.tolist() == [50] and (found.answered == 1).all()


def test_a_filter_names_both_sides_and_counts_those_who_are_not_analysed():
    frame = questions(4, 200).assign(drives=["yes"] * 150 + ["no"] * 50)
    frame.iloc[150:, :4] = None
    found = answering(mcadesk.analyse(frame, active=["q0", "q1", "q2", "q3"], supplementary=["drives"]).results)
    assert dict(zip(found.signs, found.people, strict=True)) == {"drives: yes": 150, "drives: no": 50}
    assert found.answered[found.signs.index("drives: no")].max() == 0


def test_drop_outs_are_a_pattern_without_a_sign():
    frame = questions(6, 200)
    frame.iloc[:30, 2:] = None
    found = answering(mcadesk.analyse(frame, active=list(frame)).results)
    assert found.people.tolist() == [170, 30] and found.signs[1] == ""


def test_rows_of_counts_stand_for_their_people():
    frame = pd.DataFrame({"a": list("xyxyx"), "b": ["u", "v", "v", "u", None], "n": [10, 10, 20, 20, 40]})
    results = mcadesk.analyse(frame, active=["a", "b"], weight="n", weight_kind="counts").results
    assert answered_share(results.prepared, "b") == pytest.approx(0.6)
    assert sorted(answering(results).people) == [40, 60]


def test_many_questions_are_pooled_by_audience_whatever_the_number_of_rows():
    frame = questions(3 * MOST_BLOCKS, 12_000)
    for ballot in range(3):
        frame.iloc[ballot::3, ballot::3] = None
    found = answering(mcadesk.analyse(frame, active=["q0", "q1", "q2"]).results, all_questions=True)
    assert [len(block.variables) for block in found.blocks] == [MOST_BLOCKS] * 3
    assert found.people.tolist() == [4000] * 3 and found.answered.sum(axis=1).tolist() == [2, 2, 2]
