"""Parts of a recipe as phrases, for the list of settings."""

from collections.abc import Iterable

from mcadesk.errors import listing
from mcadesk.messages import and_list, marked, number_text, semicolon_list, tr, trn
from mcadesk.study.inference.bootstrap import KIND_NAMES
from mcadesk.study.methods.base import Capability
from mcadesk.study.recipe.derivations import Count, Cross, Cut, Derivation, Gathered, Regrouped, Rule, Rules, Ticked
from mcadesk.study.recipe.keys import Discrimination, GroupTest, Names, Recode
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
        "Predicts {variable}, with proportional priors and {folds}-fold cross-validation (seed {seed})."
    ),
    "equal": marked("Predicts {variable}, with equal priors and {folds}-fold cross-validation (seed {seed})."),
}
_HOMOGENEITY = {
    (True, True): marked("Homogeneity two by two, within the whole cloud: {groups}."),
    (True, False): marked("Homogeneity two by two, on their own: {groups}."),
    (False, True): marked("Homogeneity within the whole cloud: {groups}. Compared with: {others}."),
    (False, False): marked("Homogeneity on their own: {groups}. Compared with: {others}."),
}
"""By whether the groups are compared among themselves, and whether the whole cloud is the reference."""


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
    given = results.recipe.variable_weights if results.provides(Capability.VARIABLE_WEIGHTS) else {}
    names = (name for name in results.table.spans if given.get(name, 1) != 1)
    return every((f"{name} ({number_text(given[name])})" for name in names), quote=False)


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
            conditions = semicolon_list(condition_text(name, wanted) for name, wanted in derivation.answers.items())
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
                return tr("a recode of {source}: {merges}", source=derivation.source, merges=semicolon_list(merges))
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
        return tr("a grouping of rows, with any others “{others}”: {groups}", groups=groups, others=derivation.others)
    return tr("a grouping of rows, with any others missing: {groups}", groups=groups)


def _rules_text(rules: Rules) -> str:
    listed = semicolon_list(
        tr("({number}) “{category}”: {conditions}", number=number, category=rule.category, conditions=rule_text(rule))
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


def group_test_text(results: Results, test: GroupTest) -> str:
    own = _groups_text(test.variable, test.categories)
    other = _groups_text(test.against_variable or test.variable, test.against)
    message = (
        _HOMOGENEITY[other == own, test.reference == "cloud"] if test.compares else marked("Typicality: {groups}.")
    )
    sentences = [tr(message, groups=own, others=other)]
    if axes := sorted(set(test.axes)):
        sentences.append(trn("On axis {numbers}.", "On axes {numbers}.", len(axes), numbers=every(axes, quote=False)))
    else:
        sentences.append(_on_first_axes(results.studied))
    by_design = results.sample.by_design
    sentences.append(tr("By a Wald test on the sampling variance.") if by_design else tr("By normal approximation."))
    if test.permutations and results.sample.variance.cases is not None:
        sentences.append(
            tr("Also by up to {count:,} permutations with seed {seed}.", count=test.permutations, seed=test.seed)
        )
    return " ".join(sentences)


def _groups_text(variable: str, categories: Names) -> str:
    if categories:
        return tr("{categories} of {variable}", categories=every(categories), variable=variable)
    return tr("each category of {variable}", variable=variable)


def discrimination_text(results: Results, discrimination: Discrimination) -> str:
    message, axes = _DISCRIMINATIONS[discrimination.priors], discrimination.axes or results.axes
    predicts = tr(message, variable=discrimination.variable, folds=discrimination.folds, seed=discrimination.seed)
    return " ".join([predicts, _on_first_axes(min(axes, results.solution.rank))])


def _on_first_axes(count: int) -> str:
    return trn("On the first axis.", "On the first {count} axes.", count)


def bootstrap_sentence(results: Results) -> str:
    settings = results.recipe.bootstrap
    assert settings
    if supplied := len(results.recipe.design.replicate_weights):
        return tr(
            "{kind}, from the file's {count:,} replicate weights.", kind=tr(KIND_NAMES[settings.kind]), count=supplied
        )
    return tr(_BOOTSTRAPS[settings.kind], count=settings.replicates, seed=settings.seed)
