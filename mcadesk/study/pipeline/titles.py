"""Shortening the labels of a battery of questions by removing the stem that they share."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile

SHORTEST_STEM = 20
JOINTS = (" - ", " – ", " — ", ": ", "? ", " [", "... ", "… ", ". ")
TRIMMED = " -–—:.…?[]"
_NUMBER = re.compile(r"^[\[(]?[A-Za-z]{0,3}\d[\w.]*[\]):]?[ :–-]+")
"""The number of a question, as in `Q1.2 ` or `12a) `."""


def distinctive_labels(labels: Sequence[str]) -> list[str]:
    """Each label without the stem that it shares with its neighbours: `How much do you trust…? - The police`."""
    bodies = [_NUMBER.sub("", label) for label in labels]
    stems = _stems(bodies, 2, _up_to_punctuation)
    # Two labels that merely begin alike are no battery, so it takes three to be cut in the middle of a sentence.
    for position, stem in enumerate(_stems(bodies, 3, lambda shared: shared.rfind(" ") + 1)):
        if stem - stems[position] >= SHORTEST_STEM and any(map(str.isalpha, bodies[position][stem:])):
            stems[position] = stem
    items = (body[stem:].strip(TRIMMED) if stem else "" for body, stem in zip(bodies, stems, strict=True))
    uses = Counter(bodies)  # The same question in two waves differs only by its number.
    return [
        item if item and uses[body] == 1 else label for item, body, label in zip(items, bodies, labels, strict=True)
    ]


def _stems(labels: Sequence[str], run: int, length: Callable[[str], int]) -> list[int]:
    """The length of the stem that each label shares with `run` neighbours: the shortest, as items may begin alike."""
    stems = [0] * len(labels)
    for start in range(len(labels) - run + 1):
        shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*labels[start : start + run], strict=False))
        if (stem := length("".join(letters[0] for letters in shared))) >= SHORTEST_STEM:
            stems[start : start + run] = [min(known or stem, stem) for known in stems[start : start + run]]
    return stems


def _up_to_punctuation(shared: str) -> int:
    return max((shared.rfind(joint) + len(joint) for joint in JOINTS if joint in shared), default=0)
