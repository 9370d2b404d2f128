"""Files that an export names itself. One is replaced only if an export wrote it and it has not changed since.

A hidden list in each folder holds the checksums of those that were written there.
"""

import ctypes
import hashlib
import json
import os
import sys
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from mcadesk.errors import UserError
from mcadesk.files import replacing

LIST_NAME = ".mcadesk-exports"
_HIDDEN_ON_WINDOWS = 2


def may_write(path: Path) -> bool:
    if not os.path.lexists(path):
        return True
    with suppress(OSError):
        return (listed := _listed(path.parent).get(path.name)) is not None and listed == _checksum(path)
    return False


def free_path(path: Path) -> Path:
    """`path`, or else the first of `NAME_2`, `NAME_3`… that may be written."""
    return next(filter(may_write, chain([path], (path.with_stem(f"{path.stem}_{number}") for number in count(2)))))


def record(path: Path) -> None:
    """Note that an export has just written this file. If that fails, the file is merely never replaced."""
    with suppress(OSError, UserError):
        present = {name: checksum for name, checksum in _listed(path.parent).items() if (path.parent / name).exists()}
        with replacing(path.with_name(LIST_NAME)) as draft:
            draft.write_text(json.dumps(present | {path.name: _checksum(path)}), "utf-8")
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetFileAttributesW(str(path.with_name(LIST_NAME)), _HIDDEN_ON_WINDOWS)


def _listed(folder: Path) -> dict[str, str]:
    try:
        listed = json.loads((folder / LIST_NAME).read_bytes())
    except (OSError, ValueError):
        return {}
    return listed if isinstance(listed, dict) else {}


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
