"""How a saved recipe or project finds its data file without recording the name of any folder.

It records the file's name and a trail: the relative path to its folder, with a short checksum in place of each name.
"""

import hashlib
import os
import unicodedata
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mcadesk.errors import UserError
from mcadesk.study.recipe.keys import Recipe

CHECKSUM_DIGITS = 3
"""Enough to tell neighbouring folders apart, and too few to recover a name from."""


def without_folders(recipe: Recipe, holder: Path) -> tuple[Recipe, str]:
    """The recipe as the file `holder` stores it, and the trail to its data."""
    if not recipe.data:
        return recipe, ""
    try:
        steps = Path(os.path.relpath(recipe.data, holder.absolute().parent)).parent.parts
    except ValueError:  # Another drive, on Windows.
        steps = ()
    trail = "/".join(step if step == os.pardir else _checksum(step) for step in steps)
    return replace(recipe, data=Path(recipe.data).name), trail


def with_data_resolved(recipe: Recipe, holder: Path, trail: str = "") -> Recipe:
    """With the full path of its data: where the trail leads to exactly one such file, and otherwise from `holder`."""
    if "\0" in recipe.data:
        raise UserError(f"{holder.name}: “data” is not the name of a file. Correct it.")
    if not recipe.data:
        return recipe
    folders = _followed(trail, holder) if trail and Path(recipe.data).name == recipe.data else set()
    found = [folder for folder in folders if os.path.isfile(folder / recipe.data)]
    return replace(recipe, data=os.path.abspath((found[0] if len(found) == 1 else holder.parent) / recipe.data))


def _followed(trail: str, holder: Path) -> set[Path]:
    folders = {Path(os.path.abspath(holder)).parent}
    for step in trail.split("/"):
        folders = {reached for folder in folders for reached in _stepped(folder, step)}
    return folders


def _stepped(folder: Path, step: str) -> list[Path]:
    if step == os.pardir:
        return [folder.parent]
    with suppress(OSError):
        return [folder / name for name in os.listdir(folder) if _checksum(name) == step]
    return []


def _checksum(name: str) -> str:
    folded = unicodedata.normalize("NFC", name).casefold()
    return hashlib.sha256(folded.encode(errors="replace")).hexdigest()[:CHECKSUM_DIGITS]
