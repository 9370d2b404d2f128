"""What the wizard hands over, and the first analysis that follows from it."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from mcadesk.codebook.proposing import Questionnaire
from mcadesk.data.dataset import Dataset
from mcadesk.data.options import AUTOMATIC, ImportOptions
from mcadesk.data.weights import WeightKind
from mcadesk.progress import Progress, stages
from mcadesk.project.opening import starting_recipe
from mcadesk.project.project import Analysis, Project
from mcadesk.project.recipe_file import WrittenRecipe
from mcadesk.project.wishes import Wishes, wished_analysis
from mcadesk.study.editing.recoding import merge_case_variants
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.preparations import Proposal
from mcadesk.study.recipe.keys import Recipe, SamplingDesign

_STAGES = ("non_response", "tick_lists", "groups", "codebook")


@dataclass(frozen=True)
class Imported:
    found: Questionnaire
    """The data, with whatever has already been worked out about them."""
    options: ImportOptions
    """Reading the source with these gives `dataset` again."""
    weight: str
    """Empty for none."""
    weight_kind: WeightKind
    path: Path | None
    merge_case_variants: bool
    wishes: Wishes = field(default_factory=Wishes)
    reviewed: bool = False
    """Whether the user has seen what is proposed."""
    design: SamplingDesign | None = None
    """The user's choice, which may be to have none. Without a choice, one may be proposed."""

    @property
    def dataset(self) -> Dataset:
        return self.found.dataset

    @property
    def has_choices(self) -> bool:
        """Whether opening the file again, with every default, would lose something."""
        return (self.options, self.wishes, self.design) != (AUTOMATIC, Wishes(), None)

    @property
    def source(self) -> Recipe:
        """A recipe that says only how the data were read and weighted."""
        return Recipe(str(self.path or ""), self.options, weight=self.weight, weight_kind=self.weight_kind)

    def proposal(self, progress: Progress) -> Proposal:
        recipe = merge_case_variants(Prepared(self.dataset, self.source)) if self.merge_case_variants else self.source
        recipe = starting_recipe(self.dataset, WrittenRecipe(Analysis(recipe=recipe), frozenset({"weight", "recode"})))
        for stage, _ in stages(_STAGES if self.options.layout == "cases" else (), progress):
            getattr(self.found, stage)  # In stages, so that Cancel need not wait for them all.
        if self.design is None:
            return wished_analysis(self.found, recipe, self.wishes)
        wishes = replace(self.wishes, steps={"design": False, **self.wishes.steps})
        return wished_analysis(self.found, replace(recipe, design=self.design), wishes)

    def project(self, progress: Progress) -> Project:
        proposal = self.proposal(progress)
        project = Project(self.dataset, (Analysis(recipe=proposal.recipe),))
        return project if self.reviewed else replace(project, proposed=proposal.lines)
