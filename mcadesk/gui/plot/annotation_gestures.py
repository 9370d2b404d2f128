"""The mouse, the keys and the menu entries for annotations. They see a canvas's events before it does."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from mcadesk.core.arrays import Floats
from mcadesk.figures.layout.notes import Part, PlacedNote, note_at
from mcadesk.figures.layout.picking import hit_at
from mcadesk.figures.layout.sheet import Sheet
from mcadesk.gui.plot.annotating import Annotations
from mcadesk.gui.widgets.controls import ENTER_KEYS
from mcadesk.messages import marked, tr
from mcadesk.project.figures.annotations import Annotation, NoteKind

HINTS: dict[NoteKind, str] = {
    "text": marked("Click where the text goes. Esc cancels."),
    "arrow": marked("Drag from the tail of the arrow to its head. Esc cancels."),
    "outline": marked("Draw around the categories to outline. Esc cancels."),
}
NUDGE, HANDLE = 2.0, 3.0
"""A key's step in points, and the radius of a handle in pixels."""
Key = Qt.Key
_STEPS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
_EDITS, _DELETES = (*ENTER_KEYS, Key.Key_F2), (Key.Key_Delete, Key.Key_Backspace)


@dataclass
class _Drag:
    path: list[QPointF]
    held: tuple[PlacedNote, Part] | None = None
    """Without it, a new annotation is being drawn."""
    outcome: Annotation | None = None

    @property
    def begun(self) -> bool:
        return any((at - self.path[0]).manhattanLength() >= QApplication.startDragDistance() / 2 for at in self.path)


class AnnotationGestures(QObject):
    hinted = Signal(str)
    """What to do with the tool in hand. It is empty once the tool is put down."""

    def __init__(self, notes: Annotations) -> None:
        super().__init__(notes.canvas)
        self.notes, self.canvas = notes, notes.canvas
        self.tool: NoteKind | None = None
        self._drag: _Drag | None = None
        self._menu_spot = np.zeros(2)
        self._known = notes.stored
        self.canvas.overlays.append(self._draw)
        self.canvas.installEventFilter(self)
        self.canvas.viewport().installEventFilter(self)
        notes.session.project_changed.connect(self._follow_project)

    def take(self, tool: NoteKind | None) -> None:
        """An outline goes round the selected categories at once, if there are any."""
        self.tool, self._drag, self.canvas.lasso = None, None, []
        self.canvas.setFocus()
        if tool == "outline" and (selected := self.notes.on_map(self.notes.session.selection.categories)):
            self.notes.add_outline(selected, np.zeros(2))
        else:
            self.tool = tool
        self.canvas.viewport().setCursor(Qt.CursorShape.CrossCursor if self.tool else Qt.CursorShape.ArrowCursor)
        self.canvas.refresh_overlay()
        self.hinted.emit(tr(HINTS[self.tool]) if self.tool else "")

    def add_actions(self, menu: QMenu) -> None:
        notes, spot = self.notes, self._menu_spot
        if not notes.possible:
            return
        if notes.placed:
            menu.addAction(tr("Edit the annotation’s text"), notes.edit_text)
            menu.addAction(tr("Delete the annotation"), notes.delete)
        else:
            menu.addAction(tr("Add a text here"), partial(notes.add_text, spot))
            menu.addAction(tr("Add an arrow to here"), lambda: notes.add_arrow(None, spot))
            if selected := notes.on_map(notes.session.selection.categories):
                menu.addAction(tr("Outline the selected categories"), lambda: notes.add_outline(selected, spot))
        menu.addSeparator()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent | QKeyEvent | QContextMenuEvent):
            return False
        if not self.notes.possible or (sheet := self.canvas.sheet) is None:
            return False
        if isinstance(event, QKeyEvent):
            return self._key(event)
        if isinstance(event, QContextMenuEvent):
            self._before_menu(sheet, event)
            return False
        if event.type() == QEvent.Type.MouseMove:
            return self._move(sheet, event)
        if event.button() != Qt.MouseButton.LeftButton:
            return False
        if event.type() == QEvent.Type.MouseButtonRelease:
            return self._release(sheet, event.position())
        return self._press(sheet, event)

    def _spot(self, position: QPointF) -> Floats:
        return np.array(self.canvas.on_sheet(position))

    def _follow_project(self) -> None:
        """After an undo, a position may be that of another annotation."""
        if self.notes.stored != self._known:
            self._known, self._drag = self.notes.stored, None
            self.notes.choose(None)

    def _before_menu(self, sheet: Sheet, event: QContextMenuEvent) -> None:
        frame = sheet.frames[0]
        self._menu_spot = np.array([frame.left + frame.width / 2, frame.top + frame.height / 2])
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self._menu_spot = self._spot(QPointF(event.pos()))
            found = note_at(sheet, *self._menu_spot)
            self.notes.choose(found[0].number if found else None)

    def _press(self, sheet: Sheet, event: QMouseEvent) -> bool:
        at = event.position()
        found = None if self.tool or event.modifiers() else note_at(sheet, *self._spot(at))
        self.notes.choose(found[0].number if found else None)
        if self.tool:
            self._drag = _Drag([at])
        elif found and event.type() == QEvent.Type.MouseButtonDblClick:
            self.notes.edit_text()
        elif found and (placed := self.notes.placed):
            self._drag = _Drag([at], (placed, found[1]))
        return bool(self.tool or found)

    def _move(self, sheet: Sheet, event: QMouseEvent) -> bool:
        drag, at = self._drag, event.position()
        if drag is None:
            if event.buttons() or not (self.tool or note_at(sheet, *self._spot(at))):
                return False
            QToolTip.hideText()
            self.canvas.viewport().setCursor(Qt.CursorShape.CrossCursor if self.tool else Qt.CursorShape.SizeAllCursor)
            return True
        drag.path.append(at)
        if drag.held and drag.begun:
            # From where it lay when it was pressed, which `held` remembers.
            drag.outcome = self.notes.shifted(*drag.held, self._spot(at) - self._spot(drag.path[0]))
            self.notes.preview(drag.outcome)
        elif self.tool in ("arrow", "outline"):
            self.canvas.lasso = [drag.path[0], at] if self.tool == "arrow" else drag.path
            self.canvas.refresh_overlay()
        return True

    def _release(self, sheet: Sheet, at: QPointF) -> bool:
        drag, tool, spot = self._drag, self.tool, self._spot(at)
        if drag is None:
            return False
        self.take(None)
        if drag.outcome:
            self.notes.change(drag.outcome, tr("Move annotation"))
        elif tool == "text":
            self.notes.add_text(spot)
        elif tool == "arrow":
            self.notes.add_arrow(self._spot(drag.path[0]) if drag.begun else None, spot)
        elif tool == "outline" and drag.begun:
            self._outline(np.array([self._spot(corner) for corner in drag.path]))
        elif tool == "outline" and (hit := hit_at(sheet, *spot)) and hit.key:
            self.notes.add_outline([hit.key], spot)
        return True

    def _outline(self, loop: Floats) -> None:
        if keys := self.notes.inside(loop):
            self.notes.add_outline(keys, loop.mean(axis=0))
        else:
            self.hinted.emit(tr("There is no category inside that line, so nothing was outlined."))

    def _key(self, event: QKeyEvent) -> bool:
        key, notes, placed = event.key(), self.notes, self.notes.placed
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            return False
        cancels = key == Key.Key_Escape and (self.tool or placed)
        if not (cancels or key == Key.Key_N or (placed and key in (*_STEPS, *_EDITS, *_DELETES))):
            return False
        # Accepting a ShortcutOverride keeps the key from the menus.
        event.accept()
        if event.type() != QEvent.Type.KeyPress:
            return True
        if cancels:
            self.take(None)
            notes.choose(None)
            self.canvas.lay_out_again()
        elif key == Key.Key_N:
            notes.choose_next()
        elif key in _EDITS:
            notes.edit_text()
        elif key in _DELETES:
            notes.delete()
        elif placed:
            shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            part: Part = "text" if placed.note.kind != "arrow" else "head" if shift else "whole"
            notes.change(notes.shifted(placed, part, NUDGE * np.array(_STEPS[key])), tr("Move annotation"))
        return True

    def _draw(self, painter: QPainter) -> None:
        if (placed := self.notes.placed) is None:
            return
        to_widget, colours = self.canvas.to_widget, self.canvas.palette()
        line = [to_widget.map(QPointF(*spot)) for spot in placed.line.tolist()]
        painter.setPen(QPen(colours.highlight(), 1.4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolyline(line)
        if placed.lines:
            painter.drawRoundedRect(to_widget.mapRect(QRectF(*placed.box)), 2, 2)
        painter.setBrush(colours.base())
        for end in line if placed.note.kind == "arrow" else ():
            painter.drawEllipse(end, HANDLE, HANDLE)
