"""The legend, in a column beside the frames or in rows below them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mcadesk.figures.layout.lettering import Lettering, Text
from mcadesk.figures.layout.sheet import Swatch
from mcadesk.figures.scene import Face, LegendEntry
from mcadesk.messages import tr

MOST_ENTRIES = 40


@dataclass(frozen=True)
class Legend:
    width: float = 0.0
    height: float = 0.0
    texts: Sequence[Text] = ()
    swatches: Sequence[Swatch] = ()

    def moved(self, x: float, y: float) -> "Legend":
        texts = [replace(text, x=text.x + x, y=text.y + y) for text in self.texts]
        return replace(self, texts=texts, swatches=[replace(s, x=s.x + x, y=s.y + y) for s in self.swatches])


def in_column(entries: Sequence[LegendEntry], lettering: Lettering, width: float, height: float) -> Legend:
    """In several columns if one would be too tall; the result may then be wider than `width`."""
    em, parts = lettering.size, []
    indent = max((_swatch_width(entry, em) for entry in entries), default=0)
    x = y = right = 0.0
    for entry in _shortened(entries):
        part = _entry(entry, lettering, width, indent)
        y += 0.5 * em if y and entry.sample == "heading" else 0
        if y and y + part.height > height:
            x, y = right + em, 0.0
        parts.append(part.moved(x, y))
        y, right = y + part.height + 0.25 * em, max(right, x + part.width)
    return _joined(parts, right, height)


def in_rows(entries: Sequence[LegendEntry], lettering: Lettering, width: float) -> Legend:
    """Each row is centred."""
    em, rows = lettering.size, list[list[Legend]]()
    gap, used = 1.3 * em, width
    for entry in _shortened(entries):
        part = _entry(entry, lettering, width, _swatch_width(entry, em))
        if used + part.width > width or not rows:
            # A heading stays with the first of its entries.
            orphan = [rows[-1].pop()] if rows and len(rows[-1]) > 1 and not rows[-1][-1].swatches else []
            rows.append(orphan)
            used = sum(each.width + gap for each in orphan)
            if orphan and used + part.width > width:
                rows.append([])
                used = 0
        rows[-1].append(part)
        used += part.width + gap
    parts, y = [], 0.0
    for row in rows:
        x = (width - sum(part.width + gap for part in row) + gap) / 2
        for part in row:
            parts.append(part.moved(x, y))
            x += part.width + gap
        y += max(part.height for part in row) + 0.25 * em
    return _joined(parts, width, y)


def _shortened(entries: Sequence[LegendEntry]) -> Sequence[LegendEntry]:
    if len(entries) <= MOST_ENTRIES:
        return entries
    kept = MOST_ENTRIES - 1
    return [*entries[:kept], LegendEntry(tr("and {count:,} more", count=len(entries) - kept), sample="heading")]


def _swatch_width(entry: LegendEntry, em: float) -> float:
    return em * {"heading": 0, "marker": 0.8, "area": 1.3, "line": 2.0, "both": 3.4}[entry.sample]


def _entry(entry: LegendEntry, lettering: Lettering, room: float, swatch: float) -> Legend:
    heading = entry.sample == "heading"
    face: Face = "bold" if heading else entry.style.face
    indent = 0.0 if heading else swatch + 0.45 * lettering.size
    lines = lettering.wrapped(entry.text, room - indent, face, most=3) or [" "]
    width = indent + max(lettering.width(line, face) for line in lines)
    swatches = [] if heading else [Swatch(entry, swatch / 2, lettering.line / 2, _swatch_width(entry, lettering.size))]
    return Legend(width, len(lines) * lettering.line, lettering.block(lines, indent, 0, face=face), swatches)


def _joined(parts: list[Legend], width: float, height: float) -> Legend:
    return Legend(width, height, [t for part in parts for t in part.texts], [s for p in parts for s in p.swatches])
