"""Combining the files that a written recipe names."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import tomli_w

from mcadesk.data.dataset import Dataset
from mcadesk.data.spelling import free_name
from mcadesk.data.weights import suggested_weight
from mcadesk.errors import UserError, listing
from mcadesk.messages import tr, trn
from mcadesk.progress import Progress, silent
from mcadesk.project.combining.answers import TELLING_COUNT
from mcadesk.project.combining.appending import pooled, with_next_file
from mcadesk.project.combining.building import combined, default_weight
from mcadesk.project.combining.combined import Combined, Parts, files_lacking
from mcadesk.project.combining.pairing import Pair, proposed_pairs, stated_pairs
from mcadesk.project.combining.telling import combination_sentences
from mcadesk.project.combining.wordings import is_worded
from mcadesk.project.recipe_file import WrittenRecipe
from mcadesk.study.recipe.combining import APART, Append, Files, Join
from mcadesk.study.recipe.keys import Recipe, variables_used

MOST_DOUBTS_TOLD = 12


def read_parts(
    first: Dataset, recipe: Recipe, given: Mapping[str, Dataset] | None = None, progress: Progress = silent
) -> Parts:
    """`given` holds the data that are no files, under the name that stands for each in the recipe."""
    from mcadesk.data.readers.reading import read_dataset

    def read(source: Append | Join) -> Dataset:
        return (given or {}).get(source.data) or read_dataset(Path(source.data), source.import_options, progress)

    return Parts(first, tuple(map(read, recipe.append)), tuple(map(read, recipe.join)))


def combined_as_written(parts: Parts, written: WrittenRecipe) -> tuple[Dataset, WrittenRecipe]:
    """The data, and the recipe with its weights settled. A doubtful pair that it may use is refused."""
    asked = written.analysis.recipe
    recipe = _settled(parts, written) if asked.append else asked
    dataset, pool = combined(parts, recipe)
    used = {*variables_used(recipe), *(name for each in recipe.join for name in each.key)}
    weights = {recipe.files.weight} - {None}
    doubts = [(file, p) for file, p in pool.doubts if p.old.name in used - weights or not written.states_active]
    if doubts:
        raise UserError(_refusal(doubts))
    assert isinstance(dataset, Combined)
    is_added = any(recipe.weight in each.values() for each in dataset.account.added)
    if not asked.append or (asked.files.weight is not None and "weight" in written.keys) or is_added:
        return dataset, replace(written, analysis=replace(written.analysis, recipe=recipe))
    found = suggested_weight(parts.first)
    is_found = found and found.name == recipe.files.weight and not written.keys & {"weight", "weight_kind"}
    kind = "survey" if recipe.files.equal_shares else found.kind if found and is_found else recipe.weight_kind
    recipe = replace(recipe, weight=dataset.weight or "", weight_kind=kind)
    return dataset, replace(written, analysis=replace(written.analysis, recipe=recipe), keys=written.keys | {"weight"})


def news_of(dataset: Dataset, recipe: Recipe) -> tuple[str, ...]:
    """What was combined, and what the recipe may have overlooked."""
    return (*combination_sentences(dataset, recipe), *_overlooked(dataset, recipe), *_unshared(dataset, recipe))


def _settled(parts: Parts, written: WrittenRecipe) -> Recipe:
    """Each file's weight follows the rule for a single file, unless the recipe names one."""
    recipe = written.analysis.recipe
    is_stated, files = "weight" in written.keys, recipe.files

    def suggests(file: Dataset) -> bool:
        return bool(recipe.weight) if is_stated else bool(file.weight) or not written.states_active

    if files.weight is None:
        found = suggested_weight(parts.first) if suggests(parts.first) and not is_stated else None
        name = found.name if found and recipe.role(found.name) == "unused" else ""
        files = replace(files, weight=recipe.weight if recipe.weight in parts.first else name)
        if recipe.weight and not any(recipe.weight in file for file in (*parts.stacked, *parts.joined)):
            _ = parts.first[recipe.weight]  # The error names the nearest variable.
    if files.variable == Files().variable:
        files = replace(files, variable=free_name(files.variable, {*parts.first.names, *recipe.derive}))
    appends = (
        replace(each, weight=default_weight(file, each, files.weight or recipe.weight))
        if each.weight is None and (files.weight or suggests(file))
        else replace(each, weight=each.weight or "")
        for each, file in zip(recipe.append, parts.appended, strict=True)
    )
    return replace(recipe, files=files, append=tuple(appends))


def _refusal(doubts: list[tuple[str, Pair]]) -> str:
    lines = [
        trn(
            "{count:,} pair of variables may not be the same question, and is never joined unseen:",
            "{count:,} pairs of variables may not be the same question, and are never joined unseen:",
            len(doubts),
        )
    ]
    for file, pair in doubts[:MOST_DOUBTS_TOLD]:
        old, new = (
            tr("“{name}” ({label})", name=v.name, label=v.label) if v.label and is_worded(v) else listing([v.name])
            for v in (pair.old, pair.new)
        )
        lines.append(tr("• {new} in {file} and {old}. {doubt}", new=new, file=file, old=old, doubt=pair.doubt))
    if len(doubts) > MOST_DOUBTS_TOLD:
        lines.append(tr("… and {count:,} more.", count=len(doubts) - MOST_DOUBTS_TOLD))
    pair = next((each for _, each in doubts if each.answers.clashes), doubts[0][1]).accepted()
    name = pair.new.name
    confirming = [f"variables = {_inline({name: pair.old.name})}"]
    confirming += [f"answers = {_inline({name: pair.answers.chosen})}"] if pair.answers.chosen else []
    lines += [tr("To confirm a pair, write it under its file's [[append]], like this:"), *confirming]
    lines += [tr("To keep two variables, or two answers, apart, give an empty name:")]
    lines += [f"variables = {_inline({name: APART})}"]
    return "\n".join([*lines, tr("Data > Append a file shows each pair with its answers.")])


def _inline(table: Mapping[str, str | Mapping[str, str]]) -> str:
    """As TOML writes a table on one line."""
    items = (
        tomli_w.dumps({key: item}).strip() if isinstance(item, str) else tomli_w.dumps({key: 0})[:-2] + _inline(item)
        for key, item in table.items()
    )
    return f"{{ {', '.join(items)} }}"


def _unshared(dataset: Dataset, recipe: Recipe) -> Iterator[str]:
    """The common answers to active questions that some file never gives, and may word in another way."""
    for name in recipe.active if recipe.append else ():
        if name in dataset and name != recipe.files.variable and not files_lacking(dataset, name):
            variable, files = dataset[name], dataset[recipe.files.variable]
            counts = np.zeros((len(files.values), len(variable.values) + 1))
            np.add.at(counts, (files.codes, variable.codes), 1)
            expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / dataset.rows
            lacking = np.flatnonzero(((counts == 0) & (expected >= TELLING_COUNT)).any(axis=0)[:-1]).tolist()
            if answers := [variable.categories[code] for code in lacking if code not in variable.declared_missing]:
                yield tr(
                    "“{name}” has answers that are not in every file: {answers}.", name=name, answers=listing(answers)
                )


def _overlooked(dataset: Dataset, recipe: Recipe) -> Iterator[str]:
    """The likely partners of the active questions that a file seems to lack."""
    absent = {name for name in recipe.all_active if files_lacking(dataset, name)}
    if not (absent and isinstance(dataset, Combined)):
        return
    pool = pooled(dataset.parts, recipe, 0)
    for position, (file, append) in enumerate(zip(dataset.parts.appended, recipe.append, strict=True)):
        pool = with_next_file(pool, dataset.parts, recipe, position - 1) if position else pool
        stated = stated_pairs(pool.dataset, file, append)
        for name, pair in proposed_pairs(pool.dataset, file, stated).items():
            if pair.old.name in absent and name not in stated and name not in append.variables:
                yield tr(
                    "“{new}” in {file} may be “{old}”. If so, pair them under [[append]]: variables = {pair}",
                    new=name,
                    file=file.source,
                    old=pair.old.name,
                    pair=_inline({name: pair.old.name}),
                )
