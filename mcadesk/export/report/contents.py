"""What a report holds unless the user chooses otherwise."""

from mcadesk.figures.kinds.individual_map import MOST_NAMED
from mcadesk.figures.registry import FIGURES
from mcadesk.project.figure import Figure, kind_of
from mcadesk.project.figure_settings import Biplot, GroupedCloud
from mcadesk.project.project import Project
from mcadesk.study.results import Results
from mcadesk.tables.registry import TableKind, applicable

USUAL_TABLES = (
    *("frequencies", "eigenvalues", "reading", "contributions", "headings", "correlations", "cosines", "comparison"),
    *("crosstab", "chi_squared", "bootstrap_axes", "typicality", "homogeneity"),
    *("cluster_summary", "cluster_profiles", "confusion"),
)
USUAL_VIEWS = ("eigenvalues", "categories", "individuals", "bootstrap", "dendrogram", "clusters")


def usual_tables(results: Results, microdata: bool = False) -> list[TableKind]:
    names = {*USUAL_TABLES, "variables" if results.has_individuals else "categories"}
    return [kind for kind in applicable(results, microdata) if kind.name in names or kind.microdata]


def offered_figures(project: Project, results: Results) -> dict[str, Figure]:
    """By name: one of every kind that applies, and the further ones that the user has set up."""
    kinds = [name for name, kind in FIGURES.items() if kind.applies(results) and kind.dimensions <= results.axes]
    names = (name for kind in kinds for name in (kind, *project.current_figures) if kind_of(name) == kind)
    return {name: project.figure(name) for name in names}


def usual_figures(project: Project, results: Results, microdata: bool = False) -> dict[str, Figure]:
    """The main ones, and any that the user has worked on."""
    return {
        name: figure
        for name, figure in offered_figures(project, results).items()
        if (name in USUAL_VIEWS or name in project.current_figures)
        and (microdata or not names_respondents(results, figure))
    }


def names_respondents(results: Results, figure: Figure) -> bool:
    settings = figure.settings
    if not (results.dataset.row_label and results.has_individuals and isinstance(settings, GroupedCloud | Biplot)):
        return False
    return GroupedCloud.like(settings).all_names or int(results.sample.analysed.sum()) <= MOST_NAMED
