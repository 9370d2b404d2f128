"""A long random walk through the real window: `python -m benchmarks.walking [ACTIONS [SEED [FILE...]]]`."""

import ctypes
import faulthandler
import gc
import os
import sys
import tempfile
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication

from mcadesk.data.dataset import Dataset
from mcadesk.gui.memory import manage_memory
from mcadesk.messages import languages, tr
from tests.gui.desk import isolate
from tests.gui.walk import Walk

SAMPLES = 10


def resident_megabytes() -> float:
    """Without the pages of libraries, which the system takes back at will."""
    _, resident, shared, *_ = map(int, Path("/proc/self/statm").read_text().split())
    return (resident - shared) * os.sysconf("SC_PAGE_SIZE") / 2**20


def measure(actions: int = 5000, seed: int = 0, files: Sequence[Path] = ()) -> Iterator[tuple[str, str, str]]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    faulthandler.enable()
    application = QApplication.instance() or QApplication([])
    faults, memory, kept, widgets = [], [], [], []

    def record(kind: type[BaseException], error: BaseException, trace: object) -> None:
        faults.append(kind)
        print(
            *traceback.format_exception(error), f"at {done}, after: ", " / ".join(walk.trail), sep="", file=sys.stderr
        )

    def sample() -> None:
        """With the project closed, since an open one holds more or less according to what has been asked of it."""
        walk.desk.settle()
        walk.desk.dismiss_dialogs()
        walk.desk.window.documents.close()
        if walk.desk.dialog:
            walk.desk.press(tr("Don't save"))
        walk.desk.settle()
        gc.collect()
        ctypes.CDLL(None).malloc_trim(0)
        memory.append(resident_megabytes())
        kept.append(sum(isinstance(each, Dataset) for each in gc.get_objects()))
        widgets.append(len(QApplication.allWidgets()))
        print(f"{done:,} actions, {len(faults)} faults, {memory[-1]:.0f} MB", file=sys.stderr)

    with tempfile.TemporaryDirectory() as folder:
        isolate(folder)
        manage_memory(application)
        walk, sys.excepthook = Walk(seed, folder, files, languages(), thorough=True), record
        for done in range(1, actions + 1):
            try:
                walk.act(done)
            except Exception as error:
                record(type(error), error, None)
            if done % (actions // SAMPLES) == 0:
                sample()
        walk.desk.close()
    yield f"Random walk of {actions:,} actions, seed {seed}", "no fault", f"{len(faults)} faults"
    yield "Screen against a fresh computation", "always equal", f"{walk.checks} checks, counted among the faults"
    yield "Commands, dialogs, views and methods not reached", "", ", ".join(name for _, name in walk.missed)
    yield (
        "Memory at each tenth, with the project closed",
        "no steady growth",
        " ".join(f"{each:.0f}" for each in memory) + " MB",
    )
    yield "Datasets left at each tenth", "no steady growth", " ".join(map(str, kept))
    yield "Widgets left at each tenth", "no steady growth", " ".join(map(str, widgets))


if __name__ == "__main__":
    for line in measure(*map(int, sys.argv[1:3]), files=[Path(name) for name in sys.argv[3:]]):
        print(*line, sep=" | ")
