"""In a multiple factor analysis: a few categories, each with the points that the headings give it alone."""

import numpy as np

from mcadesk.core.arrays import Mask
from mcadesk.errors import UserError
from mcadesk.figures.kinds.variable_maps import heading_styles
from mcadesk.figures.palette import INK
from mcadesk.figures.parts.category_filter import priorities_of
from mcadesk.figures.parts.category_layers import MARKER
from mcadesk.figures.parts.choosing import among, label_texts
from mcadesk.figures.parts.plane import Plane, plane_of
from mcadesk.figures.parts.tips import category_tip
from mcadesk.figures.scene import Labels, Layer, LegendEntry, Panel, Paths, Points, Scene, Style
from mcadesk.figures.ticks import number
from mcadesk.messages import tr
from mcadesk.progress import Progress
from mcadesk.project.figures.figure import Page
from mcadesk.project.figures.figure_settings import PartialPoints
from mcadesk.study.interpretation.partial_points import partial_means
from mcadesk.study.methods.giving import GivesPartialPoints
from mcadesk.study.results import Results

USUAL_COUNT = 6
MEAN = Style(INK, 5, face="bold")


def detailed(plane: Plane, settings: PartialPoints) -> Mask:
    """Which of `results.categories` are drawn: the chosen ones, or else the strongest."""
    every = plane.results.categories
    if (chosen := among(every, settings.partial_of)).any():
        return chosen
    priorities = np.where(every.non_response, -1, priorities_of(plane, every))
    return np.isin(np.arange(len(every)), np.argsort(-priorities, kind="stable")[:USUAL_COUNT])


def partial_map(results: Results, settings: PartialPoints, page: Page, progress: Progress) -> Scene:
    if not len(results.categories):
        raise UserError(tr("Partial points are those of categories. Make a categorical variable supplementary."))
    plane, looks = plane_of(results, settings, page), heading_styles(results, page)
    headings = results.fit_as(GivesPartialPoints).headings
    categories = results.categories[drawn := detailed(plane, settings)]
    means, texts, count = plane.of(categories.means), label_texts(results, categories), len(categories)
    partial = plane.of(partial_means(results)[drawn].reshape(-1, results.axes))

    def tip(index: int) -> tuple[str, str]:
        category, heading = divmod(index, len(headings))
        places = zip(plane.axes, partial[index], strict=False)
        lines = [tr("Axis {axis}: {value}", axis=axis, value=number(value, 3)) for axis, value in places]
        return texts[category], "\n".join([tr("By “{heading}” alone", heading=headings[heading]), *lines])

    spokes = np.stack([np.repeat(means, len(headings), axis=0), partial], axis=1)
    sizes = np.full(count, MARKER + 2)
    layers: list[Layer] = [
        Paths(list(spokes), [Style(look.colour, width=0.5) for look in looks] * count),
        Points(partial, looks * count, np.full(len(partial), MARKER - 0.6), tip=tip),
        Points(means, [MEAN] * count, sizes, categories.keys, category_tip(plane, categories, True)),
        Labels(means, texts, [MEAN] * count, sizes, priorities_of(plane, categories), categories.keys),
    ]
    legend = [LegendEntry(tr("Mean point"), MEAN), *map(LegendEntry, headings, looks)]
    meaning = tr("Lines lead from a category’s mean point to where each heading alone puts its people.")
    which = tr("Shown: {count:,} of the {total:,} categories.", count=count, total=len(results.categories))
    return Scene([Panel(layers)], plane.x, plane.y, plane.caption(tr("Partial points"), meaning, which), legend)
