"""A dataset that is made of several files, and keeps them so that it can be made again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mcadesk.data.dataset import Dataset
from mcadesk.study.recipe.keys import Names, Recipe


@dataclass(frozen=True)
class Parts:
    """The files as they were read, in the order of a recipe's `append` and `join`."""

    first: Dataset
    appended: tuple[Dataset, ...] = ()
    joined: tuple[Dataset, ...] = ()

    @property
    def stacked(self) -> tuple[Dataset, ...]:
        return (self.first, *self.appended)


@dataclass(frozen=True)
class KeyCounts:
    """How the rows of the data found their keys in another file."""

    matched: int
    unmatched: int
    """Rows whose key the other file lacks."""
    blank: int
    """Rows without a key."""
    shared: int
    """Matched keys that several rows of the data have."""
    unused: int
    """Rows of the other file that match no row."""
    repeated: int
    """Matched keys that several rows of the other file have."""
    conflicting: int
    """Of those, the keys whose rows disagree on an added variable."""


@dataclass(frozen=True)
class Account:
    """What was combined."""

    origins: Mapping[str, Names] = field(default_factory=dict)
    """For each variable, its name in the first file and in each appended one. Empty where a file lacks it."""
    added: tuple[Mapping[str, str], ...] = ()
    """For each joined file, its variables and the names that they took."""
    keys: tuple[KeyCounts, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Combined(Dataset):
    parts: Parts
    account: Account


def parts_of(dataset: Dataset) -> Parts:
    return dataset.parts if isinstance(dataset, Combined) else Parts(dataset)


def files_lacking(dataset: Dataset, name: str) -> int:
    """How many of the stacked files do not have the variable."""
    return dataset.account.origins.get(name, ()).count("") if isinstance(dataset, Combined) else 0


def with_sources(recipe: Recipe, source: Recipe) -> Recipe:
    """The recipe on the files that `source` reads."""
    keys = ("data", "import_options", "append", "files", "join")
    return replace(recipe, **{key: getattr(source, key) for key in keys})
