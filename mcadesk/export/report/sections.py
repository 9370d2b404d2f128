"""The report's sections of results, and which of them holds each table and figure."""

from enum import Enum, auto

from mcadesk.figures import registry as figures
from mcadesk.messages import marked
from mcadesk.project.figure import Figure
from mcadesk.tables import registry as tables


class Section(Enum):
    """In the order of the report."""

    FREQUENCIES = auto()
    VARIANCE = auto()
    MAPS = auto()
    INTERPRETATION = auto()
    AIDS = auto()
    FURTHER = auto()
    GROUPS = auto()
    COUNTS = auto()
    TESTS = auto()
    CLUSTERS = auto()
    QUESTIONNAIRE = auto()
    RESPONDENTS = auto()


HEADINGS = {
    Section.FREQUENCIES: marked("Frequencies"),
    Section.VARIANCE: marked("Variance of the axes"),
    Section.MAPS: marked("Maps"),
    Section.INTERPRETATION: marked("Interpretation of the axes"),
    Section.AIDS: marked("Aids to interpretation"),
    Section.FURTHER: marked("Further results"),
    Section.GROUPS: marked("Groups in the cloud"),
    Section.COUNTS: marked("Counts"),
    Section.TESTS: marked("Stability and tests"),
    Section.CLUSTERS: marked("Clusters and prediction"),
    Section.QUESTIONNAIRE: marked("The questionnaire"),
    Section.RESPONDENTS: marked("Respondents"),
}
_OF_TABLE_GROUP = {
    tables.INTERPRETING: Section.AIDS,
    tables.GROUPS: Section.GROUPS,
    tables.COUNTS: Section.COUNTS,
    tables.TESTS: Section.TESTS,
    tables.TYPES: Section.CLUSTERS,
}
_OF_FIGURE_GROUP = {
    figures.MAPS: Section.MAPS,
    figures.AXES: Section.INTERPRETATION,
    figures.STABILITY: Section.TESTS,
    figures.QUESTIONNAIRE: Section.QUESTIONNAIRE,
}
_OF_FIGURE = {"eigenvalues": Section.VARIANCE, "dendrogram": Section.CLUSTERS, "clusters": Section.CLUSTERS}


def section_of_table(kind: tables.TableKind) -> Section:
    return Section.RESPONDENTS if kind.microdata else _OF_TABLE_GROUP.get(kind.group, Section.FURTHER)


def section_of_figure(figure: Figure) -> Section:
    return _OF_FIGURE.get(figure.kind) or _OF_FIGURE_GROUP.get(figures.figure_kind(figure.kind).group, Section.FURTHER)
