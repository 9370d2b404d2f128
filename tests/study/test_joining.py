"""Adding variables from another file by a key."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mcadesk
from mcadesk.data.dataset import Dataset, Variable
from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.frames import from_frame
from mcadesk.data.readers.reading import read_dataset
from mcadesk.errors import UserError
from mcadesk.project.combining.joining import Lookup, likely_key
from mcadesk.project.opening import open_project
from mcadesk.project.recipe_file import write_recipe
from mcadesk.project.replacing import replaced
from mcadesk.study.recipe.combining import Join
from mcadesk.study.recipe.keys import Recipe
from tests.study.waves import ACTIVE, survey

KEYS = st.tuples(st.sampled_from(["a", "b", "c", "d", None]), st.sampled_from([1, 2, None]))


def dataset(**columns):
    return from_frame(pd.DataFrame(columns), ImportOptions())


def texts(variable):
    return [variable.text(row) for row in range(len(variable.codes))]


@settings(deadline=None, max_examples=200)
@given(
    st.lists(KEYS, min_size=1, max_size=12),
    st.lists(st.tuples(KEYS, st.sampled_from(["x", "y", None])), min_size=1, max_size=12),
)
def test_each_row_gets_the_value_of_its_key_and_every_row_is_counted(ours, theirs):
    data = dataset(k=[k for k, _ in ours], n=[n for _, n in ours], row=range(len(ours)))
    other = dataset(
        k=[k for (k, _), _ in theirs], n=[n for (_, n), _ in theirs], v=[v for _, v in theirs], row=range(len(theirs))
    )
    lookup = Lookup(data, other, Join("", ("k", "n"), variables={"v": "v"}))
    uses = Counter(key for key, _ in theirs if None not in key)
    values = {key: {v for other_key, v in theirs if other_key == key and v} for key in uses}
    assert texts(lookup.added("v")) == [min(values[key]) if len(values.get(key, ())) == 1 else "" for key in ours]
    counts, found = lookup.counts, uses.keys() & set(ours)
    assert (counts.matched, counts.blank) == (sum(key in uses for key in ours), sum(None in key for key in ours))
    assert counts.matched + counts.unmatched + counts.blank == len(ours)
    assert counts.unused == sum(key not in found for key, _ in theirs)
    assert counts.repeated == sum(uses[key] > 1 for key in found)
    assert counts.conflicting == sum(len(values[key]) > 1 for key in found)
    assert counts.shared == sum(ours.count(key) > 1 for key in found)
    assert sum(rows for _, rows in lookup.examples(100)["unmatched"]) == counts.unmatched


@pytest.mark.parametrize("keys", [["PERÚ", "france"], [604, 250], ["0604", "0250"]])
def test_a_labelled_key_matches_labels_or_codes(keys):
    country = Variable("c", np.array([0, 1, 0], np.int8), np.array([250.0, 604]), value_labels=("France", "Peru"))
    lookup = Lookup(Dataset((country,), 3), dataset(c=keys, v=["Lima", "Paris"]), Join("", ("c",)))
    assert texts(lookup.added("v")) == ["Paris", "Lima", "Paris"]


def test_case_counts_where_it_tells_two_keys_apart():
    lookup = Lookup(dataset(k=["aB", "Ab", "AB"]), dataset(k=["Ab", "aB"], v=["x", "y"]), Join("", ("k",)))
    assert texts(lookup.added("v")) == ["y", "x", ""]


def test_the_key_is_found_under_another_name():
    frame = survey().assign(country=["Chile", "Peru", "Mali", "Togo"] * 100)
    data = from_frame(frame, ImportOptions())
    countries = dataset(rank=[1, 2, 3, 4], nation=["Togo", "Peru", "Chile", "Chad"])
    assert likely_key(data, countries) == ("country", "nation")
    assert likely_key(data, dataset(score=np.arange(300) % 7, caseid=np.arange(300) + 50)) == ("id", "caseid")


def test_columns_moved_to_a_shuffled_file_give_the_same_analysis():
    frame = survey()
    other = frame[["id", "Q3", "Q4", "w"]].sample(frac=1, random_state=0).rename(columns={"id": "person"})
    join = [{"data": other, "key": "id", "its_key": "person"}]
    joined = mcadesk.analyse(frame[["id", "Q1", "Q2"]], active=ACTIVE, weight="w", join=join)
    pd.testing.assert_frame_equal(
        joined.table("categories"), mcadesk.analyse(frame, active=ACTIVE, weight="w").table("categories")
    )
    with pytest.raises(UserError, match="no variable “id”"):
        mcadesk.analyse(frame, join=[{"data": other, "key": "id"}])


def test_a_join_survives_newer_data_and_is_shared_without_its_unused_columns(tmp_path):
    frame = survey()
    (tmp_path / "secret").mkdir()
    frame[["id", "Q1", "Q2"]].to_csv(tmp_path / "a.csv", index=False)
    frame[["id", "Q3"]].assign(diagnosis="flu").to_csv(tmp_path / "secret/b.csv", index=False)
    (tmp_path / "r.toml").write_text(
        'data = "a.csv"\nactive = ["Q1", "Q2", "Q3"]\n[[join]]\ndata = "secret/b.csv"\nkey = "id"\n'
        'variables = { Q3 = "Q3", diagnosis = "diagnosis" }'
    )
    project = open_project(tmp_path / "r.toml")
    assert "Rows with a match: 400 of 400." in project.proposed
    write_recipe(project, shared := tmp_path / "shared.toml")
    assert "diagnosis" not in shared.read_text() and "secret" not in shared.read_text()
    assert texts(open_project(shared).dataset["Q3"]) == texts(project.dataset["Q3"])
    frame[["id", "Q1", "Q2"]][::-2].to_csv(path := tmp_path / "newer.csv", index=False)
    newer, _ = replaced(project, read_dataset(path), Recipe(str(path)), False)
    assert np.array_equal(newer.dataset["Q3"].numbers(), frame.Q3[::-2])
    frame[["Q1", "Q2"]].to_csv(path, index=False)
    keyless, news = replaced(project, read_dataset(path), Recipe(str(path)), False)
    assert keyless.recipe.active == ("Q1", "Q2") and "gone with their key “id”" in news[0]
