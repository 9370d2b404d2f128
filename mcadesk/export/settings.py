"""Every setting of an analysis, in words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from mcadesk import __version__
from mcadesk.core.sampling.designs import Replicated
from mcadesk.export import wording
from mcadesk.export.wording import every
from mcadesk.messages import marked, number_text, semicolon_list, tr, trn
from mcadesk.progress import Progress, silent
from mcadesk.study.editing.methods import constraint_text
from mcadesk.study.inference.clusters import clusters_of
from mcadesk.study.inference.recurrence import recurrence_of
from mcadesk.study.labels import shown_name
from mcadesk.study.pipeline.design import lonely_strata
from mcadesk.study.pipeline.sample import Status
from mcadesk.study.recipe.keys import ConditionKey, Names, Recode
from mcadesk.study.results import Results
from mcadesk.study.sampling import design_text, variance_note
from mcadesk.study.wording import conditions_text, gaps_treated, method_name, missing_numbers_sentence, rows_text

VARIABLES, PASSIVE = marked("Variables"), marked("Passive categories")
DERIVED, RECODES = marked("Derived variables"), marked("Recodes")
_MISSING = {
    "neutral": marked("Neutral: an unanswered question counts as the average of its answers"),
    "passive": marked("Passive: they do not shape the axes, and the respondents stay in the analysis"),
    "imputed": marked("Imputed from the other answers"),
    "outside": marked("Passive: those who gave none are outside the table"),
    "category": marked("Active, as categories of their own"),
    "exclude": marked("Rows with a missing answer on an active variable are left out"),
}
_NONE_MISSING = marked("None set aside in the rows analysed")
_CONDITIONS: dict[ConditionKey, str] = {
    "filter": marked("Filter: rows kept"),
    "supplementary_individuals": marked("Supplementary individuals"),
    "subcloud": marked("Class analysed"),
}
_STATUSES = {
    Status.ANALYSED: marked("Active"),
    Status.OUTSIDE_CLASS: marked("Outside the class"),
    Status.SUPPLEMENTARY: marked("Supplementary"),
    Status.WEIGHTLESS: marked("Of weight zero"),
    Status.INCOMPLETE: marked("Left out for missing answers"),
    Status.FILTERED: marked("Filtered out"),
    Status.UNANSWERED: marked("Left out with no active answer"),
}
_KINDS = {
    "categorical": marked("{name}: categorical"),
    "numeric": marked("{name}: numeric"),
    "date": marked("{name}: date"),
    "text": marked("{name}: text"),
}
Lines = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class Setting:
    section: str
    """A marked message, to be translated where it is shown."""
    name: str
    value: str


def settings_of(results: Results, progress: Progress = silent) -> list[Setting]:
    """Lists every setting. It computes the clusters, if there are any, to say how many they are."""
    sections = {
        marked("Data"): _data(results),
        marked("Rows"): _rows(results),
        marked("Analysis"): _analysis(results),
        VARIABLES: _variables(results),
        PASSIVE: _passive(results),
        DERIVED: _derived(results),
        RECODES: _recodes(results),
        marked("Further analyses"): _further(results, progress),
    }
    return [Setting(section, name, value) for section, lines in sections.items() for name, value in lines if value]


def preparation_of(results: Results) -> list[tuple[str, str]]:
    """The settings that turn the file into the rows and categories that are analysed."""
    return [(name, value) for name, value in (*_rows(results), *_derived(results), *_recodes(results)) if value]


def _passive(results: Results) -> Lines:
    alike: dict[str, list[str]] = {}
    for variable, categories in wording.passive_categories(results).items():
        alike.setdefault(every(map(shown_name, categories)), []).append(variable)
    for named, variables in alike.items():
        if len(variables) == 1:
            yield variables[0], named
        else:
            yield (
                _variables_text(len(variables)),
                tr("{categories} in {variables}", categories=named, variables=every(variables, quote=False)),
            )


def _variables_text(count: int) -> str:
    return trn("{count:,} variable", "{count:,} variables", count)


def _derived(results: Results) -> Lines:
    return ((name, wording.derivation_text(derivation)) for name, derivation in results.recipe.derive.items())


def _recodes(results: Results) -> Lines:
    prepared, recipe = results.prepared, results.recipe
    for name in dict.fromkeys([*recipe.recode, *recipe.active, *recipe.supplementary]):
        yield name, _recode_text(replace(prepared.recode(name), labels=prepared.labels(name)))


def _recode_text(recode: Recode) -> str:
    parts = wording.merges_of(recode)
    parts += [tr("in the order {categories}", categories=every(recode.order))] if recode.order else []
    parts += [tr("called “{label}” on maps", label=recode.label)] if recode.label else []
    parts += [
        tr("“{category}” shown as “{label}”", category=category, label=label)
        for category, label in recode.labels.items()
        if label != shown_name(category)
    ]
    return semicolon_list(parts)


def _data(results: Results) -> Lines:
    dataset, read, options = results.dataset, results.dataset.settings, results.recipe.import_options
    yield tr("File"), dataset.source
    yield tr("Size"), f"{rows_text(dataset.rows)}, {_variables_text(len(dataset.variables))}"
    how = {
        tr("a contingency table"): options.layout == "contingency",
        tr("sheet “{sheet}”", sheet=read.sheet): read.sheet,
        tr("names on row {row}", row=read.header_row): read.header_row,
        tr("no row of names"): read.header_row == 0,
        tr("question wording under the names"): read.label_row,
        tr("separated by tabs"): read.separator == "\t",
        tr("separated by “{separator}”", separator=read.separator): read.separator and read.separator != "\t",
        tr("decimal mark “{mark}”", mark=read.decimal): read.decimal,
        tr("encoding {encoding}", encoding=read.encoding): read.encoding,
        tr("rows under the table kept as cases"): options.keep_footer,
        tr("merged cells not filled"): not options.fill_merged,
    }
    yield tr("Read as"), semicolon_list(words for words, applies in how.items() if applies)
    yield tr("Columns read"), every(options.columns or (), quote=False)
    yield tr("Individuals named by"), dataset.row_label or ""
    yield tr("Missing codes, all variables"), every(options.missing_codes)
    yield tr("Missing codes, by variable"), _by_variable(options.missing_by_variable)
    yield tr("Kinds set on import"), semicolon_list(tr(_KINDS[kind], name=name) for name, kind in options.kinds.items())
    yield tr("Written by"), f"MCA Desk {__version__}"


def _by_variable(answers: Mapping[str, Iterable[object]]) -> str:
    return semicolon_list(tr("{name}: {answers}", name=name, answers=every(own)) for name, own in answers.items())


def _rows(results: Results) -> Lines:
    sample, recipe = results.sample, results.recipe
    yield tr("Read"), number_text(len(sample.status), ",")
    for status in Status:
        yield tr(_STATUSES[status]), number_text(sample.tally[status], ",") if sample.tally[status] else ""
    for key, name in _CONDITIONS.items():
        yield tr(name), conditions_text(recipe, key)
    weight = (
        marked("{weight}, as counts of identical cases") if sample.counts else marked("{weight}, as a survey weight")
    )
    yield tr("Weight"), tr(weight, weight=recipe.weight) if recipe.weight else tr("None")
    if recipe.weight:
        yield tr("Sum of weights"), number_text(sample.total, ",.2f" if round(sample.total, 2) % 1 else ",.0f")
    if recipe.has_survey_weights:
        yield tr("Effective sample size (Kish)"), number_text(sample.variance.size, ",.0f")
    yield tr("Sampling design"), design_text(recipe.design)
    if isinstance(sample.design, Replicated):
        yield tr("Scale of the replicates"), number_text(sample.design.scale, ".6g")
    yield tr("Strata with a single unit"), every(lonely_strata(results.prepared, sample.design))
    yield tr("Sampling variance"), variance_note(results)


def _number_chosen(count: int, by_user: bool) -> str:
    return tr("{count}, as chosen", count=count) if by_user else tr("{count}, as suggested", count=count)


def _analysis(results: Results) -> Lines:
    recipe = results.recipe
    yield tr("Method"), method_name(results)
    yield tr("Constraints"), constraint_text(results.prepared)
    yield tr("Axes interpreted"), _number_chosen(results.interpreted, bool(recipe.interpreted))
    yield tr("Axes listed"), tr("{listed} of {all}", listed=results.axes, all=results.solution.rank)
    if results.table.factors:
        yield tr("Active categories"), number_text(results.solution.active.sum(), ",")
    applied = gaps_treated(results) or ("" if recipe.non_response_is_passive else recipe.missing)
    if not (applied or results.has_individuals) and (results.table.non_response & results.table.passive).any():
        applied = "outside"
    of_numbers = missing_numbers_sentence(results)
    yield tr("Missing answers"), tr(_MISSING.get(applied, _NONE_MISSING)) if applied or not of_numbers else ""
    yield tr("Missing numbers"), of_numbers
    yield tr("Most missing answers in a row"), "" if recipe.most_missing is None else str(recipe.most_missing)
    yield tr("Missing answers kept active"), _by_variable({n: c for n, c in recipe.kept_active.items() if c})
    if results.rates.modified is not None:
        yield (
            tr("Modified rates"),
            tr(
                marked("Benzécri's, above the mean eigenvalue, {threshold:.4f}")
                if results.rates.of_mean
                else marked("Benzécri's, above 1/Q = {threshold:.4f}"),
                threshold=results.rates.threshold,
            ),
        )
    yield tr("Axes reversed, by hand or to keep the map in place"), every(sorted(set(recipe.flip)), quote=False)
    for named in sorted(recipe.axis_names, key=lambda named: named.axis):
        parts = [
            named.name,
            named.negative and tr("negative side: {name}", name=named.negative),
            named.positive and tr("positive side: {name}", name=named.positive),
        ]
        yield tr("Name of axis {axis}", axis=named.axis), semicolon_list(filter(None, parts))
    yield tr("Crossed factors"), semicolon_list(" × ".join(pair) for pair in recipe.crossed_factors)


def _further(results: Results, progress: Progress) -> Lines:
    recipe = results.recipe
    if recipe.bootstrap:
        yield tr("Bootstrap"), wording.bootstrap_sentence(results)
    if not results.has_individuals:
        return
    if recipe.clustering:
        clusters = clusters_of(results, progress)
        said = [clusters.sentence, *([] if clusters.consolidated else [tr("They were not consolidated.")])]
        yield tr("Clustering"), " ".join(said)
        yield tr("Number of clusters"), _number_chosen(clusters.count, bool(recipe.clustering.clusters))
        yield tr("Recurrence of the clusters"), recurrence_of(results, progress).sentence
        yield tr("Names of the clusters"), every(clusters.names) if recipe.clustering.names else ""
    for test in recipe.tests:
        yield tr("Test"), wording.group_test_text(results, test)
    if recipe.discrimination:
        yield tr("Discriminant analysis"), wording.discrimination_text(results, recipe.discrimination)


def _variables(results: Results) -> Lines:
    recipe, active_table = results.recipe, results.table
    names = active_table.names
    roles: dict[str, Names] = {marked("Active ({count})"): names}
    if not results.has_individuals:
        roles = {
            marked("Row variables ({count})"): names[: active_table.row_variables],
            marked("Column variables ({count})"): names[active_table.row_variables :],
        }
    others = {marked("Supplementary ({count})"): recipe.supplementary, marked("Numeric ({count})"): recipe.quantitative}
    for role, members in (roles | others).items():
        yield tr(role, count=len(members)), ", ".join(members)
    yield tr("Variable weights"), wording.variable_weights_text(results)
    for heading, grouped in recipe.headings.items():
        yield tr("Heading “{heading}”", heading=heading), ", ".join(grouped)
