"""Who answered what: the patterns that split ballots, filters and drop-outs leave in a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mcadesk.core.arrays import Floats, Ints, Mask
from mcadesk.messages import semicolon_list, tr
from mcadesk.study.interpretation.answer_patterns import patterns_of, routing_variable
from mcadesk.study.labels import answer_label
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import Status
from mcadesk.study.recipe.keys import CategoryKey, Names, variables_used
from mcadesk.study.results import Results

MOST_BLOCKS = 24
ALIKE = 0.85
"""Two questions had the same audience if this share of the people answered both or neither."""
MOST_SEARCHED = 10_000
"""Blocks and signs are sought in this many rows at most. Shares count every row."""
MOST_SIGN_ANSWERS = 12
NEARLY_ALL, MOSTLY = 0.97, 0.8


@dataclass(frozen=True)
class Block:
    """Questions that about the same people answered."""

    title: str
    variables: Names


@dataclass(frozen=True, eq=False)
class Answering:
    blocks: Sequence[Block]
    people: Floats
    """In each pattern."""
    answered: Floats
    """(patterns, blocks): the share of the block's questions that the pattern's people answered."""
    signs: Sequence[str]
    """For each pattern, the answers that mark its people out, such as their ballot, if there are any."""
    left_out: int
    """Questions that are in no block, for lack of room."""

    @property
    def shares(self) -> Floats:
        return self.people / self.people.sum()


def answered_share(prepared: Prepared, name: str) -> float:
    """Of the people in the file, those who gave a real answer."""
    variable = prepared.variable(name)
    if (counts := _counts(prepared)) is None:
        return float(variable.counts @ variable.is_answer) / max(prepared.dataset.rows, 1)
    return float(counts @ variable.is_answer[variable.codes] / (counts.sum() or 1))


def answering(results: Results, all_questions: bool = False) -> Answering:
    """Among the rows that pass the filter, whether or not they answered enough to be analysed."""
    prepared, counts = results.prepared, _counts(results.prepared)
    names = _questions(prepared) if all_questions else results.recipe.active
    kept = results.sample.status != Status.FILTERED.value
    rows = np.flatnonzero(kept if counts is None else kept & (counts > 0))
    weights = np.ones(len(rows)) if counts is None else counts[rows]
    searched = np.arange(len(rows))
    if len(rows) > MOST_SEARCHED:
        # Not every nth row, since ballots are often dealt in turn.
        searched = np.random.default_rng(0).choice(searched, MOST_SEARCHED, replace=False)
    blocks, pooled = _blocks(prepared, names, rows[searched])
    shares = np.zeros((len(blocks), len(rows)), dtype=np.float32)
    for line, block in zip(shares, blocks, strict=True):
        for name in block.variables:
            line += _answered(prepared, name, rows)
        line /= len(block.variables)
    sizes = np.array([len(block.variables) for block in blocks], dtype=float)
    answers = _closed_answers(prepared, names, rows[searched])
    router = routing_variable(shares.T[searched], weights[searched], sizes, answers)
    start = prepared.variable(router).codes[rows] if router else np.zeros(len(rows), dtype=int)
    patterns = patterns_of(shares.T, weights, sizes, start)
    people = np.bincount(patterns, weights).astype(float)
    answered = np.column_stack([np.bincount(patterns, line * weights) / people for line in shares]).clip(0, 1)
    order = np.lexsort(-answered.round()[::-1]) if pooled else np.arange(len(blocks))
    signs = _signs(prepared, answers, patterns[searched], weights[searched], len(people))
    if router:
        codes = start[np.unique(patterns, return_index=True)[1]]
        routes = [_said(prepared, router, prepared.variable(router).categories[code]) for code in codes]
        signs = [sign if route in sign else route for sign, route in zip(signs, routes, strict=True)]
    return Answering([blocks[k] for k in order], people, answered[:, order], signs, len(names) - int(sizes.sum()))


def _counts(prepared: Prepared) -> Floats | None:
    """How many people each row stands for, in a file of counts."""
    recipe = prepared.recipe
    if recipe.weight_kind != "counts" or recipe.weight not in prepared:
        return None
    return np.nan_to_num(prepared.variable(recipe.weight).numbers()).clip(min=0)


def _answered(prepared: Prepared, name: str, rows: Ints) -> Mask:
    variable = prepared.variable(name)
    return variable.is_answer[variable.codes[rows]]


def _questions(prepared: Prepared) -> Names:
    """The active variables, and every other closed question of the file that somebody answered."""

    def is_question(name: str) -> bool:
        closed = name in prepared.dataset and prepared.dataset[name].kind in ("categorical", "numeric")
        return closed and prepared.entry(name).purpose in ("question", "background")

    active = set(prepared.recipe.active)
    return tuple(n for n in prepared.in_order if n in active or (is_question(n) and answered_share(prepared, n)))


def _blocks(prepared: Prepared, names: Names, rows: Ints) -> tuple[list[Block], bool]:
    """Batteries, split by audience, and lone questions. If they are too many, those of one audience are pooled."""
    audiences = {name: int.from_bytes(np.packbits(_answered(prepared, name, rows)).tobytes()) for name in names}

    def by_audience(blocks: list[Block]) -> list[list[Block]]:
        groups: dict[int, list[Block]] = {}
        for block in blocks:
            own = audiences[block.variables[0]]
            nearest = min(groups, key=lambda other: (own ^ other).bit_count(), default=own)
            alike = (own ^ nearest).bit_count() <= (1 - ALIKE) * min(len(rows), 2 * (own | nearest).bit_count())
            groups.setdefault(nearest if alike else own, []).append(block)
        return list(groups.values())

    def joined(title: str, parts: list[Block]) -> Block:
        return Block(title, tuple(name for part in parts for name in part.variables))

    def pool(parts: list[Block]) -> Block:
        return joined(tr("{question}…", question=parts[0].title.rstrip("…")), parts) if parts[1:] else parts[0]

    families: dict[object, list[Block]] = {}
    for name in names:
        families.setdefault(prepared.recipe.codebook.battery_of(name) or name, []).append(
            Block(prepared.title(name), (name,))
        )
    blocks: list[Block] = []
    for members in families.values():
        battery, groups = prepared.recipe.codebook.battery_of(members[0].variables[0]), by_audience(members)
        whole = battery and len(groups) == 1 and len(members) > 1
        blocks += [joined(battery.name, members)] if battery and whole else map(pool, groups)
    if len(blocks) <= MOST_BLOCKS:
        return blocks, False
    pools = map(pool, by_audience(sorted(blocks, key=lambda block: -len(block.variables))))
    return sorted(pools, key=lambda block: -len(block.variables))[:MOST_BLOCKS], True


def _closed_answers(prepared: Prepared, shown: Names, rows: Ints) -> dict[str, Ints]:
    """The codes, in these rows, of the variables that have a few answers and may be quoted.

    An unused question that is not `shown` may not: it could give a small group away.
    """
    used = {*shown, *variables_used(prepared.recipe)}
    free = (v for v in prepared.dataset if v.name in used or prepared.entry(v.name).purpose in ("platform", "design"))
    few = (prepared.variable(v.name) for v in free if 1 < len(v.values) <= MOST_SIGN_ANSWERS)
    return {variable.name: variable.codes[rows] for variable in few if variable.name != prepared.recipe.weight}


def _signs(prepared: Prepared, answers: Mapping[str, Ints], patterns: Ints, weights: Floats, count: int) -> list[str]:
    """One answer or two that nearly all of a pattern gave, and few other people."""
    people = np.bincount(patterns, weights, count)
    shared: list[dict[CategoryKey, Mask]] = [{} for _ in range(count)]
    for name, codes in answers.items() if count > 1 else ():
        variable = prepared.variable(name)
        size = len(variable.values)
        table = np.bincount(patterns * (size + 1) + codes + 1, weights, count * (size + 1)).reshape(count, -1)[:, 1:]
        for pattern, code in np.argwhere((table > NEARLY_ALL * people[:, None]) & variable.is_answer[:-1]).tolist():
            shared[pattern][name, variable.categories[code]] = codes == code

    def sign(pattern: int) -> str:
        matching, keys = weights, list[CategoryKey]()
        while shared[pattern] and len(keys) < 2:
            keys.append(min(shared[pattern], key=lambda key: matching @ shared[pattern][key]))
            matching = matching * shared[pattern].pop(keys[-1])
            if people[pattern] >= MOSTLY * matching.sum():
                return semicolon_list(_said(prepared, *key) for key in keys)
        return ""

    return [sign(pattern) for pattern in range(count)]


def _said(prepared: Prepared, name: str, answer: str) -> str:
    """Briefly: a name that is a word of the variable's title stands for it, and an answer that holds it needs none."""
    answer, title = prepared.labels(name).get(answer, answer), prepared.title(name)
    if name.casefold() in answer.casefold().split():
        return answer
    return answer_label(name if name.casefold() in title.casefold().split() else title, answer)
