"""Missing codes, kinds, weights, contingency tables and data frames."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from mcadesk.codebook.non_response import likely_missing_codes
from mcadesk.data.choices import matching_values
from mcadesk.data.dataset import Variable
from mcadesk.data.description import missing_names
from mcadesk.data.notes import case_variants
from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.frames import from_frame
from mcadesk.data.readers.reading import read_pasted
from mcadesk.data.weights import suggested_weight
from mcadesk.errors import UserError

TEXT = "q1,q2,place\n1,9,North\n2,1,refused\n9,2,South\n"
RANDOM = np.random.default_rng(0)


def column(values):
    return from_frame(pd.DataFrame({"x": values}))["x"]


def test_missing_codes_for_all_variables_or_for_one():
    dataset = read_pasted(TEXT, ImportOptions(missing_codes=("Refused",), missing_by_variable={"q2": ("9",)}))
    assert [missing_names(variable) for variable in dataset] == [[], ["9"], ["refused"]]


def test_number_names_a_code_and_not_the_label_of_a_scale_point():
    scale = Variable("q", np.arange(3), np.array([9.0, 10.0, 11.0]), value_labels=("8", "9", "No idea"))
    assert matching_values(scale, ["9"]) == {0}
    assert matching_values(scale, ["no idea"]) == {2}


def test_columns_kinds_and_row_label():
    dataset = read_pasted(TEXT, ImportOptions(columns=("q2",), row_label="place", kinds={"q2": "numeric"}))
    assert (dataset.names, dataset.row_label, dataset["q2"].kind) == (("q2", "place"), "place", "numeric")


def test_words_cannot_be_made_numeric():
    with pytest.raises(UserError, match="holds no numbers"):
        read_pasted(TEXT, ImportOptions(kinds={"place": "numeric"}))


def test_case_variants_keep_the_commonest_spelling():
    assert case_variants(column(["yes", "Yes", "Yes", "No"])) == {"Yes": ("Yes", "yes")}


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([1, 2, 3, 99], ("99",)),
        ([-9, 1, 2], ("-9",)),
        ([18, 45, 97, 99, 999], ("999",)),
        ([-1, 0, 1], ()),
        ([-2, -1, 0, 1, 2], ()),
        (["yes", "NA", "None"], ("NA",)),
        (["DE", "DK", "FR", "NA", "Refused"], ("Refused",)),
        (["yes", "no", "Don't know"], ("Don't know",)),
    ],
)
def test_likely_missing_codes(values, codes):
    assert likely_missing_codes(column(values)) == codes


@pytest.mark.parametrize(
    ("name", "values", "is_suggested"),
    [
        ("weight", RANDOM.lognormal(0, 0.3, 200), True),
        ("wt", RANDOM.lognormal(8, 0.6, 200), True),
        ("pspwght", RANDOM.lognormal(2, 0.1, 200), True),
        ("weight", RANDOM.normal(70, 12, 200), False),
        ("weight", RANDOM.normal(3300, 500, 200).round(), False),
        ("wt", RANDOM.uniform(1.5, 5.4, 200), False),
        ("score", RANDOM.lognormal(0, 0.3, 200), False),
    ],
)
def test_sampling_weights_are_told_from_those_of_bodies_and_cars(name, values, is_suggested):
    assert bool(suggested_weight(from_frame(pd.DataFrame({name: values})))) == is_suggested


@pytest.mark.parametrize(
    "text",
    [
        ",Blue,Brown\nFair,1200,7\nDark,20,68\n",
        "Blue,Brown\nFair,1200,7\nDark,20,68\n",
        'Table 1\nHair,Blue,Brown,Total\nFair,"1,200",7,"1,207"\nDark,20,68,88\nTotal,"1,220",75,"1,295"\nSource: X\n',
        ";Blue;Brown;All\nFair;1.200;7;1.207\nDark;20;68;88\nAll;1.220;75;1.295\n",
        ",Eyes,\nHair,Blue,Brown\nFair,1200,7\nDark,20,68\n",
    ],
)
def test_contingency_table_with_or_without_totals(text):
    dataset = read_pasted(text, ImportOptions(layout="contingency"))
    assert [[variable.text(row) for variable in dataset] for row in range(dataset.rows)] == [
        ["Fair", "Blue", "1200"],
        ["Fair", "Brown", "7"],
        ["Dark", "Blue", "20"],
        ["Dark", "Brown", "68"],
    ]
    assert dataset.weight == "Count"


def test_contingency_table_refuses_what_is_no_count():
    with pytest.raises(UserError, match="“-3” in row 3"):
        read_pasted(",a,b\nx,1,2\ny,-3,4\n", ImportOptions(layout="contingency"))


def test_frame_keeps_the_order_of_categories_and_tells_true_from_one():
    assert column(pd.Categorical(["low", "high", None], ["low", "high"])).categories == ("low", "high")
    assert column([True, 1, None, "a"]).counts.tolist() == [1, 1, 1, 1]


def test_window_can_start_without_pandas():
    code = "import sys, mcadesk.data.readers.reading, mcadesk.data.weights; print('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "False"
