"""DISQUAL: the scores of the answers, the groups that they predict, and how often they are right."""

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.progress import Progress
from mcadesk.study.inference.discrimination import Disqual, confusion_of, disqual_of
from mcadesk.study.results import Results
from mcadesk.tables.common import variable_columns
from mcadesk.tables.table import Table, number, numbered, text, weight_decimals


def discriminant_scores(results: Results, progress: Progress) -> Table:
    disqual, present = disqual_of(results, progress), np.flatnonzero(results.fit.reference > 0)
    categories = [results.table.keys[k] for k in present]
    keys = variable_columns(results, [variable for variable, _ in categories])
    keys.append(text("category", "Category", [category for _, category in categories]))
    points = disqual.points[present]
    return Table(
        [
            *keys,
            *numbered("score", "Score {}", disqual.scores[present], 3, "A person's score is the sum over the answers."),
            *(number(f"points_{name}", f"Points for {name}", points[:, j]) for j, name in enumerate(disqual.groups)),
        ],
        f"{_subject(results, disqual)} To classify someone, add up the points of the answers for each group, add the "
        "group's constant, and take the highest total.",
        len(keys),
        categories,
    )


def discriminant_groups(results: Results, progress: Progress) -> Table:
    disqual = disqual_of(results, progress)
    model = disqual.model
    correlations = ", ".join(f"{value:.3f}" for value in np.sqrt(model.eta2)) or "none"
    return Table(
        [
            text("group", "Group", disqual.groups),
            number("weight", "Weight", disqual.weights, weight_decimals(disqual.weights)),
            number("prior", "Prior (%)", 100 * model.priors, 1),
            *numbered("mean_score", "Mean score {}", model.mean_scores, 3, "In standard deviations within groups."),
            number("constant", "Constant", model.constants, 3, "To add to the points of a person's answers."),
        ],
        f"{_subject(results, disqual)} Canonical correlations: {correlations}.",
        categories=[(disqual.settings.variable, name) for name in disqual.groups],
    )


def confusion(results: Results, progress: Progress) -> Table:
    disqual, counts = disqual_of(results, progress), confusion_of(results, progress)
    decimals, diagonal = weight_decimals(counts), np.eye(len(counts), dtype=bool)
    return Table(
        [
            text("group", "True group", disqual.groups),
            *(
                number(f"predicted_{name}", f"Predicted {name}", counts[:, j], decimals, strong=diagonal[j])
                for j, name in enumerate(disqual.groups)
            ),
            number("correct", "Correct (%)", 100 * counts.diagonal() / counts.sum(axis=1), 1),
        ],
        f"{_subject(results, disqual)} {_correct(counts):.1f} % are classified correctly in "
        f"{disqual.settings.folds}-fold cross-validation, with the axes refitted for each fold, and "
        f"{_correct(disqual.apparent):.1f} % without it. "
        f"Always naming the largest group would give {100 * disqual.weights.max() / disqual.weights.sum():.1f} %.",
        categories=[(disqual.settings.variable, name) for name in disqual.groups],
    )


def _correct(counts: Floats) -> float:
    return float(100 * counts.trace() / counts.sum())


def _subject(results: Results, disqual: Disqual) -> str:
    axes = f"the first {disqual.axes} axes" if disqual.axes > 1 else "axis 1"
    return f"{results.prepared.title(disqual.settings.variable)}, from {axes}, with {disqual.settings.priors} priors."
