"""What one view, dialog or analysis must not do to another."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QTabBar

from mcadesk.figures.plates import READY_PLATES
from mcadesk.figures.registry import scene_of
from mcadesk.figures.scene import Labels, Points
from mcadesk.gui.language import use_language
from mcadesk.gui.view_names import views_of
from mcadesk.project.figures.figure_settings import Crop
from mcadesk.project.figures.style import Look
from mcadesk.resources import FOLDER
from mcadesk.study.recipe.keys import MISSING, Clustering, Repetition
from tests.gui.desk import PLAIN, spin


def named(scene):
    return {key for layer in scene.layers(Labels) for key in layer.keys}


def centre_of(view, label):
    return view.canvas.to_widget.map(QPointF(label.centre.real, label.centre.imag)).toPoint()


def with_a_copy(desk, **changes):
    desk.menu("Analysis", "Duplicate")
    desk.session.edit("Change", replace(desk.recipe, **changes))
    desk.settle()


def test_a_plate_is_copied_from_the_results_of_its_own_analyses(wg93):
    with_a_copy(wg93, active=wg93.recipe.active[:3])
    wg93.workspace.plates._compare()
    view, copied = wg93.view("plate:plate#1"), []
    view._copied = copied.append
    view.picture.chosen.emit(0)
    assert wg93.session.fitting
    wg93.click(view.tools.copy)
    assert "4 active variables" in copied[0].caption and "3 active variables" in copied[0].caption


def test_a_plate_outlives_the_refusal_of_an_analysis_that_it_does_not_show(wg93):
    wg93.view("figure:categories")
    wg93.workspace.plates._add("")
    with_a_copy(wg93, active=())
    assert wg93.session.refusal and wg93.view("plate:plate#1").showing_content


def test_a_dragged_label_is_named_on_screen_as_in_the_export(hobbies):
    view = hobbies.view("figure:categories")
    key = next(key for key in hobbies.results.categories.keys if key not in named(view.scene))
    hobbies.session.edit_figure("Move", view.figure.with_settings(view.figure.settings.with_label_at(key, (1, 1))))
    hobbies.settle()
    assert key in named(view.scene) and named(view.scene) == named(scene_of(hobbies.results, view.figure))
    hobbies.session.history.undo()
    hobbies.settle()
    assert key not in named(view.scene)


@pytest.mark.parametrize(("axes", "cropped"), [((1, 2), True), ((1, 3), False)])
def test_only_the_cropped_plane_is_said_to_be_cropped(wg93, axes, cropped):
    view = wg93.view("figure:categories")
    wg93.session.edit_figure("Crop", view.figure.changed(crop=Crop((1, 2), (-0.5, 0.5), (-0.5, 0.5)), axes=axes))
    wg93.settle()
    assert ("cropped" in view.canvas.sheet.caption) == cropped


def test_the_import_options_of_one_project_close_when_another_arrives(hobbies):
    held, documents = threading.Event(), hobbies.window.documents
    hobbies.window.jobs.run("Waiting", lambda _: held.wait(20))
    documents.open(FOLDER / "examples" / "wg93.toml")
    documents.importing.change_options()
    assert hobbies.dialog
    held.set()
    hobbies.settle()
    assert hobbies.session.project.dataset.rows == 871 and hobbies.dialog is None


def test_the_wheel_changes_no_setting_of_the_analysis(wg93):
    wg93.panel("analysis")
    panel, before, spot = wg93.workspace.analysis_panel, wg93.recipe, QPointF(5, 5)
    for box in (panel.method, panel.missing, panel.axes):
        motion = QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(box, QWheelEvent(spot, spot, *motion))
    assert wg93.recipe == before


def test_stop_and_quit_stops_the_job_before_it_saves(wg93, tmp_path):
    def endless(progress):
        while not threading.Event().wait(0.01):
            progress(0)

    wg93.window.documents.save_to(tmp_path / "saved.mcadesk")
    wg93.settle()
    wg93.session.edit("Change", replace(wg93.recipe, axes=4))
    wg93.window.jobs.run("Writing", endless)
    wg93.window.close()
    for answer in ("Stop and quit", "Save"):
        spin()
        next(button for button in wg93.dialog.buttons() if button.text() == answer).click()
    wg93.wait(lambda: not wg93.window.isVisible(), 10)


def test_the_summary_does_not_wait_for_a_bootstrap(wg93):
    held, view = threading.Event(), wg93.view("summary")
    wg93.session.slow.submit(lambda _: held.wait(30))
    wg93.session.edit("Change", replace(wg93.recipe, active=wg93.recipe.active[:3]))
    wg93.wait(lambda: len(view.shown.recipe.active) == 3)
    assert wg93.session.slow.busy
    held.set()


@pytest.mark.parametrize("chooses", [False, True])
def test_choices_made_in_the_wizard_are_unsaved_work(desk, chooses):
    desk.window.documents.open(FOLDER / "examples" / "student_life.csv")
    desk.wait(lambda: desk.dialog and desk.dialog.next_button.isEnabled())
    desk.click(desk.dialog.next_button)
    page = desk.dialog.questions_page
    if chooses:
        page._move(list(page.lists["map"].items)[:2], "out")
    desk.settle()
    desk.finish_wizard()
    assert desk.window.documents.modified == chooses


def test_a_heading_has_its_chosen_colour_in_every_figure(wg93):
    session, active = wg93.session, wg93.recipe.active
    session.edit("Change", replace(wg93.recipe, headings={"One": active[:2], "Two": active[2:]}, method="mfa"))
    style = replace(session.project.style, looks=(Look(heading="One", colour="#ff0000"),))
    session.edit_project("Style", session.project.with_style(style))
    chosen = wg93.view("figure:categories").scene.legend[0].style.colour
    assert wg93.view("figure:headings").scene.layers(Points)[0].styles[0].colour == chosen != 0


def test_a_click_on_the_name_of_an_individual_selects_that_row(wg93):
    view = wg93.view("figure:individuals")
    wg93.session.edit_figure("Name", view.figure.changed(named=("5",)))
    wg93.settle()
    wg93.click(view.canvas.viewport(), centre_of(view, view.canvas.sheet.labels[0]))
    assert wg93.session.selection.rows.nonzero()[0].tolist() == [4]


def test_a_second_map_comes_back_with_its_analysis_and_the_views_of_a_setting_stay_with_theirs(wg93):
    with_a_copy(wg93)
    wg93.view("figure:categories")
    wg93.menu("View", "Second figure")
    for analysis, is_open in ((0, False), (1, True)):
        wg93.session.switch_to(analysis)
        wg93.settle()
        assert ("figure:categories#2" in wg93.workspace.views.docks) == is_open
    wg93.session.edit("Repeat", replace(wg93.recipe, repeat=Repetition("sex")))
    assert "figure:groups" in views_of(wg93.session.project)
    wg93.view("figure:groups")
    wg93.menu("File", "Close project")
    wg93.press("Don't save")
    wg93.open_example("cats")
    assert "figure:groups" not in wg93.workspace.views.docks


def test_the_tab_of_a_removed_panel_does_not_go_on_with_its_neighbour(wg93):
    wg93.workspace.plates._make(READY_PLATES[0])
    wg93.click(wg93.view("plate:plate#1").tools.edit)
    assert "figure:categories#0/plate#1" in wg93.workspace.views.docks
    wg93.click(wg93.view("plate:plate#1").tools.remove)
    assert "figure:categories#0/plate#1" not in wg93.workspace.views.docks


def test_the_name_of_a_figure_stays_text_in_its_tab(wg93):
    wg93.session.edit_figure("Name", replace(wg93.view("figure:categories").figure, label="R&D <b>x</b>"))
    wg93.workspace.views.layout.tabs.dress()
    tips = [bar.tabToolTip(i) for bar in wg93.workspace.findChildren(QTabBar) for i in range(bar.count())]
    assert "<qt>R&amp;D &lt;b&gt;x&lt;/b&gt;</qt>" in tips


def test_the_gap_is_renamed_in_the_language_of_the_window(hobbies):
    use_language(QApplication.instance(), "fr")
    try:
        hobbies.session.select_categories([("Profession", MISSING)])
        hobbies.workspace.categories.rename.trigger()
        assert hobbies.dialog.lines[0].text() == "(manquant)"
        hobbies.dialog.accept()
        assert MISSING in hobbies.session.prepared.factor("Profession").categories
    finally:
        use_language(QApplication.instance(), "en")


def test_selected_only_ends_with_the_selection(wg93):
    view = wg93.view("table:categories")
    wg93.session.select_categories([view.table.categories[0]])
    wg93.settle()
    wg93.click(view.only_selected)
    wg93.session.clear_selection()
    wg93.settle()
    assert not view.only_selected.isChecked()


def test_blanks_are_sorted_last_in_the_data(hobbies):
    view = hobbies.view("data")
    column = [each.heading for each in view.table.columns].index("Profession")
    view._sort(column)
    hobbies.settle()
    model = view.grid.model
    assert model.index(0, column).data() and not model.index(model.rowCount() - 1, column).data()


def test_a_deleted_analysis_is_nobodys_rival(wg93):
    with_a_copy(wg93)
    project = wg93.session.project
    first = replace(project.analyses[0], compared_with=project.analysis.name)
    assert replace(project, analyses=(first, project.analysis)).without_current().analysis.compared_with == ""


def test_names_that_no_longer_fit_the_clusters_are_told_of(wg93):
    clustering = Clustering(clusters=2, names=("Keen", "Wary"), named_shares=(0.99, 0.01))
    wg93.session.edit("Change", replace(wg93.recipe, clustering=clustering))
    assert "“Keen” and “Wary”" in wg93.view("summary").clusters.verdict.text()
