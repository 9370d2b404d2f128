"""Opening a project, a recipe or a data file as a project."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from mcadesk.codebook.proposing import Questionnaire
from mcadesk.data.dataset import Dataset
from mcadesk.data.weights import suggested_weight
from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.progress import Progress, silent
from mcadesk.project.combining.combined import Combined
from mcadesk.project.combining.proposing import proposed_for_files
from mcadesk.project.file import SUFFIX, load_project
from mcadesk.project.named_files import combined_as_written, news_of, read_parts
from mcadesk.project.project import Analysis, Project
from mcadesk.project.recipe_file import WrittenRecipe, read_recipe
from mcadesk.project.row_order import check_row_order
from mcadesk.study.editing.pruning import pruned
from mcadesk.study.editing.recoding import merge_case_variants
from mcadesk.study.editing.validation import validate_written_recipe
from mcadesk.study.methods.registry import method_of
from mcadesk.study.pipeline.active_table import check_names
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.preparations import Proposal, Step, proposed_meanings
from mcadesk.study.recipe.keys import Recipe, Trait

RECIPE_SUFFIX = ".toml"


def holds_analysis(path: Path) -> bool:
    return path.suffix.lower() in (SUFFIX, RECIPE_SUFFIX)


def open_project(path: Path) -> Project:
    """`path` is a project, a recipe or a data file."""
    if path.suffix.lower() == SUFFIX:
        return load_project(path)
    if path.suffix.lower() == RECIPE_SUFFIX:
        written = read_recipe(path)
        if not written.analysis.recipe.data:
            raise UserError(tr('{name} names no data. Add a line such as: data = "survey.sav"', name=path.name))
        if not os.path.exists(data := written.analysis.recipe.data):
            raise UserError(
                tr(
                    "{file} needs {data}, which was not found. "
                    "Put it in the recipe's folder, or write its path as `data` in the recipe.",
                    file=path.name,
                    data=Path(data).name,
                )
            )
    else:
        written = WrittenRecipe(Analysis(recipe=Recipe(data=str(path.absolute()))), frozenset())
    return project_of(read_data(written.analysis.recipe), written)


def checked_project(written: WrittenRecipe, path: Path, progress: Progress = silent) -> Project:
    """The project of a written recipe. Only wrong names are refused: any other fault can be mended in the window."""
    project = project_of(read_data(written.analysis.recipe, progress), written, progress=progress)
    try:
        _check_every_name(Prepared(project.dataset, project.recipe))
    except UserError as error:
        raise UserError(tr("{file}: {error}", file=path.name, error=error)) from error
    return project


def without_unknown_names(project: Project) -> Project:
    """Drop from each recipe the names that the data lack, so that a project always opens."""
    analyses = []
    for analysis in project.analyses:
        prepared = Prepared(project.dataset, analysis.recipe)
        try:
            _check_every_name(prepared)
            analyses.append(analysis)
        except UserError:
            analyses.append(replace(analysis, recipe=pruned(prepared)[0]))
    return replace(project, analyses=tuple(analyses))


def _check_every_name(prepared: Prepared) -> None:
    check_names(prepared)
    method_of(prepared.recipe)


def read_data(recipe: Recipe, progress: Progress = silent) -> Dataset:
    from mcadesk.data.readers.reading import read_dataset

    return read_dataset(Path(recipe.data), recipe.import_options, progress)


def project_of(
    dataset: Dataset, written: WrittenRecipe, given: Mapping[str, Dataset] | None = None, progress: Progress = silent
) -> Project:
    """Whatever the recipe leaves unsaid is proposed. The other files that it names are read, unless `given`."""
    if (written.analysis.recipe.append or written.analysis.recipe.join) and not isinstance(dataset, Combined):
        dataset, written = combined_as_written(read_parts(dataset, written.analysis.recipe, given, progress), written)
    recipe = starting_recipe(dataset, written)
    if not written.states_active:
        choices: dict[Step, bool] = {
            "non_response": "missing" not in written.keys,
            "design": "design" not in written.keys,
        }
        proposal = proposed_for_files(dataset, recipe, choices)
    elif "codebook" in written.keys or recipe.import_options.layout == "contingency":
        proposal = Proposal(recipe)
    else:
        proposal = proposed_meanings(Questionnaire(dataset, thorough=False), recipe, "missing" not in written.keys)
    lines = (*news_of(dataset, proposal.recipe), *proposal.lines)
    project = Project(
        dataset, (replace(written.analysis, recipe=proposal.recipe),), proposed=lines, style=written.style
    )
    return project.with_figures(*written.figures)


def starting_recipe(dataset: Dataset, written: WrittenRecipe) -> Recipe:
    """Before any proposal. The weight that a file declares applies unless the recipe names another, or none."""
    recipe, proposing = written.analysis.recipe, not written.states_active
    validate_written_recipe(dataset, recipe)
    check_row_order(dataset, recipe, written.row_order)
    weight = suggested_weight(dataset) if "weight" not in written.keys and (proposing or dataset.weight) else None
    if weight and recipe.role(weight.name) == "unused":
        kind = recipe.weight_kind if "weight_kind" in written.keys else weight.kind
        recipe = replace(recipe, weight=weight.name, weight_kind=kind)
    if recipe.import_options.layout == "contingency":
        recipe = replace(recipe, weight_kind="counts")
    if written.keys <= set(recipe.keys_with(Trait.BASIC).values()):
        recipe = merge_case_variants(Prepared(dataset, recipe), only_if_safe=True)
    return recipe
