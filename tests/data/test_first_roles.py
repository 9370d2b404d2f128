"""The weight and the roles that a file gets when every default is accepted."""

import numpy as np
import pandas as pd
import pytest

import mcadesk
from mcadesk.codebook.proposing import Questionnaire
from mcadesk.data.readers.frames import from_frame
from mcadesk.study.checks.finding import applied
from mcadesk.study.checks.weights import unused_weight

ROWS = 400
RANDOM = np.random.default_rng(0)
PEOPLE = pd.DataFrame({name: RANDOM.choice(["yes", "no", "maybe"], ROWS, p=[0.6, 0.3, 0.1]) for name in "abcd"})
PATTERNS = PEOPLE.value_counts().reset_index()


def recipe(frame, **keys):
    return mcadesk.analyse(frame, **keys).results.recipe


@pytest.mark.parametrize("name", ["Freq", "n", "count", "effectif", "weight", "liczba"])
def test_a_table_of_patterns_gives_the_analysis_of_its_people(name, tmp_path):
    table = PATTERNS.rename(columns={"count": name})
    table.to_csv(tmp_path / "table.csv")
    expected = mcadesk.analyse(PEOPLE).table("eigenvalues")["eigenvalue"].tolist()
    for data in (table, tmp_path / "table.csv"):
        analysis = mcadesk.analyse(data)
        assert (analysis.results.recipe.weight, analysis.results.recipe.weight_kind) == (name, "counts")
        assert analysis.table("eigenvalues")["eigenvalue"].tolist() == pytest.approx(expected)


def test_percentages_beside_the_counts_do_not_hide_them():
    assert recipe(PATTERNS.assign(percent=PATTERNS["count"] / 4)).weight == "count"


def test_what_the_user_says_comes_first():
    assert recipe(PATTERNS, weight="").weight == ""
    assert recipe(PATTERNS, weight_kind="survey").weight_kind == "survey"


@pytest.mark.parametrize("questions", [4, 30])
@pytest.mark.parametrize("name", ["frequency", "n", "visits"])
def test_an_answer_of_respondents_is_no_count(name, questions):
    frame = pd.DataFrame(RANDOM.choice(["yes", "no", "maybe"], (ROWS, questions))).add_prefix("q")
    assert recipe(frame.assign(**{name: RANDOM.geometric(0.3, ROWS)})).weight == ""


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("weight", RANDOM.normal(3300, 500, ROWS).round(1)),
        ("weight", RANDOM.normal(3.3, 0.5, ROWS)),
        ("weight", RANDOM.uniform(35, 370, ROWS).round()),
        ("final_weight", RANDOM.normal(75, 10, ROWS)),
    ],
)
def test_a_measurement_is_only_pointed_out_and_one_fix_makes_it_the_weight(name, values):
    results = mcadesk.analyse(PEOPLE.assign(**{name: values})).results
    assert (results.recipe.weight, results.recipe.quantitative) == ("", (name,))
    (finding,) = unused_weight(results)
    fixed = applied(results.prepared, finding.fixes[0].changes)
    assert name in finding.title and (fixed.weight, fixed.quantitative) == (name, ())


def test_unused_counts_are_pointed_out_and_a_weighted_or_plain_file_is_left_alone():
    (finding,) = unused_weight(results := mcadesk.analyse(PATTERNS, active=list("abcd")).results)
    assert applied(results.prepared, finding.fixes[0].changes).weight_kind == "counts"
    assert not [found for data in (PATTERNS, PEOPLE) for found in unused_weight(mcadesk.analyse(data).results)]


def test_counts_with_an_empty_cell_are_pointed_out_but_row_numbers_are_not():
    assert list(unused_weight(mcadesk.analyse(PATTERNS.assign(count=PATTERNS["count"][1:])).results))
    assert not list(unused_weight(mcadesk.analyse(PEOPLE.assign(n=range(ROWS))).results))


def test_a_recipe_without_its_data_says_where_to_put_them(tmp_path):
    (tmp_path / "study.toml").write_text('data = "survey.csv"')
    with pytest.raises(mcadesk.UserError, match=r"needs survey\.csv.*recipe's folder"):
        mcadesk.analyse(tmp_path / "study.toml")


def role(answers, filler=""):
    return recipe(PEOPLE.assign(x=[*answers, *[filler] * (ROWS - len(answers))])).role("x")


@pytest.mark.parametrize("filler", ["", "no", "-99"])
@pytest.mark.parametrize(
    "answers",
    [
        ["falconry", "origami", "curling", "bell ringing"],
        ["ann@example.org", "bo@example.org"] * 6,
        ["write to ann@example.org", *["later"] * 30],
        ["+33 6 12 34 56 78", "06 98 76 54 32", "(555) 123-4567"] * 2,
        ["612345678", "698765432", "711223344"],
        ["https://example.org/ann", "www.example.org/bo"] * 2,
    ],
)
def test_write_ins_and_contact_details_are_unused(answers, filler):
    assert role(answers, filler) == "unused"


@pytest.mark.parametrize("answers", [["falconry"], ["falconry", "origami", "curling", *["none"] * 9]])
def test_a_single_write_in_or_a_few_among_repeated_ones_are_unused(answers):
    assert role(answers) == "unused"


@pytest.mark.parametrize(
    ("answers", "filler"),
    [
        (["bus"] * 20 + ["car"] * 15 + ["boat"], ""),
        (["man"] * 150 + ["agender", "fluid", "queer"], "woman"),
        (["10 000 - 20 000", "1990-1999", "0-10000000"] * 30, ""),
    ],
)
def test_questions_put_to_few_or_with_some_rare_answers_are_not_taken_for_personal_text(answers, filler):
    frame = PEOPLE.assign(x=[*answers, *[filler] * (ROWS - len(answers))])
    assert Questionnaire(from_frame(frame)).codebook.entry("x").purpose in ("question", "background")
