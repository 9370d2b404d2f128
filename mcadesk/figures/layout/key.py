"""The key to the points that have room for a number but not for their name."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.figures.layout.lettering import Lettering, Text
from mcadesk.figures.layout.notes import obstacles
from mcadesk.figures.layout.placement import NUMBER
from mcadesk.figures.layout.sheet import PlacedLabel, Sheet
from mcadesk.figures.layout.shortening import ANY_LINES
from mcadesk.figures.scene import Cloud, Paths, Points

MOST_NUMBERS = 20
WIDEST_ENTRY, INDENT, MARGIN = 24.0, 1.6, 0.6
"""In font sizes."""


def with_key(sheet: Sheet, grows: bool) -> Sheet:
    """Numbers the labels that are to be numbers, which come by falling priority and still hold their names.

    The key goes below a sheet that `grows`, and otherwise in an empty part of the frame. Those that it has no room
    for are left out.
    """
    named = [label for label in sheet.labels if label.wording != NUMBER]
    waiting = [label for label in sheet.labels if label.wording == NUMBER]
    for count in range(min(len(waiting), MOST_NUMBERS), 0, -1):
        chosen = sorted(waiting[:count], key=lambda label: (label.centre.imag, label.centre.real))
        numbers = [replace(label, lines=(str(number),)) for number, label in enumerate(chosen, 1)]
        left_out = sheet.crowded_out + len(waiting) - count
        numbered = replace(sheet, labels=[*named, *numbers], numbered=count, crowded_out=left_out)
        if keyed := _below(numbered, chosen) if grows else _inside(numbered, chosen):
            return keyed
    return replace(sheet, labels=named, crowded_out=sheet.crowded_out + len(waiting))


def _below(sheet: Sheet, labels: Sequence[PlacedLabel]) -> Sheet:
    lettering, (frame,) = sheet.lettering, sheet.frames
    widest = max(lettering.width(label.lines[0], label.style.face) for label in labels)
    needed = (INDENT + MARGIN) * lettering.size + min(widest, WIDEST_ENTRY * lettering.size) + 0.1
    columns = max(int(frame.width / needed), 1)
    rows, pitch, texts, height = math.ceil(len(labels) / columns), frame.width / columns, list[Text](), 0.0
    for first in range(0, len(labels), rows):
        column, size = _column(labels[first : first + rows], first, lettering, pitch - MARGIN * lettering.size)
        texts += _moved(column, complex(frame.left + pitch * first / rows, sheet.height))
        height = max(height, size.imag)
    return replace(sheet, texts=[*sheet.texts, *texts], height=math.ceil(sheet.height + height + 2))


def _inside(sheet: Sheet, labels: Sequence[PlacedLabel]) -> Sheet | None:
    """Against the left or the right side of the frame, as near to a corner as it can be."""
    (frame,), em = sheet.frames, sheet.lettering.size
    taken = _taken(sheet)
    for room in (WIDEST_ENTRY * em, 0.6 * WIDEST_ENTRY * em):
        texts, size = _column(labels, 0, sheet.lettering, room)
        width, height = size.real + 2 * MARGIN * em, size.imag + 2 * MARGIN * em
        if width > frame.width or height > frame.height:
            continue
        for share in (0, 1, 0.1, 0.9, 0.25, 0.75, 0.5):
            top = frame.top + share * (frame.height - height)
            for left in (frame.left + frame.width - width, frame.left):
                if not (taken < (left + width, top + height, -left, -top)).all(axis=1).any():
                    texts = [*sheet.texts, *_moved(texts, complex(left + MARGIN * em, top + MARGIN * em))]
                    return replace(sheet, texts=texts, key_box=(left, top, width, height))
    return None


def _taken(sheet: Sheet) -> Floats:
    """(n, 4): left, top, and minus right and bottom of all that is drawn in the frame, but the axes."""
    (frame,) = sheet.frames
    notes = obstacles(sheet, 0)
    boxes = [np.hstack([notes[:, :2], notes[:, :2] + notes[:, 2:]])]
    for label in sheet.labels:
        corners = np.array([label.centre - label.half, label.centre + label.half, label.anchor])
        boxes.append(np.array([[corners.real.min(), corners.imag.min(), corners.real.max(), corners.imag.max()]]))
    for layer in frame.panel.layers:
        parts = [layer.xy] if isinstance(layer, Points | Cloud) else layer.lines if isinstance(layer, Paths) else []
        for xy in parts:
            spots = frame.to_sheet(xy[:: len(xy) // 5000 + 1])
            first, second = (spots[:-1], spots[1:]) if isinstance(layer, Paths) else (spots, spots)
            boxes.append(np.hstack([np.minimum(first, second), np.maximum(first, second)]))
    return np.vstack(boxes) * (1, 1, -1, -1)


def _column(
    labels: Sequence[PlacedLabel], before: int, lettering: Lettering, room: float
) -> tuple[list[Text], complex]:
    """The entries from the top left corner, and their width and height."""
    texts, indent, width, y = list[Text](), INDENT * lettering.size, 0.0, 0.0
    for number, label in enumerate(labels, before + 1):
        colour, face = label.style.colour, label.style.face
        lines = lettering.wrapped(label.lines[0], room - indent, face, ANY_LINES) or [" "]
        texts += lettering.block([str(number)], indent - 0.45 * lettering.size, y, 1, colour, face)
        texts += lettering.block(lines, indent, y, 0, colour, face)
        width, y = max(width, *(lettering.width(line, face) for line in lines)), y + len(lines) * lettering.line
    return texts, complex(indent + width, y)


def _moved(texts: list[Text], by: complex) -> list[Text]:
    return [replace(text, x=text.x + by.real, y=text.y + by.imag) for text in texts]
