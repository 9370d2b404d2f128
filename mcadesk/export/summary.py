"""The analysis in a few lines of plain text."""

from collections.abc import Sequence

from mcadesk.errors import listing
from mcadesk.messages import tr
from mcadesk.project.sharing import shared_notes, shared_results
from mcadesk.study.checks import findings
from mcadesk.study.proposal.roles import reason_left_out
from mcadesk.study.results import Results
from mcadesk.study.wording import row_account, summary_line
from mcadesk.tables.registry import TABLES
from mcadesk.tables.table import Table

PRINTED_COLUMNS = ("axis", "eigenvalue", "percent", "modified_rate", "greenacre_rate")
MOST_NAMES = 30


def summary_text(results: Results, axes: int, proposed: Sequence[str] = ()) -> str:
    prepared, results = results.prepared, shared_results(results)
    recipe, dataset = results.recipe, results.dataset
    lines = [f"{dataset.source}: {summary_line(results)}", row_account(results)]
    if recipe.weight:
        lines.append(f"Weight: {recipe.weight} ({'counts of cases' if results.sample.counts else 'survey weight'})")
    unused = [variable for variable in dataset if recipe.role(variable.name) == "unused"]
    reasons = [
        f"{v.name} ({why})" if (why := reason_left_out(prepared, v.name)) else v.name for v in unused[:MOST_NAMES]
    ]
    roles = {
        "Active": recipe.all_active,
        "Supplementary": recipe.supplementary,
        "Numeric" if results.has_individuals else "Numeric, which this method does not use": recipe.quantitative,
        "Unused": (*reasons, *(variable.name for variable in unused[MOST_NAMES:])),
    }
    lines += [f"{role}: {listing(names, MOST_NAMES, quote=False)}" for role, names in roles.items() if names]
    for name, recode in recipe.recode.items():
        lines += [f"Merged in {name}: {listing(answers)}" for answers in recode.merge.values() if len(answers) > 1]
    lines += [tr("Proposed: {sentence}", sentence=sentence) for sentence in proposed]
    lines += [f"Note: {note}" for note in shared_notes(dataset, recipe)]
    eigenvalues = TABLES["eigenvalues"].build(results)
    return "\n".join([*lines, "", *_aligned(eigenvalues, axes), eigenvalues.note, "", *_checks(results)])


def _checks(results: Results) -> list[str]:
    found = [f"- {finding.listed_title}. {finding.meaning}" for finding in findings(results)]
    return ["Checks:", *found] if found else ["Checks: nothing to report."]


def _aligned(table: Table, rows: int) -> list[str]:
    columns = [
        [column.heading, *map(column.text, range(min(rows, len(table))))]
        for column in table.columns
        if column.key in PRINTED_COLUMNS
    ]
    widths = [max(map(len, column)) for column in columns]
    return ["  ".join(map(str.rjust, line, widths)) for line in zip(*columns, strict=True)]
