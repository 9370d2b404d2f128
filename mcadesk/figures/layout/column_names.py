"""The names under the columns of a chart. Lengths are in points."""

from dataclasses import replace

from mcadesk.figures.layout.lettering import Lettering, Text
from mcadesk.figures.scene import Scale

MOST_HEIGHT, LEAST_LEVEL_WIDTH = 15.0, 6.5
"""In font sizes. Under narrower columns, names stand upright."""


def column_names(scale: Scale, lettering: Lettering, width: float, page: float | None) -> tuple[float, list[Text]]:
    """The height that the ticks take on a page of this height, and the names, from the frame's bottom left corner."""
    if not scale.names_columns or not scale.ticks:
        return lettering.line, []
    pitch, texts = width / len(scale.ticks), []
    level = pitch >= LEAST_LEVEL_WIDTH * lettering.size
    if pitch < lettering.line:
        lettering = lettering.scaled(pitch / lettering.line)  # Smaller names are better than ones that overlap.
    room = pitch - 0.6 * lettering.size if level else min(MOST_HEIGHT * lettering.size, 0.38 * (page or 1e9))
    most = 4 if level else min(max(1, int(pitch / lettering.line - 0.3)), 3)
    names = [_lines(name, lettering, room, most) for _, name in scale.ticks]
    for column, lines in enumerate(names):
        middle = (column + 0.5) * pitch
        if level:
            texts += lettering.block(lines, middle, 0, 0.5)
        else:
            turned = lettering.block(lines, 0, middle - len(lines) * lettering.line / 2, 1)
            texts += [replace(text, x=text.y, y=-text.x, upright=True) for text in turned]
    if level:
        return max(map(len, names)) * lettering.line, texts
    return max((lettering.width(line) for lines in names for line in lines), default=0.0), texts


def _lines(name: str, lettering: Lettering, room: float, most: int) -> list[str]:
    """What follows a tab, such as the size of a battery, is kept when the name is cut short."""
    start, _, end = name.partition("\t")
    lines = lettering.wrapped(f"{start} {end}", room, most=most)
    if end and not lines[-1].endswith(end):
        last = lettering.wrapped(lines[-1], room - lettering.width(f" {end}"), most=1)
        lines[-1] = " ".join([*last, end])
    return lines
