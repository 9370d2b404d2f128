"""The bootstrap of the hobbies example, supplementary categories included. Run `python -m benchmarks.stability`."""

import statistics
from collections.abc import Iterator
from functools import partial

import mcadesk
from benchmarks.fitting import seconds, show
from mcadesk.resources import FOLDER

HOBBIES = FOLDER / "examples" / "hobbies.toml"
TARGETS = {"partial": "1 s", "total1": "3 s", "total2": "3 s", "total3": "3 s"}


def measure() -> Iterator[tuple[str, str, str]]:
    for kind, target in TARGETS.items():
        analyses = [mcadesk.analyse(HOBBIES, bootstrap={"kind": kind, "replicates": 1000}) for _ in range(3)]
        taken = statistics.median(seconds(partial(analysis.table, "bootstrap")) for analysis in analyses)
        yield f"1,000 replicates of hobbies, {kind}", target, f"{taken:.2f} s"


if __name__ == "__main__":
    show(measure())
