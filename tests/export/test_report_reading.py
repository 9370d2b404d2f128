"""What a reader of the report would stumble on."""

from dataclasses import replace

import pandas as pd
import pytest

from mcadesk.export.report import article, journal
from mcadesk.export.report.appendix import appendix_tables
from mcadesk.export.report.contents import usual_figures
from mcadesk.export.report.methods import method_paragraphs
from mcadesk.export.report.references import Citations
from mcadesk.progress import silent
from mcadesk.project.figures.figure_tables import figure_of_table
from mcadesk.project.project import Analysis, Project
from mcadesk.study.interpretation.outline import axis_outline
from mcadesk.study.recipe.keys import MISSING
from mcadesk.tables.registry import TABLES
from tests.export.analyses import SURVEY, everything, example, opinions, project, variable, with_variables


def test_a_group_has_the_same_n_at_a_pole_as_in_the_tables():
    results = opinions(weight="weight", active=["A", "B", "C"], supplementary=["D"])
    table = TABLES["article_supplementary"].build(results)
    sizes = dict(zip(table["category"], table["n"], strict=True))
    lines = [line for axis in range(2) for side in axis_outline(results, axis).sides for line in side.others]
    assert lines and all(line.size == sizes[line.key[1]] for line in lines)


def test_a_passive_answer_is_not_counted_with_the_non_response():
    results = opinions(passive={"A": ["5"]})
    stub, counts, *_ = article.active_table(results, TABLES["article"].build(results)).columns
    printed = {
        text.replace("\N{NO-BREAK SPACE}", " "): n for text, n in zip(stub.values[:7], counts.values, strict=False)
    }
    answers = pd.read_csv(SURVEY / "wg93_altered.csv")["A"]
    assert (printed["5 †"], printed["(missing) †"]) == ((answers == 5).sum(), answers.isna().sum())


def test_the_appendix_lists_only_recodes_that_say_something():
    results = opinions(passive={"A": ["5"]}, recode={"B": {"labels": {"1": "1", "2": "two"}}})
    recodes = appendix_tables(results, silent)[1].columns[-1].values
    assert list(recodes[:3]) == ["passive: “5” and “(missing)”", "“2” shown as “two”", ""]


def test_supplementary_non_response_is_marked():
    results = opinions(active=["B", "C", "D"], supplementary=["A"])
    printed = article.supplementary_table(results, TABLES["article_supplementary"].build(results))
    assert [text for text in printed.columns[0].values if "†" in text] == ["(missing)\N{NO-BREAK SPACE}†"]
    assert "† Non-response" in printed.note


def test_non_response_does_not_describe_a_cluster(monkeypatch):
    monkeypatch.setattr(journal, "MOST_TRAITS", 100)
    asked = variable("asked of some", ["a", "b", "c"], rows=48)  # Its gaps go with one answer to “y”.
    results = with_variables(asked, supplementary=["asked of some"], clustering={"clusters": 4})
    table = TABLES["cluster_profiles"].build(results)
    assert MISSING in table["category"] and MISSING not in journal.strongest_traits(results, table)["category"]


def test_editing_the_individuals_leaves_them_after_the_map():
    results = example("wg93")
    edited = figure_of_table("individuals", {"colour_variable": "sex"}, "A")
    made = Project(results.dataset, (Analysis("A", results.recipe),), figures=(edited,))
    assert list(usual_figures(made, results)) == ["eigenvalues", "categories", "individuals"]


def test_the_method_tells_of_the_clusters_in_one_place_and_of_headings_truly():
    method = " ".join(method_paragraphs(everything(), [], Citations(), silent))
    order = ["Tests and regions", "bootstrap", "Ward's method", "clustering was repeated", "typicality tests"]
    assert sorted(order, key=method.index) == order
    assert "Some were under the heading “Science”." in method and "left blank" not in method


def test_the_method_says_how_boxes_were_read(tmp_path):
    boxes = {
        f"Pets [{pet}]": ["x" if row % step else "" for row in range(60)]
        for pet, step in (("cat", 2), ("dog", 3), ("fish", 5))
    }
    pd.DataFrame({"sex": ["f", "m", "m"] * 20} | boxes).to_csv(path := tmp_path / "pets.csv", index=False)
    assert "A box left blank was read as “no”" in " ".join(
        method_paragraphs(project(path).results(), [], Citations(), silent)
    )


def test_the_reading_of_axis_2_tells_of_a_horseshoe():
    results = example("wg93")
    said = [" ".join(axis_outline(results, axis).sentences) for axis in (0, 1)]
    assert "horseshoe" in said[1] and "horseshoe" not in said[0]


def test_a_cluster_is_described_by_supplementary_answers_too():
    results = everything()
    table = journal.strongest_traits(results, TABLES["cluster_profiles"].build(results))
    assert set(table["variable"]) & {"sex", "age", "schooling", "edu"} and set(table["variable"]) & {*"ABCD"}


@pytest.mark.parametrize(("heading", "name"), [("Spending", "Spending"), ("Cinema (+9)", "")])
def test_the_heading_of_all_the_questions_names_them_in_the_legend(heading, name):
    assert replace(example("wg93").recipe, headings={heading: (*"ABCD",)}).name_of_all() == name
