"""Only neighbours of an ordered scale are merged, and a battery is recoded by code."""

from dataclasses import replace

import numpy as np
import pytest

from mcadesk.data.dataset import Dataset, Variable
from mcadesk.study.checks import findings
from mcadesk.study.checks.finding import applied
from mcadesk.study.editing import battery, recoding
from mcadesk.study.editing.scales import scale_of
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import Recipe, Recode
from mcadesk.study.results import compute

OFTEN = ["Daily", "Several times a week", "Several times a month", "Several times a year or less often", "Never"]
AGREE = ["Strongly agree", "Agree", "Disagree", "Strongly disagree"]
MARITAL = ["Married", "Widowed", "Divorced", "Separated", "Never married"]


def column(name, answers, counts=None, codes=None, text=False, missing=()):
    """Labelled codes from 1, or plain text."""
    rows = np.repeat(np.arange(len(answers)), counts or [1000 // len(answers)] * len(answers))
    rows = np.random.default_rng(sum(name.encode())).permutation(np.resize(rows, 1000)).astype(np.int8)
    if text:
        return Variable(name, rows, np.array(answers, dtype=object))
    values = np.array(codes or range(1, len(answers) + 1), dtype=float)
    return Variable(name, rows, values, value_labels=tuple(answers), declared_missing=frozenset(missing))


def prepared(*variables, **recipe):
    others = [column(name, ["yes", "no"]) for name in "yz"]
    names = tuple(variable.name for variable in (*variables, *others))
    return Prepared(Dataset((*variables, *others), 1000), Recipe(active=names, **recipe))


@pytest.mark.parametrize(
    ("variable", "steps"),
    [
        (column("x", OFTEN), OFTEN),
        (column("x", [*AGREE, "Don't know", "Can\u00b4t choose"]), AGREE),
        (column("x", [*AGREE, "Neither"]), AGREE),
        (column("x", [*AGREE, "Too young"], codes=[1, 2, 3, 4, 8]), AGREE),
        (column("x", ["Left", "", "", "", "Right"]), ["Left", "2", "3", "4", "Right"]),
        (column("x", ["Jamais", "Rarement", "Parfois", "Autre"]), ["Jamais", "Rarement", "Parfois"]),
        (column("x", ["18-24", "25-64", "65+", "Under 18"], text=True), ["Under 18", "18-24", "25-64", "65+"]),
        (column("x", ["1. Never", "2. Rarely", "3. Often"], text=True), ["1. Never", "2. Rarely", "3. Often"]),
        (column("x", MARITAL), []),
        (column("x", sorted(AGREE)), AGREE[::-1]),
        (column("x", sorted(OFTEN), text=True), OFTEN[::-1]),
        (column("x", ["Too harsh", "Not harsh enough", "About right"]), []),
        (column("x", ["Region 1", "Region 2", "Region 3"], text=True), []),
        (
            column("x", ["1-2 a month", "3-4 a week", "5-6 a year"], text=True),
            ["3-4 a week", "1-2 a month", "5-6 a year"],
        ),
        (column("x", ["A man", "A woman", "Prefer not to say"], text=True), []),
    ],
)
def test_what_is_a_scale(variable, steps):
    assert list(scale_of(prepared(variable), "x")) == steps


def test_an_order_set_by_the_user_is_a_scale_but_a_moved_non_response_makes_none():
    variable = column("x", ["Don't know", "cold", "hot", "warm"], text=True)
    ordered = prepared(variable, recode={"x": Recode(order=("cold", "warm", "hot"))})
    assert scale_of(ordered, "x") == ("cold", "warm", "hot")
    assert scale_of(prepared(variable, recode={"x": Recode(order=("cold", "hot", "warm"))}), "x") == ()


def proposal(variable, **recipe):
    before = prepared(variable, **recipe)
    found = findings(compute(before.dataset, before.recipe))
    return before, next(finding for finding in found if finding.kind == "rare_categories").fixes[0]


@pytest.mark.parametrize(
    ("variable", "recipe", "merges", "passive"),
    [
        (column("x", OFTEN, [10, 200, 300, 470, 20]), {}, [OFTEN[:2], OFTEN[3:]], []),
        (column("x", OFTEN[:4], [5, 10, 85, 900]), {}, [OFTEN[:3]], []),
        (column("x", AGREE, [400, 540, 30, 30]), {}, [AGREE[2:]], []),
        (column("x", AGREE, [400, 570, 20, 10]), {}, [], AGREE[2:]),
        (column("x", MARITAL, [500, 20, 200, 30, 250]), {}, [], ["Widowed", "Separated"]),
        (column("x", ["A man", "A woman", "In another way"], [490, 490, 20], text=True), {}, [], ["In another way"]),
        (column("x", OFTEN, [10, 200, 300, 290, 200]), {"passive": {"x": (OFTEN[1],)}}, [], ["Daily", OFTEN[1]]),
        (
            column("x", [*OFTEN, "Refused"], [300, 200, 200, 260, 20, 20], missing=[5]),
            {"missing": "category"},
            [OFTEN[3:]],
            ["Refused"],
        ),
    ],
)
def test_rare_categories_join_a_neighbour_or_become_passive(variable, recipe, merges, passive):
    before, fix = proposal(variable, **recipe)
    fixed = applied(before, fix.changes)
    assert [list(answers) for answers in fixed.recode.get("x", Recode()).merge.values()] == merges
    assert list(fixed.passive.get("x", ())) == passive


def test_each_change_applies_without_the_others():
    before, fix = proposal(column("x", OFTEN, [10, 200, 300, 470, 20]))
    merges = [list(applied(before, [change]).recode["x"].merge.values()) for change in fix.changes]
    assert merges == [[tuple(OFTEN[:2])], [tuple(OFTEN[3:])]]


HELP = column("a", ["help them", "", "both", "", "no special treatment", "DK"], codes=[1, 2, 3, 4, 5, 8], missing=[5])


def transferred(target, source=HELP):
    """The first two answers become "pro", labelled "For"; the fourth and fifth are merged and not named."""
    before = prepared(source, target)
    groups, answers = recoding.groups_of(before, "a"), source.categories
    groups = recoding.merged(recoding.merged(groups, answers[:2], "pro"), answers[3:5])
    groups[0] = replace(groups[0], label="For")
    return battery.transfer(before, "a", groups, "b"), battery.recode_alike(before, "a", groups, ["b"]).recode["b"]


def test_a_battery_is_matched_by_code_and_gets_the_map_labels():
    target = column("b", ["govt action", "", "both", "", "help selves"])
    result, recode = transferred(target)
    assert recode == Recode(
        {"pro": ("govt action", "2"), "4 + help selves": ("4", "help selves")}, (), "", {"pro": "For"}
    )
    assert result.by_code and not result.unmatched and not result.lacking
    assert battery.similar_variables(prepared(HELP, target), "a") == ["b"]


def test_a_reversed_scale_is_matched_by_wording():
    result, recode = transferred(column("b", OFTEN[::-1]), column("a", OFTEN))
    assert not result.by_code and set(recode.merge["pro"]) == set(OFTEN[:2]) and not recode.order


def test_an_answer_is_not_matched_with_non_response_of_the_same_code():
    result, recode = transferred(column("b", ["govt action", "", "both", "", "Refused"], missing=[4]))
    assert list(recode.merge) == ["pro"] and result.lacking == ("no special treatment",)


def test_text_is_matched_by_wording_and_what_does_not_match_is_named():
    target = column("b", ["Each day", OFTEN[1].lower(), *OFTEN[2:]], text=True)
    result, _ = transferred(target, column("a", OFTEN, text=True))
    assert (result.unmatched, result.lacking) == (("Each day",), ("Daily",))
    assert [group.name for group in result.groups[:2]] == ["Each day", "pro"]
