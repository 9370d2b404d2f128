"""The names of views: `figure:ID`, `plate:ID`, `table:NAME`, or one of `OTHERS`."""

from collections.abc import Callable

from mcadesk.figures.registry import FIGURES, HEADINGS, FigureKind
from mcadesk.figures.titles import figure_title
from mcadesk.messages import marked, tr
from mcadesk.project.figures.figure import kind_of, panel_letter, panel_named
from mcadesk.project.project import Project
from mcadesk.tables.registry import CLOUD, TABLES, TableKind

MAP, SHELF, GALLERY = "figure:categories", "tables", "gallery"
PLATE = "plate:"
USUAL = ("summary", MAP, "figure:individuals", SHELF, "data")
OTHERS = {
    "summary": marked("Summary"),
    SHELF: marked("Tables"),
    "data": marked("Data"),
    "codebook": marked("Codebook"),
    "selection": marked("Selection"),
    GALLERY: "+",
}
_GIVEN: dict[tuple[str, ...], Callable[[Project], object]] = {
    ("figure:bootstrap", "table:bootstrap_axes"): lambda p: p.recipe.bootstrap,
    ("figure:clusters", "figure:dendrogram", "table:cluster_profiles"): lambda p: p.recipe.clustering,
    ("table:typicality",): lambda p: any(not test.compares for test in p.recipe.tests),
    ("table:homogeneity",): lambda p: any(test.compares for test in p.recipe.tests),
    ("table:discriminant_scores", "table:confusion"): lambda p: p.recipe.discrimination,
    ("table:crossed_factors",): lambda p: p.recipe.crossed_factors,
    ("figure:comparison", "table:comparison"): lambda p: p.rival,
    ("figure:groups", "table:group_axes"): lambda p: p.recipe.repeat,
    ("figure:paths", "table:paths"): lambda p: p.recipe.waves,
}
"""The views that a setting brings, and whether the project has that setting."""


def kind_named(name: str) -> FigureKind | TableKind | None:
    family, _, key = name.partition(":")
    return FIGURES.get(kind_of(key)) if family == "figure" else TABLES.get(key)


def title_of(name: str, project: Project | None = None) -> str:
    """A figure has the name that it was given in the project. A second one of a kind has its number after it."""
    key = name.partition(":")[2]
    if place := panel_named(key):
        plate = project and project.plates.get(place[0])
        letter = panel_letter(place[1])
        return f"{figure_title(plate)} · {letter}" if plate else tr("Panel {letter}", letter=letter)
    first, _, number = name.partition("#")
    kind, figure = kind_named(name), project.named_figures.get(key) if project and is_drawing(name) else None
    if figure and (figure.label or kind is None):
        return figure_title(figure)
    title = tr("Map") if first == MAP else tr(kind.title) if kind else tr(OTHERS[name]) if name in OTHERS else key
    return f"{title} {number}".strip()


def is_drawing(name: str) -> bool:
    return name.startswith(("figure:", PLATE))


def is_further(name: str) -> bool:
    """Whether it shows a further analysis. The eigenvalues are slow too, but every analysis has them."""
    return bool((kind := kind_named(name)) and kind.slow and kind.name != "eigenvalues")


def has_other_panel(key: str, before: Project, after: Project) -> bool:
    """Whether a neighbour has taken the place of this panel of a plate."""
    place, old, new = panel_named(key), before.named_figures.get(key), after.named_figures.get(key)
    return bool(place and old and new and old.panels != new.panels and new.panels[0] in before.plates[place[0]].panels)


def suits_any_project(name: str) -> bool:
    """Slow views, panels, and those of one method or setting are of no use to the next file."""
    if (kind := kind_named(name)) is None:
        return name in OTHERS and name != "selection"
    is_own = panel_named(name.partition(":")[2]) or any(name.partition("#")[0] in views for views in _GIVEN)
    is_general = HEADINGS not in kind.needs if isinstance(kind, FigureKind) else set(kind.needs) <= {CLOUD}
    return is_general and not (is_own or is_further(name))


def views_of(project: Project) -> list[str]:
    """The views of what the analysis has been given."""
    names = [f"figure:{figure}" for figure in project.current_figures]
    for views, is_given in _GIVEN.items():
        names = [*names, *views] if is_given(project) else [name for name in names if name not in views]
    return [*(name for name in names if kind_named(name)), *(PLATE + name for name in project.plates)]
