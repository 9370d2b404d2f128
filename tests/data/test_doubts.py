"""Files that can be misread without anything looking wrong."""

import numpy as np
import pandas as pd
import pytest

from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.frames import from_frame
from mcadesk.data.readers.reading import read_dataset, read_pasted
from mcadesk.data.spelling import natural_order
from mcadesk.errors import UserError
from tests.data.test_text import LAYOUTS, TABLE, cells, written

COUNTS = ImportOptions(layout="contingency")


def column(dataset, name):
    return [dataset[name].text(row) for row in range(dataset.rows)]


def counts(text):
    dataset = read_pasted(text, COUNTS)
    rows, columns, weight = dataset.variables
    table = np.zeros((len(rows.values), len(columns.values)))
    table[rows.codes, columns.codes] = weight.numbers()
    return table.tolist()


@pytest.mark.parametrize(
    "answers", [["1,2", "1", "2", "2,3"], ["1,2", "1", "1,2,3", "2"], ["2,5", "no", "so so", "yes"]]
)
def test_a_comma_in_another_column_does_not_multiply_the_weights(answers):
    dataset = read_pasted(written([["media", "wt"], *zip(answers, ["1", "1.125", "1.375", "2.625"], strict=True)]))
    assert column(dataset, "media") == answers
    assert dataset["wt"].numbers().tolist() == [1, 1.125, 1.375, 2.625]


@pytest.mark.parametrize(
    "marks", [["1", "5", "1,5", "2", "2,5"], ["1", "1,3", "1,7", "2", "2,3"], ["1", "2", "1,2", "1,3", "2,3"]]
)
def test_decimals_are_not_taken_for_lists_of_ticks(marks):
    dataset = read_pasted("a;mark\n" + "".join(f"x;{mark}\n" for mark in marks))
    assert dataset["mark"].numbers().tolist() == [float(mark.replace(",", ".")) for mark in marks]


def test_those_who_ticked_nothing_are_kept():
    dataset = read_pasted("tv,radio,press\n,,\nx,,x\n\n,,\n,x,\nx,x,x\n,,\n")
    assert column(dataset, "tv") == ["x", "", "", "x"]
    assert "1 empty row between the cases kept" in dataset.notes[0] and "2 empty rows left out" in dataset.notes[1]
    assert read_pasted("tv,radio\n---,---\nx,\n,\nx,x\n,\n,x\n").rows == 3


def test_a_respondent_called_max_is_no_statistic():
    assert column(read_pasted("name,sex,age\nAnn,f,30\nBob,m,41\nEve,f,52\nMax,,28\nMin,f,33\n"), "name")[-2:] == [
        "Max",
        "Min",
    ]
    assert read_pasted("name,q1,q2\nAnn,1,2\nBob,2,1\nEve,1,1\nMax,2,\n").rows == 4


@pytest.mark.parametrize("ending", ["", ";;"])
def test_rows_that_excel_put_in_one_cell(ending):
    lines = written(TABLE).splitlines()
    packed = "".join(written([[line]], quoting=1).rstrip() + ending + "\n" for line in lines)
    assert cells(read_pasted(packed)) == cells(read_pasted(written(TABLE)))


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,C,All\nx,10,20,5,36\ny,7,3,30,40\nz,4,9,9,22\nAll,21,33,44,98",
        ",A,B,C,Sample\nx,10,20,5,36\ny,7,3,30,40\nz,4,9,9,22\nFrance,21,33,44,98",
        ",A,B,C,Total,%\nx,10,20,5,35,36.1\ny,7,3,30,40,41.2\nz,4,9,9,22,22.7",
        ",A,B,C\nx,10,20,5\ny,7,3,30\nTotal men,17,23,35\nz,4,9,9\nTotal,21,32,44",
        ",A,B,C\nAll men,17,23,35\nx,10,20,5\ny,7,3,30\nTotal abstainers,4,9,9",
    ],
)
def test_margins_that_are_rounded_or_otherwise_named(text):
    assert counts(text) == [[10, 20, 5], [7, 3, 30], [4, 9, 9]]


@pytest.mark.parametrize("name", ["Both", "Not at all", "All the time", "Retired"])
def test_an_answer_that_is_near_the_sum_of_two_others_stays(name):
    assert len(counts(f",A,B,Percentage\nx,12,14,5\ny,10,15,6\n{name},21,30,10")) == 3


def test_thousands_beside_hundreds_whatever_the_separator():
    assert counts(";A;B\nx;1,234;987\ny;2,345;1,001") == [[1234, 987], [2345, 1001]]


@pytest.mark.parametrize("row", ["Total,,1,2", "Gesamtschule,,1,2", "Max,,2,1", "N,,,2"])
def test_a_first_case_with_a_word_of_totals_stays(row):
    assert read_pasted(f"name,sex,q1,q2\n{row}\nAnn,f,1,2\nBob,m,2,1\nEve,f,1,1").rows == 4


def test_a_small_row_that_is_only_near_the_sum_of_the_others_stays():
    assert counts(",A,B\nx,2,1\ny,1,3\nz,4,3") == [[2, 1], [1, 3], [4, 3]]


@pytest.mark.parametrize(("separator", "first"), [(",", 4.997), (";", 4997), ("\t", 4997)])
def test_counts_with_three_decimals_follow_the_separator_and_are_noted(separator, first):
    text = ",A,B\nx,4.997,2.603\ny,5.026,5.371".replace(",", separator)
    assert counts(text)[0][0] == first
    assert "change the decimal mark" in read_pasted(text, COUNTS).notes[0]


def test_a_frame_of_counts_whose_first_column_may_name_the_rows():
    frame = pd.DataFrame({"score": [1, 2, 3], "A": [5, 9, 2], "B": [7, 1, 8]})
    with pytest.raises(UserError, match="set_index"):
        from_frame(frame, COUNTS)
    assert from_frame(frame.set_index("score"), COUNTS)["Count"].numbers().sum() == 32


def test_a_missing_code_that_matches_nothing_is_noted():
    dataset = read_pasted(written(TABLE), ImportOptions(missing_by_variable={"opinion": ("Not shure", "99")}))
    assert dataset.notes == ("“opinion” has no answer “Not shure” to treat as missing.",)


@pytest.mark.parametrize(
    ("encoding", "ending"), [("cp1252", "\r\n"), ("utf-8", "\n"), ("utf-8", "\r"), ("utf-16", "\r\n")]
)
def test_accents_that_come_only_after_many_blocks(encoding, ending, tmp_path, monkeypatch):
    monkeypatch.setattr("mcadesk.data.readers.delimited._BYTES_AT_ONCE", 101)
    lines = ["a;b", *["yes;no"] * 3000, *["très élevé;déjà"] * 200, "yes;no"]
    (tmp_path / "late.csv").write_bytes(ending.join(lines).encode(encoding))
    assert read_dataset(tmp_path / "late.csv")["a"].categories == ("très élevé", "yes")


@pytest.mark.parametrize("pattern", ["R{}", "{:07}", "W2-{}", "-{}", "1.{}", "a{}b"])
def test_long_lists_of_identifiers_are_ordered_as_short_ones_are(pattern, monkeypatch):
    texts = [pattern.format(number) for number in np.random.default_rng(0).permutation(300)]
    slowly = natural_order(texts)
    monkeypatch.setattr("mcadesk.data.spelling._SORTED_AT_ONCE", 10)
    assert natural_order(texts) == slowly


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_dictionary_of_cells_may_start_afresh(layout, monkeypatch):
    text = written(LAYOUTS[layout])
    usual = read_pasted(text)
    monkeypatch.setattr("mcadesk.data.layout.cells._MOST_REMEMBERED", 24)
    afresh = read_pasted(text)
    assert (cells(afresh), afresh.notes) == (cells(usual), usual.notes)
