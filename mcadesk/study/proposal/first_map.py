"""Choosing questions that belong in one map: asked of the same people, and on one theme if there are many."""

from statistics import median

import numpy as np
from numpy.typing import NDArray

from mcadesk.codebook.applying import answered
from mcadesk.messages import tr
from mcadesk.study.interpretation.far_out import SOUND
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.columns import Column, cases_of
from mcadesk.study.proposal.flaws import alone, flaws_of
from mcadesk.study.proposal.themes import MOST_ACTIVE, USUAL_THEME, themes_among, worth_of
from mcadesk.study.proposal.trials import tried

LEAST_OVERLAP = 0.25
"""Two questions with fewer of their people in common were put to different people."""
FEWEST_AFTER_A_FILTER, LEAST_FILTERED = 4, 0.03
MOST_TRIALS, MOSTLY_ANSWERED = 5, 0.9
SPOILT = 0.4
"""If this share of an axis is an artefact, one theme is better than the whole map."""


def first_map(prepared: Prepared, questions: list[Column]) -> tuple[list[Column], bool]:
    """The active questions, and whether they are one theme out of several."""
    if len(questions) > MOST_ACTIVE:
        return _without_skipping(prepared, _one_theme(prepared, questions)), True
    together = _asked_together(prepared, questions)
    if len(together) > USUAL_THEME and flaws_of(prepared, together).artefact > SPOILT:
        theme = _one_theme(prepared, together)
        if not any(flaws_of(prepared, theme)) and any(column.answers > 2 for column in theme):
            return theme, True
    return _without_skipping(prepared, together), False


def why_passed_over(prepared: Prepared, questions: list[Column], mapped: list[Column]) -> dict[str, str]:
    """For each of the `questions` that was not put to the same people as those that are `mapped`."""
    if not (questions and mapped):
        return {}
    answers = np.array([answered(prepared.variable(column.name)) for column in mapped]).sum(axis=0, dtype=np.int16)
    usual = median(column.share for column in mapped)

    def reason(column: Column) -> str:
        if _is_filter(prepared, column, answers):
            return tr("decides who was asked the others")
        if column.share > MOSTLY_ANSWERED:
            return ""
        is_apart = (answers[answered(prepared.variable(column.name))] > 0).mean() < LEAST_OVERLAP
        return tr("asked of other people") if is_apart or column.share >= usual else tr("few answered")

    return {column.name: why for column in questions if (why := reason(column))}


def _asked_together(prepared: Prepared, questions: list[Column]) -> list[Column]:
    """Without those of another ballot or branch, and without filters."""
    partial = sorted((column for column in questions if column.share < 1), key=lambda column: -column.share)
    if not partial:
        return questions
    cases = cases_of(prepared)
    cases = np.ones(prepared.dataset.rows) if cases is None else cases
    masks = {column.name: answered(prepared.variable(column.name)) for column in questions}
    kept = [column for column in questions if column.share == 1]
    for column in partial:
        least = LEAST_OVERLAP * column.share * cases.sum()
        rivals = (other for other in kept if other.share + column.share < 1 + LEAST_OVERLAP)
        if all(cases @ (masks[column.name] & masks[other.name]) >= least for other in rivals):
            kept.append(column)
    if len(kept) > FEWEST_AFTER_A_FILTER:
        answers = np.sum([masks[column.name] for column in kept], axis=0, dtype=np.int16)
        unfiltered = [column for column in kept if not _is_filter(prepared, column, answers - masks[column.name])]
        kept = unfiltered if len(unfiltered) >= FEWEST_AFTER_A_FILTER else kept
    return [column for column in questions if column in kept] if len(kept) > 1 else questions


def _without_skipping(prepared: Prepared, questions: list[Column]) -> list[Column]:
    """Without the least answered, if skipping them makes an axis and the rest are enough for a map."""
    kept = questions
    for _ in range(MOST_TRIALS):
        least = min((column.share for column in kept), default=1.0)
        results = tried(prepared, alone(prepared, kept).recipe) if least <= MOSTLY_ANSWERED else None
        if not results or results.fit.due_to_gaps.max() < SOUND:
            return kept
        if len(kept := [column for column in kept if column.share > least + 0.02]) < FEWEST_AFTER_A_FILTER:
            break
    return questions


def _one_theme(prepared: Prepared, questions: list[Column]) -> list[Column]:
    """The best large battery whose first plane is sound."""
    most = int(np.clip(prepared.dataset.rows // 3, USUAL_THEME, MOST_ACTIVE))
    themes = sorted(themes_among(prepared, questions), key=lambda theme: worth_of(prepared, theme), reverse=True)
    graded = [theme for theme in themes[MOST_TRIALS:] if all(column.answers > 2 for column in theme)]
    trials = []
    for theme in themes[:MOST_TRIALS] + graded[:1]:
        best = sorted(theme, key=lambda column: (-round(column.share, 1), -column.well_filled))[:most]
        chosen = _asked_together(prepared, [column for column in theme if column in best])
        trials.append((flaws_of(prepared, chosen), chosen))
        if not any(trials[-1][0]):
            break
    return min(trials, key=lambda trial: (trial[0].artefact > SPOILT, trial[0].is_thin, trial[0].artefact))[1]


def _is_filter(prepared: Prepared, column: Column, others: NDArray[np.int16]) -> bool:
    """Whether the people who give one of its answers skip most of the `others`, which counts them for each row."""
    variable = prepared.variable(column.name)
    if prepared.recipe.codebook.battery_of(column.name) or not (rows := answered(variable)).any():
        return False
    people, answers = np.bincount(variable.codes[rows]), np.bincount(variable.codes[rows], others[rows])
    groups = people >= max(3, LEAST_FILTERED * people.sum())
    means = answers[groups] / people[groups]
    return bool(len(means) and means.min() < 0.4 * means.max())
