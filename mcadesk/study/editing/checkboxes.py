"""Splitting a column that lists ticked options into a battery of yes/no variables."""

from collections.abc import Sequence
from dataclasses import replace

from mcadesk.codebook.applying import NO
from mcadesk.codebook.entries import Battery
from mcadesk.codebook.short_names import language_of, shortened
from mcadesk.codebook.ticks import LONGEST_CODE
from mcadesk.data.dataset import Variable
from mcadesk.data.spelling import free_name
from mcadesk.study.editing import edits, recoding
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.derivations import Ticked
from mcadesk.study.recipe.keys import MISSING, Recipe, Role


def split_options(recipe: Recipe, source: str) -> dict[str, Ticked]:
    """The variables that the column is already split into."""
    return {name: each for name, each in recipe.derive.items() if isinstance(each, Ticked) and each.source == source}


def ticked(source: Variable, option: str, separator: str) -> Ticked:
    """In any letter case, if the column has the option in several and counts them as one."""
    wanted = option.casefold()
    varies = any(wanted in answer.casefold() and option not in answer for answer in source.categories)
    return Ticked(source.name, option, separator, any_case=varies and len(option) > LONGEST_CODE)


def blank_is_no(prepared: Prepared, name: str) -> bool:
    return any(MISSING in answers and NO in answers for answers in prepared.recode(name).merge.values())


def split_column(
    prepared: Prepared, source: str, separator: str, options: Sequence[str], role: Role, blanks_say_no: bool
) -> Recipe:
    """Leave the column split into exactly these options. Those that it was split into keep their names and recodes.

    They keep their roles too, unless `role` is not that of the first of them.
    """
    earlier = split_options(prepared.recipe, source)
    kept = {each.option: name for name, each in earlier.items() if each.option in options}
    keeps_roles = any(prepared.recipe.role(name) == role for name in list(earlier)[:1])
    if dropped := [name for name in earlier if name not in kept.values()]:
        prepared = replace(prepared, recipe=recoding.remove_variables(prepared, dropped))
    members, language = [], language_of(options)
    for option in options:
        name = kept.get(option) or free_name(f"{source} [{option}]", prepared.names)
        box = ticked(prepared.variable(source), option, separator)
        if option not in kept:
            recipe = _with_option(prepared, name, box, shortened(option, language))
        else:
            recipe = recoding.redefine_variable(prepared, name, box)
        prepared = replace(prepared, recipe=recipe)
        prepared = replace(prepared, recipe=_with_blanks(prepared, name, blanks_say_no))
        members.append(name)
    recipe = edits.set_role(prepared, [source], "unused")
    batteries = recipe.codebook.batteries
    others = tuple(each for each in batteries if {*earlier, *members}.isdisjoint(each.variables))
    title = next((each.name for each in batteries if each not in others), prepared.title(source))
    battery = Battery(free_name(title, [each.name for each in others]), tuple(members))
    recipe = replace(recipe, codebook=replace(recipe.codebook, batteries=(*others, battery)))
    moved = [name for name in members if not (keeps_roles and name in earlier)]
    return edits.set_role(replace(prepared, recipe=recipe), moved, role)


def _with_option(prepared: Prepared, name: str, box: Ticked, short: str) -> Recipe:
    recipe = recoding.add_variable(prepared, name, box, "unused")
    if short.isdecimal() or any(prepared.entry(other).short == short for other in prepared.names):
        short = f"{prepared.title(box.source)} {short}"
    return replace(recipe, codebook=recipe.codebook.with_entries({name: {"short": short, "prefixed": True}}))


def _with_blanks(prepared: Prepared, name: str, say_no: bool) -> Recipe:
    groups = recoding.groups_of(prepared, name)
    holders = [group.name for group in groups if NO in group.answers or MISSING in group.answers]
    if say_no == blank_is_no(prepared, name):
        return prepared.recipe
    changed = recoding.merged(groups, holders, holders[0]) if say_no else recoding.split(groups, holders)
    return recoding.with_groups(prepared, name, changed)
