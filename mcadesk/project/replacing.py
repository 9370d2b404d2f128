"""Giving the analyses of a project newer data."""

from dataclasses import replace

import numpy as np

from mcadesk.codebook.entries import Codebook
from mcadesk.codebook.proposing import Questionnaire
from mcadesk.core.arrays import Ints
from mcadesk.data.dataset import Dataset
from mcadesk.data.spelling import free_name
from mcadesk.errors import counted, listing
from mcadesk.project.matching import Matching
from mcadesk.project.project import Project
from mcadesk.study.editing.edits import set_role
from mcadesk.study.editing.pruning import pruned
from mcadesk.study.editing.recoding import merge_case_variants
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.preparations import proposed_analysis
from mcadesk.study.recipe.keys import Derivation, Groups, Recipe


def replaced(
    project: Project, dataset: Dataset, source: Recipe, merge_spellings: bool, new_rows: Ints | None = None
) -> tuple[Project, list[str]]:
    """The project on the new data, and what the user should be told.

    `source` says how the data were read, and names the current weight.
    `new_rows` is the user's own choice of who is who, from a `Matching`.
    """
    project, news = with_new_data(project, dataset, source, merge_spellings, new_rows)
    prepared = Prepared(dataset, replace(project.recipe, weight="", weight_kind=source.weight_kind))
    recipe = set_role(prepared, [source.weight], "weight") if source.weight else prepared.recipe
    if recipe.weight != project.recipe.weight:
        lost = f"“{project.recipe.weight}” is no longer the weight, so the analysis is now unweighted."
        news.insert(0, f"The weight is now “{recipe.weight}”." if recipe.weight else lost)
    return project.with_recipe(
        recipe if recipe.all_active else proposed_analysis(Questionnaire(dataset), recipe).recipe
    ), news


def saved_groups(project: Project) -> list[str]:
    return list(dict.fromkeys(name for each in project.analyses for name in each.recipe.saved_groups))


def with_new_data(
    project: Project, dataset: Dataset, source: Recipe, merge_spellings: bool = False, new_rows: Ints | None = None
) -> tuple[Project, list[str]]:
    if new_rows is None and saved_groups(project):
        new_rows = Matching(project.dataset, dataset).confirmed
    added = [name for name in dataset.names if name not in project.dataset]
    proposed = Questionnaire(dataset).codebook if added else Codebook()
    analyses, news = [], []
    for analysis in project.analyses:
        recipe = replace(analysis.recipe, data=source.data, import_options=source.import_options)
        recipe = replace(recipe, codebook=_extended(recipe.codebook, proposed, added))
        derive: dict[str, Derivation] = {}
        for name, derivation in recipe.derive.items():
            if not isinstance(derivation, Groups):
                derive[name] = derivation
            elif new_rows is None:
                news.append(f"The saved group “{name}” is dropped: no identifier tells which rows are its people now.")
            else:
                rows = {group: new_rows[np.array(old, dtype=int) - 1] for group, old in derivation.rows.items()}
                derive[name] = replace(derivation, rows={g: tuple(np.sort(r[r > 0]).tolist()) for g, r in rows.items()})
                if lost := sum(int((found == 0).sum()) for found in rows.values()):
                    news.append(f"The saved group “{name}” loses {counted(lost, 'row')} not found in the new data.")
        recipe, losses = pruned(Prepared(dataset, replace(recipe, derive=derive)))
        if merge_spellings:
            recipe = merge_case_variants(Prepared(dataset, recipe), earlier=project.dataset)
        analyses.append(replace(analysis, recipe=recipe))
        news += [*losses, *_new_answers(project.dataset, dataset, recipe)]
    if added:
        news.append(f"New variables, left unused: {listing(added, 12)}.")
    return replace(project, dataset=dataset, analyses=tuple(analyses)), list(dict.fromkeys(news))


def _extended(stored: Codebook, proposed: Codebook, added: list[str]) -> Codebook:
    """The stored codebook, with what is proposed for those of the added variables that it does not know."""
    new = {name for name in added if name not in stored.variables and not stored.battery_of(name)}
    taken = {entry.short for entry in stored.variables.values()}
    entries = {n: replace(e, short="") if e.short in taken else e for n, e in proposed.variables.items() if n in new}
    batteries = {battery.name: battery for battery in stored.batteries}
    for battery in proposed.batteries:
        members = tuple(name for name in battery.variables if name in new)
        home = next(filter(None, map(stored.battery_of, battery.variables)), None)
        # One more box would change who counts as asked, and so the answers to the boxes that are already there.
        if home and not home.ticks:
            batteries[home.name] = replace(home, variables=(*batteries[home.name].variables, *members))
        elif len(members) > 1 or (members and battery.ticks):
            name = free_name(battery.name, list(batteries))
            batteries[name] = replace(battery, name=name, variables=members)
    return Codebook({**stored.variables, **entries}, tuple(batteries.values()))


def _new_answers(old: Dataset, new: Dataset, recipe: Recipe) -> list[str]:
    news = []
    for name in (*recipe.active, *recipe.supplementary):
        if name in old and name in new:
            known = set(old[name].categories)
            if added := [answer for answer in new[name].categories if answer not in known]:
                news.append(f"“{name}” has new answers: {listing(added)}.")
    return news
