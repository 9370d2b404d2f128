"""Who answered what, as a table."""

from mcadesk.messages import tr
from mcadesk.progress import Progress
from mcadesk.study.interpretation.answering import answering
from mcadesk.study.results import Results
from mcadesk.tables.table import Table, number, text


def patterns(results: Results, progress: Progress) -> Table:
    """A row for each pattern and each battery or lone question, so that the columns are the same for every file."""
    found = answering(results)
    cells = [(pattern, block) for pattern in range(len(found.people)) for block in found.blocks]
    rows = [pattern for pattern, _ in cells]
    signs = text("marked_by", tr("Marked by"), [found.signs[row] for row in rows], tr("What nearly all of them said."))
    columns = [
        number("pattern", tr("Pattern"), [row + 1 for row in rows], 0, tr("People who answered the same questions.")),
        text("battery", tr("Battery or question"), [block.title for _, block in cells]),
        number("questions", tr("Questions"), [len(block.variables) for _, block in cells], 0),
        number("answered", tr("Answered (%)"), 100 * found.answered.ravel(), 1, tr("Of the possible answers.")),
        number("people", tr("People"), found.people[rows], 0),
        number("percent", tr("Share of the people (%)"), 100 * found.shares[rows], 1),
        *([signs] if any(found.signs) else []),
    ]
    note = tr("The active questions, among all who pass the filter, without survey weights.")
    if found.left_out:
        note += " " + tr("Questions left out for lack of room: {count:,}.", count=found.left_out)
    return Table(columns, note, key_columns=2)
