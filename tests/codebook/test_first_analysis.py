"""The roles that are proposed, on questionnaires with one difficulty each and on random tables."""

import numpy as np
import pandas as pd
import pytest

from mcadesk.project.opening import open_project
from tests.codebook.columns import AGREE, battery, codebook_of, drawn, first_analysis


def test_a_filter_question_is_not_active():
    flies, questions = drawn(["Yes", "Yes", "No"]), battery("On board", 6)
    skipped = {name: np.where(flies == "Yes", answers, None) for name, answers in questions.items()}
    proposal = first_analysis({"Do you fly?": flies, **skipped})
    assert proposal.recipe.active == tuple(questions)
    assert proposal.passed_over == {"Do you fly?": "decides who was asked the others"}
    assert proposal.lines[0] == "Leave “Fly” unused (decides who was asked the others)."


def test_questions_put_to_different_people_are_not_in_one_map():
    first = np.arange(300) < 160
    one = {name: np.where(first, answers, None) for name, answers in battery("Version A", 4).items()}
    other = {name: np.where(first, None, answers) for name, answers in battery("Version B", 4, seed=1).items()}
    proposal = first_analysis(one | other)
    assert proposal.recipe.active == tuple(one)
    assert proposal.passed_over == dict.fromkeys(other, "asked of other people")


def test_a_question_that_few_answered_is_left_out_as_such():
    pet = np.where(np.arange(300) % 3, None, drawn(["cat", "dog", "fish"]))
    assert first_analysis(battery("Trust", 6) | {"pet": pet}).passed_over == {"pet": "few answered"}


def test_facts_that_everyone_gave_are_not_said_to_be_poorly_answered():
    kinds = ["oak", "ash", "elm", "yew"]
    facts = {f"Which tree is at gate {name}?": drawn(kinds, seed=n) for n, name in enumerate("ABCDEFGHI")}
    facts = {name: np.char.add(answers.astype(str), name[-2]) for name, answers in facts.items()}
    proposal = first_analysis(battery("Trust", 15) | battery("Fear", 15, seed=20) | facts)
    assert len(proposal.recipe.active) == 30
    assert list(proposal.passed_over.values()) == ["asks for a fact, unlike the others"]


def test_a_wide_file_gets_its_best_answered_battery_and_is_told_so():
    columns = {}
    for seed in range(5):
        asked = np.random.default_rng(seed).random(300) < 0.7
        columns |= {n: np.where(asked, a, None) for n, a in battery(f"Theme {seed}", 9, seed=seed).items()}
    proposal = first_analysis(columns | (best := battery("Trust", 8, seed=9)))
    assert proposal.recipe.active == tuple(best)
    assert "“Trust”" in proposal.note


def test_a_battery_whose_axis_comes_from_a_few_people_is_passed_over():
    spoilt = {f"Outings [Item {n}]": drawn(AGREE[1:], seed=n) for n in range(30)}
    for answers in spoilt.values():
        answers[:4] = AGREE[0]
    assert first_analysis(spoilt | (sound := battery("Trust", 12))).recipe.active == tuple(sound)


def test_the_respondents_own_background_comes_first():
    others = [
        f"{trait} of {person}"
        for trait in ("Education", "Income", "Region")
        for person in ("mother", "father", "spouse")
    ]
    own = ["Sex", "Age", "Education", "Income", "Region"]
    columns = {
        name: drawn([f"{name} {letter}" for letter in "abc"], seed=seed) for seed, name in enumerate(others + own)
    }
    assert first_analysis(battery("Trust", 4) | columns).recipe.supplementary == tuple(own)


@pytest.mark.parametrize("trait", ["Geschlecht", "edu"])
def test_background_is_no_item_of_the_battery_whose_codes_it_shares(trait):
    columns = {name: drawn([1, 2, 3], seed=seed) for seed, name in enumerate(["Ballon", "Strand", "Hund", trait])}
    recipe = first_analysis(columns).recipe
    assert (recipe.active, recipe.supplementary) == (("Ballon", "Strand", "Hund"), (trait,))


def test_an_opinion_about_income_is_no_background():
    assert codebook_of({"Income is unfair": drawn(AGREE)}).entry("Income is unfair").purpose == "question"


def test_one_word_among_numbers_does_not_make_them_free_text(tmp_path):
    income = ["about 1800", *(f"{amount:.2f}" for amount in np.linspace(700, 3500, 299))]
    pd.DataFrame(battery("Trust", 4) | {"income": income}).to_csv(tmp_path / "survey.csv", index=False)
    assert open_project(tmp_path / "survey.csv").results().recipe.quantitative == ("income",)


def test_a_recoded_copy_is_left_out():
    columns, pet = battery("Trust", 4), drawn(["cat", "dog", "fish"])
    codes = [{"cat": 3, "dog": 1, "fish": 2}[answer] for answer in pet]
    proposal = first_analysis(columns | {"pet": pet, "pet code": codes})
    assert (proposal.recipe.active, proposal.passed_over) == (
        (*columns, "pet"),
        {"pet code": "repeats another variable"},
    )


def test_a_rare_answer_that_recurs_is_passive_but_a_rare_step_is_not():
    columns = battery("Measures", 4, answers=["Necessary", "Unnecessary"]) | {"Mood": drawn(AGREE[1:])}
    for name, answers in columns.items():
        answers[:9] = AGREE[0] if name == "Mood" else "Translation error"
    passive = first_analysis(columns).recipe.passive
    assert passive == dict.fromkeys(list(columns)[:4], ("Translation error",))


POOLS = [
    AGREE, ["Yes", None], ["Oui", "Non", "Je ne sais pas"], [1, 2, 3, -9], [0.5, 1e9, None], [None], ["same"],
    ["a;b", "b;c", "a", "c", "a;c", None], ["-", "?", "[", "()", "…"], ["< 5", "5-9", "10+"], ["男", "女"], [0, 1],
]  # fmt: skip
NAMES = [
    "Q{}",
    "Trust [{}]",
    "[{}]",
    "Age {}",
    "{}",
    "a_b/{}/",
    "? {} ?",
    "Do you {}",
    "no " * 30 + "{}",
    "x" * 90 + "{}",
]


@pytest.mark.parametrize("seed", range(20))
def test_any_table_gets_a_proposal_that_the_order_of_its_rows_does_not_change(seed):
    random = np.random.default_rng(seed)
    rows, columns = random.choice([3, 12, 80]), {}
    for block in range(random.integers(1, 16)):
        pool, name = POOLS[random.integers(len(POOLS))], NAMES[random.integers(len(NAMES))]
        for item in range(random.integers(1, 12)):
            columns[name.format(20 * block + item)] = drawn(pool, rows, random.integers(10**6))
    frame = pd.DataFrame(columns)
    proposal = first_analysis(frame)
    assert proposal == first_analysis(frame.sample(frac=1, random_state=seed).reset_index(drop=True))
    assert len(proposal.recipe.active) <= 40
    entries = proposal.recipe.codebook.variables
    shorts = [entry.short for entry in entries.values() if entry.short]
    assert len(set(shorts)) == len(shorts)
