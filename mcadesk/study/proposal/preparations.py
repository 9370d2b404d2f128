"""What is proposed for a file before its first map. Each preparation can be declined, or accepted, by itself."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from mcadesk.codebook import short_names
from mcadesk.codebook.background import is_background, plain_name
from mcadesk.codebook.entries import Battery, Codebook, Entry
from mcadesk.codebook.proposing import Questionnaire
from mcadesk.codebook.scales import steps_of
from mcadesk.codebook.ticks import are_exclusive_yeses, noes_of
from mcadesk.data.spelling import free_name
from mcadesk.errors import listing
from mcadesk.messages import tr, trn
from mcadesk.study.editing import edits
from mcadesk.study.editing.checkboxes import ticked
from mcadesk.study.methods.base import Capability
from mcadesk.study.methods.registry import providing
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import unanswered_questions
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.proposal.columns import cases_of
from mcadesk.study.proposal.doubtful_rows import Kind, doubtful_rows
from mcadesk.study.proposal.rare_answers import very_rare_answers
from mcadesk.study.proposal.roles import with_roles
from mcadesk.study.proposal.sampling import proposed_design
from mcadesk.study.proposal.trials import dominant_people, pooled_if_needed
from mcadesk.study.recipe.derivations import Derivation, Gathered
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.sampling import design_text, parts_of

Step = Literal[
    "design", "non_response", "order", "boxes", "lists", "spread", "empty", "rare", "pooled", "far_out", Kind
]
LEAST_ANSWERED_IN_A_ROW, MOST_EMPTY = 0.25, 0.05
"""A row with fewer of the active answers is nearly empty. More such rows than this would distort the percentages."""


@dataclass(frozen=True)
class Preparation:
    step: Step
    text: str
    """What it does, in a sentence."""
    applied: bool


@dataclass(frozen=True)
class Proposal:
    recipe: Recipe
    preparations: tuple[Preparation, ...] = ()
    note: str = ""
    passed_over: Mapping[str, str] = field(default_factory=dict)
    """Both as in `Roles`."""

    @property
    def lines(self) -> tuple[str, ...]:
        titles = defaultdict(list)
        for name, reason in self.passed_over.items():
            if self.recipe.role(name) == "unused":
                titles[reason].append(self.recipe.codebook.entry(name).short or name)
        omissions = (
            tr("Leave {questions} unused ({reason}).", questions=listing(each, 3), reason=reason)
            for reason, each in titles.items()
        )
        return (*filter(None, [self.note]), *omissions, *(each.text for each in self.preparations if each.applied))


def proposed_meanings(found: Questionnaire, recipe: Recipe, non_response: bool) -> Proposal:
    """For a recipe that names its own active variables: names, batteries, the order of scales, and non-response."""
    maker = _Maker(found, recipe, {"non_response": non_response})
    maker.describe({*recipe.active, *recipe.supplementary, *recipe.quantitative})
    return Proposal(maker.recipe, tuple(maker.preparations))


def proposed_analysis(
    found: Questionnaire,
    recipe: Recipe,
    choices: Mapping[Step, bool] | None = None,
    rearranged: Callable[[Prepared], Recipe] | None = None,
) -> Proposal:
    """Everything. A codebook, roles and settings that `recipe` has are kept.

    `choices` overrules which steps apply, and `rearranged` may change the proposed roles.
    """
    dataset = found.dataset
    if recipe.import_options.layout == "contingency":
        active, method = (
            tuple(name for name in dataset.names if name != dataset.weight),
            providing(Capability.CROSS_TABLE),
        )
        return Proposal(
            replace(recipe, method=method, active=active, weight=dataset.weight or "", weight_kind="counts")
        )
    maker = _Maker(found, recipe, choices or {})
    if is_new := recipe.codebook == Codebook():
        maker.describe(set(dataset.names))
        maker.split_lists()
        maker.gather_answers()
    maker.leave_out_doubtful_rows()
    maker.declare_design()
    unsuited = {*found.tick_lists, *parts_of(maker.recipe.design), *maker.recipe.filter.keys() - recipe.filter.keys()}
    roles = with_roles(maker.prepared, unsuited)
    maker.recipe = roles.recipe
    maker.recipe = rearranged(maker.prepared) if rearranged else maker.recipe
    if is_new:
        maker.name_plainly()
    maker.leave_out_empty_rows()
    maker.make_very_rare_answers_passive()
    maker.pool_rare_answers()
    maker.set_aside_dominant_people()
    return Proposal(maker.recipe, tuple(maker.preparations), roles.note, roles.passed_over)


class _Maker:
    def __init__(self, found: Questionnaire, recipe: Recipe, choices: Mapping[Step, bool]) -> None:
        self.found, self.recipe, self.choices, self._steps = found, recipe, choices, Steps()
        self.preparations: list[Preparation] = []

    @property
    def prepared(self) -> Prepared:
        return Prepared(self.found.dataset, self.recipe, self._steps)

    def offer(self, step: Step, concerns: object, text: str, by_default: bool = True) -> bool:
        """Whether the step is taken. It is listed only if it `concerns` anything."""
        applied = self.choices.get(step, by_default)
        self.preparations += [Preparation(step, text, applied)] if concerns else []
        return applied

    def describe(self, names: set[str]) -> None:
        """The sentences speak only of the variables named, and quote only closed questions."""
        codebook, dataset = self.found.codebook, self.found.dataset
        entries = {
            n: e for n, e in codebook.variables.items() if n in names and e.purpose in ("question", "background")
        }
        absent = Counter(answer for entry in entries.values() for answer in entry.non_response)
        text = trn(
            "Count {answers} as non-response, in {count:,} variable.",
            "Count {answers} as non-response, in {count:,} variables.",
            sum(bool(entry.non_response) for entry in entries.values()),
            answers=listing([answer for answer, _ in absent.most_common()], 3),
        )
        if not self.offer("non_response", absent, text):
            codebook = codebook.with_entries({name: {"non_response": ()} for name in codebook.variables})
        moved = [
            e.order for n, e in entries.items() if e.order != tuple(a for a in dataset[n].categories if a in e.order)
        ]
        text = trn(
            "Put the answers of {count:,} scale in order, as from “{first}” to “{last}”.",
            "Put the answers of {count:,} scales in order, as from “{first}” to “{last}”.",
            len(moved),
            first=moved[0][0] if moved else "",
            last=moved[0][-1] if moved else "",
        )
        if not self.offer("order", moved, text):
            codebook = codebook.with_entries({name: {"order": ()} for name in codebook.variables})
        boxes = sum(len(battery.variables) for battery in codebook.batteries if battery.ticks)
        text = trn(
            "Read {count:,} box to tick as yes or no. A blank counts as “no” only for those who were asked.",
            "Read {count:,} boxes to tick as yes or no. A blank counts as “no” only for those who were asked.",
            boxes,
        )
        if not self.offer("boxes", boxes, text):
            codebook = replace(codebook, batteries=tuple(Battery(b.name, b.variables) for b in codebook.batteries))
        read = [name for battery in codebook.batteries if battery.ticks for name in battery.variables]
        codebook = codebook.with_entries({name: {"labels": self.found.tick_labels} for name in read})
        # A merge of `x` with `X` names answers that a box no longer has.
        spelled = {name for name in read if len(self.found.cleaned[name].real_answers) > 1}
        recodes = {name: recode for name, recode in self.recipe.recode.items() if name not in spelled}
        self.recipe = replace(self.recipe, codebook=codebook, recode=recodes)

    def split_lists(self) -> None:
        found = self.found
        lists = {name: boxes for name, boxes in found.list_boxes.items() if self.recipe.role(name) == "unused"}
        text = trn(
            "Split {count:,} question that lists several ticks into a yes or no for each option.",
            "Split {count:,} questions that list several ticks into a yes or no for each option.",
            len(lists),
        )
        for name, boxes in lists.items() if self.offer("lists", lists, text) else ():
            title, members = self.prepared.title(name), []
            for option, box in boxes.items():
                entry = Entry(found.short_names[box], labels=found.tick_labels, prefixed=True)
                members.append(
                    self._add(box, ticked(found.cleaned[name], option, found.tick_lists[name].separator), entry)
                )
            codebook = self.recipe.codebook
            battery = Battery(free_name(title, [each.name for each in codebook.batteries]), tuple(members))
            self.recipe = replace(self.recipe, codebook=replace(codebook, batteries=(*codebook.batteries, battery)))

    def gather_answers(self) -> None:
        spread = self.found.spread_questions
        text = trn(
            "Gather {count:,} question that has a column for each answer into one variable.",
            "Gather {count:,} questions that have a column for each answer into one variable each.",
            len(spread),
        )
        for name, sources in spread.items() if self.offer("spread", spread, text) else ():
            group = [self.found.cleaned[source] for source in sources]
            _, items = self.found.items_of(group)
            if are_exclusive_yeses(group):  # Only a column that is answered counts as ticked.
                blank = {
                    v.name: {"non_response": (*self.prepared.entry(v.name).non_response, *noes_of(v))} for v in group
                }
                self.recipe = replace(self.recipe, codebook=self.recipe.codebook.with_entries(blank))
            items = [item or source for item, source in zip(items, sources, strict=True)]
            name = self._add(name, Gathered(dict(zip(sources, items, strict=True))), Entry())
            variable = self.prepared.variable(name)
            purpose, order = "background" if is_background(variable) else "question", steps_of(variable)
            short = plain_name(variable, self.found.language) if purpose == "background" else ""
            short = short or short_names.shortened(name, self.found.language)
            said = {"short": short, "purpose": purpose, "order": order, "prefixed": purpose == "question" or None}
            self.recipe = replace(self.recipe, codebook=self.recipe.codebook.with_entries({name: said}))

    def declare_design(self) -> None:
        if not self.recipe.design and (design := proposed_design(self.prepared)):
            text = tr("Allow for the sampling design in tests and ellipses: {design}.", design=design_text(design))
            if self.offer("design", True, text):
                self.recipe = replace(self.recipe, design=design)

    def name_plainly(self) -> None:
        recipe = self.recipe
        plain = self.found.plainer_names((*recipe.all_active, *recipe.supplementary, *recipe.quantitative))
        self.recipe = replace(recipe, codebook=recipe.codebook.with_entries({n: {"short": plain[n]} for n in plain}))

    def pool_rare_answers(self) -> None:
        is_ours = self.recipe.weight_kind == "survey" and not self.recipe.recode
        recipe, names = pooled_if_needed(self.prepared) if is_ours else (self.recipe, ())
        text = trn(
            "In {count:,} question, join a scale's rare end to its neighbour or make rare answers passive, "
            "since a few people would shape the axes.",
            "In {count:,} questions, join a scale's rare end to its neighbour or make rare answers passive, "
            "since a few people would shape the axes.",
            len(names),
        )
        if self.offer("pooled", names, text):
            self.recipe = recipe

    def make_very_rare_answers_passive(self) -> None:
        prepared, is_ours = self.prepared, not self.recipe.passive
        keys = very_rare_answers(prepared) if is_ours else []
        text = trn(
            "Make {count:,} very rare answer passive, so that a few people cannot make an axis.",
            "Make {count:,} very rare answers passive, so that a few people cannot make an axis.",
            len(keys),
        )
        if self.offer("rare", keys, text):
            self.recipe = edits.set_passive(prepared, keys, True)

    def leave_out_doubtful_rows(self) -> None:
        for rows in doubtful_rows(self.prepared):
            if self.offer(rows.kind, True, rows.remedy, rows.would_mislead(self.found.dataset.rows)):
                self.recipe = rows.left_out(self.recipe)

    def leave_out_empty_rows(self) -> None:
        """Such as those who were screened out after a first question."""
        if self.recipe.missing != "auto" or self.recipe.most_missing is not None:
            return
        questions, gaps = len(self.recipe.all_active), unanswered_questions(self.prepared)
        cases, most = cases_of(self.prepared), int((1 - LEAST_ANSWERED_IN_A_ROW) * questions)
        gaps = gaps[(gaps < questions) & (True if cases is None else cases > 0)]
        count = int((gaps > most).sum())
        text = trn(
            "Leave out {count:,} row with answers to under a quarter of the active questions.",
            "Leave out {count:,} rows with answers to under a quarter of the active questions.",
            count,
        )
        if count > MOST_EMPTY * len(gaps) and self.offer("empty", True, text):
            self.recipe = replace(self.recipe, most_missing=most)

    def set_aside_dominant_people(self) -> None:
        if self.recipe.weight_kind != "survey" or self.recipe.supplementary_individuals:
            return
        people = dominant_people(self.prepared)
        text = trn(
            "Make {count:,} person supplementary, whose unusual answers would make an axis by themselves.",
            "Make {count:,} people supplementary, whose unusual answers would make an axis by themselves.",
            int(people.sum()),
        )
        if people.any() and self.offer("far_out", True, text):
            self.recipe = edits.make_supplementary(self.prepared, people, name=tr("Unusual answers"))

    def _add(self, name: str, derivation: Derivation, entry: Entry) -> str:
        recipe, name = self.recipe, name if name not in self.prepared else free_name(name, self.prepared.names)
        codebook = replace(recipe.codebook, variables={**recipe.codebook.variables, name: entry})
        self.recipe = replace(recipe, derive={**recipe.derive, name: derivation}, codebook=codebook)
        return name
