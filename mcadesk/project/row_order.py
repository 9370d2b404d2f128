"""Checking that the rows are still in the same order, since a recipe lists a saved group by row number."""

import hashlib
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from mcadesk.data.dataset import Dataset
from mcadesk.errors import UserError, listing
from mcadesk.messages import tr
from mcadesk.study.recipe.keys import Names, Recipe, variables_used
from mcadesk.study.recipe.schema import Between

MOST_VARIABLES = 5


@dataclass(frozen=True)
class RowOrder:
    variables: Names
    rows: Annotated[int, Between(1)]
    digest: str
    numbers: Names = ()
    """These count by their order, since no two rows may have the same."""


def row_order_of(dataset: Dataset, recipe: Recipe) -> RowOrder | None:
    if not recipe.saved_groups:
        return None
    used = [name for name in dict.fromkeys([*recipe.all_active, *variables_used(recipe)]) if name in dataset]
    chosen = (used or dataset.names)[:MOST_VARIABLES]
    numbers = tuple(name for name in chosen if dataset[name].kind == "numeric")
    order = RowOrder(tuple(name for name in chosen if name not in numbers), dataset.rows, "", numbers)
    return replace(order, digest=_digest(dataset, order))


def check_row_order(dataset: Dataset, recipe: Recipe, order: RowOrder | None) -> None:
    if order and (groups := recipe.saved_groups) and _digest(dataset, order) != order.digest:
        raise UserError(
            tr(
                "The people of {groups} are listed by row number, and these data are sorted or edited since. Use the "
                "original file, or open the project and choose Data > Replace the data. If the rows are still in the "
                "same order, delete [row_order] from the recipe.",
                groups=listing(groups),
            )
        )


def _digest(dataset: Dataset, order: RowOrder) -> str:
    """A hash of which rows answer alike. It survives another format, other labels, and rows added at the end."""
    digest = hashlib.sha256()
    for name in order.variables:
        _, firsts, codes = np.unique(dataset[name].codes[: order.rows], return_index=True, return_inverse=True)
        digest.update(firsts[codes].astype("<i8").tobytes())
    for name in order.numbers:
        ranks = np.unique(dataset[name].numbers()[: order.rows], return_inverse=True)[1]
        digest.update(ranks.astype("<i8").tobytes())
    return digest.hexdigest()[:8]
