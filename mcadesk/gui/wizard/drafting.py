"""The first analysis as the second page lists it. It is worked out on the worker's thread."""

from dataclasses import dataclass

from mcadesk.codebook.wordings import wording_of
from mcadesk.gui.memory import collection_paused
from mcadesk.gui.wizard.imported import Imported
from mcadesk.messages import tr
from mcadesk.progress import Progress, part, stages
from mcadesk.project.wishes import Place, place_of, possible_places
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.proposal.columns import column_of
from mcadesk.study.proposal.preparations import Proposal
from mcadesk.study.proposal.roles import reason_left_out

FEW_ANSWERED = 0.5


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    """In a battery its short name, and otherwise its wording, by which it is easier to recognise."""
    wording: str
    battery: str
    share: float
    """Of the rows, those with a real answer."""
    reason: str
    """What speaks against building the map with it, if anything."""
    possible: tuple[Place, ...]


@dataclass(frozen=True)
class Draft:
    proposal: Proposal
    prepared: Prepared
    questions: dict[str, Question]
    places: dict[str, Place]


@collection_paused()
def drafted(imported: Imported, steps: Steps, progress: Progress) -> Draft:
    proposal = imported.proposal(progress)
    recipe = proposal.recipe
    prepared = Prepared(imported.dataset, recipe, steps)

    def listed() -> dict[str, Question]:
        names = stages(prepared.in_order, part(progress, 0, 0))
        return {name: _question(prepared, name, proposal.passed_over.get(name, "")) for name, _ in names}

    inputs = (imported.dataset, recipe.codebook, recipe.derive, recipe.weight, proposal.passed_over)
    questions = steps.get("questions", inputs, listed)
    return Draft(proposal, prepared, questions, {name: place_of(recipe, name) for name in questions})


def _question(prepared: Prepared, name: str, passed_over: str) -> Question:
    battery, share = prepared.recipe.codebook.battery_of(name), column_of(prepared, name).share
    reason = tr("the weight") if name == prepared.recipe.weight else reason_left_out(prepared, name)
    wording = wording_of(prepared.variable(name))
    return Question(
        name,
        " ".join(prepared.title(name).split()) if battery else wording,
        wording,
        battery.name if battery else "",
        share,
        reason or passed_over or (tr("few answered") if share < FEW_ANSWERED else ""),
        possible_places(prepared, name),
    )
