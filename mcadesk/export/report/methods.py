"""The method section: the choices that decide the numbers, in the words of an article. Lists go to the appendix."""

from collections.abc import Collection, Iterator

from mcadesk import __version__
from mcadesk.export import wording
from mcadesk.export.report.further import further_sentences
from mcadesk.export.report.inference import inference_sentences
from mcadesk.export.report.references import Citations
from mcadesk.export.wording import every
from mcadesk.messages import tr, trn
from mcadesk.progress import Progress, part
from mcadesk.project.combining.telling import combination_sentences
from mcadesk.study.methods.base import Capability
from mcadesk.study.pipeline.sample import Status, most_unanswered
from mcadesk.study.results import Results
from mcadesk.study.wording import case_count, conditions_text, constraint_sentences, missing_numbers_sentence

MOST_NAMED = 6
"""A longer list is left to the appendix."""
Sentences = Iterator[str]


def method_paragraphs(results: Results, shown: Collection[str], cite: Citations, progress: Progress) -> list[str]:
    """`shown` names the tables and figures of the report, since some bring a method of their own."""
    source = results.dataset.source
    paragraphs = (
        [
            results.fit.describe(results.recipe, cite),
            *([tr("The data file was {file}.", file=source)] if source else []),
            *combination_sentences(results.dataset, results.recipe),
            *_rows(results),
            *_weights(results, cite),
        ],
        [*_active(results), *_outside(results), *_recodes(results), *_non_response(results)],
        [*_axes(results), *_rates(results, cite), *_interpretation(results, shown, cite)],
        inference_sentences(results, shown, part(progress, 0, 0.5)),
        list(further_sentences(results, cite, part(progress, 0.5, 1))),
    )
    written = [" ".join(sentences) for sentences in paragraphs if sentences]
    written[-1] += " " + tr("The computations were made with MCA Desk {version}.", version=__version__)
    return written


def _named(results: Results, names: Collection[str]) -> str:
    return every(map(results.prepared.title, names))


def _rows(results: Results) -> Sentences:
    recipe, tally = results.recipe, results.sample.tally
    read, active = len(results.sample.status), tally[Status.ANALYSED] + tally[Status.OUTSIDE_CLASS]
    if results.class_specific:
        yield tr("Of the {read:,} cases in the file, {active:,} form the whole cloud.", read=read, active=active)
    elif active == read:
        yield tr("All {read:,} cases were active.", read=read)
    else:
        yield tr("Of the {read:,} cases in the file, {active:,} were active.", read=read, active=active)
    if recipe.filter:
        fields = {"conditions": conditions_text(recipe, "filter"), "count": tally[Status.FILTERED]}
        yield tr("A filter left out {count:,}, and kept the cases that meet this condition: {conditions}.", **fields)
    if (count := tally[Status.INCOMPLETE]) and (most := most_unanswered(recipe)):
        yield trn(
            "One case was left out for lacking more than {most:,} of the active answers.",
            "A total of {count:,} cases were left out for lacking more than {most:,} of the active answers.",
            count,
            most=most,
        )
    elif count:
        yield trn(
            "A missing answer on the active variables excluded {count:,} case.",
            "A missing answer on the active variables excluded {count:,} cases.",
            count,
        )
    if count := tally[Status.UNANSWERED]:
        yield trn(
            "One case with no answer to any active question was left out.",
            "The {count:,} cases with no answer to any active question were left out.",
            count,
        )
    if count := tally[Status.WEIGHTLESS]:
        yield trn("A weight of zero excluded {count:,} case.", "A weight of zero excluded {count:,} cases.", count)
    if count := tally[Status.SUPPLEMENTARY]:
        yield trn(
            "One case was supplementary, and did not shape the axes. It meets this condition: {conditions}.",
            "Another {count:,} cases were supplementary, and did not shape the axes. They meet this condition: "
            "{conditions}.",
            count,
            conditions=conditions_text(recipe, "supplementary_individuals"),
        )
    if results.fit.entering is not results.sample.analysed:
        count = round(case_count(results))
        yield tr("The table holds {count:,} cases, since a passive answer keeps the others out of it.", count=count)
    if results.class_specific:
        yield tr(
            "Distances are those of the whole cloud. The axes are those of the class of {count:,} cases that meet "
            "this condition: {conditions}.",
            count=tally[Status.ANALYSED],
            conditions=conditions_text(recipe, "subcloud"),
        )


def _weights(results: Results, cite: Citations) -> Sentences:
    fields = {"weight": results.recipe.weight, "size": results.sample.variance.size}
    if not results.recipe.weight:
        yield tr("No weights were used.")
    elif results.sample.counts:
        yield tr("Each stands for the number of identical cases given by “{weight}”, {size:,.0f} in all.", **fields)
    else:
        yield tr(
            "Cases were weighted by the survey weight “{weight}”, for an effective sample size of {size:,.0f} "
            "({work}).",
            work=cite("Kish, 1965"),
            **fields,
        )


def _active(results: Results) -> Sentences:
    table, active = results.table, results.solution.active
    if not results.has_individuals:
        yield tr(
            "The table crosses {left} ({rows:,} active rows) with {top} ({columns:,} active columns).",
            left=_named(results, table.names[: table.row_variables]),
            top=_named(results, table.names[table.row_variables :]),
            rows=active[table.sides[0]].sum(),
            columns=active[table.sides[1]].sum(),
        )
        return
    fields = {"all": len(table.names), "numbers": len(table.numbers), "categories": results.categories.active.sum()}
    if not table.spans:
        yield tr("The space was built from {all:,} active numeric variables.", **fields)
    elif table.numbers:
        yield tr(
            "The space was built from {all:,} active variables: {numbers:,} numeric, and the rest categorical, with "
            "{categories:,} active categories.",
            **fields,
        )
    else:
        yield tr("The space was built from {all:,} active variables, with {categories:,} active categories.", **fields)
    if len(table.names) <= MOST_NAMED:
        yield tr("The variables were {names}.", names=_named(results, table.names))
    if headings := dict.fromkeys(filter(None, map(results.recipe.heading, table.names))):
        names, count = every(headings), len(headings)
        if all(map(results.recipe.heading, table.names)):
            yield trn(
                "They were under the heading {names}.", "They were under the headings {names}.", count, names=names
            )
        else:
            yield trn(
                "Some were under the heading {names}.", "Some were under the headings {names}.", count, names=names
            )
    if constraints := results.recipe.constraint.variables:
        yield trn(
            "The constraint was {names}.",
            "The constraints were {names}.",
            len(constraints),
            names=_named(results, constraints),
        )
    if weights := wording.variable_weights_text(results):
        yield tr("Each variable had weight 1, except {weights}.", weights=weights)


def _outside(results: Results) -> Sentences:
    recipe = results.recipe
    names, numbers = (
        [n for n in each if n not in recipe.shaping] for each in (recipe.supplementary, recipe.quantitative)
    )
    if len(names) > MOST_NAMED:
        yield tr("Another {count:,} variables were supplementary, and did not shape the axes.", count=len(names))
    elif names:
        yield trn(
            "The supplementary variable, which did not shape the axes, was {names}.",
            "The supplementary variables, which did not shape the axes, were {names}.",
            len(names),
            names=_named(results, names),
        )
    if len(numbers) > MOST_NAMED and results.has_individuals:
        yield tr("The axes were correlated with {count:,} numeric variables, where known.", count=len(numbers))
    elif numbers and results.has_individuals:
        yield tr("The axes were correlated with {names}, where known.", names=_named(results, numbers))


def _recodes(results: Results) -> Sentences:
    recipe = results.recipe
    merged = sum(bool(recode.merge) for name, recode in recipe.recode.items() if recipe.role(name) != "unused")
    derived = sum(recipe.role(name) != "unused" for name in recipe.derive)
    if merged:
        yield trn("Answers were merged in one variable.", "Answers were merged in {count:,} variables.", merged)
    if any(each and each.ticks for each in map(recipe.codebook.battery_of, results.categories.variables)):
        yield tr("A box left blank was read as “no” for those who were asked the question.")
    if derived:
        yield trn(
            "One variable was derived from others.", "In all, {count:,} variables were derived from others.", derived
        )
    yield (
        tr("The appendix lists the variables and every recode.")
        if merged or derived
        else tr("The appendix lists the variables.")
    )


def _non_response(results: Results) -> Sentences:
    points = results.categories[results.categories.roles != "supplementary"]
    if passive := int((points.roles == "passive").sum()):
        yield trn(
            "One category was passive, and so did not enter the distances.",
            "There were {count:,} passive categories, which did not enter the distances.",
            passive,
        )
        if results.has_individuals:
            yield tr("Respondents with a passive answer stayed in the analysis.")
    if results.solution.neutral:
        yield (
            tr("Missing answers were treated as neutral, since as passive ones they made over a third of an axis.")
            if results.recipe.missing == "auto"
            else tr("Missing answers were treated as neutral.")
        )
        yield tr(
            "A question that a respondent did not answer counted as the average of its answers, and so added nothing "
            "to that person's distance from the centre."
        )
    if kept := len(set(points.variables[points.non_response & points.active])):
        yield trn(
            "Non-response was kept as an active category in one variable.",
            "Non-response was kept as an active category in {count:,} variables.",
            kept,
        )
    elif not (
        results.table.numbers
        or results.provides(Capability.IMPUTATION)
        or points.non_response.any()
        or results.sample.tally[[Status.INCOMPLETE, Status.UNANSWERED]].any()
    ):
        yield tr("No answer to an active variable was missing.")
    if of_numbers := missing_numbers_sentence(results):
        yield of_numbers
    if codes := results.recipe.import_options.missing_codes:
        yield tr("In every variable, {codes} counted as non-response.", codes=every(codes))


def _axes(results: Results) -> Sentences:
    rates, axes = results.rates, results.interpreted
    if not axes:
        yield tr("No axis was beyond chance, and none was interpreted.")
    elif results.provides(Capability.QUALITY):
        yield trn("One axis was interpreted.", "The first {count} axes were interpreted.", axes)
    else:
        yield trn(
            "The first axis of {rank:,} was interpreted; it holds {share:.1f} % of the total variance ({total:.3f}).",
            "The first {count} axes of {rank:,} were interpreted; they hold {share:.1f} % of the total variance "
            "({total:.3f}).",
            axes,
            rank=results.solution.rank,
            share=rates.percent[:axes].sum(),
            total=results.solution.total_variance,
        )
    yield from constraint_sentences(results)[:1]
    if axes and rates.modified is not None:
        yield tr("This is a modified rate of {rate:.1f} %.", rate=rates.modified[:axes].sum())


def _rates(results: Results, cite: Citations) -> Sentences:
    rates = results.rates
    if rates.modified is not None:
        fields = {"work": cite("Benzécri, 1979"), "threshold": rates.threshold}
        yield (
            tr("Modified rates ({work}) use the eigenvalues above the mean eigenvalue, {threshold:.4f}.", **fields)
            if rates.of_mean
            else tr("Modified rates ({work}) use the eigenvalues above 1/Q = {threshold:.4f}.", **fields)
        )
    if rates.greenacre is not None:
        work = cite("Greenacre, 2017")
        yield tr("Greenacre's rates ({work}) refer to the association between distinct variables.", work=work)
    if results.class_specific:
        yield tr("Rates are plain percentages of the variance of the class.")
    yield tr("Coordinates are principal coordinates, and the direction of each axis is arbitrary.")


def _interpretation(results: Results, shown: Collection[str], cite: Citations) -> Sentences:
    if results.interpreted and not results.has_individuals:
        yield tr("Each axis was read from the rows and the columns that contribute more than the average.")
    elif results.interpreted and not results.table.spans:
        yield tr("Each axis was read from the variables that contribute more than the average.")
    elif results.interpreted:
        work = cite("Le Roux & Rouanet, 1998")
        yield tr("Each axis was read from the categories that contribute more than the average ({work}).", work=work)
    if any(name.startswith("interpretive") for name in shown):
        work = cite("Moschidis et al., 2022")
        yield tr("Interpretive coordinates ({work}) compare the first {axes} axes.", work=work, axes=results.axes)
    for first, second in results.recipe.crossed_factors:
        yield tr(
            "The variance between the cells of “{first}” by “{second}” was split into main effects and interaction.",
            first=results.prepared.title(first),
            second=results.prepared.title(second),
        )
