"""What lies under the pointer, or inside a lasso. Spots are on the sheet, in points."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from mcadesk.core.arrays import Floats, Ints
from mcadesk.core.clouds.shapes import inside_polygon
from mcadesk.figures.layout.sheet import Frame, PlacedLabel, Sheet
from mcadesk.figures.scene import ROW, Bars, Cloud, Points
from mcadesk.study.recipe.keys import CategoryKey

REACH = 4.0


@dataclass(frozen=True)
class Hit:
    layer: Points | Bars | Cloud | None = None
    index: int = 0
    spot: tuple[float, float] | None = None
    """The centre of the marker or the dot."""
    label: PlacedLabel | None = None

    @property
    def key(self) -> CategoryKey | None:
        if self.label:
            return self.label.key
        return self.layer.keys[self.index] if isinstance(self.layer, Points | Bars) and self.layer.keys else None

    @property
    def row(self) -> int | None:
        if self.key and self.key[0] == ROW:
            return int(self.key[1]) - 1
        cloud = self.layer
        return int(cloud.rows[self.index]) if isinstance(cloud, Cloud) and cloud.rows is not None else None

    @property
    def tip(self) -> tuple[str, str] | None:
        return self.layer.tip(self.index) if self.layer and self.layer.tip else None


def hit_at(sheet: Sheet, x: float, y: float) -> Hit | None:
    """Labels come first, then markers, bars and dots."""
    if (frame := sheet.frame_at(x, y)) is None:
        return None
    layers, spot = list(reversed(frame.panel.layers)), np.array([x, y])
    for label in sheet.labels:
        gap = complex(x, y) - label.centre
        if label.key and abs(gap.real) <= label.half.real and abs(gap.imag) <= label.half.imag:
            owner = next((o for o in layers if isinstance(o, Points | Bars) and label.key in o.keys), None)
            index = owner.keys.index(label.key) if owner else 0
            return Hit(owner, index, (label.anchor.real, label.anchor.imag), label)
    markers = [layer for layer in layers if isinstance(layer, Points) and layer.tip]
    clouds = [layer for layer in layers if isinstance(layer, Cloud) and layer.rows is not None]
    bars = (_bar_at(frame, layer, spot) for layer in layers if isinstance(layer, Bars) and layer.tip)
    return _nearest(frame, markers, spot) or next(filter(None, bars), None) or _nearest(frame, clouds, spot)


def is_on_cut(sheet: Sheet, x: float, y: float) -> bool:
    frame, cut = sheet.frame_at(x, y), sheet.scene.cut
    return bool(frame and cut and abs(frame.to_sheet(np.array([0, cut.value]))[1] - y) <= REACH)


def lassoed(sheet: Sheet, outline: Floats) -> tuple[Ints, list[CategoryKey]]:
    """The rows of the file inside an outline; on a map without individuals, the categories."""
    rows, keys = [np.empty(0, dtype=int)], list[CategoryKey]()
    for frame in sheet.frames:
        corner = np.array([frame.left, frame.top])
        polygon = frame.to_data(outline.clip(corner, np.add(corner, (frame.width, frame.height))))
        for layer in frame.panel.layers:
            if isinstance(layer, Cloud) and layer.rows is not None:
                rows.append(layer.rows[inside_polygon(layer.xy, polygon)])
            elif isinstance(layer, Points) and layer.keys:
                keys += compress(layer.keys, inside_polygon(layer.xy, polygon))
    return np.concatenate(rows), keys if len(rows) == 1 else []


def _nearest(frame: Frame, layers: list[Points] | list[Cloud], spot: Floats) -> Hit | None:
    (x, y), (across, down) = frame.to_data(spot), frame.scales
    best, found = REACH, None
    for layer in layers:
        near = np.flatnonzero(np.abs(layer.xy[:, 0] - x) <= REACH / across)
        distances = np.hypot((layer.xy[near, 0] - x) * across, (layer.xy[near, 1] - y) * down)
        if len(near) and distances.min() <= best:
            best, index = distances.min(), int(near[distances.argmin()])
            found = Hit(layer, index, tuple(frame.to_sheet(layer.xy[index]).tolist()))
    return found


def _bar_at(frame: Frame, bars: Bars, spot: Floats) -> Hit | None:
    first, second = frame.to_sheet(bars.boxes[:, :2]), frame.to_sheet(bars.boxes[:, 2:])
    gaps = (np.abs(spot - (first + second) / 2) - np.abs(first - second) / 2).max(axis=1)
    return Hit(bars, int(gaps.argmin())) if len(gaps) and gaps.min() <= REACH / 2 else None
