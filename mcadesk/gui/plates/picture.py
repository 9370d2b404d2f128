"""A plate as it will be printed, on which a panel is chosen by a click or by the arrow keys."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from mcadesk.figures.layout.plate import PlateSheet
from mcadesk.gui.widgets.controls import ENTER_KEYS
from mcadesk.messages import tr

MARGIN, LARGEST_SCALE = 10, 2.0
STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class PlatePicture(QWidget):
    """The page is as wide as the room allows, and scrolls."""

    chosen = Signal(int)
    opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.sheet: PlateSheet | None = None
        self.current: int | None = None
        self._image = QImage()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Plate"))

    def show_sheet(self, sheet: PlateSheet, image: QImage) -> None:
        self.sheet, self._image = sheet, image
        self.setAccessibleDescription(sheet.caption)
        self._fit()

    def mark(self, panel: int | None) -> None:
        self.current = panel
        self.update()

    def panel_areas(self) -> list[QRectF]:
        if self.sheet is None:
            return []
        page = self._page()
        scale = page.width() / self.sheet.width
        boxes = ((cell.left, cell.top, cell.sheet.width, cell.sheet.height) for cell in self.sheet.cells)
        return [QRectF(*(scale * length for length in box)).translated(page.topLeft()) for box in boxes]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().mid())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self._page(), self._image)
            painter.setPen(QPen(self.palette().accent(), 2 if self.hasFocus() else 1, Qt.PenStyle.DashLine))
            painter.drawRects([area for number, area in enumerate(self.panel_areas()) if number == self.current])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for number, area in enumerate(self.panel_areas()):
            if area.contains(event.position()):
                self.chosen.emit(number)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if any(area.contains(event.position()) for area in self.panel_areas()):
            self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in STEPS and self.sheet:
            self.chosen.emit(((self.current or 0) + STEPS[Qt.Key(event.key())]) % len(self.sheet.cells))
        elif event.key() in ENTER_KEYS:
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def _page(self) -> QRectF:
        if self.sheet is None:
            return QRectF()
        width = min(self.width() - 2 * MARGIN, LARGEST_SCALE * self.sheet.width)
        return QRectF((self.width() - width) / 2, MARGIN, width, width * self.sheet.height / self.sheet.width)

    def _fit(self) -> None:
        self.setMinimumHeight(round(self._page().height()) + 2 * MARGIN)
        self.update()
