"""What the role panel lists: roles, their variables, and each variable's categories. No Qt here."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from mcadesk.core.arrays import Floats, ratio
from mcadesk.gui.dialogs.role_names import ROLES
from mcadesk.limits import MAX_CATEGORIES
from mcadesk.study.methods.base import Capability
from mcadesk.study.methods.registry import column_variables, provides
from mcadesk.study.pipeline.active_table import passive_categories
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.roles import reason_left_out
from mcadesk.study.recipe.keys import Names, Role


@dataclass(eq=False)
class RoleNode:
    row: int
    role: Role
    children: list["VariableNode"] = field(default_factory=list)
    total: int = 0
    """Also those that the search hides."""
    parent = None

    @property
    def key(self) -> tuple:
        return (None, self.role)


@dataclass(eq=False)
class VariableNode:
    row: int
    parent: RoleNode
    name: str
    prepared: Prepared
    weights: Floats

    @property
    def key(self) -> tuple:
        return (self.name,)

    @cached_property
    def label(self) -> str:
        return (
            self.prepared.recode(self.name).label
            or self.prepared.entry(self.name).short
            or self.prepared.wording(self.name)
        )

    @property
    def question(self) -> str:
        """The file's label, in full."""
        return self.prepared.dataset[self.name].label if self.name in self.prepared.dataset else ""

    @cached_property
    def unfolds(self) -> bool:
        if self.parent.role in ("quantitative", "weight"):
            return False
        return len(self.prepared.variable(self.name).values) <= MAX_CATEGORIES

    @cached_property
    def remark(self) -> str:
        """Why it is left out, or what else the recipe says of it."""
        recipe = self.prepared.recipe
        if self.parent.role == "unused":
            return reason_left_out(self.prepared, self.name)
        if self.parent.role == "weight":
            return "counts of cases" if recipe.weight_kind == "counts" else "survey weight"
        if self.parent.role == "active" and provides(recipe, Capability.CROSS_TABLE):
            return "columns" if self.name in column_variables(recipe) else "rows"
        weight = recipe.variable_weights.get(self.name) if self.parent.role == "active" else None
        return " ".join(filter(None, [f"× {weight:.3g}" if weight else "", recipe.heading(self.name)]))

    @cached_property
    def children(self) -> list["CategoryNode"]:
        if not self.unfolds:
            return []
        factor = self.prepared.factor(self.name)
        counted = self.weights if self.prepared.recipe.weight_kind == "counts" else self.weights > 0
        counts = np.bincount(factor.codes, counted, factor.size)
        shares = ratio(np.bincount(factor.codes, self.weights, factor.size), self.weights.sum(), 0.0)
        passive = passive_categories(self.prepared, factor)
        return [
            CategoryNode(k, self, name, factor.members[k], counts[k], shares[k], bool(passive[k]))
            for k, name in enumerate(factor.categories)
        ]


@dataclass(eq=False)
class CategoryNode:
    row: int
    parent: VariableNode
    name: str
    answers: Names
    count: float
    share: float
    passive: bool
    children = ()

    @property
    def key(self) -> tuple:
        return (self.parent.name, self.name)

    @property
    def can_be_passive(self) -> bool:
        return self.parent.parent.role == "active"


Node = RoleNode | VariableNode | CategoryNode


def role_tree(prepared: Prepared, weights: Floats, search: str) -> list[RoleNode]:
    """The roles with their variables. Every word of the search must be in a variable's name, label or heading."""
    recipe, words = prepared.recipe, search.casefold().split()
    roles = {role: RoleNode(row, role) for row, role in enumerate(ROLES)}
    role_of: dict[str, Role] = {
        name: role for role in ROLES if role not in ("weight", "unused") for name in getattr(recipe, role)
    }
    role_of[recipe.weight] = "weight"
    for name in prepared.names:
        parent = roles[role_of.get(name, "unused")]
        parent.total += 1
        node = VariableNode(len(parent.children), parent, name, prepared, weights)
        if not words or all(
            word in f"{name} {node.label} {node.question} {recipe.heading(name)}".casefold() for word in words
        ):
            parent.children.append(node)
    return list(roles.values())
