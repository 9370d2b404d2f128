"""What each column is for: a question, the respondent's background, or something that is no answer at all."""

import re
from collections import Counter

import numpy as np

from mcadesk.codebook.entries import Purpose
from mcadesk.codebook.personal import holds_contact_details, holds_serial_numbers, holds_write_ins
from mcadesk.codebook.scales import steps_of
from mcadesk.codebook.ticks import is_box
from mcadesk.codebook.wordings import wording_of
from mcadesk.data.dataset import Dataset, Variable
from mcadesk.data.vocabulary import phrases, words_of
from mcadesk.data.weights import can_weigh, is_named_as_weight, weight_candidates

FEWEST_PLATFORM_COLUMNS = 3
MOST_WORDS_OF_A_NAME = 4
_MARK_OR_FORMULA = re.compile(
    r"^\{.*[}(]|^(?:Points|Feedback) [-–] |\[(?:Score|Feedback)\]$"
    r"|_DO(?:_\w+)?$|^order_[A-Z]\w*$|^filter_\$$| \(FILTER\)$"
)
_KEY = re.compile(r"(?:uuid:)?[\da-f-]{24,}")
_IDENTIFIER = re.compile(r"[a-z]I[Dd]$|^(?i:case|row|obs|no\.?|nr|num|index)$")


def platform_columns(dataset: Dataset) -> set[str]:
    """A name such as “Status” counts only beside others of the same platform."""
    columns, within = phrases("columns", folder="platforms"), phrases("within", folder="platforms")
    sources = {v.name: set().union(*map(columns.sources_of, _titles(v))) for v in dataset}
    votes = Counter(source for found in sources.values() for source in found)
    present = {source for source, count in votes.items() if count >= FEWEST_PLATFORM_COLUMNS}
    return {v.name for v in dataset if sources[v.name] & present or within.found_in(f"{v.name[:80]} {v.label[:80]}")}


def purposes_of(dataset: Dataset, tick_lists: set[str]) -> dict[str, Purpose]:
    """Background is told apart later, once the batteries are known."""
    platform = platform_columns(dataset)
    weights = {candidate.name: candidate.kind for candidate in weight_candidates(dataset) if candidate.certainty}

    def purpose(variable: Variable) -> Purpose:
        wording = wording_of(variable)
        is_brief = len(words_of(wording)) <= 2 * MOST_WORDS_OF_A_NAME
        is_share = "counts" in weights.values() and variable.name.replace("%", " percent ") in phrases("shares")
        if variable.name in weights or is_share or _is_named_as_design(variable):
            return "design"
        if variable.name == dataset.row_label or is_identifier(variable) or _is_personal(variable, wording):
            return "identifier"
        if variable.name in platform or variable.kind == "date" or _is_fieldwork(variable, wording, is_brief):
            return "platform"
        return "free_text" if variable.name not in tick_lists and _is_free_text(variable, wording) else "question"

    return {variable.name: purpose(variable) for variable in dataset}


def is_identifier(variable: Variable) -> bool:
    answered = variable.answered_count
    distinct = int(np.count_nonzero(variable.counts[variable.is_answer]))
    is_named = len(words_of(variable.name)) <= MOST_WORDS_OF_A_NAME and phrases("identifier").found_in(variable.name)
    if (
        (is_named or _IDENTIFIER.search(variable.name))
        and not variable.value_labels
        and distinct > min(20, answered / 2)
    ):
        return True
    if distinct < answered or answered < 8 or variable.kind == "date":
        return False
    numbers = variable.value_numbers[~np.isnan(variable.value_numbers)]
    if len(numbers) < distinct and variable.kind != "numeric":
        return variable.kind != "text" or all(" " not in str(value) for value in variable.values[:200])
    # Whole numbers that never repeat are an identifier if they are dense or come in order; incomes are neither.
    return bool((numbers % 1 == 0).all() and (np.ptp(numbers) < 2 * distinct or (np.diff(variable.codes) > 0).all()))


def _titles(variable: Variable) -> list[str]:
    """An export may write a column's code and its wording in one cell: `lastpage. Last page`."""
    return [text for text in (variable.name, variable.name.partition(". ")[0], variable.label) if 0 < len(text) < 60]


def _is_named_as_design(variable: Variable) -> bool:
    is_weight = is_named_as_weight(variable) and can_weigh(variable) and variable.kind != "numeric"
    return (is_weight and not variable.value_labels) or any(title in phrases("design") for title in _titles(variable))


def _is_personal(variable: Variable, wording: str) -> bool:
    many = len(variable.values) > min(12, variable.answered_count / 2) and not variable.value_labels
    is_postcode = phrases("postcode").found_in(wording) and (
        many or (wording in phrases("postcode") and len(variable.values) > 2)
    )
    is_key = variable.kind == "categorical" and all(map(_KEY.fullmatch, variable.categories[:3] or [""]))
    return (
        (many and wording in phrases("contact"))
        or is_postcode
        or is_key
        or holds_contact_details(variable)
        or holds_serial_numbers(variable)
    )


def _is_fieldwork(variable: Variable, wording: str, is_brief: bool) -> bool:
    """Consent, checks of attention, offers to stay in touch, a quiz's marks and a form's own formulas are too."""
    if phrases("formalities").found_in(wording) or _MARK_OR_FORMULA.search(wording):
        return True
    if 0 < len(variable.values) < 4 and any(map(phrases("formalities").found_in, variable.categories)):
        return True
    if not (phrases("fieldwork").found_in(wording) or variable.name in phrases("fieldwork")):
        return False
    return is_brief or variable.counts.max() > 0.9 * len(variable.codes)


def _is_free_text(variable: Variable, wording: str) -> bool:
    if variable.kind == "text":
        return True
    if variable.kind == "numeric" or variable.values.dtype != object or any(variable.value_labels):
        return False
    once, distinct = int((variable.counts[:-1] == 1).sum()), len(variable.values)
    invites = phrases("write_in").found_in(wording[-80:]) or variable.name.endswith("_TEXT")
    if is_box(variable):  # One person's words, unless they are those of the column's own name.
        return (
            bool(once)
            and variable.categories[0] not in f"{variable.name} {variable.label}"
            and len(variable.categories[0]) > 8
        )
    is_scattered = holds_write_ins(variable) or (2 * once >= distinct and (invites or distinct > 20))
    return is_scattered and (invites or not steps_of(variable))
