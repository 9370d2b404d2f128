"""The dictionary of a .sav file: its weight, which pyreadstat omits, and damage that would make pyreadstat crash."""

import codecs
import struct
from typing import BinaryIO

from mcadesk.data.readers.completeness import CUT_SHORT, WRONG_ENCODING
from mcadesk.errors import UserError
from mcadesk.messages import tr

_HEADER_BYTES = 176
_VARIABLE, _LABELS, _LABELLED_VARIABLES, _DOCUMENT, _EXTENSION = 2, 3, 4, 6, 7
_CONTINUATION = -1
_MACHINE_INTEGERS, _UTF8 = (3, 4, 8), 65001


class _Dictionary:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        header = stream.read(_HEADER_BYTES)
        _require(len(header) == _HEADER_BYTES)
        self._order = "<" if header[64] in (2, 3) else ">"
        (self.weight_record,) = struct.unpack_from(f"{self._order}i", header, 76)
        """Counted from 1; 0 for none."""
        self._keys: list[bytes] = []
        self.widths: list[int] = []
        """Of each variable record: 0 for a number, the bytes of a string, or -1 where a string continues."""
        self.string_keys: list[bytes] = []
        """The values of string variables that have labels."""
        self.is_utf8 = False
        readers = {
            _VARIABLE: self._variable,
            _LABELS: self._labels,
            _LABELLED_VARIABLES: self._labelled_variables,
            _DOCUMENT: lambda: self._skip(80 * self._integers(1)[0]),
            _EXTENSION: self._extension,
        }
        while read_record := readers.get(self._integers(1)[0]):
            read_record()

    def _integers(self, count: int) -> tuple[int, ...]:
        data = self._stream.read(4 * count)
        _require(len(data) == 4 * count)
        return struct.unpack(f"{self._order}{count}i", data)

    def _skip(self, size: int) -> None:
        _require(0 <= size < 2**32)
        self._stream.seek(size, 1)

    def _variable(self) -> None:
        width, has_label, missing_values, *_ = self._integers(7)
        _require(_CONTINUATION <= width <= 255)
        self.widths.append(width)
        label_bytes = self._integers(1)[0] if has_label else 0
        self._skip((label_bytes + 3) // 4 * 4 + 8 * abs(missing_values))

    def _labels(self) -> None:
        self._keys = []
        for _ in range(self._integers(1)[0]):
            entry = self._stream.read(9)
            _require(len(entry) == 9)
            self._keys.append(entry[:8])
            self._skip((entry[8] + 8) // 8 * 8 - 1)

    def _labelled_variables(self) -> None:
        (count,) = self._integers(1)
        _require(0 <= count <= len(self.widths))
        records = self._integers(count)
        _require(all(1 <= record <= len(self.widths) and self.widths[record - 1] >= 0 for record in records))
        if not records or any(self.widths[record - 1] for record in records):
            self.string_keys += self._keys

    def _extension(self) -> None:
        _, size, count = kind = self._integers(3)
        if kind == _MACHINE_INTEGERS:
            self.is_utf8 = self._integers(count)[-1] == _UTF8
        else:
            self._skip(size * count)


def _require(is_sound: bool) -> None:
    if not is_sound:
        raise UserError(tr(CUT_SHORT))


def check_dictionary(stream: BinaryIO, encoding: str | None) -> int | None:
    """Refuses a damaged dictionary. Returns the position of the WEIGHT BY variable among the numeric ones, if any."""
    dictionary = _Dictionary(stream)
    for record, width in enumerate(dictionary.widths):
        continued = max(0, (width - 1) // 8)
        _require(dictionary.widths[record + 1 : record + 1 + continued] == [_CONTINUATION] * continued)
    if encoding or dictionary.is_utf8:
        try:
            for key in dictionary.string_keys:
                codecs.getincrementaldecoder(encoding or "utf-8")().decode(key.rstrip(b" \0"))
        except (UnicodeError, LookupError) as error:
            raise UserError(tr(WRONG_ENCODING)) from error
    widths, weight = dictionary.widths, dictionary.weight_record - 1
    return widths[:weight].count(0) if 0 <= weight < len(widths) and widths[weight] == 0 else None
