"""What tells the questions of a battery apart, when their labels share a long stem."""

import re
from collections.abc import Sequence
from itertools import pairwise

SHORTEST_STEM = 20
JOINTS = (" - ", " – ", " — ", ": ", "? ", " [", "... ", "… ", ". ")
TRIMMED = " -–—:.…?[]"
_NUMBER = re.compile(r"^[\[(]?[A-Za-z]{0,3}\d[\w.]*[\]):]?[ :–-]+")
"""Of a question, as in `Q1.2 ` or `12a) `."""


def distinctive_labels(labels: Sequence[str]) -> list[str]:
    """Each label without the stem that it shares with a neighbour: `How much do you trust…? - The police`."""
    bodies, stems = [_NUMBER.sub("", label) for label in labels], [0] * len(labels)
    for position, pair in enumerate(pairwise(bodies)):
        if (stem := _stem_length(*pair)) >= SHORTEST_STEM:
            # Two items may also begin alike, so the shorter of a label's two stems is the battery's.
            stems[position], stems[position + 1] = min(stems[position] or stem, stem), stem
    items = (body[stem:].strip(TRIMMED) if stem else "" for body, stem in zip(bodies, stems, strict=True))
    return [item or label for item, label in zip(items, labels, strict=True)]


def _stem_length(first: str, second: str) -> int:
    """Up to the last punctuation that they share; or the last word, if there is none or much follows it."""
    length = next((at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), 0)
    shared = first[:length]
    ends = [shared.rfind(joint) + len(joint) for joint in JOINTS if shared.rfind(joint) >= SHORTEST_STEM - len(joint)]
    last_word = shared.rfind(" ") + 1
    return max(ends) if ends and last_word - max(ends) < SHORTEST_STEM else last_word
