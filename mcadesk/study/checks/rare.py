"""Rare categories, and what to do with them: merge neighbours of a scale, and make the others passive."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, chain

import numpy as np

from mcadesk.codebook.scales import may_have_two_sides
from mcadesk.core.arrays import Mask
from mcadesk.errors import listing
from mcadesk.messages import tr, trn
from mcadesk.study.checks.answers import unfit_natures
from mcadesk.study.checks.changes import passive_changes, shares_of
from mcadesk.study.checks.finding import Change, Finding, Fix, Severity
from mcadesk.study.checks.naming import category_names
from mcadesk.study.checks.non_response import any_non_response, keys_of
from mcadesk.study.editing import edits, recoding
from mcadesk.study.editing.scales import scale_of
from mcadesk.study.labels import answer_name
from mcadesk.study.recipe.keys import CategoryKey, Names
from mcadesk.study.results import Results

RARE = 0.05 * (1 - 1e-9)
TELLING_SHARE = 20.0
"""Rare categories that make less than this of each of the first two axes do the first map little harm."""


def rare_among(results: Results) -> Mask:
    """(K,): the rare active categories that no other check accounts for."""
    unfit = unfit_natures(results)
    rare = results.solution.active & (results.fit.reference < RARE)
    rare &= ~any_non_response(results) | results.table.non_response
    return rare & np.array([variable not in unfit for variable, _ in results.table.keys], dtype=bool)


def rare_categories(results: Results) -> Iterator[Finding]:
    rare = rare_among(results)
    if keys := keys_of(results, rare):
        contributions = results.listed.contributions[rare, :2]
        axis = int(contributions.sum(axis=0).argmax())
        share = contributions[:, axis].sum()
        names = category_names(results, [keys[k] for k in np.argsort(-contributions[:, axis])])
        if share > TELLING_SHARE:
            meaning = tr(
                "A rare category lies far from the centre and can make an axis by itself. Here, {share:.0f} % of "
                "axis {axis} comes from {categories}.",
                share=share,
                axis=axis + 1,
                categories=names,
            )
        else:
            meaning = tr(
                "Read {categories} with care: the place of a rare category is uncertain. Rare categories make "
                "{share:.0f} % of axis 1 or 2 at most, so the map depends little on them.",
                share=np.ceil(share),
                categories=names,
            )
        yield Finding(
            "rare_categories",
            Severity.WARNING if share > TELLING_SHARE else Severity.NOTE,
            trn("{count:,} active category under 5 %", "{count:,} active categories under 5 %", len(keys)),
            meaning,
            rare_fixes(results, keys),
            keys,
        )


def rare_fixes(results: Results, keys: Sequence[CategoryKey]) -> tuple[Fix, ...]:
    passive = Fix(tr("Make passive"), tuple(passive_changes(results, keys)))
    if runs := runs_to_merge(results, keys):
        return Fix(tr("Merge or make passive"), tuple(remedies(results, keys, runs))), passive
    return (passive,)


def runs_to_merge(results: Results, keys: Sequence[CategoryKey]) -> dict[str, list[Names]]:
    """For each scale among the variables of these rare categories, the runs of its steps to merge."""
    runs = {variable: _runs(results, variable, rare) for variable, rare in edits.by_variable(keys).items()}
    return {variable: found for variable, found in runs.items() if found}


def remedies(results: Results, keys: Sequence[CategoryKey], runs: Mapping[str, list[Names]]) -> Iterator[Change]:
    """One change for each run, and one for each of these rare categories that no run takes in."""
    for variable, rare in edits.by_variable(keys).items():
        shares, own = shares_of(results, variable), runs.get(variable, [])
        for run in own:
            answers = listing((answer_name(results.prepared, variable, name) for name in run), len(run))
            share = 100 * sum(shares[name] for name in run)
            text = tr("Merge {answers} ({share:.1f} % together)", answers=answers, share=share)
            yield Change(variable, text, partial(recoding.merge_categories, variable=variable, names=run))
        yield from passive_changes(results, [(variable, name) for name in rare if not any(name in r for r in own)])


def _runs(results: Results, variable: str, rare: Names) -> list[Names]:
    """Runs of neighbouring active steps, each of which holds a rare one and is not rare as a whole."""
    scale, factor = scale_of(results.prepared, variable), results.prepared.factor(variable)
    shares, points = shares_of(results, variable), results.categories_of(variable)
    points = points[points.active & ~points.non_response]
    places = dict(zip(points.names.tolist(), points.coordinates, strict=True))
    members = [factor.members[factor.position(step)] for step in scale]
    starts, is_two_sided = [0, *accumulate(map(len, members))], may_have_two_sides(tuple(chain(*members)))

    def share(run: range) -> float:
        return sum(shares[scale[step]] for step in run)

    def centre(run: range) -> np.ndarray:
        return np.mean([places[scale[step]] for step in run], axis=0)

    def may_join(low: range, high: range) -> bool:
        """Whether two runs are neighbours on one side: agreement is never merged with disagreement."""
        crosses_middle = starts[low.start] + 1 <= starts[-1] / 2 <= starts[high.stop] - 1
        return low.stop == high.start and not (is_two_sided and crosses_middle)

    def cost(low: range, high: range) -> tuple[bool, float]:
        """Two rare neighbours join first, and then those that lie nearest on the map."""
        return max(share(low), share(high)) >= RARE, float(np.linalg.norm(centre(low) - centre(high)))

    def is_rare(run: range) -> bool:
        return share(run) < RARE and any(scale[step] in rare for step in run)

    runs = [range(step, step + 1) for step, name in enumerate(scale) if name in places]
    for _ in range(len(places) - 2):
        pairs = {k: (runs[k], runs[k + 1]) for k in range(len(runs) - 1)}
        costs = {k: cost(*pair) for k, pair in pairs.items() if may_join(*pair) and any(map(is_rare, pair))}
        if not costs:
            break
        first = min(costs, key=costs.__getitem__)
        runs[first : first + 2] = [range(runs[first].start, runs[first + 1].stop)]
    return [scale[run.start : run.stop] for run in runs if len(run) > 1 and not is_rare(run)]
