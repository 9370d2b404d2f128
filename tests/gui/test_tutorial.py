"""The tutorial, followed by clicks, and what it says of its two files."""

import re

import pytest

from docs.scripts.examples import EXAMPLES, student_form
from docs.scripts.screenshots import HABIT, HOME, PICTURES, POLES, SUBJECT, follow_the_form, follow_the_survey
from mcadesk.resources import MANUAL
from mcadesk.study.checks import findings


def test_the_tutorial_can_be_followed_to_the_results_that_it_describes(desk, tmp_path):
    pictures = []

    def shoot(name, widget):
        pictures.append(f"{name}.png")

    follow_the_form(desk, tmp_path, shoot)
    assert {"map.pdf", "tables.xlsx", "report.docx", "students.mcadesk"} <= {path.name for path in tmp_path.iterdir()}
    assert SUBJECT in desk.recipe.supplementary and not findings(desk.results)
    assert tuple((name.negative, name.positive) for name in desk.recipe.axis_names) == POLES
    at = dict(zip(desk.results.categories.keys, desk.results.categories.coordinates[:, :2], strict=True))
    parties, library = HABIT.format("Go to parties"), HABIT.format("Work in the library")
    assert at[parties, "Never"][0] < at[HOME, "With parents"][0] < 0 < at[HOME, "Student hall"][0]
    assert at[parties, "Sometimes"] == pytest.approx([0, 0], abs=0.25)
    assert (
        at[library, "Never"][1] < 0 < at[SUBJECT, "Science"][1] < at[SUBJECT, "Medicine"][1] < at[library, "Often"][1]
    )

    follow_the_survey(desk, shoot)
    assert desk.recipe.weight == "weight"
    assert "8,403 active · effective n 8,321" in desk.window.status.text()
    assert ("age", "76+") in desk.results.categories.keys
    shown = re.findall(r"\(pictures/(.+)\)", (MANUAL / "tutorial.md").read_text(encoding="utf-8"))
    assert pictures == shown and all((PICTURES / name).exists() for name in shown)


def test_the_invented_form_is_what_its_script_makes():
    shipped = (EXAMPLES / "student_life.csv").read_text(encoding="utf-8")
    assert student_form().to_csv(index=False, lineterminator="\n") == shipped
