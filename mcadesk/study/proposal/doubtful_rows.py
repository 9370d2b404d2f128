"""The rows that a survey platform marks as previews, or as unfinished."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from mcadesk.codebook.degrees import places
from mcadesk.data.vocabulary import phrases
from mcadesk.messages import trn
from mcadesk.study.pipeline.factor import answers_of
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import MISSING, Names, Recipe

MOST_STATES = 8


@dataclass(frozen=True)
class DoubtfulRows:
    kind: Literal["previews", "unfinished"]
    variable: str
    answers: Names
    """Those that mark them."""
    others: Names
    count: int

    @property
    def remedy(self) -> str:
        if self.kind == "previews":
            return trn(
                "Leave out {count:,} preview of the form.", "Leave out {count:,} previews of the form.", self.count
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
    previews, finished, unfinished = (
        phrases(topic, folder="platforms") for topic in ("preview", "finished", "unfinished")
    )
    for variable in prepared.dataset:
        if prepared.entry(variable.name).purpose != "platform" or len(variable.values) > MOST_STATES:
            continue
        kind: Literal["previews", "unfinished"] = "unfinished"
        answers = answers_of(variable)
        if variable.name in finished or variable.label in finished:
            marks = [a for a in answers if a == MISSING or places([a]).get(a, 0) < 0 or a in unfinished]
        else:
            kind, marks = "previews", [answer for answer in answers if answer in previews]
        if 0 < len(marks) < len(answers) and kind not in seen:
            seen.add(kind)
            if variable.name not in prepared.recipe.filter and "filter" not in prepared.recipe.match_any:
                count = int(prepared.rows_with(variable.name, tuple(marks)).sum())
                yield DoubtfulRows(
                    kind, variable.name, tuple(marks), tuple(a for a in answers if a not in marks), count
                )
