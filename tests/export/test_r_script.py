import shutil
import subprocess
from functools import cache

import numpy as np
import pandas as pd
import pytest

from mcadesk.errors import UserError
from mcadesk.export.r_code import comment, quoted
from mcadesk.export.r_script import export_r_script
from mcadesk.study.inference.axis_tests import correlations_of
from tests.export.analyses import awkward, everything, example, opinions, variable, with_variables
from tests.study.test_methods import analysed

SAVE = """
for (script in list.files(pattern = "[.]R$", recursive = TRUE)) local({
  old <- setwd(dirname(script))
  source(basename(script), local = TRUE, encoding = "UTF-8")
  found <- list(eigenvalues = res$eig[1:axes, 1], categories = coordinates, individuals = res$ind$coord[, 1:axes],
                others = get0("supplementary_individuals"), correlations = get0("correlations"))
  for (name in names(Filter(length, found))) write.csv(found[[name]], paste0(name, ".csv"), fileEncoding = "UTF-8")
  setwd(old)
})
"""
ANALYSES = {
    "standard": lambda: example("wg93"),
    "everything": everything,
    "one axis": lambda: opinions(axes=1, missing="exclude", weight="weight", quantitative=["edu"]),
    "half weights": lambda: opinions(variable_weights={"A": 1.5}, missing="category"),
    "unseen answer": lambda: opinions(supplementary_individuals={"A": ["5"]}),
    "one sex": lambda: opinions(filter={"sex": ["1"]}),
    "neutral": lambda: opinions(missing="neutral"),
    "neutral, one axis": lambda: opinions(missing="neutral", axes=1, supplementary=[]),
    "neutral, weighted": lambda: opinions(
        missing="neutral",
        weight="weight",
        variable_weights={"A": 1.37},
        passive={"B": ["5"]},
        quantitative=["edu"],
        supplementary_individuals={"A": ["5"]},
        flip=[2],
    ),
    **{name: lambda name=name: relative(name) for name in ("mixed", "mixed, neutral", "pca", "mfa")},
    "counts": lambda: example("cats"),
    "awkward": awkward,
    "ca": lambda: example("hair_eye"),
    "stacked ca": lambda: opinions(method="ca", columns=["C", "D"], weight="weight", passive={"A": ["3"]}),
    "two by two": lambda: with_variables(variable("z", ["u", "v"], 40, gaps=False), method="ca", active=["z", "y"]),
}


def relative(name):
    return analysed(name, weight="weight", supplementary_individuals={"sample": ["pilot"]}, flip=[1]).results


@cache
def has_factominer():
    command = ["Rscript", "-e", "quit(status = system.file(package = 'FactoMineR') == '')"]
    return bool(shutil.which("Rscript")) and subprocess.run(command, capture_output=True).returncode == 0


@pytest.fixture(scope="module")
def run_in_r(tmp_path_factory):
    """One R process runs them all, since loading FactoMineR is most of the time."""
    if not has_factominer():
        pytest.skip("needs R with FactoMineR")
    folder = tmp_path_factory.mktemp("r")
    for name, make in ANALYSES.items():
        (folder / name).mkdir()
        export_r_script(make(), folder / name / "my script.R")
    (folder / "save.txt").write_text(SAVE)
    done = subprocess.run(["Rscript", "-e", "source('save.txt')"], cwd=folder, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.mark.parametrize("name", ANALYSES)
def test_factominer_finds_the_same_axes_and_points(run_in_r, name):
    results = ANALYSES[name]()

    def read(table):
        return pd.read_csv(run_in_r / name / f"{table}.csv", index_col=0)

    def same(found, expected):
        np.testing.assert_allclose(found, expected, atol=1e-7)

    same(read("eigenvalues")["x"], results.eigenvalues)
    points = results.categories
    points = points[points.roles != "passive"] if results.has_individuals else points
    points = points[points.shares < 1]
    same(read("categories").loc[[f"{name}: {category}" for name, category in points.keys]], points.coordinates)
    if results.has_individuals:
        sample, coordinates = results.sample, results.individuals.coordinates
        same(read("individuals").loc[np.flatnonzero(sample.analysed) + 1], coordinates[sample.analysed])
        if (others := sample.placed & ~sample.analysed).any():
            same(read("others").loc[np.flatnonzero(others) + 1], coordinates[others])
        for numeric in results.recipe.all_numeric:
            same(read("correlations").loc[numeric], correlations_of(results, numeric))


def test_the_data_hold_only_the_rows_and_variables_used(tmp_path):
    results = opinions(filter={"sex": ["1"]}, supplementary=["age"])
    export_r_script(results, tmp_path / "a.R")
    data = pd.read_csv(tmp_path / "a_data.csv")
    assert list(data) == [".row", ".weight", "A", "B", "C", "D", "age"]
    assert data[".row"].tolist() == (np.flatnonzero(results.sample.analysed) + 1).tolist()
    script = (tmp_path / "a.R").read_text(encoding="utf-8")
    assert '"a_data.csv"' in script and "sex is “1”" in script and tmp_path.name not in script


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"subcloud": {"sex": ["1"]}}, "no such analysis"),
        ({"variable_weights": {"A": 1.37}}, "whole numbers"),
        ({"active": ["A", "sex"], "supplementary": [], "passive": {"A": list("12345"), "sex": ["1"]}}, "reaches 1/Q"),
    ],
)
def test_what_factominer_cannot_do_is_refused(tmp_path, keys, reason):
    with pytest.raises(UserError, match=reason):
        export_r_script(opinions(**keys), tmp_path / "a.R")
    assert not list(tmp_path.iterdir())


def test_text_cannot_leave_its_string_or_comment():
    assert quoted('"); x("\\\n\x07é') == r'"\"); x(\"\\\n\U{7}é"'
    assert comment("a\nquit()\rb") == "# a quit() b"
