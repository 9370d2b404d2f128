"""Freeing memory in a program that has both Qt objects and worker threads."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, QTimer

COLLECT_EVERY_MS = 500
TRIM_EVERY_MS = 10_000
M_ARENA_MAX = -8
_pauses: list[None] = []


def manage_memory(owner: QObject) -> None:
    """A collection that happened to start on a worker would destroy Qt objects there and crash, so a timer collects."""
    gc.disable()
    collector = QTimer(owner, interval=COLLECT_EVERY_MS)
    collector.timeout.connect(_collect_if_due)
    collector.start()
    # By default glibc keeps a heap for each thread, and holds on to the arrays freed there.
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.mallopt(M_ARENA_MAX, 1)
        trimmer = QTimer(owner, interval=TRIM_EVERY_MS)
        trimmer.timeout.connect(lambda: libc.malloc_trim(0))
        trimmer.start()


@contextmanager
def collection_paused() -> Iterator[None]:
    """While a file is read. A collection would walk through its millions of short-lived objects, and find nothing."""
    _pauses.append(None)
    try:
        yield
    finally:
        _pauses.pop()


def _collect_if_due() -> None:
    due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0] and not _pauses:
        gc.collect(2 if due[2] else int(due[1]))
