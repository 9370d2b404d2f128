"""The variables that an analysis adds to the data."""

from dataclasses import replace

import numpy as np

from mcadesk.core.arrays import Ints
from mcadesk.data.dataset import GAP, Variable, code_type
from mcadesk.export.cases.names import free_name
from mcadesk.export.wording import derivation_text
from mcadesk.messages import spoken, tr
from mcadesk.progress import Progress
from mcadesk.study.inference.clusters import clusters_of
from mcadesk.study.pipeline.factor import Factor
from mcadesk.study.pipeline.sample import STATUS_WORDS, Status
from mcadesk.study.recipe.keys import MISSING
from mcadesk.study.results import Results
from mcadesk.study.wording import axis_figures


@spoken
def with_added(results: Results, progress: Progress) -> list[Variable]:
    """The variables of the file, unchanged, and then the new ones under names that are still free."""
    variables = list(results.dataset)
    taken = {variable.name.casefold() for variable in variables}
    for variable in (*_derived(results), *_recoded(results), *_outcomes(results, progress)):
        variables.append(replace(variable, name=free_name(variable.name, taken)))
        taken.add(variables[-1].name.casefold())
    return variables


def _derived(results: Results) -> list[Variable]:
    found = []
    for name, derivation in results.recipe.derive.items():
        variable = results.prepared.variable(name)
        if variable.kind == "categorical":
            variable = _numbered(name, variable.codes, variable.categories, variable.declared_missing)
        found.append(replace(variable, label=results.prepared.recode(name).label or derivation_text(derivation)))
    return found


def _recoded(results: Results) -> list[Variable]:
    return [
        replace(
            _of_factor(results.prepared.factor(name)),
            name=f"{name}_recoded",
            label=tr("{name}, as recoded for the analysis", name=name),
        )
        for name, recode in results.recipe.recode.items()
        if recode.merge
    ]


def _outcomes(results: Results, progress: Progress) -> list[Variable]:
    sample, found = results.sample, []
    if not sample.analysed.all():
        status = _numbered("analysis_role", sample.status, tuple(tr(STATUS_WORDS[each]) for each in Status))
        found.append(replace(status, label=tr("Part that the row played in the analysis")))
    rows = np.flatnonzero(sample.placed)
    codes = np.full(len(sample.placed), GAP, dtype=np.int32)
    codes[rows] = np.arange(len(rows))
    if results.has_individuals:
        for axis in range(results.axes):
            label = _coordinate_label(results, axis + 1)
            found.append(
                Variable(f"axis_{axis + 1}", codes, results.individuals.coordinates[rows, axis], "numeric", label)
            )
        if results.recipe.clustering:
            clusters = clusters_of(results, progress)
            found.append(replace(_of_factor(clusters.factor), name="cluster", label=tr("Cluster, by Ward's method")))
    else:
        found += _category_points(results)
    return found


def _coordinate_label(results: Results, axis: int) -> str:
    figures = axis_figures(results, axis)
    if name := results.recipe.axis_name(axis).name:
        return tr("Coordinate on axis {axis}: {name} ({figures})", axis=axis, name=name, figures=figures)
    return tr("Coordinate on axis {axis} ({figures})", axis=axis, figures=figures)


def _category_points(results: Results) -> list[Variable]:
    """Without a cloud of individuals, each row gets the coordinates of its categories."""
    found = []
    for factor in results.table.factors:
        points = results.categories_of(factor.name)
        codes = np.where(results.sample.placed, factor.codes, GAP)
        for axis in range(results.axes):
            values = np.full(factor.size, np.nan)
            values[points.codes] = points.coordinates[:, axis]
            label = tr("Coordinate of the row's category of {name} on axis {axis}", name=factor.name, axis=axis + 1)
            placed = np.where(np.isnan(values[codes]), GAP, codes)
            found.append(Variable(f"{factor.name}_axis_{axis + 1}", placed, np.nan_to_num(values), "numeric", label))
    return found


def _of_factor(factor: Factor) -> Variable:
    kept = [code for code, category in enumerate(factor.categories) if category != MISSING]
    lookup = np.full(factor.size, GAP, dtype=factor.codes.dtype)
    lookup[kept] = np.arange(len(kept))
    missing = frozenset(np.flatnonzero(factor.non_response[kept]).tolist())
    return _numbered(factor.name, lookup[factor.codes], tuple(factor.categories[code] for code in kept), missing)


def _numbered(name: str, codes: Ints, labels: tuple[str, ...], missing: frozenset[int] = frozenset()) -> Variable:
    values = np.arange(1.0, len(labels) + 1)
    return Variable(name, codes.astype(code_type(len(labels))), values, value_labels=labels, declared_missing=missing)
