import shutil
import subprocess
import sys
from dataclasses import replace

import docx
import openpyxl
import pyreadstat
import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QListView, QMessageBox, QWidget

from mcadesk.gui.exporting.chooser import Chooser
from mcadesk.gui.exporting.exports import Exports
from mcadesk.gui.jobs import Jobs
from mcadesk.gui.session import Session
from mcadesk.project.opening import open_project
from mcadesk.resources import FOLDER


class Desk:
    """A window with nothing but the exports, on a copy of the cats example."""

    def __init__(self, qtbot, folder):
        for name in ("cats.toml", "cats.csv"):
            shutil.copy(FOLDER / "examples" / name, folder)
        self.qtbot, self.folder, self.window, self.written = qtbot, folder, QWidget(), []
        qtbot.addWidget(self.window)
        self.jobs, self.session = Jobs(self.window), Session(open_project(folder / "cats.toml"), self.window)
        self.exports = Exports(self.session, self.window, self.jobs)
        self.jobs.written.connect(self.written.append)
        self.window.show()
        self.settle()

    def settle(self):
        self.qtbot.waitUntil(lambda: not (self.session.busy or self.jobs.worker.busy), timeout=60_000)

    def edit(self, **changes):
        self.session.edit("Change", replace(self.session.recipe, **changes))
        self.settle()

    def shown(self, kind):
        return next((dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()), None)

    def click(self, button):
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def toggle(self, key):
        chooser = self.shown(Chooser)
        chooser.tree.setCurrentItem(chooser.items[key])
        self.qtbot.keyClick(chooser.tree, Qt.Key.Key_Space)

    def save(self, name=None):
        dialog = self.shown(QFileDialog)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # Qt asks that in a loop of its own.
        if name:
            dialog.findChild(QListView, "listView").clearSelection()
            dialog.findChild(QLineEdit, "fileNameEdit").setText(name)
        dialog.accept()
        self.settle()


@pytest.fixture
def desk(qtbot, tmp_path, monkeypatch):
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("last_folder", str(tmp_path))
    monkeypatch.setattr("mcadesk.gui.widgets.ask.QSettings", lambda: settings)
    desk = Desk(qtbot, tmp_path)
    yield desk
    desk.jobs.worker.close()
    desk.session.close()


def test_two_clicks_give_a_workbook_without_respondents(desk):
    desk.exports.with_results(desk.exports.workbook)
    desk.click(desk.shown(Chooser).ok_button)
    desk.save()
    assert desk.written == [desk.folder / "cats results.xlsx"]
    book = openpyxl.load_workbook(desk.written[0])
    assert book["Eigenvalues"]["B4"].value == pytest.approx(0.70114, abs=1e-5)
    assert not {"Individuals", "Landmark individuals"} & set(book.sheetnames)


def test_respondents_need_their_own_tick_every_time(desk):
    desk.exports.with_results(desk.exports.workbook)
    chooser = desk.shown(Chooser)
    desk.click(chooser.tick_all)
    assert "individuals" not in chooser.ticked()
    desk.click(chooser.tick_none)
    assert not chooser.ok_button.isEnabled()
    desk.toggle("individuals")
    desk.toggle("burt")
    assert "will list individual respondents" in chooser.status.text()
    desk.click(chooser.ok_button)
    desk.save("rows")
    assert openpyxl.load_workbook(desk.folder / "rows.xlsx").sheetnames == ["Contents", "Individuals", "Burt table"]
    desk.exports.with_results(desk.exports.workbook)
    assert desk.shown(Chooser).ticked() == ["burt"]


def test_a_report_has_the_tables_and_figures_ticked(desk):
    desk.exports.with_results(desk.exports.report)
    desk.settle()
    assert {"figure:categories", "article"} <= set(desk.shown(Chooser).ticked())
    desk.click(desk.shown(Chooser).tick_none)
    desk.toggle("figure:variables")
    desk.toggle("eigenvalues")
    desk.click(desk.shown(Chooser).ok_button)
    desk.save()
    report = docx.Document(desk.folder / "cats report.docx")
    assert (len(report.inline_shapes), len(report.tables)) == (1, 3)


def test_a_report_can_be_all_in_greyscale(desk):
    desk.exports.with_results(desk.exports.report)
    desk.settle()
    desk.shown(Chooser).findChild(QCheckBox).click()
    desk.click(desk.shown(Chooser).ok_button)
    desk.save()
    parts = docx.Document(desk.folder / "cats report.docx").part.package.image_parts
    assert len(parts) > 1 and all(QImage.fromData(part.blob).allGray() for part in parts)


def test_data_are_offered_in_their_own_format_first(desk):
    desk.exports.with_results(desk.exports.data)
    desk.save()
    desk.exports.with_results(desk.exports.data)
    desk.save("scores.sav")
    assert [path.name for path in desk.written] == ["cats with coordinates.csv", "scores.sav"]
    assert pyreadstat.read_sav(desk.written[1])[0]["axis_1"].notna().sum() == 26


def test_the_source_is_refused_in_a_message(desk):
    before = (desk.folder / "cats.csv").read_bytes()
    desk.exports.with_results(desk.exports.data)
    desk.save("cats.csv")
    assert "is the data being analysed" in desk.shown(QMessageBox).text()
    assert (desk.folder / "cats.csv").read_bytes() == before and not desk.written


def test_the_data_of_a_script_take_a_free_name(desk):
    other = desk.folder / "cats script_data.csv"
    other.write_text("raw data")
    desk.exports.with_results(desk.exports.r_script)
    desk.save()
    assert desk.written == [desk.folder / "cats script.R"] and other.read_text() == "raw data"
    assert (desk.folder / "cats script_data_2.csv").read_text().startswith(".row")
    assert "cats script_data_2.csv, beside it, which holds the respondents' answers" in desk.shown(QMessageBox).text()


def test_a_script_of_a_class_is_refused_before_any_question(desk):
    desk.edit(subcloud={"Broods": desk.session.project.dataset["Broods"].categories[:2]})
    desk.exports.with_results(desk.exports.r_script)
    assert "no such analysis" in desk.shown(QMessageBox).text() and not desk.shown(QFileDialog)


def test_without_results_the_user_is_told_why(desk):
    desk.edit(active=())
    desk.exports.with_results(desk.exports.report)
    desk.settle()
    assert "at least two active variables" in desk.shown(QMessageBox).text()


def test_cancelling_a_dialog_writes_nothing(desk):
    desk.exports.with_results(desk.exports.workbook)
    desk.qtbot.keyClick(desk.shown(Chooser), Qt.Key.Key_Escape)
    assert not desk.shown(QFileDialog) and not desk.jobs.current


def test_the_menu_loads_no_library_of_file_formats():
    slow = "{'openpyxl', 'docx', 'pandas', 'pyreadstat'}"
    code = f"import sys, mcadesk.gui.exporting, mcadesk.export.clipboard; sys.exit(bool({slow} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
