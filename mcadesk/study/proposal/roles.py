"""Choosing the questions that build the first map, and the variables that describe its people."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from statistics import mode

import numpy as np

from mcadesk.codebook.background import asks_for_a_fact
from mcadesk.codebook.entries import Purpose
from mcadesk.codebook.ticks import tick_list
from mcadesk.codebook.wordings import wording_of
from mcadesk.data.vocabulary import phrases
from mcadesk.messages import marked, tr, trn
from mcadesk.study.methods.registry import simplest_for
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.boxes import is_leftover_box
from mcadesk.study.proposal.columns import Column, column_of
from mcadesk.study.proposal.describing import best_describing
from mcadesk.study.proposal.first_map import first_map, why_passed_over
from mcadesk.study.proposal.recodes import without_copies, without_groupings
from mcadesk.study.proposal.themes import MOST_ACTIVE, USUAL_THEME, well_answered
from mcadesk.study.recipe.keys import Names, Recipe
from mcadesk.study.recipe.naming import mentions

FEWEST_ACTIVE = 2
MOST_ANSWERS, MOST_GROUPS = 12, 30
"""Of an active question; of one with at least `ROWS_AN_ANSWER` rows for each."""
ROWS_AN_ANSWER = 30
MOST_SUPPLEMENTARY_ANSWERS = 100
MOST_BESIDE_NUMBERS = 4
"""Closed questions, in a file that opens as a PCA."""
QUESTIONS_A_FACT = 3
LEAST_DISSENT = 0.03
"""The share of a question's second answer. With less, nearly everyone gave one answer."""
PURPOSES: dict[Purpose, str] = {
    "question": marked("question"),
    "background": marked("background"),
    "platform": marked("recorded by the survey"),
    "identifier": marked("identifies people"),
    "free_text": marked("free text"),
    "design": marked("weight or sampling design"),
}
FOR_CATEGORIES, FOR_NUMBERS = simplest_for(True, False), simplest_for(False, True)
"""The keys of the methods."""


@dataclass(frozen=True)
class Roles:
    recipe: Recipe
    note: str = ""
    """How the questions were chosen, if there were too many for one map."""
    passed_over: Mapping[str, str] = field(default_factory=dict)
    """Why a question is unused, where that lies in how it stands to the others."""


def reason_left_out(prepared: Prepared, name: str) -> str:
    """Why a variable would not build the map, or nothing if it could."""
    column, purpose = column_of(prepared, name, in_whole_file=True), prepared.entry(name).purpose
    if purpose not in ("question", "background"):
        return tr(PURPOSES[purpose])
    if name in _sources(prepared.recipe):
        return tr("made into other variables")
    if column.answers < 2:
        return tr("the same answer in every row") if column.answers else tr("nobody answered")
    if name in prepared.recipe.filter or name in prepared.recipe.supplementary_individuals:
        return tr("chooses rows")
    if tick_list(prepared.variable(name)):
        return tr("several ticks a cell: split it")
    if column.is_numeric:
        return tr("continuous: cut it into classes to make it active")
    if column.answers > MOST_ANSWERS:
        return trn("{count:,} category", "{count:,} categories", column.answers)
    if is_leftover_box(prepared, column):
        return tr("a box for “none” or “other”")
    if _is_follow_up(prepared, column):
        return tr("depends on the question before")
    return tr("nearly everyone gave one answer") if column.runner_up < LEAST_DISSENT else ""


def with_roles(prepared: Prepared, unsuited: set[str]) -> Roles:
    """Give a role to the variables that have none, but for the `unsuited`."""
    recipe, skipped = prepared.recipe, unsuited | _sources(prepared.recipe)
    free = [name for name in prepared.in_order if recipe.role(name) == "unused" and name not in skipped]
    columns = (column_of(prepared, name) for name in free)
    answered = [c for c in columns if c.answers > 1 and c.purpose in ("question", "background")]
    usable = without_copies(prepared, answered)
    if numbers := _numbers_for_a_map(prepared, usable):
        return _with_numbers(prepared, numbers, usable)
    fitting = [c for c in usable if not is_leftover_box(prepared, c) and not _is_follow_up(prepared, c)]
    questions = _questions(fitting, prepared.dataset.rows)
    together, is_wide = first_map(prepared, questions)
    facts = _stray_facts(prepared, together)
    mapped = [column for column in together if column not in facts]
    background = [column for column in usable if column.purpose == "background" and column.answers <= MOST_ANSWERS]
    active = tuple(column.name for column in without_groupings(prepared, mapped, background[:MOST_ACTIVE]))
    others = (column for column in usable if column.name not in active)
    describing = best_describing(prepared, [c for c in others if c in facts or _describes(c, is_wide)])
    batteries = {b.name: tuple(name for name in b.variables if name in active) for b in recipe.codebook.batteries}
    headings = {name: members for name, members in batteries.items() if len(members) > 1}
    is_one_battery = any(len(members) > 0.75 * len(active) for members in headings.values())
    chosen = replace(
        recipe,
        active=(*recipe.active, *active),
        supplementary=(*recipe.supplementary, *(column.name for column in describing if not column.is_numeric)),
        quantitative=(*recipe.quantitative, *(column.name for column in describing if column.is_numeric)),
        headings=recipe.headings or ({} if is_one_battery else headings),
    )
    if is_wide:
        return Roles(chosen, _choice_told(prepared, len(questions), active))
    unused = (c for c in answered if c.purpose == "question" and chosen.role(c.name) == "unused")
    unexplained = [column for column in unused if not reason_left_out(prepared, column.name)]
    reasons = why_passed_over(prepared, [c for c in unexplained if c in usable and c not in together], together)
    reasons |= {c.name: tr("asks for a fact, unlike the others") for c in unexplained if c in facts}
    reasons |= {c.name: tr("repeats another variable") for c in unexplained if c in mapped or c not in usable}
    return Roles(chosen, "", reasons)


def _numbers_for_a_map(prepared: Prepared, usable: list[Column]) -> list[Column]:
    """The questions that are answered by a number, if hardly any others are asked."""
    recipe = prepared.recipe
    if recipe.all_active or recipe.method not in (FOR_CATEGORIES, FOR_NUMBERS):
        return []
    asked = well_answered([column for column in usable if column.purpose == "question"])
    numbers = [column for column in asked if column.is_numeric]
    closed = sum(not column.is_numeric and column.answers <= MOST_ANSWERS for column in asked)
    is_wanted = recipe.method == FOR_NUMBERS or (closed <= MOST_BESIDE_NUMBERS and len(numbers) >= 3 * max(closed, 1))
    if not (is_wanted and numbers):
        return []
    # Among sliders on one scale, any other number is no answer.
    tops = [np.nanmax(prepared.variable(column.name).value_numbers) for column in numbers]
    usual = mode(tops)
    alike = [column for column, top in zip(numbers, tops, strict=True) if top == usual]
    return alike if len(alike) >= 0.75 * len(numbers) else numbers


def _with_numbers(prepared: Prepared, numbers: list[Column], usable: list[Column]) -> Roles:
    """A principal component analysis, which the closed questions describe."""
    recipe, active = prepared.recipe, tuple(column.name for column in numbers[:MOST_ACTIVE])
    others = [c for c in usable if c not in numbers and (c.is_numeric or c.answers <= MOST_GROUPS)]
    describing = best_describing(prepared, others)
    chosen = replace(
        recipe,
        method=FOR_NUMBERS,
        active_numeric=active,
        supplementary=(*recipe.supplementary, *(column.name for column in describing if not column.is_numeric)),
        quantitative=(*recipe.quantitative, *(column.name for column in describing if column.is_numeric)),
    )
    note = tr(
        "The answers are numbers, so {active} of the {count:,} numeric questions build this first map, "
        "by principal component analysis.",
        active=len(active),
        count=len(numbers),
    )
    return Roles(chosen, note)


def _questions(usable: list[Column], rows: int) -> list[Column]:
    """Those that could build a map. A small table may have nothing but background, or poorly answered questions."""
    grouped = [column for column in usable if not column.is_numeric and column.answers <= MOST_GROUPS]
    closed = [column for column in grouped if column.answers <= max(MOST_ANSWERS, rows / ROWS_AN_ANSWER)]
    varied = [column for column in closed if column.runner_up >= LEAST_DISSENT]
    asked = [column for column in varied if column.purpose == "question"]
    choices = (well_answered(asked), well_answered(varied), closed)
    return next((choice for choice in choices if len(choice) >= FEWEST_ACTIVE), grouped)


def _stray_facts(prepared: Prepared, questions: list[Column]) -> list[Column]:
    """Among many scales and boxes, the few questions that stand alone and ask for a kind or a count of something."""
    alone = (column for column in questions if not prepared.recipe.codebook.battery_of(column.name))
    facts = [c for c in alone if asks_for_a_fact(prepared.variable(c.name), prepared.entry(c.name).order)]
    return facts if len(questions) - len(facts) >= max(USUAL_THEME, QUESTIONS_A_FACT * len(facts)) else []


def _is_follow_up(prepared: Prepared, column: Column) -> bool:
    """“If yes, which?” repeats the question before it."""
    return column.share < 1 and phrases("follow_ups").start(wording_of(prepared.variable(column.name)))


def _describes(column: Column, is_wide: bool) -> bool:
    """Background does and, in a small file, so does any question that has too many answers to be active."""
    if is_wide:
        return column.purpose == "background" and (column.is_numeric or column.answers <= MOST_GROUPS)
    is_grouping = column.purpose == "background" or column.answers > MOST_ANSWERS
    return column.is_numeric or (is_grouping and column.answers <= MOST_SUPPLEMENTARY_ANSWERS)


def _choice_told(prepared: Prepared, count: int, active: Names) -> str:
    battery = prepared.recipe.codebook.battery_of(active[0])
    if battery and battery.variables == active:
        return tr(
            "Of {count:,} questions, the {active} of the battery “{name}” build this first map. "
            "A map is easiest to read when its questions share a theme, so choose your own.",
            count=count,
            active=len(active),
            name=battery.name,
        )
    return tr(
        "Of {count:,} questions, {active} well-answered ones build this first map, from “{first}” to “{last}”. "
        "A map is easiest to read when its questions share a theme, so choose your own.",
        count=count,
        active=len(active),
        first=prepared.title(active[0]),
        last=prepared.title(active[-1]),
    )


def _sources(recipe: Recipe) -> set[str]:
    """The columns that are split into ticks, or gathered into one question."""
    spent = (each for each in recipe.derive.values() if each.kind in ("ticked", "gathered"))
    return {mention.variable for each in spent for mention in mentions(each)}
