"""Giving the analyses of a project newer data."""

from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Ints
from mcadesk.data.dataset import Dataset, Variable
from mcadesk.errors import listing
from mcadesk.study.edits import set_role
from mcadesk.study.prepared import Prepared
from mcadesk.study.project import Project
from mcadesk.study.recipe import Derivation, Groups, Recipe
from mcadesk.study.recoding import merge_new_case_variants
from mcadesk.study.reconcile import reconciled
from mcadesk.study.roles import advice, with_proposed_roles


def replaced(project: Project, dataset: Dataset, source: Recipe, merge_spellings: bool) -> tuple[Project, list[str]]:
    """With what she should be told. `source` says how the data were read, and names the current analysis's weight."""
    project, news = with_new_data(project, dataset, source, merge_spellings)
    prepared = Prepared(dataset, replace(project.recipe, weight="", weight_kind=source.weight_kind))
    recipe = set_role(prepared, [source.weight], "weight") if source.weight else prepared.recipe
    if recipe.weight != project.recipe.weight:
        lost = f"“{project.recipe.weight}” is no longer the weight, so the analysis is now unweighted."
        news.insert(0, f"The weight is now “{recipe.weight}”." if recipe.weight else lost)
    return project.with_recipe(recipe if recipe.active else with_proposed_roles(dataset, recipe)), news


def with_new_data(
    project: Project, dataset: Dataset, source: Recipe, merge_spellings: bool = False
) -> tuple[Project, list[str]]:
    has_groups = any(isinstance(d, Groups) for each in project.analyses for d in each.recipe.derive.values())
    new_rows = _new_rows(project.dataset, dataset) if has_groups else None
    analyses, news = [], []
    for analysis in project.analyses:
        recipe = replace(analysis.recipe, data=source.data, import_options=source.import_options)
        derive: dict[str, Derivation] = {}
        for name, derivation in recipe.derive.items():
            if not isinstance(derivation, Groups):
                derive[name] = derivation
            elif new_rows is None:
                news.append(f"The saved group “{name}” is dropped: no identifier tells which rows are its people now.")
            else:
                rows = {group: new_rows[np.array(old, dtype=int) - 1] for group, old in derivation.rows.items()}
                derive[name] = replace(derivation, rows={g: tuple(np.sort(r[r > 0]).tolist()) for g, r in rows.items()})
        recipe, losses = reconciled(Prepared(dataset, replace(recipe, derive=derive)))
        if merge_spellings:
            recipe = merge_new_case_variants(Prepared(dataset, recipe), project.dataset)
        analyses.append(replace(analysis, recipe=recipe))
        news += [*losses, *_new_answers(project.dataset, dataset, recipe)]
    if added := [name for name in dataset.names if name not in project.dataset]:
        news.append(f"New variables, left unused: {listing(added, 12)}.")
    return Project(dataset, tuple(analyses), project.current), list(dict.fromkeys(news))


def _new_answers(old: Dataset, new: Dataset, recipe: Recipe) -> list[str]:
    news = []
    for name in (*recipe.active, *recipe.supplementary):
        if name in old and name in new:
            known = set(old[name].categories)
            if added := [answer for answer in new[name].categories if answer not in known]:
                news.append(f"“{name}” has new answers: {listing(added)}.")
    return news


def _new_rows(old: Dataset, new: Dataset) -> Ints | None:
    """For each old row its number in the new data, or 0: by an identifier, or in place if the rows are unchanged."""
    shared = [(variable, new[variable.name]) for variable in old if variable.name in new]
    for before, after in shared:
        if advice(before, old).reason == "an identifier" and _is_unique(before) and _is_unique(after):
            row_of_code = np.zeros(len(after.values) + 1, dtype=int)
            row_of_code[after.codes] = np.arange(new.rows) + 1
            return row_of_code[_recoded_as(before, after)]
    in_place = new.rows >= old.rows and all((_recoded_as(b, a) == a.codes[: old.rows]).all() for b, a in shared)
    return np.arange(old.rows) + 1 if shared and in_place else None


def _is_unique(variable: Variable) -> bool:
    return bool(variable.counts[-1] == 0 and variable.counts.max() == 1)


def _recoded_as(variable: Variable, other: Variable) -> Ints:
    """The first variable's rows in the codes of the other. A value that the other lacks becomes a gap."""
    code_of = {value: code for code, value in enumerate(other.values.tolist())}
    return np.array([*(code_of.get(value, -1) for value in variable.values.tolist()), -1])[variable.codes]
