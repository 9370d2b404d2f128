"""The fonts of figures. One comes with the program, so that a figure is laid out alike on every computer."""

import sys
from functools import cache, lru_cache, partial

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QGuiApplication

from mcadesk.figures.layout.lettering import Measure
from mcadesk.figures.scene import Face
from mcadesk.resources import FOLDER

BUNDLED = "Liberation Sans"
FINENESS = 10
"""Qt sizes fonts in whole pixels, so text is drawn in tenths of a point."""
_MEASURED_AT = 100


@cache
def prepare() -> QCoreApplication:
    """Loads the bundled fonts. If there is no Qt application, it makes one that needs no display."""
    # Windows always has its own platform, and the offscreen one finds none of its fonts.
    arguments = ["mcadesk"] if sys.platform == "win32" else ["mcadesk", "-platform", "offscreen"]
    application = QGuiApplication.instance() or QGuiApplication(arguments)
    for path in sorted((FOLDER / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFontFromData(path.read_bytes())
    return application


def font(family: str, face: Face, size: float) -> QFont:
    """The font for a painter that counts in tenths of a point."""
    prepare()
    chosen = QFont([family, BUNDLED] if family else [BUNDLED])
    chosen.setPixelSize(round(size * FINENESS))
    chosen.setBold(face == "bold")
    chosen.setItalic(face == "italic")
    chosen.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature would make the text of a PDF differ from what was typed.
    chosen.setFeature(QFont.Tag("liga"), 0)
    return chosen


def measure_of(family: str) -> Measure:
    return partial(_width, family)


@lru_cache(maxsize=20_000)
def _width(family: str, text: str, face: Face) -> float:
    return QFontMetricsF(font(family, face, _MEASURED_AT / FINENESS)).horizontalAdvance(text) / _MEASURED_AT
