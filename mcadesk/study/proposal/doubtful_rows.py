"""The rows that a file marks as previews, as unfinished, or as imputed copies of others."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from mcadesk.codebook.degrees import places
from mcadesk.data.dataset import Variable
from mcadesk.data.vocabulary import phrases
from mcadesk.messages import trn
from mcadesk.study.pipeline.factor import answers_of
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import MISSING, Names, Recipe

MOST_STATES, MOST_PREVIEWS = 8, 0.05
Kind = Literal["previews", "unfinished", "copies"]


@dataclass(frozen=True)
class DoubtfulRows:
    kind: Kind
    variable: str
    answers: Names
    """Those that mark them."""
    others: Names
    count: int

    def would_mislead(self, rows: int) -> bool:
        """A few previews change little, and an unfinished questionnaire is still somebody's."""
        return self.kind == "copies" or (self.kind == "previews" and self.count > MOST_PREVIEWS * rows)

    @property
    def remedy(self) -> str:
        if self.kind == "previews":
            return trn(
                "Leave out {count:,} preview of the form.", "Leave out {count:,} previews of the form.", self.count
            )
        if self.kind == "copies":
            return trn(
                "Leave out {count:,} imputed copy of a row, so that each person counts once.",
                "Leave out {count:,} imputed copies of rows, so that each person counts once.",
                self.count,
            )
        return trn(
            "Leave out {count:,} unfinished questionnaire.",
            "Leave out {count:,} unfinished questionnaires.",
            self.count,
        )

    def left_out(self, recipe: Recipe) -> Recipe:
        return replace(recipe, filter={**recipe.filter, self.variable: self.others})


def doubtful_rows(prepared: Prepared) -> Iterator[DoubtfulRows]:
    """The first column of each kind, unless the recipe already filters by it."""
    seen = set()
    for variable in prepared.dataset:
        kind, marks = _marks(prepared, variable)
        if marks and kind not in seen and (others := tuple(a for a in answers_of(variable) if a not in marks)):
            seen.add(kind)
            if variable.name not in prepared.recipe.filter and "filter" not in prepared.recipe.match_any:
                yield DoubtfulRows(
                    kind, variable.name, marks, others, int(prepared.rows_with(variable.name, marks).sum())
                )


def _marks(prepared: Prepared, variable: Variable) -> tuple[Kind, Names]:
    previews, finished, unfinished = (
        phrases(topic, folder="platforms") for topic in ("preview", "finished", "unfinished")
    )
    if _numbers_imputations(variable):
        return "copies", tuple(variable.categories[1:])
    if prepared.entry(variable.name).purpose != "platform" or len(variable.values) > MOST_STATES:
        return "previews", ()
    answers = answers_of(variable)
    if variable.name in finished or variable.label in finished:
        return "unfinished", tuple(a for a in answers if a == MISSING or places([a]).get(a, 0) < 0 or a in unfinished)
    return "previews", tuple(answer for answer in answers if answer in previews)


def _numbers_imputations(variable: Variable) -> bool:
    """The copies, numbered from 1, are equally long. The data as collected are numbered 0, if they are there."""
    if variable.values.dtype == object or variable.name not in phrases("imputations", folder="platforms"):
        return False
    copies = variable.counts[:-1][variable.values != 0]
    is_numbered = np.array_equal(variable.values[variable.values != 0], np.arange(1, len(copies) + 1))
    return len(copies) > 1 and is_numbered and not variable.counts[-1] and not np.ptp(copies)
