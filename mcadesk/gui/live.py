"""A view that follows the results. It computes only while it is visible, and never shows what is out of date."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from mcadesk.gui.session import Session
from mcadesk.gui.widgets.boxes import hbox, vbox
from mcadesk.gui.widgets.controls import ProgressBar
from mcadesk.gui.widgets.text import plain_label
from mcadesk.gui.worker import Task, Worker
from mcadesk.messages import tr
from mcadesk.progress import Progress
from mcadesk.study.results import Results

GRACE_MS = 400
"""The old content stays this long while the new is computed, so that a quick edit does not flicker."""


class Notice(QWidget):
    """Stands in for the content: why there is none, or how far the work has got."""

    def __init__(self) -> None:
        super().__init__()
        self.label = plain_label(muted=True)
        self.label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.bar, self.button = ProgressBar(220), QPushButton()
        centred = (hbox(None, each, None) for each in (self.bar, self.button))
        vbox(None, self.label, *centred, None, on=self, margins=(24, 8, 24, 8), spacing=10)

    def say(self, text: str, working: bool = False, button: str = "") -> None:
        self.label.setText(text)
        self.bar.show_busy()
        self.bar.setVisible(working)
        self.button.setText(button)
        self.button.setVisible(bool(button))


class LiveView(QStackedWidget):
    """Subclasses give `job`, which runs on a worker, and `present`, which shows what it returned."""

    is_slow = False
    """Whether it may wait for a bootstrap, a test or a clustering. Cancel then stops all such views."""
    follows_maps = False
    """Whether it lets the maps go first."""

    def __init__(self, session: Session, content: QWidget) -> None:
        super().__init__()
        self.session, self.content, self.notice = session, content, Notice()
        self.addWidget(self.notice)
        self.addWidget(content)
        self.notice.say("")
        self._task = Task()
        self._stale = True
        self._grace = QTimer(self, singleShot=True, interval=GRACE_MS)
        self._grace.timeout.connect(self._show_working)
        self.notice.button.clicked.connect(self._cancel_or_resume)
        session.recipe_changed.connect(self._expire)
        session.results_changed.connect(self.refresh)
        session.slow_work_cancelled.connect(self._cancel_if_slow)

    def job(self, results: Results) -> Callable[[Progress], Any]:
        """Read what is needed from the widgets here: the function returned must not touch them."""
        raise NotImplementedError

    def job_without_results(self) -> Callable[[Progress], Any] | None:
        """For the rare view that has something to show when no analysis is possible."""
        return None

    def present(self, value: Any) -> None:
        raise NotImplementedError

    def still_holds(self) -> bool:
        """Whether the last edit left the content true, so that it may stay while the new is computed."""
        return False

    @property
    def worker(self) -> Worker:
        session = self.session
        return session.slow if self.is_slow else session.following if self.follows_maps else session.quick

    @property
    def showing_content(self) -> bool:
        return self.currentWidget() is self.content

    def refresh(self) -> None:
        self._expire()
        if not self.isVisible() or self.session.fitting:
            return
        self._stale, results = False, self.session.results
        job = self.job_without_results() if results is None else self.job(results)
        if job is None:
            self._say(self.session.refusal)
            return
        self._task = self.worker.submit(job, self._done, self._say, self.notice.bar.show_share)
        if self.is_slow and not self.showing_content:
            self._show_working()

    def waits_for_fit(self, then: Callable[[], None]) -> bool:
        """Whether the results are out of date. If so, this method of the view is called when the new ones come."""
        if self.session.fitting:
            self.session.results_changed.connect(then, Qt.ConnectionType.SingleShotConnection)
        return self.session.fitting

    def stop(self) -> None:
        """Drop the work in hand. The owner calls this before deleting the view."""
        self._grace.stop()
        self._stale |= self._task.pending
        self._task.cancel()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.notice.say("")
            self.setCurrentWidget(self.notice)
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def _expire(self) -> None:
        waiting = self._grace.remainingTime()
        self.stop()
        self._stale = True
        if self.isVisible():
            self._grace.start(waiting if waiting > 0 else GRACE_MS)

    def _done(self, value: Any) -> None:
        self._grace.stop()
        self.present(value)
        self.setCurrentWidget(self.content)

    def _say(self, text: str, button: str = "") -> None:
        self._grace.stop()
        self.notice.say(text, button=button)
        self.setCurrentWidget(self.notice)

    def _show_working(self) -> None:
        self._grace.stop()
        if self.showing_content and self.still_holds():
            return
        self.notice.say(tr("Computing…"), working=True, button=tr("Cancel") if self._task.pending else "")
        self.setCurrentWidget(self.notice)

    def _cancel_or_resume(self) -> None:
        if not self._task.pending:
            self.refresh()
        elif self.is_slow:
            self.session.slow_work_cancelled.emit()
        else:
            self._cancel()

    def _cancel_if_slow(self) -> None:
        if self.is_slow:
            self._cancel()

    def _cancel(self) -> None:
        if self._task.pending:
            self._task.cancel()
            self._say(tr("Cancelled."), button=tr("Compute"))
