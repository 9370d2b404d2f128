"""Follow the tutorial, click by click, and take the manual's screenshots.

On a screen of 1366 x 768: `python -m docs.scripts.screenshots`.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from mcadesk.gui.memory import manage_memory
from tests.gui.desk import Desk, isolate, spin

PICTURES = Path(__file__).parents[1] / "pictures"


def follow_tutorial(desk: Desk, folder: Path, shoot: Callable[[str, QWidget], None]) -> None:
    def figure_control(name: str) -> QWidget:
        widget = desk.workspace.figure_panel.controls[name].widget
        desk.workspace.figure_panel.ensureWidgetVisible(widget)
        return widget

    def choose(name: str, words: str) -> None:
        box = figure_control(name)
        box.setCurrentText(words)
        box.activated.emit(box.currentIndex())
        desk.settle()

    desk.menu("File", "Open an example", "The tutorial")
    shoot("wizard", desk.dialog)
    desk.click(desk.dialog.next_button)
    shoot("questions", desk.dialog)
    desk.finish_wizard()

    desk.select(("age", "76-85"), ("age", "86-100"))
    desk.key(Qt.Key.Key_M)
    desk.select(("age", "76-85 + 86-100"))
    desk.key(Qt.Key.Key_F2)
    desk.type(desk.dialog.lines[0], "76+")
    desk.press("OK")
    desk.click(desk.workspace.views.contents["figure:categories"].canvas.viewport(), QPoint(80, 30))
    shoot("window", desk.window)

    desk.view("table:reading")
    desk.menu("View", "Tables", "Interpreting the axes", "Contributions by axis")
    desk.menu("Analysis", "Name and flip")
    poles = (("few activities", "many activities"), ("going out", "at home"))
    for fields, (negative, positive) in zip(desk.dialog.axes, poles, strict=False):
        desk.type(fields.negative, negative)
        desk.type(fields.positive, positive)
    desk.press("OK")

    desk.select("age")
    desk.right_click(desk.workspace.roles.view.viewport(), desk.line("age").center())
    desk.menu("Show on the cloud")
    shoot("ellipses", desk.window)

    toolbar = desk.workspace.toolbar
    desk.click(toolbar.widgetForAction(desk.workspace.inference.bootstrap))
    shoot("bootstrap", desk.window)

    view = desk.view("figure:categories")
    desk.click(view.strip.page)
    desk.click(figure_control("greyscale"))
    choose("usual_width", "140 mm, 1½ columns")
    shoot("page", desk.window)
    desk.click(view.strip.export)
    desk.press("Save…")
    desk.choose_file(folder / "map.pdf")

    for entry, name in (("Tables to Excel", "tables.xlsx"), ("Report in Word", "report.docx")):
        desk.menu("File", "Export", entry)
        desk.press("Export…")
        desk.choose_file(folder / name)
    desk.menu("File", "Save")
    desk.choose_file(folder / "hobbies.mcadesk")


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
        follow_tutorial(desk, Path(folder), shoot)
        desk.menu("Analysis", "Clusters")
        shoot("dendrogram", desk.window)
        desk.select("q18")
        desk.key(Qt.Key.Key_R)
        shoot("recode", desk.dialog)
        desk.close()


if __name__ == "__main__":
    main()
