"""Saved groups follow their people into newer data."""

import numpy as np
import pandas as pd
import pytest

from mcadesk.data.readers.frames import from_frame
from mcadesk.project.matching import Matching


def people(rows=200):
    draw = np.random.default_rng(0)
    answers = {f"q{n}": draw.choice(list("abcd"), rows) for n in range(6)}
    return pd.DataFrame({"id": [f"P{n:04}x" for n in draw.permutation(rows)], **answers})


def numbered(frame):
    return frame.assign(row=np.arange(len(frame)) + 1)[["row", *frame]]


CHANGES = {
    "sorted": lambda frame: frame.sort_values("q1"),
    "one deleted near the end": lambda frame: frame.drop(195),
    "the last ones exchanged": lambda frame: pd.concat(
        [frame[:190], frame[:10].assign(id=list("ABCDEFGHIJ")).set_axis(range(200, 210))]
    ),
    "lower case": lambda frame: frame.assign(id=frame.id.str.lower())[::-1],
    "a question recoded": lambda frame: frame.assign(q2=frame.q2.replace("a", "b"))[::-1],
    "an answer corrected": lambda frame: frame.assign(q2=["z", *frame.q2[1:]]),
}


@pytest.mark.parametrize("change", CHANGES)
def test_people_are_followed_by_the_identifier_that_the_answers_bear_out(change):
    new = CHANGES[change](people())
    row_now = {person: row + 1 for row, person in enumerate(new.index)}
    found = Matching(from_frame(numbered(people())), from_frame(numbered(new))).confirmed
    assert found.tolist() == [row_now.get(person, 0) for person in range(200)]


@pytest.mark.parametrize("change", ["sorted", "one deleted near the end", "the last ones exchanged"])
def test_a_row_counter_alone_is_not_trusted(change):
    old, new = (numbered(frame.drop(columns="id")) for frame in (people(), CHANGES[change](people())))
    matching = Matching(from_frame(old), from_frame(new))
    assert matching.confirmed is None and matching.identifiers == ["row"]


def test_identifiers_given_out_afresh_are_not_trusted():
    assert (
        Matching(
            from_frame(people()),
            from_frame(people().assign(id=people().id[::-1].values).assign(q0="a").sample(frac=1, random_state=1)),
        ).confirmed
        is None
    )


def test_identifiers_that_differ_only_by_case_stay_apart():
    old = people().assign(id=["ab", "AB", *people().id[2:]])
    assert Matching(from_frame(old), from_frame(old[::-1])).confirmed.tolist() == list(range(200, 0, -1))
