"""Variable names that SPSS or Stata accepts."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from itertools import count
from unicodedata import category


@dataclass(frozen=True)
class NameRules:
    first_marks: str
    """What may start a name, besides a letter."""
    marks: str
    """What may follow, besides letters and digits."""
    reserved: re.Pattern[str]
    fits: Callable[[str], bool]
    folded: Callable[[str], str]
    """Equal for two names that the program takes for one."""
    combining: bool = False
    """Whether a letter may carry combining marks, as in Thai and Hindi."""


SPSS_NAMES = NameRules(
    "@",
    "._$#@",
    re.compile("all|and|by|eq|ge|gt|le|lt|ne|not|or|to|with", re.IGNORECASE),
    lambda name: len(name.encode()) <= 64,
    str.casefold,
    combining=True,
)
STATA_NAMES = NameRules(
    "_",
    "_",
    re.compile(
        r"_(all|b|coef|cons|n|N|pi|pred|r_(b|ci|cri|crlb|crub|df|lb|p|se|ub|z|z_abs)|rc|se|skip|weight)"
        r"|alias|byte|double|float|if|in|int|long|str(\d+|L)|using|with"
    ),
    lambda name: len(name) <= 32,
    str,
)


def legal_names(names: Sequence[str], rules: NameRules) -> list[str]:
    """Distinct names that follow the rules. Names that are already legal are kept, and the others avoid them."""
    tidied = [_tidied(name, rules) for name in names]
    chosen, taken = [""] * len(names), set[str]()
    for position in sorted(range(len(names)), key=lambda position: tidied[position] != names[position]):
        candidates = (_shortened(tidied[position], f"_{n}" if n > 1 else "", rules) for n in count(1))
        chosen[position] = next(name for name in candidates if rules.folded(name) not in taken)
        taken.add(rules.folded(chosen[position]))
    return chosen


def free_variable_name(name: str, taken: Container[str]) -> str:
    """`name`, or else the first of `name_2`, `name_3`… that is free. `taken` holds names in folded case."""
    candidates = (f"{name}_{n}" if n > 1 else name for n in count(1))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)


def _tidied(name: str, rules: NameRules) -> str:
    def is_allowed(c: str) -> bool:
        return c.isalpha() or c in "0123456789" + rules.marks or (rules.combining and category(c) in ("Mn", "Mc"))

    spaced = "".join(c if is_allowed(c) else " " for c in name[:200])
    joined = "_".join(spaced.split())
    if not joined or not (joined[0].isalpha() or joined[0] in rules.first_marks):
        joined = f"v{joined}"
    joined = _shortened(joined, "", rules)
    return f"{joined}_1" if rules.reserved.fullmatch(joined) else joined


def _shortened(stem: str, ending: str, rules: NameRules) -> str:
    while not rules.fits(stem + ending):
        stem = stem[:-1]
    return stem.rstrip(".") + ending  # In SPSS a final full stop ends the command.
