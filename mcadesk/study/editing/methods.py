"""Changing the method. Whatever the new one has no use for is dropped, and roles move to where it can use them."""

from collections.abc import Sequence
from dataclasses import replace

from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.study.editing import edits
from mcadesk.study.methods.base import Capability
from mcadesk.study.methods.registry import METHODS, method_of, provides, providing
from mcadesk.study.pipeline.derive import can_be_cut
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import Constraint, Names, Recipe

JOINT_AXES = 2


def set_method(recipe: Recipe, key: str) -> Recipe:
    if key == recipe.method:
        return recipe
    has = METHODS[key].provides
    changed = replace(recipe, method=key, constraint=Constraint(), flip=(), axis_names=())
    if recipe.missing == "impute":
        changed = replace(changed, missing="auto", impute_axes=None)
    if Capability.CLASSES not in has:
        changed = replace(changed, subcloud={})
    if Capability.VARIABLE_WEIGHTS not in has:
        changed = replace(changed, variable_weights={})
    if Capability.NUMBERS not in has:
        changed = replace(changed, active_numeric=(), quantitative=recipe.all_numeric)
    if Capability.CATEGORIES not in has:
        numbers, others = (
            (recipe.active_numeric, recipe.quantitative) if recipe.active_numeric[1:] else (recipe.all_numeric, ())
        )
        groups = (*recipe.active, *recipe.supplementary)
        changed = replace(changed, active=(), active_numeric=numbers, supplementary=groups, quantitative=others)
    if Capability.QUALITY in has:
        # Its solution depends on the number of axes, and few are stable.
        changed = replace(changed, axes=JOINT_AXES, interpreted=None)
    elif provides(recipe, Capability.QUALITY):
        changed = replace(changed, axes=max(recipe.axes, Recipe().axes))
    return edits.with_columns(edits.with_default_heading(changed), ())


def refusal(recipe: Recipe) -> str:
    """Why its method cannot run it, as far as the recipe alone tells. Empty if it can."""
    try:
        method_of(recipe).check(recipe)
    except UserError as error:
        return str(error)
    return ""


def quantities(prepared: Prepared, names: Sequence[str]) -> Names:
    """Those that hold amounts, and are not yet in use as categories."""
    recipe, variables = prepared.recipe, map(prepared.variable, names)
    return tuple(
        variable.name
        for variable in variables
        if variable.name in recipe.all_numeric
        or (variable.kind == "numeric" and can_be_cut(variable) and recipe.role(variable.name) in ("unused", "weight"))
    )


def activate(prepared: Prepared, names: Sequence[str]) -> Recipe:
    """Make them active, the quantities as numbers, with a method that allows it."""
    numbers = quantities(prepared, names)
    recipe = edits.set_role(prepared, [name for name in names if name not in numbers], "active")
    if not numbers:
        return recipe
    recipe = edits.set_role(replace(prepared, recipe=recipe), numbers, "unused")
    if not provides(recipe, Capability.NUMBERS):
        recipe = set_method(recipe, providing(Capability.NUMBERS))
    active = tuple(name for name in prepared.names if name in {*recipe.active_numeric, *numbers})
    return edits.with_default_heading(replace(recipe, active_numeric=active))


def set_constraint(prepared: Prepared, constraint: Constraint) -> Recipe:
    """Its variables that had no role get one, so that they show on the maps."""
    unused = [name for name in constraint.variables if prepared.recipe.role(name) == "unused"]
    numbers = quantities(prepared, unused)
    prepared = replace(prepared, recipe=edits.set_role(prepared, numbers, "quantitative"))
    recipe = edits.set_role(prepared, [name for name in unused if name not in numbers], "supplementary")
    changed = replace(recipe, constraint=constraint if constraint.variables else Constraint())
    if constraint.variables and (reason := refusal(changed)):
        raise UserError(reason)
    return changed if changed.constraint == recipe.constraint else replace(changed, flip=(), axis_names=())


def constraint_text(prepared: Prepared) -> str:
    constraint = prepared.recipe.constraint
    names = ", ".join(map(prepared.title, constraint.variables))
    if not names:
        return ""
    return (
        tr("Explained by: {names}", names=names)
        if constraint.kind == "explained"
        else tr("Taken out: {names}", names=names)
    )
