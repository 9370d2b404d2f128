"""The keys that combine files, without the pairs and the added variables that an analysis does not use."""

from collections.abc import Callable, Collection
from dataclasses import replace

from mcadesk.data.dataset import Dataset
from mcadesk.data.options import ImportOptions
from mcadesk.project.combining.combined import Combined
from mcadesk.study.recipe.combining import APART, Append, Join
from mcadesk.study.recipe.keys import Recipe

Trim = Callable[[ImportOptions, Dataset, Collection[str]], ImportOptions]


def read_to_combine(recipe: Recipe) -> set[str]:
    """The variables that combining itself reads."""
    return {*filter(None, [recipe.files.weight]), *(name for each in recipe.join for name in each.key)}


def trimmed_files(recipe: Recipe, dataset: Dataset, used: Collection[str], trim: Trim) -> Recipe:
    """The used variables come out the same, under the same names. `trim` does as much for a file's import options."""
    if not isinstance(dataset, Combined):
        return recipe
    origins = {name: own for name, own in dataset.account.origins.items() if name in used}

    def append(position: int, each: Append, file: Dataset) -> Append:
        own = {names[position]: name for name, names in origins.items() if names[position]}
        paired = {new: old for new, old in own.items() if any(origins[old][:position])}
        apart = [new for new, name in own.items() if new not in paired and new != name]
        apart += [name for name, names in origins.items() if name in file and not names[position] and name not in own]
        listed = {new: old for new, old in paired.items() if new in each.variables}
        return replace(
            each,
            variables=listed | dict.fromkeys(apart, APART),
            answers={name: pairs for name, pairs in each.answers.items() if name in paired},
            import_options=trim(each.import_options, file, {*own, each.weight or ""}),
        )

    def join(each: Join, file: Dataset, added: dict[str, str]) -> Join:
        options = trim(each.import_options, file, {*added, *(each.its_key or each.key)})
        return replace(each, variables=added, import_options=options)

    added = [{own: name for own, name in each.items() if name in used} for each in dataset.account.added]
    appends = map(append, range(1, len(recipe.append) + 1), recipe.append, dataset.parts.appended)
    return replace(recipe, append=tuple(appends), join=tuple(map(join, recipe.join, dataset.parts.joined, added)))
