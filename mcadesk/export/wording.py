"""Parts of a recipe as phrases, for the list of settings."""

from collections.abc import Iterable

from mcadesk.data.dataset import value_text
from mcadesk.errors import counted, listing
from mcadesk.messages import tr
from mcadesk.study.recipe.keys import (
    Bootstrap,
    Count,
    Cross,
    Cut,
    Derivation,
    Discrimination,
    Gathered,
    GroupTest,
    Names,
    Recode,
    Regrouped,
    Rule,
    Rules,
    Ticked,
)
from mcadesk.study.results import Results
from mcadesk.study.wording import condition_text

_BOOTSTRAPS = {
    "partial": "a partial bootstrap, which gives precision with the axes held fixed, not confidence regions",
    "total1": "a total bootstrap of type 1, in which only the signs of the axes are corrected",
    "total2": "a total bootstrap of type 2, in which the order and the signs of the axes are corrected",
    "total3": "a total bootstrap of type 3, in which each replicate is rotated onto the original",
}


def every(names: Iterable[object], quote: bool = True) -> str:
    items = list(names)
    return listing(items, len(items), quote)


def passive_categories(results: Results) -> dict[str, list[str]]:
    """The passive categories that occur in active rows, by variable."""
    found: dict[str, list[str]] = {}
    for variable, category in results.categories[results.categories.roles == "passive"].keys:
        found.setdefault(variable, []).append(category)
    return found


def variable_weights_text(results: Results) -> str:
    weights = zip(results.table.spans, results.table.variable_weights, strict=True)
    return every((f"{name} ({weight:g})" for name, weight in weights if weight != 1), quote=False)


def derivation_text(derivation: Derivation) -> str:
    match derivation:
        case Cut():
            breaks = every((value_text(float(edge)) for edge in sorted(set(derivation.breaks))), quote=False)
            return f"{derivation.source} cut at {breaks} (a value at a break goes in the class above)"
        case Cross():
            return "{} crossed with {}".format(*derivation.sources)
        case Count():
            conditions = "; ".join(condition_text(name, wanted) for name, wanted in derivation.answers.items())
            return f"the number of these that hold: {conditions}"
        case Ticked():
            return f"whether {derivation.source} lists “{derivation.option}” (split at “{derivation.separator}”)"
        case Gathered():
            return tr("the one of these columns that is filled: {columns}", columns=every(derivation.answers))
        case Regrouped():
            if merges := merges_of(Recode(derivation.merge)):
                return tr("a recode of {source} in which {merges}", source=derivation.source, merges="; ".join(merges))
            return tr("a copy of {source}", source=derivation.source)
        case Rules():
            return _rules_text(derivation)
    groups = [f"“{name}” ({counted(len(rows), 'row')})" for name, rows in derivation.rows.items()]
    others = f"“{derivation.others}”" if derivation.others else "missing"
    return f"a grouping of rows into {every(groups, quote=False)}, with any others {others}"


def _rules_text(rules: Rules) -> str:
    listed = "; ".join(
        tr("({number}) “{category}” if {conditions}", number=number, category=rule.category, conditions=rule_text(rule))
        for number, rule in enumerate(rules.rules, 1)
    )
    if not rules.otherwise:
        return tr("given by the first of these rules that holds: {rules}; otherwise missing", rules=listed)
    return tr(
        "given by the first of these rules that holds: {rules}; otherwise “{otherwise}”, or missing if an answer "
        "that could have met a rule is missing",
        rules=listed,
        otherwise=rules.otherwise,
    )


def rule_text(rule: Rule, most: int | None = None) -> str:
    """`most` limits how many answers a condition lists."""
    return tr(" and ").join(condition_text(name, wanted, most) for name, wanted in rule.when.items())


def merges_of(recode: Recode) -> list[str]:
    return [
        f"{every(answers)} {'were merged into' if len(answers) > 1 else 'was renamed'} “{category}”"
        for category, answers in recode.merge.items()
    ]


def bootstrap_text(bootstrap: Bootstrap) -> str:
    return f"{_BOOTSTRAPS[bootstrap.kind]}, with {bootstrap.replicates:,} replicates and seed {bootstrap.seed}"


def group_test_text(results: Results, test: GroupTest) -> str:
    def groups(variable: str, categories: Names) -> str:
        return f"{every(categories) or 'each category'} of {variable}"

    what = f"the typicality of {groups(test.variable, test.categories)}"
    if test.compares:
        other = groups(test.against_variable or test.variable, test.against)
        own = groups(test.variable, test.categories)
        within = "within the whole cloud" if test.reference == "cloud" else "on their own"
        what = f"the homogeneity of {own}{', two by two' if other == own else f' with {other}'}, {within}"
    axes = sorted(set(test.axes))
    where = f"{'axes' if axes[1:] else 'axis'} {every(axes, quote=False)}" if axes else first_axes(results.studied)
    permuted = test.permutations and results.sample.variance.cases is not None
    permutations = f" and by up to {test.permutations:,} permutations with seed {test.seed}" if permuted else ""
    how = "a Wald test on the sampling variance" if results.sample.by_design else "normal approximation"
    return f"{what}, on {where}, by {how}{permutations}"


def discrimination_text(results: Results, discrimination: Discrimination) -> str:
    axes = first_axes(min(discrimination.axes or results.axes, results.solution.rank))
    return (
        f"{discrimination.variable} from {axes}, with {discrimination.priors} priors and "
        f"{discrimination.folds}-fold cross-validation (seed {discrimination.seed})"
    )


def first_axes(count: int) -> str:
    return f"the first {count} axes" if count > 1 else "the first axis"
