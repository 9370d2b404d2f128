"""Two different cells become one value only where that is certain, and no case is taken for a ruled line."""

import openpyxl
import pandas as pd
import pyreadstat
import pytest

from mcadesk.data.description import missing_names
from mcadesk.data.options import AUTOMATIC, ImportOptions
from mcadesk.data.readers.frames import from_frame
from mcadesk.data.readers.reading import read_dataset, read_pasted
from mcadesk.errors import UserError
from tests.data.test_text import cells, written

CURRENCIES = [f"{sign}{amount}" for sign in "$€" for amount in range(10, 30)]
CODES = {
    "exponents": ["3E1", "3E2", "30", "4e1"],
    "items": ["1.1", "1.10", "1.2", "2.10"],
    "items without a twin": ["1.8", "1.9", "1.10", "1.11"],
    "many items": [f"{section}.{item}" for section in (1, 2, 3) for item in range(1, 22)],
    "diagnoses": ["250.0", "250.01", "250.1", "250.10"],
    "leading zeros": ["01.1", "01.2", "10.1"],
    "phones": ["+33612345678", "+4791234567"],
    "currencies": CURRENCIES,
}


@pytest.fixture(params=["csv", "xlsx", "frame"])
def read(request, tmp_path):
    def reading(column, options=AUTOMATIC):
        table = [["x", "q"], *([cell, "ab"[row % 2]] for row, cell in enumerate(column))]
        if request.param == "frame":
            return from_frame(pd.DataFrame(table[1:], columns=table[0]), options)["x"]
        path = tmp_path / f"codes.{request.param}"
        if request.param == "csv":
            path.write_text(written(table), encoding="utf-8")
        else:
            book = openpyxl.Workbook()
            for row in table:
                book.active.append(row)
            book.save(path)
        return read_dataset(path, options)["x"]

    return reading


def texts(variable):
    return [variable.text(row) for row in range(len(variable.codes))]


@pytest.mark.parametrize("name", CODES)
def test_codes_stay_as_written(read, name):
    assert texts(read(CODES[name])) == CODES[name]


def test_strings_of_a_labelled_file_stay_as_written(tmp_path):
    pyreadstat.write_sav(pd.DataFrame({"x": ["3E1", "1.1", "1.10"]}), tmp_path / "codes.sav")
    assert texts(read_dataset(tmp_path / "codes.sav")["x"]) == ["3E1", "1.1", "1.10"]


def test_an_item_that_a_sheet_holds_as_a_number_stays_apart(read):
    assert texts(read([1.1, "1.10", 1.2])) == ["1.1", "1.10", "1.2"]


@pytest.mark.parametrize(
    ("column", "numbers"),
    [
        (["-1", "+1", "1.0", "1"], [-1, 1, 1, 1]),
        (["1e+05", "2.5E3", "1e-2"], [1e5, 2500, 0.01]),
        (["1.10", "1.20", "2.30"], [1.1, 1.2, 2.3]),
        (["1.7", *(f"1.{cm}" for cm in range(55, 90))], [1.7, *(cm / 100 for cm in range(155, 190))]),
        (["9 EUR", *(f"{amount} €" for amount in range(10, 40))], list(range(9, 40))),
    ],
)
def test_quantities_are_still_numbers(read, column, numbers):
    assert read(column).values.tolist() == sorted(set(numbers))


@pytest.mark.parametrize(
    "column", [["1", "1.0", "+1", "NA", "2.50"], ["1/2/2024", "01/02/2024"], ["Yes", "Yes."], ["0.50", "1,000.0"]]
)
def test_text_is_chosen_before_any_parsing(read, column):
    assert texts(read(column, ImportOptions(kinds={"x": "text"}))) == column


def test_chosen_categories_keep_their_spelling_and_the_order_of_their_numbers(read):
    options = ImportOptions(kinds={"x": "categorical"}, missing_codes=("99",))
    variable = read(["10.50", "-2.50", "NA", "99.00", "0.5", "0.25"], options)
    assert variable.categories == ("-2.50", "0.25", "0.5", "10.50", "99.00")
    assert (variable.counts[-1], missing_names(variable)) == (1, ["99.00"])


def test_items_can_be_made_numeric_but_mixed_currencies_cannot(read):
    numeric = ImportOptions(kinds={"x": "numeric"})
    assert read(CODES["items"], numeric).numbers().tolist() == [1.1, 1.1, 1.2, 2.1]
    with pytest.raises(UserError, match="one unit"):
        read(CURRENCIES, numeric)


@pytest.mark.parametrize(
    "first",
    [
        [["---", "---"], ["---", "+++"]],
        [["0", "+"], ["---", "---"], ["+++", "---"]],
        [["---", "---"], ["--", "++"]],
        [["---", ""]],
    ],
)
def test_respondents_who_answer_with_dashes_are_kept(first):
    table = [["bus", "tram"], *first, *[["0", "+"], ["+", "0"]] * 5]
    assert cells(read_pasted(written(table))) == table


def test_a_ruled_line_is_left_out_with_a_note_and_can_be_kept():
    text = "bus,tram\n---,---\nyes,no\nno,no\n"
    assert read_pasted(text).rows == 2 and "ruled line" in read_pasted(text).notes[0]
    assert read_pasted(text, ImportOptions(keep_footer=True)).rows == 3
