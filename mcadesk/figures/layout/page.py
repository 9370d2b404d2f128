"""A scene at one size: its frames, scales, titles and legend. Lengths are in points."""

import math
from dataclasses import dataclass, replace

import numpy as np

from mcadesk.figures.layout import legend as legends
from mcadesk.figures.layout.column_names import MOST_HEIGHT, column_names
from mcadesk.figures.layout.far_points import with_arrows, without_far_points
from mcadesk.figures.layout.labelling import labelled
from mcadesk.figures.layout.lettering import Lettering, Measure, Text
from mcadesk.figures.layout.placement import FURTHEST, MOST_LABELS
from mcadesk.figures.layout.sheet import Frame, Sheet
from mcadesk.figures.layout.shortening import fitted, questions_of
from mcadesk.figures.palette import INK, MUTED
from mcadesk.figures.scene import Labels, Scale, Scene, Window
from mcadesk.figures.ticks import Ticks, round_step, ticks
from mcadesk.messages import spoken
from mcadesk.project.figures.figure import Figure
from mcadesk.study.labels import AnswerLabel

POINTS_PER_MM = 72 / 25.4
TICK = 2.5
SMALLEST_FRAME = 12.0
WIDEST_MARGIN, CROWDED_MARGIN = 7.0, 3.0
"""In font sizes. A crowded map needs its width for the labels in the middle."""
ROOMY_LABELS = 0.22
"""The share of a frame that labels can fill and still lie close to their points."""


@spoken
def page(scene: Scene, figure: Figure, measure: Measure) -> Sheet:
    """At the size of print."""
    height = figure.page.height_mm and figure.page.height_mm * POINTS_PER_MM
    sheet = lay_out(scene, figure, measure, figure.page.width_mm * POINTS_PER_MM, height)
    return labelled(sheet, figure, "inside" if height else "below")


def least_height(scene: Scene, figure: Figure) -> float:
    """Below which the rows of a chart would run into each other."""
    rows = len(scene.y.ticks or ()) if scene.row_height else 0
    around = (9 if figure.page.title else 6) + 0.5 * MOST_HEIGHT * scene.x.names_columns
    return figure.page.font_size * (1.1 * rows * scene.row_height + around) if rows else 0.0


@spoken
def lay_out(
    scene: Scene,
    figure: Figure,
    measure: Measure,
    width: float,
    height: float | None = None,
    window: Window | None = None,
    edge: float = 2.0,
) -> Sheet:
    """All but the labels. Without a height the sheet takes what suits it, and without a window it shows everything."""
    lettering = Lettering(measure, figure.page.font_size)
    em, entries = lettering.size, scene.legend if figure.page.legend else ()
    x, y = (scale if figure.page.poles else replace(scale, poles=("", "")) for scale in (scene.x, scene.y))
    heading = lettering.scaled(1.25)
    title = heading.wrapped(figure.page.title, width - 2 * edge, "bold", most=3)
    top = edge + 0.5 * em + (len(title) * heading.line + 0.3 * em if title else 0)

    crop, cropped, whole = figure.settings.crop, None, scene
    if crop and crop.axes == figure.settings.axes and scene.form != "chart":
        cropped = Window(*sorted(crop.x), *sorted(crop.y))
    elif figure.values.get("edge_arrows"):
        scene = without_far_points(whole)

    beside = legends.Legend()
    if entries and height and width > 1.35 * height:
        beside = legends.in_column(entries, lettering, min(14 * em, 0.25 * width), height - top - edge)
    beside = beside if beside.width <= 0.4 * width else legends.Legend()
    below = legends.in_rows(() if beside.width else entries, lettering, width - 2 * edge)
    right = width - edge - (beside.width + 1.2 * em if beside.width else 0.9 * em)
    y_width = _y_tick_width(scene, lettering, width)

    # Titles wrap to the frames, whose size depends on how the titles wrap: a few passes settle it.
    x_lines = y_lines = 1
    while True:
        left = edge + y_lines * lettering.line + 0.5 * em + y_width + TICK + 0.3 * em
        across = max(right - left, SMALLEST_FRAME)
        x_height, names = column_names(x, lettering, across, height)
        foot = TICK + x_height + x_lines * lettering.line + 0.55 * em + edge
        foot += below.height + 0.6 * em if below.texts else 0
        if height:
            down = max(height - top - foot, SMALLEST_FRAME)
        elif cropped and cropped.right > cropped.left and scene.form == "map" and len(scene.panels) == 1:
            down = across * min(max((cropped.top - cropped.bottom) / (cropped.right - cropped.left), 0.2), 1.5)
        else:
            down = _natural_height(scene, lettering, across, y_width)
        grid = _grid(scene, lettering, across, down)
        x_title, y_title = _axis_title(x, lettering, grid.width), _axis_title(y, lettering, grid.height)
        if x_title[0] <= x_lines and y_title[0] <= y_lines:
            break
        x_lines, y_lines = max(x_lines, x_title[0]), max(y_lines, y_title[0])
    height = height or math.ceil(top + down + foot)
    left, top = left + (across - grid.width) / 2, top + (down - grid.height) / 2

    frames = grid.frames(whole, left, top, _window(scene, window or cropped, grid.cell, lettering))
    frames = frames if scene is whole else [with_arrows(frame, scene) for frame in frames]
    x_ticks, y_ticks = _ticks(scene, frames[0], lettering)
    texts = heading.block(title, width / 2, edge, 0.5, face="bold")
    marks = []
    for number, frame in enumerate(frames):
        name = lettering.wrapped(frame.panel.title, frame.width, "bold", int(grid.header / lettering.line))
        texts += lettering.block(name, frame.left, frame.top - (len(name) + 0.1) * lettering.line, face="bold")
        if names:
            texts += [replace(text, x=frame.left + text.x, y=top + grid.height + TICK + text.y) for text in names]
        elif number + grid.columns >= len(frames):
            spare = 0.1 * em if grid.columns > 1 else 3 * em
            ends = frame.left - spare, min(frame.left + frame.width + spare, width)
            marks += _mark_x(frame, x_ticks, lettering, texts, *ends)
        if number % grid.columns == 0:
            marks += _mark_y(frame, y_ticks, lettering, texts, y_width, named=bool(scene.row_height))
    under = top + grid.height + TICK + x_height + 0.55 * em
    texts += [replace(text, x=left + text.x, y=under + text.y) for text in x_title[1]]
    outer = left - TICK - 0.8 * em - y_width - y_lines * lettering.line
    texts += [replace(text, x=outer + text.y, y=top + grid.height - text.x, upright=True) for text in y_title[1]]
    legend = beside.moved(left + grid.width + 1.2 * em, top)
    legend = legend if beside.width else below.moved(edge, height - edge - below.height)
    x_values, y_values = (np.array([value for value, _ in found]) for found in (x_ticks, y_ticks))
    texts += legend.texts
    return Sheet(
        whole, width, height, lettering, frames, x_values, y_values, marks, texts, legend.swatches, bool(cropped)
    )


@dataclass(frozen=True)
class _Grid:
    columns: int
    rows: int
    cell: tuple[float, float]
    gap: float
    header: float
    """Above each frame, for its title."""

    @property
    def width(self) -> float:
        return self.columns * (self.cell[0] + self.gap) - self.gap

    @property
    def height(self) -> float:
        return self.rows * (self.cell[1] + self.header + self.gap) - self.gap

    def frames(self, scene: Scene, left: float, top: float, window: Window) -> list[Frame]:
        step_x, step_y = self.cell[0] + self.gap, self.cell[1] + self.header + self.gap
        places = (divmod(number, self.columns) for number in range(len(scene.panels)))
        return [
            Frame(panel, left + column * step_x, top + self.header + row * step_y, *self.cell, window)
            for panel, (row, column) in zip(scene.panels, places, strict=True)
        ]


def _grid(scene: Scene, lettering: Lettering, width: float, height: float) -> _Grid:
    """The number of columns that draws the panels largest."""
    count, gap = len(scene.panels), 0.6 * lettering.size
    shape, widest = _shape(scene), max(lettering.width(panel.title, "bold") for panel in scene.panels)

    def arranged(columns: int) -> _Grid:
        rows = math.ceil(count / columns)
        across = max((width + gap) / columns - gap, 4)
        lines = 0 if not widest else 1 if widest <= across else min(4, math.ceil(1.25 * widest / across))
        header = (lines + 0.15) * lettering.line if lines else 0.0
        down = max((height + gap) / rows - gap - header, 4)
        if scene.form == "square":
            across, down = min(across, down / shape), min(down, across * shape)
        return _Grid(columns, rows, (across, down), gap, header)

    return max(map(arranged, range(1, count + 1)), key=lambda grid: min(grid.cell[0] * shape, grid.cell[1]))


def _shape(scene: Scene) -> float:
    """Height over width of what one panel shows."""
    left, right, bottom, top = scene.extent
    return 0.55 if scene.form == "chart" or right == left else max((top - bottom) / (right - left), 1e-3)


def _natural_height(scene: Scene, lettering: Lettering, width: float, name_room: float) -> float:
    if scene.row_height:
        lines = [len(lettering.wrapped(name, name_room, most=6)) for _, name in scene.y.ticks or ()]
        return len(lines) * max(
            1.1 * scene.row_height * lettering.size, (max(lines, default=0) + 0.17) * lettering.line
        )
    if (count := len(scene.panels)) > 1:
        columns = math.ceil(math.sqrt(0.7 * count if scene.form == "chart" else count + 2 * (count == 3)))
        return math.ceil(count / columns) * (width / columns * min(max(_shape(scene), 0.55), 1.2) + lettering.line)
    if scene.form != "map":
        return width * _shape(scene)
    area = _label_area(scene, lettering)
    inner = 1 - sum(_side_margins(scene, lettering, width)) / width
    cloud = inner * _shape(scene) * width + 3.4 * lettering.size
    # Labels stay near their points, so they can use only so much room above and below the cloud.
    return min(max(cloud, min(area / ROOMY_LABELS / width, cloud + 2 * FURTHEST), 0.35 * width), 1.1 * width)


def _label_area(scene: Scene, lettering: Lettering) -> float:
    texts = [text for layer in scene.layers(Labels) for text in layer.texts]
    return sum(lettering.width(text) + lettering.size for text in texts[:MOST_LABELS]) * lettering.line


def _window(scene: Scene, asked: Window | None, cell: tuple[float, float], lettering: Lettering) -> Window:
    """What was asked for, or everything with a margin; on a map, widened until the two scales are equal."""
    left, right, bottom, top = asked or scene.extent
    before = after = above = 0.0
    if asked is None and scene.x.limits is None:
        before, after = _side_margins(scene, lettering, cell[0])
    if asked is None and scene.y.limits is None:
        above = min((2.4 if scene.layers(Labels) else 0.9) * lettering.size, 0.1 * cell[1])
    units = np.array([(right - left) / (cell[0] - before - after), (top - bottom) / (cell[1] - 2 * above)])
    sizes = np.abs([(left, right, 1), (bottom, top, 1)]).max(axis=1)
    if scene.form != "chart":
        units[:], sizes[:] = units.max(), sizes.max()
    # The edges of a narrower window would round to one number.
    units = np.where(units < 1e-14 * sizes, sizes / max(cell) * 2, units)
    half_x, half_y = (units * cell / 2).tolist()
    x, y = (left + right + float(units[0]) * (after - before)) / 2, (bottom + top) / 2
    return Window(x - half_x, x + half_x, y - half_y, y + half_y)


def _side_margins(scene: Scene, lettering: Lettering, width: float) -> tuple[float, float]:
    """Left and right: enough for most of an outermost point's label to lie beyond it."""
    left, right, _, _ = scene.extent
    margins, scale = [0.9 * lettering.size] * 2, 0.8 * width / (right - left or 1)
    crowded = _label_area(scene, lettering) > 0.7 * ROOMY_LABELS * width**2
    widest = (CROWDED_MARGIN if crowded else WIDEST_MARGIN) * lettering.size
    for layer in scene.layers(Labels):
        for side, edge in enumerate((left, right)):
            gaps = np.abs(layer.xy[:, 0] - edge) * scale
            for index in np.argsort(gaps)[:4].tolist():
                needed = 0.8 * lettering.width(layer.texts[index]) + lettering.size - float(gaps[index])
                margins[side] = max(margins[side], min(needed, widest))
    return min(margins[0], 0.14 * width), min(margins[1], 0.14 * width)


def _ticks(scene: Scene, frame: Frame, lettering: Lettering) -> tuple[Ticks, Ticks]:
    x_scale, y_scale = map(abs, frame.scales)
    x_step = round_step(max(3.2 * lettering.size, min(5 * lettering.size, frame.width / 5)) / x_scale)
    y_step = round_step(2.8 * lettering.size / y_scale) if scene.form == "chart" else x_step
    left, right, bottom, top = frame.window
    return ticks(scene.x, left, right, x_step), ticks(scene.y, bottom, top, y_step)


def _y_tick_width(scene: Scene, lettering: Lettering, width: float) -> float:
    """It depends on the scene alone, so that the frame stays still while the map is moved."""
    if scene.y.ticks is not None:
        names = [text for _, text in scene.y.ticks]
        # Long answers get more of the width, since only their questions can be shortened.
        answers = [lettering.width(name.answer) + 7 * lettering.size for name in names if isinstance(name, AnswerLabel)]
        room = min(max([0.4 * width, *answers]), 0.6 * width)
        return min(max(map(lettering.width, names), default=0) + 0.1, room)
    left, right, bottom, top = scene.extent
    span = max(abs(top - bottom), 0 if scene.form == "chart" else right - left) or 1.0
    finest = ticks(scene.y, bottom, top, round_step(span / 12))
    return max(lettering.width(text) for text in ("−0.0", *(text for _, text in finest)))


def _axis_title(scale: Scale, lettering: Lettering, length: float) -> tuple[int, list[Text]]:
    """The number of lines, and the title between the names of the poles, or under them if it is too long."""
    lines = lettering.wrapped(scale.title, length, most=3)
    negative, positive = scale.poles
    poles = [
        lettering.wrapped(text, 0.48 * length, "italic", most=2)
        for text in (negative and f"← {negative}", positive and f"{positive} →")
    ]
    widest = max((lettering.width(line, "italic") for pole in poles for line in pole), default=0)
    pole_lines = max(map(len, poles))
    shared = 2 * (widest + lettering.size) + lettering.width(scale.title) <= length
    skipped = 0 if shared else pole_lines
    texts = lettering.block(lines, length / 2, skipped * lettering.line, 0.5)
    texts += lettering.block(poles[0], 0, 0, 0, face="italic") + lettering.block(poles[1], length, 0, 1, face="italic")
    return max(skipped + len(lines), pole_lines), texts


Marks = list[tuple[float, float, float, float]]


def _mark_x(frame: Frame, found: Ticks, lettering: Lettering, texts: list[Text], taken: float, limit: float) -> Marks:
    """Numbers lie between `taken` and `limit`. One that would touch another is skipped: the scale reads without it."""
    marks, bottom = [], frame.top + frame.height
    for value, text in found:
        x, half = frame.left + (value - frame.window.left) * frame.scales[0], lettering.width(text) / 2
        marks.append((x, bottom, x, bottom + TICK))
        if x - half >= taken and x + half <= limit:
            texts += lettering.block([text], x, bottom + TICK + 0.15 * lettering.size, 0.5, MUTED)
            taken = x + half + 0.4 * lettering.size
    return marks


def _mark_y(frame: Frame, found: Ticks, lettering: Lettering, texts: list[Text], room: float, named: bool) -> Marks:
    marks = []
    pitch = np.abs(np.diff([value for value, _ in found]) * frame.scales[1]).min(initial=frame.height)
    most, questions = max(1, int(pitch / lettering.line + 0.02)), questions_of(text for _, text in found)
    for value, text in found:
        y = frame.top + (value - frame.window.top) * frame.scales[1]
        lines = fitted(text, questions, lettering, room, most) if named else [text]
        marks += [] if named else [(frame.left - TICK, y, frame.left, y)]
        right = frame.left - TICK - 0.3 * lettering.size
        texts += lettering.block(lines, right, y - len(lines) * lettering.line / 2, 1, INK if named else MUTED)
    return marks
