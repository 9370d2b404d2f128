"""Giving the analyses of a project newer data."""

from dataclasses import replace

import numpy as np

from mcadesk.codebook.entries import Codebook
from mcadesk.codebook.non_response import proposed_non_response
from mcadesk.codebook.proposing import Questionnaire
from mcadesk.core.arrays import Ints
from mcadesk.data.dataset import NOT_ASKED, Dataset
from mcadesk.data.weights import WeightKind
from mcadesk.errors import listing
from mcadesk.messages import tr, trn
from mcadesk.progress import Progress, silent
from mcadesk.project.combining.building import combined
from mcadesk.project.combining.combined import Combined, Parts, parts_of, with_sources
from mcadesk.project.combining.fitting import fitted, moved_rows
from mcadesk.project.combining.proposing import describing_files, with_files_as_background
from mcadesk.project.matching import Matching
from mcadesk.project.new_variables import extended_codebook
from mcadesk.project.project import Project
from mcadesk.study.editing.edits import set_role
from mcadesk.study.editing.pruning import pruned
from mcadesk.study.editing.recoding import merge_case_variants
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.preparations import proposed_analysis
from mcadesk.study.recipe.derivations import Derivation, Groups
from mcadesk.study.recipe.keys import Recipe


def replaced(
    project: Project, dataset: Dataset, source: Recipe, merge_spellings: bool, new_rows: Ints | None = None
) -> tuple[Project, list[str]]:
    """The project on the new data, and what the user should be told.

    `source` says how the data were read, and names the current weight.
    `new_rows` is the user's own choice of who is who, from a `Matching`.
    In a project of several files, all this concerns the first, and the others are combined with it again.
    """
    if isinstance(project.dataset, Combined) and project.recipe.append:
        files = replace(project.recipe.files, weight=source.weight)
        source = replace(source, append=project.recipe.append, files=files, join=project.recipe.join)
        return recombined(project, replace(project.dataset.parts, first=dataset), source, new_rows, merge_spellings)
    if isinstance(project.dataset, Combined):
        parts, source = replace(project.dataset.parts, first=dataset), replace(source, join=project.recipe.join)
        weight = project.recipe.weight
        source = source if source.weight or weight in project.dataset.parts.first else replace(source, weight=weight)
        project, news = recombined(project, parts, source, new_rows, merge_spellings)
        dataset = project.dataset
    else:
        project, news = with_new_data(project, dataset, source, merge_spellings, new_rows)
    prepared = Prepared(dataset, replace(project.recipe, weight="", weight_kind=source.weight_kind))
    recipe = set_role(prepared, [source.weight], "weight") if source.weight in prepared else prepared.recipe
    if recipe.weight != project.recipe.weight:
        lost = tr(
            "“{weight}” is no longer the weight, so the analysis is now unweighted.", weight=project.recipe.weight
        )
        news.insert(0, tr("The weight is now “{weight}”.", weight=recipe.weight) if recipe.weight else lost)
    return project.with_recipe(
        recipe if recipe.all_active else proposed_analysis(Questionnaire(dataset), recipe).recipe
    ), news


def recombined(
    project: Project,
    parts: Parts,
    source: Recipe,
    first_rows: Ints | None = None,
    merge_spellings: bool = False,
    progress: Progress = silent,
) -> tuple[Project, list[str]]:
    """The project on these files, combined as `source` says, and what the user should be told."""
    before, was = parts_of(project.dataset), project.recipe
    taken = {name: made for each in project.analyses for name, made in each.recipe.derive.items()}
    parts, source, news = fitted(parts, replace(source, derive=taken))
    dataset, pool = combined(parts, source, progress)
    for file, pair in pool.doubts:
        doubt = tr("“{name}” of {file} is left apart. {doubt}", name=pair.new.name, file=file, doubt=pair.doubt)
        news.append(doubt)
    if parts.first is before.first:
        first_rows = np.arange(parts.first.rows) + 1
    elif first_rows is None and saved_groups(project):
        first_rows = Matching(before.first, parts.first).confirmed
    rows = None if first_rows is None else moved_rows(before, parts, first_rows)
    if was.append or source.append:
        old = (project.dataset.weight if was.append else source.files.weight) or ""
        new = (dataset.weight if source.append else was.files.weight) or ""
        project = _reweighted(project, old, new, "survey" if source.files.equal_shares else source.weight_kind)
        if new != old and parts.first is not before.first:
            news.append(tr("The weight is now “{name}”.", name=new) if new else tr("The analysis is now unweighted."))
    earlier = project.dataset
    project, others = with_new_data(project, dataset, source, merge_spellings, rows)
    if source.append:
        recipe = _with_new_non_response(project, earlier)
        project = project.with_recipe(recipe if was.append else with_files_as_background(describing_files(recipe)))
    return project, [*news, *others]


def _reweighted(project: Project, old: str, new: str, kind: WeightKind) -> Project:
    """The analyses that had the weight `old`."""

    def changed(recipe: Recipe) -> Recipe:
        others = {key: tuple(n for n in getattr(recipe, key) if n != new) for key in ("supplementary", "quantitative")}
        return replace(recipe, weight=new, weight_kind=kind, **others) if recipe.weight == old else recipe  # type: ignore[arg-type]

    return project.with_recipes(changed)


def _with_new_non_response(project: Project, earlier: Dataset) -> Recipe:
    """Another file may word its non-response in its own way."""
    codebook, changes = project.recipe.codebook, {}
    grown = [v for v in project.dataset if v.name in earlier and len(v.values) > len(earlier[v.name].values)]
    for name, answers in proposed_non_response(grown).items():
        if new := [answer for answer in answers if answer not in earlier[name].categories]:
            changes[name] = {"non_response": tuple(dict.fromkeys([*codebook.entry(name).non_response, *new]))}
    return replace(project.recipe, codebook=codebook.with_entries(changes))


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
    # What an appended or joined file brings has been reviewed already.
    is_unseen = parts_of(dataset).first is not parts_of(project.dataset).first
    for analysis in project.analyses:
        recipe = with_sources(analysis.recipe, source)
        recipe = replace(recipe, codebook=extended_codebook(recipe.codebook, proposed, added))
        derive: dict[str, Derivation] = {}
        for name, derivation in recipe.derive.items():
            if not isinstance(derivation, Groups):
                derive[name] = derivation
            elif new_rows is None:
                news.append(
                    tr(
                        "The saved group “{name}” is dropped: no identifier tells which rows are its people now.",
                        name=name,
                    )
                )
            else:
                rows = {group: new_rows[np.array(old, dtype=int) - 1] for group, old in derivation.rows.items()}
                derive[name] = replace(derivation, rows={g: tuple(np.sort(r[r > 0]).tolist()) for g, r in rows.items()})
                if lost := sum(int((found == 0).sum()) for found in rows.values()):
                    news.append(
                        trn(
                            "The saved group “{name}” loses {count:,} row not found in the new data.",
                            "The saved group “{name}” loses {count:,} rows not found in the new data.",
                            lost,
                            name=name,
                        )
                    )
        recipe, losses = pruned(Prepared(dataset, replace(recipe, derive=derive)))
        if merge_spellings:
            recipe = merge_case_variants(Prepared(dataset, recipe), earlier=project.dataset)
        analyses.append(replace(analysis, recipe=recipe))
        news += [*losses, *(_new_answers(project.dataset, dataset, recipe) if is_unseen else ())]
    if added and is_unseen:
        news.append(tr("New variables, left unused: {added}.", added=listing(added, 12)))
    return replace(project, dataset=dataset, analyses=tuple(analyses)), list(dict.fromkeys(news))


def _new_answers(old: Dataset, new: Dataset, recipe: Recipe) -> list[str]:
    news = []
    for name in (*recipe.active, *recipe.supplementary):
        if name in old and name in new:
            known = set(old[name].categories)
            if added := [answer for answer in new[name].categories if answer not in known and answer != NOT_ASKED]:
                news.append(tr("“{name}” has new answers: {added}.", name=name, added=listing(added)))
    return news
