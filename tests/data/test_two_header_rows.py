"""Questions above their items give names of the form `Question [Item]`."""

import openpyxl
import pytest

from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.reading import read_dataset, read_pasted

CASES = [f"{700 + n},{['Yes', 'No'][n % 2]},{n % 3 + 1},{n % 4 + 1},{n % 2 + 1}" for n in range(24)]
NAMES = ("ID", "Birds?", "Liked? [Ponds]", "Liked? [Dunes]", "Liked? [Woods]")


def read(*lines, **options):
    return read_pasted("\n".join(lines), ImportOptions(**options))


@pytest.mark.parametrize(
    "header",
    [
        ("ID,Birds?,Liked?,,", ",Response,Ponds,Dunes,Woods"),
        ("ID,Birds?,Liked?,,", ",,Ponds,Dunes,Woods"),
        ("ID,Birds?,Liked?,Unnamed: 3,Unnamed: 4", ",Réponse,Ponds,Dunes,Woods"),
        ("ID,Birds?,Liked?,...4,...5", ",Open-Ended Response,Ponds,Dunes,Woods"),
        ("ID,Birds?,Liked?,Liked?,Liked?", "Unnamed: 0_level_1,Unnamed: 1_level_1,Ponds,Dunes,Woods"),
        ("Our survey,,,,", "ID,Birds?,Liked?,,", ",Response,Ponds,Dunes,Woods"),
    ],
)
def test_the_question_is_carried_over_its_items(header):
    dataset = read(*header, *CASES)
    assert (dataset.names, dataset.rows) == (NAMES, 24)
    assert not any(variable.label for variable in dataset)


def test_merged_cells(tmp_path):
    book = openpyxl.Workbook()
    for line in ["ID,Birds?,Liked?,,", ",,Ponds,Dunes,Woods", *CASES]:
        book.active.append(line.split(","))
    for block in ("A1:A2", "B1:B2", "C1:E1"):
        book.active.merge_cells(block)
    book.save(tmp_path / "merged.xlsx")
    dataset = read_dataset(tmp_path / "merged.xlsx")
    assert (dataset.names, dataset.rows) == (NAMES, 24)


def test_a_row_of_nothing_but_response_is_no_case():
    dataset = read("ID,a,b,c,d", ",Response,Response,Response,Response", *CASES)
    assert (dataset.names, dataset.rows) == (("ID", "a", "b", "c", "d"), 24)


def test_ticks_repeat_their_item():
    cases = [f"{n}," + ",".join(w * (n % 3 == i) for i, w in enumerate(["Bus", "Tram", "Van"])) for n in range(12)]
    dataset = read("ID,Rides,,", ",Bus,Tram,Van", *cases)
    assert (dataset.names, dataset.rows) == (("ID", "Rides [Bus]", "Rides [Tram]", "Rides [Van]"), 12)


def test_a_first_case_under_an_unnamed_column_stays():
    assert read("ID,Birds?,Liked?,,", *CASES).rows == 24


def test_a_title_is_no_question():
    assert read("Our survey,,,,", "ID,a,b,c,d", *CASES).names == ("ID", "a", "b", "c", "d")


def test_a_row_of_types_is_no_case():
    assert read("ID,a,b,c,d", "integer,string,integer,integer,integer", *CASES).rows == 24


def test_the_second_row_can_be_kept():
    assert read("ID,a,b,c,d", ",Response,Response,Response,Response", *CASES, label_row=False).rows == 25
