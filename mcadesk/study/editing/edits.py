"""Edits of roles, rows and axes. Each takes the recipe as it stands and returns the next one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from mcadesk.core.arrays import Mask
from mcadesk.data.spelling import free_name
from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.study.methods.base import Capability
from mcadesk.study.methods.registry import column_variables, provides, providing
from mcadesk.study.pipeline.factor import check_categorical
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.derivations import Conditions, Groups, Range
from mcadesk.study.recipe.keys import AxisName, CategoryKey, ConditionKey, Constraint, Names, Recipe, Role, Waves
from mcadesk.study.results import Results
from mcadesk.study.sampling import without

T = TypeVar("T")
IN_GROUP, OTHERS = "yes", "no"


def updated(mapping: Mapping[str, T], key: str, value: T, empty: object = ()) -> dict[str, T]:
    """A copy with `key` set to `value`, or without `key` if the value is `empty`."""
    return {k: v for k, v in {**mapping, key: value}.items() if k != key or value != empty}


def by_variable(keys: Iterable[CategoryKey]) -> dict[str, Names]:
    grouped: dict[str, Names] = {}
    for variable, category in keys:
        grouped[variable] = (*grouped.get(variable, ()), category)
    return grouped


def set_role(prepared: Prepared, names: Sequence[str], role: Role) -> Recipe:
    recipe, moved = prepared.recipe, set(names)
    _check_role(prepared, names, role)

    def members(of: Role) -> Names:
        staying = tuple(name for name in getattr(recipe, of) if name not in moved)
        wanted = {*staying, *moved}
        return tuple(name for name in prepared.names if name in wanted) if of == role else staying

    weight = names[0] if role == "weight" else "" if recipe.weight in moved else recipe.weight
    changed = replace(
        recipe,
        active=members("active"),
        active_numeric=tuple(name for name in recipe.active_numeric if name not in moved),
        supplementary=members("supplementary"),
        quantitative=members("quantitative"),
        weight=weight,
    )
    if role == "active":
        changed = _under_batteries(changed, [name for name in changed.active if name not in recipe.active])
    if role in ("active", "weight", "unused"):
        constraints = tuple(name for name in recipe.constraint.variables if name not in moved)
        changed = replace(changed, constraint=replace(recipe.constraint, variables=constraints))
    if role == "unused":
        idle = [name for name in names if recipe.role(name) == "unused"]
        changed = replace(changed, design=without(recipe.design, idle))
    if changed.active and not provides(changed, Capability.CATEGORIES):
        changed = replace(changed, method=providing(Capability.NUMBERS))
    return with_columns(with_default_heading(changed), column_variables(recipe))


def _under_batteries(recipe: Recipe, names: Sequence[str]) -> Recipe:
    """Those that have no heading get that of the rest of their battery, or else its name. One alone gets none."""
    bare = set(recipe.active).difference(*recipe.headings.values())
    for battery in recipe.codebook.batteries:
        if added := [name for name in battery.variables if name in bare and name in names]:
            shared = (title for title, held in recipe.headings.items() if not set(held).isdisjoint(battery.variables))
            if heading := next(shared, ""):
                recipe = set_heading(recipe, added, heading)
            elif len(members := [name for name in battery.variables if name in bare]) > 1:
                recipe = set_heading(recipe, members, battery.name)
    return recipe


def _check_role(prepared: Prepared, names: Sequence[str], role: Role) -> None:
    if role == "weight" and len(names) > 1:
        raise UserError(tr("Only one variable can be the weight. Select one."))
    for name in names:
        if role == "quantitative":
            prepared.numeric(name)
        elif role == "weight" and np.isnan(prepared.variable(name).value_numbers).all():
            raise UserError(
                tr("“{name}” holds no numbers, so it cannot be the weight. Choose another variable.", name=name)
            )
        elif role in ("active", "supplementary"):
            check_categorical(prepared.variable(name))


def with_columns(recipe: Recipe, columns: Sequence[str]) -> Recipe:
    """Set the columns of a cross-table, so that it keeps at least one row variable and one column variable."""
    kept = tuple(name for name in recipe.active if name in columns)
    if not provides(recipe, Capability.CROSS_TABLE) or (
        len(recipe.active) <= 2 and kept in ((), recipe.active[-1:], recipe.active)
    ):
        return replace(recipe, columns=())
    return replace(recipe, columns=kept if 0 < len(kept) < len(recipe.active) else recipe.active[-1:])


def with_default_heading(recipe: Recipe) -> Recipe:
    """For a method that balances headings, the active variables that have none get one together."""
    bare = [name for name in recipe.all_active if not recipe.heading(name)]
    return (
        set_heading(recipe, bare, tr("Other variables"))
        if bare and provides(recipe, Capability.PARTIAL_POINTS)
        else recipe
    )


def crossing(recipe: Recipe, rows: Names, columns: Names) -> Recipe:
    """The recipe of a cross-table of these variables, on the same rows and with the same recodes."""
    crossed = replace(
        recipe,
        method=providing(Capability.CROSS_TABLE),
        active=(*rows, *columns),
        supplementary=(),
        quantitative=(),
        active_numeric=(),
        constraint=Constraint(),
        missing="auto" if recipe.missing == "impute" else recipe.missing,
        subcloud={},
    )
    return with_columns(replace(without_inference(crossed), flip=(), axis_names=()), columns)


def without_inference(recipe: Recipe) -> Recipe:
    return replace(
        recipe,
        crossed_factors=(),
        bootstrap=None,
        clustering=None,
        tests=(),
        discrimination=None,
        repeat=None,
        waves=None,
    )


def set_passive(prepared: Prepared, keys: Iterable[CategoryKey], passive: bool) -> Recipe:
    recipe = prepared.recipe
    for variable, categories in by_variable(keys).items():
        factor = prepared.factor(variable)
        chosen = factor.mask(categories)
        listed, kept = (factor.mask(where.get(variable, ())) for where in (recipe.passive, recipe.kept_active))
        by_rule = factor.non_response & recipe.non_response_is_passive
        listed[chosen] = passive & ~by_rule[chosen]
        # Under "exclude" too, a ticked or unticked non-response keeps its people in the analysis.
        kept[chosen] = (factor.non_response & (recipe.missing != "category") & ~(by_rule & passive))[chosen]
        listed_names, kept_names = (tuple(np.array(factor.categories, object)[mask]) for mask in (listed, kept))
        recipe = replace(
            recipe,
            passive=updated(recipe.passive, variable, listed_names),
            kept_active=updated(recipe.kept_active, variable, kept_names),
        )
    return recipe


def set_heading(recipe: Recipe, names: Sequence[str], heading: str) -> Recipe:
    """Put the variables under this heading, or under none if it is empty."""
    headings = {
        title: tuple(name for name in members if name not in names) for title, members in recipe.headings.items()
    }
    if heading:
        headings[heading] = (*headings.get(heading, ()), *names)
    return replace(recipe, headings={title: members for title, members in headings.items() if members})


def set_variable_weight(recipe: Recipe, names: Sequence[str], weight: float) -> Recipe:
    weights = {**recipe.variable_weights, **dict.fromkeys(names, weight)}
    return replace(recipe, variable_weights={name: value for name, value in weights.items() if value != 1})


def balance_headings(results: Results) -> Recipe:
    """Weigh the active variables so that each heading has the same share of the variance, and Q stays as it is."""
    recipe, active_table = results.recipe, results.table
    if not results.provides(Capability.VARIABLE_WEIGHTS):
        raise UserError(tr("This method has no weights for variables. Choose another method first."))
    headings = np.array([recipe.heading(name) for name in active_table.spans], dtype=object)
    if len(set(headings)) < 2:
        raise UserError(tr("This needs at least two headings. Select some active variables and group them under one."))
    variances = np.array([results.solution.cloud_contributions[span].sum() for span in active_table.spans.values()])
    variances /= active_table.variable_weights
    totals = np.array([variances[headings == heading].sum() for heading in headings])
    if (totals < 1e-9).any():
        raise UserError(tr("The variables under one heading do not vary. Make them unused, or regroup them."))
    weights = len(totals) / totals / (1 / totals).sum()
    return replace(
        recipe, variable_weights={n: float(f"{w:.12g}") for n, w in zip(active_table.spans, weights, strict=True)}
    )


def set_conditions(recipe: Recipe, key: ConditionKey, conditions: Conditions, match_any: bool = False) -> Recipe:
    others = tuple(other for other in recipe.match_any if other != key)
    changes: dict[str, Any] = {key: dict(conditions), "match_any": (*others, key) if match_any else others}
    return replace(recipe, **changes)


def save_group(prepared: Prepared, name: str, rows: Mask) -> tuple[Recipe, str]:
    """A yes/no variable for these rows, and the name that it got."""
    name = free_name(name, prepared.names)
    group = Groups({IN_GROUP: tuple((np.flatnonzero(rows) + 1).tolist())}, OTHERS)
    return replace(prepared.recipe, derive={**prepared.recipe.derive, name: group}), name


def conditions_for(prepared: Prepared, keys: Iterable[CategoryKey]) -> Conditions:
    """Conditions that choose these categories. They name the file's answers, so they outlive a merge or split."""
    conditions = {}
    for variable, categories in by_variable(sorted(keys)).items():
        factor = prepared.factor(variable)
        conditions[variable] = tuple(a for category in categories for a in factor.members[factor.position(category)])
    return conditions


def make_supplementary(prepared: Prepared, rows: Mask, keys: Iterable[CategoryKey] = (), name: str = "") -> Recipe:
    """Add these rows to the supplementary individuals: as the people of `keys`, or else as a group of this name."""
    recipe, conditions = prepared.recipe, conditions_for(prepared, keys)
    earlier = recipe.supplementary_individuals
    already = prepared.rows_matching("supplementary_individuals")
    if already is not None and len(earlier) > 1 and "supplementary_individuals" not in recipe.match_any:
        # "All of these, or those" is more than a list of conditions can say.
        rows, conditions, earlier = rows | already, {}, {}
    if not conditions or any(isinstance(earlier.get(variable), Range) for variable in conditions):
        recipe, name = save_group(prepared, name or tr("Set aside"), rows)
        conditions = {name: (IN_GROUP,)}
    joined = dict(earlier)
    for variable, answers in conditions.items():
        joined[variable] = tuple(dict.fromkeys([*joined.get(variable, ()), *answers]))  # type: ignore[misc]
    return set_conditions(recipe, "supplementary_individuals", joined, match_any=len(joined) > 1)


def follow_waves(prepared: Prepared, waves: Waves, space: str = "") -> Recipe:
    """With `space`, that wave alone builds the axes, and the rows of the others become supplementary."""
    if waves.groups == waves.variable:
        raise UserError(tr("The waves and the groups are the same variable. Choose another for one of them."))
    recipe = replace(prepared.recipe, waves=waves)
    if not space:
        return recipe
    earlier = updated(recipe.supplementary_individuals, waves.variable, ())
    recipe = set_conditions(
        recipe, "supplementary_individuals", earlier, "supplementary_individuals" in recipe.match_any
    )
    factor = prepared.factor(waves.variable)
    others = [(factor.name, wave) for wave in factor.categories if wave != space]
    return make_supplementary(replace(prepared, recipe=recipe), factor.codes != factor.position(space), others)


def class_specific(prepared: Prepared, rows: Mask, keys: Iterable[CategoryKey] = ()) -> Recipe:
    recipe, conditions = prepared.recipe, conditions_for(prepared, keys)
    if not conditions:
        recipe, name = save_group(prepared, tr("Class"), rows)
        conditions = {name: (IN_GROUP,)}
    return set_conditions(replace(recipe, flip=(), axis_names=()), "subcloud", conditions, len(conditions) > 1)


def name_axis(recipe: Recipe, name: AxisName) -> Recipe:
    names = [other for other in recipe.axis_names if other.axis != name.axis]
    if name.name or name.negative or name.positive:
        names.append(name)
    return replace(recipe, axis_names=tuple(sorted(names, key=lambda each: each.axis)))


def flip_axis(recipe: Recipe, axis: int) -> Recipe:
    """Reverse an axis, and swap the names of its poles."""
    name = recipe.axis_name(axis)
    renamed = name_axis(recipe, replace(name, negative=name.positive, positive=name.negative))
    return replace(renamed, flip=tuple(sorted({*recipe.flip} ^ {axis})))
