"""Every setting of an analysis, in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from mcadesk import __version__
from mcadesk.core.designs import Replicated
from mcadesk.errors import counted
from mcadesk.export import wording
from mcadesk.export.wording import every
from mcadesk.messages import tr
from mcadesk.progress import Progress, silent
from mcadesk.study.inference.bootstrap import KIND_NAMES
from mcadesk.study.inference.clusters import clusters_of
from mcadesk.study.inference.recurrence import recurrence_of
from mcadesk.study.pipeline.design import lonely_strata
from mcadesk.study.pipeline.sample import STATUS_WORDS, Status
from mcadesk.study.recipe.keys import ConditionKey, Recode
from mcadesk.study.results import Results
from mcadesk.study.sampling import design_text, variance_note
from mcadesk.study.wording import conditions_text, gaps_treated, method_name, threshold_name

_MISSING = {
    "neutral": "Neutral: an unanswered question counts as the average of its answers",
    "passive": "Passive: they do not shape the axes, and the respondents stay in the analysis",
    "category": "Active, as categories of their own",
    "exclude": "Rows with a missing answer on an active variable are left out",
}
_CONDITIONS: dict[ConditionKey, str] = {
    "filter": "Filter: rows kept",
    "supplementary_individuals": "Supplementary individuals",
    "subcloud": "Class analysed",
}
Lines = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class Setting:
    section: str
    name: str
    value: str


def settings_of(results: Results, progress: Progress = silent) -> list[Setting]:
    """Lists every setting. It computes the clusters, if there are any, to say how many they are."""
    sections = {
        "Data": _data(results),
        "Rows": _rows(results),
        "Analysis": _analysis(results),
        "Variables": _variables(results),
        "Passive categories": _passive(results),
        "Derived variables": _derived(results),
        "Recodes": _recodes(results),
        "Further analyses": _further(results, progress),
    }
    return [Setting(section, name, value) for section, lines in sections.items() for name, value in lines if value]


def preparation_of(results: Results) -> list[tuple[str, str]]:
    """The settings that turn the file into the rows and categories that are analysed."""
    return [(name, value) for name, value in (*_rows(results), *_derived(results), *_recodes(results)) if value]


def _passive(results: Results) -> Lines:
    alike: dict[str, list[str]] = {}
    for variable, categories in wording.passive_categories(results).items():
        alike.setdefault(every(categories), []).append(variable)
    for named, variables in alike.items():
        if len(variables) == 1:
            yield variables[0], named
        else:
            yield counted(len(variables), "variable"), f"{named} in {every(variables, quote=False)}"


def _derived(results: Results) -> Lines:
    return ((name, wording.derivation_text(derivation)) for name, derivation in results.recipe.derive.items())


def _recodes(results: Results) -> Lines:
    prepared, recipe = results.prepared, results.recipe
    for name in dict.fromkeys([*recipe.recode, *recipe.active, *recipe.supplementary]):
        yield name, _recode_text(replace(prepared.recode(name), labels=prepared.labels(name)))


def _recode_text(recode: Recode) -> str:
    parts = wording.merges_of(recode)
    parts += [f"in the order {every(recode.order)}"] if recode.order else []
    parts += [f"called “{recode.label}” on maps"] if recode.label else []
    parts += [f"“{category}” shown as “{label}”" for category, label in recode.labels.items()]
    return "; ".join(parts)


def _data(results: Results) -> Lines:
    dataset, read, options = results.dataset, results.dataset.settings, results.recipe.import_options
    yield "File", dataset.source
    yield "Size", f"{counted(dataset.rows, 'row')}, {counted(len(dataset.variables), 'variable')}"
    how = {
        "a contingency table": options.layout == "contingency",
        f"sheet “{read.sheet}”": read.sheet,
        f"names on row {read.header_row}": read.header_row,
        "no row of names": read.header_row == 0,
        "question wording under the names": read.label_row,
        "separated by " + ("tabs" if read.separator == "\t" else f"“{read.separator}”"): read.separator,
        f"decimal mark “{read.decimal}”": read.decimal,
        f"encoding {read.encoding}": read.encoding,
        "rows under the table kept as cases": options.keep_footer,
        "merged cells not filled": not options.fill_merged,
    }
    yield "Read as", "; ".join(words for words, applies in how.items() if applies)
    yield "Columns read", every(options.columns or (), quote=False)
    yield "Individuals named by", dataset.row_label or ""
    yield "Missing codes, all variables", every(options.missing_codes)
    yield "Missing codes, by variable", "; ".join(f"{n}: {every(c)}" for n, c in options.missing_by_variable.items())
    yield "Kinds set on import", "; ".join(f"{name}: {kind}" for name, kind in options.kinds.items())
    yield "Written by", f"MCA Desk {__version__}"


def _rows(results: Results) -> Lines:
    sample, recipe = results.sample, results.recipe
    yield "Read", f"{len(sample.status):,}"
    for status in Status:
        yield STATUS_WORDS[status].capitalize(), f"{sample.tally[status]:,}" if sample.tally[status] else ""
    for key, name in _CONDITIONS.items():
        yield name, conditions_text(recipe, key)
    kind = "counts of identical cases" if sample.counts else "a survey weight"
    yield "Weight", f"{recipe.weight}, as {kind}" if recipe.weight else "None"
    if recipe.weight:
        yield "Sum of weights", f"{sample.total:,.2f}".removesuffix(".00")
    if recipe.weight and not sample.counts:
        yield "Effective sample size (Kish)", f"{sample.variance.size:,.0f}"
    yield tr("Sampling design"), design_text(recipe.design)
    if isinstance(sample.design, Replicated):
        yield tr("Scale of the replicates"), f"{sample.design.scale:.6g}"
    yield tr("Strata with a single unit"), every(lonely_strata(results.prepared, sample.design))
    yield tr("Sampling variance"), variance_note(results)


def _analysis(results: Results) -> Lines:
    recipe = results.recipe
    yield "Method", method_name(results)
    yield "Axes interpreted", f"{results.interpreted}, {'as chosen' if recipe.interpreted else 'as suggested'}"
    yield "Axes listed", f"{results.axes} of {results.solution.rank}"
    yield "Active categories", f"{results.solution.active.sum():,}"
    applied = gaps_treated(results) or ("" if recipe.non_response_is_passive else recipe.missing)
    yield "Missing answers", _MISSING.get(applied, "None set aside in the rows analysed")
    yield "Most missing answers in a row", "" if recipe.most_missing is None else str(recipe.most_missing)
    yield "Missing answers kept active", "; ".join(f"{n}: {every(c)}" for n, c in recipe.kept_active.items() if c)
    if results.rates.modified is not None:
        yield "Modified rates", f"Benzécri's, above {threshold_name(results)} = {results.rates.threshold:.4f}"
    yield "Axes reversed", every(sorted(set(recipe.flip)), quote=False)
    for named in sorted(recipe.axis_names, key=lambda named: named.axis):
        parts = {"": named.name, "negative side: ": named.negative, "positive side: ": named.positive}
        yield f"Name of axis {named.axis}", "; ".join(what + name for what, name in parts.items() if name)
    yield "Crossed factors", "; ".join(" × ".join(pair) for pair in recipe.crossed_factors)


def _further(results: Results, progress: Progress) -> Lines:
    recipe = results.recipe
    if recipe.bootstrap:
        yield "Bootstrap", bootstrap_sentence(results)
    if not results.has_individuals:
        return
    if recipe.clustering:
        clusters = clusters_of(results, progress)
        yield "Clustering", clusters.sentence + ("" if clusters.consolidated else " They were not consolidated.")
        yield "Number of clusters", f"{clusters.count}, {'as chosen' if recipe.clustering.clusters else 'as suggested'}"
        yield tr("Recurrence of the clusters"), recurrence_of(results, progress).sentence
        yield "Names of the clusters", every(clusters.names) if recipe.clustering.names else ""
    for test in recipe.tests:
        yield "Test", "Of " + wording.group_test_text(results, test)
    if recipe.discrimination:
        yield "Discriminant analysis", "Predicts " + wording.discrimination_text(results, recipe.discrimination)


def bootstrap_sentence(results: Results) -> str:
    settings = results.recipe.bootstrap
    assert settings
    if supplied := len(results.recipe.design.replicate_weights):
        return tr(
            "{kind}, from the file's {count:,} replicate weights.", kind=tr(KIND_NAMES[settings.kind]), count=supplied
        )
    return "By " + wording.bootstrap_text(settings)


def _variables(results: Results) -> Lines:
    recipe, active_table = results.recipe, results.table
    names = list(active_table.spans)
    roles = {"Active": names}
    if not results.has_individuals:
        roles = {
            "Row variables": names[: active_table.row_variables],
            "Column variables": names[active_table.row_variables :],
        }
    for role, members in (roles | {"Supplementary": recipe.supplementary, "Numeric": recipe.quantitative}).items():
        yield f"{role} ({len(members)})", ", ".join(members)
    yield "Variable weights", wording.variable_weights_text(results)
    for heading, grouped in recipe.headings.items():
        yield f"Heading “{heading}”", ", ".join(grouped)
