"""The roles that variables are first given, and why a variable is left out."""

import re
from dataclasses import dataclass, replace

import numpy as np

from mcadesk.data.dataset import Dataset, Variable
from mcadesk.data.notes import holds_ticks
from mcadesk.data.personal import holds_contact_details, holds_serial_numbers, holds_write_ins
from mcadesk.data.weights import can_weigh, is_named_as_weight, weight_candidates
from mcadesk.study.methods.base import Capability
from mcadesk.study.methods.registry import providing
from mcadesk.study.recipe.keys import Recipe, Role

MOST_VARIABLES_TO_PROPOSE = 100
MOST_ACTIVE_CATEGORIES = 30
MOST_SUPPLEMENTARY_CATEGORIES = 100
IDENTIFIER_NAME = re.compile(
    r"(^|[\W_])(id|ids|idno|caseid|respid|uuid|ident|identifier|identifiant|serial|lfdn|respondent)($|[\W_\d])"
    r"|(?-i:[a-z]I[Dd]$)|^(case|row|obs|no|nr|num|index)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Advice:
    role: Role
    reason: str = ""
    """Why it is not proposed as active."""


def advice(variable: Variable, dataset: Dataset) -> Advice:
    used = np.flatnonzero(variable.counts[:-1])
    answers = np.setdiff1d(used, list(variable.declared_missing), assume_unique=True)
    answered = int(variable.counts[answers].sum())
    if not len(answers):
        return Advice("unused", "nobody answered")
    if len(answers) == 1 and not _is_tick_box(variable):
        return Advice("unused", "the same answer in every row")
    if variable.kind == "date":
        return Advice("unused", "dates")
    if variable.name == dataset.row_label or _is_identifier(variable, len(answers), answered):
        return Advice("unused", "an identifier")
    if holds_ticks(variable):
        return Advice("unused", "several ticks a cell: split it")
    if variable.kind == "text":
        return Advice("unused", "free text")
    if holds_contact_details(variable) or holds_serial_numbers(variable):
        return Advice("unused", "contact details or personal numbers")
    if variable.kind == "numeric":
        return Advice("quantitative", "continuous: cut it into classes to make it active")
    if _is_offered_as_weight(variable):
        return Advice("unused", "named as a weight")
    if holds_write_ins(variable):
        return Advice("unused", "free text")
    if len(answers) == 1:
        return Advice("supplementary", "one answer, otherwise blank")
    if len(answers) > MOST_ACTIVE_CATEGORIES:
        role: Role = "supplementary" if len(answers) <= MOST_SUPPLEMENTARY_CATEGORIES else "unused"
        return Advice(role, f"{len(answers):,} categories")
    return Advice("active")


def _is_offered_as_weight(variable: Variable) -> bool:
    return is_named_as_weight(variable) and can_weigh(variable) and not variable.value_labels


def _is_tick_box(variable: Variable) -> bool:
    return variable.kind == "categorical" and variable.counts[-1] > 0


def _is_identifier(variable: Variable, distinct: int, answered: int) -> bool:
    if IDENTIFIER_NAME.search(variable.name) and not variable.value_labels and distinct > min(20, answered / 2):
        return True
    if distinct < answered or answered < 8:
        return False
    numbers = variable.value_numbers[~np.isnan(variable.value_numbers)]
    if len(numbers) < distinct:
        return variable.kind != "text" or all(" " not in str(value) for value in variable.values[:200])
    # Whole numbers that never repeat are an identifier if they are dense or come in order; incomes are neither.
    return bool((numbers % 1 == 0).all() and (np.ptp(numbers) < 2 * distinct or (np.diff(variable.codes) > 0).all()))


def too_wide_to_propose(dataset: Dataset) -> bool:
    return len(dataset.variables) > MOST_VARIABLES_TO_PROPOSE


def reason_left_out(variable: Variable, dataset: Dataset) -> str:
    if variable.name == dataset.weight:
        return "the weight that the file declares"
    if _is_offered_as_weight(variable):
        return "named as a weight"
    return advice(variable, dataset).reason


def with_proposed_roles(dataset: Dataset, recipe: Recipe) -> Recipe:
    """Give a role to each variable that the recipe leaves unused."""
    if recipe.import_options.layout == "contingency":
        active = tuple(name for name in dataset.names if name != dataset.weight)
        return replace(
            recipe,
            method=providing(Capability.CROSS_TABLE),
            active=active,
            weight=dataset.weight or "",
            weight_kind="counts",
        )
    if too_wide_to_propose(dataset):
        return recipe
    weights = {recipe.weight, *(candidate.name for candidate in weight_candidates(dataset) if candidate.certainty)}
    roles = {
        v.name: advice(v, dataset).role for v in dataset if recipe.role(v.name) == "unused" and v.name not in weights
    }

    def named(role: Role) -> tuple[str, ...]:
        return (*getattr(recipe, role), *(name for name in roles if roles[name] == role))

    return replace(
        recipe, active=named("active"), supplementary=named("supplementary"), quantitative=named("quantitative")
    )
