"""The variables that an analysis adds to the data."""

from dataclasses import replace

import numpy as np

from mcadesk.data.coding import objects
from mcadesk.data.dataset import GAP, Variable
from mcadesk.export.cases.names import free_variable_name
from mcadesk.export.wording import derivation_text
from mcadesk.messages import spoken, tr
from mcadesk.progress import Progress
from mcadesk.study.inference.clusters import clusters_of
from mcadesk.study.labels import shown_name
from mcadesk.study.pipeline.sample import STATUS_WORDS, Status
from mcadesk.study.results import Results
from mcadesk.study.wording import axis_figures


@spoken
def with_added(results: Results, progress: Progress) -> list[Variable]:
    """The variables of the file, unchanged, and then the new ones under names that are still free."""
    variables = list(results.dataset)
    taken = {variable.name.casefold() for variable in variables}
    for variable in (*_derived(results), *_recoded(results), *_outcomes(results, progress)):
        variables.append(replace(variable, name=free_variable_name(variable.name, taken)))
        taken.add(variables[-1].name.casefold())
    return variables


def _derived(results: Results) -> list[Variable]:
    found = []
    for name, derivation in results.recipe.derive.items():
        variable = results.prepared.variable(name)
        if variable.kind == "categorical":
            variable = _numbered(variable)
        found.append(replace(variable, label=results.prepared.recode(name).label or derivation_text(derivation)))
    return found


def _recoded(results: Results) -> list[Variable]:
    return [
        replace(
            _numbered(results.prepared.factor(name).as_variable()),
            name=f"{name}_recoded",
            label=tr("{name}, as recoded for the analysis", name=name),
        )
        for name, recode in results.recipe.recode.items()
        if recode.merge
    ]


def _outcomes(results: Results, progress: Progress) -> list[Variable]:
    sample, found = results.sample, []
    if not sample.analysed.all():
        roles = objects([tr(STATUS_WORDS[each]) for each in Status])
        status = _numbered(Variable("analysis_role", sample.status.astype(np.int8), roles))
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
            clusters = _numbered(clusters_of(results, progress).factor.as_variable())
            found.append(replace(clusters, name="cluster", label=tr("Cluster, by Ward's method")))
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


def _numbered(variable: Variable) -> Variable:
    """With its categories as the labels of 1, 2, 3…"""
    return replace(
        variable,
        values=np.arange(1.0, len(variable.values) + 1),
        value_labels=tuple(map(shown_name, variable.categories)),
    )
