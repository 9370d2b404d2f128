"""Building one table among the many of an export."""

from mcadesk.errors import UserError
from mcadesk.progress import Progress
from mcadesk.study.results import Results
from mcadesk.tables import glossary
from mcadesk.tables.registry import TableKind
from mcadesk.tables.table import Table


def built(kind: TableKind, results: Results, progress: Progress) -> Table:
    """A refusal names the table, so that the user knows which one to leave out."""
    try:
        return kind.build(results, progress)
    except UserError as error:
        raise UserError(f"The table “{kind.title}” cannot be made. {error} Or leave that table out.") from error


def note_of(kind: TableKind, table: Table) -> str:
    """A file has no tooltips, so the note must say what bold means."""
    averaged = any(column.strong is not None and column.tip == glossary.CONTRIBUTION for column in table.columns)
    bold = "Contributions above the average are in bold." if averaged and "bold" not in table.note else ""
    return " ".join(filter(None, [kind.description, table.note, bold]))
