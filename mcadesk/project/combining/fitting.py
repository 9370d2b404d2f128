"""Keeping a combination going when one of its files has changed or gone."""

from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Ints
from mcadesk.errors import listing
from mcadesk.messages import tr
from mcadesk.project.combining.answers import answers_in
from mcadesk.project.combining.appending import pooled, with_next_file
from mcadesk.project.combining.combined import Parts
from mcadesk.study.recipe.combining import APART, Files
from mcadesk.study.recipe.keys import Recipe


def fitted(parts: Parts, recipe: Recipe) -> tuple[Parts, Recipe, list[str]]:
    """Without the pairs and the keys that name what the files no longer have, and sentences that say so."""
    news, so_far = [], pooled(parts, recipe, 0)
    for position, (file, append) in enumerate(zip(parts.appended, recipe.append, strict=True)):
        so_far = with_next_file(so_far, parts, recipe, position - 1) if position else so_far
        pool = so_far.dataset
        variables = {new: old for new, old in append.variables.items() if new in file and (old == APART or old in pool)}
        if lost := [new for new in append.variables if new in file and new not in variables]:
            news.append(tr("No longer paired, in {file}: {names}.", file=file.source, names=listing(lost, 12)))
        answers = {}
        for name, pairs in append.answers.items():
            if name in file and (old := variables.get(name, name)) in pool:
                known, own = {APART, *(answer.name for answer in answers_in(pool[old]))}, set(file[name].categories)
                answers[name] = {new: old for new, old in pairs.items() if new in own and old in known}
        append = replace(append, variables=variables, answers={name: pairs for name, pairs in answers.items() if pairs})
        recipe = replace(recipe, append=(*recipe.append[:position], append, *recipe.append[position + 1 :]))
    names = {*pooled(parts, recipe).origins, *[recipe.files.variable] * bool(recipe.append)} if recipe.join else set()
    joins = []
    for file, join in zip(parts.joined, recipe.join, strict=True):
        if names.issuperset(join.key):
            joins.append((file, join))
            names.update(join.variables.values() or file.names)
        else:
            news.append(
                tr("The variables of {file} are gone with their key {key}.", file=file.source, key=listing(join.key))
            )
    recipe = replace(recipe, join=tuple(join for _, join in joins), files=recipe.files if recipe.append else Files())
    return replace(parts, joined=tuple(file for file, _ in joins)), recipe, news


def moved_rows(before: Parts, after: Parts, first_rows: Ints) -> Ints:
    """For each earlier row, its number now, or 0. `first_rows` says so for the first file."""
    starts = np.cumsum([file.rows for file in after.stacked]).tolist()
    rows = [first_rows]
    for file in before.appended:
        start = next((at for at, other in zip(starts, after.appended, strict=False) if other is file), None)
        rows.append(np.zeros(file.rows, dtype=int) if start is None else np.arange(file.rows) + start + 1)
    return np.concatenate(rows)
