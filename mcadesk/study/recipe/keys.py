"""Everything that decides the numbers, as one immutable value. Variables and categories go by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from mcadesk.data.options import ImportOptions
from mcadesk.study.recipe.schema import Between, FilePath, Key

MISSING = "(missing)"
CLUSTERS = "(clusters)"
"""Stands for the current partition wherever a variable may be named in a figure or a test."""

Role = Literal["active", "supplementary", "quantitative", "weight", "unused"]
Names = tuple[str, ...]
CategoryKey = tuple[str, str]
"""A variable's name and one of its categories."""


@dataclass(frozen=True)
class Range:
    """Both ends are included."""

    min: float | None = None
    max: float | None = None


Conditions = Mapping[str, Names | Range]
"""For each variable, the answers (as in the file, before any merge) or the range that a row must have."""
ConditionKey = Literal["filter", "supplementary_individuals", "subcloud"]


@dataclass(frozen=True)
class Recode:
    merge: Mapping[str, Names] = field(default_factory=dict)
    """A new category and the answers of the file that it gathers. With one answer, this renames it."""
    order: Names = ()
    label: str = ""
    """The variable's name on maps."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The categories' names on maps."""


@dataclass(frozen=True)
class Cut:
    """Classes of a numeric variable. A value equal to a break goes in the class above it."""

    source: str
    breaks: tuple[float, ...]
    kind: Literal["cut"] = "cut"


@dataclass(frozen=True)
class Cross:
    sources: tuple[str, str]
    kind: Literal["cross"] = "cross"


@dataclass(frozen=True)
class Count:
    """How many of the variables have one of the answers listed for them."""

    answers: Mapping[str, Names]
    kind: Literal["count"] = "count"


@dataclass(frozen=True)
class Ticked:
    """Whether one option is among those that a checkbox column lists."""

    source: str
    option: str
    separator: str = ";"
    kind: Literal["ticked"] = "ticked"


@dataclass(frozen=True)
class Groups:
    """Rows, counted from 1, picked on a map or gathered by a clustering."""

    rows: Mapping[str, tuple[int, ...]]
    others: str = ""
    """The category of all other rows; without it they are missing."""
    kind: Literal["groups"] = "groups"


Derivation = Cut | Cross | Count | Ticked | Groups


@dataclass(frozen=True)
class AxisName:
    axis: Annotated[int, Between(1)]
    name: str = ""
    negative: str = ""
    positive: str = ""
    made_by: tuple[CategoryKey, ...] = ()
    """The categories that contributed most when it was named, by which a check tells whether the names still fit."""


@dataclass(frozen=True)
class Bootstrap:
    kind: Literal["partial", "total1", "total2", "total3"] = "total2"
    replicates: Annotated[int, Between(10, 100_000)] = 1000
    seed: Annotated[int, Between(0, 2**31 - 1)] = 1


@dataclass(frozen=True)
class Clustering:
    axes: Annotated[int, Between(1)] | None = None
    """By default, the interpreted axes."""
    clusters: Annotated[int, Between(2, 50)] | None = None
    """By default, the suggested number."""
    consolidate: bool = False
    names: Names = ()
    named_shares: tuple[float, ...] = ()
    """The clusters' shares when they were named. The names do not pass to a partition with other shares."""


@dataclass(frozen=True)
class GroupTest:
    """Is each category atypical of the cloud? With `against`: does each differ from each of those?"""

    variable: str
    categories: Names = ()
    """By default, all."""
    against: Names = ()
    """By default none; or all, if `against_variable` is given."""
    against_variable: str = ""
    """By default, the same variable."""
    reference: Literal["cloud", "groups"] = "cloud"
    """Whether two groups are compared within the whole cloud or on their own."""
    axes: tuple[Annotated[int, Between(1)], ...] = ()
    """By default, the interpreted axes."""
    permutations: Annotated[int, Between(0, 1_000_000)] = 2000
    seed: Annotated[int, Between(0, 2**31 - 1)] = 1

    @property
    def compares(self) -> bool:
        return bool(self.against or self.against_variable)


@dataclass(frozen=True)
class Discrimination:
    variable: str
    axes: Annotated[int, Between(1)] | None = None
    """By default, all that the tables list."""
    priors: Literal["proportional", "equal"] = "proportional"
    folds: Annotated[int, Between(2, 100)] = 10
    seed: Annotated[int, Between(0, 2**31 - 1)] = 1


@dataclass(frozen=True)
class Recipe:
    data: FilePath = ""
    import_options: ImportOptions = field(default_factory=ImportOptions, metadata={"key": "import"})

    derive: Mapping[str, Derivation] = field(default_factory=dict)
    recode: Mapping[str, Recode] = field(default_factory=dict)
    headings: Mapping[str, Names] = field(default_factory=dict)

    filter: Conditions = field(default_factory=dict)
    supplementary_individuals: Conditions = field(default_factory=dict)
    subcloud: Conditions = field(default_factory=dict)
    match_any: tuple[ConditionKey, ...] = ()
    """Where one condition is enough. Elsewhere a row must meet them all."""
    weight: str = ""
    weight_kind: Literal["survey", "counts"] = "survey"

    method: Key = "mca"
    axes: Annotated[int, Between(1)] = 5
    """How many the tables list."""
    interpreted: Annotated[int, Between(1)] | None = None
    """How many are read, reported, clustered and tested. By default, the suggested number."""
    active: Names = ()
    columns: Names = ()
    """In a cross-table, the active variables that form the columns; by default the last one."""
    supplementary: Names = ()
    quantitative: Names = ()
    missing: Literal["auto", "passive", "neutral", "category", "exclude"] = "auto"
    most_missing: Annotated[int, Between(0)] | None = None
    """Rows with more unanswered active questions than this are left out."""
    passive: Mapping[str, Names] = field(default_factory=dict)
    kept_active: Mapping[str, Names] = field(default_factory=dict)
    """Non-response that stays active whatever `missing` says."""
    variable_weights: Mapping[str, Annotated[float, Between(1e-6, 1e6)]] = field(default_factory=dict)
    threshold: Literal["1/Q", "mean"] = "1/Q"

    flip: tuple[Annotated[int, Between(1)], ...] = ()
    axis_names: tuple[AxisName, ...] = ()
    crossed_factors: tuple[tuple[str, str], ...] = ()

    bootstrap: Bootstrap | None = None
    clustering: Clustering | None = None
    tests: tuple[GroupTest, ...] = ()
    discrimination: Discrimination | None = None

    @property
    def non_response_is_passive(self) -> bool:
        """A neutral gap, like a passive one, has no dimension of its own."""
        return self.missing in ("auto", "passive", "neutral")

    def role(self, variable: str) -> Role:
        if variable == self.weight:
            return "weight"
        if variable in self.active:
            return "active"
        if variable in self.supplementary:
            return "supplementary"
        return "quantitative" if variable in self.quantitative else "unused"

    def is_from_axes(self, variable: str) -> bool:
        """Groups were drawn on a map or cut from a tree, so their link with the axes explains nothing."""
        return isinstance(self.derive.get(variable), Groups)

    def heading(self, variable: str) -> str:
        return next((heading for heading, members in self.headings.items() if variable in members), "")

    def axis_name(self, axis: int) -> AxisName:
        return next((name for name in self.axis_names if name.axis == axis), AxisName(axis))
