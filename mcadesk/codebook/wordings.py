"""The parts of a question's wording: its number, the stem that it shares with its neighbours, and its own item."""

import html
import re
from os.path import commonprefix

from mcadesk.data.dataset import Variable

JOINTS = (" [", " - ", " – ", " — ", ": ", "? ", "?", "... ", "… ", ". ", "/")
TRIMMED = " -–—:;,.…?¿!*[]_/"
SHORTEST_STEM, SHORTEST_LOOSE_STEM = 10, 24
_NUMBER = re.compile(
    r"[\[(]?[A-Za-z]{0,4}[_.-]?\d+[\w.]*?(?:[\]):.]\s*-?\s*|\s+[-–]\s+)(?=\D)|[A-Za-z]{1,3}\d+\w*\s+(?=[A-Z])"
    r"|\S+\[\w+\]\.\s+|[a-z]\. (?=[A-Z])"
)
_TAG = re.compile(r"</?(?:b|i|u|p|br|em|strong|span|div|font)\b[^<>]*>", re.IGNORECASE)
_INDEXED = re.compile(
    r"(.+?)(?:[_./]+[A-Za-z]{0,2}\d+|(?<=\d)[_.]?[A-Za-z]|(?<=[A-Za-z]{3})\d+|_[a-z](?=_|$))(?:_\w+)?"
)


def wording_of(variable: Variable) -> str:
    """Its label or else its name, on one line and without its number or code."""
    text = variable.label or variable.name
    if "<" in text or "&" in text:
        text = html.unescape(_TAG.sub(" ", text))
    text = " ".join(text.split())
    if (
        variable.label
        and text.casefold().startswith(code := variable.name.casefold())
        and text[len(code) :][:1] in ".: )"
    ):
        text = text if code.isalpha() and variable.name.islower() else text[len(code) :].lstrip(" .:)-")
    numbered = _NUMBER.match(text)
    return (text[numbered.end() :] if numbered and len(text) > numbered.end() + 2 else text) or variable.name


def name_stem(name: str) -> str:
    """`Q12` of `Q12a`, `trust` of `trust3`, and `rank` of `rank_pay`. Empty if the name is a wording."""
    if " " in name:
        return ""
    if found := _INDEXED.fullmatch(name):
        return found[1] if len(found[1]) > 1 else ""
    stem = re.split(r"[_./](?=[^_./]*$)", name)[0]
    return stem if 1 < len(stem) < len(name) else ""


def bracketed(wording: str) -> tuple[str, str] | None:
    """Stem and item of `How often? [Cinema]`."""
    if not wording.endswith("]") or "[" not in wording:
        return None
    stem, _, item = wording[:-1].rpartition("[")
    return stem.strip(), item.strip()


def shared_start(first: str, second: str) -> str:
    """Up to a punctuation mark or, if it is long, up to a space."""
    shared = commonprefix([first, second])
    joint = max((shared.rfind(mark) + len(mark) for mark in JOINTS if mark in shared), default=0)
    if joint >= SHORTEST_STEM:
        return shared[:joint]
    return shared[:loose] if (loose := shared.rfind(" ") + 1) >= SHORTEST_LOOSE_STEM else ""


def shared_end(first: str, second: str) -> str:
    shared = commonprefix([first[::-1], second[::-1]])[::-1]
    return shared[space:] if 0 <= (space := shared.find(" ")) <= len(shared) - SHORTEST_LOOSE_STEM else ""
