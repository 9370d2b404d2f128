"""Choosing the questions that build the first map, and the variables that describe its people."""

from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from mcadesk.codebook.applying import answered_count
from mcadesk.codebook.entries import Purpose
from mcadesk.codebook.ticks import tick_list
from mcadesk.messages import marked, tr, trn
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import Names, Recipe
from mcadesk.study.recipe.naming import mentions

MOST_ACTIVE, ENOUGH_ACTIVE, FEWEST_ACTIVE = 40, 9, 2
MOST_SUPPLEMENTARY = 12
MOST_ANSWERS, MOST_GROUPS, MOST_DESCRIBING = 12, 30, 100
"""Of an active question; of one whose answers are all well attended; of a supplementary variable."""
ROWS_AN_ANSWER = 30
LEAST_ANSWERED = 0.5
"""As a share of those who answered the best-answered questions."""
NEARLY_EVERYONE = 0.97
PURPOSES: dict[Purpose, str] = {
    "question": marked("question"),
    "background": marked("background"),
    "platform": marked("recorded by the survey"),
    "identifier": marked("identifies people"),
    "free_text": marked("free text"),
    "design": marked("weight or sampling design"),
}


@dataclass(frozen=True)
class Column:
    """The few facts that decide a role."""

    name: str
    purpose: Purpose
    is_numeric: bool
    answers: int
    share: float
    """Of the rows, those with a real answer."""
    commonest: float
    """Of those, the share with the commonest answer."""


def column_of(prepared: Prepared, name: str) -> Column:
    variable = prepared.variable(name)
    counts, answered = np.delete(variable.counts[:-1], list(variable.declared_missing)), answered_count(variable)
    purpose: Purpose = "free_text" if variable.kind in ("text", "date") else prepared.entry(name).purpose
    share, commonest = answered / prepared.dataset.rows, counts.max(initial=0) / max(answered, 1)
    return Column(name, purpose, variable.kind == "numeric", int(np.count_nonzero(counts)), share, float(commonest))


def reason_left_out(prepared: Prepared, name: str) -> str:
    """Why a variable would not build the map, or nothing if it could."""
    column, purpose = column_of(prepared, name), prepared.entry(name).purpose
    if purpose not in ("question", "background"):
        return tr(PURPOSES[purpose])
    if column.answers < 2:
        return tr("the same answer in every row") if column.answers else tr("nobody answered")
    if name in _sources(prepared.recipe):
        return tr("made into other variables")
    if tick_list(prepared.variable(name)):
        return tr("several ticks a cell: split it")
    if column.is_numeric:
        return tr("continuous: cut it into classes to make it active")
    if column.answers > MOST_ANSWERS:
        return trn("{count:,} category", "{count:,} categories", column.answers)
    return tr("nearly everyone gave one answer") if column.commonest > NEARLY_EVERYONE else ""


def with_roles(prepared: Prepared, unsuited: set[str]) -> tuple[Recipe, str]:
    """Give a role to the variables that have none, but for the `unsuited`. If a choice was made, a sentence says so."""
    recipe, rows = prepared.recipe, prepared.dataset.rows
    skipped = unsuited | _sources(recipe)
    free = [name for name in prepared.in_order if recipe.role(name) == "unused" and name not in skipped]
    columns = [c for c in (column_of(prepared, name) for name in free) if c.answers > 1]
    usable = [c for c in columns if c.purpose in ("question", "background")]
    closed = [
        c
        for c in usable
        if not c.is_numeric and c.answers <= min(MOST_GROUPS, max(MOST_ANSWERS, rows / ROWS_AN_ANSWER))
    ]
    questions = _well_answered(
        _unrepeated(prepared, [c for c in closed if c.purpose == "question" and c.commonest <= NEARLY_EVERYONE])
    )
    # A small table of a few variables has nothing else to map.
    for fallback in (
        _well_answered(closed),
        closed,
        [c for c in usable if not c.is_numeric and c.answers <= MOST_GROUPS],
    ):
        questions = questions if len(questions) >= FEWEST_ACTIVE else fallback
    is_wide = len(questions) > MOST_ACTIVE
    active = _coherent(prepared, questions) if is_wide else [column.name for column in questions]
    others = [c for c in usable if c.name not in active and (c.purpose == "background" or not is_wide)]
    grouped = [c for c in others if not c.is_numeric and (c.purpose == "background" or c.answers > MOST_ANSWERS)]
    describing = _best(prepared, [c for c in grouped if c.answers <= (MOST_GROUPS if is_wide else MOST_DESCRIBING)])
    batteries = {
        b.name: kept for b in recipe.codebook.batteries if (kept := tuple(n for n in b.variables if n in active))
    }
    note = tr(
        "Of {count:,} questions, {active} build this first map: {names}. A map is easiest to read when its questions "
        "share a theme, so choose your own.",
        count=len(questions),
        active=len(active),
        names=", ".join(batteries) or tr("the best answered"),
    )
    chosen = replace(
        recipe,
        active=(*recipe.active, *active),
        supplementary=(*recipe.supplementary, *describing),
        quantitative=(*recipe.quantitative, *_best(prepared, [c for c in others if c.is_numeric])),
        headings=recipe.headings or batteries,
    )
    return chosen, note if is_wide else ""


def _sources(recipe: Recipe) -> set[str]:
    """The columns that are split into ticks, or gathered into one question."""
    spent = (each for each in recipe.derive.values() if each.kind in ("ticked", "gathered"))
    return {mention.variable for each in spent for mention in mentions(each)}


def _well_answered(columns: list[Column]) -> list[Column]:
    shares = sorted(column.share for column in columns)
    return [column for column in columns if column.share >= LEAST_ANSWERED * shares[len(shares) * 3 // 4]]


def _unrepeated(prepared: Prepared, columns: list[Column]) -> list[Column]:
    """Without any that is a copy of the one before it."""

    def is_copy(first: Column, second: Column) -> bool:
        alike = (first.answers, first.share, first.commonest) == (second.answers, second.share, second.commonest)
        return alike and np.array_equal(prepared.variable(first.name).codes, prepared.variable(second.name).codes)

    return [c for place, c in enumerate(columns) if not (place and len(columns) > 4 and is_copy(columns[place - 1], c))]


def _coherent(prepared: Prepared, questions: list[Column]) -> list[str]:
    """The best-answered large battery, and the next ones until there are enough questions."""

    def battery(column: Column) -> str:
        found = prepared.recipe.codebook.battery_of(column.name)
        return found.name if found else ""

    def worth(group: list[Column]) -> float:
        # Scales say more than boxes to tick, above all boxes that few people tick.
        told = sum(c.share**2 * (1 if c.answers > 2 else min(0.6, 2 * (1 - c.commonest))) for c in group)
        return told * min(1, 20 / len(group))

    groups = [list(group) for name, group in groupby(sorted(questions, key=battery), battery) if name]
    most, chosen = int(np.clip(prepared.dataset.rows // 3, ENOUGH_ACTIVE, MOST_ACTIVE)), list[Column]()
    for group in sorted(groups, key=worth, reverse=True):
        chosen += group if len(chosen) < ENOUGH_ACTIVE else []
    rest = sorted((column for column in questions if column not in chosen), key=lambda column: -round(column.share, 1))
    names = {column.name for column in (chosen if len(chosen) >= ENOUGH_ACTIVE else [*chosen, *rest][:20])[:most]}
    return [column.name for column in questions if column.name in names]


def _best(prepared: Prepared, columns: list[Column]) -> Names:
    """Well answered, and plainly named: `sex` describes the respondent, and `sex of third child` does not."""
    ranked = sorted(
        columns, key=lambda c: (c.purpose != "background", -round(c.share * 4), len(prepared.title(c.name)))
    )
    kept = {column.name for column in ranked[:MOST_SUPPLEMENTARY] if column.share >= 0.2}
    return tuple(column.name for column in columns if column.name in kept)
