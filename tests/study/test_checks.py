"""Each check fires on data with that fault, its fix mends it, and it keeps quiet on data without."""

import numpy as np
import pandas as pd
import pytest

import mcadesk
from benchmarks.survey import survey
from mcadesk.codebook.non_response import is_non_response_wording, stray_codes
from mcadesk.data.readers.frames import from_frame
from mcadesk.resources import FOLDER
from mcadesk.study.checks import findings
from mcadesk.study.checks.finding import applied
from mcadesk.study.results import compute

HOBBIES = pd.read_csv(FOLDER / "examples/hobbies.csv", nrows=2500, dtype="category")
ACTIVE = list(HOBBIES.columns[:18])
ROW = np.arange(len(HOBBIES))


def analysed(frame, **recipe):
    return mcadesk.analyse(frame, **{"active": [c for c in frame if c in ACTIVE or c.startswith("x")]} | recipe).results


def kinds(results):
    return {finding.kind for finding in findings(results)}


def overwritten(rows, answer, columns):
    return HOBBIES.assign(**{name: HOBBIES[name].astype(str).mask(rows, answer) for name in columns})


def scale(rows=2500):
    """Six questions that all grade one trait."""
    random = np.random.default_rng(0)
    trait = random.normal(size=rows)
    return pd.DataFrame({f"x{n}": pd.qcut(trait + random.normal(size=rows) / 2, 5, list("abcde")) for n in range(6)})


def two_equal_traits():
    cells = pd.DataFrame([(a, b) for a in "ny" for b in "ny"] * 100, columns=["x1", "x3"])
    return cells.assign(x2=cells.x1.mask(cells.index % 5 == 0, "n"), x4=cells.x3.mask(cells.index % 5 == 1, "n"))


def skewed_weights(spread):
    return HOBBIES.assign(w=np.random.default_rng(0).lognormal(0, spread, len(HOBBIES)))


def with_x(values):
    return HOBBIES.assign(x=values)


HOME = ["Gardening", "Knitting", "Cooking"]
HOME_AXIS = [{"axis": 2, "positive": "at home", "made_by": [[name, "yes"] for name in HOME]}]
UNEVEN = {"culture": ACTIVE[:16], "home": ACTIVE[16:]}
EVEN = {"one": ACTIVE[::2], "other": ACTIVE[1::2]}

# Kind: the analysis with the fault, and one that comes near it without.
CASES = {
    "rare_categories": (
        lambda: analysed(overwritten(ROW < 100, "5 hours", ["TV"])),
        lambda: analysed(overwritten(ROW < 125, "5 hours", ["TV"])),
    ),
    "undeclared_non_response": (
        lambda: analysed(overwritten(ROW < 200, "Don’t know", ["TV"]), codebook={}),
        lambda: analysed(overwritten(ROW < 200, "None of these", ["TV"])),
    ),
    "non_response_axis": (
        lambda: analysed(overwritten(ROW < 200, None, ACTIVE[:5]), missing="category"),
        lambda: analysed(overwritten(ROW < 200, None, ACTIVE[:5])),
    ),
    "missing_value_code": (
        lambda: analysed(HOBBIES.assign(age=np.where(ROW < 30, 999, 18 + ROW % 70)), quantitative=["age"], codebook={}),
        lambda: analysed(HOBBIES.assign(age=18 + ROW % 82), quantitative=["age"]),
    ),
    "unfit_variable": (
        lambda: analysed(with_x((ROW * 37 % 211) / 7)),
        lambda: analysed(with_x([f"region {row % 15}" for row in ROW])),
    ),
    "letter_case": (
        lambda: analysed(overwritten((ROW < 600) & (HOBBIES.Cinema == "yes"), "YES", ["Cinema"]), recode={}),
        lambda: analysed(HOBBIES.assign(Cinema=HOBBIES.Cinema.str.upper())),
    ),
    "near_duplicates": (
        lambda: analysed(with_x(np.where(HOBBIES.Sport == "yes", np.where(ROW % 2, "club", "alone"), "no sport"))),
        lambda: analysed(with_x(HOBBIES.Sport.mask(ROW % 4 == 0, "no"))),
    ),
    "only_supplementary": (
        lambda: analysed(overwritten(ROW < 9, "pilot", ["TV"]), supplementary_individuals={"TV": ["pilot"]}),
        lambda: analysed(HOBBIES, supplementary_individuals={"Sex": ["male"]}),
    ),
    "dominant_question": (
        lambda: analysed(HOBBIES, variable_weights={"Gardening": 6}),
        lambda: analysed(HOBBIES, variable_weights={"Cinema": 1.5}),
    ),
    "dominant_heading": (lambda: analysed(HOBBIES, headings=UNEVEN), lambda: analysed(HOBBIES, headings=EVEN)),
    "dominant_people": (
        lambda: analysed(overwritten(ROW < 6, "daily", ACTIVE[:4])),
        lambda: analysed(overwritten(ROW < 600, "daily", ACTIVE[:4])),
    ),
    "horseshoe": (lambda: analysed(scale()), lambda: analysed(survey(2500, 12).add_prefix("x"))),
    "tied_eigenvalues": (
        lambda: analysed(two_equal_traits()),
        lambda: analysed(two_equal_traits(), variable_weights={"x1": 1.5}),
    ),
    "extreme_weights": (
        lambda: analysed(skewed_weights(1.3), weight="w"),
        lambda: analysed(skewed_weights(0.5), weight="w"),
    ),
    "outdated_names": (
        lambda: analysed(HOBBIES, axis_names=HOME_AXIS, active=[name for name in ACTIVE if name not in HOME]),
        lambda: analysed(HOBBIES, axis_names=HOME_AXIS, active=ACTIVE[1:]),
    ),
    "small_sample": (lambda: analysed(HOBBIES[:60]), lambda: analysed(HOBBIES[:100])),
}


@pytest.mark.parametrize("kind", CASES)
def test_a_check_fires_and_each_of_its_fixes_silences_it(kind):
    results = CASES[kind][0]()
    finding = next(finding for finding in findings(results) if finding.kind == kind)
    for fix in finding.fixes:
        again = findings(compute(results.dataset, applied(results.prepared, fix.changes)))
        assert finding.title not in [other.title for other in again], fix.label


@pytest.mark.parametrize("kind", CASES)
def test_a_check_keeps_quiet_near_the_fault(kind):
    assert kind not in kinds(CASES[kind][1]())


def test_a_sound_analysis_has_no_findings():
    assert findings(mcadesk.analyse(FOLDER / "examples/hobbies.toml").results) == []


def test_an_identifier_made_active_and_an_answer_of_supplementary_rows_are_named():
    assert "“x_id” is active, but looks like an identifier" in [
        f.title for f in findings(analysed(HOBBIES[:300].assign(x_id=range(300))))
    ]
    assert any("“TV: pilot”" in finding.meaning for finding in findings(CASES["only_supplementary"][0]()))


@pytest.mark.parametrize(
    "answer", ["DK", "Don't know / Refused", "9. No answer", "N/A", "Ne sait pas", "Weiß nicht", "Prefer not to say"]
)
def test_wordings_of_non_response(answer):
    assert is_non_response_wording(answer)


@pytest.mark.parametrize(
    "answer", ["No", "None", "Never", "Nantes", "Refuse collection", "Missing my family", "не", "Neither"]
)
def test_wordings_of_real_answers(answer):
    assert not is_non_response_wording(answer)


@pytest.mark.parametrize(
    ("values", "strays"),
    [
        ([1, 2, 3, 4, 5, 9], {"9"}),
        ([1, 2, 3, 98, 99], {"98", "99"}),
        ([-9, -1, 1, 2, 3], {"-9", "-1"}),
        ([-2, -1, 0, 1, 2], set()),
        (range(1, 10), set()),
        (range(11), set()),
        (range(-20, 40), set()),
    ],
)
def test_codes_that_stand_apart_from_a_scale(values, strays):
    assert stray_codes(from_frame(pd.DataFrame({"x": list(values)}))["x"]) == strays
