"""What a report holds unless the user chooses otherwise."""

from dataclasses import replace
from itertools import count, zip_longest

from mcadesk.export.report.sections import Section, section_of_figure
from mcadesk.figures.kinds.individual_map import MOST_NAMED
from mcadesk.figures.registry import FIGURES
from mcadesk.project.figures.figure import Figure
from mcadesk.project.figures.figure_settings import Biplot, GroupedCloud
from mcadesk.project.project import Project
from mcadesk.study.results import Results
from mcadesk.tables.registry import TableKind, applicable

USUAL_TABLES = (
    *("eigenvalues", "article", "article_supplementary", "reading", "correlations", "fit", "cosines", "comparison"),
    *("crosstab", "chi_squared", "bootstrap_axes", "typicality", "homogeneity"),
    *("cluster_summary", "cluster_profiles", "confusion"),
)
CROSS_TABLE_RESULTS = ("frequencies", "contributions", "headings", "categories")
"""In place of the article's tables, which need individuals."""
USUAL_VIEWS = ("eigenvalues", "categories", "individuals", "bootstrap", "dendrogram", "clusters")


def usual_tables(results: Results, microdata: bool = False) -> list[TableKind]:
    names = {*USUAL_TABLES, *(() if results.has_individuals else CROSS_TABLE_RESULTS)}
    return [kind for kind in applicable(results, microdata) if kind.name in names or kind.microdata]


def offered_figures(project: Project, results: Results) -> dict[str, Figure]:
    """By name: the project's own in their order, and among them, by subject, one of every other kind that applies."""
    kinds = [name for name, kind in FIGURES.items() if kind.applies(results) and kind.dimensions <= results.axes]
    figures = [figure for figure in project.figures if _suits(figure, project.analysis.name, kinds)]
    missing = [project.figure(kind) for kind in kinds if kind not in project.current_figures]
    for plain in (*missing, *_further_planes(project, results)):
        later = (place for place, other in enumerate(figures) if _rank(other) > _rank(plain))
        figures.insert(next(later, len(figures)), plain)
    return {figure.name: figure for figure in figures}


def _further_planes(project: Project, results: Results) -> list[Figure]:
    """Maps of the categories for the interpreted axes that no such map shows: 1-3 for three axes, 3-4 for four."""
    main = project.figure("categories")
    parts = (part for figure in (main, *project.figures) for part in figure.parts)
    shown = {axis for p in parts if (p.analysis, p.kind) == (main.analysis, main.kind) for axis in p.settings.axes}
    left = [axis for axis in range(1, results.interpreted + 1) if axis not in shown]
    planes = [(a, b) if b else (1, max(a, 2)) for a, b in zip_longest(left[::2], left[1::2])]
    names = (f"categories#{number}" for number in count(2) if f"categories#{number}" not in project.named_figures)
    return [replace(main, name=next(names), label="").changed(axes=axes, title="") for axes in planes]


def _rank(figure: Figure) -> tuple[Section, bool, int]:
    """Its section, then its place in the gallery. Plates come last."""
    return section_of_figure(figure), figure.is_plate, list(FIGURES).index(figure.parts[0].kind)


def _suits(figure: Figure, analysis: str, kinds: list[str]) -> bool:
    """A plate is in the report of each analysis that it shows."""
    own = [part.kind for part in figure.parts if part.analysis == analysis]
    return bool(own) and set(own) <= set(kinds)


def usual_figures(project: Project, results: Results, microdata: bool = False) -> dict[str, Figure]:
    """The main ones, a map of each interpreted axis, and any that the user has worked on."""
    own = (figure for figure in project.figures if project.analysis.name in figure.analyses)
    usual = {*USUAL_VIEWS, *(figure.name for figure in (*own, *_further_planes(project, results)))}
    return {
        name: figure
        for name, figure in offered_figures(project, results).items()
        if name in usual and (microdata or not names_respondents(results, figure))
    }


def names_respondents(results: Results, figure: Figure) -> bool:
    if not (results.dataset.row_label and results.has_individuals):
        return False
    few = int(results.sample.analysed.sum()) <= MOST_NAMED
    clouds = (GroupedCloud.like(p.settings) for p in figure.parts if isinstance(p.settings, GroupedCloud | Biplot))
    return any(few or cloud.all_names or cloud.named for cloud in clouds)
