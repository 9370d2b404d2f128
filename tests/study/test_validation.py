import pandas as pd
import pytest

import mcadesk
from mcadesk.project.opening import open_project
from mcadesk.project.recipe_file import write_recipe
from mcadesk.study.checks import findings
from mcadesk.study.editing.edits import save_group
from mcadesk.study.pipeline.prepared import Prepared

FRAME = pd.DataFrame(
    {"a": list("xyxyxxyy") * 3, "b": list("uvvuuuvv") * 3, "media": ["TV", "Radio", "Radio, TV", "TV, Radio"] * 6}
).assign(w=2)


def analysed(**keys):
    return mcadesk.analyse(FRAME, **{"active": ["a", "b"]} | keys)


def ticked(option):
    return {"derive": {"t": {"kind": "ticked", "source": "media", "option": option}}, "supplementary": ["t"]}


def test_ticks_between_commas_need_no_separator():
    assert analysed(**ticked("TV")).table("categories").set_index("category").weight["yes"] == 18


def test_an_option_that_nobody_ticked_is_no_slip():
    assert analysed(**ticked("Fax")).table("categories").set_index("category").weight["no"] == 24


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (ticked("tv"), "Did you mean “TV”"),
        ({"passive": {"weight": "w"}}, "Move it above"),
        ({"headings": {"One": ["a"], "Two": ["a", "b"]}}, "“a” is under two headings"),
        ({"derive": {"g": {"kind": "groups", "rows": {"p": [1, 2], "q": [2]}}}}, "Row 2 is in two groups"),
    ],
)
def test_a_slip_is_refused(keys, message):
    with pytest.raises(mcadesk.UserError, match=message):
        analysed(**keys)


@pytest.mark.parametrize("keys", [{"weight_kind": "counts"}, {"method": "ca", "variable_weights": {"a": 2}}, {}])
def test_a_setting_without_effect_is_pointed_out(keys):
    assert ("idle_settings" in {finding.kind for finding in findings(analysed(**keys).results)}) == bool(keys)


def test_a_recipe_with_a_saved_group_is_refused_once_the_file_is_sorted(tmp_path):
    data, recipe = tmp_path / "data.csv", tmp_path / "study.toml"
    FRAME.to_csv(data, index=False)
    project = open_project(data)
    grouped, _ = save_group(Prepared(project.dataset, project.recipe), "Picked", (FRAME.a == "x").to_numpy())
    write_recipe(project.with_recipe(grouped), recipe)
    pd.concat([FRAME, FRAME[:1].assign(a="new")]).to_csv(data, index=False)
    assert open_project(recipe).recipe.derive == grouped.derive
    FRAME.sort_values("b").to_csv(data, index=False)
    with pytest.raises(mcadesk.UserError, match="“Picked” are listed by row number"):
        open_project(recipe)
