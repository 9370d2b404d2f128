"""Design variables of appended files, which are separate samples even where they use the same numbers."""

import numpy as np

from mcadesk.data.coding import compact, objects, recode
from mcadesk.data.dataset import GAP, NOT_ASKED, Variable
from mcadesk.study.pipeline.prepared import Prepared


def strata_and_units(prepared: Prepared) -> tuple[Variable | None, Variable | None]:
    """No stratum spans two files. A file without strata is one stratum, and without units each row is a unit."""
    recipe = prepared.recipe
    strata, units = (prepared.variable(name) if name else None for name in (recipe.design.strata, recipe.design.units))
    if not recipe.append or recipe.files.variable not in prepared.dataset:
        return strata, units
    files = prepared.dataset[recipe.files.variable]
    if units:
        rows = np.arange(prepared.dataset.rows)
        units = Variable(units.name, np.where(_in_file_without(units, files), rows, units.codes), rows.astype(float))
    return _within(strata, files) if strata else files, units


def _in_file_without(variable: Variable, files: Variable) -> np.ndarray:
    absent = [GAP, *(code for code in variable.declared_missing if variable.categories[code] == NOT_ASKED)]
    return (np.bincount(files.codes, ~np.isin(variable.codes, absent)) == 0)[files.codes]


def _within(strata: Variable, files: Variable) -> Variable:
    names = [*strata.categories, ""]
    own = np.where(_in_file_without(strata, files), len(names) - 1, strata.codes)
    codes, used = compact(np.where(own == GAP, 0, 1 + files.codes.astype(int) * len(names) + own), 2**62)
    pairs = [divmod(code - 1, len(names)) for code in used.tolist() if code]
    values = objects([" · ".join(filter(None, [files.categories[file], names[code]])) for file, code in pairs])
    return Variable(strata.name, recode(codes, np.arange(len(used)) - int(used[0] == 0), len(values)), values)
