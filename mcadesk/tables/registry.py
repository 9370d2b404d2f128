"""Every table, defined once. The window, the exports, the command line and Python all read this."""

from collections.abc import Callable
from dataclasses import dataclass

from mcadesk.core.threads import one_blas_thread
from mcadesk.errors import UserError, unknown
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress, silent
from mcadesk.study.methods.base import Capability
from mcadesk.study.results import Results
from mcadesk.tables import (
    answering,
    article,
    axes,
    clusters,
    comparison,
    crosstabs,
    discrimination,
    group_tests,
    interpretation,
    methods,
    points,
    stability,
    structure,
    waves,
)
from mcadesk.tables.table import Table


@dataclass(frozen=True)
class Need:
    is_met: Callable[[Results], object]
    otherwise: str
    """The refusal, with its remedy."""


def _provided(capability: Capability, otherwise: str) -> Need:
    return Need(lambda results: results.provides(capability), otherwise)


CLOUD = _provided(Capability.INDIVIDUALS, "This table needs a cloud of individuals. Choose a method that has one.")
CHANCE = _provided(Capability.CHANCE, "This method has no test of its axes. Choose one that has.")
SPLIT = _provided(Capability.SPLIT, "Only a constraint or joint CA splits the inertia. Choose one of them.")
PARTIAL = _provided(Capability.PARTIAL_POINTS, "This table belongs to multiple factor analysis. Choose that method.")
IMPUTED = _provided(Capability.IMPUTATION, "Nothing is imputed. Choose imputation under Missing.")
QUESTIONS = Need(lambda r: r.table.factors, "No categorical variable is active. See the table of numeric variables.")
CATEGORIES = Need(lambda r: len(r.categories), "No categorical variable has a role. Make one supplementary.")
QUESTIONS = Need(lambda r: r.table.spans, marked("No categorical variable is active. Give that role to one."))
BURT = _provided(Capability.BURT_TABLE, "This method has no Burt table. Choose one that has.")
CROSS_TABLE = _provided(Capability.CROSS_TABLE, "This table needs a cross-table. Select two variables and cross them.")
CLASS = Need(lambda r: r.class_specific, "This table belongs to a class-specific analysis. Choose a class first.")
STANDARD = Need(
    lambda r: r.fit.is_standard and (r.table.variable_weights == 1).all(),
    "Other programs are compared for a standard MCA only: no passive category, class or variable weight.",
)
NUMERIC = Need(lambda r: r.recipe.all_numeric, "No variable is numeric. Give that role to one.")
SUPPLEMENTARY = Need(lambda r: r.recipe.supplementary, "No variable is supplementary. Give that role to one.")
HEADINGS = Need(lambda r: r.recipe.headings, "There are no headings. Select some variables and group them under one.")
CROSSED = Need(lambda r: r.recipe.crossed_factors, "Select two variables and choose “Main effects and interaction”.")
RIVAL = Need(lambda r: r.rival, "Nothing is compared. Duplicate the analysis, then choose Analysis > Compare.")
REPEATED = Need(lambda r: r.recipe.repeat, "The analysis is not repeated. Choose Analysis > Repeat for each group.")
WAVES = Need(lambda r: r.recipe.waves, "No waves are followed. Choose Analysis > Follow over waves.")
BOOTSTRAP = Need(lambda r: r.recipe.bootstrap, "No bootstrap is set. Choose one, or add [bootstrap] to the recipe.")
CLUSTERING = Need(lambda r: r.recipe.clustering, "No clustering is set. Choose one, or add [clustering] to the recipe.")
TYPICALITY = Need(lambda r: any(not t.compares for t in r.recipe.tests), "No group is tested. Choose one to test.")
HOMOGENEITY = Need(lambda r: any(t.compares for t in r.recipe.tests), "No groups are compared. Choose two to test.")
PREDICTED = Need(lambda r: r.recipe.discrimination, "No variable is to be predicted. Choose one to discriminate.")


@dataclass(frozen=True)
class TableKind:
    name: str
    title: str
    """At most 31 characters, since it also names a sheet."""
    description: str
    group: str
    make: Callable[[Results, Progress], Table]
    needs: tuple[Need, ...] = ()
    microdata: bool = False
    """Its rows are respondents, so it is exported only when asked for."""
    slow: bool = False

    def applies(self, results: Results) -> bool:
        return all(need.is_met(results) for need in self.needs)

    def build(self, results: Results, progress: Progress = silent) -> Table:
        for need in self.needs:
            if not need.is_met(results):
                raise UserError(need.otherwise)
        with one_blas_thread():
            return self.make(results, progress)


MAIN, INTERPRETING, GROUPS, COUNTS = "Main results", "Interpreting the axes", "Groups in the cloud", "Counts"
TESTS, TYPES = "Stability and tests", "Clusters and prediction"

# fmt: off
TABLES = {kind.name: kind for kind in (
    TableKind("eigenvalues", "Eigenvalues", "The variance of each axis, with its raw and modified rates.",
              MAIN, axes.eigenvalues),
    TableKind("categories", "Categories", "Coordinates, contributions, cos² and test values of every category.",
              MAIN, points.categories, (CATEGORIES,)),
    TableKind("variables", "Variables", "η² and contributions of each categorical variable.",
              MAIN, points.variables, (CATEGORIES,)),
    TableKind("article", marked("Article table"), marked("Counts and contributions, by heading and question."),
              MAIN, article.active, (CLOUD, QUESTIONS)),
    TableKind("article_supplementary", marked("Supplementary article table"),
              marked("Counts, coordinates and η² of the supplementary variables."),
              MAIN, article.supplementary, (CLOUD, SUPPLEMENTARY)),
    TableKind("headings", "Headings", "Contributions of each group of variables.",
              MAIN, points.headings, (HEADINGS,)),
    TableKind("correlations", "Numeric variables", "Correlations of the numeric variables with the axes.",
              MAIN, points.correlations, (CLOUD, NUMERIC)),
    TableKind("individuals", "Individuals", "Coordinates, contributions and cos² of every respondent.",
              MAIN, points.individuals, (CLOUD,), microdata=True),
    TableKind("fit", "Inertia explained", "What the constraints, or the joint axes, account for.",
              MAIN, methods.fit, (SPLIT,), slow=True),
    TableKind("heading_pairs", "Links between headings", "How alike the clouds of each two headings are.",
              MAIN, methods.heading_pairs, (PARTIAL,)),
    TableKind("partial_categories", "Partial points of categories", "Where each heading alone puts each category.",
              MAIN, methods.partial_categories, (PARTIAL, CATEGORIES)),
    TableKind("partial_individuals", "Partial points of individuals", "Where each heading alone puts each respondent.",
              MAIN, methods.partial_individuals, (PARTIAL,), microdata=True),
    TableKind("imputed", "Imputed answers", "The values that fill each gap.",
              MAIN, methods.imputed, (IMPUTED,), microdata=True),
    TableKind("cosines", "Class and global axes", "Cosines between the axes of the class and those of the whole cloud.",
              MAIN, axes.cosines, (CLASS,)),
    TableKind("comparison", "Comparison", "Correlations between the axes of this analysis and those of another.",
              MAIN, comparison.correlations, (RIVAL,)),
    TableKind("conventions", "In other programs", "The same axes as Stata, SPSS, ca and FactoMineR scale them.",
              MAIN, axes.conventions, (STANDARD,)),

    TableKind("reading", "Reading of the axes", "The answers at the two poles of each axis.",
              INTERPRETING, axes.reading),
    TableKind("contributions", "Contributions by axis", "The above-average categories on each side of each axis.",
              INTERPRETING, interpretation.contributions, (QUESTIONS,)),
    TableKind("deviations", "Deviations", "The contribution of the opposition within each question.",
              INTERPRETING, interpretation.deviations, (QUESTIONS,)),
    TableKind("interpretive", "Interpretive selection", "The categories that best interpret each axis and plane.",
              INTERPRETING, interpretation.interpretive, (CLOUD, QUESTIONS)),
    TableKind("axes_by_variables", "Axes by variables", "Each axis described by η², correlations and F tests.",
              INTERPRETING, interpretation.axes_by_variables, (CLOUD,)),
    TableKind("axes_by_categories", "Axes by categories", "Each axis described by mean points and t tests.",
              INTERPRETING, interpretation.axes_by_categories, (CLOUD, CATEGORIES)),
    TableKind("landmarks", "Landmark individuals", "The most extreme and most typical respondents, with their answers.",
              INTERPRETING, points.landmarks, (CLOUD,), microdata=True),

    TableKind("subclouds", "Mean points", "Mean, variance and ellipses of the people in each category.",
              GROUPS, structure.subclouds, (CLOUD, CATEGORIES)),
    TableKind("variance", "Between and within variance", "How each variable splits the variance of each axis.",
              GROUPS, structure.variance, (CLOUD, CATEGORIES)),
    TableKind("group_axes", marked("Axes of each group"), marked("Eigenvalues, and cosines with the whole's axes."),
              GROUPS, waves.group_axes, (REPEATED,)),
    TableKind("group_categories", marked("Categories in each group"), marked("Coordinates and contributions by group."),
              GROUPS, waves.group_categories, (REPEATED,)),
    TableKind("paths", marked("Mean points by wave"), marked("Where each group stands in each wave."),
              GROUPS, waves.paths, (CLOUD, WAVES)),
    TableKind("scaled_deviations", "Scaled deviations", "Gaps between mean points, in standard deviations.",
              GROUPS, structure.scaled_deviations, (CLOUD, SUPPLEMENTARY)),
    TableKind("crossed_factors", "Crossed factors", "Main effects and interaction of two factors.",
              GROUPS, structure.crossed_factors, (CLOUD, CROSSED)),

    TableKind("chance", "Axes beyond chance", "Which axes are stronger than those of unrelated answers.",
              TESTS, stability.chance, (CHANCE,), slow=True),
    TableKind("robustness", "Robustness of the axes", "How each axis holds without a question, a heading or weights.",
              TESTS, stability.robustness, (CLOUD,), slow=True),
    TableKind("bootstrap", "Bootstrap of categories", "The spread of each category over the replicates.",
              TESTS, stability.bootstrap, (BOOTSTRAP,), slow=True),
    TableKind("bootstrap_axes", "Bootstrap of axes", "Intervals for the eigenvalues, and how well each axis recurs.",
              TESTS, stability.bootstrap_axes, (BOOTSTRAP,), slow=True),
    TableKind("typicality", "Typicality tests", "Whether a group differs from the cloud as a whole.",
              TESTS, group_tests.typicality, (CLOUD, TYPICALITY), slow=True),
    TableKind("homogeneity", "Homogeneity tests", "Whether two groups differ from each other.",
              TESTS, group_tests.homogeneity, (CLOUD, HOMOGENEITY), slow=True),

    TableKind("cluster_summary", "Clusters", "The size, mean point and spread of each cluster.",
              TYPES, clusters.cluster_summary, (CLOUD, CLUSTERING), slow=True),
    TableKind("cluster_profiles", "Description of clusters", "Each cluster's over- and under-represented answers.",
              TYPES, clusters.cluster_profiles, (CLOUD, CLUSTERING), slow=True),
    TableKind("cluster_members", "Typical members", "The respondents nearest to each centre, with their answers.",
              TYPES, clusters.cluster_members, (CLOUD, CLUSTERING), microdata=True, slow=True),
    TableKind("cluster_cuts", "Number of clusters", "The variance that each number of clusters accounts for.",
              TYPES, clusters.cluster_cuts, (CLOUD, CLUSTERING), slow=True),
    TableKind("clusters", "Cluster of each individual", "The cluster that every respondent belongs to.",
              TYPES, clusters.clusters, (CLOUD, CLUSTERING), microdata=True, slow=True),
    TableKind("discriminant_scores", "Discriminant scores", "What each answer adds towards predicting a variable.",
              TYPES, discrimination.discriminant_scores, (CLOUD, PREDICTED), slow=True),
    TableKind("discriminant_groups", "Discriminated groups", "The mean scores and the constant of each group.",
              TYPES, discrimination.discriminant_groups, (CLOUD, PREDICTED), slow=True),
    TableKind("confusion", "Confusion table", "True against predicted groups, cross-validated.",
              TYPES, discrimination.confusion, (CLOUD, PREDICTED), slow=True),

    TableKind("frequencies", "Frequencies", "Counts and weighted percentages of every category.",
              COUNTS, points.frequencies, (CATEGORIES,)),
    TableKind("answering", marked("Who answered what"), marked("Which people answered which active batteries."),
              COUNTS, answering.patterns, (CLOUD, QUESTIONS)),
    TableKind("burt", "Burt table", "Every active variable crossed with every other.",
              COUNTS, crosstabs.burt, (BURT,)),
    TableKind("crosstab", "Cross-table", "The table that the analysis maps.",
              COUNTS, crosstabs.crosstab, (CROSS_TABLE,)),
    TableKind("profiles", "Row percentages", "The profile of each row of the cross-table.",
              COUNTS, crosstabs.profiles, (CROSS_TABLE,)),
    TableKind("residuals", "Residuals", "Which cells depart from independence.",
              COUNTS, crosstabs.residuals, (CROSS_TABLE,)),
    TableKind("chi_squared", "χ² test", "Strength and significance of the association.",
              COUNTS, crosstabs.chi_squared, (CROSS_TABLE,)),
)}
# fmt: on


def table_kind(name: str) -> TableKind:
    if name not in TABLES:
        raise unknown(tr("There is no table “{name}”.", name=name), name, TABLES)
    return TABLES[name]


def applicable(results: Results, microdata: bool = True) -> list[TableKind]:
    return [kind for kind in TABLES.values() if kind.applies(results) and (microdata or not kind.microdata)]
