"""What was combined, in sentences."""

from collections.abc import Iterator

from mcadesk.data.dataset import Dataset
from mcadesk.errors import listing
from mcadesk.messages import tr, trn
from mcadesk.project.combining.appending import own_weights
from mcadesk.project.combining.combined import Combined, KeyCounts, files_lacking
from mcadesk.study.recipe.keys import Recipe, variables_used

MOST_NAMED = 12


def combination_sentences(dataset: Dataset, recipe: Recipe) -> list[str]:
    """For the method of a report. They name no variable that the analysis does not use."""
    if not isinstance(dataset, Combined):
        return []
    sentences = list(_appended(dataset, recipe)) if recipe.append else []
    for other, join, counts in zip(dataset.parts.joined, recipe.join, dataset.account.keys, strict=False):
        sentences.append(tr("Variables were added from {file} by {key}.", file=other.source, key=listing(join.key)))
        sentences += key_sentences(counts)
    return sentences


def key_sentences(counts: KeyCounts) -> list[str]:
    rows = counts.matched + counts.unmatched + counts.blank
    others = {
        trn(
            "{count:,} row has a key that the other file lacks, and gets missing values.",
            "{count:,} rows have a key that the other file lacks, and get missing values.",
            counts.unmatched,
        ): counts.unmatched,
        trn(
            "{count:,} row has no key, and gets missing values.",
            "{count:,} rows have no key, and get missing values.",
            counts.blank,
        ): counts.blank,
        trn(
            "{count:,} key is shared by several rows, which all get the same values.",
            "{count:,} keys are shared by several rows, which all get the same values.",
            counts.shared,
        ): counts.shared,
        trn(
            "{count:,} key is repeated in the other file.",
            "{count:,} keys are repeated in the other file.",
            counts.repeated,
        ): counts.repeated,
        trn(
            "The rows of {count:,} repeated key disagree, and the values in dispute are left missing.",
            "The rows of {count:,} repeated keys disagree, and the values in dispute are left missing.",
            counts.conflicting,
        ): counts.conflicting,
        trn(
            "{count:,} row of the other file matches none, and is not added.",
            "{count:,} rows of the other file match none, and are not added.",
            counts.unused,
        ): counts.unused,
    }
    matched = tr("Rows with a match: {matched:,} of {rows:,}.", matched=counts.matched, rows=rows)
    return [matched, *(sentence for sentence, count in others.items() if count)]


def _appended(dataset: Combined, recipe: Recipe) -> Iterator[str]:
    files, origins = dataset.parts.stacked, dataset.account.origins
    names = dataset[recipe.files.variable].categories
    sizes = [
        trn("{file} ({count:,} row)", "{file} ({count:,} rows)", file.rows, file=file.source or name)
        for file, name in zip(files, names, strict=True)
    ]
    yield tr("The rows of {files} were pooled.", files=listing(sizes, len(sizes), quote=False))
    used = [name for name in variables_used(recipe) if name in origins and name != recipe.weight]
    renamed = [" = ".join(dict.fromkeys(filter(None, origins[name]))) for name in used if len({*origins[name], ""}) > 2]
    if renamed:
        yield tr("Variables with other names were paired: {pairs}.", pairs=listing(renamed, MOST_NAMED, quote=False))
    yield tr("Answers were paired by their labels, or else by their codes.")
    if any(each.answers for each in recipe.append):
        yield tr("Some answers were paired by hand.")
    if absent := [name for name in used if files_lacking(dataset, name)]:
        yield trn(
            "{names} is not in every file, and counted as not asked where it is absent.",
            "{names} are not in every file, and counted as not asked where they are absent.",
            len(absent),
            names=listing(absent, MOST_NAMED),
        )
    if recipe.weight and recipe.weight == dataset.weight:
        weights = [
            tr("“{weight}” in {file}", weight=weight, file=name) if weight else tr("none in {file}", file=name)
            for weight, name in zip(own_weights(recipe), names, strict=True)
        ]
        if any(own_weights(recipe)):
            yield tr("Each file kept its own weight: {weights}.", weights=listing(weights, len(weights), quote=False))
        if recipe.files.equal_shares:
            yield tr("The weights were scaled to give the files equal shares.")
    if recipe.design.strata or recipe.design.units:
        yield tr("The strata and sampling units of each file were kept apart.")
