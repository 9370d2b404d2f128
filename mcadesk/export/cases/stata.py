"""A Stata file (.dta) of format 118, for Stata 14 and later. The layout is in Stata's `help dta`."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

import numpy as np

from mcadesk.data.dataset import GAP, Variable
from mcadesk.export.cases.names import STATA_NAMES
from mcadesk.export.cases.stata_variables import LONG_TEXT, StataVariable, stata_variables
from mcadesk.export.cases.stored import Changes, padded, row_runs, stored
from mcadesk.export.characters import one_line, within_bytes
from mcadesk.progress import Progress, part

NAME_BYTES, FORMAT_BYTES, LABEL_BYTES, LONGEST_NOTE = 129, 57, 321, 8000
MAP_ENTRIES = 14
_ZERO_ENDED_TEXT = 130


def write_dta(file: BinaryIO, variables: Sequence[Variable], progress: Progress) -> list[str]:
    """Writes the file, and returns notes on what had to be changed."""
    changes, rows = Changes(), len(variables[0].codes)
    columns = stata_variables(stored(variables, STATA_NAMES, changes, part(progress, 0, 0.1)), changes)
    references = {number: _references(c, number) for number, c in enumerate(columns, 1) if c.kind == LONG_TEXT}
    file.write(
        b"<stata_dta><header><release>118</release><byteorder>LSF</byteorder>"
        + b"<K>%s</K><N>%s</N>" % (struct.pack("<H", len(columns)), struct.pack("<Q", rows))
        + b"<label>\0\0</label><timestamp>\0</timestamp></header>"
    )
    sections: dict[bytes, Iterable[bytes]] = {
        b"map": [bytes(8 * MAP_ENTRIES)],
        b"variable_types": (struct.pack("<H", column.kind) for column in columns),
        b"varnames": (_fixed(column.name, NAME_BYTES) for column in columns),
        b"sortlist": [bytes(2 * (len(columns) + 1))],
        b"formats": (_fixed(column.display, FORMAT_BYTES) for column in columns),
        b"value_label_names": (_fixed(column.name if column.labels else "", NAME_BYTES) for column in columns),
        b"variable_labels": (_fixed(column.label, LABEL_BYTES) for column in columns),
        b"characteristics": (_notes(column) for column in columns if column.notes),
        b"data": _data(columns, references, rows, part(progress, 0.1, 1)),
        b"strls": _long_texts(columns, references, progress),
        b"value_labels": (_value_labels(column) for column in columns if column.labels),
    }
    offsets = [0]
    for tag, content in sections.items():
        offsets.append(file.tell())
        file.write(b"<%s>" % tag)
        file.writelines(content)
        file.write(b"</%s>" % tag)
    offsets.append(file.tell())
    file.write(b"</stata_dta>")
    offsets.append(file.tell())
    file.seek(offsets[1] + len(b"<map>"))
    file.write(struct.pack(f"<{MAP_ENTRIES}Q", *offsets))
    return changes.sentences()


def _fixed(text: str, size: int) -> bytes:
    return text.encode().ljust(size, b"\0")


def _notes(column: StataVariable) -> bytes:
    """Stata keeps a variable's notes as its characteristics `note1`, `note2`…, and their number as `note0`."""
    records = [
        _fixed(column.name, NAME_BYTES)
        + _fixed(f"note{number}", NAME_BYTES)
        + within_bytes(one_line(text), LONGEST_NOTE).encode()
        + b"\0"
        for number, text in enumerate([str(len(column.notes)), *column.notes])
    ]
    return b"".join(b"<ch>%s%s</ch>" % (struct.pack("<I", len(record)), record) for record in records)


def _references(column: StataVariable, number: int) -> np.ndarray:
    """Long text is stored once, under its variable's number and the first row that has it. Zero is the gap."""
    codes, first_rows = np.unique(column.codes, return_index=True)
    references = np.zeros(len(column.table), dtype="<u8")
    references[codes] = (first_rows + 1) << 16 | number
    references[GAP] = 0
    return references


def _data(
    columns: Sequence[StataVariable], references: dict[int, np.ndarray], rows: int, progress: Progress
) -> Iterator[bytes]:
    tables = [references.get(number, column.table) for number, column in enumerate(columns, 1)]
    widths = [c.kind if table.dtype == object else table.itemsize for c, table in zip(columns, tables, strict=True)]
    for run in row_runs(rows, sum(widths), progress):
        blocks = []
        for column, table, width in zip(columns, tables, widths, strict=True):
            values = table[column.codes[run]]
            blocks.append(padded(values, width) if table.dtype == object else values.view(np.uint8).reshape(-1, width))
        yield np.hstack(blocks).tobytes()


def _long_texts(
    columns: Sequence[StataVariable], references: dict[int, np.ndarray], progress: Progress
) -> Iterator[bytes]:
    """The records of the long texts, by row and then by variable."""
    entries = sorted(
        (reference, position) for table in references.values() for position, reference in enumerate(table.tolist())
    )
    for reference, position in entries:
        if reference:
            progress(1)
            row, number = divmod(reference, 2**16)
            text = columns[number - 1].table[position] + b"\0"
            yield b"GSO" + struct.pack("<IQBI", number, row, _ZERO_ENDED_TEXT, len(text)) + text


def _value_labels(column: StataVariable) -> bytes:
    values = sorted(column.labels)
    texts = [column.labels[value].encode() + b"\0" for value in values]
    *offsets, size = np.cumsum([0, *map(len, texts)]).tolist()
    table = struct.pack(f"<{2 + 2 * len(values)}i", len(values), size, *offsets, *values) + b"".join(texts)
    return b"<lbl>" + struct.pack("<I", len(table)) + _fixed(column.name, NAME_BYTES) + bytes(3) + table + b"</lbl>"
