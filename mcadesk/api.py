"""MCA Desk from Python."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from mcadesk.data.dataset import Dataset
from mcadesk.data.readers.frames import from_frame
from mcadesk.errors import UserError
from mcadesk.messages import ENGLISH, tr
from mcadesk.project import opening
from mcadesk.project.recipe_file import from_keys
from mcadesk.study.recipe.combining import Append, Join
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.recipe.schema import to_plain
from mcadesk.study.results import Results
from mcadesk.study.wording import row_account, summary_line
from mcadesk.tables.registry import applicable, table_kind


@dataclass(frozen=True)
class Analysis:
    results: Results

    @property
    def tables(self) -> list[str]:
        """The names that `table` accepts for this analysis."""
        return [kind.name for kind in applicable(self.results)]

    def table(self, name: str) -> pd.DataFrame:
        columns = table_kind(name).build(self.results).columns
        # Editing the frame must not reach the results. The long columns of individuals are new, or else read-only.
        fresh = name == "individuals"
        return pd.DataFrame(
            {c.key: c.values if fresh and c.values.flags.writeable else c.values.copy() for c in columns}, copy=False
        )

    def __repr__(self) -> str:
        return f"<{summary_line(self.results)} · {row_account(self.results)}>"


def analyse(data: pd.DataFrame | str | os.PathLike[str], **recipe_keys: Any) -> Analysis:
    """Analyse a data frame, a data file, a recipe or a project.

    The keywords are the keys of a recipe, with `import_options` for its `[import]` table. Without `active`, roles are
    proposed. The `data` of `append` and `join` may be data frames too. Raises `mcadesk.UserError` on bad input.
    """
    keys = {"import" if key == "import_options" else key: value for key, value in recipe_keys.items()}
    frames: dict[str, pd.DataFrame] = {}
    keys |= {key: _other_files(keys[key], frames) for key in ("append", "join") if keys.get(key) is not None}
    if isinstance(data, pd.DataFrame):
        written = from_keys(keys)
        first = from_frame(data, written.analysis.recipe.import_options)
        project = opening.project_of(first, written, _from_frames(frames, written.analysis.recipe))
    elif not isinstance(data, str | os.PathLike):
        raise UserError(
            tr("The data must be a pandas DataFrame or the path of a file, not {name}.", name=type(data).__name__)
        )
    elif opening.holds_analysis(Path(data)):
        project = opening.open_project(Path(data))
        if "import" in keys:
            raise UserError(tr("Import options apply to a data file. Give its path, or write them in the recipe."))
        if keys.keys() & {"append", "files", "join"}:
            raise UserError(tr("Other files are combined with a data file. Give its path, or name them in the recipe."))
        project = project.with_recipe(from_keys(to_plain(project.recipe) | keys).analysis.recipe)
    else:
        written = from_keys(keys)
        first = opening.read_data(replace(written.analysis.recipe, data=str(data)))
        project = opening.project_of(first, written, _from_frames(frames, written.analysis.recipe))
    return Analysis(replace(project, language=ENGLISH).results())


def _other_files(given: Any, frames: dict[str, pd.DataFrame]) -> list[dict[str, Any]]:
    """As a recipe writes them. Each data frame goes into `frames`, under a name that stands for it."""
    tables = []
    for each in given if isinstance(given, list | tuple) else [given]:
        keys = each if isinstance(each, Mapping) else {"data": each}
        table = {"import" if key == "import_options" else key: value for key, value in keys.items()}
        if isinstance(data := table.get("data"), pd.DataFrame):
            table["data"] = name = f"Data frame {len(frames) + 2}"
            frames[name] = data
        elif isinstance(data, os.PathLike):
            table["data"] = os.fspath(data)
        tables.append(table)
    return tables


def _from_frames(frames: Mapping[str, pd.DataFrame], recipe: Recipe) -> dict[str, Dataset]:
    others: list[Append | Join] = [*recipe.append, *recipe.join]
    return {
        each.data: replace(from_frame(frames[each.data], each.import_options), source=each.data)
        for each in others
        if each.data in frames
    }
