"""Signs that a labelled file was cut short, where the library reads on in silence."""

import mmap
from pathlib import Path
from typing import Any

from mcadesk.errors import UserError, listing
from mcadesk.messages import marked, tr, trn

CUT_SHORT = marked("It is incomplete or damaged, as after an interrupted download. Copy or download it again.")
WRONG_ENCODING = marked("Its text is not in the expected encoding. Choose another encoding.")
_XPT_RECORD = 80
_STATA_TAG = b"<stata_dta>"


def check_complete(path: Path, file_format: str, meta: Any, rows: int) -> list[str]:
    """Refuse a file that is surely cut; return notes on one that may be."""
    if meta.number_rows and rows < meta.number_rows:
        cause = trn(
            "It announces {count:,} case but holds {rows:,}.",
            "It announces {count:,} cases but holds {rows:,}.",
            meta.number_rows,
            rows=rows,
        )
        raise UserError(" ".join([cause, tr(CUT_SHORT)]))
    with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if file_format == "xpt":
            start = data.find(b"HEADER RECORD*******OBS") + _XPT_RECORD
            end = start + rows * sum(meta.variable_storage_width.values())
            is_cut = len(data) % _XPT_RECORD > 0 or bool(data[end : end + 2**16].strip(b" \0"))
        elif file_format == "por":
            is_cut = not data[-200:].rstrip(b"\r\n \x1a").endswith(b"Z")
        else:
            is_cut = data[:11] == _STATA_TAG and b"</stata_dta>" not in data[-200:]
        lost = _lost_labels(data, meta) if file_format == "dta" else []
    if is_cut:
        raise UserError(tr(CUT_SHORT))
    if file_format == "sav" and not meta.number_rows:
        return [
            tr(
                "The file does not state how many cases it has. Check that {rows:,} is the number you expect.",
                rows=rows,
            )
        ]
    if lost:
        return [
            tr(
                "The value labels of {lost} are not in the file. If it was cut short, copy it again.",
                lost=listing(lost),
            )
        ]
    return []


def _lost_labels(data: mmap.mmap, meta: Any) -> list[str]:
    """The variables whose label set an old Stata file lacks. A newer file shows by its last tag that it is whole."""
    if data[:11] == _STATA_TAG:
        return []
    empty_table = (8).to_bytes(4, "big" if data[1] == 1 else "little")  # its length, which its name follows
    return [
        name
        for name, labels in meta.variable_to_label.items()
        if labels not in meta.value_labels and empty_table + labels.encode() + b"\0" not in data[-(2**20) :]
    ]
