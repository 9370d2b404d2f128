"""A file that is sorted, typed or filtered in another way gives the first analysis of the clean one."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import mcadesk
from mcadesk.data.layout.dates import written_dates

ITEMS = [
    f"Statement about {topic}" for topic in ("tax", "schools", "police", "trade", "climate", "rents", "pay", "art")
]
MODES = ["Bus", "Tram", "Bike", "Car", "Train"]


def survey(rows=400):
    random = np.random.default_rng(0)
    traits = random.normal(size=(rows, 2))
    frame = pd.DataFrame({"Gender": random.choice(["Male", "Female"], rows), "Age": random.integers(18, 80, rows)})
    for k, item in enumerate(ITEMS):
        frame[item] = 1 + np.digitize(traits[:, k % 2] + random.normal(size=rows), [-1.2, -0.4, 0.4, 1.2])
    return frame.astype(object), random


@pytest.fixture
def opened(tmp_path):
    def results(frame, separator=",", **keys):
        frame.to_csv(tmp_path / "survey.csv", index=False, sep=separator)
        return mcadesk.analyse(tmp_path / "survey.csv", **keys).results

    return results


def assert_alike(first, second):
    assert set(first.recipe.active) == set(second.recipe.active)
    assert first.eigenvalues == approx(second.eigenvalues)


def test_a_long_file_sorted_by_one_question_keeps_it(opened):
    frame, random = survey(5000)
    frame["Likes opera"] = random.choice(["Yes", "No"], 5000)
    assert_alike(opened(frame.sort_values("Likes opera")), opened(frame))


@pytest.mark.parametrize("word", ["Not applicable", "Agree"])
def test_people_at_the_end_who_answered_in_words_are_no_workings(opened, word):
    frame, _ = survey()
    frame.loc[340:, ITEMS[:6]] = word
    assert opened(frame).dataset.rows == 400


def test_rows_that_are_filtered_out_or_weigh_nothing_decide_no_role(opened):
    frame, _ = survey(600)
    frame["wave"] = np.repeat([1, 2], [450, 150])
    frame.loc[450:, ITEMS[:2]] = None
    alone = opened(frame[450:])
    assert_alike(opened(frame, filter={"wave": ["2"]}), alone)
    assert_alike(opened(frame.drop(columns="wave").assign(w=frame.wave - 1), weight="w"), alone)


def test_a_table_of_counts_is_judged_by_its_people(opened):
    random = np.random.default_rng(2)
    trait = random.normal(size=(3000, 1))
    frame = pd.DataFrame(
        np.where(trait + random.normal(size=(3000, 3)) > 0, "Yes", "No"), columns=["Smokes", "Drinks", "Bets"]
    )
    frame["Steals"] = np.where(random.random(3000) < 0.008, "Yes", "No")
    frame["Pet"] = random.choice(["Cat", "Dog", "Fish", "Snake"], 3000, p=[0.4, 0.4, 0.197, 0.003])
    table = frame.value_counts().rename("Freq").reset_index()
    assert_alike(opened(table.assign(Percent=(table.Freq / 30).round().astype(int))), opened(frame))


@pytest.mark.parametrize("layout", ["boxes", "list", "one of them"])
def test_ticks_are_read_in_any_letter_case(opened, layout):
    frame, random = survey()
    ticks, columns = random.random((400, 5)) < 0.4, [f"Transport [{mode}]" for mode in MODES]
    if layout == "list":
        frame[columns := ["Transport"]] = [[";".join(np.compress(row, MODES))] for row in ticks]
    elif layout == "boxes":
        frame[columns] = np.where(ticks, "X", "")
    else:
        frame[columns] = np.where(np.eye(5)[random.integers(5, size=400)], "Yes", "No")
    typed = frame.copy()
    typed.loc[::7, columns] = frame.loc[::7, columns].map(str.lower)
    assert len(opened(frame).recipe.derive) == {"boxes": 0, "list": 5, "one of them": 1}[layout]
    assert_alike(opened(typed), opened(frame))


@pytest.mark.parametrize("mark", ".,")
def test_a_mark_of_thousands_is_known_by_the_hundreds_beside_it(opened, mark):
    frame, random = survey()
    incomes = np.exp(random.normal(7, 0.6, 400)).astype(int)
    written = [f"{income:,}".replace(",", mark) for income in incomes]
    assert opened(frame.assign(Income=written), ";").dataset["Income"].numbers() == approx(incomes)


@pytest.mark.parametrize("spelling", ["padded", "some in words"])
def test_a_code_for_no_answer_is_known_however_the_column_is_typed(opened, spelling):
    frame, random = survey()
    frame[ITEMS] = frame[ITEMS].mask(random.random((400, 8)) < 0.06, 9)
    typed = frame.copy()
    if spelling == "padded":
        typed[ITEMS] = frame[ITEMS].map("{:02d}".format)
    else:
        typed[ITEMS] = frame[ITEMS].mask((frame[ITEMS] == 9) & (random.random((400, 8)) < 0.3), "DK")
    assert_alike(opened(typed), opened(frame))


def test_one_leading_zero_is_a_slip(opened):
    frame, _ = survey()
    typed = frame.copy()
    typed.loc[5, [ITEMS[0], "Age"]] = f"0{frame.loc[5, ITEMS[0]]}", "08"
    assert_alike(opened(typed), opened(frame))
    assert opened(typed).dataset["Age"].kind == "numeric"


@pytest.mark.parametrize("spelling", ["%d-%m-%y", "%A, %B %d, %Y", "%a %b %d %Y"])
def test_the_day_of_the_interview_is_a_date(opened, spelling):
    frame, random = survey()
    days = pd.Timestamp("2024-03-10") + pd.to_timedelta(random.integers(9, size=400), "D")
    assert opened(frame.assign(Filled=days.strftime(spelling))).dataset["Filled"].kind == "date"


def test_a_group_that_one_replicate_lacks_keeps_its_test_values(opened):
    frame, random = survey()
    frame["Region"] = ["Isles"] * 5 + ["Mainland"] * 395
    replicates = pd.DataFrame(random.poisson(1, (400, 40)) + np.eye(400, 40), columns=[f"r{k}" for k in range(40)])
    replicates.iloc[:5, 0] = 0
    design = {"replicate_weights": list(replicates), "replicate_kind": "bootstrap"}
    keys = {"active": ITEMS, "supplementary": ["Region"], "weight": "w", "design": design}
    table = mcadesk.analyse(frame.infer_objects().join(replicates).assign(w=1.0), **keys).table("categories")
    assert table.test_value_1.notna().all()


@pytest.mark.parametrize(
    "written", ["5 août 2024", "5 de agosto de 2024", "5. August 2024", "5 Aug 24", "5 августа 2024"]
)
def test_a_month_is_known_in_the_languages_of_the_vocabularies(written):
    assert written_dates([written]) == (["2024-08-05"], False)


def test_another_word_between_numbers_is_no_month():
    assert written_dates(["10 bis 20"]) is None and written_dates(["5 marks 20"]) is None
