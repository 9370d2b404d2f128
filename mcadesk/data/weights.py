"""Finding the columns that may weight the rows: sampling weights, and the counts of a table of patterns."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mcadesk.data.dataset import Dataset, Variable
from mcadesk.data.patterns import holds_counts, is_spread_like_counts, repeats_avoided
from mcadesk.data.spelling import words
from mcadesk.data.vocabulary import phrases, words_of

_REPEATS_THAT_SHOW_A_TABLE = 8

WeightKind = Literal["survey", "counts"]


class Candidate(NamedTuple):
    """A column that may be a weight."""

    name: str
    kind: WeightKind
    certainty: int
    """Above zero, it is sure enough to be used by default. The file's own weight ranks first, then counts."""


def is_named_as_weight(variable: Variable) -> bool:
    name = words(variable.name)
    return phrases("sampling_weights").found_in(variable.name) or (len(name) == 1 and name[0] in phrases("weights"))


def can_weigh(variable: Variable) -> bool:
    """Whether it holds numbers, none negative and some positive."""
    numbers = variable.value_numbers
    return variable.kind != "date" and bool(np.any(numbers > 0)) and not np.any(numbers < 0)


def weight_candidates(dataset: Dataset) -> list[Candidate]:
    """The columns that may be weights, likeliest first. The weight that the file declares comes before all."""
    ends = (*dataset.variables[:1], *dataset.variables[-1:])
    found = []
    for variable in dataset:
        candidate = _as_counts(variable, dataset, variable in ends) or _as_sampling_weight(variable)
        if variable.name == dataset.weight:
            candidate = Candidate(variable.name, candidate.kind if candidate and candidate.certainty else "survey", 9)
        if candidate:
            found.append(candidate)
    return sorted(found, key=lambda candidate: -candidate.certainty)


def suggested_weight(dataset: Dataset) -> Candidate | None:
    """The weight to use by default, if a candidate is sure enough."""
    return next((candidate for candidate in weight_candidates(dataset) if candidate.certainty), None)


def _as_counts(variable: Variable, dataset: Dataset, is_at_an_end: bool) -> Candidate | None:
    name = words_of(variable.name)
    says_count = 0 < len(name) < 4 and all(word in phrases("case_counts") for word in name)
    is_named = says_count or is_named_as_weight(variable) or variable.name == dataset.weight
    if not (is_named or is_at_an_end) or _numbers_the_rows(variable):
        return None
    if not holds_counts(variable):
        is_flawed_count = says_count and variable.kind == "numeric" and can_weigh(variable)
        return Candidate(variable.name, "counts", 0) if is_flawed_count else None
    is_skewed = is_spread_like_counts(variable)
    if not (is_named or is_skewed):
        return None
    avoided = repeats_avoided(dataset, variable)
    if says_count or variable.name == dataset.weight:
        # With many questions no row repeats anyway, but then most patterns are those of one person.
        is_long_tailed = is_skewed and variable.values[0] == 1 and 2 * variable.counts[0] > dataset.rows
        if avoided >= 1 or (avoided and is_at_an_end and is_long_tailed):
            return Candidate(variable.name, "counts", 5)
    if is_skewed and avoided >= (1 if is_named else _REPEATS_THAT_SHOW_A_TABLE):
        is_only_quantity = all(other is variable or not _is_whole_quantity(other) for other in dataset)
        return Candidate(variable.name, "counts", 4 if is_named or is_only_quantity else 0)
    return Candidate(variable.name, "counts", 0) if says_count and (is_skewed or variable.kind == "numeric") else None


def _numbers_the_rows(variable: Variable) -> bool:
    numbers = variable.value_numbers[:-1]
    return bool(len(numbers) == len(variable.codes) == np.ptp(numbers) + 1)


def _is_whole_quantity(variable: Variable) -> bool:
    return variable.kind == "numeric" and holds_counts(variable) and variable.counts.max() > 1


def _as_sampling_weight(variable: Variable) -> Candidate | None:
    if variable.kind != "numeric":
        return None
    texts, said, weights = (variable.name, variable.label), f"{variable.name} {variable.label}", phrases("weights")
    stated = phrases("sampling_weights").found_in(variable.name) or any(map(phrases("sampling_labels").found_in, texts))
    is_brief = any(weights.found_in(text) and len(words(text)) <= 2 for text in texts)
    if not (stated or weights.found_in(said)) or phrases("body_weights").found_in(said) or not can_weigh(variable):
        return None
    numbers = variable.numbers()
    # A gap would stop the analysis, and a maximum of 999 is probably a code for one.
    is_complete = not np.isnan(numbers).any() and numbers.max() not in (99, 999, 9999)
    numbers = numbers[numbers > 0]
    if stated and not _is_spread_like_body_weights(numbers):
        rank = 3 if phrases("final_weights").found_in(said) else 2
        return Candidate(variable.name, "survey", rank if is_complete else 0)
    is_likely = _is_spread_like_a_sampling_weight(numbers)
    certainty = int(is_complete and is_brief and is_likely)
    return Candidate(variable.name, "survey", certainty) if stated or is_brief or is_likely else None


def _is_spread_like_body_weights(numbers: NDArray[np.float64]) -> bool:
    """Whether they fit adults' weights in kilograms or pounds: a “final weight” can be that of a diet."""
    low, high = np.quantile(numbers, [0.05, 0.95])
    return bool(35 < low < high < min(300, 2.5 * low))


def _is_spread_like_a_sampling_weight(numbers: NDArray[np.float64]) -> bool:
    """Sampling weights average about 1, or gross up to a population with far more spread than a measurement has."""
    mean, (low, high) = numbers.mean(), np.quantile(numbers, [0.05, 0.95])
    return bool(0.5 <= mean <= 2 or (mean > 200 and high > 4 * low and np.any(numbers % 1)))
