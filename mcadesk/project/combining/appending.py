"""Putting the rows of several files under one another."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.data.coding import by_number, objects
from mcadesk.data.dataset import Dataset, Variable, code_type
from mcadesk.data.spelling import distinct_names, free_name
from mcadesk.errors import UserError
from mcadesk.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from mcadesk.messages import tr
from mcadesk.progress import Progress, silent
from mcadesk.project.combining.combined import Parts
from mcadesk.project.combining.pairing import Pair, stated_pairs
from mcadesk.project.combining.stacking import padded, stacked
from mcadesk.study.recipe.keys import Names, Recipe

COMBINED_WEIGHT = "Combined weight"


@dataclass(frozen=True)
class Pool:
    """The variables of the files so far, without those that combining makes."""

    dataset: Dataset
    origins: dict[str, Names]
    doubts: tuple[tuple[str, Pair], ...] = ()
    """The pairs that were left apart, each with the name of its file."""


def file_names(parts: Parts, recipe: Recipe) -> list[str]:
    """The categories of the variable that tells the files apart."""
    given = (recipe.files.first, *(each.name for each in recipe.append))
    named = enumerate(zip(given, parts.stacked, strict=True), 1)
    return distinct_names(
        [name or PurePath(file.source).stem or f"Data frame {number}" for number, (name, file) in named]
    )


def pooled(parts: Parts, recipe: Recipe, upto: int | None = None, progress: Progress = silent) -> Pool:
    """The first file with the appended ones, or with the first `upto` of them. No doubtful pair is joined."""
    pool = Pool(parts.first, {name: (name,) for name in parts.first.names})
    for position in range(len(recipe.append))[:upto]:
        progress(position / len(recipe.append))
        pool = with_next_file(pool, parts, recipe, position)
    return pool


def with_next_file(pool: Pool, parts: Parts, recipe: Recipe, position: int) -> Pool:
    """`position` is its place among the appended files."""
    reserved = {recipe.files.variable, *recipe.derive, *(n for each in recipe.join for n in each.variables.values())}
    file, name = parts.appended[position], file_names(parts, recipe)[position + 1]
    pairs = stated_pairs(pool.dataset, file, recipe.append[position]).values()
    doubts = (*pool.doubts, *((file.source, pair) for pair in pairs if pair.doubt))
    sure = [pair for pair in pairs if not pair.doubt]
    return replace(_extended(pool, file, sure, name, reserved, position + 1), doubts=doubts)


def _extended(pool: Pool, file: Dataset, pairs: list[Pair], suffix: str, reserved: Collection[str], files: int) -> Pool:
    before, by_old, paired = pool.dataset, {pair.old.name: pair for pair in pairs}, {pair.new.name for pair in pairs}
    rows, columns = before.rows + file.rows, len(before.variables) + len(file.variables) - len(pairs)
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise UserError(tr("With {file}, the data would be too large. Import fewer columns.", file=file.source))
    variables, origins = [], {}
    for old in before:
        pair = by_old.get(old.name)
        variables.append(stacked(pair.answers, suffix) if pair else padded(old, 0, file.rows))
        origins[old.name] = (*pool.origins[old.name], pair.new.name if pair else "")
    for new in (each for each in file if each.name not in paired):
        name = new.name
        if name in origins or name in reserved:
            name = free_name(f"{name} ({suffix})", {*origins, *file.names, *reserved})
        variables.append(replace(padded(new, before.rows, 0), name=name))
        origins[name] = (*[""] * files, new.name)
    return Pool(replace(before, variables=tuple(variables), rows=rows), origins)


def file_variable(parts: Parts, recipe: Recipe) -> Variable:
    names = file_names(parts, recipe)
    codes = np.repeat(np.arange(len(names), dtype=code_type(len(names))), [file.rows for file in parts.stacked])
    return Variable(recipe.files.variable, codes, objects(names))


def own_weights(recipe: Recipe) -> Names:
    return tuple(name or "" for name in (recipe.files.weight, *(each.weight for each in recipe.append)))


def weights_of(file: Dataset, name: str) -> Floats:
    return file[name].numbers() if name else np.ones(file.rows)


def weight_variable(parts: Parts, recipe: Recipe, pool: Pool) -> Variable | None:
    """Each file's own weight, which is 1 in a file that has none. It is a new variable unless one already holds it."""
    names, is_shared_out = own_weights(recipe), recipe.files.equal_shares
    if not (any(names) or is_shared_out):
        return None
    if not is_shared_out and pool.origins.get(names[0]) == names:
        return pool.dataset[names[0]]
    weights = [weights_of(file, name) for file, name in zip(parts.stacked, names, strict=True)]
    numbers = np.concatenate(_in_equal_shares(weights, parts.stacked) if is_shared_out else weights)
    codes, values = by_number(np.arange(len(numbers)), numbers)
    return Variable(free_name(COMBINED_WEIGHT, pool.origins), codes, values, "numeric")


def _in_equal_shares(weights: Sequence[Floats], files: Sequence[Dataset]) -> list[Floats]:
    totals = [float(np.nansum(each)) for each in weights]
    for total, file in zip(totals, files, strict=True):
        if not total > 0:
            raise UserError(tr("The weights of {file} add up to nothing. Choose another weight.", file=file.source))
    share = sum(map(len, weights)) / len(weights)
    return [each * share / total for each, total in zip(weights, totals, strict=True)]
