"""One figure, live: it follows the results, its settings and the selection."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from mcadesk.core.arrays import Ints
from mcadesk.export.picture import Picture, picture_of
from mcadesk.figures.layout.page import POINTS_PER_MM
from mcadesk.figures.layout.picking import Hit
from mcadesk.figures.registry import MAPS, figure_kind, scene_of
from mcadesk.figures.scene import Scene
from mcadesk.gui.live import LiveView
from mcadesk.gui.plot.choices import next_plane
from mcadesk.gui.plot.finding import FindField
from mcadesk.gui.plot.gestures import InteractiveCanvas
from mcadesk.gui.plot.menu import FigureMenu
from mcadesk.gui.plot.strip import ToolStrip
from mcadesk.gui.session import Session
from mcadesk.gui.widgets import ask
from mcadesk.gui.widgets.actions import context_menu
from mcadesk.gui.widgets.boxes import NO_MARGINS, vbox
from mcadesk.gui.widgets.controls import Scroller
from mcadesk.gui.widgets.copying import copy_figure
from mcadesk.gui.widgets.text import tooltip
from mcadesk.gui.worker import Task
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.project.figures.figure import Figure
from mcadesk.study.labels import labels_of
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results
from mcadesk.study.selection import Selection

FLASH_MS = 3000
KEYS = marked("The arrow keys move the map, plus and minus zoom, and 0 shows the whole.")
_OF_THE_FRAMES = ("axes", "scaling", "convention", "panels", "variable_panels", "heading_panels")
_OF_THE_LAYOUT = {"labels", "crop", "title", "legend", "poles", "font", "font_size", "width_mm", "height_mm"}
"""Settings that can change without building the scene again."""


class FigureView(LiveView):
    export_requested = Signal()
    menu_requested = Signal(object)
    """The QMenu that is about to pop up. The category under the pointer is already selected."""
    cut_moved = Signal(float)
    """Where the user let go of the scene's cut line."""

    def __init__(self, session: Session, figure_id: str) -> None:
        content = QWidget()
        super().__init__(session, content)
        self.figure_id, self.kind = figure_id, figure_kind(session.project.figure(figure_id).kind)
        self.is_slow, self.follows_maps = self.kind.slow, self.kind.group != MAPS
        self.canvas = InteractiveCanvas()
        self.strip = ToolStrip(FindField(session, self.canvas))
        self.canvas.setAccessibleName(tr(self.kind.title))
        self.canvas.show_selection(session.selection)
        self._menu = FigureMenu(session, figure_id, self.canvas, self.strip)
        self._figure, self._dataset = self.figure, session.project.dataset
        self._shown_for: object = None
        self._copying = Task()
        self._flash = QTimer(self, singleShot=True, interval=FLASH_MS)
        vbox(self.strip, Scroller(self.canvas), on=content, margins=NO_MARGINS, spacing=0)
        self._connect()

    @property
    def figure(self) -> Figure:
        return self.session.project.figure(self.figure_id)

    @property
    def scene(self) -> Scene | None:
        """The one on show."""
        return self.canvas.drawn if self.showing_content else None

    def job(self, results: Results) -> Callable[[Progress], Scene]:
        figure = self.figure

        def built(progress: Progress) -> Scene:
            scene = scene_of(results, figure, progress)
            _ = scene.extent  # It reads every point, which is no work for the window's thread.
            return scene

        return built

    def present(self, value: Scene) -> None:
        figure, project = self.figure, self.session.project
        self.canvas.show_scene(value, figure)
        # A zoom outlives a refit, but means nothing on another map.
        shown_for = (project.dataset, project.current, *map(figure.values.get, _OF_THE_FRAMES))
        if shown_for != self._shown_for:
            self._shown_for = shown_for
            self.canvas.fit()
        self.strip.search.refresh()
        self.canvas.setAccessibleDescription(
            " ".join([value.caption, tr(KEYS)] if self.canvas.movable else [value.caption])
        )
        self._show_tools()

    def copy(self) -> None:
        """To the clipboard, at its size in print."""
        if not self.waits_for_fit(self.copy) and (results := self.session.results):
            draw = partial(picture_of, results, self.figure)
            self._copying = self.worker.submit(draw, self._copied, partial(ask.tell, self))

    def event(self, event: QEvent) -> bool:
        # While the focus is in a map, Find is its own and not the menu's.
        if (
            isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Find)
            and self.strip.search.isVisible()
        ):
            if event.type() == QEvent.Type.KeyPress:
                self.strip.search.setFocus(Qt.FocusReason.ShortcutFocusReason)
                self.strip.search.selectAll()
            event.accept()
            return True
        return super().event(event)

    def stop(self) -> None:
        super().stop()
        if not self.isVisible():
            self._copying.cancel()

    def _connect(self) -> None:
        canvas, strip = self.canvas, self.strip
        self.session.project_changed.connect(self._follow_project)
        self.session.selection_changed.connect(self._follow_selection)
        self._flash.timeout.connect(self._show_note)
        canvas.laid_out.connect(self._show_note)
        canvas.picked.connect(self._pick)
        canvas.encircled.connect(self._select)
        canvas.label_moved.connect(self._menu.move_label)
        canvas.label_opened.connect(self._menu.edit_label)
        canvas.cut_moved.connect(self.cut_moved)
        canvas.menu_wanted.connect(self._pop_up_menu)
        canvas.plane_stepped.connect(self._step_plane)
        strip.search.changed.connect(self._show_note_if_seen)
        strip.previous.clicked.connect(lambda: self._step_plane(-1))
        strip.next.clicked.connect(lambda: self._step_plane(1))
        strip.lasso.toggled.connect(self._show_tools)
        strip.fit.clicked.connect(canvas.fit)
        strip.page.toggled.connect(canvas.show_page)
        strip.page.toggled.connect(self._show_tools)
        strip.copy.clicked.connect(self.copy)
        strip.export.clicked.connect(self.export_requested)

    def _follow_project(self) -> None:
        before, now = self._figure, self.figure
        self._figure, changed = now, {key for key, value in now.values.items() if value != before.values.get(key)}
        if self.session.project.dataset is not self._dataset:
            self._dataset = self.session.project.dataset
            self.canvas.show_scene(None, now)
        if not changed:
            return
        # A label that was dragged stays on the map, whatever else is named.
        if changed - _OF_THE_LAYOUT or set(now.settings.pinned) != set(before.settings.pinned):
            self.refresh()
            return
        self.canvas.show_scene(self.canvas.drawn, now)
        if "crop" in changed:
            self.canvas.fit()
        if changed & {"width_mm", "height_mm"} and self.isVisible():
            self.strip.page.setChecked(True)

    def _follow_selection(self) -> None:
        self.canvas.show_selection(self.session.selection)

    def _show_tools(self) -> None:
        scene, strip = self.canvas.drawn, self.strip
        is_map = scene is not None and scene.form != "chart"
        strip.lasso.setVisible(is_map)
        strip.annotate.setVisible(self._menu.annotating.notes.possible)
        strip.fit.setVisible(self.canvas.movable)
        strip.search.setVisible(bool(scene and scene.catalogue))
        for part in (strip.previous, strip.plane, strip.next):
            part.setVisible(self._can_step)
        strip.plane.setText(tr("Plane {axes}", axes=self.figure.settings.plane))
        self.canvas.lasso_tool = is_map and strip.lasso.isChecked()

    @property
    def _can_step(self) -> bool:
        return self.kind.dimensions == 2 and self.session.results is not None and self.session.results.axes > 2

    def _step_plane(self, by: int) -> None:
        if self._can_step and (results := self.session.results):
            axes = next_plane(results, self.figure.settings.axes, by)
            self.session.edit_figure(tr("Choose axes"), self.figure.changed(axes=axes))

    def _show_note_if_seen(self) -> None:
        """The note needs the sheet, which a hidden view must not lay out."""
        if self.canvas.isVisible():
            self._show_note()

    def _show_note(self) -> None:
        if (sheet := self.canvas.sheet) is None or self._flash.isActive():
            return
        found = self.strip.search.note
        parts = [found, *sheet.omissions] if found else [*sheet.omissions, sheet.scene.note]
        if self.canvas.page_view:
            size = tr(
                "{width:.0f} × {height:.0f} mm", width=sheet.width / POINTS_PER_MM, height=sheet.height / POINTS_PER_MM
            )
            zoom = 100 * self.canvas.to_widget.m11() / self.canvas.print_scale
            parts.insert(0, tr("{size} at {zoom:.0f} %", size=size, zoom=zoom))
        self.strip.note.setText(" · ".join(filter(None, parts)))
        self.strip.note.setToolTip(tooltip(sheet.caption))

    def _copied(self, picture: Picture) -> None:
        copy_figure(picture)
        self.strip.note.setText(tr("Copied. Paste it into your document."))
        self._flash.start()

    def _pick(self, hit: Hit | None, adding: bool) -> None:
        if hit and hit.row is not None:
            self._select(np.array([hit.row]), [], adding)
        elif hit and hit.key:
            chosen = self.session.selection.categories if adding else frozenset()
            self.session.select_categories(chosen ^ self._categories([hit.key]))
        elif not adding:
            self.strip.search.clear()
            self.session.clear_selection()

    def _select(self, rows: Ints, keys: list[CategoryKey], adding: bool) -> None:
        before = self.session.selection if adding else Selection()
        if keys:
            self.session.select_categories(before.categories | self._categories(keys))
        elif len(rows) or not adding:
            mask = np.zeros(self.session.project.dataset.rows, dtype=bool)
            mask[rows] = True
            self.session.select_rows(mask if before.rows is None else mask | before.rows)

    def _categories(self, keys: list[CategoryKey]) -> frozenset[CategoryKey]:
        """The point of a whole variable stands for all its categories."""
        whole, results = {variable for variable, category in keys if not category}, self.session.results
        members = [key for key in (labels_of(results) if results else ()) if key[0] in whole]
        return frozenset(key for key in (*keys, *members) if key[1])

    def _pop_up_menu(self, hit: Hit | None, position: QPoint) -> None:
        key, selection = hit.key if hit else None, self.session.selection
        if (hit and key and not self._categories([key]) <= selection.categories) or (
            hit and hit.row is not None and (selection.rows is None or not selection.rows[hit.row])
        ):
            self._pick(hit, False)
        menu = context_menu(self)
        self._menu.add_label_actions(menu, key)
        self._menu.add_crop_actions(menu)
        menu.addAction(tr("Copy figure"), self.copy)
        menu.addAction(tr("Copy caption"), self._menu.copy_caption)
        menu.addAction(tr("Export figure…"), self.export_requested.emit)
        menu.addSeparator()
        self.menu_requested.emit(menu)
        menu.popup(position)
