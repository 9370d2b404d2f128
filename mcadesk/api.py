"""MCA Desk from Python."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from mcadesk.data.readers.frames import from_frame
from mcadesk.errors import UserError
from mcadesk.project import opening
from mcadesk.project.recipe_file import from_keys
from mcadesk.study.recipe.schema import to_plain
from mcadesk.study.results import Results, compute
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
        # Editing the frame must not reach the results. The long arrays that they share with a table are read-only.
        fresh = name == "individuals"
        return pd.DataFrame(
            {c.key: c.values if fresh and c.values.flags.writeable else c.values.copy() for c in columns}, copy=False
        )

    def __repr__(self) -> str:
        return f"<{summary_line(self.results)} · {row_account(self.results)}>"


def analyse(data: pd.DataFrame | str | os.PathLike[str], **recipe_keys: Any) -> Analysis:
    """Analyse a data frame, a data file, a recipe or a project.

    The keywords are the keys of a recipe, with `import_options` for its `[import]` table. Without `active`, roles are
    proposed. Raises `mcadesk.UserError` on bad input.
    """
    keys = {"import" if key == "import_options" else key: value for key, value in recipe_keys.items()}
    if isinstance(data, pd.DataFrame):
        written = from_keys(keys)
        project = opening.project_of(from_frame(data, written.analysis.recipe.import_options), written)
    elif not isinstance(data, str | os.PathLike):
        raise UserError(f"The data must be a pandas DataFrame or the path of a file, not {type(data).__name__}.")
    elif opening.holds_analysis(Path(data)):
        project = opening.open_project(Path(data))
        if "import" in keys:
            raise UserError("Import options apply to a data file. Give its path, or write them in the recipe.")
        project = project.with_recipe(from_keys(to_plain(project.recipe) | keys).analysis.recipe)
    else:
        written = from_keys(keys)
        project = opening.project_of(opening.read_data(replace(written.analysis.recipe, data=str(data))), written)
    return Analysis(compute(project.dataset, project.recipe))
