"""Small surveys in two files."""

import numpy as np
import pandas as pd
import pyreadstat

SCALE = {1: "Strongly agree", 2: "Agree", 3: "Disagree", 4: "Strongly disagree", 9: "Don't know"}
WORDINGS = {
    "Q1": "Science does more harm than good",
    "Q2": "We worry too much about the environment",
    "Q3": "Economic growth always harms nature",
    "Q4": "Government should reduce income differences",
}
ACTIVE = list(WORDINGS)


def survey(rows=400, seed=0):
    random = np.random.default_rng(seed)
    taste = random.normal(size=rows)
    frame = pd.DataFrame({name: np.digitize(taste + random.normal(size=rows), [-1, 0, 1]) + 1.0 for name in WORDINGS})
    frame[random.random(frame.shape) < 0.04] = 9
    return frame.assign(id=np.arange(rows) + 1.0, w=random.uniform(0.4, 2, rows), age=random.integers(18, 90, rows))


def write_sav(path, frame, names=None, wordings=None, scales=None):
    """`names` renames the columns. The others go by the columns' first names."""
    names, questions = names or {}, [name for name in frame if name.startswith("Q")]
    pyreadstat.write_sav(
        frame.rename(columns=names),
        str(path),
        column_labels={names.get(n, n): text for n, text in (WORDINGS | (wordings or {})).items() if n in frame},
        variable_value_labels={names.get(n, n): (scales or {}).get(n, SCALE) for n in questions},
        missing_ranges={names.get(n, n): [9] for n in questions},
    )
    return path
