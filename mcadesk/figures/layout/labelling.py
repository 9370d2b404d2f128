"""The labels of every layer of a sheet, with the user's edits, placed together."""

import cmath
from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.figures.layout.arrangement import Complex
from mcadesk.figures.layout.lettering import Lettering
from mcadesk.figures.layout.placement import Ink, Request, kept_inside, place
from mcadesk.figures.layout.sheet import Frame, PlacedLabel, Sheet
from mcadesk.figures.palette import FAINT, GRID
from mcadesk.figures.scene import Bars, Labels, Paths, Points
from mcadesk.project.figure import Figure
from mcadesk.study.recipe.keys import CategoryKey

WIDEST_LABEL = 16.0
PADDING = 0.16 + 0.02j
"""In font sizes."""
COST_OF_MARKER, COST_OF_FAINT_MARKER, COST_OF_LINE, COST_OF_GUIDE = 90.0, 2.0, 0.06, 0.02


def labelled(sheet: Sheet, figure: Figure) -> Sheet:
    edits = {(edit.variable, edit.category): edit for edit in figure.settings.labels}
    placed: list[PlacedLabel] = []
    outside = hidden = crowded = 0
    for number, frame in enumerate(sheet.frames):
        wanted, wishes = [], []
        for layer in frame.panel.layers:
            if not isinstance(layer, Labels):
                continue
            spots = frame.to_sheet(layer.xy)
            towards = np.broadcast_to(0j if layer.towards is None else _complex(layer.towards).conj(), len(spots))
            for index, inside in enumerate(frame.holds(spots).tolist()):
                edit = edits.get(layer.keys[index]) if layer.keys else None
                if edit and edit.hidden:
                    hidden += 1
                elif not inside:
                    outside += 1
                else:
                    text = (edit and edit.text) or layer.texts[index]
                    wanted.append(_unplaced(layer, index, text, number, frame, complex(*spots[index]), sheet.lettering))
                    offset = edit.offsets.get(figure.settings.plane) if edit else None
                    pin = complex(*offset) if offset else np.nan
                    wishes.append(
                        (
                            layer.priorities[index],
                            towards[index],
                            1e6 if layer.reach is None else layer.reach[index],
                            pin,
                        )
                    )
        if wanted:
            centres = _centres(sheet, frame, wanted, np.array(wishes, dtype=complex))
            placed += [
                replace(label, centre=at)
                for label, at in zip(wanted, centres.tolist(), strict=True)
                if not cmath.isnan(at)
            ]
            crowded += int(np.isnan(centres).sum())
    return replace(sheet, labels=placed, crowded_out=crowded, out_of_frame=outside, hidden_by_hand=hidden)


def carried_over(sheet: Sheet, earlier: Sheet) -> Sheet:
    """Labels keep their offsets while the map is being moved, so that they do not jump about."""
    labels = []
    for label in earlier.labels:
        anchor = complex(*sheet.frames[label.frame].to_sheet(np.array(label.xy)))
        labels.append(replace(label, anchor=anchor, centre=anchor + label.centre - label.anchor))
    counts = {name: getattr(earlier, name) for name in ("crowded_out", "out_of_frame", "hidden_by_hand")}
    return replace(sheet, labels=labels, **counts)


def dragged(sheet: Sheet, key: CategoryKey, centre: complex) -> tuple[Sheet, tuple[float, float]]:
    """The sheet with one label moved, within its frame, and the offset that the settings should keep."""
    label = next(label for label in sheet.labels if label.key == key)
    frame = sheet.frames[label.frame]
    corner = complex(frame.left, frame.top)
    inside = kept_inside(np.array(centre - corner), np.array(label.half), complex(frame.width, frame.height))
    moved = replace(label, centre=complex(inside) + corner)
    offset = (moved.centre - moved.anchor) / sheet.lettering.size
    labels = [moved if other is label else other for other in sheet.labels]
    return replace(sheet, labels=labels), (round(offset.real, 3), round(offset.imag, 3))


def _unplaced(
    layer: Labels, index: int, text: str, number: int, frame: Frame, anchor: complex, lettering: Lettering
) -> PlacedLabel:
    style = layer.styles[index]
    lines = lettering.wrapped(text, min(WIDEST_LABEL * lettering.size, 0.7 * frame.width), style.face) or [" "]
    size = complex(max(lettering.width(line, style.face) for line in lines), len(lines) * lettering.line)
    key = layer.keys[index] if layer.keys else None
    xy, radius = (layer.xy[index, 0], layer.xy[index, 1]), layer.sizes[index] / 2 + 0.5
    return PlacedLabel(
        key, tuple(lines), style, number, xy, anchor, radius, anchor, size / 2 + PADDING * lettering.size
    )


def _centres(sheet: Sheet, frame: Frame, labels: list[PlacedLabel], wishes: Complex) -> Complex:
    corner, em = complex(frame.left, frame.top), sheet.lettering.size
    priorities, towards, reaches, offsets = wishes.T
    request = Request(
        anchors=np.array([label.anchor for label in labels]) - corner,
        radii=np.array([label.radius for label in labels]),
        halves=np.array([label.half for label in labels]),
        priorities=np.nan_to_num(priorities.real),
        towards=towards / np.maximum(np.abs(towards), 1e-12),
        reaches=reaches.real * em,
        pinned=offsets * em,
        frame=complex(frame.width, frame.height),
        em=em,
    )
    return place(request, _ink(sheet, frame)) + corner


def _ink(sheet: Sheet, frame: Frame) -> Ink:
    ink = Ink(complex(frame.width, frame.height))

    def spots(xy: Floats) -> Complex:
        return _complex(frame.to_sheet(xy)) - complex(frame.left, frame.top)

    for layer in frame.panel.layers:
        if isinstance(layer, Points):
            costs = np.array([COST_OF_FAINT_MARKER if s.colour == FAINT else COST_OF_MARKER for s in layer.styles])
            ink.add_boxes(spots(layer.xy), _complex(np.column_stack([layer.sizes / 2 + 0.3] * 2)), costs)
        elif isinstance(layer, Bars):
            first, second = spots(layer.boxes[:, :2]), spots(layer.boxes[:, 2:])
            halves = (np.abs((first - second).real) + 1j * np.abs((first - second).imag)) / 2
            costs = np.array([0.0 if style.colour in (FAINT, GRID) else 1.0 for style in layer.styles])
            ink.add_boxes((first + second) / 2, halves, costs * halves.real * halves.imag)
        elif isinstance(layer, Paths):
            for line in layer.lines[:200]:
                ink.add_line(spots(line), COST_OF_GUIDE if layer.guide else COST_OF_LINE)
    left, right, bottom, top = frame.window
    if sheet.scene.x.zero_line:
        ink.add_line(spots(np.array([[0, bottom], [0, top]])), COST_OF_GUIDE)
    if sheet.scene.y.zero_line:
        ink.add_line(spots(np.array([[left, 0], [right, 0]])), COST_OF_GUIDE)
    return ink


def _complex(xy: Floats) -> Complex:
    return xy[..., 0] + 1j * xy[..., 1]
