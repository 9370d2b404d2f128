"""Checks on variables and their categories."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from mcadesk.codebook.non_response import likely_missing_codes, stray_codes
from mcadesk.codebook.purposes import is_identifier
from mcadesk.core.arrays import Mask
from mcadesk.core.diagnostics import indicator_correlations
from mcadesk.data.spelling import free_name
from mcadesk.errors import counted, listing
from mcadesk.study.checks.finding import Change, Finding, Fix
from mcadesk.study.checks.rare import RARE, passive_changes, remedies, runs_to_merge
from mcadesk.study.editing import edits, recoding
from mcadesk.study.interpretation.subclouds import unseen_answers
from mcadesk.study.pipeline.derive import quantile_breaks
from mcadesk.study.recipe.keys import CategoryKey, Cut, Recipe
from mcadesk.study.results import Results

NEAR_DUPLICATE = 0.9
MOST_ORDERED_VALUES = 12
CLASSES = 4


def keys_of(results: Results, chosen: Mask) -> tuple[CategoryKey, ...]:
    return tuple(results.table.keys[k] for k in np.flatnonzero(chosen))


def named(results: Results, keys: Sequence[CategoryKey]) -> str:
    return listing([f"{results.prepared.title(variable)}: {category}" for variable, category in keys], 3)


def make_passive(results: Results, keys: Sequence[CategoryKey]) -> Fix:
    return Fix.of("Make passive", results.prepared, passive_changes(results, keys))


def suspected_non_response(results: Results) -> Mask:
    """(K,): the categories of the active variables whose answers all look like non-response."""
    suspects = []
    for factor in results.table.factors:
        variable = results.prepared.variable(factor.name)
        likely = set(
            results.steps.get(("likely missing", factor.name), variable, partial(likely_missing_codes, variable))
        )
        suspects += [likely.issuperset(answers) for answers in factor.members]
    return np.array(suspects, dtype=bool)


def declared_non_response(results: Results) -> Mask:
    return np.concatenate([factor.non_response for factor in results.table.factors])


def _unfit(results: Results) -> dict[str, str]:
    """Active variables that are not really categorical, with what they are."""
    unfit = {}
    for factor in results.table.factors:
        variable = results.prepared.variable(factor.name)
        if factor.size > MOST_ORDERED_VALUES and (results.has_individuals or factor.size > results.dataset.rows / 2):
            kinds = {"numeric": "continuous", "date": "dates", "text": "free text"}
            if nature := "an identifier" if is_identifier(variable) else kinds.get(variable.kind):
                unfit[factor.name] = nature
    return unfit


def unfit_variables(results: Results) -> Iterator[Finding]:
    prepared = results.prepared
    for name, nature in _unfit(results).items():
        fixes: tuple[Fix, ...] = (Fix("Leave unused", partial(edits.set_role, prepared, [name], "unused")),)
        if nature == "continuous":
            numeric = Fix("Make numeric", partial(edits.set_role, prepared, [name], "quantitative"))
            fixes = (Fix("Cut into classes", partial(_cut, results, name)), numeric)
        yield Finding(
            "unfit_variable",
            f"“{name}” is active, but looks {'' if nature == 'continuous' else 'like '}{nature}",
            f"Each of its {results.prepared.factor(name).size:,} values is a category of its own. They swamp the other "
            "variables, and the axes then describe single people.",
            fixes,
        )


def _cut(results: Results, name: str) -> Recipe:
    prepared = replace(results.prepared, recipe=edits.set_role(results.prepared, [name], "quantitative"))
    breaks = quantile_breaks(prepared.numeric(name).numbers(), results.sample.reference_weights, CLASSES)
    return recoding.add_variable(prepared, free_name(f"{name} (classes)", prepared.names), Cut(name, breaks), "active")


def letter_case(results: Results) -> Iterator[Finding]:
    recipe = results.recipe
    if merges := recoding.case_merges(results.prepared, [*recipe.active, *recipe.supplementary]):
        variable, _, spellings = merges[0]
        changes = [_case_merge(*merge) for merge in merges]
        yield Finding(
            "letter_case",
            "Some answers differ only by letter case",
            f"For instance {listing(spellings)} in “{variable}”. They count as different categories.",
            (Fix.of("Merge them", results.prepared, changes),),
            tuple((variable, name) for variable, _, names in merges for name in names),
        )


def _case_merge(variable: str, kept: str, spellings: Sequence[str]) -> Change:
    merge = partial(recoding.merge_categories, variable=variable, names=spellings, new_name=kept)
    return Change(variable, f"Merge {listing(spellings)} as “{kept}”", merge)


def undeclared_non_response(results: Results) -> Iterator[Finding]:
    if keys := keys_of(
        results, suspected_non_response(results) & results.solution.active & ~declared_non_response(results)
    ):
        yield Finding(
            "undeclared_non_response",
            f"{counted(len(keys), 'active answer')} {'look' if len(keys) > 1 else 'looks'} like non-response",
            f"{named(results, keys)}. Those who skip one question skip others, which can make an axis of its own.",
            (make_passive(results, keys),),
            keys,
        )


def missing_value_codes(results: Results) -> Iterator[Finding]:
    for name in results.recipe.quantitative:
        variable = results.prepared.variable(name)
        if name in results.dataset and (codes := stray_codes(variable) - {"8", "9"}):
            yield Finding(
                "missing_value_code",
                f"{listing(sorted(codes), quote=False)} in “{name}” may stand for a missing value",
                "As a number, it distorts correlations. If it is a code, declare it under Data > Import options.",
            )


def rare_categories(results: Results) -> Iterator[Finding]:
    unfit = _unfit(results)
    rare = results.solution.active & (results.fit.reference < RARE)
    rare &= ~suspected_non_response(results) | declared_non_response(results)
    if keys := tuple(key for key in keys_of(results, rare) if key[0] not in unfit):
        runs = runs_to_merge(results, keys)
        merge = (Fix.of("Merge or make passive", results.prepared, remedies(results, keys, runs)),) if runs else ()
        yield Finding(
            "rare_categories",
            f"{counted(len(keys), 'active category', 'active categories')} under 5 %",
            f"{named(results, keys)}. A rare category lies far from the centre and can make an axis by itself.",
            (*merge, make_passive(results, keys)),
            keys,
        )


def near_duplicates(results: Results) -> Iterator[Finding]:
    keys, shares, unfit = results.table.keys, results.fit.frequencies, _unfit(results)
    judged = results.solution.active & np.array([variable not in unfit for variable, _ in keys])
    close = np.triu(indicator_correlations(results.fit.counts() / results.sample.total) > NEAR_DUPLICATE, 1) & np.outer(
        judged, judged
    )
    # Two yes/no questions that agree on "yes" agree on "no" too, and the rarer pair tells the story.
    binary = np.repeat(
        [(~factor.non_response).sum() == 2 for factor in results.table.factors], results.table.answers.sizes
    )
    common = binary & (shares > 0.5 + 1e-9)
    pairs = [(keys[a], keys[b]) for a, b in np.argwhere(close & ~np.outer(common, common))]
    if pairs:
        repeats = tuple(dict.fromkeys(second for _, second in pairs))
        more = f", as do {counted(len(pairs) - 1, 'more pair')}" if len(pairs) > 1 else ""
        yield Finding(
            "near_duplicates",
            "Some categories are nearly duplicates",
            f"{named(results, pairs[0])} hold almost the same people{more}. Filter questions do this, and the same "
            "fact then counts several times.",
            (replace(make_passive(results, repeats), label="Make the repeats passive"),),
            tuple(dict.fromkeys(key for pair in pairs for key in pair)),
        )


def only_supplementary(results: Results) -> Iterator[Finding]:
    if keys := unseen_answers(results):
        names = listing([f"{variable}: {category}" for variable, category in keys], 20)
        yield Finding(
            "only_supplementary",
            f"{counted(len(keys), 'answer')} given only by supplementary individuals",
            f"{names}. No active row has such an answer, so it counts as passive when these people are placed.",
        )
