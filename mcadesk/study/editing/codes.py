"""The codes of a variable's answers, and finding answers by ranges of codes or by words."""

import re
from collections.abc import Collection, Mapping
from itertools import groupby

from mcadesk.data.dataset import Variable, value_text
from mcadesk.data.spelling import folded

_NUMBER = r"-?\d+(?:\.\d+)?"
_SPAN = re.compile(rf"({_NUMBER})(?:\s*(?:[-\u2013\u2014]|\.\.|to)\s*({_NUMBER})|(\+|-(?!\S)))?", re.IGNORECASE)
"""One code, a range, or a range without an upper end: `7`, `10-19`, `10 to 19`, `10+`."""


def answer_codes(variable: Variable) -> dict[str, str]:
    """The code of each answer. Empty for a column of plain text."""
    if variable.values.dtype == object and not any(variable.value_labels):
        return {}
    return dict(zip(variable.categories, map(value_text, variable.values.tolist()), strict=True))


def codes_text(codes: Mapping[str, str], answers: Collection[str]) -> str:
    """The codes of these answers, with a range for three or more that follow each other in `codes`."""
    if len(answers) == 1:
        return codes.get(next(iter(answers)), "")
    wanted = set(answers)
    runs = ([codes[answer] for answer in run] for inside, run in groupby(codes, wanted.__contains__) if inside)
    return ", ".join(f"{run[0]}\N{EN DASH}{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def found_answers(variable: Variable, query: str) -> set[str]:
    """The answers that fit any term of the query. Commas part the terms, and each is ranges of codes or words.

    An answer without a code goes by the number that it starts with. A range passes over non-response.
    """
    codes, found = answer_codes(variable), set()
    numbers = {a: float(start[0]) for a in variable.categories if (start := re.match(_NUMBER, codes.get(a, a)))}
    absent = {variable.categories[code] for code in variable.declared_missing}
    for term in terms_of(query):
        by_code: set[str] = set()
        for low, high, is_open in () if _SPAN.sub("", term).strip() else _SPAN.findall(term):
            least, most = sorted((float(low), float("inf" if is_open else high or low)))
            by_code |= {a for a, n in numbers.items() if least <= n <= most and (least == most or a not in absent)}
        if by_code or (numbers and term.isdecimal()):
            found |= by_code
        else:
            found |= {a for a in variable.categories if has_words(f"{codes.get(a, '')} {a}", term)}
    return found


def terms_of(query: str) -> list[str]:
    return [term for part in re.split("[,;]", query) if (term := part.strip())]


def has_words(text: str, term: str) -> bool:
    return all(word in folded(text) for word in folded(term).split())
