"""The figure of an article, from the data file to the PDF, by clicking alone."""

import numpy as np
import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from mcadesk.figures.scene import Paths
from mcadesk.gui.dialogs.ticks import TickList
from mcadesk.gui.plot.label_editor import LabelEditor
from tests.export.test_figures import needs_poppler
from tests.gui.test_plates import click_panel, pages, plate_view

POLES = (("Spend more", "Spend less"), ("Firm views", "Content"))
PARTIES = ("Firmly green", "Leaning green", "Undecided", "Leaning gold", "Firmly gold")


def write_survey(path):
    random = np.random.default_rng(3)
    leaning = random.normal(size=600)
    answers = np.array(["too little", "about right", "too much"])
    topics = ("schools", "roads", "parks", "science", "housing", "health")
    table = {topic: answers[np.digitize(leaning + random.normal(size=600), (-0.5, 0.8))] for topic in topics}
    table["party"] = np.array(PARTIES)[np.digitize(leaning + random.normal(size=600), (-1.2, -0.4, 0.4, 1.2))]
    pd.DataFrame(table).to_csv(path, index=False)


def choose(desk, option, text):
    box = desk.workspace.figure_panel.controls[option].widget
    index = box.findText(text, Qt.MatchFlag.MatchContains)
    assert box.isVisible() and index >= 0
    box.setCurrentIndex(index)
    box.activated.emit(index)
    desk.settle()


def write(desk, line, text):
    desk.type(line, text)
    QTest.keyClick(line, Qt.Key.Key_Return)
    desk.settle()


def make_plate(desk, poles, variable, groups, note, at):
    """Answers beside people, in greyscale, with ellipses for these groups and a note on the second panel."""
    controls = desk.workspace.figure_panel.controls
    desk.menu("Analysis", "Name and flip")
    for fields, (negative, positive) in zip(desk.dialog.axes, poles, strict=False):
        desk.type(fields.negative, negative)
        desk.type(fields.positive, positive)
    desk.press("OK")
    for tab, plate in (("figure:categories", "New plate"), ("figure:individuals", "Plate 1")):
        desk.tab(tab)
        desk.menu("View", "Add this figure", plate)
    desk.panel("look")
    click_panel(desk, 0)
    write(desk, controls["title"].widget, "Answers")
    desk.click(controls["supplementary"].widget)
    desk.click(controls["greyscale"].widget)
    click_panel(desk, 1)
    write(desk, controls["title"].widget, "Respondents")
    choose(desk, "group_variable", desk.session.prepared.title(variable))
    desk.click(controls["outlined"].widget)
    ticks = desk.dialog.findChild(TickList)
    desk.tick(ticks, *set(ticks.ticked()) ^ {(variable, group) for group in groups})
    desk.press("OK")
    desk.click(plate_view(desk).tools.edit)
    panel = desk.workspace.views.contents[f"figure:{desk.workspace.views.figure}"]
    next(each for each in panel.strip.annotate.menu().actions() if each.text() == "Text").trigger()
    desk.click(panel.canvas.viewport(), desk.on_map(panel, *at))
    write(desk, panel.canvas.findChild(LabelEditor), note)
    desk.tab("plate:plate#1")


def export(desk, path):
    desk.click(plate_view(desk).tools.export)
    desk.pick(desk.dialog.format, path.suffix)
    desk.press("Save…")
    desk.choose_file(path)


@needs_poppler
def test_a_two_panel_greyscale_figure_with_poles_a_note_and_two_ellipses(desk, tmp_path):
    write_survey(tmp_path / "survey.csv")
    desk.open(tmp_path / "survey.csv")
    desk.select("party")
    desk.key(Qt.Key.Key_S)
    make_plate(desk, POLES, "party", (PARTIES[0], PARTIES[-1]), "The centre is shared", (0, 0.9))
    export(desk, tmp_path / "figure.pdf")
    assert desk.dialog is None
    ((width, text),) = pages(tmp_path / "figure.pdf")
    assert width == 190 and text.count("The centre is shared") == 1
    assert all(text.count(pole) == 2 for pair in POLES for pole in pair)
    people = plate_view(desk).picture.sheet.cells[1].sheet.scene
    assert sum(len(layer.lines) for layer in people.layers(Paths) if not layer.guide) == 2
    caption = (tmp_path / "figure caption.txt").read_text("utf-8")
    assert caption.startswith("(A) Answers.") and "(B) Respondents." in caption
    export(desk, tmp_path / "figure.png")
    assert QImage(str(tmp_path / "figure.png")).allGray()
