"""What a report holds unless she chooses otherwise."""

from mcadesk.figures.kinds.individual_map import MOST_NAMED
from mcadesk.figures.registry import FIGURES
from mcadesk.project.figure_settings import FigureSettings
from mcadesk.project.project import Analysis, view_of
from mcadesk.study.results import Results
from mcadesk.tables.registry import TableKind, applicable

USUAL_TABLES = (
    *("frequencies", "eigenvalues", "reading", "contributions", "headings", "correlations", "cosines", "comparison"),
    *("crosstab", "chi_squared", "bootstrap_axes", "typicality", "homogeneity"),
    *("cluster_summary", "cluster_profiles", "confusion"),
)
USUAL_VIEWS = ("eigenvalues", "categories", "individuals", "bootstrap", "dendrogram", "clusters")
VIEWS_OF_INDIVIDUALS = ("individuals", "biplot", "clusters")


def usual_tables(results: Results, microdata: bool = False) -> list[TableKind]:
    names = {*USUAL_TABLES, "variables" if results.has_individuals else "categories"}
    return [kind for kind in applicable(results, microdata) if kind.name in names or kind.microdata]


def offered_figures(analysis: Analysis, results: Results) -> dict[str, FigureSettings]:
    """By figure id: every view that applies, and the further ones of its kind that she has set up."""
    views = [name for name, kind in FIGURES.items() if kind.applies(results) and kind.dimensions <= results.axes]
    ids = dict.fromkeys(i for view in views for i in (view, *analysis.figures) if view_of(i) == view)
    return {figure_id: analysis.figure(figure_id) for figure_id in ids}


def usual_figures(analysis: Analysis, results: Results, microdata: bool = False) -> dict[str, FigureSettings]:
    """The main ones, and any that she has worked on."""
    return {
        figure_id: settings
        for figure_id, settings in offered_figures(analysis, results).items()
        if (figure_id in USUAL_VIEWS or figure_id in analysis.figures)
        and (microdata or not names_respondents(results, settings))
    }


def names_respondents(results: Results, settings: FigureSettings) -> bool:
    if not (results.dataset.row_label and results.has_individuals and settings.view in VIEWS_OF_INDIVIDUALS):
        return False
    return settings.show == "all" or int(results.sample.analysed.sum()) <= MOST_NAMED
