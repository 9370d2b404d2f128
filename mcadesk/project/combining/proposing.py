"""A first analysis of appended files."""

from collections.abc import Mapping
from dataclasses import replace

from mcadesk.codebook.proposing import Questionnaire
from mcadesk.data.dataset import Dataset
from mcadesk.project.combining.combined import files_lacking
from mcadesk.project.new_variables import extended_codebook
from mcadesk.study.proposal.preparations import Proposal, Step, proposed_analysis
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.recipe.naming import mentions


def proposed_for_files(dataset: Dataset, recipe: Recipe, choices: Mapping[Step, bool] | None = None) -> Proposal:
    """Only what every file has gets a role, since a map of other questions would only tell the files apart."""
    if not recipe.append:
        return proposed_analysis(Questionnaire(dataset), recipe, choices)
    named = {mention.variable for mention in mentions(recipe)}
    partial = {name for name in dataset.names if files_lacking(dataset, name) and name not in named}
    shared = replace(dataset, variables=tuple(each for each in dataset if each.name not in partial))
    proposal = proposed_analysis(Questionnaire(shared), describing_files(recipe), choices)
    codebook = proposal.recipe.codebook
    if partial:
        codebook = extended_codebook(codebook, Questionnaire(dataset).codebook, partial)
    return replace(proposal, recipe=with_files_as_background(replace(proposal.recipe, codebook=codebook)))


def describing_files(recipe: Recipe) -> Recipe:
    """The variable that tells the files apart is the first supplementary one, unless it has a role."""
    name = recipe.files.variable
    return replace(recipe, supplementary=(name, *recipe.supplementary)) if recipe.role(name) == "unused" else recipe


def with_files_as_background(recipe: Recipe) -> Recipe:
    said = {recipe.files.variable: {"purpose": "background", "prefixed": None, "non_response": ()}}
    return replace(recipe, codebook=recipe.codebook.with_entries(said))
