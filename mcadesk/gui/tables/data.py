"""The data as read, with the derived variables. A cell's text is made only when it is on screen."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mcadesk.core.arrays import Floats, Ints
from mcadesk.data.dataset import Variable
from mcadesk.errors import UserError
from mcadesk.gui.session import Session
from mcadesk.gui.tables.view import Source, TableView
from mcadesk.gui.widgets.controls import tick_box
from mcadesk.messages import tr
from mcadesk.progress import Progress
from mcadesk.study.labels import shown_name
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.pipeline.sample import STATUS_WORDS, Status, sample_of
from mcadesk.study.results import Results
from mcadesk.tables.table import Column, Table, number, text


@dataclass(frozen=True, eq=False)
class _Answers(Column):
    """A column of a variable's answers. Its `values` are codes, which sort as the answers do."""

    variable: Variable = field(kw_only=True)
    as_codes: bool = False

    def text(self, row: int) -> str:
        return shown_name(self.variable.text(row, self.as_codes))

    def sort_keys(self, rows: Ints) -> Floats:
        return np.where(self.values[rows] < 0, np.nan, self.values[rows])


def data_table(prepared: Prepared, as_codes: bool) -> Table:
    variables = [prepared.variable(name) for name in prepared.names]
    try:
        sample = sample_of(prepared)
        if sample.tally[Status.ANALYSED] < prepared.dataset.rows:
            words = np.array([tr(STATUS_WORDS[status]) for status in Status], dtype=object)
            label = tr("What the analysis does with the row.")
            variables.insert(0, Variable(tr("(status)"), sample.status.view(np.int8), words, label=label))
    except UserError:
        pass  # The user may have come here to find the faulty weight.
    rows = np.arange(prepared.dataset.rows)
    columns = [number("row", tr("Row"), rows + 1, 0)]
    for v in variables:
        decimals = 0 if v.kind == "numeric" else None
        columns.append(_Answers(f"answer {v.name}", v.name, v.codes, decimals, v.label, variable=v, as_codes=as_codes))
    return Table(columns, tr("As in the file: recodes never alter it."), individuals=rows)


class DataView(TableView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.codes = tick_box(tr("Codes"), tr("Show the file's codes in place of their labels."))
        self.codes.toggled.connect(self.refresh)
        self.strip.insertWidget(3, self.codes)

    def source(self, results: Results | None) -> Source:
        prepared, as_codes = self.session.prepared, self.codes.isChecked()
        return lambda _: data_table(prepared, as_codes)

    def job_without_results(self) -> Callable[[Progress], Any]:
        return self.arranging(self.source(None))

    def copyable(self, rows: Ints) -> tuple[Table, Ints]:
        columns = [number("row", tr("Row"), rows + 1, 0)]
        columns += [text(c.key, c.heading, [c.text(row) for row in rows]) for c in self.table.columns[1:]]
        return Table(columns), np.arange(len(rows))
