"""The recipe's definitions of derived variables, and the conditions on rows that some are made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from mcadesk.study.recipe.naming import Naming

AnySource = Annotated[str, Naming("variable", "source")]
CategoricalSource = Annotated[str, Naming("categorical", "source")]
NumericSource = Annotated[str, Naming("numeric", "source")]
ChosenAnswers = Annotated[tuple[str, ...], Naming("answers", "source")]
Bound = Annotated[float | None, Naming("numeric", "source")]


@dataclass(frozen=True)
class Range:
    """Both ends are included."""

    min: Bound = None
    max: Bound = None


Conditions = Mapping[AnySource, ChosenAnswers | Range]
"""For each variable, the answers (as in the file, before any merge) or the range that a row must have."""


@dataclass(frozen=True)
class Cut:
    """Classes of a numeric variable. A value equal to a break goes in the class above it."""

    source: NumericSource
    breaks: tuple[float, ...]
    kind: Literal["cut"] = "cut"


@dataclass(frozen=True)
class Cross:
    sources: tuple[CategoricalSource, CategoricalSource]
    kind: Literal["cross"] = "cross"


@dataclass(frozen=True)
class Count:
    """How many of the variables have one of the answers listed for them."""

    answers: Mapping[AnySource, ChosenAnswers]
    kind: Literal["count"] = "count"


@dataclass(frozen=True)
class Ticked:
    """Whether one option is among those that a checkbox column lists."""

    source: AnySource
    option: str
    separator: str = ";"
    kind: Literal["ticked"] = "ticked"
    any_case: bool = False


@dataclass(frozen=True)
class Gathered:
    """One question from a column for each of its answers. A row that fills several is missing."""

    answers: Mapping[AnySource, str]
    """Each column, and the answer that it stands for."""
    kind: Literal["gathered"] = "gathered"


@dataclass(frozen=True)
class Groups:
    """Rows, counted from 1, picked on a map or gathered by a clustering."""

    rows: Mapping[str, tuple[int, ...]]
    others: str = ""
    """The category of all other rows; without it they are missing."""
    kind: Literal["groups"] = "groups"


@dataclass(frozen=True)
class Regrouped:
    """A variable recoded into a new one. The answers that are not merged stay as they are."""

    source: AnySource
    merge: Mapping[str, Annotated[tuple[str, ...], Naming("answers", "source", ("source",))]] = field(
        default_factory=dict
    )
    order: tuple[str, ...] = ()
    kind: Literal["recode"] = "recode"


@dataclass(frozen=True)
class Rule:
    category: str
    when: Conditions
    """A row must meet them all."""


@dataclass(frozen=True)
class Rules:
    """Each row gets the category of the first rule that it meets."""

    rules: tuple[Rule, ...]
    otherwise: str = ""
    """The category of the rows whose answers rule out every rule. Any other row that meets none is missing."""
    kind: Literal["rules"] = "rules"


Derivation = Cut | Cross | Count | Ticked | Gathered | Groups | Regrouped | Rules
