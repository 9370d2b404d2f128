"""How one figure looks. Nothing here changes a number."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from mcadesk.study.recipe.keys import CategoryKey, Names
from mcadesk.study.recipe.schema import Between

Axis = Annotated[int, Between(1)]
PAGE_MM = Between(40, 600)
FONT_POINTS = Between(4, 24)


@dataclass(frozen=True)
class LabelEdit:
    """What she did to one label. The label of a whole variable has no category."""

    variable: str
    category: str = ""
    text: str = ""
    hidden: bool = False
    offsets: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """By plane, such as `1-2`: from the point to the label's centre, rightwards and downwards, in font sizes."""


@dataclass(frozen=True)
class Crop:
    """The part of one plane that the figure shows."""

    axes: tuple[Axis, Axis]
    x: tuple[float, float]
    y: tuple[float, float]

    def mirrored(self, axes: Collection[int]) -> "Crop":
        sides = zip(self.axes, (self.x, self.y), strict=True)
        return Crop(self.axes, *((-high, -low) if axis in axes else (low, high) for axis, (low, high) in sides))


@dataclass(frozen=True)
class FigureSettings:
    view: str = "categories"
    axes: tuple[Axis, Axis] = (1, 2)
    """A figure of one axis uses the first."""

    show: Literal["auto", "all", "contribution", "cos2", "chosen"] = "auto"
    least_cos2: Annotated[float, Between(0, 1)] = 0.2
    chosen: tuple[CategoryKey, ...] = ()
    others: bool = True
    """Whether the categories that `show` leaves out remain as faint points."""
    colour_by: Literal["auto", "variable", "heading", "role"] = "auto"
    size_by: Literal["none", "weight", "contribution"] = "none"
    supplementary: bool = True
    passive: bool = False
    joined: Names = ()
    """Variables whose categories are joined in order."""
    scaling: Literal["symmetric", "mean_points", "standard", "contribution"] = "symmetric"
    best_only: bool = False
    """The second condition of an interpretive figure."""

    colour_variable: str = ""
    group_variable: str = ""
    """By default, the one that gives the colours."""
    mean_points: bool = True
    concentration: bool = True
    confidence: bool = False
    level: Annotated[float, Between(0.5, 0.999)] = 0.95
    hulls: bool = False
    replicates: bool = False
    """Whether a bootstrap figure shows them as dots."""
    contours: bool = False
    panels: bool = False
    supplementary_individuals: bool = True

    labels: tuple[LabelEdit, ...] = ()
    crop: Crop | None = None
    title: str = ""
    legend: bool = True
    poles: bool = True
    greyscale: bool = False
    font: str = ""
    """By default, the one that comes with the program."""
    font_size: Annotated[float, FONT_POINTS] = 7.0
    width_mm: Annotated[float, PAGE_MM] = 140.0
    height_mm: Annotated[float, PAGE_MM] | None = None
    """By default, what suits the figure."""

    @property
    def plane(self) -> str:
        return f"{self.axes[0]}-{self.axes[1]}"

    def label(self, key: CategoryKey) -> LabelEdit:
        return next((edit for edit in self.labels if (edit.variable, edit.category) == key), LabelEdit(*key))

    def with_label(self, key: CategoryKey, **changes: Any) -> "FigureSettings":
        others = tuple(edit for edit in self.labels if (edit.variable, edit.category) != key)
        edited = replace(self.label(key), **changes)
        return replace(self, labels=others if edited == LabelEdit(*key) else (*others, edited))

    def with_label_at(self, key: CategoryKey, offset: tuple[float, float] | None) -> "FigureSettings":
        """Without an offset, the label places itself again."""
        offsets = {plane: moved for plane, moved in self.label(key).offsets.items() if plane != self.plane}
        return self.with_label(key, offsets=offsets | ({self.plane: offset} if offset else {}))

    def mirrored(self, axes: Collection[int]) -> "FigureSettings":
        """Once these axes are flipped, the crop shows the same points, and labels keep their side of them."""

        def offset(plane: str, moved: tuple[float, float]) -> tuple[float, float]:
            across, up = (side in map(str, axes) for side in plane.partition("-")[::2])
            return -moved[0] if across else moved[0], -moved[1] if up else moved[1]

        labels = (replace(edit, offsets={p: offset(p, at) for p, at in edit.offsets.items()}) for edit in self.labels)
        return replace(self, labels=tuple(labels), crop=self.crop and self.crop.mirrored(axes))
