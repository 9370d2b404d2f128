"""The wizard's second page: which questions build the map, and how the data are prepared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QPushButton, QVBoxLayout, QWidget

from mcadesk.gui.widgets.boxes import NO_MARGINS, hbox, vbox
from mcadesk.gui.widgets.controls import ENTER_KEYS, push_button, search_field
from mcadesk.gui.widgets.item_models import check_state
from mcadesk.gui.widgets.text import ElidedLabel, heading, plain_label
from mcadesk.gui.wizard.drafting import Draft, Question, drafted
from mcadesk.gui.wizard.imported import Imported
from mcadesk.gui.wizard.question_list import QuestionList
from mcadesk.gui.wizard.thumbnail import Thumbnail
from mcadesk.gui.worker import Task, Worker
from mcadesk.messages import marked, tr, trn
from mcadesk.project.wishes import Place, Wishes
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.search import search

_PLACES: dict[Place, tuple[str, str, str]] = {
    "map": (marked("Build the map"), marked("Active: they make the axes"), "A"),
    "people": (marked("Describe the people"), marked("Supplementary: projected"), "S"),
    "out": (marked("Leave out"), marked("Unused, but kept in the project"), "U"),
}
_PREPARATION_LINES = 8


class QuestionsPage(QWidget):
    said = Signal(str)
    """A line for the foot of the wizard."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.wishes = Wishes()
        self.draft: Draft | None = None
        self._worker, self._steps = worker, Steps()
        self._imported: Imported | None = None
        self._task = Task()
        self._places: dict[str, Place] = {}

        self.search_edit = search_field(tr("Search, or paste a list of names"), tr("Search the questions"))
        self.lists = {place: QuestionList(place, tr(title)) for place, (title, _, _) in _PLACES.items()}
        self.buttons = {place: self._moving_button(place) for place in _PLACES}
        self._headings = {place: heading(tr(title)) for place, (title, _, _) in _PLACES.items()}
        self.note_label = plain_label()
        self._note = QFrame()
        self.thumbnail = Thumbnail(worker)
        self.preparations = QListWidget()
        self._preparations_heading = heading(tr("Preparations"))
        self._lay_out()

        self.search_edit.textChanged.connect(lambda: self._fill(self._selected_names()))
        self.preparations.itemChanged.connect(self._tick)
        for view in self.lists.values():
            view.moved.connect(self._move)
            view.itemSelectionChanged.connect(partial(self._select_only_in, view))

    def show_data(self, imported: Imported) -> None:
        if self._imported is None or imported.found is not self._imported.found:
            self.draft, self._steps = None, Steps()
            self.thumbnail.show_message("")
        self._imported = imported
        self._fill()
        self._show_proposal()
        self._propose()
        self.search_edit.setFocus()

    def stop(self) -> None:
        self._task.cancel()
        self.thumbnail.expect_change()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_return = event.key() in ENTER_KEYS
        event.setAccepted(is_return and self.search_edit.hasFocus())  # Ending a search does not finish the import.

    def _moving_button(self, place: Place) -> QPushButton:
        title, _, key = _PLACES[place]
        tip = tr("Move the selected questions. You can also drag them, or press {key}.", key=key)
        return push_button(tr(title), lambda: self._move(self._selected_names(), place), tip)

    def _lay_out(self) -> None:
        def titled(place: Place) -> QVBoxLayout:
            hint = ElidedLabel(Qt.AlignmentFlag.AlignRight)
            hint.setText(tr(_PLACES[place][1]))
            return vbox(hbox(self._headings[place], (hint, 1)), self.lists[place], spacing=4)

        self._note.setProperty("card", True)
        hbox(self.note_label, on=self._note, margins=(10, 6, 10, 6))
        self.preparations.setAccessibleName(tr("Preparations"))
        self.preparations.setWordWrap(True)
        # With spacing instead, Qt measures a line wider than it paints it, and cuts off its last word.
        self.preparations.setStyleSheet("QListView::item { padding: 2px 0; }")
        self.preparations.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.preparations.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.preparations.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.preparations.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.preparations.setFixedHeight(_PREPARATION_LINES * (self.fontMetrics().lineSpacing() + 3))
        tools = hbox(
            (self.search_edit, 1), 10, plain_label(tr("Move to"), False, True), *self.buttons.values(), spacing=6
        )
        lists = hbox((vbox((titled("map"), 3), (titled("people"), 2), spacing=10), 1), (titled("out"), 1), spacing=12)
        choosing = vbox(tools, self._note, (lists, 1), spacing=10)
        preview = (heading(tr("The map so far")), (self.thumbnail, 1), 6, self._preparations_heading, self.preparations)
        hbox((choosing, 5), (vbox(*preview, spacing=4), 3), on=self, margins=NO_MARGINS, spacing=16)

    def _propose(self) -> None:
        assert self._imported
        self.stop()
        job = partial(drafted, replace(self._imported, wishes=self.wishes), self._steps)
        self._task = self._worker.submit(job, self._show, self.thumbnail.show_message)

    def _show(self, draft: Draft) -> None:
        assert self._imported
        is_listed = self.draft and self.draft.questions is draft.questions and self._places == draft.places
        self.draft, self._places = draft, draft.places
        if not is_listed:
            self._fill(self._selected_names())
        self._show_proposal()
        self.thumbnail.show_analysis(self._imported.dataset, draft.proposal.recipe)

    def _show_proposal(self) -> None:
        # The note stays once shown, so that the lists do not jump under the pointer at the first move.
        note = self.draft.proposal.note if self.draft else ""
        if self.draft and not note and self.note_label.text() and self.wishes.places:
            note = tr("You have changed the questions that were proposed. A map reads best when they share a theme.")
        self.note_label.setText(note)
        self._note.setVisible(bool(note))
        offered = self.draft.proposal.preparations if self.draft else ()
        with QSignalBlocker(self.preparations):
            while self.preparations.count() > len(offered):
                self.preparations.takeItem(len(offered))
            for row, preparation in enumerate(offered):
                item = self.preparations.item(row) or QListWidgetItem(self.preparations)
                item.setText(preparation.text)
                item.setData(Qt.ItemDataRole.UserRole, preparation.step)
                item.setCheckState(check_state(preparation.applied))
        for widget in (self._preparations_heading, self.preparations):
            widget.setVisible(bool(offered))

    def _fill(self, selected: Sequence[str] = ()) -> None:
        questions = list(self.draft.questions.values()) if self.draft else []
        sought = search(self.draft.prepared, self.search_edit.text()) if self.draft else None
        sizes = Counter(each.battery for each in questions)
        for place, view in self.lists.items():
            own = [question for question in questions if self._places[question.name] == place]
            found = [question for question in own if not sought or question.name in sought.variables]
            empty = tr("Nothing found here") if sought else tr("Drag questions here")
            view.empty_text = empty if self.draft else tr("Looking at the questions…")
            view.show_questions(found, sizes, selected, unfold=bool(sought))
            text = marked("{place} ({found:,} of {count:,})") if sought else marked("{place} ({count:,})")
            title = tr(_PLACES[place][0])
            self._headings[place].setText(
                tr(text, place=title, found=len(found), count=len(own)) if questions else title
            )
        self._enable_buttons()

    def _selected_names(self) -> list[str]:
        return [name for view in self.lists.values() for name in view.selected_names()]

    def _select_only_in(self, chosen: QuestionList) -> None:
        for view in self.lists.values():
            if view is not chosen and chosen.selectionModel().hasSelection():
                view.clearSelection()
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        for place, button in self.buttons.items():
            others = (view for view in self.lists.values() if view.place != place)
            button.setEnabled(any(view.selectionModel().hasSelection() for view in others))

    def _move(self, names: Sequence[str], place: Place) -> None:
        questions = self.draft.questions if self.draft else {}
        asked = [questions[name] for name in names if name in questions and self._places[name] != place]
        moved = {question.name: place for question in asked if place in question.possible}
        self.said.emit(_refusal([question for question in asked if question.name not in moved]))
        if moved:
            self.wishes = replace(self.wishes, places={**self.wishes.places, **moved})
            self._places = {**self._places, **moved}
            self._fill(list(moved))
            self.lists[place].reveal_selection()
            self._propose()

    def _tick(self, item: QListWidgetItem) -> None:
        chosen = {item.data(Qt.ItemDataRole.UserRole): item.checkState() == Qt.CheckState.Checked}
        self.wishes = replace(self.wishes, steps={**self.wishes.steps, **chosen})
        self._propose()


def _refusal(staying: Sequence[Question]) -> str:
    if not staying:
        return ""
    return trn(
        "“{title}” cannot go there ({reason}).",
        "{count:,} variables cannot go there, such as “{title}” ({reason}).",
        len(staying),
        title=staying[0].title,
        reason=staying[0].reason or tr("it has no categories"),
    )
