"""Edits of categories and derived variables. The values of the file are never touched."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from mcadesk.data.dataset import Dataset
from mcadesk.data.notes import case_may_matter, case_variants
from mcadesk.data.spelling import free_name
from mcadesk.errors import UserError, listing
from mcadesk.messages import tr
from mcadesk.study.editing.edits import set_role, updated
from mcadesk.study.editing.pruning import pruned
from mcadesk.study.editing.renaming import answers_following, categories_following, keys_naming_categories
from mcadesk.study.pipeline.derive import sources_of
from mcadesk.study.pipeline.factor import recoded
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.derivations import Derivation
from mcadesk.study.recipe.keys import ConditionKey, Names, Recipe, Recode, Role

MOST_NAMES_JOINED = 3


@dataclass(frozen=True)
class Group:
    """One category, with all that the recipe says of it."""

    name: str
    answers: Names
    label: str = ""
    passive: bool = False
    kept_active: bool = False
    passive_by_rule: bool = False
    """Passive because it is non-response, although the recipe does not list it."""


def groups_of(prepared: Prepared, variable: str) -> list[Group]:
    factor, recipe, labels = prepared.factor(variable), prepared.recipe, prepared.labels(variable)
    passive, kept = recipe.passive.get(variable, ()), recipe.kept_active.get(variable, ())
    by_rule = (factor.non_response & recipe.non_response_is_passive).tolist()
    return [
        Group(name, answers, labels.get(name, ""), name in passive, name in kept, ruled and name not in kept)
        for name, answers, ruled in zip(factor.categories, factor.members, by_rule, strict=True)
    ]


def with_groups(prepared: Prepared, variable: str, groups: Sequence[Group]) -> Recipe:
    recipe, source = prepared.recipe, prepared.variable(variable)
    merge = {group.name: group.answers for group in groups if group.answers != (group.name,)}
    order = tuple(group.name for group in groups)
    if order == recoded(source, Recode(merge), prepared.entry(variable).order).categories:
        order = ()
    shared, own = _labels(prepared, variable, groups)
    recode = Recode(merge, order, prepared.recode(variable).label, own)
    changed = replace(
        recipe,
        codebook=recipe.codebook.with_entries({variable: {"labels": shared}}),
        recode=updated(recipe.recode, variable, recode, Recode()),
        passive=updated(recipe.passive, variable, tuple(group.name for group in groups if group.passive)),
        kept_active=updated(recipe.kept_active, variable, tuple(group.name for group in groups if group.kept_active)),
    )
    changed = answers_following(prepared, changed, variable)
    return _pruned(prepared, changed) if recipe.derive or keys_naming_categories(recipe) else changed


def _labels(prepared: Prepared, variable: str, groups: Sequence[Group]) -> tuple[dict[str, str], dict[str, str]]:
    """The map labels for the codebook, which are those of the file's answers, and those of this analysis's merges."""
    before = {group.answers: group.label for group in groups_of(prepared, variable) if group.answers == (group.name,)}
    typed = {g.name: g.label for g in groups if g.answers == (g.name,) and g.label != before.get(g.answers, "")}
    shared = {answer: label for answer, label in {**prepared.entry(variable).labels, **typed}.items() if label}
    return shared, {group.name: group.label for group in groups if group.label not in ("", shared.get(group.name))}


def _pruned(before: Prepared, recipe: Recipe) -> Recipe:
    """Drop the categories that an edit removed. Refuse the edit if it changes who is analysed or what is counted."""
    after = replace(before, recipe=pruned(replace(before, recipe=recipe))[0])
    for key in get_args(ConditionKey):
        for name, wanted in getattr(before.recipe, key).items():
            now = getattr(after.recipe, key).get(name)
            if now is None or (after.rows_with(name, now) != before.rows_with(name, wanted)).any():
                raise UserError(
                    tr(
                        "A condition on rows uses “{name}”, and would then choose other rows. Remove that condition "
                        "first.",
                        name=name,
                    )
                )
    if users := [name for name, derivation in recipe.derive.items() if after.recipe.derive.get(name) != derivation]:
        raise UserError(
            tr("{users} would lose categories that it is made from. Delete that first.", users=listing(users))
        )
    return categories_following(before, recipe, after)


def merged(groups: Sequence[Group], names: Sequence[str], new_name: str = "") -> list[Group]:
    """Merge the named groups into one, in the place of the first. It is passive only if they all were."""
    chosen = [group for group in groups if group.name in names]
    if len(chosen) < 2:
        return list(groups)
    default = joined_name([group.name for group in chosen])
    whole = gathered(
        free_name(new_name or default, [group.name for group in groups if group.name not in names]),
        tuple(answer for group in chosen for answer in group.answers),
        chosen,
    )
    return [whole if group is chosen[0] else group for group in groups if group is chosen[0] or group not in chosen]


def joined_name(names: Sequence[str]) -> str:
    return (
        " + ".join(names)
        if len(names) <= MOST_NAMES_JOINED
        else tr("{name} + {count} more", name=names[0], count=len(names) - 1)
    )


def gathered(name: str, answers: Names, groups: Sequence[Group]) -> Group:
    """A category of these answers, with the status that the groups which held them share."""
    parts = [group for group in groups if {*group.answers} & {*answers}]
    return Group(
        name,
        answers,
        passive=all(part.passive or part.passive_by_rule for part in parts) and any(part.passive for part in parts),
        kept_active=all(part.kept_active for part in parts),
        passive_by_rule=all(part.passive_by_rule for part in parts),
    )


def split(groups: Sequence[Group], names: Sequence[str]) -> list[Group]:
    taken, result = [group.name for group in groups if group.name not in names], []
    for group in groups:
        if group.name not in names:
            result.append(group)
            continue
        for answer in group.answers:
            taken.append(free_name(answer, taken))
            result.append(replace(group, name=taken[-1], answers=(answer,), label=""))
    return result


def renamed(groups: Sequence[Group], name: str, new_name: str) -> list[Group]:
    new_name = new_name.strip()
    if not new_name:
        raise UserError(tr("A category needs a name. Type one."))
    if new_name != name and any(group.name == new_name for group in groups):
        raise UserError(
            tr("There is already a category “{new_name}”. Choose another name, or merge the two.", new_name=new_name)
        )
    return [replace(group, name=new_name) if group.name == name else group for group in groups]


def moved(groups: Sequence[Group], names: Sequence[str], position: int) -> list[Group]:
    """Put the named categories before the one now at `position`."""
    before, after = ([g for g in side if g.name not in names] for side in (groups[:position], groups[position:]))
    return [*before, *(group for group in groups if group.name in names), *after]


def merge_categories(prepared: Prepared, variable: str, names: Sequence[str], new_name: str = "") -> Recipe:
    return with_groups(prepared, variable, merged(groups_of(prepared, variable), names, new_name))


def case_merges(prepared: Prepared, variables: Sequence[str]) -> list[tuple[str, str, Names]]:
    """Each set of categories that differ only by letter case, as (variable, spelling to keep, categories)."""
    merges = []
    for variable in variables:
        for kept, spellings in case_variants(prepared.variable(variable)).items():
            holders = tuple(group.name for group in groups_of(prepared, variable) if {*group.answers} & {*spellings})
            if len(holders) > 1:
                merges.append((variable, next((name for name in holders if name not in spellings), kept), holders))
    return merges


def merge_case_variants(prepared: Prepared, only_if_safe: bool = False, earlier: Dataset | None = None) -> Recipe:
    """Merge the categories that differ only by letter case, except those that the user left apart in `earlier`."""
    for variable, kept, names in case_merges(prepared, prepared.dataset.names):
        answers = {answer for group in groups_of(prepared, variable) if group.name in names for answer in group.answers}
        left_apart = earlier is not None and variable in earlier and answers <= set(earlier[variable].categories)
        if not left_apart and not (only_if_safe and case_may_matter(prepared.variable(variable))):
            prepared = replace(prepared, recipe=merge_categories(prepared, variable, names, kept))
    return prepared.recipe


def add_variable(prepared: Prepared, name: str, derivation: Derivation, role: Role) -> Recipe:
    name = name.strip()
    if not name or name in prepared:
        raise UserError(
            tr("There is already a variable “{name}”. Choose another name.", name=name) if name else tr("Type a name.")
        )
    extended = replace(prepared, recipe=replace(prepared.recipe, derive={**prepared.recipe.derive, name: derivation}))
    extended.variable(name)
    return set_role(extended, [name], role)


def redefine_variable(prepared: Prepared, name: str, derivation: Derivation) -> Recipe:
    recipe = replace(prepared.recipe, derive={**prepared.recipe.derive, name: derivation})
    return _pruned(prepared, recipe)


def remove_variables(prepared: Prepared, names: Sequence[str]) -> Recipe:
    recipe = prepared.recipe
    kept = {name: derivation for name, derivation in recipe.derive.items() if name not in names}
    if users := [name for name, derivation in kept.items() if {*sources_of(derivation)} & {*names}]:
        raise UserError(tr("{users} would have nothing to be made from. Delete that first.", users=listing(users)))
    if tested := [name for name in names if any(name in getattr(recipe, key) for key in get_args(ConditionKey))]:
        raise UserError(tr("A condition on rows uses {tested}. Remove that condition first.", tested=listing(tested)))
    return pruned(replace(prepared, recipe=replace(recipe, derive=kept)))[0]
