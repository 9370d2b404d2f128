"""The same table, saved and typed in many ways, is the same dataset."""

import csv
import io
import random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcadesk.data.options import ImportOptions
from mcadesk.data.readers import delimited
from mcadesk.data.readers.reading import read_dataset, read_pasted
from mcadesk.data.readers.splitting import split_lines
from mcadesk.errors import UserError

NAMES = ["id", "région", "opinion", "q1", "income"]
_random = random.Random(1)
ROWS = [
    [
        str(number),
        _random.choice(["Île-de-France", "Nord, Est", "Côte d'Azur"]),
        _random.choice(["Agree", "Not sure", "Disagree"]),
        str(_random.randint(1, 5)),
        f"{_random.randint(1000, 9000)}.5",
    ]
    for number in range(1, 41)
]
TABLE = [NAMES, *ROWS]
INCOME = sum(float(row[4]) for row in ROWS)


def written(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return stream.getvalue()


def cells(dataset):
    return [list(dataset.names), *([variable.text(row) for variable in dataset] for row in range(dataset.rows))]


def with_incomes(spell):
    return [NAMES, *([*row[:4], spell(row[4])] for row in ROWS)]


def with_once(old, new):
    row = next(row for row in ROWS if old in row)
    return [[new if cell == old and other is row else cell for cell in other] for other in TABLE]


LAYOUTS = {
    "clean": TABLE,
    "title": [["Survey of 2024"], [], *TABLE],
    "title in cells": [["Survey", "wave 2", "2024"], *TABLE],
    "keys and values": [["Exported", "2024-01-05"], ["By", "Ann"], ["Cases", "40"], [], *TABLE],
    "comments": [["# made by a script"], ["# on a Monday", " late"], *TABLE],
    "group headings": [["", "Background", "Answers", "", ""], *TABLE],
    "wordings": [NAMES, ["Number", "Where do you live?", "Do you agree?", "Rate it", "Your income"], *ROWS],
    "units in brackets": [NAMES, ["", "", "", "(1-5)", "(€)"], *ROWS],
    "units as dashes": [NAMES, ["", "", "", "-", "-"], *ROWS],
    "rule": [NAMES, ["---"] * 5, *ROWS, ["====="]],
    "fence": [["```csv"], *TABLE, ["```"]],
    "empty rows": [[], NAMES, [], *ROWS[:9], [""] * 5, *ROWS[9:], [], []],
    "empty row after each": [line for row in TABLE for line in (row, [])],
    "empty columns": [["", *row[:2], "", *row[2:], ""] for row in TABLE],
    "names repeated": [*TABLE[:20], NAMES, *TABLE[20:]],
    "total": [*TABLE, ["Total", "", "", "", str(INCOME)]],
    "total with dashes and a share": [*TABLE, ["Total", "-", "-", "100%", str(INCOME)]],
    "statistics": [*TABLE, *([word, "", "", "3", "5000"] for word in ("Total", "Min", "Max", "Std. dev."))],
    "total on top": [NAMES, ["Total", "", "", "", str(INCOME)], *ROWS],
    "names repeated after a mark": [*TABLE[:20], ["\ufeffid", *NAMES[1:]], *TABLE[20:]],
    "bare total": [*TABLE, ["", "", "", "", str(INCOME)]],
    "source": [*TABLE, ["Source: INSEE", " 2020"]],
    "footnotes": [*TABLE, [], ["Weighted data"], ["* provisional"]],
    "closing sentence": [*TABLE, ["Exported on 5 January 2024"]],
    "spaces": [[f" {cell}\u00a0" for cell in row] for row in TABLE],
    "decimal commas": with_incomes(lambda x: x.replace(".", ",")),
    "thousands commas": with_incomes(lambda x: f"{x[0]},{x[1:]}"),
    "thousands points": with_incomes(lambda x: f"{x[0]}.{x[1:4]},5"),
    "thousands spaces": with_incomes(lambda x: f"{x[0]}\u202f{x[1:4]},50"),
    "currency": with_incomes(lambda x: f"{x} €"),
    "curly apostrophe": with_once("Côte d'Azur", "Côte d’Azur"),
    "inner no-break space": with_once("Not sure", "Not\u00a0sure"),
    "full stop": with_once("Agree", "Agree."),
    "wide digit": with_once("3", "３"),
    "decomposed accent": with_once("Île-de-France", "I\u0302le-de-France"),
}


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_of_text(layout, separator):
    assert cells(read_pasted(written(LAYOUTS[layout], delimiter=separator))) == TABLE


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_of_a_sheet(layout, tmp_path):
    book = openpyxl.Workbook()
    for row in LAYOUTS[layout]:
        book.active.append([int(cell) if cell.isascii() and cell.isdigit() else cell or None for cell in row])
    book.save(tmp_path / "survey.xlsx")
    assert cells(read_dataset(tmp_path / "survey.xlsx")) == TABLE


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac-roman"])
def test_encodings_and_line_ends(encoding, line_end, tmp_path):
    (tmp_path / "survey.csv").write_bytes(written(TABLE, lineterminator=line_end).encode(encoding))
    assert cells(read_dataset(tmp_path / "survey.csv")) == TABLE


def test_accent_late_in_a_long_file(tmp_path):
    (tmp_path / "survey.csv").write_text("a,b\n" + "yes,no\n" * 100_000 + "née,no\n", encoding="utf-8")
    assert read_dataset(tmp_path / "survey.csv")["a"].categories == ("née", "yes")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_long_files_take_the_fast_way_to_the_same_result(layout, monkeypatch):
    monkeypatch.setattr(delimited, "_CHARACTERS_AT_ONCE", 150)
    assert cells(read_pasted(written(LAYOUTS[layout], lineterminator="\r\n"))) == TABLE


@pytest.mark.parametrize("size", range(5, 40, 3))
def test_cells_of_several_lines_cross_the_parts_of_a_long_file(size, monkeypatch):
    monkeypatch.setattr(delimited, "_CHARACTERS_AT_ONCE", size)
    table = [["id", "remark"], *([str(number), f'one\n"two", {number}\nthree'] for number in range(12))]
    assert cells(read_pasted(written(table))) == table


_CELLS = st.lists(st.sampled_from(["a", "é", ",", '"', "\n", "abcdefgh", "x" * 31]), max_size=4).map("".join)


@settings(max_examples=150)
@given(st.lists(st.lists(_CELLS, min_size=1, max_size=5), min_size=1, max_size=8))
def test_fast_splitting_returns_the_cells_that_were_written(rows):
    strings, codes, lengths = split_lines(written(rows), ",")
    assert lengths.tolist() == [len(row) for row in rows]
    assert [strings[code] for code in codes] == [cell for row in rows for cell in row]


@settings(max_examples=300)
@given(st.text('a,"\n', min_size=1, max_size=12))
def test_fast_splitting_agrees_with_the_csv_module_or_declines(text):
    if (split := split_lines(text, ",")) is not None:
        expected = [cell for row in csv.reader(io.StringIO(text), strict=True) for cell in row or [""]]
        assert [split[0][code] for code in split[1]] == expected
    else:
        assert '"' in text


@pytest.mark.parametrize(
    "last",
    [
        ["41", "", "", "", ""],
        ["", "Corse", "", "", ""],
        ["41", "Total", "Agree", "1", "1000.5"],
        ["", "", "", "4", "2000.5"],
    ],
)
def test_sparse_or_odd_case_is_kept_at_either_end(last):
    assert cells(read_pasted(written([*TABLE, last]))) == [*TABLE, last]
    assert cells(read_pasted(written([NAMES, last, *ROWS]))) == [NAMES, last, *ROWS]


def test_first_case_with_rare_answers_is_no_row_of_wordings():
    table = [["a", "b", "c"], ["Other", "Refused", "Refused"], *[["yes", "no", "no"], ["no", "no", "yes"]] * 15]
    assert cells(read_pasted(written(table))) == table


def test_table_without_names_keeps_its_first_case():
    dataset = read_pasted(written(ROWS))
    assert cells(dataset)[1:] == ROWS
    assert "header row" in dataset.notes[0]


def test_row_names_from_r_label_the_rows():
    dataset = read_pasted(written([NAMES[1:], *ROWS]))
    assert cells(dataset) == [["Column 1", *NAMES[1:]], *ROWS]
    assert dataset.row_label == "Column 1"


def test_empty_and_repeated_names():
    assert read_pasted(written([["id", "q", "", "q", "q (2)"], *ROWS])).names == (
        "id",
        "q",
        "Column 3",
        "q (3)",
        "q (2)",
    )


def test_questions_and_items_in_two_rows_as_from_surveymonkey():
    questions = ["Respondent ID", "Start Date", "Your sex?", "Which do you use?", "", "", "", ""]
    items = ["", "", "Response", "Bus", "Car", "Train", "Tram", "Bike"]
    rows = [
        [str(100 + n), "2024-01-05", "FM"[n % 2], *(item if (n + i) % 5 else "" for i, item in enumerate(items[3:]))]
        for n in range(30)
    ]
    dataset = read_pasted(written([questions, items, *rows]))
    assert cells(dataset) == [[*questions[:3], *(f"Which do you use? [{item}]" for item in items[3:])], *rows]


def test_limesurvey_export():
    names = ["id", "submitdate", "lastpage", "G01Q01", "G01Q02[SQ001]", "G01Q02[other]"]
    rows = [[str(n), "2024-03-01 10:00:00", "2", f"AO0{n % 3}", "Y" if n % 2 else "N/A", ""] for n in range(20)]
    dataset = read_pasted("\ufeff" + written([names, *rows], quoting=csv.QUOTE_ALL))
    assert cells(dataset) == [names, *rows]
    assert dataset["submitdate"].kind == "date"


def test_quotes_that_pair_up_inside_a_cell_lose_no_row():
    dataset = read_pasted('id\tschool\n1\t"Elite" school\n2\t"State" \n3\t5" disk\n')
    assert dataset["school"].categories == ('5" disk', "Elite school", "State")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('a,b,c\n1,"x,y\n2,x,y\n', "line 2"),
        ('a,b,c\n1,"x,y\n2,x,y\n3,x",y\n4,x,y\n', "puts 3 rows into one cell"),
        ("a,b\n1,x\n2,x,y\n3,x\n", "Row 3 has 3 cells"),
        ("a,b\n", "no cases"),
        (" \n\n", "empty"),
        ("<html><table>", "web page"),
    ],
)
def test_refusal_names_the_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        read_pasted(text)


def test_one_very_long_row_among_many():
    with pytest.raises(UserError, match="Row 3002 has 5000 cells"):
        read_pasted("a,b\n" + "1,2\n" * 3000 + ",".join("x" * 5000))


def test_short_rows_are_padded_and_named():
    dataset = read_pasted("a,b,c\n1,x,y\n2,x\n3,x,y\n")
    assert dataset["c"].counts.tolist() == [2, 1]
    assert "row 3" in dataset.notes[0]


def test_doubtful_decimal_mark_is_told_and_can_be_chosen():
    text = "id\tsum\n1\t1,234\n2\t2,500\n"
    assert "decimal mark" in read_pasted(text).notes[0]
    assert read_pasted(text, ImportOptions(decimal=","))["sum"].numbers().tolist() == [1.234, 2.5]
    assert read_pasted(text, ImportOptions(decimal="."))["sum"].numbers().tolist() == [1234, 2500]
