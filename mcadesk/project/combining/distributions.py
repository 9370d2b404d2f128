"""The answers of a pair of variables side by side, each with its share of its file."""

from typing import NamedTuple

import numpy as np

from mcadesk.data.dataset import Variable
from mcadesk.messages import tr
from mcadesk.project.combining.answers import Answer, AnswerPairing

MOST_LINES, CLASSES = 40, 5


class Side(NamedTuple):
    text: str
    share: float
    answer: str | None = None
    """Its name, if it is one answer."""


class Line(NamedTuple):
    new: Side | None
    old: Side | None
    is_clash: bool = False


def compared(pairing: AnswerPairing) -> list[Line]:
    """Quantities come in classes. Of many answers, only the commonest are listed."""
    old, new = pairing.old, pairing.new
    if "numeric" in (old.kind, new.kind) and not pairing.clashes and (lines := _in_classes(new, old)):
        return lines
    if pairing.is_by_value:
        return [Line(_summary(new), _summary(old))]
    commonest = sorted(np.argsort(-new.counts[:-1], kind="stable")[:MOST_LINES].tolist())
    lines = [
        Line(
            side_of(pairing.news[at], new),
            side_of(pairing.olds[pairing.partners[at]], old) if at in pairing.partners else None,
            at in pairing.clashes,
        )
        for at in commonest
    ]
    paired = set(pairing.partners.values())
    alone = [answer for at, answer in enumerate(pairing.olds) if answer.people and at not in paired]
    lines += [Line(None, side_of(answer, old)) for answer in alone[:MOST_LINES]]
    gaps = [Side(tr("Empty"), each.counts[-1] / len(each.codes)) for each in (new, old)]
    return lines + [Line(gaps[0], gaps[1])] * any(gap.share for gap in gaps)


def alone(variable: Variable) -> list[Line]:
    """The same for a variable that has no partner."""
    return [Line(line.new, None) for line in compared(AnswerPairing(variable, variable, {})) if line.new]


def side_of(answer: Answer, variable: Variable) -> Side:
    text = f"{answer.code}  {answer.label}" if answer.label and answer.label != answer.code else answer.code
    return Side(text, answer.people / len(variable.codes), answer.name)


def _summary(variable: Variable) -> Side:
    text = tr("Different values: {count:,}", count=len(variable.values))
    return Side(text, 1 - variable.counts[-1] / len(variable.codes))


def _in_classes(new: Variable, old: Variable) -> list[Line]:
    numbers = [each.numbers() for each in (new, old)]
    known = [each[~np.isnan(each)] for each in numbers]
    if not all(map(len, known)):
        return []
    edges = np.unique(np.quantile(np.concatenate(known), np.linspace(0, 1, CLASSES + 1), method="lower"))
    texts = [tr("From {number:,.6g}", number=edge) for edge in edges[: max(1, len(edges) - 1)].tolist()]
    sides = []
    for every, real in zip(numbers, known, strict=True):
        counts = np.bincount(np.searchsorted(edges[1:-1], real, "right"), minlength=len(texts))
        shares = [*(counts / len(every)).tolist(), 1 - len(real) / len(every)]
        sides.append(list(map(Side, [*texts, tr("No number")], shares)))
    return [Line(first, second) for first, second in zip(*sides, strict=True) if first.share or second.share]
