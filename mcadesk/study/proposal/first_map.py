"""Choosing questions that belong in one map: asked of the same people, and on one theme if there are many."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from mcadesk.codebook.applying import answered
from mcadesk.errors import UserError
from mcadesk.study.editing.edits import set_passive
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.proposal.columns import Column
from mcadesk.study.proposal.rare_answers import very_rare_answers
from mcadesk.study.proposal.trials import MOST_ROWS_TRIED, SOUND, SPOILT, shares_far_out
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.results import Results, compute

MOST_ACTIVE = 40
FEWEST_OF_A_THEME, USUAL_THEME, LARGE_THEME = 6, 10, 20
LEAST_ANSWERED = 0.6
"""As a share of those who answered the best-answered questions."""
LEAST_OVERLAP = 0.25
"""Two questions with fewer of their people in common were put to different people."""
FEWEST_AFTER_A_FILTER, LEAST_FILTERED = 4, 0.03
MOST_TRIALS, MOSTLY_ANSWERED = 5, 0.9


def first_map(prepared: Prepared, questions: list[Column]) -> tuple[list[Column], bool]:
    """The active questions, and whether they are one theme out of several."""
    if len(questions) > MOST_ACTIVE:
        return _without_skipping(prepared, _one_theme(prepared, questions)), True
    together = _asked_together(prepared, questions)
    if len(together) > USUAL_THEME and _artefact(prepared, together) > SPOILT:
        theme = _one_theme(prepared, together)
        if _artefact(prepared, theme) < SOUND:
            return theme, True
    return _without_skipping(prepared, together), False


def well_answered(columns: list[Column]) -> list[Column]:
    shares = sorted(column.share for column in columns)
    return [column for column in columns if column.share >= LEAST_ANSWERED * shares[len(shares) * 3 // 4]]


def _asked_together(prepared: Prepared, questions: list[Column]) -> list[Column]:
    """Without those of another ballot or branch, and without filters."""
    partial = sorted((column for column in questions if column.share < 1), key=lambda column: -column.share)
    if not partial:
        return questions
    masks = {column.name: answered(prepared.variable(column.name)) for column in questions}
    kept = [column for column in questions if column.share == 1]
    for column in partial:
        least = LEAST_OVERLAP * column.share * prepared.dataset.rows
        rivals = (other for other in kept if other.share + column.share < 1 + LEAST_OVERLAP)
        if all(np.count_nonzero(masks[column.name] & masks[other.name]) >= least for other in rivals):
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
        if least > MOSTLY_ANSWERED or not (results := _tried(prepared, kept)) or results.fit.due_to_gaps.max() < SOUND:
            return kept
        if len(kept := [column for column in kept if column.share > least + 0.02]) < FEWEST_AFTER_A_FILTER:
            break
    return questions


def _one_theme(prepared: Prepared, questions: list[Column]) -> list[Column]:
    """The best large battery whose first axis is sound."""
    most = int(np.clip(prepared.dataset.rows // 3, USUAL_THEME, MOST_ACTIVE))
    themes = sorted(_themes(prepared, questions), key=lambda theme: _worth(prepared, theme), reverse=True)[:MOST_TRIALS]
    tried = []
    for theme in themes:
        best = sorted(theme, key=lambda column: (-round(column.share, 1), -column.well_filled))[:most]
        chosen = _asked_together(prepared, [column for column in theme if column in best])
        if (artefact := _artefact(prepared, chosen)) < SOUND:
            return chosen
        tried.append((artefact, chosen))
    return min(tried, key=lambda trial: trial[0])[1]


def _is_filter(prepared: Prepared, column: Column, others: NDArray[np.int16]) -> bool:
    """Whether the people who give one of its answers skip most of the `others`, which counts them for each row."""
    variable = prepared.variable(column.name)
    if prepared.recipe.codebook.battery_of(column.name) or not (rows := answered(variable)).any():
        return False
    people, answers = np.bincount(variable.codes[rows]), np.bincount(variable.codes[rows], others[rows])
    groups = people >= max(3, LEAST_FILTERED * people.sum())
    means = answers[groups] / people[groups]
    return bool(len(means) and means.min() < 0.4 * means.max())


def _themes(prepared: Prepared, questions: list[Column]) -> list[list[Column]]:
    """Each large battery, and runs of the neighbouring questions between them."""
    members = defaultdict(list)
    for column in questions:
        battery = prepared.recipe.codebook.battery_of(column.name)
        members[battery or column.name].append(column)
    themes, runs = [], [list[Column]()]
    for group in members.values():
        best = max(column.share for column in group)
        if len(asked := [column for column in group if column.share >= LEAST_ANSWERED * best]) >= FEWEST_OF_A_THEME:
            themes.append(asked)
        elif len(runs[-1]) < USUAL_THEME:
            runs[-1] += asked
        else:
            runs.append(asked)
    # A short questionnaire may be wide only because of its boxes to tick.
    graded = [column for column in questions if column.answers > 2]
    others = [run for run in (*runs, graded) if FEWEST_OF_A_THEME <= len(run) <= MOST_ACTIVE]
    return [*themes, *others] or [questions]


def _worth(prepared: Prepared, theme: list[Column]) -> float:
    """More for many well-answered questions on one scale. Less for rare answers, few ticks and broken names."""

    def told(column: Column) -> float:
        richness = 1 if column.answers > 2 else min(0.6, 2 * (1 - column.commonest))
        legibility = 0.3 if "… " in prepared.title(column.name) else 1
        return column.share**2 * column.well_filled * richness * legibility

    batteries = {prepared.recipe.codebook.battery_of(column.name) for column in theme}
    coherence = 1 if len(batteries) == 1 and all(batteries) else 0.4
    return coherence * sum(map(told, theme)) * min(1, LARGE_THEME / len(theme))


def _tried(prepared: Prepared, questions: list[Column]) -> Results | None:
    """Nothing if they give no analysis, or if the file is large."""
    if prepared.dataset.rows > MOST_ROWS_TRIED:
        return None
    names = tuple(column.name for column in questions)
    recipe = Recipe(active=names, codebook=prepared.recipe.codebook, derive=prepared.recipe.derive)
    trial = Prepared(prepared.dataset, recipe, Steps())
    try:
        return compute(trial.dataset, set_passive(trial, very_rare_answers(trial), True))
    except UserError:
        return None


def _artefact(prepared: Prepared, questions: list[Column]) -> float:
    """The share of their first axis that comes from people far out, or from skipping.

    People far out on the second axis count half. A large file is not tried.
    """
    if prepared.dataset.rows > MOST_ROWS_TRIED:
        return 0.0
    if not (results := _tried(prepared, questions)):
        return 1.0
    rows = results.sample.analysed
    places, far_out = results.individuals.coordinates[rows, 0], shares_far_out(results).sum(axis=0)
    answers = np.sum([answered(prepared.variable(column.name))[rows] for column in questions], axis=0)
    skipping = np.corrcoef(places, answers)[0, 1] ** 2 if np.ptp(answers) else 0.0
    return float(max(far_out[0], far_out[-1] / 2, skipping))
