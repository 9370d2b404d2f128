"""What a figure shows, in the coordinates of the data. It knows no page size, no theme and no Qt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, get_args

import numpy as np

from mcadesk import messages
from mcadesk.core.arrays import Floats, Ints
from mcadesk.figures.palette import INK
from mcadesk.project.figures.annotations import NoteKind
from mcadesk.project.figures.style import LineName, PaletteName, ShapeName
from mcadesk.study.recipe.keys import CategoryKey

Face = Literal["regular", "italic", "bold"]
Tip = Callable[[int], tuple[str, str]]
"""From the position of an item in its layer to the heading and the text shown on hovering over it."""
ROW = "(row)"
"""Stands for the variable in the key of an individual's label, whose other part is the row, counted from 1."""
SHAPES: tuple[ShapeName, ...] = get_args(ShapeName)
LINES: tuple[LineName, ...] = get_args(LineName)
DASHES: tuple[tuple[float, ...], ...] = ((), (4, 2), (1, 1.5), (6, 1.5, 1, 1.5), (9, 2.5), (4, 1.5, 1, 1.5, 1, 1.5))
"""Lengths of ink and gap, in points."""


@dataclass(frozen=True)
class Style:
    colour: int = INK
    """See `palette`."""
    shape: int = 0
    hollow: bool = False
    dash: int = 0
    width: float = 0.7
    """Of a line, in points."""
    fill: float = 0.0
    """The opacity inside a path or a bar."""
    arrow: bool = False
    face: Face = "regular"


@dataclass(frozen=True, eq=False)
class Points:
    """Up to a few thousand markers, each with its own look."""

    xy: Floats
    styles: Sequence[Style]
    sizes: Floats
    """Diameters, in points."""
    keys: Sequence[CategoryKey] = ()
    tip: Tip | None = None


@dataclass(frozen=True, eq=False)
class Cloud:
    """Up to millions of dots, in a few looks."""

    xy: Floats
    styles: Sequence[Style]
    groups: Ints | None = None
    """For each dot, the position of its style."""
    rows: Ints | None = None
    """For each dot, its row of the file. Without them the dots cannot be selected."""
    weights: Floats | None = None
    """Relative to their mean."""
    tip: Tip | None = None
    size: float | None = None
    """By default the dots are the smaller the more there are."""
    strength: float = 1.0
    """Below 1, the cloud fades behind what is drawn over it."""


@dataclass(frozen=True, eq=False)
class Paths:
    lines: Sequence[Floats]
    styles: Sequence[Style]
    guide: bool = False
    """A guide may run beyond the frame: the map is not widened for it."""


@dataclass(frozen=True, eq=False)
class Bars:
    boxes: Floats
    """(n, 4): x and y of one corner, then of the opposite one."""
    styles: Sequence[Style]
    keys: Sequence[CategoryKey] = ()
    tip: Tip | None = None


@dataclass(frozen=True, eq=False)
class Labels:
    """Texts that place themselves near points. Those with keys can be dragged, edited and hidden."""

    xy: Floats
    texts: Sequence[str]
    styles: Sequence[Style]
    sizes: Floats
    """The diameters of the markers that they must clear."""
    priorities: Floats
    """Where there is no room for all, the highest stay."""
    keys: Sequence[CategoryKey] = ()
    towards: Floats | None = None
    """(n, 2) or (2,): the direction, on the page and with y upwards, in which they would rather lie."""
    reach: Floats | None = None
    """How far above or below its point each label may go, in font sizes."""


Layer = Points | Cloud | Paths | Bars | Labels


class Window(NamedTuple):
    """The coordinates at the edges of a frame."""

    left: float
    right: float
    bottom: float
    top: float


@dataclass(frozen=True)
class Scale:
    title: str = ""
    limits: tuple[float, float] | None = None
    """By default, wide enough for every layer."""
    ticks: Sequence[tuple[float, str]] | None = None
    """By default, round numbers."""
    poles: tuple[str, str] = ("", "")
    zero_line: bool = False
    grid: bool = False
    names_columns: bool = False
    """For `x`: whether the ticks are the names of columns of equal width, all of which must be written."""


@dataclass(frozen=True, eq=False)
class Panel:
    layers: Sequence[Layer]
    """From back to front."""
    title: str = ""
    dimmed: int = 0
    """How many layers, from the back, give way to the others."""


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Every category that has a place on a map, whether it is drawn or not."""

    points: Points
    labels: Labels
    scales: Sequence[Sequence[int]]
    """For each variable that is a scale, the positions of its steps, in order."""
    answers: Sequence[str]
    questions: Sequence[str]
    """All that each category's answer and question are called, in lower case and without accents."""


@dataclass(frozen=True)
class LegendEntry:
    text: str
    style: Style = field(default_factory=Style)
    sample: Literal["marker", "line", "both", "area", "heading"] = "marker"


@dataclass(frozen=True)
class CutLine:
    """A horizontal line that can be dragged."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Note:
    """An annotation, where the data now put it."""

    number: int
    """Its position among the annotations of the settings."""
    kind: NoteKind
    panel: int
    text: str
    xy: Floats
    """The middle of a text; the tail and the head of an arrow; the points that an outline encloses."""
    text_at: Floats | None = None
    """For an outline whose text has been moved."""


@dataclass(frozen=True, eq=False)
class Scene:
    panels: Sequence[Panel]
    """They share both scales."""
    x: Scale
    y: Scale
    caption: str
    legend: Sequence[LegendEntry] = ()
    form: Literal["map", "square", "chart"] = "map"
    """A map has equal scales and fills its frame. A square has them too, within its limits. A chart has not."""
    note: str = ""
    """A few words for the screen on what is left out. The caption says it in full."""
    row_height: float = 0.0
    """For a chart with a row for each tick of `y`: the least height of a row, in font sizes."""
    cut: CutLine | None = None
    catalogue: Catalogue | None = None
    notes: Sequence[Note] = ()
    palette: PaletteName = "standard"
    language: str = field(default_factory=messages.language)
    """That which it was made in, and which its ticks and its caption follow."""

    @cached_property
    def without_notes(self) -> "Scene":
        return replace(self, notes=())

    def layers(self, kind: type) -> list:
        return [layer for panel in self.panels for layer in panel.layers if isinstance(layer, kind)]

    @cached_property
    def extent(self) -> Window:
        """Of everything but the guides, and of the origin where a scale marks it."""
        parts = [layer.xy for kind in (Points, Cloud, Labels) for layer in self.layers(kind)]
        parts += [line for layer in self.layers(Paths) if not layer.guide for line in layer.lines]
        parts += [layer.boxes.reshape(-1, 2) for layer in self.layers(Bars)]
        parts += [note.xy for note in self.notes]
        edges: list[float] = []
        for axis, scale in enumerate((self.x, self.y)):
            ends = [float(end(part[:, axis])) for part in parts if len(part) for end in (np.min, np.max)]
            ends += [0.0] if scale.zero_line or not ends else []
            edges += scale.limits or (min(ends), max(ends))
        return Window(*edges)
