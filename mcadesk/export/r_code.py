"""The R language: its literals, and the passages of the script that are the same for every analysis."""

import textwrap
from collections.abc import Iterable

from mcadesk.export.characters import one_line

LINE_WIDTH = 100
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def holdable(text: str) -> str:
    """Replaces the zero character, which an R string cannot hold."""
    return text.replace("\0", "␀")


def quoted(text: str) -> str:
    spelled = (_ESCAPES.get(c) or (c if c.isprintable() else f"\\U{{{ord(c):X}}}") for c in holdable(text))
    return f'"{"".join(spelled)}"'


def comment(text: str, indent: str = "") -> str:
    lines = textwrap.wrap(one_line(text), LINE_WIDTH - 2, initial_indent=indent, subsequent_indent=2 * indent)
    return "\n".join(f"# {line}" for line in lines)


def vector(target: str, items: Iterable[str]) -> str:
    """`target <- c(...)`, on as many lines as it needs."""
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) < LINE_WIDTH - 5:
            lines[-1] += f", {item}"
        else:
            lines.append(item)
    if not lines:
        return f"{target} <- character()"
    if len(lines) == 1 and len(target) + len(lines[0]) < LINE_WIDTH - 7:
        return f"{target} <- c({lines[0]})"
    return f"{target} <- c(\n  " + ",\n  ".join(lines) + "\n)"


LIBRARY = 'library(FactoMineR)  # Once: install.packages("FactoMineR")'

READ = """\
# Rscript says where this script is. In RStudio, make its folder the working directory first.
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folder <- if (length(script)) dirname(gsub("~+~", " ", script[1], fixed = TRUE)) else "."
data <- read.csv(file.path(folder, DATA_FILE), check.names = FALSE, colClasses = "numeric")
rownames(data) <- as.integer(data$.row)"""

LABEL = """\
for (name in names(labels)) {
  data[[name]] <- factor(data[[name]], seq_along(labels[[name]]), labels[[name]])
}"""

COPIES_NOTE = """\
# FactoMineR has no variable weights, so each variable is entered in proportion to its weight. The
# copies share its contributions, and FactoMineR's modified rates count them all as variables."""

COPIES = """\
for (name in rep(active, copies - 1)) {
  copy <- tail(make.unique(c(names(data), name)), 1)
  renamed <- paste0(labels[[name]], " [", copy, "]")
  data[[copy]] <- factor(data[[name]], labels[[name]], renamed)
  passive <- c(passive, renamed[labels[[name]] %in% passive])
  active <- c(active, copy)
}"""

MCA = """\
# Test values differ from MCA Desk's under survey weights or a sampling design: FactoMineR takes the
# sum of the weights as the sample size, and knows no strata, sampling units or replicate weights.
analysed <- droplevels(data[data$.weight > 0, ])
complete <- Filter(function(name) !anyNA(analysed[[name]]), numeric)
X <- analysed[c(active, supplementary, complete)]
positions <- function(wanted, among) if (length(wanted)) match(wanted, among)
res <- MCA(
  X,
  ncp = max(axes, 2),
  row.w = analysed$.weight,
  excl = positions(passive, unlist(lapply(X[active], levels))),
  quali.sup = positions(supplementary, names(X)),
  quanti.sup = positions(complete, names(X)),
  graph = FALSE
)"""

INDICATORS = """\
inside <- data$.weight > 0
analysed <- data[inside, ]
p <- data$.weight / sum(data$.weight)
indicator <- function(name) {
  z <- outer(as.character(data[[name]]), labels[[name]], "==") + 0
  dimnames(z) <- list(rownames(data), labels[[name]])
  z
}"""

NEUTRAL_MCA = """\
# FactoMineR has no neutral missing answers, so this is base R. A row that answered a question has
# the profile (z - f / A) * sqrt(s / f) on its categories, and any other row has 0. Here z is the
# indicator, f its mean, A the share of rows that answered, and s the question's share of the weights.
questions <- unname(Map(function(name, s) {
  z <- indicator(name)[, !labels[[name]] %in% gaps, drop = FALSE]
  f <- colSums(z * p)
  kept <- f > 0 & !colnames(z) %in% passive
  x <- sweep(z - outer(rowSums(z), f / sum(f)), 2, sqrt(s / f), "*")
  list(x = x[, kept, drop = FALSE], mass = s * f[kept])
}, active, variable_weights / sum(variable_weights)))
profiles <- do.call(cbind, lapply(questions, `[[`, "x"))
masses <- unlist(lapply(questions, `[[`, "mass"))
decomposition <- eigen(crossprod(profiles * sqrt(p)), symmetric = TRUE)
values <- decomposition$values[1:axes]
vectors <- decomposition$vectors[, 1:axes, drop = FALSE]
dimnames(vectors) <- list(colnames(profiles), paste("Dim", 1:axes))
points <- profiles %*% vectors
res <- list(
  eig = cbind(eigenvalue = values, percent = 100 * values / sum(decomposition$values)),
  ind = list(coord = points[inside, , drop = FALSE]),
  var = list(coord = sweep(vectors, 2, sqrt(values), "*") / sqrt(masses))
)
if (length(supplementary)) {
  z <- do.call(cbind, lapply(supplementary, indicator)) * p
  z <- z[, colSums(z) > 0, drop = FALSE]
  res$quali.sup <- list(coord = sweep(crossprod(z, points) / colSums(z), 2, sqrt(values), "/"))
}"""

NEUTRAL_SUPPLEMENTARY_INDIVIDUALS = "supplementary_individuals <- turn(points[!inside, , drop = FALSE])"

_TURN = """\
turn <- function(x) {
  x <- as.matrix(x)
  x[, 1:axes] <- sweep(x[, 1:axes, drop = FALSE], 2, signs, "*")
  x
}"""

ORIENT_MCA = f"""\
signs <- sides * sign(res$var$coord[cbind(match(leaders, rownames(res$var$coord)), 1:axes)])
{_TURN}
for (part in intersect(c("ind", "var", "quali.sup", "quanti.sup", "svd"), names(res))) {{
  for (item in intersect(c("coord", "v.test", "U", "V"), names(res[[part]]))) {{
    res[[part]][[item]] <- turn(res[[part]][[item]])
  }}
}}
coordinates <- rbind(res$var$coord, res$quali.sup$coord)[, 1:axes, drop = FALSE]"""

CORRELATIONS = """\
# FactoMineR would fill the gaps of a numeric variable with its mean. MCA Desk uses the known values.
correlations <- do.call(rbind, sapply(numeric, simplify = FALSE, function(name) {
  known <- !is.na(analysed[[name]])
  if (!any(known)) return(rep(NA, axes))
  values <- cbind(analysed[[name]], res$ind$coord[, 1:axes, drop = FALSE])[known, , drop = FALSE]
  cov.wt(values, analysed$.weight[known], cor = TRUE)$cor[1, -1]
}))
print(round(correlations, 3))"""

SUPPLEMENTARY_INDIVIDUALS = """\
# Supplementary individuals have weight 0 here. They are placed by the transition formula, which
# also holds for passive answers and for answers that no active individual gave.
indicator <- function(rows) {
  Reduce(`+`, lapply(rows[active], function(x) outer(as.character(x), rownames(res$var$coord), "==")))
}
frequencies <- colSums(indicator(analysed) * analysed$.weight) / sum(analysed$.weight)
scores <- sweep(res$var$coord[, 1:axes, drop = FALSE], 2, sqrt(res$eig[1:axes, 1]), "/") / length(active)
others <- data[data$.weight == 0, ]
supplementary_individuals <- sweep(indicator(others), 2, frequencies) %*% scores
rownames(supplementary_individuals) <- rownames(others)"""

MIXED_TABLE = """\
# FactoMineR's FAMD has no passive categories, so its table is built here: (z - f) / sqrt(f) for a
# category, and the standardised value for a number, with a gap at the mean.
categories <- function(name) {
  z <- indicator(name)[, !labels[[name]] %in% gaps, drop = FALSE]
  f <- colSums(z * p)
  x <- sweep(z - outer(rowSums(z), f / sum(f)), 2, sqrt(f), "/")
  x[, f > 0 & !colnames(z) %in% passive, drop = FALSE]
}
standardised <- function(name) {
  x <- data[[name]] - weighted.mean(data[[name]], p, na.rm = TRUE)
  x[is.na(x)] <- 0
  matrix(x / sqrt(sum(p * x^2)), dimnames = list(rownames(data), name))
}
blocks <- c(lapply(active, categories), lapply(active_numeric, standardised))
X <- do.call(cbind, blocks)"""

PCA = "res <- PCA(X[inside, ], scale.unit = FALSE, ncp = max(axes, 2), row.w = p[inside], graph = FALSE)"

MFA = """\
heading <- factor(rep(headings, sapply(blocks, ncol)), unique(headings))
res <- MFA(
  as.data.frame(X[inside, order(heading)]),
  group = as.vector(table(heading)),
  type = rep("c", nlevels(heading)),
  name.group = levels(heading),
  ncp = max(axes, 2),
  row.w = p[inside],
  graph = FALSE
)"""

ORIENT_MIXED = """\
# The direction of an axis is arbitrary. Put one column of each on its side in MCA Desk.
points <- res$ind$coord[, 1:axes, drop = FALSE]
signs <- sides * sign(colSums(X[inside, leaders, drop = FALSE] * points * p[inside]))
res$ind$coord <- points <- sweep(points, 2, signs, "*")
# A category stands at its mean point over the root of the eigenvalue.
z <- do.call(cbind, c(list(matrix(0, nrow(data), 0)), lapply(c(active, supplementary), indicator)))
z <- (z * p)[inside, colSums(z * p) > 0, drop = FALSE]
means <- crossprod(z, points) / colSums(z)
own <- intersect(colnames(z), colnames(X))
means[own, ] <- crossprod(X[inside, own] * p[inside], points) / sqrt(colSums(z)[own])
coordinates <- sweep(means, 2, sqrt(res$eig[1:axes, 1]), "/")
scores <- qr.coef(qr(X[inside, ]), points)
supplementary_individuals <- X[!inside, , drop = FALSE] %*% replace(scores, is.na(scores), 0)"""

CA = """\
# Passive categories and supplementary variables become supplementary rows and columns.
data <- droplevels(data)
crossed <- function(row, column) unclass(xtabs(data$.weight ~ data[[row]] + data[[column]]))
block <- function(row) do.call(cbind, lapply(columns, crossed, row = row))
counts <- do.call(rbind, lapply(c(setdiff(active, columns), supplementary), block))
names(dimnames(counts)) <- NULL
extra <- c(passive, unlist(labels[supplementary]))
kept <- counts[!rownames(counts) %in% extra, !colnames(counts) %in% extra, drop = FALSE]
extra <- c(extra, names(which(rowSums(kept) == 0)), names(which(colSums(kept) == 0)))
positions <- function(names) if (any(names %in% extra)) which(names %in% extra)
res <- CA(
  counts,
  ncp = max(axes, 2),
  row.sup = positions(rownames(counts)),
  col.sup = positions(colnames(counts)),
  graph = FALSE
)"""

ORIENT_CA = f"""\
points <- rbind(as.matrix(res$row$coord), as.matrix(res$col$coord))
signs <- sides * sign(points[cbind(match(leaders, rownames(points)), 1:axes)])
{_TURN}
parts <- intersect(c("row", "col", "row.sup", "col.sup"), names(res))
for (part in parts) res[[part]]$coord <- turn(res[[part]]$coord)
coordinates <- do.call(rbind, lapply(parts, function(part) res[[part]]$coord))[, 1:axes, drop = FALSE]"""

CHECK = """\
stopifnot(isTRUE(all.equal(unname(res$eig[1:axes, 1]), expected, tolerance = 1e-7)))
print(res$eig[1:axes, , drop = FALSE])
print(round(coordinates, 3))"""
