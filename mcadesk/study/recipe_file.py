"""An analysis without its data, as a TOML file."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import tomli_w

from mcadesk.data.dataset import Dataset
from mcadesk.errors import UserError
from mcadesk.files import replacing
from mcadesk.study.figure_settings import FigureSettings
from mcadesk.study.project import Analysis, view_of
from mcadesk.study.recipe import Recipe
from mcadesk.study.row_order import RowOrder, row_order_of
from mcadesk.study.schema import from_plain, to_plain

LARGEST_RECIPE_BYTES = 200 * 2**20


@dataclass(frozen=True)
class WrittenRecipe:
    analysis: Analysis
    keys: frozenset[str]
    """Those that were given. The data decide the roles and the weight where the recipe is silent."""
    row_order: RowOrder | None = None


@dataclass(frozen=True)
class _Beside:
    """What a recipe file holds beside the recipe."""

    figures: Mapping[str, FigureSettings] = field(default_factory=dict)
    row_order: RowOrder | None = None


def from_keys(keys: Mapping[str, Any]) -> WrittenRecipe:
    given = {key: value for key, value in keys.items() if value is not None}
    others = {key: given[key] for key in ("figures", "row_order") if key in given}
    recipe = from_plain(Recipe, {key: value for key, value in given.items() if key not in others})
    beside = from_plain(_Beside, others)
    # Unless it says otherwise, [figures.individuals] is a figure of the individuals.
    figures = {
        name: settings if "view" in table else replace(settings, view=view_of(name))
        for (name, settings), table in zip(beside.figures.items(), given.get("figures", {}).values(), strict=True)
    }
    return WrittenRecipe(Analysis(recipe=recipe, figures=figures), frozenset(given), beside.row_order)


def read_recipe(path: Path) -> WrittenRecipe:
    """Its `data` comes back as a full path."""
    try:
        if path.stat().st_size > LARGEST_RECIPE_BYTES:
            raise UserError("It is far too large to be a recipe. Choose another file.")
        written = from_keys(tomllib.loads(path.read_text("utf-8-sig")))
    except OSError as error:
        raise UserError(f"{path.name} cannot be read: {error.strerror}. Check its name and its folder.") from error
    except UnicodeDecodeError as error:
        raise UserError(f"{path.name} is not UTF-8 text. Save it as UTF-8 and try again.") from error
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"{path.name} is not a valid recipe: {error}. Put text in straight quotes, and write paths with /."
        ) from error
    except UserError as error:
        raise UserError(f"{path.name}: {error}") from error
    recipe = with_data_resolved(written.analysis.recipe, path)
    return replace(written, analysis=replace(written.analysis, name=path.stem, recipe=recipe))


def write_recipe(analysis: Analysis, dataset: Dataset, path: Path) -> None:
    recipe = with_data_relative(analysis.recipe, path)
    keys = {"data": recipe.data, "weight": recipe.weight, "active": list(recipe.active), "recode": {}} | to_plain(
        recipe
    )
    with replacing(path) as draft:
        draft.write_text(
            tomli_w.dumps(keys | to_plain(_Beside(analysis.figures, row_order_of(dataset, recipe)))), "utf-8"
        )


def with_data_resolved(recipe: Recipe, holder: Path) -> Recipe:
    if "\0" in recipe.data:
        raise UserError(f"{holder.name}: “data” is not the name of a file. Correct it.")
    return replace(recipe, data=os.path.abspath(holder.parent / recipe.data)) if recipe.data else recipe


def with_data_relative(recipe: Recipe, holder: Path) -> Recipe:
    """A relative path still works when the folder is moved or sent to a colleague."""
    if not recipe.data:
        return recipe
    try:
        return replace(recipe, data=Path(os.path.relpath(recipe.data, holder.absolute().parent)).as_posix())
    except ValueError:  # Another drive, on Windows.
        return recipe
