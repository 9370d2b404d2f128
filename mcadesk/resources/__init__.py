"""Finds the files that ship with the program: examples, fonts, icons, word lists and the manual."""

from pathlib import Path

# A wheel or a frozen app has them in this folder. A checkout has them in `resources` and `docs` at its top.
_HERE = Path(__file__).parent
_INSTALLED = (_HERE / "manual").is_dir()
FOLDER = _HERE if _INSTALLED else _HERE.parents[1] / "resources"
MANUAL = (_HERE / "manual" if _INSTALLED else _HERE.parents[1] / "docs").resolve()
