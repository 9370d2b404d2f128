"""An SPSS system file (.sav), in UTF-8 and compressed. The layout is in the PSPP Developers Guide."""

import struct
import sys
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import count
from typing import BinaryIO

import numpy as np

from mcadesk.data.dataset import Variable
from mcadesk.export.cases.names import SPSS_NAMES
from mcadesk.export.cases.spss_variables import SYSTEM_MISSING, TEXT_FORMAT, SpssVariable, spss_variable
from mcadesk.export.cases.stored import Changes, padded, row_runs, stored
from mcadesk.progress import Progress, part

SLOT = 8
"""A row is a run of slots of eight bytes."""
WIDEST_SEGMENT = 255
_BIAS, _RAW, _SPACES, _GAP = 100, 253, 254, 255
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_UTF8_CODE_PAGE = 65001


def write_sav(file: BinaryIO, variables: Sequence[Variable], weight: str | None, progress: Progress) -> list[str]:
    """Writes the file, and returns notes on what had to be changed."""
    changes, columns = Changes(), list[SpssVariable]()
    for column in stored(variables, SPSS_NAMES, changes, part(progress, 0, 0.05)):
        progress(0.05 + 0.05 * len(columns) / len(variables))
        columns.append(spss_variable(column, changes))
    starts = np.cumsum([0, *(sum(map(_slots, _segments(column))) for column in columns)]).tolist()
    weighting = [starts[i] + 1 for i, v in enumerate(variables) if v.name == weight and not columns[i].width]
    rows = len(variables[0].codes)
    file.write(_header(starts[-1], weighting[0] if weighting else 0, rows))
    file.writelines(_dictionary(columns, starts))
    for run in row_runs(rows, SLOT * starts[-1], part(progress, 0.1, 1)):
        file.write(_compressed(columns, starts, run))
    return changes.sentences()


def _ints(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)


def _counted(text: bytes) -> bytes:
    return _ints(len(text)) + text


def _filled(text: bytes, multiple: int) -> bytes:
    return text + b" " * (-len(text) % multiple)


def _slot(value: float | bytes) -> bytes:
    return value.ljust(SLOT) if isinstance(value, bytes) else struct.pack("<d", value)


def _slots(width: int) -> int:
    return max(1, -(-width // SLOT))


def _segments(column: SpssVariable) -> list[int]:
    """The widths of the variables that store a long text. SPSS counts 252 bytes to each, though each holds 255."""
    full = (column.width - 1) // 252 if column.width > WIDEST_SEGMENT else 0
    return [*[WIDEST_SEGMENT] * full, column.width - 252 * full]


def _header(slots: int, weight_slot: int, rows: int) -> bytes:
    now = datetime.now()
    return b"".join(
        [
            b"$FL2" + b"@(#) SPSS DATA FILE - MCA Desk".ljust(60),
            _ints(2, slots, 1, weight_slot, rows) + struct.pack("<d", _BIAS),
            f"{now:%d} {_MONTHS[now.month - 1]} {now:%y%H:%M:%S}".encode() + b" " * 64 + bytes(3),
        ]
    )


def _dictionary(columns: Sequence[SpssVariable], starts: list[int]) -> Iterator[bytes]:
    taken = {column.name.upper()[:5] for column in columns}
    # SPSS rejoins the segments of a long string only if their short names share the first five characters.
    stems = (f"V{np.base_repr(number, 36):0>4}" for number in count(1))
    free = (stem for stem in stems if stem not in taken)
    short_names = [
        [f"{stem}{np.base_repr(index - 1, 36) if index else ''}".encode() for index in range(len(_segments(column)))]
        for column, stem in zip(columns, free, strict=False)
    ]
    for column, names in zip(columns, short_names, strict=True):
        for index, (name, width) in enumerate(zip(names, _segments(column), strict=True)):
            yield _variable_record(column, name, width, first=index == 0)
    for column, start in zip(columns, starts, strict=False):
        if column.labels and column.width <= SLOT:
            yield _ints(3, len(column.labels))
            for position, label in column.labels.items():
                yield _slot(column.table[position]) + _filled(bytes([len(label)]) + label, SLOT)
            yield _ints(4, 1, start + 1)
    yield from _extensions(columns, [names[0] for names in short_names])
    yield _ints(999, 0)


def _variable_record(column: SpssVariable, name: bytes, width: int, first: bool) -> bytes:
    label = column.label if first else b""
    missing = [*column.missing_range, *column.missing] if column.width <= SLOT else []
    kind, shown, decimals = (TEXT_FORMAT, width, 0) if width else column.display
    display = kind << 16 | shown << 8 | decimals
    return b"".join(
        [
            _ints(2, width, bool(label), -len(missing) if column.missing_range else len(missing), display, display),
            name.ljust(8),
            _filled(_counted(label), 4) if label else b"",
            *map(_slot, missing),
            (_ints(2, -1, 0, 0, 0, 0) + b" " * 8) * (_slots(width) - 1),
        ]
    )


def _extensions(columns: Sequence[SpssVariable], short_names: list[bytes]) -> Iterator[bytes]:
    named = list(zip(short_names, columns, strict=True))
    wide = [column for column in columns if column.width > SLOT]
    displays = [
        _ints(column.measure, min(max(column.width, 10), 30), 0 if column.width else 1) * len(_segments(column))
        for column in columns
    ]
    records = [
        (3, 4, _ints(1, 0, 0, -1, 1, 1, 2, _UTF8_CODE_PAGE)),
        (4, 8, struct.pack("<3d", SYSTEM_MISSING, sys.float_info.max, np.nextafter(SYSTEM_MISSING, 0))),
        (11, 4, b"".join(displays)),
        (13, 1, b"\t".join(short + b"=" + column.name.encode() for short, column in named)),
        (14, 1, b"".join(b"%s=%05d\0\t" % (short, c.width) for short, c in named if c.width > WIDEST_SEGMENT)),
        (20, 1, b"UTF-8"),
        (21, 1, b"".join(_long_text_labels(column) for column in wide if column.labels)),
        (22, 1, b"".join(_long_text_missing(column) for column in wide if column.missing)),
    ]
    return (_ints(7, subtype, size, len(content) // size) + content for subtype, size, content in records if content)


def _long_text_labels(column: SpssVariable) -> bytes:
    pairs = (_counted(column.table[i].ljust(column.width)) + _counted(label) for i, label in column.labels.items())
    return _counted(column.name.encode()) + _ints(column.width, len(column.labels)) + b"".join(pairs)


def _long_text_missing(column: SpssVariable) -> bytes:
    values = b"".join(map(_slot, column.missing))
    return _counted(column.name.encode()) + bytes([len(column.missing)]) + _ints(SLOT) + values


def _compressed(columns: Sequence[SpssVariable], starts: list[int], run: slice) -> bytes:
    """Blocks of eight one-byte commands, each block followed by the slots that its commands cannot spell."""
    slots = np.empty((run.stop - run.start, starts[-1]), dtype="<f8")
    is_text = np.zeros(starts[-1], dtype=bool)
    for column, start, end in zip(columns, starts, starts[1:], strict=False):
        values = column.table[column.codes[run]]
        if column.width:
            is_text[start:end] = True
            slots.view(np.uint8)[:, SLOT * start : SLOT * end] = _text_bytes(values, column.width, end - start)
        else:
            slots[:, start] = values
    words, numbers = slots.view("<u8"), np.where(is_text, 0.5, slots)
    small = (numbers > -_BIAS) & (numbers < 252 - _BIAS) & (numbers == np.floor(numbers))
    commands = np.where(small, numbers + _BIAS, _RAW).astype(np.uint8)
    commands[numbers == SYSTEM_MISSING] = _GAP
    commands[is_text & (words == int.from_bytes(b" " * SLOT))] = _SPACES
    spare = (0, -commands.size % 8)
    blocks = np.pad(commands.ravel(), spare).reshape(-1, 8)
    everything = np.hstack([blocks.view("<u8"), np.pad(words.ravel(), spare).reshape(-1, 8)])
    return everything[np.hstack([np.ones((len(blocks), 1), dtype=bool), blocks == _RAW])].tobytes()


def _text_bytes(texts: np.ndarray, width: int, slots: int) -> np.ndarray:
    positions = np.arange(width)
    block = np.zeros((len(texts), SLOT * slots), dtype=np.uint8)
    block[:, positions + positions // WIDEST_SEGMENT] = padded(texts, width)
    block[block == 0] = ord(" ")
    return block
