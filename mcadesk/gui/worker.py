"""Work done off the window's thread, with progress and cancel."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.progress import Cancelled, Progress, silent

SECONDS_BETWEEN_REPORTS = 0.05
LONGEST_HOLD = 2.0
"""Seconds that a held worker waits for its release."""
HEAD_START = 0.025
"""Seconds that the window waits for a quick job."""
LONGEST_COURTESY = 0.25
"""Seconds that a worker waits for the one that it comes after."""


def _ignore(_: object) -> None:
    pass


@dataclass(eq=False)
class Task:
    """`Task()` is one that is over, for an owner that has yet to submit any."""

    on_done: Callable[[Any], None] = _ignore
    on_refused: Callable[[str], None] = _ignore
    on_progress: Progress = silent
    pending: bool = False
    """From when it is submitted until it is cancelled or its outcome arrives."""
    reported_at: float = 0.0

    def cancel(self) -> None:
        """Stop the work at its next report. None of its callbacks is called after this."""
        self.pending = False


class Worker(QObject):
    """One thread that runs jobs in order. Callbacks run on the window's thread.

    A job's `UserError` goes to `on_refused`. Any other error does too, and is then raised on the window's thread.
    """

    busy_changed = Signal(bool)
    rested = Signal()
    """It has no job left, and the window has had its turn to paint what came of the last."""
    _posted = Signal(object)

    def __init__(self, parent: QObject | None = None, held: bool = False, after: "Worker | None" = None) -> None:
        """One that is held takes jobs, and starts them on `release`.

        Threads share the interpreter, so a job waits a moment for the worker that it comes `after` to have rested.
        """
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1, thread_name_prefix="mcadesk")
        self._tasks: set[Task] = set()
        self._closed = False
        self._last: Future[None] | None = None
        self._released, self._resting, self._after = Event(), Event(), after
        self._resting.set()
        self._pause = QTimer(self, singleShot=True, interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._pause.timeout.connect(self._rest)
        if held:
            self._pool.submit(self._released.wait, LONGEST_HOLD)
        else:
            self.release()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def submit(
        self,
        job: Callable[[Progress], Any],
        on_done: Callable[[Any], None] = _ignore,
        on_refused: Callable[[str], None] = _ignore,
        on_progress: Progress = silent,
    ) -> Task:
        task = Task(on_done, on_refused, on_progress, pending=not self._closed)
        if not self._closed:
            self._tasks.add(task)
            self._resting.clear()
            self._last = self._pool.submit(self._run, job, task)
            self.busy_changed.emit(True)
        return task

    def give_way(self) -> None:
        """Wait a moment for the jobs in hand. Short ones and the painting both run slower when they share the lock."""
        if self._last and self._released.is_set():
            wait([self._last], HEAD_START)

    def release(self) -> None:
        self._released.set()

    def close(self) -> None:
        """Cancel everything and wait for the thread. The owner calls this before it is destroyed."""
        self._closed = True
        for task in self._tasks:
            task.cancel()
        self._tasks.clear()
        self.release()
        self._resting.set()
        self._pool.shutdown(cancel_futures=True)

    def _run(self, job: Callable[[Progress], Any], task: Task) -> None:
        outcome: Callable[[], None] | None = None
        try:
            if self._after and task.pending:
                self._after._resting.wait(LONGEST_COURTESY)
            self._report(task, 0.0)
            outcome = partial(task.on_done, job(partial(self._report, task)))
        except Cancelled:
            pass
        except UserError as error:
            outcome = partial(task.on_refused, str(error))
        except MemoryError:
            outcome = partial(task.on_refused, tr("There is not enough memory. Use fewer variables or rows."))
        except Exception as error:
            outcome = partial(_fail, task, error)
        self._posted.emit(partial(self._finish, task, outcome))

    def _report(self, task: Task, share: float) -> None:
        if not task.pending:
            raise Cancelled
        if share and time.monotonic() - task.reported_at > SECONDS_BETWEEN_REPORTS:
            task.reported_at = time.monotonic()
            self._posted.emit(lambda: task.on_progress(share) if task.pending else None)

    def _finish(self, task: Task, outcome: Callable[[], None] | None) -> None:
        self._tasks.discard(task)
        try:
            # A view may have been closed while its job ran.
            is_wanted, task.pending = task.pending and isValid(getattr(task.on_done, "__self__", self)), False
            if outcome and is_wanted:
                outcome()
        finally:
            if not self._closed:
                self.busy_changed.emit(self.busy)
                self._pause.start()

    def _rest(self) -> None:
        if not (self.busy or self._resting.is_set()):
            self._resting.set()
            self.rested.emit()

    def _call(self, function: Callable[[], None]) -> None:
        function()


def _fail(task: Task, error: Exception) -> None:
    task.on_refused(tr("This could not be done because of a fault in MCA Desk. Your work is unchanged."))
    raise error
