"""Appending a file, adding the variables of another, and reviewing either."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from mcadesk.data.dataset import Dataset
from mcadesk.data.readers.reading import read_dataset
from mcadesk.errors import UserError
from mcadesk.gui.combining.append_dialog import AppendDialog
from mcadesk.gui.combining.file_form import FileForm
from mcadesk.gui.combining.join_dialog import JoinDialog
from mcadesk.gui.commands.base import Commands
from mcadesk.gui.files.importing import DATA_FILTERS
from mcadesk.gui.jobs import Jobs
from mcadesk.gui.session import Session
from mcadesk.gui.widgets import ask
from mcadesk.gui.widgets.actions import context_menu, need
from mcadesk.gui.widgets.text import menu_text
from mcadesk.gui.wizard.dialog import ImportWizard
from mcadesk.gui.wizard.imported import Imported
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.project.combining.building import combined
from mcadesk.project.combining.combined import Parts, parts_of
from mcadesk.project.combining.drafting import Draft
from mcadesk.project.combining.joining import Lookup, likely_key
from mcadesk.project.project import Project
from mcadesk.project.replacing import recombined
from mcadesk.study.recipe.combining import Append, Join
from mcadesk.study.recipe.keys import Recipe

T = TypeVar("T")
Source = TypeVar("Source", Append, Join)


class Combining(Commands):
    def __init__(self, session: Session, host: QWidget, jobs: Jobs, tell: Callable[[str, list[str]], None]) -> None:
        super().__init__(session, host)
        self._jobs, self._tell = jobs, tell
        tip = tr("Put the rows of another wave or country under these, and pair their questions.")
        append = self.action(tr("Append a file…"), self._append, tip)
        tip = tr("Add the columns of another file, by an identifier or by a key such as the country.")
        join = self.action(tr("Add variables from a file…"), self._join, tip)
        review = self.action(tr("Combined files…"), self._review, tr("Change how a file is combined, or remove it."))
        has_files = need(lambda: session.recipe.append or session.recipe.join, marked("No other file is combined yet."))
        self.require(review, has_files)
        self.commands = (append, join, review)

    def _append(self) -> None:
        def chosen(path: Path) -> None:
            self._read(Append(str(path)), partial(self._match, len(self.session.recipe.append)))

        ask.open_file(self.host, tr("Append a file"), DATA_FILTERS, chosen)

    def _join(self) -> None:
        def chosen(path: Path) -> None:
            self._read(Join(str(path), ()), partial(self._look_up, len(self.session.recipe.join)))

        ask.open_file(self.host, tr("Add variables from a file"), DATA_FILTERS, chosen)

    def _review(self) -> None:
        recipe, parts = self.session.recipe, parts_of(self.session.project.dataset)
        files = [
            partial(self._match, at, *each) for at, each in enumerate(zip(parts.appended, recipe.append, strict=True))
        ]
        files += [
            partial(self._look_up, at, *each) for at, each in enumerate(zip(parts.joined, recipe.join, strict=True))
        ]
        if len(files) == 1:
            files[0]()
            return
        names = [f"{number}. {file.source}" for number, file in enumerate((*parts.appended, *parts.joined), 1)]
        menu = context_menu(self.host)
        for name, review in zip(names, files, strict=True):
            menu.addAction(menu_text(name), review)
        menu.popup(QCursor.pos())

    def _read(self, source: Source, then: Callable[[Dataset, Source], None]) -> None:
        """The wizard opens only if the file cannot be read as it is."""

        def read(progress: Progress) -> Dataset | None:
            try:
                return read_dataset(Path(source.data), source.import_options, progress)
            except UserError:
                return None

        def done(file: Dataset | None) -> None:
            then(file, source) if file else self._wizard(self.host, source, then)

        self._run(tr("Opening…"), read, done)

    def _wizard(self, parent: QWidget, source: Source, then: Callable[[Dataset, Source], None]) -> None:
        def imported(read: Imported) -> None:
            changes: dict[str, Any] = {"weight": read.weight} if isinstance(source, Append) else {}
            then(read.dataset, replace(source, import_options=read.options, **changes))

        wizard = ImportWizard(Path(source.data), source.import_options, parent, proposing=False)
        if isinstance(source, Append) and source.weight is not None:
            wizard.cases_panel.start_from(source.weight, self.session.recipe.weight_kind)
        wizard.imported.connect(imported)
        wizard.finished.connect(wizard.deleteLater)
        wizard.open()

    def _match(self, position: int, file: Dataset, append: Append) -> None:
        project = self.session.project

        def show(draft: Draft) -> None:
            dialog = AppendDialog(self.session, self.host, draft)
            text = tr("Append {file}", file=file.source)
            dialog.accepted.connect(lambda: self._combine(text, draft.parts, draft.source, draft.with_questions))
            self._offer(
                dialog, lambda: draft.append, partial(self._match, position), partial(self._remove, position, None)
            )

        self._run(tr("Pairing the variables…"), lambda _: Draft(project, position, file, append), show)

    def _look_up(self, position: int, file: Dataset, join: Join) -> None:
        dataset, recipe = self.session.project.dataset, self.session.recipe
        parts, is_new = parts_of(dataset), position == len(recipe.join)

        def prepare(progress: Progress) -> Lookup:
            earlier = replace(parts, joined=parts.joined[:position]), replace(recipe, join=recipe.join[:position])
            base = dataset if is_new else combined(*earlier, progress)[0]
            if join.key and all(name in file for name in (*(join.its_key or join.key), *join.variables)):
                return Lookup(base, file, join)
            ours, theirs = likely_key(base, file)
            return Lookup(base, file, replace(join, key=(ours,), its_key=(theirs,), variables={}))

        def show(lookup: Lookup) -> None:
            def apply() -> None:
                joined = replace(parts, joined=_with(parts.joined, position, file))
                source = replace(recipe, join=_with(recipe.join, position, dialog.join))
                self._combine(tr("Add the variables of {file}", file=file.source), joined, source)

            dialog = JoinDialog(self.session, self.host, lookup, is_new)
            dialog.accepted.connect(apply)
            self._offer(dialog, lambda: join, partial(self._look_up, position), partial(self._remove, None, position))

        self._run(tr("Looking for the key…"), prepare, show)

    def _offer(
        self,
        dialog: FileForm,
        source: Callable[[], Source],
        again: Callable[[Dataset, Source], None],
        remove: Callable[[], None],
    ) -> None:
        def read_again(file: Dataset, changed: Source) -> None:
            dialog.reject()
            again(file, changed)

        dialog.options_button.clicked.connect(lambda: self._wizard(dialog, source(), read_again))
        dialog.remove_button.clicked.connect(dialog.reject)
        dialog.remove_button.clicked.connect(lambda: remove())
        dialog.open()

    def _remove(self, appended: int | None, joined: int | None) -> None:
        parts, recipe = parts_of(self.session.project.dataset), self.session.recipe
        parts = Parts(parts.first, _without(parts.appended, appended), _without(parts.joined, joined))
        source = replace(recipe, append=_without(recipe.append, appended), join=_without(recipe.join, joined))
        self._combine(tr("Remove a file"), parts, source)

    def _combine(
        self, text: str, parts: Parts, source: Recipe, then: Callable[[Project], Project] = lambda project: project
    ) -> None:
        before = self.session.project

        def combine(progress: Progress) -> tuple[Project, list[str]]:
            project, news = recombined(before, parts, source, progress=progress)
            project.dataset.count_answers()
            return then(project), news

        def done(outcome: tuple[Project, list[str]]) -> None:
            if self.session.project != before:
                ask.tell(self.host, tr("The analysis changed while the files were being combined. Combine them again."))
                return
            self.session.edit_project(text, outcome[0])
            self._tell(tr("The data have changed. Undo brings the earlier ones back."), outcome[1])

        self._run(tr("Combining the files…"), combine, done)

    def _run(self, text: str, job: Callable[[Progress], T], then: Callable[[T], None]) -> None:
        """The project may be closed before the job ends."""
        self._jobs.run(text, job, lambda value: then(value) if isValid(self) else None)


def _with(items: tuple[T, ...], position: int, item: T) -> tuple[T, ...]:
    return (*items[:position], item, *items[position + 1 :])


def _without(items: tuple[T, ...], position: int | None) -> tuple[T, ...]:
    return tuple(item for at, item in enumerate(items) if at != position)
