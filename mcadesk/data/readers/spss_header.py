"""The WEIGHT BY variable of a .sav file, which pyreadstat does not report."""

import struct
from typing import BinaryIO

_HEADER_BYTES = 176
_VARIABLE_RECORD = 2


def weight_position(stream: BinaryIO) -> int | None:
    """The weight's position among the numeric variables. Strings take several records each, so they are not counted."""
    header = stream.read(_HEADER_BYTES)
    if len(header) < _HEADER_BYTES:
        return None
    order = "<" if struct.unpack_from("<i", header, 64)[0] in (2, 3) else ">"
    (weight_record,) = struct.unpack_from(order + "i", header, 76)
    numeric = 0
    for record in range(1, weight_record + 1):
        fields = stream.read(32)
        if len(fields) < 32:
            return None
        record_type, width, has_label, missing_values = struct.unpack_from(order + "4i", fields)
        if record_type != _VARIABLE_RECORD:
            return None
        if record == weight_record:
            return numeric if width == 0 else None
        numeric += width == 0
        label_bytes = int.from_bytes(stream.read(4), "little" if order == "<" else "big") if has_label else 0
        stream.seek((label_bytes + 3) // 4 * 4 + 8 * abs(missing_values), 1)
    return None
