"""Codes, scales, lists and rows that are easily misread."""

from itertools import permutations

import numpy as np
import pytest

from mcadesk.codebook.non_response import is_non_response_wording, likely_missing_codes
from mcadesk.codebook.scales import ordered
from mcadesk.codebook.ticks import tick_list
from mcadesk.data.dataset import Variable
from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.reading import read_pasted
from mcadesk.data.weights import suggested_weight, weight_candidates
from mcadesk.errors import UserError
from mcadesk.study.pipeline.prepared import Prepared
from tests.codebook.columns import AGREE, battery, codebook_of, dataset_of, drawn, first_analysis


@pytest.mark.parametrize(
    ("answers", "absent"),
    [
        ([*AGREE, "-99"], ("-99",)),
        (["Yes", "No", "0"], ("0",)),
        (["0", "A few", "Many"], ()),
        (["0", "1-2", "3-5", "More"], ()),
    ],
)
def test_a_code_among_words_is_non_response(answers, absent):
    assert codebook_of({"Question": drawn(answers)}).entry("Question").non_response == absent


def test_non_response_may_come_with_an_explanation():
    assert is_non_response_wording("N/A - skip, I have not met this.") and not is_non_response_wording(
        "No - I have not met this."
    )


@pytest.mark.parametrize("answer", ["DK - Denmark", "NC - New Caledonia", "Rifiuti"])
def test_a_country_and_a_subject_are_answers(answer):
    assert not is_non_response_wording(answer)


def test_a_numbered_list_of_a_whole_battery_is_a_scale_in_any_words():
    steps = ("(0) Breeze", "(1) Gust", "(2) Gale", "(3) Storm")
    assert codebook_of(battery("Wind", 4, answers=steps)).entry("Wind [Item 0]").order == steps


@pytest.mark.parametrize(
    "steps",
    [
        ("a) Always correct", "b) Mostly correct", "c) Sometimes wrong", "d) Often wrong"),
        ("a) Very polite", "b) Polite", "c) Curt", "d) Rude"),
    ],
)
def test_lettered_words_of_degree_keep_their_letters_order(steps):
    assert ordered(steps) in (steps, steps[::-1])


@pytest.mark.parametrize("cell", ["['{}', '{}']", 'c("{}", "{}")'])
def test_a_list_that_a_program_printed_is_split_into_its_options(cell):
    cells = [cell.format(*pair) for pair in (("bus", "tram"), ("tram", "bike"), ("bike", "bus"))]
    made = first_analysis({"Travel": drawn([*cells, "bus", "bike"])}).recipe.derive
    assert {each.option for each in made.values()} == {"bus", "tram", "bike"}


def test_a_scale_that_only_uses_its_top_keeps_its_stray_code_apart():
    assert codebook_of({"Mark": drawn([8, 9, 10, -9])}).entry("Mark").non_response == ("-9",)


@pytest.mark.parametrize(
    "cells",
    [
        [";".join(order) for order in permutations(("Pay", "Hours", "Place", "Team"))],
        [f'[{{"label":"{a}/ {b}","value":"{b}/ {a}"}}]' for a, b in permutations(("Pay", "Hours", "Place"), 2)],
    ],
)
def test_a_ranking_or_a_record_in_one_cell_is_no_list_of_ticks(cells):
    assert tick_list(dataset_of({"Wishes": drawn(cells)})["Wishes"]) is None


@pytest.mark.parametrize(
    "line",
    [
        "Gar nicht|ca. 1 x pro Jahr|ca. 1 x pro Monat|mehrmals pro Monat",
        "Never|Less than once a week, but at least once a month|At least once a week, but not every day|Every day",
    ],
)
def test_a_frequency_is_read_by_its_first_clause_and_its_x(line):
    assert ordered(tuple(sorted(steps := line.split("|")))) == tuple(steps)


def test_a_row_of_wordings_is_no_case_though_a_looped_block_repeats_them():
    wordings = [f"How was step {n}?" for n in range(12)] * 3
    rows = [[f"Q{n}" for n in range(36)], wordings, *([str((row * n) % 5) for n in range(36)] for row in range(30))]
    assert read_pasted("\n".join(map("\t".join, rows))).rows == 30


def test_one_column_is_no_contingency_table():
    with pytest.raises(UserError):
        read_pasted("a\nb\nc\nd\n", ImportOptions(layout="contingency"))


def test_a_huge_number_hides_no_stray_code():
    assert likely_missing_codes(dataset_of({"Sum": [1.0, 2.0, 1.7e308, -9.0]})["Sum"]) == ("-9",)


@pytest.mark.parametrize("gap", [np.nan, 999])
def test_a_weight_with_gaps_is_pointed_out_and_not_used(gap):
    weights = np.random.default_rng(0).uniform(0.5, 1.5, 300)
    assert suggested_weight(dataset_of({"sampling weight": weights})).name == "sampling weight"
    weights[:5] = gap
    dataset = dataset_of({"sampling weight": weights})
    assert suggested_weight(dataset) is None and weight_candidates(dataset)


def test_a_negative_step_of_a_battery_is_no_code_where_its_neighbour_is_unused():
    columns = {"feel_1": drawn([-2, -1, 0, 1, 2]), "feel_2": drawn([-1, 0, 1, 2, 4], seed=1)}
    assert not codebook_of(columns).entry("feel_2").non_response


def test_items_that_all_answered_alike_are_no_boxes():
    columns = {f"Q7.{n}": drawn([2, None] if n in (3, 4) else [1, 2, 3, None], seed=n) for n in range(1, 8)}
    assert not any(each.ticks for each in codebook_of(columns).batteries)


def test_amounts_with_a_unit_are_no_lists_of_codes():
    rows = ["Length,Kind", *(f'"{cell} m",{kind}' for cell in ("1,2", "2,3", "1,3", "1", "2") for kind in "ab")]
    assert read_pasted("\n".join(rows)).rows == 10


def test_a_blank_is_no_answer_for_those_whom_a_filter_sent_past_the_boxes():
    aware = drawn(["Yes", "Yes", "No"])
    boxes = {f"Heard from [{n}]": np.where(aware == "Yes", drawn(["x", None], seed=n + 1), None) for n in range(4)}
    columns = {"Are you aware of it?": aware} | boxes | battery("Trust", 3)
    box = Prepared(dataset_of(columns), first_analysis(columns).recipe).variable("Heard from [0]")
    assert (box.codes[aware == "No"] < 0).all() and box.answered_count > 150


@pytest.mark.parametrize(
    ("labels", "absent"),
    [(("", "Owns one", "Owned one"), ("0",)), (("0", "Once", "Twice"), ()), (("", "1 child", "2 or more"), ())],
)
def test_a_zero_that_is_labelled_or_starts_a_count_is_an_answer(labels, absent):
    codes = (np.arange(30) % 3).astype(np.int8)
    assert likely_missing_codes(Variable("q", codes, np.arange(3.0), value_labels=labels)) == absent
