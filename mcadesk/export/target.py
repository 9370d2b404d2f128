"""Where an export may be written."""

import os
from contextlib import suppress
from pathlib import Path

from mcadesk.errors import UserError
from mcadesk.study.recipe.keys import Recipe


def spare_source(recipe: Recipe, *paths: Path) -> None:
    """Refuse to write over the data being analysed, under whatever name or link it is reached."""
    for path in paths:
        with suppress(OSError):
            if recipe.data and os.path.samefile(recipe.data, path):
                raise UserError(f"{path.name} is the data being analysed, and is never replaced. Choose another name.")
