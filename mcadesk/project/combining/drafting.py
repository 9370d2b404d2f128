"""The choices for one appended file, while the user reviews them."""

from dataclasses import replace

import numpy as np

from mcadesk.data.dataset import Dataset
from mcadesk.data.spelling import free_name
from mcadesk.project.combining.answers import AnswerPairing
from mcadesk.project.combining.appending import file_names, own_weights, pooled, weights_of
from mcadesk.project.combining.building import default_weight
from mcadesk.project.combining.combined import Parts, files_lacking, parts_of
from mcadesk.project.combining.fitting import fitted
from mcadesk.project.combining.pairing import Pair, proposed_pairs, stated_pairs
from mcadesk.project.project import Project
from mcadesk.study.editing.edits import set_passive, set_role
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.proposal.rare_answers import very_rare_answers
from mcadesk.study.proposal.roles import FEWEST_ACTIVE, with_roles
from mcadesk.study.recipe.combining import APART, Append, Files
from mcadesk.study.recipe.keys import Recipe

FEWEST_TO_PROPOSE = 5
UNLIKE_WEIGHTS = 5
"""Files whose mean weights are further apart than this ratio have them in other units."""


class Draft:
    """`position` is the file's place among the appended ones; one past the last adds it."""

    def __init__(self, project: Project, position: int, file: Dataset, append: Append) -> None:
        before, recipe = parts_of(project.dataset), project.recipe
        self.project, self.position, self.file = project, position, file
        self.is_new = position == len(recipe.append)
        if not recipe.append:
            weight = recipe.weight if recipe.weight in before.first else ""
            taken = [*project.dataset.names, *(name for each in project.analyses for name in each.recipe.derive)]
            recipe = replace(recipe, files=Files(free_name(Files().variable, taken), weight=weight))
        parts = replace(before, appended=(*before.appended[:position], file, *before.appended[position + 1 :]))
        recipe = replace(recipe, append=(*recipe.append[:position], append, *recipe.append[position + 1 :]))
        self.parts: Parts = parts
        self._recipe = replace(recipe, append=fitted(parts, recipe)[1].append)
        append = self._recipe.append[position]
        self.pool = pooled(parts, self._recipe, position).dataset
        stated = stated_pairs(self.pool, file, append)
        self.pairs = proposed_pairs(self.pool, file, stated)
        """By their name in the file, whether joined or only suggested."""
        self.joined = {name for name, pair in self.pairs.items() if not pair.doubt and (self.is_new or name in stated)}
        self.names = file_names(parts, self._recipe)
        self.weight = append.weight if append.weight in (*file.names, "") else self._default_weight()
        means = [total / each.rows for total, each in zip(self._totals(), parts.stacked, strict=True)]
        is_unlike = recipe.weight_kind == "survey" and max(means) > UNLIKE_WEIGHTS * min(means) > 0
        self.equal_shares = recipe.files.equal_shares or (self.is_new and is_unlike)
        self.mapped = set(recipe.all_active)
        """The active questions, by their name in the files so far."""
        self.drops_absent = self.is_new and self._propose_questions()

    @property
    def absent(self) -> list[str]:
        """The active questions that the file would lack."""
        shared = {self.pairs[name].old.name for name in self.joined}
        return [name for name in self.project.recipe.all_active if name in self.pool and name not in shared]

    @property
    def shared_on_map(self) -> list[str]:
        shared = {self.pairs[name].old.name for name in self.joined} & self.mapped
        return [name for name in self.pool.names if name in shared]

    @property
    def share(self) -> float:
        """The file's share of all the weight."""
        totals = np.ones(len(self.names)) if self.equal_shares else np.array(self._totals())
        return float(totals[self.position + 1] / (totals.sum() or 1))

    def pair(self, name: str, partner: str) -> None:
        """The partner leaves any other pair."""
        for other in [n for n, pair in self.pairs.items() if n == name or pair.old.name == partner]:
            del self.pairs[other]
            self.joined.discard(other)
        if partner != APART:
            self.pairs[name] = Pair(AnswerPairing(self.pool[partner], self.file[name], {}))
            self.joined.add(name)

    def pair_answer(self, name: str, answer: str, partner: str) -> None:
        """The other answers stay as they are shown."""
        found = self.pairs[name].answers
        shown = {
            a.name: found.olds[found.partners[at]].name if at in found.partners else APART
            for at, a in enumerate(found.news)
        }
        self.pairs[name] = Pair(replace(found, chosen=shown | {answer: partner}), True)
        self.joined.add(name)

    @property
    def append(self) -> Append:
        """It lists only what equal names would not settle."""
        variables, answers = {}, {}
        for name in self.file.names:
            if name in self.joined:
                pair = self.pairs[name]
                if pair.old.name != name or pair.confirmed or pair.doubt:
                    variables[name] = pair.old.name
                if chosen := pair.accepted().answers.chosen:
                    answers[name] = chosen
            elif name in self.pool:
                variables[name] = APART
        own = self._recipe.append[self.position]
        return replace(
            own, name=self.names[self.position + 1], variables=variables, answers=answers, weight=self.weight
        )

    @property
    def source(self) -> Recipe:
        appends, at = self._recipe.append, self.position
        files = replace(self._recipe.files, first=self.names[0], equal_shares=self.equal_shares)
        return replace(self._recipe, append=(*appends[:at], self.append, *appends[at + 1 :]), files=files)

    def with_questions(self, project: Project) -> Project:
        """The combined project, with the active questions that were chosen."""
        dataset, recipe = project.dataset, project.recipe
        gone = [n for n in recipe.all_active if n not in self.mapped or (self.drops_absent and n in self.absent)]
        come = [name for name in self.shared_on_map if name not in recipe.all_active]
        recipe = set_role(Prepared(dataset, recipe), gone, "unused") if gone else recipe
        if come:
            prepared = Prepared(dataset, set_role(Prepared(dataset, recipe), come, "active"))
            recipe = set_passive(prepared, [key for key in very_rare_answers(prepared) if key[0] in come], True)
        if self.drops_absent:
            partial = [n for n in (*recipe.supplementary, *recipe.quantitative) if files_lacking(dataset, n)]
            recipe = set_role(Prepared(dataset, recipe), partial, "unused") if partial else recipe
        return project.with_recipe(recipe)

    def _default_weight(self) -> str:
        partners = {name: self.pairs[name].old.name for name in self.joined}
        return default_weight(self.file, Append("", variables=partners), self._recipe.files.weight or "")

    def _totals(self) -> list[float]:
        names = list(own_weights(self._recipe))
        names[self.position + 1] = self.weight or ""
        return [float(np.nansum(weights_of(each, name))) for each, name in zip(self.parts.stacked, names, strict=True)]

    def _propose_questions(self) -> bool:
        """Shared questions take the place of the active ones, if the file lacks most of these."""
        recipe = self.project.recipe
        if 2 * len(self.absent) <= len(recipe.all_active):
            return False
        names = {self.pairs[name].old.name for name in self.joined} - {recipe.weight}
        names = {
            name
            for name in names
            if recipe.codebook.entry(name).purpose == "question" and recipe.role(name) in ("active", "unused")
        }
        shared = replace(self.pool, variables=tuple(each for each in self.pool if each.name in names))
        if len(names) < FEWEST_ACTIVE:
            return False
        active = with_roles(Prepared(shared, Recipe(codebook=recipe.codebook)), set()).recipe.active
        if len(active) < min(FEWEST_TO_PROPOSE, len(recipe.all_active)):
            return False
        self.mapped |= set(active)
        return True
