"""Short names read naturally, agree within a battery, and are never alike."""

from dataclasses import replace

import numpy as np
import pytest

from mcadesk.codebook.naming import distinct_short_names, items_of
from mcadesk.codebook.short_names import shortened
from mcadesk.codebook.wordings import wording_of
from mcadesk.data.vocabulary import words_of
from tests.codebook.columns import codebook_of, dataset_of, drawn, first_analysis


@pytest.mark.parametrize(
    ("language", "wording", "short"),
    [
        ("en", "Do you ever smoke cigarettes?", "Smoke cigarettes"),
        ("en", "How tall are you?", "How tall are you"),
        ("en", "In general, is it rude to bring a baby on a plane?", "Rude to bring a baby on a plane"),
        ("en", "What is your main source of news? (Select only one of the options)", "Main source of news"),
        ("en", "Attendance [2 of 2]", "Attendance [2 of 2]"),
        ("en", ".NET", ".NET"),
        ("fr", "Quel est votre régime alimentaire ?", "Régime alimentaire"),
        (
            "fr",
            "Je suis prêt à payer plus cher pour des produits qui durent",
            "Je suis prêt à payer plus cher pour des produits qui durent",
        ),
        (
            "en",
            "Regular hand washing is an effective protection measure against COVID-19 infection",
            "Regular hand washing… effective protection measure…",
        ),
        (
            "de",
            "Nie zu denken, dass sie mehr Ansehen oder Anerkennung als andere verdient",
            "Nie zu denken… mehr Ansehen oder Anerkennung…",
        ),
        ("fr", "Sur une échelle de 1 à 5, à quel point aimez-vous cuisiner ?", "Aimez-vous cuisiner"),
        ("es", "¿Cuál es tu lugar de origen?", "Lugar de origen"),
        ("nl", "Wat is je favoriete artiest?", "Favoriete artiest"),
    ],
)
def test_a_wording_is_shortened_to_an_intact_phrase(language, wording, short):
    assert shortened(wording, language) == short


@pytest.mark.parametrize(
    "wording",
    [
        "People who earn a very large salary should not pay more tax than others",
        "People who have lived in this country for more than twenty years should not pay more tax",
    ],
)
def test_a_negation_survives(wording):
    assert "should not pay" in shortened(wording, "en")


@pytest.mark.parametrize(
    ("name", "label", "wording"),
    [
        ("Q1a", "Q1a Watch TV", "Watch TV"),
        ("Q40", "SEX R: sex", "Sex"),
        ("Q61", "INCOME Family income", "Family income"),
        ("SEX", "Sex of Respondent", "Sex of Respondent"),
        ("EA_SVC_A", "EA-SVC-A. Réseau électrique", "Réseau électrique"),
        ("v1", "NHS Trust rating", "NHS Trust rating"),
        ("12. Do you cook?", "", "Do you cook?"),
        ("grp_consent/farm/feed_type", "", "feed_type"),
    ],
)
def test_numbers_and_codes_are_no_part_of_a_wording(name, label, wording):
    assert wording_of(replace(dataset_of({name: ["a", "b"]})[name], label=label)) == wording


@pytest.mark.parametrize(
    ("wordings", "items"),
    [
        (["How often? [Cinema]", "How often? [Opera]"], ["Cinema", "Opera"]),
        (["confidence in banks", "confidence in press", "confidence in military"], ["banks", "press", "military"]),
        (
            ["confidence in banks", "confidence in press", "confidence in army", "confid. in courts"],
            ["banks", "press", "army", "courts"],
        ),
        (
            ["Frequency of activities: Watch TV", "Frequency of pastimes: Read", "Frequency of pastimes: Shop"],
            ["Watch TV", "Read", "Shop"],
        ),
        (["Air pollution by cars", "Air pollution by industry", "Pesticides"], None),
    ],
)
def test_a_battery_loses_its_stem(wordings, items):
    assert items_of(wordings)[1] == (items or wordings)


def test_names_that_would_be_alike_keep_what_tells_them_apart():
    start = "Rude to ask someone to switch seats with you in order to be closer to "
    items = {"a": start + "friends", "b": start + "family", "c": "Price", "d": "Price"}
    names = distinct_short_names(items, {"c": "Shops", "d": "Cafés"}, "en")
    assert names["a"].endswith("friends") and names["b"].endswith("family")
    assert (names["c"], names["d"]) == ("Price (Shops)", "Price (Cafés)")


@pytest.mark.parametrize(
    ("wording", "answers", "short"),
    [
        ("Quel âge avez-vous ?", ["18-29", "30-44", "45-60"], "Âge"),
        ("Vous êtes :", ["Un homme", "Une femme"], "Sexe"),
        ("How old are you?", ["18-29", "30-44", "45-60"], "Age"),
        ("Wie alt sind Sie?", ["18-29", "30-44", "45-60"], "Alter"),
        ("¿Cuántos años tienes?", ["18-29", "30-44", "45-60"], "Edad"),
        ("Сколько вам лет?", ["18-29", "30-44", "45-60"], "Возраст"),
    ],
)
def test_a_background_question_takes_a_plain_name(wording, answers, short):
    entry = codebook_of({wording: drawn(answers)}).entry(wording)
    assert (entry.purpose, entry.short) == ("background", short)


@pytest.mark.parametrize(
    ("language", "wording", "kept", "dropped"),
    [
        ("en", "Under normal circumstances, does a landlord owe any courtesy to tenants?", "landlord", "normal"),
        ("en", "If you happen to travel abroad this year, which insurance will you buy?", "insurance", "happen"),
        ("en", "Which sports do you practise? Please select all of those that apply to you.", "sports", "select"),
        ("fr", "Avant votre arrivée, diriez-vous que vous aviez une bonne connaissance du droit ?", "droit", "arrivée"),
        ("es", "Cuando pienso en lo que me espera durante la semana, me siento agotado", "agotado", "Cuando"),
        ("de", "Wie oft haben Sie das Gefühl, dass Sie im Büro eine ungerechte Behandlung erleben?", "gerecht", "oft"),
    ],
)
def test_a_long_question_keeps_its_subject_and_loses_its_frame(language, wording, kept, dropped):
    short = shortened(wording, language)
    assert kept in short and dropped not in short and len(short) <= 59


def test_a_short_name_is_made_of_the_words_of_its_wording_in_their_order():
    random = np.random.default_rng(0)
    words = [
        "the",
        "of",
        "not",
        "think",
        "rent,",
        "wages",
        "pensions",
        "if",
        "you",
        "doctors?",
        "often",
        "never",
        "hospital",
        "(remark)",
        "schools:",
        "tax",
    ]
    for _ in range(200):
        wording = " ".join(random.choice(words, random.integers(1, 90)))
        short, rest = shortened(wording, "en"), iter(words_of(wording))
        assert 0 < len(short) <= 59 and all(word in rest for word in words_of(short))


@pytest.mark.parametrize(
    ("name", "wording"),
    [
        ("(MBI) I feel drained by my work with people", "I feel drained by my work with people"),
        ("(Very) young people should have a say in it", "(Very) young people should have a say in it"),
        ("🚲 **Do you cycle?** *", "Do you cycle?"),
        ("[The police] How far do you trust these?", "How far do you trust these? [The police]"),
        ("6-1.Where were you born?", "Where were you born?"),
        ("Question 3: Do you cook?", "Do you cook?"),
        ("Episode 3: The return", "Episode 3: The return"),
        ("How.often.do.you.go.to.the.cinema.", "How often do you go to the cinema"),
        ("How good is ${q://QID1/Choice}?", "How good is …?"),
    ],
)
def test_tags_and_piped_text_are_no_part_of_a_wording(name, wording):
    assert wording_of(dataset_of({name: ["a", "b"]})[name]) == wording


def test_an_option_of_two_lists_is_tagged_in_both():
    lists = {
        f"{stem}?": drawn(["Price", "Taste", "Price;Taste", "Size;Price", "Size"], seed=len(stem))
        for stem in ("Tea", "Coffee")
    }
    recipe = first_analysis(lists).recipe
    assert {"Price (Tea)", "Price (Coffee)"} < {recipe.codebook.entry(name).short for name in recipe.active}
