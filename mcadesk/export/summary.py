"""The analysis in a few lines of plain text."""

from collections.abc import Sequence

from mcadesk.errors import listing
from mcadesk.messages import marked, spoken, tr
from mcadesk.project.sharing import shared_notes, shared_results
from mcadesk.study.checks import findings
from mcadesk.study.proposal.roles import reason_left_out
from mcadesk.study.results import Results
from mcadesk.study.wording import row_account, summary_line
from mcadesk.tables.registry import TABLES
from mcadesk.tables.table import Table

PRINTED_COLUMNS = ("axis", "eigenvalue", "percent", "modified_rate", "greenacre_rate")
MOST_NAMES = 30


@spoken
def summary_text(results: Results, axes: int, proposed: Sequence[str] = ()) -> str:
    prepared, results = results.prepared, shared_results(results)
    recipe, dataset = results.recipe, results.dataset
    lines = [tr("{file}: {summary}", file=dataset.source, summary=summary_line(results)), row_account(results)]
    if recipe.weight:
        lines.append(
            tr("Weight: {weight} (counts of cases)", weight=recipe.weight)
            if results.sample.counts
            else tr("Weight: {weight} (survey weight)", weight=recipe.weight)
        )
    unused = [variable for variable in dataset if recipe.role(variable.name) == "unused"]
    reasons = [
        f"{v.name} ({why})" if (why := reason_left_out(prepared, v.name)) else v.name for v in unused[:MOST_NAMES]
    ]
    numeric = (
        marked("Numeric: {names}")
        if results.has_individuals
        else marked("Numeric, which this method does not use: {names}")
    )
    roles = {
        marked("Active: {names}"): recipe.all_active,
        marked("Supplementary: {names}"): recipe.supplementary,
        numeric: recipe.quantitative,
        marked("Unused: {names}"): (*reasons, *(variable.name for variable in unused[MOST_NAMES:])),
    }
    lines += [tr(role, names=listing(names, MOST_NAMES, quote=False)) for role, names in roles.items() if names]
    for name, recode in recipe.recode.items():
        lines += [
            tr("Merged in {name}: {answers}", name=name, answers=listing(answers))
            for answers in recode.merge.values()
            if len(answers) > 1
        ]
    lines += [tr("Proposed: {sentence}", sentence=sentence) for sentence in proposed]
    lines += [tr("Note: {note}", note=note) for note in shared_notes(dataset, recipe)]
    eigenvalues = TABLES["eigenvalues"].build(results)
    return "\n".join([*lines, "", *_aligned(eigenvalues, axes), eigenvalues.note, "", *_checks(results)])


def _checks(results: Results) -> list[str]:
    found = [f"- {finding.listed_title}. {finding.meaning}" for finding in findings(results)]
    return [tr("Checks:"), *found] if found else [tr("Checks: nothing to report.")]


def _aligned(table: Table, rows: int) -> list[str]:
    columns = [
        [column.heading, *map(column.text, range(min(rows, len(table))))]
        for column in table.columns
        if column.key in PRINTED_COLUMNS
    ]
    widths = [max(map(len, column)) for column in columns]
    return ["  ".join(map(str.rjust, line, widths)) for line in zip(*columns, strict=True)]
