"""The codebook decides whether the label of an answer carries its question's name."""

import pytest

from mcadesk.codebook.entries import Codebook, Entry
from mcadesk.study.labels import labels_of
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.results import compute
from tests.codebook.columns import AGREE, dataset_of, drawn


@pytest.mark.parametrize(("prefixed", "label"), [(True, "Tax: ++"), (False, "++")])
def test_a_shortened_answer_obeys_the_codebook(prefixed, label):
    entries = {name: Entry(name.title(), labels={AGREE[-1]: "++"}, prefixed=prefixed) for name in ("tax", "aid")}
    dataset = dataset_of({"tax": drawn(AGREE), "aid": drawn(AGREE, seed=1)})
    results = compute(dataset, Recipe(active=("tax", "aid"), codebook=Codebook(entries)))
    assert labels_of(results)["tax", AGREE[-1]] == label
