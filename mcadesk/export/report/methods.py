"""The method section: every choice that decides the numbers, in the words of an article."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import get_args

from mcadesk import __version__
from mcadesk.errors import counted, listing
from mcadesk.export import wording
from mcadesk.export.report.references import Citations
from mcadesk.export.wording import every
from mcadesk.messages import tr
from mcadesk.progress import Progress
from mcadesk.study.inference.clusters import clusters_of
from mcadesk.study.pipeline.derive import sources_of
from mcadesk.study.pipeline.sample import Status, most_unanswered
from mcadesk.study.recipe.keys import ConditionKey
from mcadesk.study.results import Results
from mcadesk.study.wording import case_count, conditions_text, threshold_name

MOST_NAMED = 25
"""Longer lists are given in full by the report's appendix."""
Sentences = Iterator[str]


def method_paragraphs(results: Results, shown: Collection[str], cite: Citations, progress: Progress) -> list[str]:
    """`shown` names the tables and figures of the report, since some bring a method of their own."""
    paragraphs = (
        [*_method(results, cite), *_rows(results), *_weights(results, cite)],
        [*_variables(results), *_recodes(results), *_non_response(results)],
        [*_axes(results, cite), *_interpretation(results, shown, cite)],
        [*_further(results, cite, progress)],
    )
    paragraphs[0].append(f"The computations were made with MCA Desk {__version__}.")
    return [" ".join(sentences) for sentences in paragraphs if sentences]


def _named(results: Results, names: Collection[str]) -> str:
    return listing(map(results.prepared.title, names), MOST_NAMED, quote=False)


def _were(number: int) -> str:
    return "was" if number == 1 else "were"


def _method(results: Results, cite: Citations) -> Sentences:
    data = f"The data ({results.dataset.source})" if results.dataset.source else "The data"
    yield results.fit.describe(results.recipe, data, cite)


def _rows(results: Results) -> Sentences:
    recipe, tally = results.recipe, results.sample.tally
    read, active = len(results.sample.status), tally[Status.ANALYSED] + tally[Status.OUTSIDE_CLASS]
    fate = "form the whole cloud" if results.class_specific else "were active"
    yield f"All {read:,} rows {fate}." if active == read else f"Of the {read:,} rows, {active:,} {fate}."
    if recipe.filter:
        kept = conditions_text(recipe, "filter")
        yield f"Only rows where {kept} were kept, which left out {tally[Status.FILTERED]:,}."
    if count := tally[Status.INCOMPLETE]:
        most = most_unanswered(recipe)
        lacking = f"More than {counted(most, 'missing answer')}" if most else "A missing answer"
        yield f"{lacking} on the active variables excluded {counted(count, 'row')}."
    if count := tally[Status.UNANSWERED]:
        yield f"The {counted(count, 'row')} with no answer to any active question {_were(count)} left out."
    if count := tally[Status.WEIGHTLESS]:
        yield f"A weight of zero excluded {counted(count, 'row')}."
    if count := tally[Status.SUPPLEMENTARY]:
        where = conditions_text(recipe, "supplementary_individuals")
        yield f"The {counted(count, 'row')} where {where} {_were(count)} supplementary, and did not shape the axes."
    if results.fit.entering is not results.sample.analysed:
        yield f"The table holds {case_count(results):,.0f} cases, since a passive answer keeps the others out of it."
    if results.class_specific:
        yield (
            f"The axes are those of the class of {counted(tally[Status.ANALYSED], 'row')} where "
            f"{conditions_text(recipe, 'subcloud')}; distances are those of the whole cloud."
        )


def _weights(results: Results, cite: Citations) -> Sentences:
    sample, weight, size = results.sample, results.recipe.weight, results.sample.variance.size
    if not weight:
        yield "No weights were used."
    elif sample.counts:
        yield f"Each row stands for the number of identical cases given by “{weight}”, {size:,.0f} in all."
    else:
        yield (
            f"Rows were weighted by the survey weight “{weight}”, for an effective sample size of {size:,.0f} "
            f"({cite('Kish, 1965')}). Tests allow for the unequal weights, but not for strata or clustered sampling."
        )


def _variables(results: Results) -> Sentences:
    recipe, active_table, names = results.recipe, results.table, list(results.table.spans)
    if results.has_individuals:
        categories = counted(int(results.solution.active.sum()), "active category", "active categories")
        yield f"The {len(names)} active variables, with {categories}, were {_named(results, names)}."
    else:
        rows, columns = (int(results.solution.active[side].sum()) for side in active_table.sides)
        yield (
            f"The table crosses {_named(results, names[: active_table.row_variables])} ({rows} active rows) with "
            f"{_named(results, names[active_table.row_variables :])} ({columns} active columns)."
        )
    if recipe.headings:
        groups = [f"“{name}” ({counted(len(members), 'variable')})" for name, members in recipe.headings.items()]
        yield f"Variables were grouped by heading: {every(groups, quote=False)}."
    if weights := wording.variable_weights_text(results):
        yield f"Each variable had weight 1, except {weights}."
    if count := len(recipe.supplementary):
        named = _named(results, recipe.supplementary)
        yield f"The supplementary {'variables were' if count > 1 else 'variable was'} {named}."
    if recipe.quantitative and results.has_individuals:
        named = _named(results, recipe.quantitative)
        yield f"Correlations with the axes were computed for {named}, on the rows where the value is known."


def _recodes(results: Results) -> Sentences:
    recipe = results.recipe
    used = {name for key in get_args(ConditionKey) for name in getattr(recipe, key)}
    used |= {name for derivation in recipe.derive.values() for name in sources_of(derivation)}
    for name, derivation in recipe.derive.items():
        # Any variable can colour a map of individuals, whatever its role.
        if results.has_individuals or name in used or recipe.role(name) != "unused":
            yield f"The variable “{name}” is {wording.derivation_text(derivation)}."
    alike: dict[str, list[str]] = {}
    for name, recode in recipe.recode.items():
        if recode.merge and recipe.role(name) != "unused":
            alike.setdefault("; ".join(wording.merges_of(recode)), []).append(name)
    for merges, names in alike.items():
        yield f"In {_named(results, names)}, {merges}."


def _non_response(results: Results) -> Sentences:
    recipe = results.recipe
    points = results.categories[results.categories.roles != "supplementary"]
    if passive := wording.passive_categories(results):
        uses = Counter(category for categories in passive.values() for category in categories)
        owner = {category: name for name, categories in passive.items() for category in categories}
        named = [
            f"“{category}” in {f'{count} variables' if count > 1 else results.prepared.title(owner[category])}"
            for category, count in uses.items()
        ]
        total = uses.total()
        stay = ", and the respondents who chose them stayed in the analysis" if results.has_individuals else ""
        yield (
            f"The analysis had {counted(total, 'passive category', 'passive categories')}: "
            f"{listing(named, MOST_NAMED, quote=False)}. Passive categories do not enter the distances{stay}."
        )
    if results.solution.neutral:
        reason = ", since as passive categories they made over a third of an axis" * (recipe.missing == "auto")
        yield (
            f"Missing answers were treated as neutral{reason}: a question that a respondent did not answer counted "
            "as the average of its answers, and so added nothing to that person's distance from the centre."
        )
    if kept := list(dict.fromkeys(points.variables[points.non_response & points.active])):
        yield f"Non-response was kept as an active category in {_named(results, kept)}."
    elif not points.non_response.any() and not results.sample.tally[[Status.INCOMPLETE, Status.UNANSWERED]].any():
        yield "No answer to an active variable was missing."
    if codes := recipe.import_options.missing_codes:
        yield f"{every(codes)} counted as non-response in every variable."


def _axes(results: Results, cite: Citations) -> Sentences:
    rates, axes = results.rates, results.interpreted
    share = f"{rates.percent[:axes].sum():.1f} % of the total variance ({results.solution.total_variance:.3f})"
    modified = "" if rates.modified is None else f" and a modified rate of {rates.modified[:axes].sum():.1f} %"
    first = "The first axis" if axes == 1 else f"The first {axes} axes"
    which = f"{first} of {results.solution.rank}" if axes < results.solution.rank else "All the axes"
    if axes:
        yield f"{which} {_were(axes if axes < results.solution.rank else 2)} interpreted, with {share}{modified}."
    else:
        yield tr("No axis was beyond chance, and none was interpreted.")
    if rates.modified is not None:
        threshold = f"{threshold_name(results)} = {rates.threshold:.4f}"
        yield f"Modified rates ({cite('Benzécri, 1979')}) use the eigenvalues above {threshold}."
    if rates.greenacre is not None:
        yield f"Greenacre's rates ({cite('Greenacre, 2017')}) refer to the association between distinct variables."
    if results.class_specific:
        yield "Rates are plain percentages of the variance of the class."
    yield "Coordinates are principal coordinates, and the direction of each axis is arbitrary."


def _interpretation(results: Results, shown: Collection[str], cite: Citations) -> Sentences:
    basis = "Each axis was interpreted from the categories whose contribution is above the average"
    if results.interpreted and results.has_individuals:
        average = f"{100 / results.solution.active.sum():.2f} %"
        yield f"{basis} ({average}), and from the deviations between them ({cite('Le Roux & Rouanet, 1998')})."
    elif results.interpreted:
        yield f"{basis}, among the rows and among the columns."
    if any(name.startswith("interpretive") for name in shown):
        yield f"Interpretive coordinates ({cite('Moschidis et al., 2022')}) compare the first {results.axes} axes."
    for first, second in results.recipe.crossed_factors:
        yield f"The variance between the cells of {first} × {second} was split into main effects and interaction."


def _further(results: Results, cite: Citations, progress: Progress) -> Sentences:
    recipe = results.recipe
    if recipe.bootstrap:
        yield f"Sampling error was assessed by {wording.bootstrap_text(recipe.bootstrap)} ({cite('Lebart, 2006')})."
    if not results.has_individuals:
        return
    if recipe.clustering:
        clusters = clusters_of(results, progress)
        tree = clusters.tree
        cells = f", after gathering them into {tree.cells:,} small cells" if tree.cells else ""
        number = "" if recipe.clustering.clusters else " (the number suggested by the losses of variance)"
        yield (
            f"Individuals were clustered by Ward's method ({cite('Ward, 1963')}) on their coordinates on "
            f"{wording.first_axes(tree.axes)}{cells}. The tree was cut into {clusters.count} clusters{number}, "
            f"{'consolidated by k-means' if clusters.consolidated else 'without consolidation'}, which account for "
            f"{clusters.between:.1f} % of the variance on those axes."
        )
    if recipe.tests:
        tests = "; ".join(wording.group_test_text(results, test) for test in recipe.tests)
        yield f"The following were tested ({cite('Le Roux et al., 2019')}): {tests}."
    if recipe.discrimination:
        analysis = f"linear discriminant analysis ({cite('Saporta & Niang, 2006')})"
        yield f"A {analysis} predicted {wording.discrimination_text(results, recipe.discrimination)}."
