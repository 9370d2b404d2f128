"""The sampling design that the names of a file's variables make plain."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from mcadesk.core.arrays import Floats
from mcadesk.core.sampling.designs import Replicated, Stratified
from mcadesk.data.dataset import GAP, Dataset
from mcadesk.data.vocabulary import words_of
from mcadesk.errors import UserError
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import sample_of
from mcadesk.study.recipe.keys import SamplingDesign
from mcadesk.study.sampling import Replication, parts_of, replicated

FEWEST_UNITS, LEAST_FREEDOM = 20, 10
"""With fewer, the errors are themselves so uncertain that the user should decide."""
_STRATA = re.compile(r"(x |v|var|sample |sampling )?strat(um|a)( ?id)?|vstrat|varstr|sdmvstra|(x )?ststr")
_UNITS = re.compile(r"(x |v|var|sdmv)?psu( ?id)?|(primary )?sampling (unit|point)")
_VARIANCE_STRATA = re.compile(r"(\w+ ){0,4}(variance|var) strat(um|a)|sample strat.* for sampling errors")
_VARIANCE_UNITS = re.compile(r"(\w+ ){0,4}(variance|var) (psu|unit|primary sampling unit)")
_DHS_CASES = {"v": "caseid", "hv": "hhid", "mv": "mcaseid"}
"""Many files number their variables, so DHS's are known by the company that they keep."""
_NUMBERED = re.compile(r"(.*?)(?<!\d)\d+")
_REPLICATES: dict[Replication, re.Pattern[str]] = {
    "bootstrap": re.compile(r"boot|bsw|wt_?bs|bs_?wt"),
    "jackknife": re.compile(r"jack|jk"),
    "brr": re.compile(r"brr"),
}


def proposed_design(prepared: Prepared) -> SamplingDesign:
    """The first that is plain, has no gaps and is large enough. Otherwise none."""
    return next((design for design in _named_designs(prepared) if _is_sound(prepared, design)), SamplingDesign())


def _named_designs(prepared: Prepared) -> Iterator[SamplingDesign]:
    dataset = prepared.dataset
    names = {name.casefold(): name for name in dataset.names}
    for prefix, case in _DHS_CASES.items():
        strata, units = names.get(f"{prefix}022"), names.get(f"{prefix}021")
        if strata and units and (case in names or prepared.recipe.weight.casefold() == f"{prefix}005"):
            yield SamplingDesign(strata, units)
    all_strata, all_units = _called(dataset, _VARIANCE_STRATA, _STRATA), _called(dataset, _VARIANCE_UNITS, _UNITS)
    if all_strata and all_units:
        yield from map(SamplingDesign, all_strata, all_units)
    yield from _replicate_runs(dataset)
    # A stratum by itself may be a social class or a layer of soil, unless the file is a weighted sample.
    if not (all_strata and all_units) and (all_units or prepared.recipe.weight):
        yield from (SamplingDesign(*pair) for pair in zip_longest(all_strata, all_units, fillvalue=""))
    if not prepared.recipe.append:  # No unit spans two files.
        yield from (SamplingDesign(units=name) for name in dataset.names if _repeats_people(prepared, name))


def _repeats_people(prepared: Prepared, name: str) -> bool:
    """An identifier with as many rows for nearly everyone, as in a panel or a choice experiment."""
    if prepared.entry(name).purpose != "identifier" or 2 * len(prepared.dataset[name].values) > prepared.dataset.rows:
        return False
    kept = prepared.rows_matching("filter")
    rows = np.arange(prepared.dataset.rows) if kept is None else np.flatnonzero(kept)
    _, firsts, people, rows_each = np.unique(prepared.dataset[name].codes[rows], True, True, True)
    if not (len(rows) and np.quantile(rows_each, 0.1) == rows_each.max() > 1):
        return False
    # Numbers that start again in each country repeat too, but then no answer stays the same.
    asked = (v.codes[rows] for v in prepared.dataset if prepared.entry(v.name).purpose in ("question", "background"))
    return any((codes == codes[firsts][people]).all() and np.ptp(codes) for codes in asked)


def _called(dataset: Dataset, *patterns: re.Pattern[str]) -> list[str]:
    """The variables whose name or label is one of these, in that order."""
    titles = {v.name: [" ".join(words_of(text)) for text in (v.name, v.label) if len(text) < 60] for v in dataset}
    return list(dict.fromkeys(n for pattern in patterns for n in titles if any(map(pattern.fullmatch, titles[n]))))


def _replicate_runs(dataset: Dataset) -> Iterator[SamplingDesign]:
    runs = defaultdict(list)
    for name in dataset.names:
        if numbered := _NUMBERED.fullmatch(name.casefold()):
            runs[numbered[1]].append(name)
    for stem, names in runs.items():
        if len(names) >= FEWEST_UNITS:
            yield from (replicated(names, kind) for kind, pattern in _REPLICATES.items() if pattern.search(stem))


def _is_sound(prepared: Prepared, design: SamplingDesign) -> bool:
    names = parts_of(design)
    if any(name in prepared.recipe.all_active or name == prepared.recipe.weight for name in names):
        return False
    try:
        sample = sample_of(Prepared(prepared.dataset, replace(prepared.recipe, design=design)))
    except UserError:
        return False
    found = sample.design
    if isinstance(found, Replicated):
        return _is_of_its_kind(found.factors[sample.reference_weights > 0], design)
    # A gap in a row that is out for now would stop the analysis as soon as an edit brought it in.
    if not isinstance(found, Stratified) or any((prepared.variable(name).codes == GAP).any() for name in names):
        return False
    says_something = found.units is not None or len(found.sizes) > 1
    return says_something and len(found.strata) >= FEWEST_UNITS and found.freedom >= LEAST_FREEDOM


def _is_of_its_kind(factors: Floats, design: SamplingDesign) -> bool:
    """Fay's weights are called BRR too, and stratified ones jackknife, but they need a scale that no name gives."""
    if design.replicate_kind == "jackknife":
        return bool(((factors == 0).sum(axis=1) == 1).all() and factors.max() < 1.3)
    return bool((factors == 0).mean() > (0.4 if design.replicate_kind == "brr" else 0.1))
