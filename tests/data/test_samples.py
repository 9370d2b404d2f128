import json
import re
from pathlib import Path

import pytest

from mcadesk.data.description import describe, describe_text
from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.reading import read_dataset
from mcadesk.errors import UserError
from mcadesk.progress import Cancelled

FILES = Path(__file__).parents[1] / "fixtures" / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [name for name in EXPECTED if "rows" in EXPECTED[name]])
def test_file_is_read_as_other_programs_read_it(name):
    dataset = read_dataset(FILES / name)
    found, expected = describe(dataset), EXPECTED[name]
    for key in ("rows", "columns", "weight"):
        assert found.get(key) == expected.get(key)
    for variable, entry in expected["variables"].items():
        for key, value in {"declared_missing": [], **entry}.items():
            assert json.dumps(found["variables"][variable].get(key, [])) == json.dumps(value), (variable, key)
        assert variable in describe_text(dataset)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "mention" in EXPECTED[name]])
def test_doubt_is_told(name):
    try:
        told = " ".join(read_dataset(FILES / name).notes)
    except UserError as error:
        told = str(error)
    assert re.search(EXPECTED[name]["mention"], told.replace(name, ""), re.IGNORECASE)


def test_merged_cells_are_filled_unless_declined():
    assert read_dataset(FILES / "merged_cells.xlsx")["school"].counts.tolist() == [10, 10, 10, 0]
    assert read_dataset(FILES / "merged_cells.xlsx", ImportOptions(fill_merged=False))["school"].counts[-1] == 27


def test_total_is_left_out_unless_kept():
    assert read_dataset(FILES / "totals_row.xlsx").rows == 30
    assert read_dataset(FILES / "totals_row.xlsx", ImportOptions(keep_footer=True)).rows == 31


def test_mistyped_sheet_suggests_the_nearest():
    with pytest.raises(UserError, match="Did you mean “Wave 2”"):
        read_dataset(FILES / "several_sheets.xlsx", ImportOptions(sheet="wave2"))


@pytest.mark.parametrize("name", ["title_rows.csv", "cell_types.xlsx", "spss_weight_by.sav"])
def test_reading_can_be_cancelled(name):
    def cancel_halfway(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_dataset(FILES / name, progress=cancel_halfway)
