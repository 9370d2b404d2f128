"""Proposing a codebook for an open project. It fills only what is blank, and only what the user leaves ticked."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from mcadesk.codebook.entries import Codebook
from mcadesk.codebook.proposing import Questionnaire
from mcadesk.data.dataset import Dataset
from mcadesk.errors import listing
from mcadesk.gui.codebook.cells import CHOICES, Column
from mcadesk.gui.dialogs.form import Form
from mcadesk.gui.dialogs.ticks import TickList
from mcadesk.gui.session import Session
from mcadesk.messages import marked, tr
from mcadesk.project.codebook import Suggestion, suggestions, with_suggestions

TOPICS = {
    "non_response": marked("Non-response, which can change the results"),
    "batteries": marked("Batteries"),
    "order": marked("Order of scales"),
    "short": marked("Short names"),
    "prefixed": marked("Labels that carry the name of their question"),
    "purpose": marked("Purposes"),
}


def _text(suggestion: Suggestion) -> str:
    topic, name, value = suggestion
    if topic == "prefixed":
        return name
    if topic == "purpose":
        value = tr(CHOICES[Column.PURPOSE][value])
    elif topic != "short":
        value = listing(value.variables if topic == "batteries" else value, 7)
    return f"{name if len(name) < 60 else f'{name[:25]}…{name[-30:]}'}  →  {value}"


class ProposalDialog(Form):
    def __init__(self, session: Session, parent: QWidget, found: Sequence[Suggestion]) -> None:
        intro = tr("Untick what you do not want. What you have named or ordered is kept, and Undo takes it all back.")
        super().__init__(session, parent, tr("Propose a codebook"), intro, 760)
        self._found = found = sorted(found, key=lambda each: list(TOPICS).index(each.topic))
        choices = {(each.topic, _text(each), place): tr(TOPICS[each.topic]) for place, each in enumerate(found)}
        self.ticks = TickList(choices, choices, tr("Proposed changes"))
        self.ticks.setMinimumHeight(380)
        self.fields.addRow(self.ticks)
        self.ok_button.setText(tr("Apply"))

    def apply(self) -> None:
        accepted = [self._found[place] for *_, place in self.ticks.ticked()]
        self.session.edit_project(tr("Propose a codebook"), with_suggestions(self.session.project, accepted))


class ProposeButton(QPushButton):
    """It shows only while there is something to propose."""

    def __init__(self, session: Session) -> None:
        super().__init__(tr("Propose a codebook…"))
        self.hide()
        self.setToolTip(tr("Find what the codebook lacks, and review it before it applies."))
        self._session, self._found = session, Codebook()
        self._examined: Dataset | None = None
        self.clicked.connect(lambda: ProposalDialog(session, self.window(), self._suggestions()).open())

    def refresh(self) -> None:
        if (dataset := self._session.project.dataset) is not self._examined:
            self._examined, self._found = dataset, Codebook()
            task = self._session.slow.submit(lambda _: Questionnaire(dataset).codebook, partial(self._take, dataset))
            self.destroyed.connect(lambda: task.cancel())
        self.setVisible(bool(self._suggestions()))

    def _take(self, dataset: Dataset, found: Codebook) -> None:
        if dataset is self._examined:
            self._found = found
            self.refresh()

    def _suggestions(self) -> list[Suggestion]:
        return list(suggestions(self._session.project, self._found))
