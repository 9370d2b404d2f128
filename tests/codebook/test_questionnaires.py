"""Invented questionnaires, each with one kind of fault, opened with every default."""

import json
import re
from pathlib import Path

import pytest

from mcadesk.project.opening import open_project

FOLDER = Path(__file__).parents[1] / "fixtures" / "questionnaires"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("file", EXPECTED)
def test_the_first_analysis(file, tmp_path):
    want, path = EXPECTED[file], FOLDER / file
    if "recipe" in want:
        keys, path = {"data": str(path), **want["recipe"]}, tmp_path / "recipe.toml"
        path.write_text("\n".join(f"{key} = {json.dumps(value)}" for key, value in keys.items()), "utf-8")
    results = open_project(path).results()
    prepared, recipe = results.prepared, results.recipe

    def called(pattern, names):
        return [n for n in names if any(re.search(pattern, t, re.I) for t in (n, prepared.variable(n).label))]

    def answers(name):
        factor = prepared.factor(name)
        kept = (c for c, absent in zip(factor.categories, factor.non_response, strict=True) if not absent)
        return [category for category in kept if category not in recipe.passive.get(name, ())]

    least, most = want.get("active_count", (2, 40))
    assert results.dataset.rows == want["rows"]
    assert least <= len(recipe.active) <= most
    assert [pattern for pattern in want.get("active", []) if not called(pattern, recipe.active)] == []
    if "not_active" in want:
        assert called(want["not_active"], recipe.active) == []
    if "unused" in want:
        assert called(want["unused"], recipe.active + recipe.supplementary + recipe.quantitative) == []
    if "never_active" in want:
        assert [a for name in recipe.active for a in answers(name) if re.search(want["never_active"], a, re.I)] == []
    for pattern, order in want.get("order", {}).items():
        assert answers(called(pattern, recipe.active)[0]) in (order, order[::-1])
    if "eigenvalue" in want:
        assert results.eigenvalues[0] == pytest.approx(want["eigenvalue"], abs=1e-4)
