"""Follow the tutorial, click by click, and take the manual's screenshots.

On a screen of 1366 x 768: `python -m docs.scripts.screenshots`.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from docs.scripts.gallery import figure, small_enough
from mcadesk.export.figures import figure_sheet, image_of
from mcadesk.gui.memory import manage_memory
from mcadesk.study.results import Results
from tests.gui.desk import Desk, isolate, spin

PICTURES = Path(__file__).parents[1] / "pictures"
SUBJECT, HOME = "What do you study?", "Where do you live during term?"
HABIT = "During term, how often do you do the following? [{}]"
POLES = (("staying in", "going out"), ("detached", "studious"))

Shoot = Callable[[str, QWidget], None]


def follow_the_form(desk: Desk, folder: Path, shoot: Shoot) -> None:
    desk.open_example("student_life")
    shoot("wizard", desk.dialog)
    desk.click(desk.dialog.next_button)
    shoot("questions", desk.dialog)
    desk.finish_wizard()

    desk.click(desk.workspace.review.button)
    desk.click(desk.dialog.cards[0].fixes[0].tick)
    shoot("review", desk.dialog)
    desk.click(desk.dialog.ok_button)

    desk.tab("summary")
    for card, names in zip(desk.workspace.views.contents["summary"].axes.cards, POLES, strict=True):
        for field, name in zip(card.poles, names, strict=True):
            desk.type(field, name)
            QTest.keyClick(field, Qt.Key.Key_Return)
            desk.settle()
    shoot("summary", desk.window)

    desk.tab("figure:categories")
    shoot("window", desk.window)
    view = desk.workspace.views.contents["figure:categories"]
    desk.select(SUBJECT)
    QTest.keyClick(view.canvas, Qt.Key.Key_Escape)

    desk.click(view.strip.page)
    desk.click(desk.workspace.figure_panel.controls["greyscale"].widget)
    shoot("page", desk.window)
    desk.click(view.strip.export)
    desk.press("Save…")
    desk.choose_file(folder / "map.pdf")
    for entry, name in (("Tables to Excel", "tables.xlsx"), ("Report in Word", "report.docx")):
        desk.menu("File", "Export", entry)
        desk.press("Export…")
        desk.choose_file(folder / name)
    desk.menu("File", "Save")
    desk.choose_file(folder / "students.mcadesk")


def follow_the_survey(desk: Desk, shoot: Shoot) -> None:
    desk.menu("File", "Open an example", "A weighted SPSS file")
    desk.finish_wizard()

    desk.select(("age", "76-85"), ("age", "86-100"))
    desk.key(Qt.Key.Key_M)
    desk.select(("age", "76-85 + 86-100"))
    desk.key(Qt.Key.Key_F2)
    desk.type(desk.dialog.lines[0], "76+")
    desk.press("OK")

    desk.select("age")
    desk.right_click(desk.workspace.roles.view.viewport(), desk.line("age").center())
    desk.menu("Show on the cloud")
    shoot("ellipses", desk.window)
    desk.menu("Analysis", "Bootstrap")
    QTest.keyClick(desk.workspace.views.contents["figure:bootstrap"].canvas, Qt.Key.Key_Escape)
    desk.settle()
    shoot("bootstrap", desk.window)


def first_map(results: Results) -> QImage:
    """The map of the manual's first page names only the answers that the page speaks of."""
    habits = [
        HABIT.format(item) for item in ("Go to parties", "Eat out with friends", "Work in the library", "Skip lectures")
    ]
    chosen = [(habit, answer) for habit in habits for answer in ("Never", "Often")]
    chosen += [(habits[0], "Sometimes"), (HOME, "Student hall"), (HOME, "With parents")]
    shown = figure(show="chosen", chosen=tuple(chosen), colour_by="role", legend=False)
    return small_enough(image_of(figure_sheet(results, shown), shown, 130))


def main() -> None:
    def shoot(name: str, widget: QWidget) -> None:
        spin(500)
        picture = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
        picture.save(str(PICTURES / f"{name}.png"), quality=0)

    manage_memory(QApplication([]))
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        isolate(folder)
        desk = Desk()
        desk.window.showFullScreen()
        spin(500)
        follow_the_form(desk, Path(folder), shoot)
        first_map(desk.results).save(str(PICTURES / "first-map.png"))
        follow_the_survey(desk, shoot)
        desk.menu("Analysis", "Clusters")
        shoot("dendrogram", desk.window)
        desk.select("q18")
        desk.key(Qt.Key.Key_R)
        shoot("recode", desk.dialog)
        desk.close()


if __name__ == "__main__":
    main()
