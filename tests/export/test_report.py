import re
import subprocess
import sys
import zipfile
from dataclasses import replace

import docx
import numpy as np
import pytest

from mcadesk.cli import main
from mcadesk.errors import UserError
from mcadesk.export.report import writing
from mcadesk.export.report.contents import offered_figures, usual_figures, usual_tables
from mcadesk.export.report.fitting import family_of, panels
from mcadesk.export.report.journal import Printed, printed
from mcadesk.export.report.references import WORKS
from mcadesk.export.report.writing import export_report
from mcadesk.figures.plates import across_analyses
from mcadesk.project.figures.figure_tables import figure_of_table
from mcadesk.project.project import Analysis, Project
from mcadesk.resources import FOLDER
from mcadesk.study.results import compute
from mcadesk.tables.registry import TABLES, applicable
from mcadesk.tables.table import by_axis
from tests.export.analyses import awkward, everything, example, opinions
from tests.figures.studies import figure_of


def written(tmp_path, results, kinds=(), figures=()):
    export_report(results, kinds, figures, tmp_path / "out.docx")
    return docx.Document(tmp_path / "out.docx")


def styled(document, style):
    return [p.text.replace("\xa0", " ") for p in document.paragraphs if p.style.name == style]


def cells(table):
    return [[cell.text.replace("\xa0", " ") for cell in row.cells] for row in table.rows]


def test_the_method_states_every_choice(tmp_path):
    method = " ".join(styled(written(tmp_path, everything()), "Normal")[:5])
    for phrase in (
        "specific multiple correspondence analysis",
        "Of the 871 cases",
        "age is 5 or less",
        "They meet this condition: edu is “6”.",
        "survey weight “weight”",
        "weight 1, except B (2)",
        "Answers were merged in one variable",
        "passive",
        "The first 3 axes",
        "above 1/Q = 0.2000",
        "the direction of each axis is arbitrary",
        "10 replicates and seed 77",
        "cut into 3 clusters, without consolidation",
        "typicality tests",
        "homogeneity tests",
        "2-fold cross-validation",
    ):
        assert phrase in method
    assert "merged into" not in method


def test_the_appendix_gives_every_recode_and_test(tmp_path):
    document = written(tmp_path, everything())
    settings, recodes = (" ".join(cell for row in cells(table) for cell in row) for table in document.tables)
    assert styled(document, "Caption") == ["Table A1. Settings of the analysis", "Table A2. Variables and recodes"]
    assert "Typicality: each category of sex." in settings and "“1” of age. Compared with: “5” of age." in settings
    assert "edu cut at 3" in recodes and "“1” and “2” were merged into “agree”" in recodes


@pytest.mark.parametrize(
    ("keys", "phrase"),
    [
        ({"missing": "exclude"}, "A missing answer on the active variables excluded"),
        ({"missing": "category"}, "Non-response was kept as an active category"),
        ({"threshold": "mean"}, "above the mean eigenvalue"),
        ({"subcloud": {"sex": ["1"], "age": ["1", "2"]}, "match_any": ["subcloud"]}, "or age is one of “1” and “2”"),
        ({"weight": "weight", "weight_kind": "counts"}, "number of identical cases"),
        ({"method": "ca", "active": ["A", "B"]}, "crosses “A” (5 active rows) with “B” (5 active columns)"),
    ],
)
def test_the_method_follows_the_recipe(tmp_path, keys, phrase):
    assert phrase in " ".join(styled(written(tmp_path, opinions(**keys)), "Normal"))


def test_references_are_exactly_the_works_cited(tmp_path):
    document = written(tmp_path, opinions(weight="weight"))
    text = " ".join(styled(document, "Normal"))
    cited = [reference.replace("*", "") for key, reference in WORKS.items() if key in text]
    assert styled(document, "Bibliography") == cited and len(cited) == 4


def interpreting(results, axes):
    return compute(results.dataset, replace(results.recipe, interpreted=axes))


def test_the_journal_tables_hold_the_published_figures(tmp_path):
    document = written(
        tmp_path,
        interpreting(example("hobbies"), 2),
        [TABLES[n] for n in ("frequencies", "eigenvalues", "contributions")],
    )
    active, _, eigenvalues, _, second_axis = map(cells, document.tables[:5])
    assert ["Gardening", "no", "5,047", "60.1"] in active
    assert eigenvalues[1][:5] == ["1", "0.1977", "16.9", "16.9", "95.5"]
    assert ["Gardening", "no", "12.5", "yes", "18.7", "31.2", "100.0"] in second_axis
    assert [caption[:8] for caption in styled(document, "Caption")[:5]] == [f"Table {n}." for n in range(1, 6)]


@pytest.mark.parametrize("make", [everything, lambda: example("hair_eye"), lambda: opinions(subcloud={"sex": ["1"]})])
def test_every_table_fits_the_page(tmp_path, make):
    results = make()
    kinds = applicable(results, microdata=False)
    document = written(tmp_path, results, kinds)
    page = document.sections[0]
    assert len(document.tables) >= len(kinds)
    for table in document.tables:
        assert sum(c.width for c in table.columns) <= (page.page_width - page.left_margin - page.right_margin) * 1.002


def test_a_wide_table_goes_on_in_panels_and_loses_no_number(tmp_path):
    results = interpreting(example("wg93"), 5)
    panels = written(tmp_path, results, [TABLES["categories"]]).tables[:-2]
    table = TABLES["categories"].build(results)
    shown = [cell for panel in panels for cell in next(row for row in cells(panel) if row[1] == "1")]
    assert len(panels) > 1
    assert [cell for cell in shown if "." in cell] == [
        c.text(0) for c in table.columns if c.decimals and c.measure != "std_coord"
    ]


def test_awkward_text_stays_text(tmp_path):
    document = written(tmp_path, awkward(), applicable(awkward()))
    shown = {cell for row in cells(document.tables[0]) for cell in row}
    assert {"=1+1", "<b>x</b> & co", 'say "hi" \\n', "two\nlines", "bell␇", "é 中 😀"} <= shown


def test_figures_have_captions_and_fit_the_page(tmp_path, qapp):
    figures = [figure_of("categories", width_mm=300), figure_of("eigenvalues", width_mm=80)]
    document = written(tmp_path, example("cats"), figures=figures)
    assert [round(shape.width.mm) for shape in document.inline_shapes] == [160, 80]
    assert re.match(r"Figure 1\. .*categories", styled(document, "Caption")[0])


def test_a_figure_that_cannot_be_drawn_is_reported(tmp_path, qapp):
    figures = [figure_of("individuals", colour_variable="gone")]
    (problem,) = export_report(example("cats"), [], figures, tmp_path / "out.docx")
    assert "“Individuals” was left out" in problem
    assert "[The figure “Individuals” was left out.]" in styled(docx.Document(tmp_path / "out.docx"), "Normal")


def test_the_usual_contents_follow_the_users_work_and_list_no_respondent():
    results = everything()
    second = figure_of_table("categories#2", {"axes": (1, 3)}, "A")
    project = Project(results.dataset, (Analysis("A", results.recipe),), figures=(second,))
    assert usual_figures(project, results)["categories#2"] == second
    assert "variables" in offered_figures(project, results).keys() - usual_figures(project, results).keys()
    assert not any(kind.microdata for kind in usual_tables(results))


def test_a_plate_of_several_analyses_is_in_the_report_of_each(tmp_path, qapp):
    results = example("wg93")
    recipes = {"All": results.recipe, "Three": replace(results.recipe, active=("A", "B", "C")), "Other": results.recipe}
    plate = across_analyses("plate#1", figure_of_table("categories", {}, "All"), ["All", "Three"])
    project = Project(results.dataset, tuple(map(Analysis, recipes, recipes.values())), figures=(plate,))
    assert ["plate#1" in usual_figures(project.showing(name), results) for name in recipes] == [True, True, False]
    assert export_report(results, [], [plate], tmp_path / "out.docx", project=project) == []
    caption = styled(docx.Document(tmp_path / "out.docx"), "Caption")[0]
    assert "(B) Three" in caption and "4 active variables" in caption and "3 active variables" in caption


def test_a_map_that_names_respondents_is_not_usual():
    plain = example("cats")
    named = compute(replace(plain.dataset, row_label="Age"), plain.recipe)
    project = Project(plain.dataset, (Analysis(),))
    assert "individuals" in usual_figures(project, plain)
    assert "individuals" not in usual_figures(project, named)
    assert "individuals" in usual_figures(project, named, microdata=True)


def test_a_table_too_large_for_word_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "MOST_CELLS", 1000)
    with pytest.raises(UserError, match="“Individuals” has 871 rows"):
        written(tmp_path, opinions(), [TABLES["individuals"]])
    assert not list(tmp_path.iterdir())


def test_findings_are_reported(tmp_path):
    results = opinions(missing="category")
    assert "Points to check" in styled(written(tmp_path, results), "Heading 1")


def test_the_command_writes_a_report_with_no_author_or_folder(tmp_path, qapp):
    assert main(["run", str(FOLDER / "examples" / "cats.toml"), "--out", str(tmp_path / "out.docx")]) == 0
    document = docx.Document(tmp_path / "out.docx")
    assert len(document.inline_shapes) == 3 and "Respondents" not in styled(document, "Heading 1")
    with zipfile.ZipFile(tmp_path / "out.docx") as archive:
        parts = b"".join(archive.read(name) for name in archive.namelist() if not name.endswith(".png"))
    assert b"python-docx" not in parts and FOLDER.name.encode() + b"/examples" not in parts


def test_importing_the_report_loads_no_qt():
    code = "import sys, mcadesk.export.report.writing; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_small_tables_lose_the_columns_that_repeat_another():
    results = opinions(weight="weight", clustering={}, tests=[{"variable": "sex", "against": ["2"]}])
    for name, spare, kept in (("cluster_summary", "cluster", "name"), ("homogeneity", "against_variable", "against")):
        shown = printed(results, "", TABLES[name].build(results))
        keys = [column.key for column in shown.columns]
        assert spare not in keys and kept in keys[: shown.key_columns]


def test_an_axis_is_read_as_two_facing_poles(tmp_path):
    document = written(tmp_path, interpreting(example("hobbies"), 2), [TABLES["reading"]])
    rows = cells(document.tables[1])
    assert rows[0] == ["Negative pole", "Positive pole"]
    assert rows[2] == ["Gardening: no (12.5 %)", "Gardening: yes (18.7 %)"]
    assert any(row[0].startswith("Age: ") and "(n = " in row[1] for row in rows)
    readings = [text for text in styled(document, "Normal") if text.startswith("Leading variables")]
    assert len(readings) == 2 and all(len(text) < 200 and "“" not in text for text in readings)


def test_with_no_axis_beyond_chance_none_is_read(tmp_path, monkeypatch):
    results = example("wg93")
    monkeypatch.setattr(type(results), "interpreted", 0)
    document = written(tmp_path, results, [TABLES["reading"], TABLES["contributions"]])
    assert "No axis is beyond chance, so there is nothing to read." in styled(document, "Normal")
    assert len(document.tables) == 2 and not len(TABLES["reading"].build(results))


def test_axes_share_a_heading_whatever_its_wording():
    columns = [*by_axis("mean", "{axis}. Achse", np.ones((1, 2))), *by_axis("coord", "{axis}. Achse", np.ones((1, 2)))]
    (panel,) = panels(Printed("", columns, key_columns=0), 450)
    assert [each.heading for each in panel] == ["1", "2", "1", "2"]
    assert len({family_of(each.column) for each in panel}) == 2


@pytest.mark.parametrize(
    ("interpreted", "own", "planes"),
    [(2, [], ["1-2"]), (3, [], ["1-2", "1-3"]), (5, [], ["1-2", "3-4", "1-5"]), (3, [(2, 3)], ["2-3", "1-2"])],
)
def test_every_interpreted_axis_is_on_a_map_of_the_report(interpreted, own, planes):
    results = opinions(interpreted=interpreted)
    figures = tuple(figure_of_table("categories#2", {"axes": axes}, "A") for axes in own)
    project = Project(results.dataset, (Analysis("A", results.recipe),), figures=figures)
    maps = [each for each in usual_figures(project, results).values() if each.kind == "categories"]
    assert [each.settings.plane for each in maps] == planes
