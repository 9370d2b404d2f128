"""Clusters of an analysis, and the description of any group."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.cluster import hierarchy
from scipy.stats import hypergeom, norm

import mcadesk
from mcadesk import UserError
from mcadesk.study.inference.axis_tests import eta2_of
from mcadesk.study.inference.clusters import clusters_of, tree_of
from mcadesk.study.inference.profile import profile_of
from mcadesk.study.recipe.keys import Clustering
from mcadesk.study.results import compute
from mcadesk.tables.profile import profile_table
from tests.study.analyses import QUESTIONS, case, survey, wg93


def edited(results, **changes):
    return compute(results.dataset, replace(results.recipe, **changes), results.steps)


def same_partition(first, second):
    return len(set(zip(first, second, strict=True))) == len(set(first)) == len(set(second))


def test_the_tree_is_scipys():
    results = mcadesk.analyse(wg93(), active=[*QUESTIONS, "age"], axes=4, interpreted=4).results
    linkage = hierarchy.ward(results.individuals.coordinates)
    tree = tree_of(results)
    assert tree.heights * tree.variance / 100 == approx(linkage[-59:, 2] ** 2 / 2 / 871)
    for count in (2, 7, 50):
        found = clusters_of(edited(results, clustering=Clustering(clusters=count)))
        assert same_partition(found.factor.codes, hierarchy.fcluster(linkage, count, "maxclust"))
        assert found.between == approx(tree.heights[1 - count :].sum())
        assert tree.clusters_at(tree.cut_height(count)) == count


def test_cuts_names_and_flips_keep_the_tree():
    results = mcadesk.analyse(wg93(), active=QUESTIONS, clustering={"clusters": 3}).results
    before = clusters_of(results)
    named = clusters_of(
        edited(results, flip=(1,), clustering=Clustering(clusters=3, names=("", "Sceptics", "Sceptics")))
    )
    assert named.names == ("Cluster 1", "Sceptics", "Sceptics (2)")
    assert np.array_equal(named.factor.codes, before.factor.codes)
    assert named.tree is before.tree is tree_of(edited(results, clustering=Clustering(clusters=9, consolidate=True)))


def test_clusters_become_a_variable_and_every_row_is_accounted_for():
    frame = pd.concat([wg93().assign(kind="active"), wg93()[:20].assign(kind="copy"), wg93()[:5].assign(kind="out")])
    rows = {"supplementary_individuals": {"kind": "copy"}, "filter": {"kind": ["active", "copy"]}}
    results = mcadesk.analyse(
        frame, active=QUESTIONS, clustering={"clusters": 4, "consolidate": True, "axes": 5}, **rows
    ).results
    found = clusters_of(results)
    assert np.array_equal(found.factor.codes[871:891], found.factor.codes[:20])
    assert {found.factor.categories[code] for code in found.factor.codes[891:]} == {"(missing)"}
    kept = edited(results, derive={"Type": found.groups}, supplementary=("Type",))
    assert np.array_equal(kept.prepared.factor("Type").codes, found.factor.codes)
    assert eta2_of(kept, "Type") @ kept.eigenvalues / kept.eigenvalues.sum() == approx(found.between / 100)


def test_consolidation_leaves_everyone_nearest_to_their_own_weighted_centre():
    frame = wg93(altered=True)
    results = mcadesk.analyse(
        frame, active=QUESTIONS, weight="weight", interpreted=5, clustering={"clusters": 5}
    ).results
    found = clusters_of(edited(results, clustering=Clustering(clusters=5, consolidate=True)))
    points, codes = results.individuals.coordinates, found.factor.codes
    centres = np.array([np.average(points[codes == c], axis=0, weights=frame.weight[codes == c]) for c in range(5)])
    distances = np.linalg.norm(points[:, None] - centres, axis=2)
    assert np.array_equal(distances.argmin(axis=1), codes)
    assert found.distances == approx(distances.min(axis=1))
    assert found.between > clusters_of(results).between


@pytest.mark.parametrize("exact", [True, False])
def test_planted_types_are_found_with_or_without_gathering_the_points_first(exact, monkeypatch):
    if not exact:
        monkeypatch.setattr("mcadesk.study.inference.clusters.MOST_EXACT", 100)
        monkeypatch.setattr("mcadesk.study.inference.clusters.CELLS", 80)
    random, types = np.random.default_rng(0), np.arange(1200) % 4
    frame = pd.DataFrame(
        {f"q{q}": np.where(random.random(1200) < 0.85, types, random.integers(4, size=1200)) for q in range(14)}
    )
    found = clusters_of(mcadesk.analyse(frame, active=list(frame), axes=3).results)
    assert found.count == 4
    assert pd.crosstab(types, found.factor.codes).max().sum() > 0.99 * 1200
    assert ("first gathered into 80 small cells" in found.sentence) != exact


def test_a_cluster_is_described_as_factominer_does():
    analysis = case("wg93_ward")
    name = analysis.table("cluster_summary").query("weight == 66").name.item()
    line = analysis.table("cluster_profiles").set_index(["name", "variable", "category"]).loc[name, "B", "5"]
    assert (line.percent_in_group, line.test_value) == (approx(100 * 56 / 66), approx(13.08, abs=0.005))
    members, everyone = analysis.table("cluster_members"), analysis.table("clusters")
    assert members.groupby("name").distance.min().tolist() == approx(everyone.groupby("name").distance.min().tolist())


def test_the_profile_of_any_rows():
    frame = wg93(altered=True)
    chosen = ((frame.age == "2") & (frame.C != "1")).to_numpy()
    results = mcadesk.analyse(frame, active=QUESTIONS, supplementary=["sex"], quantitative=["edu"]).results
    profile = profile_of(results, chosen)
    for k, (variable, category) in enumerate(profile.categories.keys):
        base = frame[variable].notna().to_numpy() | (category == "(missing)")
        has, group = (frame[variable].fillna("(missing)") == category).to_numpy()[base], chosen[base]
        law, both = hypergeom(base.sum(), has.sum(), group.sum()), (has & group).sum()
        assert (profile.shares[k], profile.categories.shares[k]) == approx((has[group].mean(), has.mean()))
        tail = min(law.cdf(both - 1), law.sf(both)) + law.pmf(both) / 2
        assert abs(profile.test_values[k]) == approx(norm.isf(tail))
        assert (profile.test_values[k] > 0) == (profile.shares[k] > has.mean())
        assert profile.captured[k] == approx(group[has].mean())
    edu = frame.edu.astype(float)
    n, total = edu[chosen].count(), edu.count()
    z = (edu[chosen].mean() - edu.mean()) / np.sqrt(edu.var(ddof=0) / n * (total - n) / (total - 1))
    assert (profile.means[0], profile.mean_test_values[0]) == approx((edu[chosen].mean(), z))
    table = profile_table(results, chosen)
    assert (np.diff(table["test_value"]) <= 1e-9).all()
    assert table.categories[-1] == ("C", "1")


def test_a_weighted_profile_has_weighted_shares():
    frame = wg93(altered=True)
    chosen = frame[(frame.age == "2") & frame.A.notna()]
    profile = profile_of(
        mcadesk.analyse(frame, active=QUESTIONS, weight="weight").results, (frame.age == "2").to_numpy()
    )
    assert profile.shares[0] == approx(np.average(chosen.A == "1", weights=chosen.weight))


def test_nobody_and_a_ca_get_a_message():
    with pytest.raises(UserError, match="None of these people"):
        profile_of(mcadesk.analyse(survey(30), active=QUESTIONS).results, np.zeros(30, dtype=bool))
    with pytest.raises(UserError, match="no individuals to cluster"):
        clusters_of(case("hair_eye_ca").results)
