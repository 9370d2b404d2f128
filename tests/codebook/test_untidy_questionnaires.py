"""What questionnaires do that a tidy table does not: follow-ups, odd people, loose scales and long wordings."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import mcadesk
from mcadesk.codebook.naming import battery_name, items_of
from mcadesk.codebook.non_response import is_non_response_wording, likely_missing_codes
from mcadesk.codebook.proposing import Questionnaire
from mcadesk.codebook.scales import ordered, steps_of
from mcadesk.codebook.short_names import shortened
from mcadesk.codebook.ticks import tick_list
from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.frames import from_frame
from mcadesk.data.readers.reading import read_pasted
from mcadesk.study.checks import findings
from mcadesk.study.checks.finding import applied
from mcadesk.study.labels import labels_of
from mcadesk.study.proposal.preparations import proposed_analysis
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.results import compute
from tests.codebook.columns import AGREE, battery, codebook_of, dataset_of, drawn, first_analysis


@pytest.mark.parametrize(("choices", "aside"), [({}, [0, 1, 2, 3]), ({"far_out": False}, [])])
def test_a_few_people_who_would_make_an_axis_are_supplementary_unless_declined(choices, aside):
    columns = battery("Outings", 8, answers=AGREE[1:])
    for answers in columns.values():
        answers[:4] = AGREE[0]
    dataset = dataset_of(columns)
    proposal = proposed_analysis(Questionnaire(dataset), Recipe(), {"pooled": False, **choices})
    assert np.flatnonzero(~compute(dataset, proposal.recipe).sample.analysed).tolist() == aside
    assert any("4 people" in line for line in proposal.lines) == bool(aside)


def test_codes_above_whole_wordings_are_names_with_labels_though_one_recurs():
    rows = [f"{n}\t{'ab'[n % 2]}\t{'cd'[n % 3 > 0]}\t{'ef'[n % 5 > 1]}" for n in range(30)]
    header = ["V1\tQ1\tQ1\tQ2", "Response number\tDo you like to cook?\tDo you like to bake?\tDo you like to read?"]
    assert read_pasted("\n".join(header + rows))["Q2"].label == "Do you like to read?"


def test_nobody_is_set_aside_from_a_sound_map():
    assert not first_analysis(battery("Trust", 8)).recipe.supplementary_individuals


def test_an_answer_by_which_the_same_people_pass_over_follow_ups_is_non_response():
    way_out, has_car = "I do not have a car", drawn([True, False]).astype(bool)
    columns = {f"Car {n}": np.where(has_car, drawn(["Red", "Blue"], seed=n), way_out) for n in (1, 2)}
    columns |= {f"Trip {n}": drawn(["Bus", "Train", "I do not go there"], seed=n) for n in (3, 4)}
    codebook = codebook_of(columns)
    assert [codebook.entry(name).non_response for name in columns] == [(way_out,), (way_out,), (), ()]


def test_the_boxes_for_none_and_other_are_not_active():
    cells = ["Bus", "Bus;Tram", "Tram;Bike", "Bike", "None", "Bus;Other (please specify)", "Tram"]
    assert set(first_analysis({"Travel": drawn(cells)}).recipe.active) == {
        f"Travel [{option}]" for option in ("Bus", "Tram", "Bike")
    }


def test_a_question_with_one_answer_and_many_slips_is_not_active():
    typed, questions = np.array(["ok"] * 285 + ["OK!"] * 5 + ["okk"] * 5 + ["k"] * 5), battery("Trust", 4)
    assert first_analysis({"Type it": typed, **questions}).recipe.active == tuple(questions)


def test_a_sentence_with_a_comma_is_one_option():
    cells = ["Yes, at home", "Yes, at work", "Yes, at home, Yes, at work", "Yes, at work, Yes, outdoors"]
    found = tick_list(dataset_of({"q": drawn([*cells, "Yes, outdoors", "No, never"])})["q"])
    assert set(found.options) == {"Yes, at home", "Yes, at work", "Yes, outdoors", "No, never"}


@pytest.mark.parametrize(
    "line",
    [
        "1–10 h|10–20 h|20-30 h|More than 30",
        "Menos de 6 meses|Entre 6 meses e 1 ano|Mais de 1 ano",
        "0-1 années|2-3 années|4-5 années|8+ années",
        "Less than 30 minutes|30 to 1 hour|1 to 2 hours|More than 2 hours",
        "Never|1 day a week|3 days a week|Every day",
        "Non, pas du tout|2|3|4|Oui, tout à fait",
        "Low priority|Moderate priority|High priority|Top priority",
        "Very infrequently|Somewhat infrequently|Occasionally|Somewhat frequently|Very frequently",
    ],
)
def test_a_loosely_worded_scale_is_ordered(line):
    steps = tuple(line.split("|"))
    assert ordered(steps[::-1]) == ordered(tuple(sorted(steps))) == steps


def test_labelled_bands_are_ordered_by_their_amounts_and_not_by_their_codes():
    variable = dataset_of({"q": np.arange(300) % 4})["q"]
    labelled = replace(variable, value_labels=("1 year", "2-3 years", "8+ years", "4-7 years"))
    assert steps_of(labelled) == ("1 year", "2-3 years", "4-7 years", "8+ years")


def test_both_genders_of_an_answer_share_a_place():
    steps = ("Никогда не смотрел", "Никогда не смотрела", "Иногда смотрела", "Всегда смотрел", "Всегда смотрела")
    assert ordered(tuple(sorted(steps))) == steps


def test_non_response_is_told_from_knowing_little():
    assert is_non_response_wording("This question does not apply, because I have never been there")
    assert not any(
        map(is_non_response_wording, ["Je ne connais pas bien", "I don't know much", "u.s. armed forces/n.s."])
    )


@pytest.mark.parametrize(("first", "codes"), [("Awful", ("0",)), ("", ())])
def test_a_zero_below_the_labelled_ends_is_non_response(first, codes):
    variable = dataset_of({"q": np.arange(300) % 8})["q"]
    assert likely_missing_codes(replace(variable, value_labels=("", first, *[""] * 5, "Superb"))) == codes


def test_an_older_qualtrics_export_has_three_header_rows_too():
    header = "Q1,Q2\nYour pet,Your drink\n{'ImportId': 'QID1'},{'ImportId': 'QID2'}\n"
    dataset = read_pasted(header + "cat,tea\ndog,milk\n" * 5)
    assert (dataset.rows, dataset["Q1"].categories) == (10, ("cat", "dog"))


@pytest.mark.parametrize("wording", ["Indicare l'anno di corso", "Hvor mener du at du bor?", "Campus", "condition"])
def test_a_place_or_a_year_of_study_is_background(wording):
    assert codebook_of({wording: drawn(["a", "b", "c"])}).entry(wording).purpose == "background"


def test_questions_with_two_initials_and_the_same_answers_are_a_battery():
    columns = {}
    for seed, name in enumerate(["abany", "abdefect", "abhlth", "abrape"]):
        columns |= {name: drawn(["yes", "no"], seed=seed), f"{name}z": drawn([f"{name} {x}" for x in "abc"])}
    assert [each.variables for each in codebook_of(columns).batteries] == [("abany", "abdefect", "abhlth", "abrape")]


@pytest.mark.parametrize(
    ("wording", "short"),
    [
        ("Share research data, e.g. measurements and the protocols behind them", "Share research data"),
        ("I feel that teachers listen to my views", "Teachers listen to my views"),
        (
            "If it were to be that there is a shortage of doctors in the region next year",
            "Shortage of doctors in the region next year",
        ),
    ],
)
def test_a_short_name_says_something(wording, short):
    assert shortened(wording, "en") == short


def test_a_repeated_question_is_not_named_by_its_number_alone():
    wordings = ["Have you used it at work?", "Have you used it at work? (2)"]
    assert items_of(wordings)[1] == wordings


@pytest.mark.parametrize(
    ("stem", "items", "name"),
    [
        ("confidence in", ["banks", "press"], "confidence in…"),
        ("", ["Handling crime", "Handling prices", "Handling jobs"], "Handling…"),
        (
            "",
            ["foreign aid", "military, armaments, and defense", "highways and bridges"],
            "foreign aid, military, armaments, and defense (+1)",
        ),
        ("", ["Opera", "Ballet", "Circus"], "Opera, Ballet, Circus"),
        ("", ["Q1N1", "Q1N2", "Q2N1", "Q2N2"], "Q1N1 – Q2N2"),
    ],
)
def test_a_battery_is_named_by_what_its_items_share(stem, items, name):
    assert battery_name(stem, items, items, "en") == name


@pytest.mark.parametrize(("name", "first"), [("Imputation_", 0), ("_mi_m", 0), (".imp", 1), ("_Imputation_", 1)])
def test_stacked_imputations_count_each_person_once(name, first):
    people = pd.DataFrame(np.random.default_rng(0).choice([*"abc"], (200, 5)), columns=[*"VWXYZ"])
    stacked = pd.concat(people.assign(**{name: copy}) for copy in range(first, 6))
    results = mcadesk.analyse(stacked).results
    assert results.sample.analysed.sum() == 200 and results.recipe.role(name) == "unused"
    assert results.eigenvalues == pytest.approx(mcadesk.analyse(people).results.eigenvalues)
    chosen = mcadesk.analyse(stacked, active=[*"VWX"]).results
    assert f"{len(stacked) - 200:,} rows are imputed copies" in [finding.title for finding in findings(chosen)]


def test_a_question_called_imp_numbers_no_copies():
    people = pd.DataFrame(np.random.default_rng(0).integers(1, 5, (200, 5)), columns=["imp", *"WXYZ"])
    assert mcadesk.analyse(people).results.sample.analysed.all()


def opinions(rows=300, questions=8):
    random = np.random.default_rng(0)
    steps = np.digitize(random.normal(size=(rows, 1)) + random.normal(size=(rows, questions)), [-0.6, 0.6])
    return pd.DataFrame(np.array(["Disagree", "Neutral", "Agree"])[steps], columns=[f"q{k}" for k in range(questions)])


@pytest.mark.parametrize(
    "answers",
    [
        ["Below 1000", "₦1,000 – ₦3,000", "₦3,001 – ₦5,000", "Above ₦5,000", "₦3,001-₦5,000"] * 20,
        ["Kannada", "Telugu", "Tamil", "Hindi"] * 100 + ["Kannada, Telugu", "Tamil, Telugu"],
        ["2", "3", "4", "Three"] * 25 + ["English, Hindi", "Hindi, Tamil, English", "Hindi, English"] * 2,
    ],
)
def test_amounts_and_a_few_double_answers_are_no_list_of_ticks(answers):
    frame = pd.DataFrame({"question": answers})
    assert tick_list(from_frame(frame)["question"]) is None


def test_codes_of_three_digits_are_still_a_list_of_ticks():
    frame = pd.DataFrame({"question": ["101,102,103", "102,103", "101", "103,101", "102", "101,104"] * 20})
    assert len(tick_list(from_frame(frame, ImportOptions(kinds={"question": "categorical"}))["question"]).options) == 4


def test_two_ticked_letters_are_no_abbreviation():
    assert is_non_response_wording("b.d.") and not is_non_response_wording("b, d")


@pytest.mark.parametrize(("tests", "analysed"), [(5, 300), (100, 200)])
def test_many_test_responses_are_left_out_and_a_few_pointed_out(tests, analysed):
    channel = ["test"] * tests + ["anonymous"] * (300 - tests)
    results = mcadesk.analyse(opinions().assign(Status=0, Progress=100, DistributionChannel=channel)).results
    assert results.sample.analysed.sum() == analysed
    assert ("previews" in [finding.kind for finding in findings(results)]) == (analysed == 300)


def test_people_who_were_screened_out_after_one_question_are_left_out():
    frame = opinions()
    frame.iloc[:140, 1:] = None
    results = mcadesk.analyse(frame).results
    assert "q0" in results.recipe.active and results.sample.analysed.sum() == 160


def test_a_form_with_few_of_the_questions_is_pointed_out_and_can_be_left_out():
    frame = opinions()
    frame.iloc[:140, 3:] = None
    results = mcadesk.analyse(frame, active=list(frame), missing="neutral").results
    (finding,) = [each for each in findings(results) if each.kind == "half_answered"]
    assert finding.title.startswith("47 %")
    assert compute(results.dataset, applied(results.prepared, finding.fixes[0].changes)).sample.analysed.sum() == 160


def test_a_person_with_several_rows_is_one_sampling_unit():
    frame = opinions().assign(sex=np.repeat(np.random.default_rng(0).choice(["Male", "Female"], 60), 5))
    assert mcadesk.analyse(frame.assign(respondent_id=np.arange(300) // 5)).results.recipe.design.units
    assert not mcadesk.analyse(frame.assign(respondent_id=np.arange(300) % 150)).results.recipe.design


def test_a_standard_score_does_not_count_beside_its_source():
    frame = pd.DataFrame(np.random.default_rng(0).normal(50, 9, (200, 5)), columns=[f"scale{k}" for k in range(5)])
    assert mcadesk.analyse(frame.assign(z=(frame.scale0 - 50) / 9)).results.recipe.active_numeric == tuple(frame)


def test_only_the_unclear_answers_of_a_background_variable_carry_its_name():
    frame = opinions().assign(
        religion=["Catholic", "Muslim", "Other"] * 100, ethnicity=["Black", "White", "Asian", "Other"] * 75
    )
    labels = labels_of(mcadesk.analyse(frame).results)
    assert labels["religion", "Catholic"] == "Catholic" and labels["religion", "Other"].casefold() == "religion: other"


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("How often do you do the following?", "How often do you do the following"),
        ("Frequency: ", "Frequency: Run, Swim"),
    ],
)
def test_a_whole_question_does_not_run_into_its_first_item(stem, name):
    assert battery_name(stem, ["Run", "Swim"], ["a", "b"], "en") == name
