"""Numbers written as text, with either decimal mark."""

import re
from collections.abc import Iterable, Sequence
from typing import cast

from mcadesk.data.dataset import value_text

_NOT_AVAILABLE = re.compile(r"n/?a|n\.a\.?|<na>|nan|null|\\n|[.\-–—?]|#[\w/ ]+[!?]|#n/[ad]|#nv|err:\d+", re.IGNORECASE)
_UNITS = re.compile(r"^(-?)[$€£¥]\s*|(?<!\s)\s*(?:[$€£¥%]|kr\.?|zł|EUR|USD|GBP|CHF)$")
_SIGNS = {"EUR": "€", "USD": "$", "GBP": "£", "kr.": "kr"}
_MOST_EXACT_DIGITS = 15
_CODE = re.compile(rf"0\d[\d.,]*|-?\d{{{_MOST_EXACT_DIGITS + 1},}}|\d+[eE]\d+|\+(?: ?\d){{7,}}")
_SECTION_AND_ITEM = re.compile(r"[1-9]\d*(?:[.,](?:[1-9]|[1-3]\d))?")
_MOST_CODES = 24


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{other} '’\u00a0\u202f\u2009]\d{{3}})+"
    return re.compile(rf"[-+−]?(?:(?:{whole})(?:[{mark}]\d+)?|[{mark}]\d+)(?:[eE][-+]?\d{{1,3}})?", re.ASCII)


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_PLAIN_LINES = {
    mark: re.compile(rf"(?:(?:-?(?:0|[1-9][0-9]{{0,{_MOST_EXACT_DIGITS - 1}}})(?:[{mark}][0-9]+)?)?\n)*+")
    for mark in ".,"
}
_TO_PYTHON = {
    mark: str.maketrans({**dict.fromkeys(other + " '’\u00a0\u202f\u2009"), mark: ".", "−": "-"})
    for mark, other in (".,", ",.")
}


def parse_number(value: float | str, decimal: str) -> float | None:
    if isinstance(value, float):
        return value
    return float(value.translate(_TO_PYTHON[decimal])) if _PATTERNS[decimal].fullmatch(value) else None


def plain_numbers(cells: Sequence[float | str], decimal: str) -> list[float] | None:
    """Parses cells quickly if all are floats, or all bare numerals or empty (NaN). Otherwise returns None."""
    kinds = set(map(type, cells))
    if kinds != {str}:
        return cast(list[float], list(cells)) if kinds == {float} else None
    lines = "\n".join(cast(Sequence[str], cells)) + "\n"
    if lines.count("\n") != len(cells) or not _PLAIN_LINES[decimal].fullmatch(lines):
        return None
    return [float(line or "nan") for line in lines.replace(",", ".").splitlines()]


def is_number(value: float | str) -> bool:
    return isinstance(value, float) or any(pattern.fullmatch(value) for pattern in _PATTERNS.values())


def is_fraction(value: float | str) -> bool:
    return bool((parse_number(value, ".") or parse_number(value, ",") or 0.0) % 1)


def has_hundreds(cells: Iterable[float | str], fewest: int = 1) -> bool:
    """Beside so many different whole numbers of three digits or more, `1.234` is over a thousand."""
    return len({text for text in map(value_text, cells) if text.isdecimal() and len(text) >= 3}) >= fewest


def is_code(value: float | str) -> bool:
    """Whether reading it as a number would alter it: a leading zero, too many digits, `3E1` or a phone number."""
    return isinstance(value, str) and _CODE.fullmatch(value) is not None


def final_zeros_matter(cells: Sequence[float | str], decimal: str) -> bool:
    """Whether `1.10` may differ from `1.1`: among numbered items, or where a short list has both."""
    is_numbering = all(_SECTION_AND_ITEM.fullmatch(value_text(cell)) for cell in cells if is_number(cell))
    if not is_numbering and len(cells) > _MOST_CODES:
        return False
    parts = {(value_text(cell).replace(decimal, ".").partition(".")[::2]) for cell in cells if is_number(cell)}
    padded = [(whole, digits.rstrip("0")) for whole, digits in parts if digits.endswith("0") and digits.strip("0")]
    if is_numbering:
        return bool(padded) and any(len(digits) == 1 for _, digits in parts)
    return not parts.isdisjoint(padded)


def units_of(cells: Iterable[float | str]) -> set[str]:
    """The currencies and per cent signs beside the numbers."""
    found = {unit[0].strip().lstrip("-") for cell in cells if isinstance(cell, str) for unit in _UNITS.finditer(cell)}
    return {_SIGNS.get(unit, unit) for unit in found}


def is_not_available(value: float | str) -> bool:
    return isinstance(value, str) and _NOT_AVAILABLE.fullmatch(value) is not None


def without_unit(value: float | str) -> float | str:
    return _UNITS.sub(r"\1", value) if isinstance(value, str) else value


def decimal_evidence(values: Iterable[float | str]) -> tuple[set[str], str]:
    """The decimal marks that some value requires, and a value such as `1,234` that reads differently under each."""
    required, doubtful = set(), ""
    for value in values:
        if isinstance(value, str) and ("." in value or "," in value):
            fits = [mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(value)]
            if len(fits) == 1:
                required.add(fits[0])
            elif fits:
                doubtful = value
    return required, doubtful
