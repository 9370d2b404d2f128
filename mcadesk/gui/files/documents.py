"""Which file is open, and the ways in and out: open, import, save, recover. What fails leaves the open work as it is.

The welcome page needs this module, so whatever loads numpy is imported where it is used.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from PySide6.QtCore import QDate, QLocale, QObject, QSettings, Signal
from PySide6.QtWidgets import QApplication

from mcadesk.files import remove_abandoned_drafts
from mcadesk.gui.files.autosave import Autosave, Claim, abandoned_copy
from mcadesk.gui.shell import Shell
from mcadesk.gui.widgets import ask
from mcadesk.messages import language, tr
from mcadesk.progress import Progress
from mcadesk.resources import FOLDER

if TYPE_CHECKING:
    from mcadesk.gui.files.autosave import Work
    from mcadesk.gui.files.importing import Importing
    from mcadesk.project.project import Project

RECENT_KEY = "recent_files"
MOST_RECENT = 10


@dataclass
class _ProjectFile:
    path: Path
    fingerprint: str | None = None
    """When this window last read or wrote it. None once the user has agreed to replace whatever is there."""

    def save(self, project: "Project", progress: Progress) -> bool:
        """False if the file has changed since, in which case it is left alone."""
        from mcadesk.project.file import ChangedOnDisk, save_project

        try:
            self.fingerprint = save_project(project, self.path, progress, self.fingerprint)
        except ChangedOnDisk:
            return False
        return True


class Documents(QObject):
    changed = Signal()
    opened = Signal(object)
    closed = Signal()
    idle = Signal()
    """The program has started with nothing to open."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window = window
        self._file: _ProjectFile | None = None
        self._saved: Project | None = None
        self.autosave = Autosave(self._unsaved_work, self)
        self.changed.connect(self.autosave.schedule)

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def project(self) -> "Project | None":
        return self._window.session.project if self._window.session else None

    @property
    def modified(self) -> bool:
        project, saved = self.project, self._saved
        return project is not None and (saved is None or replace(saved, current=project.current) != project)

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.project.dataset.source if self.project else ""

    @cached_property
    def importing(self) -> "Importing":
        from mcadesk.gui.files.importing import Importing

        return Importing(self._window, self.show)

    def recent(self) -> list[Path]:
        return [Path(name) for name in QSettings().value(RECENT_KEY, [], list)]  # type: ignore[attr-defined]

    def start(self, file: Path | None) -> None:
        folders = {Path(str(QSettings().value(ask.LAST_FOLDER, ""))), *(path.parent for path in self.recent())}
        # Not on a worker: a network folder that does not answer must hold nothing up.
        for folder in filter(Path.is_absolute, folders):
            Thread(target=remove_abandoned_drafts, args=(folder,), daemon=True).start()
        if claim := abandoned_copy():
            self._offer_recovery(claim, file)
        elif file:
            self.open(file)
        else:
            self.idle.emit()

    def choose_file(self) -> None:
        from mcadesk.gui.files.importing import OPEN_FILTERS

        ask.open_file(self._window, tr("Open"), OPEN_FILTERS, self.open)

    def open(self, path: Path) -> None:
        self.importing.open(path.absolute())

    def paste(self) -> None:
        if text := QApplication.clipboard().text():
            self.importing.paste(text)
        else:
            ask.tell(self._window, tr("The clipboard holds no text. Copy a table with its headings first."))

    def show(self, project: "Project", source: Path | None, fingerprint: str = "", unsaved: bool = False) -> None:
        """Put a project in place of the open one, once that is safe. One from a project file has a fingerprint."""
        saved_before = self._saved

        def replace_project() -> None:
            if self._saved is not saved_before and source and self.path and source.resolve() == self.path.resolve():
                return  # This file has just been saved over, so what was read from it is older than what is open.
            self._file = _ProjectFile(source, fingerprint) if source and source.suffix.lower() == ".mcadesk" else None
            self._saved = project if source and not unsaved else None
            self.opened.emit(project)
            self._remember(source)

        self.when_safe(replace_project)

    def close(self) -> None:
        def close_project() -> None:
            self._file = self._saved = None
            self.closed.emit()
            self.changed.emit()

        self.when_safe(close_project)

    def when_safe(self, then: Callable[[], object]) -> None:
        if self.modified:
            question = (
                tr("Save your changes to {name}?", name=self.name)
                if self.path
                else tr("Save your analysis of {name} as a project?", name=self.name)
            )
            ask.choose(self._window, question, {tr("Save"): partial(self.save, then), tr("Don't save"): then})
        else:
            then()

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self._file:
            self._write(self._file, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        filters = {tr("MCA Desk project"): ".mcadesk"}
        ask.save_file(self._window, tr("Save project"), Path(self.name).stem, filters, partial(self.save_to, then=then))

    def save_to(self, path: Path, then: Callable[[], object] | None = None) -> None:
        own = self._file if self._file and self._file.path.resolve() == path.resolve() else None
        self._write(own or _ProjectFile(path), then)

    def export_recipe(self) -> None:
        from mcadesk.project.recipe_file import write_recipe

        assert self.project
        export, jobs = partial(write_recipe, self.project), self._window.jobs

        def write(path: Path) -> None:
            jobs.run(tr("Exporting…"), lambda _: export(path), lambda _: self._window.report_written(path))

        ask.save_file(
            self._window, tr("Export recipe"), Path(self.name).stem, {tr("Recipe, without data"): ".toml"}, write
        )

    def _write(self, file: _ProjectFile, then: Callable[[], object] | None) -> None:
        project, session = self.project, self._window.session
        assert project

        def write(target: _ProjectFile) -> None:
            self._window.jobs.run(tr("Saving…"), partial(target.save, project), partial(done, target))

        def done(target: _ProjectFile, saved: bool) -> None:
            if not saved:
                self._offer_to_keep_both(target.path, write)
                return
            if self._window.session is session:
                self._file, self._saved = target, project
            self._remember(target.path)
            self._window.report_written(target.path)
            if then:
                self.when_safe(then)

        write(file)

    def _offer_to_keep_both(self, path: Path, write: Callable[[_ProjectFile], None]) -> None:
        copy = next(each for number in count(2) if not (each := path.with_stem(f"{path.stem} {number}")).exists())
        ask.choose(
            self._window,
            tr(
                "{name} has changed on disk since this work was opened, perhaps in another window.\n\nKeep both saves "
                "this work as {copy}. Replace discards the other changes.",
                name=path.name,
                copy=copy.name,
            ),
            {tr("Keep both"): lambda: write(_ProjectFile(copy, "")), tr("Replace"): lambda: write(_ProjectFile(path))},
        )

    def _remember(self, path: Path | None) -> None:
        if path and not path.is_relative_to(FOLDER):
            paths = dict.fromkeys([path, *self.recent()])
            QSettings().setValue(RECENT_KEY, [str(each) for each in paths][:MOST_RECENT])
        self.changed.emit()

    def _unsaved_work(self) -> "Work | None":
        fingerprint = (self._file and self._file.fingerprint) or ""
        return (self.project, self.path, fingerprint) if self.project and self.modified else None

    def _offer_recovery(self, claim: Claim, file: Path | None) -> None:
        from mcadesk.project.recovery import name_of, recover

        def recovered(work: "Work") -> None:
            def show() -> None:
                project, path, fingerprint = work
                self._file, self._saved = _ProjectFile(path, fingerprint) if path else None, None
                self.autosave.adopt(claim)
                self.opened.emit(project)

            self.when_safe(show)

        def decline(dispose: Callable[[], None]) -> None:
            dispose()
            if file:
                self.open(file)

        when = datetime.fromtimestamp(claim.folder.stat().st_mtime)
        ask.choose(
            self._window,
            tr(
                "MCA Desk stopped with unsaved work on {name}, from {day} at {time}. Recover it?",
                name=name_of(claim.folder),
                day=QLocale(language()).toString(QDate(when.year, when.month, when.day), "dd MMMM"),
                time=when.strftime("%H:%M"),
            ),
            {
                tr("Recover"): lambda: self._window.jobs.run(
                    tr("Recovering…"), partial(recover, claim.folder), recovered
                ),
                tr("Discard"): lambda: decline(claim.discard),
                tr("Later"): lambda: decline(claim.release),
            },
            cancel=tr("Later"),
        )
