"""Line icons, in a grey that reads on both themes."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from mcadesk.resources import FOLDER

PATHS = {
    "open": "M2.5 15.5v-11h5l2 2h6v2.5M2.5 15.5l2.5-6.5h13l-2.5 6.5z",
    "save": "M3.5 3.5h10.5l2.5 2.5v10.5h-13zM6.5 3.5v4h6v-4M6.5 16.5v-5h7v5",
    "undo": "M7 4L3.5 7.5L7 11M3.5 7.5h8.5a4.2 4.2 0 0 1 0 8.5h-4",
    "redo": "M13 4l3.5 3.5L13 11M16.5 7.5H8a4.2 4.2 0 0 0 0 8.5h4",
    "export": "M10 12.5v-9.5M6.5 6.5L10 3l3.5 3.5M3.5 11.5v5h13v-5",
    "figure": "M10 2.5v15M2.5 10h15M5.5 5.5h.01M14 6.5h.01M15 14h.01M6.5 14.5h.01M16 4h.01",
    "table": "M2.5 4h15v12h-15zM2.5 8h15M2.5 12h15M8 4v12",
    "stability": "M10 10h.01M3.5 14c-2-3 2-7 5-8.5s7-2 8 .5s-2 7-5 8.5s-6.5 1.8-8-.5z",
    "clusters": "M4 16.5v-5h5v5M6.5 11.5v-7.5h8v4M12.5 16.5v-8.5h4v8.5",
    "lasso": "M2 8a8 5.3 0 1 0 16 0a8 5.3 0 1 0-16 0M5.5 12.4c2 1.8 1.5 4.4-1.2 5.3",
    "fit": "M3 7.5V3h4.5M12.5 3H17v4.5M17 12.5V17h-4.5M7.5 17H3v-4.5",
    "page": "M11.5 2.5h-7v15h11v-11zM11.5 2.5v4h4",
    "copy": "M7 6.5h10v11h-10zM13.5 3.5v-1h-10v11h.8",
    "up": "M10 16V4M5.5 8.5L10 4l4.5 4.5",
    "down": "M10 4v12M5.5 11.5L10 16l4.5-4.5",
    "previous": "M12.5 4.5L7 10l5.5 5.5",
    "next": "M7.5 4.5L13 10l-5.5 5.5",
    "annotate": "M3 6V4h9v2M7.5 4v10M5.5 14h4M12 11l5.5 5.5M17.5 12.5v4h-4",
    "style": "M10 2.5c3 4 5.5 6.5 5.5 9.5a5.5 5.5 0 0 1-11 0c0-3 2.5-5.5 5.5-9.5zM7.5 12.5a2.5 2.5 0 0 0 2.5 2.3",
    "close": "M6 6l8 8M14 6l-8 8",
}
TEMPLATE = (
    '<svg viewBox="0 0 20 20"><path d="{}" fill="none" stroke="#748090" stroke-width="1.5" '
    'stroke-linecap="round" stroke-linejoin="round"/></svg>'
)


def icon(name: str) -> QIcon:
    renderer, result = QSvgRenderer(QByteArray(TEMPLATE.format(PATHS[name]).encode())), QIcon()
    for size in (16, 20, 32, 40):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        result.addPixmap(pixmap)
    return result


def application_icon() -> QIcon:
    return QIcon(str(FOLDER / "icon.svg"))
