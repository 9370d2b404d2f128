from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QFontInfo, QImage, QPainter

from mcadesk.figures import palette
from mcadesk.figures.layout.page import page
from mcadesk.figures.palette import Theme
from mcadesk.figures.scene import Cloud, Panel, Scale, Scene, Style
from mcadesk.render import fonts
from mcadesk.render.marks import Medium
from mcadesk.render.painting import paint
from mcadesk.study.selection import Selection
from tests.figures.studies import figure_of

ZOOM = 3
XY = np.array([[-1.0, 0.5], [1.0, -0.25]])
DOTS = Scene([Panel([Cloud(XY, [Style(0), Style(1)], np.array([0, 1]), np.array([0, 1]))])], Scale(), Scale(), "")


def colours_at_the_dots(medium):
    sheet = page(DOTS, figure_of(), fonts.measure_of(""))
    image = QImage(int(ZOOM * sheet.width), int(ZOOM * sheet.height), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(ZOOM, ZOOM)
        paint(painter, sheet, medium)
    spots = ZOOM * sheet.frames[0].to_sheet(np.vstack([XY, [0.5, 0.2]]))
    return np.array([image.pixelColor(int(x), int(y)).getRgb()[:3] for x, y in spots])


@pytest.mark.parametrize("most_shapes", [0, 100])
@pytest.mark.parametrize("theme", [Theme(), Theme((30, 30, 33))])
def test_dots_land_on_their_coordinates_as_shapes_and_as_an_image(qapp, theme, most_shapes):
    medium = Medium(theme, "", ZOOM, most_shapes)
    first, second, empty = colours_at_the_dots(medium)
    np.testing.assert_allclose([first, second], [theme.mark(0), theme.mark(1)], atol=60)
    assert tuple(empty) == theme.paper
    lit, dimmed, _ = colours_at_the_dots(replace(medium, selection=Selection(rows=np.array([True, False]))))
    np.testing.assert_allclose([lit, dimmed], [first, theme.mark(palette.FAINT)], atol=25)


def test_the_bundled_font_measures_as_arial_does(qapp):
    assert QFontInfo(fonts.font("", "regular", 7)).family() == fonts.BUNDLED
    assert fonts.measure_of("")("0123456789", "regular") == pytest.approx(10 * 1139 / 2048, abs=0.005)
    assert fonts.measure_of("No such font")("Word", "bold") == fonts.measure_of("")("Word", "bold")
