"""Opening, saving and exporting in the background, with progress and Cancel in the status bar."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mcadesk.gui.widgets import ask
from mcadesk.gui.widgets.boxes import NO_MARGINS, hbox
from mcadesk.gui.widgets.controls import ProgressBar, tool
from mcadesk.gui.widgets.text import plain_label
from mcadesk.gui.worker import Task, Worker
from mcadesk.messages import tr
from mcadesk.progress import Progress


class Jobs(QWidget):
    written = Signal(object)
    """With a path, for the status bar."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.label = plain_label(wrap=False)
        self.bar = ProgressBar(140)
        self.cancel_button = tool(tr("Cancel"), self._cancel)
        hbox(self.label, self.bar, self.cancel_button, on=self, margins=NO_MARGINS)
        self._queue: list[tuple[str, Task]] = []
        self.hide()

    @property
    def current(self) -> str:
        """What is being done, if anything."""
        return self._queue[0][0] if self._queue else ""

    def run(self, text: str, job: Callable[[Progress], Any], on_done: Callable[[Any], object] | None = None) -> None:
        def done(value: Any) -> None:
            self._next()
            if on_done:
                on_done(value)

        def refused(reason: str) -> None:
            self._next()
            ask.tell(self.window(), reason)

        self._queue.append((text, self.worker.submit(job, done, refused, self.bar.show_share)))
        self._show()

    def cancel_all(self) -> None:
        while self._queue:
            self._cancel()

    def _cancel(self) -> None:
        if self._queue:
            self._queue[0][1].cancel()
            self._next()

    def _next(self) -> None:
        self._queue.pop(0)
        self._show()

    def _show(self) -> None:
        self.label.setText(self.current)
        self.bar.show_busy()
        self.setVisible(bool(self._queue))
