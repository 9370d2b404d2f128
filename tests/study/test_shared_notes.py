"""A reader's note quotes no cell of an unused column in a shared file, whatever its language."""

from dataclasses import replace

import pytest

from mcadesk.data.readers.reading import read_pasted
from mcadesk.messages import languages, speaking
from mcadesk.project.sharing import shared_notes
from mcadesk.study.recipe.keys import Recipe

ROWS = [f"{'ab'[n % 2]}\t{'cde'[n % 3]}\t{1000 + 37 * n}" for n in range(60)]
TABLE = "\n".join(["tea\tmilk\tincome", *ROWS, "a\tc\task Dupont"])
RECIPE = Recipe(active=("tea", "milk"))


def in_french(text: str) -> str:
    return text.replace("« ", "«\u00a0").replace(" »", "\u00a0»")


@pytest.mark.parametrize("code", languages())
def test_a_note_is_masked_in_the_language_that_it_was_read_in(code):
    with speaking(code):
        dataset = read_pasted(TABLE)
    assert "Dupont" in " ".join(dataset.notes)
    shared = " ".join(shared_notes(dataset, RECIPE))
    assert "income" in shared and "Dupont" not in shared
    assert shared_notes(dataset, replace(RECIPE, active=("tea", "income"))) == list(dataset.notes)


@pytest.mark.parametrize(
    ("note", "shared"),
    [
        ("« voir Dupont » à la ligne 3 de « income ».", "« … » à la ligne 3 de « income »."),
        ("« dit « non » à Dupont » à la ligne 3 de « income ».", "« … » à la ligne 3 de « income »."),
        ("« 5 » Dupont » à la ligne 3 de « income ».", "« … »."),
        ("Vérifiez « a », « Dupont ».", "Vérifiez « a », « … »."),
        ("« x » à la ligne 3 de « tea ».", "« x » à la ligne 3 de « tea »."),
        ("«ver Dupont» en la fila 3 de «income».", "«…» en la fila 3 de «income»."),
        ("“said “no” to « Dupont” in row 3 of “income”.", "“…” in row 3 of “income”."),
    ],
)
def test_each_kind_of_quotation_is_masked_whole(note, shared):
    dataset = replace(read_pasted(TABLE), notes=(in_french(note),))
    assert shared_notes(dataset, RECIPE) == [in_french(shared)]
