"""The wizard's second page, worked by clicks in the real window."""

import csv
import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLineEdit

from mcadesk.gui.toolbar import ProposalBar
from mcadesk.gui.wizard.question_list import REASON
from mcadesk.resources import FOLDER

OFTEN = ("Never", "Rarely", "Sometimes", "Often", "Don't know")
AGREE = ("Strongly disagree", "Disagree", "Agree", "Strongly agree")
OUTINGS = [f"How often do you go out? [{place}]" for place in ("Cinema", "Opera", "Museum", "Stadium")]
VIEWS = [f"Do you agree with these statements? [{view}]" for view in ("Art matters", "Sport matters", "Books bore")]


def write(path, columns):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
    return path


def answers(rows=120):
    draw = random.Random(1)
    return {
        "Email address": [f"person{row}@example.org" for row in range(rows)],
        **{name: draw.choices(OFTEN, k=rows) for name in OUTINGS},
        **{name: draw.choices(AGREE, k=rows) for name in VIEWS},
        "Pet": ["Snake", *draw.choices(("Cat", "Dog", "Fish"), k=rows - 1)],
        "Gender": draw.choices(("Female", "Male"), k=rows),
        "Age": [draw.randint(18, 80) for _ in range(rows)],
    }


@pytest.fixture
def survey(tmp_path):
    return write(tmp_path / "survey.csv", answers())


def second_page(desk, path):
    desk.menu("File", "Open…")
    desk.choose_file(path)
    desk.click(desk.dialog.next_button)
    return desk.dialog.questions_page


def select(desk, view, item):
    desk.click(view.viewport(), view.visualItemRect(item).center())


def battery(view, name):
    return view.items[name].parent()


def test_a_filter_that_is_left_out_shows_why(desk, tmp_path):
    goes_out = ["Yes", "Yes", "No"] * 40
    asked = {name: answers()[name] for name in (*OUTINGS, *VIEWS)}
    skipped = {
        name: [a * (g == "Yes") for a, g in zip(column, goes_out, strict=True)] for name, column in asked.items()
    }
    page = second_page(desk, write(tmp_path / "survey.csv", {"Do you go out?": goes_out, **skipped}))
    assert page.lists["out"].items["Do you go out?"].data(0, REASON) == "decides who was asked the others"


def test_the_lists_show_what_is_proposed(desk, survey):
    page = second_page(desk, survey)
    building, describing, out = page.lists.values()
    assert building.topLevelItemCount() == 3 and not battery(building, OUTINGS[0]).isExpanded()
    assert list(building.items) == [*OUTINGS, *VIEWS, "Pet"] and list(describing.items) == ["Gender", "Age"]
    share = sum(answer != "Don't know" for answer in answers()[OUTINGS[0]]) / 120
    assert building.items[OUTINGS[0]].text(1) == f"{100 * share:.0f} %"
    assert out.items["Email address"].data(0, REASON) == "identifies people"
    assert page.thumbnail.picture and page.thumbnail.results.recipe == page.draft.proposal.recipe
    for kind in (QAbstractItemView, QLineEdit, QAbstractButton):
        own = [each for each in page.findChildren(kind) if each.isVisible() and not each.inherits("QHeaderView")]
        assert all(each.accessibleName() or each.text() for each in own)


def test_finish_gives_the_same_from_either_page_and_says_what_was_not_seen(desk, survey):
    desk.open(survey)
    at_once, bar = desk.recipe, desk.window.findChild(ProposalBar)
    assert bar.isVisible() and "Don't know" in bar.label.text()
    desk.click(bar.details)
    assert all(line in desk.dialog.text() for line in desk.session.project.proposed) and desk.message()
    desk.click(bar.dismiss)
    assert not bar.isVisible()
    second_page(desk, survey)
    desk.finish_wizard()
    assert desk.recipe == at_once and not desk.window.findChild(ProposalBar).isVisible()


def test_questions_are_moved_by_button_key_and_drag(desk, survey):
    page = second_page(desk, survey)
    building, describing, out = page.lists.values()
    select(desk, building, battery(building, VIEWS[0]))
    assert not page.buttons["map"].isEnabled()
    desk.click(page.buttons["people"])
    assert describing.selected_names() == VIEWS
    select(desk, building, building.items["Pet"])
    QTest.keyClick(building, Qt.Key.Key_U)
    desk.drop(building.viewport(), describing.mimeData([describing.items["Gender"]]), QPoint(20, 200))
    assert "Pet" in out.items and page.thumbnail.results.recipe.active == (*OUTINGS, "Gender")
    desk.click(desk.dialog.back_button)
    desk.finish_wizard()
    recipe = desk.recipe
    assert (recipe.active, recipe.supplementary, recipe.quantitative) == ((*OUTINGS, "Gender"), tuple(VIEWS), ("Age",))
    assert list(recipe.headings.values()) == [tuple(OUTINGS)]
    assert not recipe.passive, "the rare answer went with its question"


def test_a_number_cannot_build_the_map_and_the_page_says_why(desk, survey):
    page = second_page(desk, survey)
    select(desk, page.lists["people"], page.lists["people"].items["Age"])
    desk.click(page.buttons["map"])
    assert "Age" in page.lists["people"].items and "cut it into classes" in desk.dialog.status_label.text()


def test_with_too_few_questions_the_thumbnail_says_so(desk, survey):
    page = second_page(desk, survey)
    page.lists["map"].selectAll()
    desk.click(page.buttons["out"])
    assert page.thumbnail.picture is None and "at least two" in page.thumbnail.message


def test_a_preparation_can_be_declined(desk, survey):
    page = second_page(desk, survey)
    (line,) = page.preparations.findItems("Don't know", Qt.MatchFlag.MatchContains)
    area = page.preparations.visualItemRect(line)
    desk.click(page.preparations.viewport(), QPoint(area.left() + 9, area.center().y()))
    assert page.lists["map"].items[OUTINGS[0]].text(1) == "100 %"
    desk.finish_wizard()
    assert desk.recipe.codebook.entry(OUTINGS[0]).non_response == ()


def test_a_wide_file_is_told_so_and_can_be_searched(desk, tmp_path):
    draw = random.Random(2)
    columns = {
        f"What do you think about theme {theme}? [{theme} item {item}]": draw.choices(AGREE, k=90)
        for theme in ("money", "health", "school", "work", "nature", "sport")
        for item in "abcdefghij"
    }
    page = second_page(desk, write(tmp_path / "wide.csv", columns))
    assert page.note_label.isVisible() and "60" in page.note_label.text()
    out = page.lists["out"]
    *_, other, wanted = out.items
    desk.type(page.search_edit, f"{other}; {wanted}")
    assert list(out.items) == [other, wanted]
    desk.type(page.search_edit, wanted.partition("[")[2].upper())
    QTest.keyClick(page.search_edit, Qt.Key.Key_Return)
    assert list(out.items) == [wanted] and page.isVisible()
    select(desk, out, out.items[wanted])
    desk.click(page.buttons["map"])
    desk.finish_wizard()
    assert wanted in desk.recipe.active and (wanted,) in desk.recipe.headings.values()


def test_a_preparation_that_just_misses_the_line_wraps(desk):
    lines = second_page(desk, FOLDER / "examples" / "student_life.csv").preparations
    lines.blockSignals(True)
    for length in range(150):
        lines.item(0).setText("a word " * 4 + "i " * (length // 2) + "i" * (length % 2))
        lines.doItemsLayout()
        assert lines.visualItemRect(lines.item(0)).width() <= lines.viewport().width() - 2 * lines.spacing()


def test_a_contingency_table_has_no_second_page(desk, tmp_path):
    desk.menu("File", "Open…")
    desk.choose_file(write(tmp_path / "table.csv", {"Hair": ["Fair", "Dark"], "Blue": [94, 20], "Brown": [7, 68]}))
    desk.pick(desk.dialog.format_panel.layout_box, "contingency")
    assert not desk.dialog.next_button.isVisible()


def test_replacing_the_data_keeps_the_codebook_and_describes_only_new_variables(desk, survey, tmp_path):
    second_page(desk, survey).preparations.item(0).setCheckState(Qt.CheckState.Unchecked)
    desk.finish_wizard()
    stored, new, columns = desk.recipe.codebook, "How often do you go out? [Circus]", answers()
    columns = {name: columns[name] for name in OUTINGS} | {new: columns[OUTINGS[0]][::-1]} | columns
    desk.window.documents.importing.replace_data()
    desk.choose_file(write(tmp_path / "later.csv", columns))
    assert not desk.dialog.next_button.isVisible()
    desk.finish_wizard()
    assert "Circus" in desk.message()
    codebook = desk.recipe.codebook
    assert {name: entry for name, entry in codebook.variables.items() if name != new} == stored.variables
    assert (codebook.entry(new).short, codebook.entry(new).non_response) == ("Circus", ("Don't know",))
    assert codebook.battery_of(new).variables == (*OUTINGS, new)
