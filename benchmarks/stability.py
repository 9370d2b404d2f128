"""The bootstrap and the test of the axes. Run `python -m benchmarks.stability`."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import mcadesk
from benchmarks.fitting import seconds, show
from benchmarks.survey import survey
from mcadesk.core.threads import one_blas_thread
from mcadesk.resources import FOLDER

HOBBIES = FOLDER / "examples" / "hobbies.toml"


def _table(name: str, analysis: Callable[[], Any], repeats: int = 3) -> float:
    return statistics.median(seconds(partial(analysis().table, name)) for _ in range(repeats))


def _of_survey(rows: int, questions: int, **recipe: Any) -> Callable[[], Any]:
    frame = survey(rows, questions)
    return lambda: mcadesk.analyse(frame, active=list(frame), **recipe)


@one_blas_thread()
def _bare_decompositions() -> float:
    matrix = np.cov(np.random.default_rng(0).normal(size=(200, 3000)))
    return 1000 * seconds(partial(np.linalg.eigh, matrix), 200)


def measure() -> Iterator[tuple[str, str, str]]:
    for kind, target in (("total2", "0.7 s"), ("partial", "1 s")):
        taken = _table("bootstrap", partial(mcadesk.analyse, HOBBIES, bootstrap={"kind": kind}))
        yield f"1,000 replicates of hobbies, {kind}", target, f"{taken:.2f} s"
    base, bare = _table("bootstrap_axes", _of_survey(3000, 40, bootstrap={})), _bare_decompositions()
    yield "The same of 3,000 × 40, with the table of axes", "0.8 of 1,000 eigh", f"{base / bare:.2f} ({base:.1f} s)"
    for rows, questions, target in ((300_000, 40, 2.5), (3000, 200, 12)):
        taken = _table("bootstrap_axes", _of_survey(rows, questions, bootstrap={}), 1)
        yield f"The same of {rows:,} × {questions}", f"{target} times that", f"{taken / base:.1f} times ({taken:.1f} s)"
    yield "The test of axes, hobbies", "1 s", f"{_table('chance', partial(mcadesk.analyse, HOBBIES)):.2f} s"
    yield "The test of axes, 100,000 × 30", "3 s", f"{_table('chance', _of_survey(100_000, 30)):.2f} s"


if __name__ == "__main__":
    show(measure())
