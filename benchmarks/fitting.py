"""MCA of a large survey, beside prince and FactoMineR in the same run, and from a CSV file on the command line.

Run `python -m benchmarks.fitting`. The work is five axes with the coordinates, contributions and cos² of rows and
categories. prince needs 8 GB for a million rows; `--quick` leaves that comparison out.
"""

import importlib.util
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

import mcadesk
from benchmarks.survey import survey
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.recipe.keys import Recode
from mcadesk.study.results import compute
from mcadesk.tables.registry import TABLES

FACTOMINER = """
if (!requireNamespace("FactoMineR", quietly = TRUE)) quit()
answers <- read.csv(commandArgs(TRUE)[1], colClasses = "factor")
cat(system.time(FactoMineR::MCA(answers, ncp = 5, graph = FALSE))[["elapsed"]])
"""
# A child's ru_maxrss starts from its parent's, so Linux is asked for the high-water mark of the new program.
PRINT_PEAK = """
import pathlib, re
status = pathlib.Path("/proc/self/status")
print(int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]) / 1024 if status.exists() else "nan")
"""


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def in_new_process(script: str, *arguments: str) -> tuple[list[str], float]:
    """The lines that a Python script prints, and its peak memory in megabytes (NaN except on Linux)."""
    run = subprocess.run([sys.executable, "-c", script + PRINT_PEAK, *arguments], capture_output=True, check=True)
    *lines, peak = run.stdout.decode().splitlines()
    return lines, float(peak)


def show(lines: Iterable[tuple[str, str, str]]) -> None:
    for work, target, measured in lines:
        print(f"{work:<70}{target:<24}{measured}", flush=True)


def _ours(frame: pd.DataFrame) -> None:
    analysis = mcadesk.analyse(frame, active=list(frame), axes=5)
    analysis.table("categories")
    analysis.table("individuals")


def _ours_on_new_words(frame: pd.DataFrame, repeats: int = 21) -> float:
    """The median. The proposal of scales and non-response must remember nothing from the last call."""
    reworded = (frame.apply(lambda c, n=n: c.cat.rename_categories(lambda a: a + "x" * n)) for n in range(repeats))
    return statistics.median(seconds(partial(_ours, each)) for each in reworded)


def _prince(frame: pd.DataFrame) -> None:
    import prince

    fitted = prince.MCA(n_components=5, random_state=0).fit(frame)
    for figures in ("row_coordinates", "column_coordinates", "row_cosine_similarities", "column_cosine_similarities"):
        getattr(fitted, figures)(frame)
    for figures in ("row_contributions_", "column_contributions_"):
        getattr(fitted, figures)


def _factominer(path: Path) -> float | None:
    if not shutil.which("Rscript"):
        return None
    run = subprocess.run(["Rscript", "-e", FACTOMINER.strip(), str(path)], capture_output=True, text=True, check=True)
    return float(run.stdout) if run.stdout else None


def beside(ours: float, theirs: float | None, otherwise: str = "not installed") -> str:
    if theirs is None:
        return f"{ours:.3f} s; the peer was {otherwise}"
    return f"{theirs / ours:.0f} times ({ours:.3f} s against {theirs:.1f} s)"


def _edits(frame: pd.DataFrame) -> Iterator[tuple[str, str, str]]:
    """The computing alone, without drawing."""
    first = mcadesk.analyse(frame, active=list(frame)[:-1]).results
    edits = {
        "Activating a variable": replace(first.recipe, active=tuple(frame)),
        "Merging two answers": replace(first.recipe, recode={"q1": Recode({"low": ("q1_a", "q1_b")})}),
    }
    for name, recipe in edits.items():
        times = []
        for _ in range(5):
            steps = Steps()
            compute(first.dataset, first.recipe, steps)
            start = time.perf_counter()
            results = compute(first.dataset, recipe, steps)
            for table in ("eigenvalues", "categories", "variables", "individuals"):
                TABLES[table].build(results)
            times.append(time.perf_counter() - start)
        yield (
            f"{name}, {len(frame):,} rows, four tables",
            "300 ms with drawing",
            f"{1000 * statistics.median(times):.0f} ms",
        )


def _command(path: Path) -> tuple[float, float]:
    start = time.perf_counter()
    _, megabytes = in_new_process("from mcadesk.cli import main; assert main() == 0", "run", str(path))
    return time.perf_counter() - start, megabytes


def measure(quick: bool = False) -> Iterator[tuple[str, str, str]]:
    has_prince, commands = importlib.util.find_spec("prince") is not None, []
    for warm_up in (_ours, _prince)[: 1 + has_prince]:
        warm_up(survey(500))
    with tempfile.TemporaryDirectory() as folder:
        for rows in (100_000, 1_000_000):
            frame, path, work = survey(rows), Path(folder, f"{rows}.csv"), f"MCA of {rows:,} × 30"
            frame.to_csv(path, index=False)
            compared = has_prince and not (quick and rows > 100_000)
            ours = _ours_on_new_words(frame)
            theirs = seconds(partial(_prince, frame)) if compared else None
            yield (
                f"{work}, beside prince",
                "100 times faster",
                beside(ours, theirs, "left out" if has_prince else "not installed"),
            )
            if rows == 100_000 and compared:
                # Its first call also waits for a gigabyte of new memory.
                yield f"{work}, beside prince's later calls", "", beside(ours, seconds(partial(_prince, frame), 3))
            if rows == 100_000:
                yield f"{work}, beside FactoMineR", "150 times faster", beside(ours, _factominer(path))
                yield from _edits(frame)
            commands.append(_command(path))
    (short, _), (long, megabytes) = commands
    work = "mcadesk run on a CSV of 1,000,000 × 30"
    yield f"{work}: memory", "under 1 GB", f"{megabytes:.0f} MB"
    yield f"{work}: time", "12 times 100,000 rows", f"{long / short:.1f} times ({long:.1f} s against {short:.1f} s)"


if __name__ == "__main__":
    show(measure(quick="--quick" in sys.argv))
