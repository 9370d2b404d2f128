"""Every table, defined once. The window, the exports, the command line and Python all read this."""

from collections.abc import Callable
from dataclasses import dataclass

from mcadesk.core.threads import one_blas_thread
from mcadesk.errors import refusing_to_the_user, unknown
from mcadesk.messages import marked, speaking
from mcadesk.progress import Progress, silent
from mcadesk.study import needs
from mcadesk.study.methods.base import Capability
from mcadesk.study.needs import Need, provided, refuse_unmet
from mcadesk.study.results import Results
from mcadesk.tables import (
    article,
    axes,
    clusters,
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

CLOUD = provided(
    Capability.INDIVIDUALS, marked("This table needs a cloud of individuals. Choose a method that has one.")
)
CHANCE = provided(Capability.CHANCE, marked("This method has no test of its axes. Choose one that has."))
SPLIT = provided(Capability.SPLIT, marked("Only a constraint or joint CA splits the inertia. Choose one of them."))
PARTIAL = provided(
    Capability.PARTIAL_POINTS, marked("This table belongs to multiple factor analysis. Choose that method.")
)
IMPUTED = provided(Capability.IMPUTATION, marked("Nothing is imputed. Choose imputation under Missing."))
QUESTIONS = Need(
    lambda r: r.table.factors, marked("No categorical variable is active. See the table of numeric variables.")
)
CATEGORIES = Need(lambda r: len(r.categories), marked("No categorical variable has a role. Make one supplementary."))
ANSWERS_ALONE = Need(
    lambda r: not (r.table.numbers or r.provides(Capability.CONSTRAINT)),
    marked("With active numbers or constraints, answers alone do not give a person's score. See the other tables."),
)
SEVERAL = Need(
    lambda r: len(r.recipe.all_active) > 2,
    marked("No question can be left out of so small an analysis. Make some more variables active."),
)
BURT = provided(Capability.BURT_TABLE, marked("This method has no Burt table. Choose one that has."))
CROSS_TABLE = provided(
    Capability.CROSS_TABLE, marked("This table needs a cross-table. Select two variables and cross them.")
)
CLASS = Need(
    lambda r: r.class_specific, marked("This table belongs to a class-specific analysis. Choose a class first.")
)
STANDARD = Need(
    lambda r: r.fit.is_standard and (r.table.variable_weights == 1).all(),
    marked("Other programs are compared for a standard MCA only: no passive category, class or variable weight."),
)
NUMERIC = Need(lambda r: r.recipe.all_numeric, marked("No variable is numeric. Give that role to one."))
SUPPLEMENTARY = Need(lambda r: r.recipe.supplementary, marked("No variable is supplementary. Give that role to one."))
HEADINGS = Need(
    lambda r: r.recipe.headings, marked("There are no headings. Select some variables and group them under one.")
)


@dataclass(frozen=True)
class TableKind:
    name: str
    title: str
    """At most 31 characters in every language, since it also names a sheet."""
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
        refuse_unmet(self.needs, results)
        with one_blas_thread(), speaking(results.language):
            return refusing_to_the_user(self.make)(results, progress)


MAIN, INTERPRETING, GROUPS, COUNTS = (
    marked("Main results"),
    marked("Interpreting the axes"),
    marked("Groups in the cloud"),
    marked("Counts"),
)
TESTS, TYPES = marked("Stability and tests"), marked("Clusters and prediction")

# fmt: off
TABLES = {kind.name: kind for kind in (
    TableKind("eigenvalues", marked("Eigenvalues"),
              marked("The variance of each axis, with its raw and modified rates."),
              MAIN, axes.eigenvalues),
    TableKind("categories", marked("Categories"),
              marked("Coordinates, contributions, cos² and test values of every category."),
              MAIN, points.categories, (CATEGORIES,)),
    TableKind("variables", marked("Variables"), marked("η² and contributions of each categorical variable."),
              MAIN, points.variables, (CATEGORIES,)),
    TableKind("article", marked("Article table"), marked("Counts and contributions, by heading and question."),
              MAIN, article.active, (CLOUD, QUESTIONS)),
    TableKind("article_supplementary", marked("Supplementary article table"),
              marked("Counts, coordinates and η² of the supplementary variables."),
              MAIN, article.supplementary, (CLOUD, SUPPLEMENTARY)),
    TableKind("headings", marked("Headings"), marked("Contributions of each group of variables."),
              MAIN, points.headings, (HEADINGS,)),
    TableKind("correlations", marked("Numeric variables"),
              marked("Correlations of the numeric variables with the axes."),
              MAIN, points.correlations, (CLOUD, NUMERIC)),
    TableKind("individuals", marked("Individuals"), marked("Coordinates, contributions and cos² of every respondent."),
              MAIN, points.individuals, (CLOUD,), microdata=True),
    TableKind("fit", marked("Inertia explained"), marked("What the constraints, or the joint axes, account for."),
              MAIN, methods.fit, (SPLIT,), slow=True),
    TableKind("heading_pairs", marked("Links between headings"),
              marked("How alike the clouds of each two headings are."),
              MAIN, methods.heading_pairs, (PARTIAL,)),
    TableKind("partial_categories", marked("Partial points of categories"),
              marked("Where each heading alone puts each category."),
              MAIN, methods.partial_categories, (PARTIAL, CATEGORIES)),
    TableKind("partial_individuals", marked("Partial points of individuals"),
              marked("Where each heading alone puts each respondent."),
              MAIN, methods.partial_individuals, (PARTIAL,), microdata=True),
    TableKind("imputed", marked("Imputed answers"), marked("The values that fill each gap."),
              MAIN, methods.imputed, (IMPUTED,), microdata=True),
    TableKind("cosines", marked("Class and global axes"),
              marked("Cosines between the axes of the class and those of the whole cloud."),
              MAIN, axes.cosines, (CLASS,)),
    TableKind("comparison", marked("Comparison"),
              marked("Correlations between the axes of this analysis and those of another."),
              MAIN, axes.correlations, (needs.RIVAL,)),
    TableKind("conventions", marked("In other programs"),
              marked("The same axes as Stata, SPSS, ca and FactoMineR scale them."),
              MAIN, axes.conventions, (STANDARD,)),

    TableKind("reading", marked("Reading of the axes"), marked("The answers at the two poles of each axis."),
              INTERPRETING, axes.reading),
    TableKind("contributions", marked("Contributions by axis"),
              marked("The above-average categories on each side of each axis."),
              INTERPRETING, interpretation.contributions, (QUESTIONS,)),
    TableKind("deviations", marked("Deviations"), marked("The contribution of the opposition within each question."),
              INTERPRETING, interpretation.deviations, (QUESTIONS,)),
    TableKind("interpretive", marked("Interpretive selection"),
              marked("The categories that best interpret each axis and plane."),
              INTERPRETING, interpretation.interpretive, (CLOUD, QUESTIONS)),
    TableKind("axes_by_variables", marked("Axes by variables"),
              marked("Each axis described by η², correlations and F tests."),
              INTERPRETING, interpretation.axes_by_variables, (CLOUD,)),
    TableKind("axes_by_categories", marked("Axes by categories"),
              marked("Each axis described by mean points and t tests."),
              INTERPRETING, interpretation.axes_by_categories, (CLOUD, CATEGORIES)),
    TableKind("landmarks", marked("Landmark individuals"),
              marked("The most extreme and most typical respondents, with their answers."),
              INTERPRETING, points.landmarks, (CLOUD,), microdata=True),

    TableKind("subclouds", marked("Mean points"), marked("Mean, variance and ellipses of the people in each category."),
              GROUPS, structure.subclouds, (CLOUD, CATEGORIES)),
    TableKind("variance", marked("Between and within variance"),
              marked("How each variable splits the variance of each axis."),
              GROUPS, structure.variance, (CLOUD, CATEGORIES)),
    TableKind("group_axes", marked("Axes of each group"), marked("Eigenvalues, and cosines with the whole's axes."),
              GROUPS, waves.group_axes, (needs.REPEATED,)),
    TableKind("group_categories", marked("Categories in each group"), marked("Coordinates and contributions by group."),
              GROUPS, waves.group_categories, (needs.REPEATED,)),
    TableKind("paths", marked("Mean points by wave"), marked("Where each group stands in each wave."),
              GROUPS, waves.paths, (CLOUD, needs.WAVES)),
    TableKind("scaled_deviations", marked("Scaled deviations"),
              marked("Gaps between mean points, in standard deviations."),
              GROUPS, structure.scaled_deviations, (CLOUD, SUPPLEMENTARY)),
    TableKind("crossed_factors", marked("Crossed factors"), marked("Main effects and interaction of two factors."),
              GROUPS, structure.crossed_factors, (CLOUD, needs.CROSSED)),

    TableKind("chance", marked("Axes beyond chance"),
              marked("Which axes are stronger than those of unrelated answers."),
              TESTS, stability.chance, (CHANCE,), slow=True),
    TableKind("robustness", marked("Robustness of the axes"),
              marked("How each axis holds without a question, a heading or weights."),
              TESTS, stability.robustness, (CLOUD, SEVERAL), slow=True),
    TableKind("bootstrap", marked("Bootstrap of categories"),
              marked("The spread of each category over the replicates."),
              TESTS, stability.bootstrap, (needs.BOOTSTRAP, CATEGORIES), slow=True),
    TableKind("bootstrap_axes", marked("Bootstrap of axes"),
              marked("Intervals for the eigenvalues, and how well each axis recurs."),
              TESTS, stability.bootstrap_axes, (needs.BOOTSTRAP,), slow=True),
    TableKind("typicality", marked("Typicality tests"), marked("Whether a group differs from the cloud as a whole."),
              TESTS, group_tests.typicality, (CLOUD, needs.TYPICALITY), slow=True),
    TableKind("homogeneity", marked("Homogeneity tests"), marked("Whether two groups differ from each other."),
              TESTS, group_tests.homogeneity, (CLOUD, needs.HOMOGENEITY), slow=True),

    TableKind("cluster_summary", marked("Clusters"), marked("The size, mean point and spread of each cluster."),
              TYPES, clusters.cluster_summary, (CLOUD, needs.CLUSTERING), slow=True),
    TableKind("cluster_profiles", marked("Description of clusters"),
              marked("Each cluster's over- and under-represented answers."),
              TYPES, clusters.cluster_profiles, (CLOUD, needs.CLUSTERING), slow=True),
    TableKind("cluster_members", marked("Typical members"),
              marked("The respondents nearest to each centre, with their answers."),
              TYPES, clusters.cluster_members, (CLOUD, needs.CLUSTERING), microdata=True, slow=True),
    TableKind("cluster_cuts", marked("Number of clusters"),
              marked("The variance that each number of clusters accounts for."),
              TYPES, clusters.cluster_cuts, (CLOUD, needs.CLUSTERING), slow=True),
    TableKind("clusters", marked("Cluster of each individual"), marked("The cluster that every respondent belongs to."),
              TYPES, clusters.clusters, (CLOUD, needs.CLUSTERING), microdata=True, slow=True),
    TableKind("discriminant_scores", marked("Discriminant scores"),
              marked("What each answer adds towards predicting a variable."),
              TYPES, discrimination.discriminant_scores, (CLOUD, needs.PREDICTED, ANSWERS_ALONE), slow=True),
    TableKind("discriminant_groups", marked("Discriminated groups"),
              marked("The mean scores and the constant of each group."),
              TYPES, discrimination.discriminant_groups, (CLOUD, needs.PREDICTED), slow=True),
    TableKind("confusion", marked("Confusion table"), marked("True against predicted groups, cross-validated."),
              TYPES, discrimination.confusion, (CLOUD, needs.PREDICTED), slow=True),

    TableKind("frequencies", marked("Frequencies"), marked("Counts and weighted percentages of every category."),
              COUNTS, points.frequencies, (CATEGORIES,)),
    TableKind("answering", marked("Who answered what"), marked("Which people answered which active batteries."),
              COUNTS, crosstabs.patterns, (CLOUD, QUESTIONS)),
    TableKind("burt", marked("Burt table"), marked("Every active variable crossed with every other."),
              COUNTS, crosstabs.burt, (BURT,)),
    TableKind("crosstab", marked("Cross-table"), marked("The table that the analysis maps."),
              COUNTS, crosstabs.crosstab, (CROSS_TABLE,)),
    TableKind("profiles", marked("Row percentages"), marked("The profile of each row of the cross-table."),
              COUNTS, crosstabs.profiles, (CROSS_TABLE,)),
    TableKind("residuals", marked("Residuals"), marked("Which cells depart from independence."),
              COUNTS, crosstabs.residuals, (CROSS_TABLE,)),
    TableKind("chi_squared", marked("χ² test"), marked("Strength and significance of the association."),
              COUNTS, crosstabs.chi_squared, (CROSS_TABLE,)),
)}
# fmt: on


def table_kind(name: str) -> TableKind:
    if name not in TABLES:
        raise unknown(marked("There is no table “{name}”."), name, TABLES)
    return TABLES[name]


def applicable(results: Results, microdata: bool = True) -> list[TableKind]:
    return [kind for kind in TABLES.values() if kind.applies(results) and (microdata or not kind.microdata)]
