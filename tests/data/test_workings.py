"""What people add to a sheet of answers, or mistype in it, does not spoil the cases."""

import openpyxl
import pandas as pd
import pytest

from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.reading import read_dataset, read_pasted

CASES = [f"{n + 1},{['Yes', 'No'][n % 2]},{n % 3 + 1},{n % 4 + 1},{n % 5 + 1}" for n in range(30)]
TABLE = ["id,fan,a,b,c", *CASES]


def read(*lines, **options):
    return read_pasted("\n".join(lines), ImportOptions(**options))


def column(name, cells):
    return read(f"n,{name}", *(f'{n},"{cell}"' for n, cell in enumerate(cells)))


@pytest.mark.parametrize(
    "workings",
    [
        [",,,,", "Average,,2.03,2.4,3", ",,,,", "Useful,,10,10,10", "Needless,,20,20,20"],
        [",,2.03,2.47,3.1"],
        ["Mean,,2.03,2.47,3.1", ",,2,2,3", "Spread,,0.8,1.1,1.4"],
        [",,,,", "Count of fans,,,,", "Yes,15,,,", "No,15,,,"],
        [",,,,", "Ratio,Nominal,Ordinal,Ordinal,Ordinal"],
    ],
)
def test_workings_under_the_cases(workings):
    dataset = read(*TABLE, *workings)
    assert dataset.rows == 30 and "left out" in dataset.notes[0]
    assert dataset["a"].categories == ("1", "2", "3")
    assert read(*TABLE, *workings, keep_footer=True).rows == 30 + sum(line != ",,,," for line in workings)


@pytest.mark.parametrize("later", [CASES[:4], ["31,Maybe,5,5,6", "32,Maybe,5,6,6"], ["31,,,,"], ["31,Yes,two,1,1"]])
def test_cases_after_an_empty_row_stay(later):
    assert read(*TABLE, ",,,,", *later).rows == 30 + len(later)


def test_workings_beside_the_cases():
    side = [",,Fans,Count", ",,Yes,15", ",,No,15", *[",,,"] * 28]
    lines = [line + extra for line, extra in zip(TABLE, side, strict=True)]
    assert read(*lines).names == ("id", "fan", "a", "b", "c")
    assert read(*lines, keep_footer=True).names[-2:] == ("Fans", "Count")


def test_questions_beyond_an_empty_column_stay():
    assert read(TABLE[0] + ",,d", *(case + ",," + "x" * (n % 9 == 0) for n, case in enumerate(CASES))).names[-1] == "d"


def test_the_sheet_of_cases_among_sheets_of_workings(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Observed", "Yes", "No", "Total"], ["Old", 9, 11, 20], ["Young", 4, 6, 10], []] * 9:
        book.active.append(row)
    answers = book.create_sheet("Second")
    for line in TABLE:
        answers.append(line.split(","))
    book.save(tmp_path / "book.xlsx")
    assert read_dataset(tmp_path / "book.xlsx").settings.sheet == "Second"


@pytest.mark.parametrize("second", ["integer,string,integer,integer,integer", "ID,Q1,Q2_1,Q2_2,Q2_3"])
def test_types_and_codes_are_no_labels(second):
    dataset = read("Your number,A fan?,Like a?,Like b?,Like c?", second, *CASES)
    assert dataset.rows == 30 and not any(variable.label for variable in dataset)


def test_pairs_of_ticks_in_a_comma_separated_file():
    ticks = ["1", "1,2", "1,3", "2", "2,3", "3"]
    assert column("pets", ticks)["pets"].categories == tuple(ticks)
    assert column("mark", ["1", "1,3", "1,7", "2", "2,3"])["mark"].values.tolist() == [1, 1.3, 1.7, 2, 2.3]


def test_a_dirty_cell_is_named_with_its_row():
    dataset = column("income", [*range(1000, 1040), "about 1500"])
    assert dataset["income"].kind == "numeric"
    assert dataset.notes == ("These cells among numbers count as missing: “about 1500” in row 42 of “income”.",)


@pytest.mark.parametrize("people", [200, 2_000, 20_000])
def test_the_same_share_of_slips_leaves_a_quantity_numeric_in_a_survey_of_any_size(people):
    ages = [f"about {n}" if n % 25 == 0 else 18 + n % 60 for n in range(people)]
    dataset = column("x", ages)
    assert dataset["x"].kind == "numeric"
    assert dataset.notes == (
        f"These cells among numbers count as missing: {people // 25} cells (such as “about 0” in row 2 of “x”).",
    )


@pytest.mark.parametrize("year", ["1.978", "1,978"])
def test_a_year_typed_with_a_thousands_mark_is_that_year(year):
    dataset = column("born", [*range(1950, 1978), year])
    assert dataset["born"].values.tolist() == list(range(1950, 1979)) and not dataset.notes


def test_amounts_that_a_minority_wrote_with_their_sign_are_read():
    dataset = column("rent", [f"{400 + n} €" if n % 20 == 0 else 400 + n for n in range(300)])
    assert dataset["rent"].values.tolist() == list(range(400, 700)) and not dataset.notes


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("x", [*range(20, 60)] * 3 + [f"{n} years" for n in range(20, 30)], "numeric"),
        ("age", [*range(18, 25)] * 5 + ["twenty"], "numeric"),
        ("cars", [0, 1, 2, 3] * 20 + ["4 or more"], "categorical"),
        ("x", [1, 2, 3, 4, 5] * 10 + [4.5], "categorical"),
        ("x", [*range(1, 11)] * 30 + [step + 0.5 for step in range(2, 10)], "categorical"),
        ("x", [0] * 300 + [step / 7 for step in range(1, 7)], "numeric"),
        ("x", [1, 1.5, 2, 2.5, 3] * 10, "numeric"),
        ("How many boys are in the class?", [*range(40)] * 3, "numeric"),
    ],
)
def test_kinds(name, cells, kind):
    assert column(name, cells)[name].kind == kind


@pytest.mark.parametrize(
    "stamp",
    [
        "2020/04/27 4:49:53 p.\xa0m. GMT-6",
        "27/04/2020 9.59.17",
        "2020/04/27 4:49:53 nachm. OESZ",
        "2020. 4. 27 오후 4:49:53",
        "2020.04.27. 16:49:53",
        "27.4.2020 klo 16.49.53",
    ],
)
def test_timestamps_of_other_locales(stamp):
    variable = column("when", [stamp] * 3)["when"]
    assert (variable.kind, variable.categories[0][:10]) == ("date", "2020-04-27")


@pytest.mark.parametrize("version", [114, 118])
def test_an_empty_stata_label_set_is_no_damage(version, tmp_path):
    frame = pd.DataFrame({"a": [1, 2, 1], "day": ["30-11-2019", "01-12-2019", "02-12-2019"]})
    frame.to_stata(tmp_path / "a.dta", version=version, write_index=False, value_labels={"a": {}})
    dataset = read_dataset(tmp_path / "a.dta")
    assert dataset.notes == ()
    assert (dataset["day"].kind, dataset["day"].text(1)) == ("date", "2019-12-01")
