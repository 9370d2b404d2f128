"""The window in another language."""

import re

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QDialogButtonBox,
    QDoubleSpinBox,
    QHeaderView,
    QMenu,
    QTabBar,
    QWidget,
)

from mcadesk import messages
from mcadesk.figures.registry import FIGURES
from mcadesk.gui import language
from mcadesk.gui.gallery import thumbnails
from mcadesk.gui.help import credits
from mcadesk.gui.help.pages import Pages
from mcadesk.gui.language import chosen_language, system_language, use_language
from mcadesk.gui.tables.measures import spanner
from mcadesk.tables.registry import applicable
from tests.gui import dialog_walk as walk
from tests.gui.desk import Desk
from tests.gui.walk import Walk
from tests.languages import PSEUDO, QUESTIONS, format_and_sheets, full_project, install_pseudo_language, untranslated

PROPERTIES = ("text", "title", "windowTitle", "toolTip", "placeholderText", "accessibleName", "specialValueText")
ROWS_READ = 30


@pytest.fixture
def speak(qapp, qtbot):
    yield lambda code: use_language(qapp, code)
    use_language(qapp, "en")
    messages.catalogue.cache_clear()


@pytest.fixture
def pseudo_desk(speak, tmp_path, monkeypatch):
    install_pseudo_language(tmp_path, monkeypatch)
    speak(PSEUDO)
    desk = Desk()
    desk.window.resize(walk.SCREEN)
    yield desk
    desk.close()


def texts_of(root):
    """All that its widgets say, but for what Qt itself words."""
    for widget in (each for each in (root, *root.findChildren(QWidget)) if each.isVisible() or isinstance(each, QMenu)):
        box = widget.parent()
        if (isinstance(box, QDialogButtonBox) and box.standardButton(widget)) or widget.objectName().startswith("qt_"):
            continue
        yield from (text for text in map(widget.property, PROPERTIES) if isinstance(text, str))
        yield from (text for each in widget.actions() for text in (each.text(), each.toolTip()))
        if isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))
        elif isinstance(widget, QComboBox):
            yield from set(map(widget.itemText, range(widget.count()))) - set(QFontDatabase.families())
        elif isinstance(widget, QHeaderView):
            yield from (str(widget.model().headerData(at, widget.orientation()) or "") for at in range(widget.count()))
        elif isinstance(widget, QAbstractItemView):
            yield from cells_of(widget.model(), widget.rootIndex())


def cells_of(model, parent):
    for row in range(ROWS_READ):
        for column in range(ROWS_READ):
            if not model.hasIndex(row, column, parent):
                break
            cell = model.index(row, column, parent)
            shown = map(cell.data, (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole))
            yield from (text for text in shown if isinstance(text, str))
            yield from () if column else cells_of(model, cell)


def faults_of(root):
    # In the main window, some widgets float over others, and a sign such as » needs less room than Qt asks for.
    found = [fault for fault in walk.clipping_faults(root) if root.parent() or re.search(r"\w.*” is clipped", fault)]
    found += [f"not translated: {text}" for text in untranslated(texts_of(root))]
    if root.isWindow() and root.parent():
        found += walk.size_faults(root)
    elif root.width() > walk.SCREEN.width() or root.height() > walk.SCREEN.height():
        found.append(f"is {root.width()} x {root.height()}")
    return {f"{type(root).__name__}: {fault}" for fault in found}


def test_every_menu_and_dialog_is_translated_and_fits(pseudo_desk, tmp_path):
    desk = pseudo_desk
    found = faults_of(desk.window)
    desk.window.documents.open(format_and_sheets(tmp_path))
    desk.wait(lambda: desk.dialog and desk.dialog.finish_button.isEnabled())
    desk.settle()
    found |= faults_of(desk.dialog)
    desk.click(desk.dialog.next_button)
    found |= faults_of(desk.dialog)
    desk.finish_wizard()
    desk.dismiss_dialogs()
    for dialog in walk.dialogs(desk, lambda: desk.workspace.roles._variables.choose(list(QUESTIONS[:1]))):
        found |= faults_of(dialog)
    found |= faults_of(desk.window)
    assert not found, "\n".join(sorted(found))


def test_every_view_is_translated_and_fits(pseudo_desk, tmp_path):
    desk, found = pseudo_desk, set()
    desk.window.documents.show(full_project(tmp_path, PSEUDO), tmp_path / "опрос.csv")
    desk.wait(lambda: desk.workspace and desk.results)
    figures = [f"figure:{kind.name}" for kind in FIGURES.values() if kind.applies(desk.results)]
    tables = [f"table:{kind.name}" for kind in applicable(desk.results)]
    for name in ("summary", "data", "codebook", "gallery", *figures, *tables):
        desk.view(name)
        found |= faults_of(desk.window)
        if name in figures:
            desk.workspace.views.docks[name].close()
    assert not found, "\n".join(sorted(found))


def test_a_short_random_walk_in_french(speak, tmp_path):
    speak("fr")
    wandering = Walk(2, tmp_path)
    try:
        wandering.run(100)
    finally:
        print(*wandering.trail, sep="\n")
        wandering.desk.close()
    assert wandering.checks >= 3


@pytest.mark.parametrize(("name", "expected"), [("fr_CA", "fr"), ("es_MX", "es"), ("ja_JP", "en"), ("en_US", "en")])
def test_the_window_follows_the_system(monkeypatch, name, expected):
    monkeypatch.setattr(language.QLocale, "system", lambda: QLocale(name))
    assert system_language() == expected


def test_another_language_is_chosen_for_the_next_start(desk):
    desk.menu("File", "Language of the window", "Français")
    assert chosen_language() == "fr" and "prochain démarrage" in desk.dialog.text()
    menu = desk.window.welcome.language_button.menu()
    menu.aboutToShow.emit()
    assert [each.text() for each in menu.actions() if each.isChecked()] == ["Français"]


def test_qt_follows_and_a_new_project_too(speak):
    speak("fr")
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert box.buttons()[0].text() == "Annuler" and QDoubleSpinBox(value=7.5).text() == "7,50"
    desk = Desk()
    desk.open_example("wg93")
    made_in = desk.session.project.language
    desk.close()
    assert made_in == "fr"


def test_the_map_in_the_wizard_is_in_the_language_of_the_window(speak, tmp_path, monkeypatch):
    speak("fr")
    drawn, desk, lay_out = [], Desk(), thumbnails.lay_out
    monkeypatch.setattr(thumbnails, "lay_out", lambda scene, *rest: drawn.append(scene) or lay_out(scene, *rest))
    desk.window.documents.open(format_and_sheets(tmp_path))
    desk.wait(lambda: desk.dialog and desk.dialog.finish_button.isEnabled())
    desk.click(desk.dialog.next_button)
    desk.wait(lambda: drawn)
    desk.close()
    assert "taux modifié" in drawn[0].x.title


def test_the_credits_are_translated(speak):
    english = credits.notices()
    speak("fr")
    assert not set(english) & set(credits.notices()) and "• Chats" in credits.notices()[-1]


def test_a_refusal_is_in_the_language_of_the_window(wg93):
    wg93.menu("View", "Language of the results", "Español")
    view = wg93.view("figure:correlations")
    assert view.notice.label.text().startswith("The correlation circle needs")


def test_the_language_of_the_results_is_an_edit_of_the_project(wg93):
    wg93.menu("View", "Language of the results", "Español")
    assert "tasa modificada" in wg93.view("figure:categories").scene.x.title
    assert wg93.cells("table:eigenvalues", "eigenvalue")[0].startswith("0,457")
    coordinates = next(each for each in wg93.view("table:categories").table.columns if each.key == "coord_1")
    assert spanner(coordinates) == "Coordenadas"
    wg93.menu("Edit", "Undo")
    assert wg93.cells("table:eigenvalues", "eigenvalue")[0].startswith("0.457")


def test_the_manual_shows_a_translated_page_if_there_is_one(speak, qtbot, tmp_path):
    (tmp_path / "fr").mkdir()
    for name, text in {"a.md": "One", "fr/a.md": "Un", "b.md": "Two"}.items():
        (tmp_path / name).write_text(text)
    speak("fr")
    qtbot.addWidget(pages := Pages(tmp_path, "a.md"))
    assert pages.toPlainText() == "Un"
    pages.go(tmp_path / "b.md")
    assert pages.toPlainText() == "Two"
