import pytest

from docs.scripts.screenshots import PICTURES, follow_tutorial


def test_the_tutorial_can_be_followed_to_the_figures_that_it_quotes(desk, tmp_path):
    pictures = []
    follow_tutorial(desk, tmp_path, lambda name, widget: pictures.append(name))
    assert desk.results.eigenvalues[0] == pytest.approx(0.198, abs=5e-4)
    assert {"map.pdf", "tables.xlsx", "report.docx", "hobbies.mcadesk"} <= {path.name for path in tmp_path.iterdir()}
    assert all((PICTURES / f"{name}.png").exists() for name in pictures)
    categories = desk.results.categories
    gardening = categories.coordinates[categories.keys.index(("q14", "yes"))]
    assert gardening[0] > 0 and gardening[1] > 0, "the poles are named for this orientation"
