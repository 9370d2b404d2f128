"""What to do with rare categories: merge neighbours of a scale, and make the others passive."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, chain

import numpy as np

from mcadesk.codebook.scales import may_have_two_sides
from mcadesk.errors import listing
from mcadesk.study.checks.finding import Change
from mcadesk.study.editing import edits, recoding
from mcadesk.study.editing.scales import scale_of
from mcadesk.study.recipe.keys import CategoryKey, Names
from mcadesk.study.results import Results

RARE = 0.05 * (1 - 1e-9)


def runs_to_merge(results: Results, keys: Sequence[CategoryKey]) -> dict[str, list[Names]]:
    """For each scale among the variables of these rare categories, the runs of its steps to merge."""
    runs = {variable: _runs(results, variable, rare) for variable, rare in edits.by_variable(keys).items()}
    return {variable: found for variable, found in runs.items() if found}


def remedies(results: Results, keys: Sequence[CategoryKey], runs: Mapping[str, list[Names]]) -> Iterator[Change]:
    """One change for each run, and one for each of these rare categories that no run takes in."""
    for variable, rare in edits.by_variable(keys).items():
        shares, own = _shares(results, variable), runs.get(variable, [])
        for run in own:
            text = f"Merge {listing(run, len(run))} ({100 * sum(shares[name] for name in run):.1f} % together)"
            yield Change(variable, text, partial(recoding.merge_categories, variable=variable, names=run))
        yield from passive_changes(results, [(variable, name) for name in rare if not any(name in r for r in own)])


def passive_changes(results: Results, keys: Sequence[CategoryKey]) -> Iterator[Change]:
    for variable, names in edits.by_variable(keys).items():
        shares = _shares(results, variable)
        for name in names:
            text = f"Make “{name}” passive ({100 * shares[name]:.1f} %)"
            yield Change(variable, text, partial(edits.set_passive, keys=[(variable, name)], passive=True))


def _shares(results: Results, variable: str) -> dict[str, float]:
    span = results.table.spans[variable]
    return dict(zip(results.prepared.factor(variable).categories, results.fit.reference[span].tolist(), strict=True))


def _runs(results: Results, variable: str, rare: Names) -> list[Names]:
    """Runs of neighbouring active steps, each of which holds a rare one and is not rare as a whole."""
    scale, factor = scale_of(results.prepared, variable), results.prepared.factor(variable)
    shares, points = _shares(results, variable), results.categories_of(variable)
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
