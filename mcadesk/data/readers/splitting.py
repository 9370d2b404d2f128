"""The fast way through long delimited text: arrays find the cells, and only the distinct ones become strings.

It gives what `csv.reader` gives, but for spaces before a cell, or else declines.
"""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_WORD = 8
_LONGEST_COMPARED = 8 * _WORD
_MASKS = np.array([256**size - 1 for size in range(_WORD + 1)], np.uint64)
_QUOTED = re.compile(r' *"((?:[^"]++|"")*+)"')
_QUOTE, _NEWLINE = b'"\n'


def split_lines(text: str, separator: str) -> tuple[list[str], NDArray[np.intp], NDArray[np.intp]] | None:
    """Some strings, the position among them of every cell, and the number of cells in each row.

    None if a quotation mark does anything but enclose a whole cell. `text` is whole lines; `separator` is ASCII.
    """
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    data = text.encode(errors="surrogatepass") + (b"" if text.endswith("\n") else b"\n") + bytes(_WORD)
    octets = np.frombuffer(data, np.uint8)
    is_end = (octets == ord(separator)) | (octets == _NEWLINE)
    has_quotes = '"' in text
    if has_quotes:
        is_quoted = np.logical_xor.accumulate(octets == _QUOTE)
        if is_quoted[-1]:
            return None
        is_end &= ~is_quoted
    ends = np.flatnonzero(is_end)
    starts = np.concatenate([[0], ends[:-1] + 1])
    codes, examples = _equal_cells(data, starts, ends - starts)
    spans = zip(starts[examples].tolist(), ends[examples].tolist(), strict=True)
    if text.isascii():
        cells = [text[start:end] for start, end in spans]
    else:
        cells = [data[start:end].decode(errors="surrogatepass") for start, end in spans]
    for position, cell in enumerate(cells if has_quotes else ()):
        if '"' in cell:
            if (quoted := _QUOTED.fullmatch(cell)) is None:
                return None
            cells[position] = quoted[1].replace('""', '"')
    return cells, codes, np.diff(np.flatnonzero(octets.take(ends) == _NEWLINE), prepend=-1)


def _equal_cells(
    data: bytes, starts: NDArray[np.intp], lengths: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """A code for each cell, shared only by equal cells, and one cell for each code. Eight bytes compare as a number."""
    words = np.ndarray(len(data) - _WORD + 1, "<u8", data, strides=(1,))
    codes, distinct = pd.factorize(words[starts] & _MASKS.take(lengths, mode="clip"), size_hint=4096)
    size, longer = len(distinct), np.flatnonzero(lengths > _WORD)
    for offset in range(_WORD, _LONGEST_COMPARED, _WORD):
        if not len(longer):
            break
        left = lengths[longer] - offset
        tails, _ = pd.factorize(words[starts[longer] + offset] & _MASKS.take(left, mode="clip"), size_hint=4096)
        pairs, distinct = pd.factorize(codes[longer] << 32 | tails, size_hint=4096)
        codes[longer] = size + pairs
        size, longer = size + len(distinct), longer[left > _WORD]
    codes[longer] = size + np.arange(len(longer))
    examples = np.full(size + len(longer), -1)
    examples[codes] = np.arange(len(codes))
    is_used = examples >= 0
    return codes if is_used.all() else (np.cumsum(is_used) - 1).take(codes), examples[is_used]
