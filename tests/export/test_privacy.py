"""A file meant for sharing quotes no unused column, and names no folder."""

import shutil
import zipfile

import numpy as np
import pandas as pd
import pytest

from mcadesk.cli import main
from mcadesk.export.settings import settings_of
from mcadesk.project.file import load_project, save_project
from mcadesk.project.opening import open_project
from mcadesk.project.recipe_file import read_recipe, write_recipe
from mcadesk.project.sharing import shared_results
from tests.export.analyses import opinions

PLANTED = """
data = "survey.csv"
active = ["a", "b", "c"]
supplementary = ["pair"]
filter = { wave = ["early"] }
passive = { name = ["Quill Bob"] }
kept_active = { name = ["Quill Cy"] }
axis_names = [{ axis = 1, name = "Taste", made_by = [["name", "Quill Bob"]] }]
clustering = { clusters = 2 }
[import]
row_label = "person"
missing_codes = ["99", "Quill Di"]
missing_by_variable = { name = ["Quill Cy", "Quill absent"] }
[recode.name]
merge = { "Quill Zoé" = ["Quill Zoé", "quill zoé"] }
order = ["Quill Bob"]
labels = { "Quill Bob" = "Quill B." }
[recode.wave]
merge = { early = ["one", "two"], Quill = ["Quill late"] }
[recode.region]
merge = { inland = ["north", "east"] }
[derive]
is_bob = { kind = "ticked", source = "name", option = "Quill Bob" }
bobs = { kind = "count", answers = { name = ["Quill Bob"], a = ["x"] } }
pair = { kind = "cross", sources = ["region", "a"] }
[figures.categories]
chosen = [["name", "Quill Bob"], ["a", "x"]]
labels = [
  { variable = "name", category = "Quill Bob", text = "Quill" },
  { variable = "a", category = "x", text = "Kept label" },
  { variable = "(row)", category = "3", text = "Quill 2" },
]
"""


@pytest.fixture
def planted(tmp_path):
    draw = np.random.default_rng(1)
    answers = dict.fromkeys("abc", ("x", "y", "z")) | {
        "name": ["Quill Zoé", "quill zoé", "Quill Bob", "Quill Cy", "Quill Di"],
        "wave": ["one", "two", "Quill late"],
        "region": ["north", "east", "south"],
    }
    frame = pd.DataFrame({name: draw.choice(values, 300) for name, values in answers.items()})
    (folder := tmp_path / "Clients" / "Acme Ltd").mkdir(parents=True)
    frame.assign(person=[f"Nib{n}" for n in range(300)]).to_csv(folder / "survey.csv", index=False, encoding="cp1252")
    (folder / "study.toml").write_text(PLANTED, "utf-8")
    (tmp_path / "Outbox").mkdir()
    return folder / "study.toml"


def text_of(path):
    if not zipfile.is_zipfile(path):
        return path.read_text("utf-8").lower()
    with zipfile.ZipFile(path) as archive:
        parts = [name for name in archive.namelist() if name.endswith((".xml", ".rels", ".json"))]
        return " ".join(archive.read(name).decode() for name in parts).lower()


def test_no_export_quotes_an_unused_column_or_a_folder(planted, tmp_path, capsys, qapp):
    out, project = tmp_path / "Outbox", open_project(planted)
    assert "Quill" in " ".join(project.dataset.notes)
    assert main(["run", str(planted), *(f"--out={out / name}" for name in ("a.xlsx", "a.docx", "a.R", "csv"))]) == 0
    for view in ("categories", "individuals", "variables", "clusters"):
        assert main(["figure", str(planted), view, f"--out={out / view}.svg"]) == 0
    write_recipe(project, out / "a.toml")
    texts = {path.name: text_of(path) for path in out.rglob("*.*")} | {"printed": capsys.readouterr().out.lower()}
    assert [name for name, text in texts.items() if "quill" in text or "acme" in text or "clients" in text] == []
    assert [
        name for name in ("a.xlsx", "a.docx", "a.R", "a_data.csv", "a.toml", "printed") if "nib1" in texts[name]
    ] == []
    assert all("inland" in texts[name] for name in ("a.xlsx", "a.docx", "a.R", "a.toml"))
    assert "kept label" in texts["a.toml"] and '"99"' in texts["a.toml"]
    again, results = open_project(out / "a.toml").results(), project.results()
    assert again.categories.keys == results.categories.keys
    assert again.categories.coordinates == pytest.approx(results.categories.coordinates)


def test_a_variable_that_colours_a_figure_keeps_its_recode(planted):
    project = open_project(planted)
    figure = project.figure("individuals").changed(colour_variable="is_bob")
    assert "is_bob" in shared_results(project.results(), [figure]).recipe.derive
    assert "is_bob" not in shared_results(project.results()).recipe.derive


def test_the_data_are_found_again_though_no_folder_is_named(planted, tmp_path, tmp_path_factory):
    out, project = tmp_path / "Outbox", open_project(planted)
    save_project(project, out / "a.mcadesk")
    write_recipe(project, out / "a.toml")
    assert not any(word in text_of(path) for path in out.iterdir() for word in ("acme", "clients"))

    def found(folder):
        return {load_project(folder / "a.mcadesk").recipe.data, read_recipe(folder / "a.toml").analysis.recipe.data}

    (out / "survey.csv").write_text("another file of the same name")
    assert found(out) == {str(planted.with_name("survey.csv"))}
    moved = shutil.copytree(tmp_path, tmp_path_factory.mktemp("moved") / "all")
    assert found(moved / "Outbox") == {str(moved / "Clients/Acme Ltd/survey.csv")}
    sent = shutil.copytree(out, tmp_path_factory.mktemp("sent") / "inbox")
    assert found(sent) == {str(sent / "survey.csv")}


@pytest.mark.parametrize(("missing", "word"), [("auto", "Passive"), ("neutral", "Neutral"), ("exclude", "Rows with")])
def test_the_settings_say_what_applied(missing, word):
    settings = {setting.name: setting.value for setting in settings_of(opinions(missing=missing, interpreted=2))}
    assert settings["Missing answers"].startswith(word) and settings["Axes interpreted"] == "2, as chosen"
