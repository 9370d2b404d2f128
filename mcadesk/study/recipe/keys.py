"""Everything that decides the numbers, as one immutable value. Variables and categories go by name.

A field's annotation declares what it names (see `Naming`) and its `Trait`s.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import Annotated, Literal

from mcadesk.codebook.entries import Codebook
from mcadesk.data.options import ImportOptions
from mcadesk.messages import keyed
from mcadesk.study.recipe.combining import Append, Files, Join
from mcadesk.study.recipe.derivations import AnySource, Conditions, Derivation, Groups
from mcadesk.study.recipe.naming import Mention, Naming, mentions
from mcadesk.study.recipe.schema import Between, FilePath, Key, key_of

MISSING: str = keyed("(missing)")
CLUSTERS = "(clusters)"
"""Stands for the current partition wherever a variable may be named in a figure or a test."""

Role = Literal["active", "supplementary", "quantitative", "weight", "unused"]
Missing = Literal["auto", "passive", "neutral", "category", "exclude", "impute"]
ConditionKey = Literal["filter", "supplementary_individuals", "subcloud"]
Names = tuple[str, ...]
CategoryKey = tuple[str, str]
"""A variable's name and one of its categories."""

Described = Annotated[str, Naming("variable")]
Tested = Annotated[str, Naming("categorical", "test", besides=CLUSTERS)]
Crossed = Annotated[str, Naming("categorical", "test")]
CategoricalRole = Annotated[str, Naming("categorical", "role")]
NumericRole = Annotated[str, Naming("numeric", "role")]
DesignRole = Annotated[str, Naming("variable", "source")]
"""A region may be both a stratum and a supplementary variable."""
Categories = Annotated[Names, Naming("categories")]
CategoryLists = Mapping[Annotated[str, Naming("categorical")], Categories]


class Trait(Enum):
    CLOUD = auto()
    """Two recipes that agree on all such keys have the same cloud, before any class is taken from it."""
    BASIC = auto()
    """A written recipe with only such keys cannot mean to keep `Yes` apart from `yes`."""


@dataclass(frozen=True)
class Recode:
    merge: Mapping[str, Annotated[Names, Naming("answers")]] = field(default_factory=dict)
    """A new category and the answers of the file that it gathers. With one answer, this renames it."""
    order: Categories = ()
    label: str = ""
    """The variable's name on maps."""
    labels: Mapping[Annotated[str, Naming("categories")], str] = field(default_factory=dict)
    """The categories' names on maps."""


@dataclass(frozen=True)
class AxisName:
    axis: Annotated[int, Between(1)]
    name: str = ""
    negative: str = ""
    positive: str = ""
    made_by: tuple[CategoryKey, ...] = ()
    """The categories that contributed most when it was named. A check uses them to tell whether the names still fit."""


@dataclass(frozen=True)
class Bootstrap:
    kind: Literal["partial", "total1", "total2", "total3"] = "total2"
    replicates: Annotated[int, Between(10, 100_000)] = 1000
    seed: Annotated[int, Between(0, 2**31 - 1)] = 1


@dataclass(frozen=True)
class SamplingDesign:
    """Strata and units, or else replicate weights. It changes tests and regions, and no coordinate."""

    strata: DesignRole = ""
    units: DesignRole = ""
    replicate_weights: tuple[DesignRole, ...] = ()
    replicate_kind: Literal["bootstrap", "jackknife", "brr", "fay"] = "bootstrap"
    replicate_scale: Annotated[float, Between(1e-9, 1e9)] | None = None
    """What multiplies the sum of squared departures. By default it follows from the kind; Fay's has no default."""

    def __bool__(self) -> bool:
        return bool(self.strata or self.units or self.replicate_weights)


@dataclass(frozen=True)
class Constraint:
    """Those of its variables that have the numeric role count as numbers, and the others as classes."""

    variables: tuple[AnySource, ...] = ()
    kind: Literal["explained", "removed"] = "explained"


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
    """Tests whether each category is atypical of the cloud or, with `against`, differs from each of those."""

    variable: Tested
    categories: Annotated[Names, Naming("categories", "test", ("variable",), CLUSTERS)] = ()
    """By default, all."""
    against: Annotated[Names, Naming("categories", "test", ("against_variable", "variable"), CLUSTERS)] = ()
    """By default none; or all, if `against_variable` is given."""
    against_variable: Tested = ""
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
class Repetition:
    variable: Crossed
    kind: Literal["separate", "class"] = "separate"


@dataclass(frozen=True)
class Waves:
    """Mean points are followed over the categories of `variable`, for everyone or for each of the `groups`."""

    variable: Crossed
    groups: Crossed = ""


@dataclass(frozen=True)
class Discrimination:
    variable: Tested
    axes: Annotated[int, Between(1)] | None = None
    """By default, all that the tables list."""
    priors: Literal["proportional", "equal"] = "proportional"
    folds: Annotated[int, Between(2, 100)] = 10
    seed: Annotated[int, Between(0, 2**31 - 1)] = 1


@dataclass(frozen=True)
class Recipe:
    data: Annotated[FilePath, Trait.BASIC] = ""
    import_options: Annotated[ImportOptions, Trait.BASIC] = field(
        default_factory=ImportOptions, metadata={"key": "import"}
    )
    append: Annotated[tuple[Append, ...], Trait.BASIC] = ()
    files: Annotated[Files, Trait.BASIC] = field(default_factory=Files)
    join: Annotated[tuple[Join, ...], Trait.BASIC] = ()

    codebook: Annotated[Codebook, Trait.CLOUD] = field(default_factory=Codebook)
    """The analyses of a project share it."""
    derive: Mapping[Described, Derivation] = field(default_factory=dict)
    recode: Annotated[Mapping[Described, Recode], Trait.CLOUD] = field(default_factory=dict)
    headings: Mapping[str, tuple[Described, ...]] = field(default_factory=dict)

    filter: Annotated[Conditions, Trait.CLOUD] = field(default_factory=dict)
    supplementary_individuals: Annotated[Conditions, Trait.CLOUD] = field(default_factory=dict)
    subcloud: Conditions = field(default_factory=dict)
    match_any: tuple[ConditionKey, ...] = ()
    """The keys under which one condition is enough. Under the others, a row must meet them all."""
    weight: Annotated[str, Naming("variable", "role"), Trait.CLOUD, Trait.BASIC] = ""
    weight_kind: Annotated[Literal["survey", "counts"], Trait.BASIC] = "survey"
    design: Annotated[SamplingDesign, Trait.BASIC] = SamplingDesign()
    method: Annotated[Key, Trait.CLOUD, Trait.BASIC] = "mca"
    axes: Annotated[int, Between(1), Trait.BASIC] = 5
    """How many the tables list."""
    interpreted: Annotated[Annotated[int, Between(1)] | None, Trait.BASIC] = None
    """How many are read, reported, clustered and tested. By default, the suggested number."""
    active: Annotated[tuple[CategoricalRole, ...], Trait.CLOUD, Trait.BASIC] = ()
    active_numeric: Annotated[tuple[NumericRole, ...], Trait.CLOUD, Trait.BASIC] = ()
    constraint: Annotated[Constraint, Trait.CLOUD, Trait.BASIC] = Constraint()
    columns: tuple[Described, ...] = ()
    """In a cross-table, the active variables that form the columns; by default the last one."""
    supplementary: Annotated[tuple[CategoricalRole, ...], Trait.BASIC] = ()
    quantitative: Annotated[tuple[NumericRole, ...], Trait.BASIC] = ()
    missing: Annotated[Missing, Trait.CLOUD, Trait.BASIC] = "auto"
    impute_axes: Annotated[Annotated[int, Between(0)] | None, Trait.CLOUD, Trait.BASIC] = None
    """By default, the number that predicts hidden answers best."""
    most_missing: Annotated[Annotated[int, Between(0)] | None, Trait.CLOUD, Trait.BASIC] = None
    """Rows with more unanswered active questions than this are left out."""
    passive: Annotated[CategoryLists, Trait.CLOUD] = field(default_factory=dict)
    kept_active: Annotated[CategoryLists, Trait.CLOUD] = field(default_factory=dict)
    """Non-response that stays active whatever `missing` says."""
    variable_weights: Annotated[Mapping[Described, Annotated[float, Between(1e-6, 1e6)]], Trait.CLOUD] = field(
        default_factory=dict
    )
    threshold: Literal["1/Q", "mean"] = "1/Q"

    flip: tuple[Annotated[int, Between(1)], ...] = ()
    axis_names: tuple[AxisName, ...] = ()
    crossed_factors: tuple[tuple[Crossed, Crossed], ...] = ()

    bootstrap: Bootstrap | None = None
    clustering: Clustering | None = None
    tests: tuple[GroupTest, ...] = ()
    discrimination: Discrimination | None = None
    repeat: Repetition | None = None
    waves: Waves | None = None
    dismissed: Names = ()
    """The keys of the findings that the user has dismissed."""

    @classmethod
    def keys_with(cls, trait: Trait) -> dict[str, str]:
        """The fields that have this trait, each with its key in a written recipe."""
        return {f.name: key_of(f) for f in fields(cls) if trait in getattr(f.type, "__metadata__", ())}

    def has_cloud_of(self, other: "Recipe") -> bool:
        return all(getattr(self, key) == getattr(other, key) for key in self.keys_with(Trait.CLOUD))

    @property
    def non_response_is_passive(self) -> bool:
        """Also true of a neutral or imputed gap, which has no dimension of its own either."""
        return self.missing not in ("category", "exclude")

    @property
    def all_active(self) -> Names:
        return (*self.active, *self.active_numeric)

    @property
    def shaping(self) -> Names:
        """The variables from which the axes are made."""
        return (*self.all_active, *self.constraint.variables)

    @property
    def has_survey_weights(self) -> bool:
        return bool(self.weight) and self.weight_kind != "counts"

    @property
    def all_numeric(self) -> Names:
        return (*self.active_numeric, *self.quantitative)

    @property
    def has_variable_weights(self) -> bool:
        return any(self.variable_weights.get(name, 1) != 1 for name in self.all_active)

    def role(self, variable: str) -> Role:
        if variable == self.weight:
            return "weight"
        if variable in self.all_active:
            return "active"
        if variable in self.supplementary:
            return "supplementary"
        return "quantitative" if variable in self.quantitative else "unused"

    def is_from_axes(self, variable: str) -> bool:
        """Whether it is a group drawn on a map or cut from a tree, whose link with the axes explains nothing."""
        return isinstance(self.derive.get(variable), Groups)

    @property
    def saved_groups(self) -> list[str]:
        return [name for name in self.derive if self.is_from_axes(name)]

    def name_of_all(self) -> str:
        """The heading, or else the battery, of every active variable. “Cinema (+9)” and “q1 – q9” are no names."""
        names = {self.heading(n) or getattr(self.codebook.battery_of(n), "name", "") for n in self.all_active}
        return name if len(names) == 1 and not re.search(r"\(\+\d+\)|^\S+ – \S+$", name := names.pop()) else ""

    def heading(self, variable: str) -> str:
        return next((heading for heading, members in self.headings.items() if variable in members), "")

    def axis_name(self, axis: int) -> AxisName:
        return next((name for name in self.axis_names if name.axis == axis), AxisName(axis))


def uses_of(recipe: Recipe, also: Iterable[str] = ()) -> list[Mention]:
    """The mentions of what the analysis reads, with the sources of the derived variables among them or in `also`."""
    uses = [mention for mention in mentions(recipe) if mention.use != "setting" and mention.key != "derive"]
    used = {*also, *(mention.variable for mention in uses)}
    # A variable is derived from earlier ones only, so one pass backwards reaches every source.
    for name, derivation in reversed(list(recipe.derive.items())):
        if name in used:
            uses += (sources := mentions(derivation))
            used.update(source.variable for source in sources)
    return uses


def variables_used(recipe: Recipe) -> Names:
    """Every variable that the analysis reads, directly or through a derived one."""
    return tuple(dict.fromkeys(mention.variable for mention in uses_of(recipe)))
