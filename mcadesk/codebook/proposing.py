"""Proposing a codebook for a dataset."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise

from mcadesk.codebook import naming
from mcadesk.codebook.applying import NO, YES, with_non_response
from mcadesk.codebook.background import background_among, is_plainly_background, plain_name
from mcadesk.codebook.batteries import batteries_among
from mcadesk.codebook.degrees import places
from mcadesk.codebook.entries import Battery, Codebook, Entry, Purpose
from mcadesk.codebook.follow_ups import not_applicable_answers
from mcadesk.codebook.non_response import proposed_non_response
from mcadesk.codebook.purposes import purposes_of
from mcadesk.codebook.scales import steps_of
from mcadesk.codebook.short_names import language_of
from mcadesk.codebook.ticks import TickList, are_exclusive, are_exclusive_yeses, is_box, is_filter_of, tick_list
from mcadesk.codebook.wordings import name_stem, under_headings, unnumbered, wording_of
from mcadesk.data.dataset import Dataset, Variable
from mcadesk.data.spelling import free_name
from mcadesk.data.vocabulary import first_phrase, phrases


@dataclass(frozen=True, eq=False)
class Questionnaire:
    """What the rules find in a dataset. Each part is worked out when it is first asked for."""

    dataset: Dataset
    thorough: bool = True
    """Otherwise only wordings and answers are read, and no row: there are no purposes and no ticks."""

    @cached_property
    def non_response(self) -> dict[str, tuple[str, ...]]:
        found = proposed_non_response(self.dataset)
        for name, answers in not_applicable_answers(self.dataset.variables).items() if self.thorough else ():
            found[name] = tuple(dict.fromkeys([*found.get(name, ()), *sorted(answers)]))
        return found

    @cached_property
    def cleaned(self) -> Dataset:
        """With that non-response declared."""
        found = self.non_response
        variables = (with_non_response(v, found[v.name]) if v.name in found else v for v in self.dataset)
        return replace(self.dataset, variables=tuple(under_headings(list(variables))))

    @cached_property
    def tick_lists(self) -> dict[str, TickList]:
        return {v.name: found for v in self.cleaned if self.thorough and (found := tick_list(v))}

    @cached_property
    def list_boxes(self) -> dict[str, dict[str, str]]:
        """For each question that lists its ticks, the name of the variable to be made of each option."""
        names = self.dataset.names
        # Some platforms write a column for each option too, named after the list.
        doubled = {name for name, following in pairwise(names) if following.startswith(f"{name}/")}
        lists = (name for name in self.tick_lists if self.purposes[name] == "question" and name not in doubled)
        return {
            name: {option: free_name(f"{name} [{option}]", names) for option in self.tick_lists[name].options}
            for name in lists
        }

    @cached_property
    def purposes(self) -> dict[str, Purpose]:
        if not self.thorough:
            return dict.fromkeys(self.dataset.names, "question")
        questions = [variable for variable in self.cleaned if self._first_purposes[variable.name] == "question"]
        batteries = [group for group in self.groups if len(group) > 2 and not self._is_one_question(group)]
        return self._first_purposes | dict.fromkeys(background_among(questions, batteries), "background")

    @cached_property
    def groups(self) -> list[list[Variable]]:
        """Batteries, sets of ticks, and questions with a column for each answer."""
        if not self.thorough:
            return batteries_among([v for v in self.cleaned if len(v.values) - len(v.declared_missing) > 1])
        questions = (v for v in self.cleaned if self._first_purposes[v.name] == "question")
        return batteries_among([v for v in questions if v.name not in self.tick_lists and not is_plainly_background(v)])

    @cached_property
    def spread_questions(self) -> dict[str, tuple[str, ...]]:
        """Those with a column for each answer, by a name for each."""
        found: dict[str, tuple[str, ...]] = {}
        for group in filter(self._is_one_question, self.groups):
            stem = self.items_of(group)[0] or name_stem(group[0].name)
            name = free_name(stem.strip(" -–—:[") or group[0].name, [*self.dataset.names, *found])
            found[name] = tuple(variable.name for variable in group)
        return found

    @cached_property
    def wordings(self) -> dict[str, str]:
        return {variable.name: wording_of(variable) for variable in self.cleaned}

    @cached_property
    def language(self) -> str:
        """Where the columns have only codes, that of the answers."""
        wordings = list(self.wordings.values())
        if sum(" " in wording for wording in wordings) > len(wordings) / 4:
            return language_of(wordings)
        answers = (a for v in self.cleaned if v.kind == "categorical" for a in v.real_answers[:8] if " " in a)
        return language_of([*(w for w in wordings if w.isalpha() or " " in w), *dict.fromkeys(islice(answers, 2000))])

    @cached_property
    def tick_labels(self) -> dict[str, str]:
        """What maps call a box's yes and no: nothing else, unless the file is plainly in another language."""
        options = (option for ticks in self.tick_lists.values() for option in ticks.options)
        texts = [text for text in (*self.wordings.values(), *options) if " " in text][:300]
        language = language_of(texts)
        spoken = sum(any(m.source == language for m in phrases("function_words").matches(text)) for text in texts)
        words = {key: first_phrase(key, language) for key in (NO, YES)} if spoken >= max(2, len(texts) / 3) else {}
        return {key: word for key, word in words.items() if word not in ("", key)}

    @cached_property
    def codebook(self) -> Codebook:
        groups, short = self._batteries, self.short_names
        siblings = {v.name: _answers_of(group) for group in groups for v in group}
        entries = {}
        for variable in self.cleaned:
            name, purpose = variable.name, self.purposes[variable.name]
            is_answer = purpose in ("question", "background") and name not in self.tick_lists
            order = steps_of(variable, siblings.get(name, ())) if is_answer else ()
            prefixed = is_answer and (name in siblings or _needs_its_question(variable, purpose, order))
            title = "" if short[name] == name and not variable.label else short[name]
            entries[name] = Entry(title, purpose, order, self.non_response.get(name, ()), prefixed=prefixed or None)
        batteries: list[Battery] = []
        for group in groups:
            name = naming.battery_name(*self.items_of(group), [variable.name for variable in group], self.language)
            batteries.append(self._battery(free_name(name, [each.name for each in batteries]), group))
        return Codebook({name: entry for name, entry in entries.items() if entry != Entry()}, tuple(batteries))

    @cached_property
    def short_names(self) -> dict[str, str]:
        """Of the variables, and of the `list_boxes`."""
        return naming.distinct_short_names(*self._items_and_stems, self.language)

    def plainer_names(self, shown: Collection[str]) -> dict[str, str]:
        """“Twitter” for “Twitter (Apps that you use…)”, if its namesakes are not among the variables `shown`."""
        items, stems = self._items_and_stems
        own = {name: items[name] for name in shown if name in items}
        taken = {text.casefold() for text in self.short_names.values()}
        return {
            name: text
            for name, text in naming.distinct_short_names(own, stems, self.language).items()
            if self.short_names[name].endswith(")") and text.casefold() not in taken and sum(map(str.isalpha, text)) > 3
        }

    @cached_property
    def _items_and_stems(self) -> tuple[dict[str, str], dict[str, str]]:
        items, stems = dict(self.wordings), dict[str, str]()
        for group in self._batteries:
            names, (stem, own) = [variable.name for variable in group], self.items_of(group)
            # The schooling of mother and of father are alike, but “mother” names neither.
            if self.purposes[names[0]] != "background" or len(group[0].real_answers) <= 2:
                items |= zip(names, own, strict=True)
            stems |= dict.fromkeys(names, stem) if stem else {}
        for name, boxes in self.list_boxes.items():
            wording = self.wordings[name]
            items |= {box: f"{wording} [{o}]" if o.isdecimal() else unnumbered(o) for o, box in boxes.items()}
            stems |= dict.fromkeys(boxes.values(), wording)
        return items | self._plain_names(items), stems

    def items_of(self, group: Sequence[Variable]) -> tuple[str, list[str]]:
        """The stem of a group, and its items. A box is named by what it holds, if that is words of its own."""
        coded = None if any(v.label for v in group) else naming.items_of_codes([v.name for v in group])
        stem, items = coded or naming.items_of([self.wordings[variable.name] for variable in group])
        ticks = [variable.real_answers[0] for variable in group if is_box(variable)]
        is_worded = len(set(ticks)) == len(group) and all(any(map(str.isalpha, tick)) for tick in ticks)
        return stem, naming.items_of([" ".join(tick.split()) for tick in ticks])[1] if is_worded else items

    @cached_property
    def _batteries(self) -> list[list[Variable]]:
        spread = {names[0] for names in self.spread_questions.values()}
        return [group for group in self.groups if group[0].name not in spread]

    @cached_property
    def _first_purposes(self) -> dict[str, Purpose]:
        return purposes_of(self.cleaned, set(self.tick_lists))

    def _is_one_question(self, group: Sequence[Variable]) -> bool:
        return self.thorough and (are_exclusive(group) if is_box(group[0]) else are_exclusive_yeses(group))

    def _battery(self, name: str, group: Sequence[Variable]) -> Battery:
        members = tuple(variable.name for variable in group)
        if not (self.thorough and is_box(group[0])):
            return Battery(name, members)
        everyone = self.cleaned.variables
        first, last = everyone.index(group[0]), everyone.index(group[-1])
        sides = (reversed(everyone[:first]), everyone[last + 1 :])
        before, after = (next(filter(self._is_closed_question, side), None) for side in sides)
        if before and is_filter_of(before, group):
            return Battery(name, members, True)
        return Battery(name, members, True, tuple(each.name for each in (before, after) if each))

    def _is_closed_question(self, variable: Variable) -> bool:
        is_question = self._first_purposes[variable.name] == "question"
        return is_question and not is_box(variable) and variable.answered_count > 0

    def _plain_names(self, items: dict[str, str]) -> dict[str, str]:
        """Only where one variable alone would get the name."""
        background = (v for v in self.cleaned if self.purposes[v.name] == "background")
        names = {v.name: plain_name(v, self.language) for v in background if items[v.name] == self.wordings[v.name]}
        uses = Counter(text.casefold() for text in (*names.values(), *items.values()))
        return {name: plain for name, plain in names.items() if plain and uses[plain.casefold()] == 1}


def _answers_of(group: Sequence[Variable]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(answer for variable in group for answer in variable.real_answers))


def _needs_its_question(variable: Variable, purpose: Purpose, order: tuple[str, ...]) -> bool:
    """“Vegetarian” and “Female” speak for themselves. “Oppose” and “Rarely” do not."""
    if variable.kind != "categorical" or purpose != "question" or len(variable.values) > 30:
        return False
    answers = variable.real_answers
    is_brief_choice = len(answers) == 2 and bool(variable.label) and all(len(answer) < 16 for answer in answers)
    return bool(order) or is_brief_choice or 2 * len(places(answers)) >= len(answers) > 0
