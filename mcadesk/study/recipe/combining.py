"""The recipe keys that combine other files with the first. The analyses of a project share them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mcadesk.data.options import ImportOptions
from mcadesk.study.recipe.schema import FilePath

APART = ""
"""In place of a partner: the variable or the answer is joined with none."""


@dataclass(frozen=True)
class Append:
    """A file whose rows go under those of the first."""

    data: FilePath
    import_options: ImportOptions = field(default_factory=ImportOptions, metadata={"key": "import"})
    name: str = ""
    """Its category in the variable that tells the files apart. By default, from the file's name."""
    variables: Mapping[str, str] = field(default_factory=dict)
    """This file's name, and the name in the files before it. Equal names match by themselves unless in doubt."""
    answers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For a variable of this file: its answer, and the answer in the files before it."""
    weight: str | None = None
    """Its own weight, or empty for none. By default, the partner of the first file's, or else the one it suggests."""


@dataclass(frozen=True)
class Files:
    """What concerns the first file and the appended ones together."""

    variable: str = "File"
    """The new variable that says which file a row came from."""
    first: str = ""
    """The first file's category in it."""
    weight: str | None = None
    """The first file's own weight. By default it is the recipe's `weight`, which then stands for each file's own."""
    equal_shares: bool = False


@dataclass(frozen=True)
class Join:
    """A file whose variables are added to the rows that have the same key."""

    data: FilePath
    key: tuple[str, ...]
    its_key: tuple[str, ...] = ()
    """The key's names in this file, if they differ."""
    import_options: ImportOptions = field(default_factory=ImportOptions, metadata={"key": "import"})
    variables: Mapping[str, str] = field(default_factory=dict)
    """Those to add, each with the name that it takes. By default, all."""
