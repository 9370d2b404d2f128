"""The relatives of MCA at 100,000 × 30, beside plain MCA and FactoMineR. Run `python -m benchmarks.methods`.

The work is five axes with the tables of categories and individuals. `--quick` leaves FactoMineR out.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import mcadesk
from benchmarks.fitting import beside, in_new_process, seconds, show
from benchmarks.survey import survey

QUESTIONS = [f"q{number}" for number in range(1, 31)]
HEADINGS = {"first": QUESTIONS[:10], "second": QUESTIONS[10:20], "third": QUESTIONS[20:]}
METHODS: dict[str, tuple[str, dict[str, Any]]] = {
    "Plain MCA": ("", {}),
    "Mixed data": ("3 times MCA", {"method": "famd", "active_numeric": ["income"]}),
    "Multiple factor analysis": ("3 times MCA", {"method": "mfa", "headings": HEADINGS}),
    "Explained by two factors": ("3 times MCA", {"constraint": {"variables": ["country", "wave"]}}),
    "Two factors taken out": ("3 times MCA", {"constraint": {"variables": ["country", "wave"], "kind": "removed"}}),
    "Joint CA": ("0.5 s", {"method": "jca", "axes": 2}),
    "Imputation of 5 % gaps, two axes": ("3 s", {"missing": "impute", "impute_axes": 2}),
    "Imputation, with cross-validation": ("", {"missing": "impute"}),
}
FACTOMINER = {
    "Mixed data": "FAMD(data[1:31], ncp = 5, graph = FALSE)",
    "Multiple factor analysis": "MFA(data[1:30], c(10, 10, 10), rep('n', 3), ncp = 5, graph = FALSE)",
}


def _data(with_gaps: bool) -> pd.DataFrame:
    frame, random = survey(100_000), np.random.default_rng(1)
    if with_gaps:
        frame = frame.mask(random.random(frame.shape) < 0.05)
    factors = {"country": "ABCDEFGH", "wave": "xyz"}
    return frame.assign(
        income=(frame.q1.cat.codes + random.lognormal(size=len(frame))).round(2),
        **{name: pd.Categorical(random.choice(list(values), len(frame))) for name, values in factors.items()},
    )


def time_method(name: str) -> float:
    recipe = METHODS[name][1]
    frame = _data("missing" in recipe)
    frame = frame[[*QUESTIONS, *recipe.get("active_numeric", ()), *recipe.get("constraint", {}).get("variables", ())]]

    def work() -> None:
        analysis = mcadesk.analyse(frame, active=QUESTIONS, **recipe)
        analysis.table("categories")
        analysis.table("individuals")

    work()
    return seconds(work, 1 if "missing" in recipe else 7)


def _factominer(call: str) -> float | None:
    if not shutil.which("Rscript"):
        return None
    with tempfile.TemporaryDirectory() as folder:
        _data(False).to_csv(path := Path(folder, "data.csv"), index=False)
        script = "if (!require(FactoMineR)) quit(); data <- read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE); "
        script += f"cat(system.time({call})[['elapsed']])"
        printed = subprocess.run(["Rscript", "-e", script, str(path)], capture_output=True, check=True).stdout
    return float(printed) if printed else None


def measure(quick: bool = False) -> Iterator[tuple[str, str, str]]:
    plain = 0.0
    for name, (target, _) in METHODS.items():
        script = "import sys; from benchmarks.methods import time_method; print(time_method(sys.argv[1]))"
        lines, megabytes = in_new_process(script, name)
        plain = plain or float(lines[0])
        yield name, target, f"{float(lines[0]):.3f} s, {float(lines[0]) / plain:.1f} times MCA, {megabytes:.0f} MB"
        if name in FACTOMINER and not quick:
            yield (
                f"{name}, beside FactoMineR",
                "100 times faster",
                beside(float(lines[0]), _factominer(FACTOMINER[name])),
            )


if __name__ == "__main__":
    show(measure(quick="--quick" in sys.argv))
