"""The field's words, each in a sentence."""

from mcadesk.messages import marked

ACTIVE = marked("Active variables build the axes.")
SUPPLEMENTARY = marked("Supplementary variables are placed on the axes afterwards, without changing them.")
NUMERIC = marked("Numeric variables are correlated with the axes, without changing them.")
WEIGHT = marked("The weight says how much each row counts.")
UNUSED = marked("Unused variables take no part, but can still colour a map or select rows.")
PASSIVE = marked("A passive category does not shape the axes, yet the people who chose it stay in the analysis.")
ROLE = marked("Active categories build the axes; passive and supplementary ones are only placed on them.")
SIZE = marked(
    "The number of cases; under survey weights, Kish's effective number, which ignores strata and sampling units."
)
EIGENVALUE = marked("The variance of the cloud along the axis.")
PERCENT = marked("The axis's share of the total variance, which in MCA understates its importance.")
MODIFIED_RATE = marked(
    "Benzécri's measure of an axis's importance, from the part of its eigenvalue that is above the average."
)
GREENACRE_RATE = marked(
    "Greenacre's more cautious share of the association between different variables; it need not sum to 100."
)
COORDINATE = marked("The position on the axis, in principal coordinates.")
STANDARD_COORDINATE = marked(
    "The coordinate over the square root of the eigenvalue, so that every axis has variance 1."
)
DISTANCE = marked("The distance from the centre in the whole space, whatever the number of axes listed.")
CONTRIBUTION = marked("The percentage of the axis's variance that is due to it; bold where above the average.")
BOLD = marked("Contributions above the average are in bold.")
CLOUD_CONTRIBUTION = marked("The percentage of the whole cloud's variance that is due to it.")
COS2 = marked("How well the axis represents the point, from 0 to 1.")
TEST_VALUE = marked(
    "How many standard errors the category lies from the centre; descriptive only for active variables."
)
INTERPRETIVE = marked(
    "The contribution times the eigenvalue, with the sign of the coordinate, so that axes can be compared."
)
ETA2 = marked("The share of the axis's variance that lies between the variable's categories.")
CORRELATION = marked("The weighted correlation with the axis, among the rows where the value is known.")
MEAN_POINT = marked("The average position of the people who have the category.")
DEVIATION = marked(
    "How much is due to the opposition between the question's above-average categories on the two sides."
)
SCALED_DEVIATION = marked(
    "The gap between two mean points in standard deviations of the axis: notable from 0.5, large from 1."
)
DESCRIPTIVE = marked("Tests on active variables are descriptive, because the axes were built from them.")
