"""Faults that showed only where two features met, most of them outside plain MCA."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from pytest import approx

from mcadesk import UserError, analyse
from mcadesk.export.cases.writing import export_data
from mcadesk.export.report.methods import method_paragraphs
from mcadesk.export.report.references import Citations
from mcadesk.export.settings import settings_of
from mcadesk.messages import speaking
from mcadesk.progress import silent
from mcadesk.project.file import load_project, save_project
from mcadesk.project.opening import open_project
from mcadesk.project.project import Analysis, Project
from mcadesk.project.row_order import check_row_order, row_order_of
from mcadesk.study.alignment import aligned, bearings_of
from mcadesk.study.checks import findings
from mcadesk.study.checks.finding import applied
from mcadesk.study.editing import battery, edits, recoding
from mcadesk.study.editing.pruning import pruned
from mcadesk.study.explaining import as_answered
from mcadesk.study.inference.clusters import clusters_of
from mcadesk.study.interpretation.answering import answering
from mcadesk.study.interpretation.outline import cluster_outline
from mcadesk.study.interpretation.reading import leading_categories
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import AxisName, GroupTest
from mcadesk.study.results import compute
from mcadesk.tables.registry import TABLES

QUESTIONS, NUMBERS = [f"q{k}" for k in range(6)], [f"x{k}" for k in range(4)]
MCA, PCA = {"active": QUESTIONS}, {"active_numeric": NUMBERS, "method": "pca"}


def people(rows=400, seed=0, gaps=0.0):
    """Two traits, each behind some questions and two numbers."""
    random = np.random.default_rng(seed)
    first, second = random.normal(size=(2, rows))
    frame = pd.DataFrame()
    for k, name in enumerate(QUESTIONS):
        opinion = (first if k < 4 else second) + 0.3 * second + 0.7 * random.normal(size=rows)
        frame[name] = np.array(["apple", "berry", "cherry"])[np.digitize(opinion, [-0.5, 0.5])]
    for k, name in enumerate(NUMBERS):
        frame[name] = 50 + 10 * ((first if k < 2 else second) + 0.6 * random.normal(size=rows))
    frame = frame.mask(random.random(frame.shape) < gaps)
    sex = np.where(first + random.normal(size=rows) > 0, "woman", "man")
    return frame.assign(sex=sex, coin=random.choice(["heads", "tails"], rows))


def settings(results):
    return {each.name: each.value for each in settings_of(results)}


def method(results):
    return " ".join(method_paragraphs(results, [], Citations(), silent))


def test_a_joined_stata_variable_with_unchosen_numbers_and_letters_is_saved_and_exported(tmp_path):
    people()[QUESTIONS].assign(id=range(400)).to_csv(tmp_path / "main.csv", index=False)
    votes = pd.DataFrame({"id": np.arange(402.0), "vote": np.array([1, 2] * 200 + [1, "a"], object)})
    labels = {"vote": {1: "Left", 2: "Right", 3: "Other", "a": "Refused"}}
    pyreadstat.write_dta(votes, tmp_path / "o.dta", variable_value_labels=labels, missing_user_values={"vote": ["a"]})
    (tmp_path / "r.toml").write_text(f'data = "main.csv"\nactive = {QUESTIONS}\n[[join]]\ndata = "o.dta"\nkey = ["id"]')
    project = open_project(tmp_path / "r.toml")
    save_project(project, tmp_path / "saved.mcadesk")
    assert load_project(tmp_path / "saved.mcadesk").dataset["vote"].unchosen == project.dataset["vote"].unchosen
    export_data(project.results(), tmp_path / "out.sav")
    assert pyreadstat.read_sav(tmp_path / "out.sav")[1].variable_value_labels["vote"][3] == "Other"


def test_who_answered_what_quotes_a_question_only_if_it_is_used_or_shown():
    frame = people().assign(illness=np.where(np.arange(400) < 60, "positive", "negative"))
    frame.loc[:59, QUESTIONS[3:]] = None
    unused, used = (analyse(frame, **MCA, supplementary=names).results for names in ([], ["illness"]))
    assert "positive" not in str(answering(unused).signs)
    assert "positive" in str(answering(used).signs) and "positive" in str(answering(unused, all_questions=True).signs)


def test_a_sorted_file_of_numbers_does_not_pass_for_the_one_in_which_a_group_was_saved():
    frame = people()
    results = analyse(frame, **PCA).results
    recipe, _ = edits.save_group(results.prepared, "Top", (frame.x0 > 60).to_numpy())
    order = row_order_of(results.dataset, recipe)
    check_row_order(analyse(pd.concat([frame, people(9, 1)]), **PCA).results.dataset, recipe, order)
    with pytest.raises(UserError, match="sorted"):
        check_row_order(analyse(frame.sort_values("x3"), **PCA).results.dataset, recipe, order)


def test_the_people_of_a_joint_analysis_are_standardised_by_their_own_variance():
    analysis = analyse(people(), **MCA, method="jca", axes=2)
    assert analysis.table("individuals")[["std_coord_1", "std_coord_2"]].var(ddof=0).tolist() == approx([1, 1])
    assert not any("people" in finding.title for finding in findings(analysis.results))


def test_a_class_is_followed_over_waves_without_the_others():
    frame = people()
    keys = {"subcloud": {"sex": ["man"]}, "supplementary_individuals": {"coin": ["tails"]}}
    paths = analyse(frame, **MCA, **keys, waves={"variable": "coin"}).table("paths")
    assert paths.n.tolist() == frame[frame.sex == "man"].coin.value_counts().sort_index().tolist()


@pytest.mark.parametrize("keys", [PCA, {**MCA, "constraint": {"variables": ["coin"], "kind": "removed"}}])
def test_answers_get_discriminant_scores_only_where_they_alone_give_the_prediction(keys):
    tables = analyse(people(), **keys, discrimination={"variable": "sex"}).tables
    assert "confusion" in tables and "discriminant_scores" not in tables


def test_a_constraint_is_not_predicted_from_itself():
    analysis = analyse(people(), **MCA, constraint={"variables": ["coin"]}, discrimination={"variable": "coin"})
    with pytest.raises(UserError, match="from itself"):
        analysis.table("confusion")


def test_the_bootstrap_of_numbers_alone_offers_no_table_of_categories():
    assert "bootstrap" not in analyse(people(), **PCA, bootstrap={"kind": "partial", "replicates": 20}).tables


def test_what_goes_with_a_constraint_but_not_with_the_answers_is_not_beyond_chance():
    frame = people(600)
    frame["twin"] = frame.coin.where(np.arange(600) % 5 > 0, "heads")
    keys = {"constraint": {"variables": ["coin"]}, "supplementary": ["twin"], "tests": [{"variable": "twin"}]}
    analysis = analyse(frame, **MCA, **keys, interpreted=1)
    actual = as_answered(analysis.results)
    assert actual.variances == approx(actual.individuals.coordinates.var(axis=0))
    assert analysis.table("categories").test_value_1.isna().all() and "twin" not in analysis.table("reading").reading[0]
    assert not any(c.strong.any() for c in TABLES["scaled_deviations"].build(analysis.results).columns if c.axis)
    assert set(analysis.table("typicality").test) == {"descriptive"}


def test_replicate_weights_go_as_a_set_when_some_are_gone():
    replicates = {f"r{k}": np.where(np.arange(400) % 8 == k, 0, 8 / 7) for k in range(8)}
    frame = people().assign(w=1.0, **replicates)
    design = {"replicate_weights": list(replicates), "replicate_kind": "jackknife"}
    recipe = analyse(frame, **MCA, weight="w", design=design).results.recipe
    left, losses = pruned(Prepared(analyse(frame.drop(columns="r7"), **MCA).results.dataset, recipe))
    assert not left.design and "no sampling design" in " ".join(losses)


def test_the_report_and_the_settings_tell_of_constraints_gaps_numbers_and_weights():
    constrained = analyse(people(), **MCA, constraint={"variables": ["sex"], "kind": "removed"}).results
    assert settings(constrained)["Constraints"] == "Taken out: sex" and "constraint was “sex”" in method(constrained)
    imputed = analyse(people(gaps=0.2), **MCA, missing="impute", impute_axes=1).results
    assert settings(imputed)["Missing answers"].startswith("Imputed")
    numeric = analyse(people(gaps=0.2), **PCA).results
    assert settings(numeric)["Active (4)"] == "x0, x1, x2, x3" and "Missing answers" not in settings(numeric)
    assert "In 4 numeric variables, a missing value counted as the mean." in method(numeric)
    assert "except q0 (0.5)." in method(analyse(people(), **MCA, variable_weights={"q0": 0.5}).results)


def test_clusters_are_described_by_the_numbers_that_made_them():
    assert set(analyse(people(), **PCA, clustering={"clusters": 3}).table("cluster_profiles").variable) == {*NUMBERS}


def test_a_cluster_card_does_not_call_an_active_number_supplementary():
    results = analyse(people(), **PCA, clustering={"clusters": 3}).results
    side = cluster_outline(results, clusters_of(results), 0).sides[0]
    assert side.answers and not side.others


def test_a_group_has_no_point_for_a_question_that_was_only_imputed_to_it():
    frame = people()
    frame.loc[frame.coin == "tails", "q1"] = None
    table = analyse(frame, **MCA, missing="impute", impute_axes=1, repeat={"variable": "coin"}).table(
        "group_categories"
    )
    assert table[table.variable == "q1"].groupby("group").coord_1.count().get("tails", 0) == 0


def test_the_axes_of_numbers_keep_their_direction_and_their_names_are_checked():
    results = analyse(people(), **PCA).results
    turned = results.with_recipe(replace(results.recipe, flip=(1,)))
    later = analyse(people(), **PCA | {"active_numeric": NUMBERS[:3]}).results
    earlier = replace(bearings_of(turned), flip=())
    points = (each.individuals.coordinates[:, 0] for each in (turned, aligned(later, earlier)))
    assert np.corrcoef(*points)[0, 1] > 0.5
    named = AxisName(2, "Second trait", made_by=leading_categories(later, 0))
    assert "outdated_names" in [f.kind for f in findings(later.with_recipe(edits.name_axis(later.recipe, named)))]


def test_the_checks_know_active_numbers():
    frame = people().round()
    frame.loc[:9, "x0"] = 999
    assert "missing_value_code" in [f.kind for f in findings(analyse(frame, **PCA, missing="auto").results)]
    frame = people()
    twins = {f"n{k}": frame.x0 + np.random.default_rng(k).normal(0, 5, 400) for k in range(1, 9)}
    results = analyse(frame.assign(**twins), active_numeric=[*twins, "x3"], method="pca").results
    (fix,) = [fix for finding in findings(results) for fix in finding.fixes if fix.label == "Make it supplementary"]
    assert applied(results.prepared, fix.changes).quantitative == ("x3",)


def test_a_deviation_is_bold_only_if_it_is_beyond_chance_under_the_design():
    bold, real = [], []
    for seed in range(12):
        frame = people(600, seed)
        frame["area"] = (frame.x0.rank().astype(int) - 1) // 50
        frame["kind"] = np.random.default_rng(seed).permutation([*"ab"] * 6)[frame.area]
        test = {"variable": "kind", "against_variable": "kind", "axes": [1]}
        analysis = analyse(frame, **MCA, supplementary=["kind"], design={"units": "area"}, tests=[test])
        column = next(c for c in TABLES["scaled_deviations"].build(analysis.results).columns if c.key == "deviation_1")
        bold.append(column.strong[0])
        real.append(abs(column.values[0]) >= 0.5 and analysis.table("homogeneity").p[0] < 0.05)
    assert bold == real


def test_python_sees_the_other_analyses_of_a_project(tmp_path):
    results = analyse(people(), **MCA, flip=[1]).results
    men = Analysis("Men", replace(results.recipe, flip=(), subcloud={"sex": ("man",)}), compared_with="All")
    project = Project(results.dataset, (Analysis("All", results.recipe), men), current=1)
    save_project(project, tmp_path / "saved.mcadesk")
    analysis = analyse(tmp_path / "saved.mcadesk")
    assert "comparison" in analysis.tables
    assert analysis.table("cosines").cosine_1[0] == approx(TABLES["cosines"].build(project.results())["cosine_1"][0])


def test_imputed_answers_are_nobodys_in_the_count_and_keep_the_names_of_the_rows():
    frame = people(gaps=0.2).assign(name=[f"Person {k}" for k in range(400)])
    keys = {"recode": {"q0": {"label": "Fruit"}}, "import_options": {"row_label": "name"}}
    analysis = analyse(frame, **MCA, missing="impute", impute_axes=1, **keys)
    assert analysis.table("article").n[0] == (frame.q0 == "apple").sum()
    assert analysis.table("imputed").label.str.startswith("Person").all()


def test_the_test_of_a_group_picked_on_the_map_is_descriptive():
    results = analyse(people(), **MCA).results
    recipe, name = edits.save_group(results.prepared, "Right", results.individuals.coordinates[:, 0] > 0)
    table = TABLES["typicality"].build(compute(results.dataset, replace(recipe, tests=(GroupTest(name),))))
    assert set(table["test"]) == {"descriptive"}


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_a_name_made_of_answers_is_made_anew_for_another_question(language):
    towns = ["Dax", "Lyon", "Metz", "Pau", "Nice"]
    prepared = analyse(pd.DataFrame({"a": towns * 4, "b": towns[:4] * 5}), active=["a", "b"]).results.prepared
    with speaking(language):
        groups = recoding.merged(recoding.groups_of(prepared, "a"), towns[1:])
        assert [group.name for group in battery.transfer(prepared, "a", groups, "b").groups][1] == "Lyon + Metz + Pau"


def test_weights_under_a_design_are_not_offered_as_counts():
    frame = people(60).assign(w=np.arange(60) % 3 + 1, stratum=np.arange(60) % 4)
    for design, is_offered in (({}, True), ({"strata": "stratum"}, False)):
        found = findings(analyse(frame, **MCA, weight="w", design=design).results)
        assert any("counts" in fix.label for finding in found for fix in finding.fixes) == is_offered


def test_added_variables_have_their_value_labels_in_the_language_of_the_results(tmp_path):
    results = replace(analyse(people(), **MCA, clustering={"clusters": 2}).results, language="fr")
    export_data(results, tmp_path / "out.sav")
    assert pyreadstat.read_sav(tmp_path / "out.sav")[1].variable_value_labels["cluster"][1] == "Classe 1"
