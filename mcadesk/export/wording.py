"""Parts of a recipe as phrases, for the list of settings."""

from collections.abc import Iterable

from mcadesk.errors import listing
from mcadesk.messages import and_list, marked, number_text, tr, trn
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
    "partial": marked(
        "By a partial bootstrap, which gives precision with the axes held fixed, not confidence regions, "
        "with {count:,} replicates and seed {seed}"
    ),
    "total1": marked(
        "By a total bootstrap of type 1, in which only the signs of the axes are corrected, "
        "with {count:,} replicates and seed {seed}"
    ),
    "total2": marked(
        "By a total bootstrap of type 2, in which the order and the signs of the axes are corrected, "
        "with {count:,} replicates and seed {seed}"
    ),
    "total3": marked(
        "By a total bootstrap of type 3, in which each replicate is rotated onto the original, "
        "with {count:,} replicates and seed {seed}"
    ),
}
_DISCRIMINATIONS = {
    "proportional": marked(
        "Predicts {variable} from {axes}, with proportional priors and {folds}-fold cross-validation (seed {seed})"
    ),
    "equal": marked(
        "Predicts {variable} from {axes}, with equal priors and {folds}-fold cross-validation (seed {seed})"
    ),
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
    return every((f"{name} ({number_text(weight)})" for name, weight in weights if weight != 1), quote=False)


def derivation_text(derivation: Derivation) -> str:
    match derivation:
        case Cut():
            breaks = every((number_text(edge, ".15g") for edge in sorted(set(derivation.breaks))), quote=False)
            return tr(
                "{source} cut at {breaks} (a value at a break goes in the class above)",
                source=derivation.source,
                breaks=breaks,
            )
        case Cross():
            return tr("{first} crossed with {second}", first=derivation.sources[0], second=derivation.sources[1])
        case Count():
            conditions = "; ".join(condition_text(name, wanted) for name, wanted in derivation.answers.items())
            return tr("the number of these that hold: {conditions}", conditions=conditions)
        case Ticked():
            return tr(
                "whether {source} lists “{option}” (split at “{separator}”)",
                source=derivation.source,
                option=derivation.option,
                separator=derivation.separator,
            )
        case Gathered():
            return tr("the one of these columns that is filled: {columns}", columns=every(derivation.answers))
        case Regrouped():
            if merges := merges_of(Recode(derivation.merge)):
                return tr("a recode of {source} in which {merges}", source=derivation.source, merges="; ".join(merges))
            return tr("a copy of {source}", source=derivation.source)
        case Rules():
            return _rules_text(derivation)
    groups = every(
        (
            trn("“{name}” ({count:,} row)", "“{name}” ({count:,} rows)", len(rows), name=name)
            for name, rows in derivation.rows.items()
        ),
        quote=False,
    )
    if derivation.others:
        return tr(
            "a grouping of rows into {groups}, with any others “{others}”", groups=groups, others=derivation.others
        )
    return tr("a grouping of rows into {groups}, with any others missing", groups=groups)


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
    return and_list(condition_text(name, wanted, most) for name, wanted in rule.when.items())


def merges_of(recode: Recode) -> list[str]:
    return [
        trn(
            "{answers} was renamed “{category}”",
            "{answers} were merged into “{category}”",
            len(answers),
            answers=every(answers),
            category=category,
        )
        for category, answers in recode.merge.items()
    ]


def bootstrap_text(bootstrap: Bootstrap) -> str:
    return tr(_BOOTSTRAPS[bootstrap.kind], count=bootstrap.replicates, seed=bootstrap.seed)


def group_test_text(results: Results, test: GroupTest) -> str:
    own = _groups_text(test.variable, test.categories)
    other = _groups_text(test.against_variable or test.variable, test.against)
    message = marked("Of the typicality of {groups}, on {axes}, {method}")
    if test.compares:
        message = {
            (True, True): marked(
                "Of the homogeneity of {groups}, two by two, within the whole cloud, on {axes}, {method}"
            ),
            (True, False): marked("Of the homogeneity of {groups}, two by two, on their own, on {axes}, {method}"),
            (False, True): marked(
                "Of the homogeneity of {groups} with {others}, within the whole cloud, on {axes}, {method}"
            ),
            (False, False): marked("Of the homogeneity of {groups} with {others}, on their own, on {axes}, {method}"),
        }[other == own, test.reference == "cloud"]
    if axes := sorted(set(test.axes)):
        where = trn("axis {numbers}", "axes {numbers}", len(axes), numbers=every(axes, quote=False))
    else:
        where = first_axes(results.studied)
    return tr(message, groups=own, others=other, axes=where, method=_test_methods(results, test))


def _groups_text(variable: str, categories: Names) -> str:
    if categories:
        return tr("{categories} of {variable}", categories=every(categories), variable=variable)
    return tr("each category of {variable}", variable=variable)


def _test_methods(results: Results, test: GroupTest) -> str:
    methods = [
        tr("by a Wald test on the sampling variance") if results.sample.by_design else tr("by normal approximation")
    ]
    if test.permutations and results.sample.variance.cases is not None:
        methods.append(tr("by up to {count:,} permutations with seed {seed}", count=test.permutations, seed=test.seed))
    return and_list(methods)


def discrimination_text(results: Results, discrimination: Discrimination) -> str:
    return tr(
        _DISCRIMINATIONS[discrimination.priors],
        variable=discrimination.variable,
        axes=first_axes(min(discrimination.axes or results.axes, results.solution.rank)),
        folds=discrimination.folds,
        seed=discrimination.seed,
    )


def first_axes(count: int) -> str:
    return trn("the first axis", "the first {count} axes", count)
