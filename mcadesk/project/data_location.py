"""How a saved recipe or project finds its data file without recording the name of any folder.

It records the file's name and a trail: the relative path to its folder, with a short checksum in place of each name.
"""

import hashlib
import os
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path

from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.study.recipe.keys import Recipe

CHECKSUM_DIGITS = 3
"""Enough to tell neighbouring folders apart, and too few to recover a name from."""
BETWEEN_TRAILS = "|"


def files_of(recipe: Recipe) -> list[str]:
    """The paths of the first file, the appended ones and the joined ones."""
    return [recipe.data, *(each.data for each in recipe.append), *(each.data for each in recipe.join)]


def with_files(recipe: Recipe, paths: Iterable[str]) -> Recipe:
    """`paths` take the place of those of `files_of`."""
    path = iter(paths)
    return replace(
        recipe,
        data=next(path),
        append=tuple(replace(each, data=next(path)) for each in recipe.append),
        join=tuple(replace(each, data=next(path)) for each in recipe.join),
    )


def without_folders(recipe: Recipe, holder: Path) -> tuple[Recipe, str]:
    """The recipe as the file `holder` stores it, and the trails to its data."""
    paths = files_of(recipe)
    trails = BETWEEN_TRAILS.join(_trail(path, holder) if path else "" for path in paths)
    return with_files(recipe, (Path(path).name for path in paths)), trails.rstrip(BETWEEN_TRAILS)


def with_data_resolved(recipe: Recipe, holder: Path, trails: str = "") -> Recipe:
    """With the full path of each file: where its trail leads to exactly one such file, and otherwise from `holder`."""
    pairs = zip(files_of(recipe), chain(trails.split(BETWEEN_TRAILS), repeat("")), strict=False)
    return with_files(recipe, (_resolved(path, holder, trail) if path else "" for path, trail in pairs))


def _trail(path: str, holder: Path) -> str:
    try:
        steps = Path(os.path.relpath(path, holder.absolute().parent)).parent.parts
    except ValueError:  # Another drive, on Windows.
        steps = ()
    return "/".join(step if step == os.pardir else _checksum(step) for step in steps)


def _resolved(path: str, holder: Path, trail: str) -> str:
    if "\0" in path:
        raise UserError(tr("{name}: “data” is not the name of a file. Correct it.", name=holder.name))
    folders = _followed(trail, holder) if trail and Path(path).name == path else set()
    found = [folder for folder in folders if os.path.isfile(folder / path)]
    return os.path.abspath((found[0] if len(found) == 1 else holder.parent) / path)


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
