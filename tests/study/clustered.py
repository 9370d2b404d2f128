"""Samples of a stratified, clustered population whose truth is known."""

import numpy as np
import pandas as pd

import mcadesk

LOADINGS = {"A": (1.3, 1.2), "B": (1.3, -1.2), "C": (1.2, 1.1), "D": (1.2, -1.1), "E": (1.2, 0.0)}
"""Both traits give axes well clear of the next one."""
DESIGN = {"strata": "stratum", "units": "psu"}


def sample(seed, clustered=True, strength=1.0, strata=20, units=4, people=10):
    """`area`, `kind` and `level` follow no trait, and belong to whole units. Unclustered, extreme people weigh more."""
    random = np.random.default_rng(seed)
    unit = np.repeat(np.arange(strata * units), people)
    rows, share = len(unit), 0.25 * clustered

    def normal(columns):
        shared = random.normal(size=(strata * units, columns))[unit]
        return np.sqrt(share) * shared + np.sqrt(1 - share) * random.normal(size=(rows, columns))

    traits, errors = normal(2), normal(len(LOADINGS))
    opinions = strength * traits @ np.array(list(LOADINGS.values())).T + errors
    frame = pd.DataFrame(np.array(list("abc"))[np.digitize(opinions, [-0.8, 0.6])], columns=list(LOADINGS))
    owner = unit if clustered else np.arange(rows)
    weight = random.lognormal(0, 0.4, rows) if clustered else np.where(np.abs(traits).max(axis=1) > 1.4, 4.0, 1.0)
    return frame.assign(
        stratum=unit // units,
        psu=unit % units,
        w=weight,
        area=random.choice(["north", "south"], rows)[owner],
        kind=random.choice(list("xyz"), rows)[owner],
        level=random.normal(size=rows)[owner] + random.normal(size=rows) / 2,
    )


def analysed(frame, clustered=True, **recipe):
    roles = {"active": list(LOADINGS), "supplementary": ["area", "kind"], "quantitative": ["level"], "axes": 2}
    design = {"design": DESIGN} if clustered else {}
    return mcadesk.analyse(frame, **{**roles, "weight": "w", "codebook": {}, "missing": "passive", **design, **recipe})
