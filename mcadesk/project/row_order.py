"""Checking that the rows are still in the same order, since a recipe lists a saved group by row number."""

import hashlib
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from mcadesk.data.dataset import Dataset
from mcadesk.errors import UserError, listing
from mcadesk.messages import tr
from mcadesk.study.recipe.keys import Names, Recipe
from mcadesk.study.recipe.schema import Between

MOST_VARIABLES = 5


@dataclass(frozen=True)
class RowOrder:
    variables: Names
    rows: Annotated[int, Between(1)]
    digest: str


def row_order_of(dataset: Dataset, recipe: Recipe) -> RowOrder | None:
    if not recipe.saved_groups:
        return None
    names = tuple(name for name in recipe.active if name in dataset)[:MOST_VARIABLES] or dataset.names[:MOST_VARIABLES]
    return RowOrder(names, dataset.rows, _digest(dataset, names, dataset.rows))


def check_row_order(dataset: Dataset, recipe: Recipe, order: RowOrder | None) -> None:
    if order and (groups := recipe.saved_groups) and _digest(dataset, order.variables, order.rows) != order.digest:
        raise UserError(
            tr(
                "The people of {groups} are listed by row number, and these data are sorted or edited since. Use the "
                "original file, or open the project and choose Data > Replace the data. If the rows are still in the "
                "same order, delete [row_order] from the recipe.",
                groups=listing(groups),
            )
        )


def _digest(dataset: Dataset, names: Names, rows: int) -> str:
    """A hash of which rows answer alike. It survives another format, other labels, and rows added at the end."""
    digest = hashlib.sha256()
    for name in names:
        _, firsts, codes = np.unique(dataset[name].codes[:rows], return_index=True, return_inverse=True)
        digest.update(firsts[codes].astype("<i8").tobytes())
    return digest.hexdigest()[:8]
