"""Import beside the bare library call: time, peak memory, and the longest that another thread had to wait.

Run `python -m benchmarks.importing`. Each reading has a process of its own, so that its peak memory is its own.
"""

import argparse
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SURVEYS = [(50_000, 300, ".csv"), (50_000, 300, ".sav"), (100_000, 30, ".csv"), (1_000_000, 30, ".csv")]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    stall_seconds: float


def write_survey(path: Path, rows: int, columns: int) -> None:
    """Questions, with the identifier and the weight that real files have and that cost most to code."""
    import numpy as np
    import pandas as pd
    import pyreadstat

    from benchmarks.survey import survey

    questions = survey(rows, columns - 2)
    numbers = pd.DataFrame({"id": np.arange(rows), "wt": np.random.default_rng(0).lognormal(0, 0.4, rows).round(6)})
    if path.suffix == ".csv":
        numbers.join(questions).to_csv(path, index=False)
    else:
        labels = {name: dict(enumerate(column.cat.categories)) for name, column in questions.items()}
        codes = questions.apply(lambda column: column.cat.codes)
        pyreadstat.write_sav(numbers.join(codes), path, variable_value_labels=labels, row_compress=True)


def measure(path: Path, bare: bool) -> Cost:
    read = _reader(path, bare)
    start, cpu_start, stall = time.perf_counter(), time.process_time(), 0.0
    with ThreadPoolExecutor(1) as pool:
        tick, reading = time.perf_counter(), pool.submit(read)
        while not reading.done():
            time.sleep(0.01)
            stall, tick = max(stall, time.perf_counter() - tick), time.perf_counter()
        reading.result()
    return Cost(time.perf_counter() - start, time.process_time() - cpu_start, _peak_megabytes(), stall)


def _reader(path: Path, bare: bool) -> Callable[[], Any]:
    """Libraries are loaded before the clock starts, for both sides."""
    import chardet  # noqa: F401
    import pandas as pd
    import pyreadstat

    from mcadesk.data.readers.reading import read_dataset

    if not bare:
        return lambda: read_dataset(path)
    return lambda: pd.read_csv(path) if path.suffix == ".csv" else pyreadstat.read_sav(path, user_missing=True)


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        return float("nan")
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _in_new_process(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def report(folder: Path, repeats: int) -> None:
    print(f"{'File':<22}{'Reader':<10}{'Seconds':>8}{'CPU s':>8}{'CPU ratio':>10}{'Peak MB':>9}{'Stall ms':>10}")
    for rows, columns, suffix in SURVEYS:
        path = folder / f"survey_{rows}x{columns}{suffix}"
        if not path.exists():
            _in_new_process(write_survey, path, rows, columns)
        bare, ours = (
            min((_in_new_process(measure, path, is_bare) for _ in range(repeats)), key=lambda cost: cost.cpu_seconds)
            for is_bare in (True, False)
        )
        for reader, cost in (("library", bare), ("MCA Desk", ours)):
            print(
                f"{f'{rows:,} x {columns} {suffix}':<22}{reader:<10}{cost.seconds:8.2f}{cost.cpu_seconds:8.2f}"
                f"{cost.cpu_seconds / bare.cpu_seconds:10.2f}{cost.megabytes:9.0f}{1000 * cost.stall_seconds:10.0f}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="the fastest of these runs is shown")
    parser.add_argument("--folder", type=Path, help="an existing folder in which to keep the files between runs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        report(arguments.folder or Path(scratch), arguments.repeats)


if __name__ == "__main__":
    main()
