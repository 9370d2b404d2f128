"""The few facts about a variable that decide its role."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mcadesk.codebook.entries import Purpose
from mcadesk.core.arrays import Floats, totals
from mcadesk.study.pipeline.prepared import Prepared

RARE = 0.05
MOST_CASES = 1e9


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    purpose: Purpose
    is_numeric: bool
    counts: NDArray[np.int64]
    """Of its real answers, from the rarest."""
    share: float
    """Of the people, those with a real answer."""

    @property
    def answers(self) -> int:
        return len(self.counts)

    @property
    def commonest(self) -> float:
        """Of those who answered, the share with the commonest answer."""
        return float(self.counts[-1] / self.counts.sum()) if self.answers else 0.0

    @property
    def runner_up(self) -> float:
        """Likewise, with the second commonest."""
        return float(self.counts[-2] / self.counts.sum()) if self.answers > 1 else 0.0

    @property
    def well_filled(self) -> float:
        """Of its answers, the share that are not rare."""
        return int((self.counts >= RARE * self.counts.sum()).sum()) / max(self.answers, 1)


def cases_of(prepared: Prepared) -> Floats | None:
    """How many people each row stands for, after any filter and weight of zero. None if each stands for one."""
    recipe, kept = prepared.recipe, prepared.rows_matching("filter")
    weight = prepared.variable(recipe.weight) if recipe.weight in prepared else None

    def count() -> Floats | None:
        cases = np.ones(prepared.dataset.rows) if kept is None else kept.astype(float)
        if weight:
            numbers = np.nan_to_num(weight.numbers()).clip(0, MOST_CASES)
            cases *= numbers > 0 if recipe.has_survey_weights else np.ceil(numbers)
        return cases if cases.any() and (cases != 1).any() else None

    return prepared.steps.get("cases", (recipe.filter, recipe.match_any, weight, recipe.weight_kind), count)


def column_of(prepared: Prepared, name: str, in_whole_file: bool = False) -> Column:
    variable, cases = prepared.variable(name), None if in_whole_file else cases_of(prepared)
    every = variable.counts
    if cases is not None:
        every = np.roll(totals(variable.codes.astype(np.intp) + 1, cases, len(every)), -1).astype(np.int64)
    counts = np.sort(every[variable.is_answer])
    purpose: Purpose = "free_text" if variable.kind in ("text", "date") else prepared.entry(name).purpose
    return Column(
        name, purpose, variable.kind == "numeric", counts[counts > 0], float(counts.sum() / max(every.sum(), 1))
    )
