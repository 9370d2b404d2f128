"""Analyses to export."""

from functools import cache
from pathlib import Path

import numpy as np

from mcadesk.data.dataset import Dataset, Variable
from mcadesk.project.opening import open_project
from mcadesk.project.recipe_file import from_keys
from mcadesk.resources import FOLDER
from mcadesk.study.results import Results, compute

SURVEY = Path(__file__).parents[1] / "fixtures" / "data"
AWKWARD = ("=1+1", "<b>x</b> & co", 'say "hi" \\n', "two\nlines", "bell\x07", "#N/A", "007", "_x0041_", "é 中 😀")

project = cache(open_project)


def example(name: str) -> Results:
    opened = project(FOLDER / "examples" / f"{name}.toml")
    return compute(opened.dataset, opened.recipe)


def analysed(dataset: Dataset, **keys) -> Results:
    return compute(dataset, from_keys(keys).analysis.recipe)


def opinions(**keys) -> Results:
    """871 rows with gaps and a column `weight`."""
    usual = {"active": ["A", "B", "C", "D"], "supplementary": ["sex", "age"], "axes": 3}
    return analysed(project(SURVEY / "wg93_altered.csv").dataset, **usual | keys)


def everything() -> Results:
    """With nearly every key of a recipe."""
    return opinions(
        weight="weight",
        quantitative=["edu"],
        supplementary=["sex", "age", "schooling"],
        filter={"age": {"max": 5}},
        supplementary_individuals={"edu": ["6"]},
        passive={"A": ["5"]},
        variable_weights={"B": 2},
        recode={"C": {"merge": {"agree": ["1", "2"]}, "label": "Harm"}},
        derive={"schooling": {"kind": "cut", "source": "edu", "breaks": [3]}},
        headings={"Science": ["A", "B"]},
        flip=[2],
        interpreted=3,
        axis_names=[{"axis": 1, "name": "Trust", "negative": "wary", "positive": "trusting"}],
        crossed_factors=[["sex", "age"]],
        bootstrap={"replicates": 10, "seed": 77},
        clustering={"clusters": 3, "names": ["Sceptics"]},
        tests=[{"variable": "sex"}, {"variable": "age", "categories": ["1"], "against": ["5"]}],
        discrimination={"variable": "sex", "folds": 2},
    )


def variable(name: str, values, rows: int = 45, gaps: bool = True, **details) -> Variable:
    """The values in turn, with a gap after each round."""
    codes = np.arange(rows) % (len(values) + gaps)
    codes[codes == len(values)] = -1
    numeric = all(isinstance(value, float) for value in values)
    return Variable(name, codes.astype(np.int32), np.array(values, dtype=float if numeric else object), **details)


def with_variables(*variables: Variable, weight: str | None = None, **keys) -> Results:
    rows = len(variables[0].codes)
    active = [variable(name, ["a", "b", "c", "d"][:size], rows, gaps=False) for name, size in (("x", 2), ("y", 4))]
    return analysed(Dataset((*variables, *active), rows, weight=weight), **{"active": ["x", "y"], "axes": 2} | keys)


def awkward() -> Results:
    answers = variable('=odd "name" <i>', AWKWARD, label="a & b\x01")
    return with_variables(answers, active=[answers.name, "x", "y"])
