"""How names and answers are tidied and ordered."""

import heapq
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from mcadesk.data.dataset import value_text

_OUTER = "".join(chr(point) for point in range(0x3001) if chr(point).isspace()) + "\u200b\ufeff\x00\x1a"
_DIGITS = re.compile(r"[0-9]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_NUMBER = re.compile(r"(-?)([0-9]+)(\.[0-9]+)?")
_PLAIN_FORMS = {
    **str.maketrans("‘’ʼ´“”„‐‑–—", "''''\"\"\"----", "\u200b\u200e\u200f\u2060\ufeff\u00ad"),
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    ord("…"): "...",
}
_SORTED_AT_ONCE = 20_000


def tidy(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.strip()
    text = text.strip(_OUTER)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def plainly_typed(text: str) -> str:
    """Normalises what keyboards vary: kinds of space, quote and dash, wide forms, and a final full stop."""
    plain = " ".join(text.translate(_PLAIN_FORMS).split())
    return plain[:-1] if plain.endswith(".") and plain[-2:-1].isalnum() else plain


def folded(text: str) -> str:
    """The text in lower case, without accents."""
    return text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def words(text: str) -> list[str]:
    """The words of a name or label: `hhIncome_2` has `hh` and `income`."""
    return re.findall(r"[^\W\d_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))


def _natural_key(text: str) -> tuple[float, str, str]:
    if number := _PLAIN_NUMBER.fullmatch(text):
        return float(text) if number[1] else 0.0, number[2].zfill(20) + (number[3] or ""), text
    return 0.0, _DIGITS.sub(lambda run: run[0].zfill(20), folded(text)), text


def _serial_numbers(texts: list[str]) -> NDArray[np.int64] | None:
    """The final digits of identifiers such as R000123, which sort much faster as numbers. None for other text."""
    stem = texts[0].rstrip("0123456789")
    serial = re.compile(re.escape(stem) + "[0-9]{1,18}")
    if (stem and _PLAIN_NUMBER.fullmatch(f"{stem}0")) or not all(serial.fullmatch(text) for text in texts):
        return None
    return np.array([int(text[len(stem) :]) for text in texts])


def natural_order(values: Iterable[object]) -> list[int]:
    """Positions in order: runs of digits as numbers, case and accents ignored, ties by code point."""
    texts = list(map(value_text, values))
    if len(texts) > _SORTED_AT_ONCE and (numbers := _serial_numbers(texts)) is not None:
        return np.argsort(numbers, kind="stable").tolist()
    keys = [(*_natural_key(text), position) for position, text in enumerate(texts)]
    # One long sort would hold the interpreter lock and freeze the window.
    runs = [sorted(keys[start : start + _SORTED_AT_ONCE]) for start in range(0, len(keys), _SORTED_AT_ONCE)]
    return [key[-1] for key in heapq.merge(*runs)]


def distinct_names(names: Sequence[str]) -> list[str]:
    """Makes names unique by numbering the later copies. A column without a name is named by its position."""
    taken, given = set(names), dict[str, None]()
    next_copy: dict[str, int] = {}
    for position, name in enumerate(names, 1):
        if not name or name in given:
            stem = name = name or f"Column {position}"
            while name in taken:
                next_copy[stem] = next_copy.get(stem, 1) + 1
                name = f"{stem} ({next_copy[stem]})"
            taken.add(name)
        given[name] = None
    return list(given)


def free_name(name: str, taken: Collection[str]) -> str:
    candidates = (name, *(f"{name} {number}" for number in range(2, len(taken) + 3)))
    return next(candidate for candidate in candidates if candidate not in taken)
