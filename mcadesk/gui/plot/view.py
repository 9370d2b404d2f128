"""One figure, live: it follows the results, its settings and the selection."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QVBoxLayout, QWidget

from mcadesk.core.arrays import Ints
from mcadesk.export.figures import figure_sheet, image_of
from mcadesk.figures.layout.page import POINTS_PER_MM, page
from mcadesk.figures.layout.picking import Hit
from mcadesk.figures.layout.sheet import PlacedLabel
from mcadesk.figures.registry import figure_kind, scene_of
from mcadesk.figures.scene import Labels, Scene
from mcadesk.gui import ask
from mcadesk.gui.live import LiveView
from mcadesk.gui.plot.gestures import InteractiveCanvas
from mcadesk.gui.plot.label_editor import LabelEditor
from mcadesk.gui.plot.strip import ToolStrip
from mcadesk.gui.session import Session
from mcadesk.gui.text import tooltip
from mcadesk.gui.worker import Task
from mcadesk.progress import Progress
from mcadesk.project.figure import Figure
from mcadesk.project.figure_settings import Crop, NamedCategories, PlotSettings
from mcadesk.render.fonts import measure_of
from mcadesk.study.labels import labels_of
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results
from mcadesk.study.selection import Selection

CLIPBOARD_DPI = 300
FLASH_MS = 3000
_OF_THE_FRAMES = ("axes", "scaling", "panels", "variable_panels")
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
        self.strip, self.canvas = ToolStrip(), InteractiveCanvas()
        self.canvas.setAccessibleName(self.kind.title)
        self.canvas.show_selection(session.selection)
        self._figure, self._dataset = self.figure, session.project.dataset
        self._shown_for: object = None
        self._copying: Task | None = None
        self._flash = QTimer(self, singleShot=True, interval=FLASH_MS)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(self.canvas)
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.strip)
        column.addWidget(scroller)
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

    def is_slow(self, results: Results) -> bool:
        return self.kind.slow

    def present(self, value: Scene) -> None:
        figure, project = self.figure, self.session.project
        self.canvas.show_scene(value, figure)
        # A zoom outlives a refit, but means nothing on another map.
        shown_for = (project.dataset, project.current, *map(figure.values.get, _OF_THE_FRAMES))
        if shown_for != self._shown_for:
            self._shown_for = shown_for
            self.canvas.fit()
        self.canvas.setAccessibleDescription(value.caption)
        self._show_tools()

    def copy(self) -> None:
        """To the clipboard, as an image that knows its size in print."""
        results, figure = self.session.results, self.figure
        if results is None or self.scene is None:
            return

        def draw(progress: Progress) -> QImage:
            return image_of(figure_sheet(results, figure, progress), figure, CLIPBOARD_DPI)

        worker = self.session.slow if self.kind.slow else self.session.quick
        self._copying = worker.submit(draw, self._copied, partial(ask.tell, self))

    def stop(self) -> None:
        super().stop()
        if self._copying and not self.isVisible():
            self._copying.cancel()

    def _connect(self) -> None:
        canvas, strip = self.canvas, self.strip
        self.session.project_changed.connect(self._follow_project)
        self.session.selection_changed.connect(self._follow_selection)
        self._flash.timeout.connect(self._show_note)
        canvas.laid_out.connect(self._show_note)
        canvas.picked.connect(self._pick)
        canvas.encircled.connect(self._select)
        canvas.label_moved.connect(self._move_label)
        canvas.label_opened.connect(self._edit_label)
        canvas.cut_moved.connect(self.cut_moved)
        canvas.menu_wanted.connect(self._pop_up_menu)
        canvas.copy_wanted.connect(self.copy)
        strip.lasso.toggled.connect(self._show_tools)
        strip.fit.clicked.connect(canvas.fit)
        strip.page.toggled.connect(canvas.show_page)
        strip.page.toggled.connect(self._show_tools)
        strip.copy.clicked.connect(self.copy)
        strip.export.clicked.connect(self.export_requested)

    def _follow_project(self) -> None:
        before, now = self._figure.values, self.figure
        self._figure, changed = now, {key for key, value in now.values.items() if value != before.get(key)}
        if self.session.project.dataset is not self._dataset:
            self._dataset = self.session.project.dataset
            self.canvas.show_scene(None, now)
        if not changed:
            return
        if changed - _OF_THE_LAYOUT:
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
        strip.pan.setVisible(is_map)
        strip.lasso.setVisible(is_map)
        strip.fit.setVisible(self.canvas.movable)
        self.canvas.lasso_tool = is_map and strip.lasso.isChecked()

    def _show_note(self) -> None:
        if (sheet := self.canvas.sheet) is None or self._flash.isActive():
            return
        parts = [*sheet.omissions, sheet.scene.note]
        if self.canvas.page_view:
            size = f"{sheet.width / POINTS_PER_MM:.0f} × {sheet.height / POINTS_PER_MM:.0f} mm"
            parts.insert(0, f"{size} at {100 * self.canvas.to_widget.m11() / self.canvas.print_scale:.0f} %")
        self.strip.note.setText(" · ".join(filter(None, parts)))
        self.strip.note.setToolTip(tooltip(sheet.caption))

    def _copied(self, image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        self.strip.note.setText("Copied. Paste it into your document.")
        self._flash.start()

    def _edit(self, text: str, settings: PlotSettings) -> None:
        self.session.edit_figure(text, self.figure.with_settings(settings))

    def _change(self, text: str, **changes: object) -> None:
        self.session.edit_figure(text, self.figure.changed(**changes))

    def _pick(self, hit: Hit | None, adding: bool) -> None:
        if hit and hit.row is not None:
            self._select(np.array([hit.row]), [], adding)
        elif hit and hit.key:
            chosen = self.session.selection.categories if adding else frozenset()
            self.session.select_categories(chosen ^ self._categories([hit.key]))
        elif not adding:
            self.session.select(Selection())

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

    def _move_label(self, key: CategoryKey, offset: tuple[float, float] | None) -> None:
        self._edit("Move label", self.figure.settings.with_label_at(key, offset))

    def _hide_label(self, key: CategoryKey) -> None:
        self._edit("Hide label", self.figure.settings.with_label(key, hidden=True))

    def _edit_label(self, label: PlacedLabel) -> None:
        key, scene = label.key, self.canvas.drawn
        layers = [layer for layer in scene.layers(Labels) if key in layer.keys] if scene else []
        if key is None or not layers:
            return
        usual = layers[0].texts[layers[0].keys.index(key)]

        def rename(text: str) -> None:
            self._edit("Edit label", self.figure.settings.with_label(key, text="" if text == usual else text))

        box = self.canvas.to_widget.mapRect(QRectF(*label.box))
        LabelEditor(self.canvas, self.figure.settings.label(key).text or usual, box, rename)

    def _pop_up_menu(self, hit: Hit | None, position: QPoint) -> None:
        key, selection = hit.key if hit else None, self.session.selection
        if (hit and key and not self._categories([key]) <= selection.categories) or (
            hit and hit.row is not None and (selection.rows is None or not selection.rows[hit.row])
        ):
            self._pick(hit, False)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._add_label_actions(menu, key)
        self._add_figure_actions(menu)
        self.menu_requested.emit(menu)
        menu.popup(position)

    def _add_label_actions(self, menu: QMenu, key: CategoryKey | None) -> None:
        sheet, settings = self.canvas.sheet, self.figure.settings
        if key and sheet and (label := next((label for label in sheet.labels if label.key == key), None)):
            menu.addAction("Edit this label", lambda: self._edit_label(label))
            menu.addAction("Hide this label", lambda: self._hide_label(key))
            if settings.plane in settings.label(key).offsets:
                menu.addAction("Let this label place itself", lambda: self._move_label(key, None))
        elif key and settings.label(key).hidden:
            menu.addAction("Show its label", lambda: self._edit("Show label", settings.with_label(key, hidden=False)))
        if isinstance(settings, NamedCategories) and sheet and (picked := self.session.selection.categories):
            named = {key for layer in sheet.scene.layers(Labels) for key in layer.keys}
            choose = partial(self._change, "Choose categories", show="chosen")
            if not picked <= named:
                menu.addAction("Name the selected categories too", lambda: choose(chosen=tuple(sorted(named | picked))))
            menu.addAction("Name only the selected categories", lambda: choose(chosen=tuple(sorted(picked))))
        menu.addSeparator()

    def _add_figure_actions(self, menu: QMenu) -> None:
        sheet, settings = self.canvas.sheet, self.figure.settings
        if sheet and self.canvas.zoomed:
            window = sheet.frames[0].window
            crop = Crop(settings.axes, (window.left, window.right), (window.bottom, window.top))
            menu.addAction("Crop the figure to this view", lambda: self._change("Crop figure", crop=crop))
        if settings.crop:
            menu.addAction("Remove the crop", lambda: self._change("Remove crop", crop=None))
        menu.addAction("Copy figure", self.copy)
        if sheet:
            menu.addAction("Copy caption", self._copy_caption)
        menu.addAction("Export figure…", self.export_requested.emit)
        menu.addSeparator()

    def _copy_caption(self) -> None:
        if scene := self.canvas.drawn:
            QGuiApplication.clipboard().setText(page(scene, self.figure, measure_of(self.figure.page.font)).caption)
