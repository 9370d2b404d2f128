"""Which file is open, and the ways in and out: open, import, save, recover. What fails leaves the open work as it is.

The welcome page needs this module, so whatever loads numpy is imported where it is used.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QApplication

from mcadesk.gui import ask
from mcadesk.gui.autosave import Autosave, Claim, abandoned_copy
from mcadesk.resources import FOLDER

if TYPE_CHECKING:
    from mcadesk.gui.importing import Importing
    from mcadesk.gui.window import MainWindow
    from mcadesk.study.project import Project

RECENT_KEY = "recent_files"
MOST_RECENT = 10


class Documents(QObject):
    changed = Signal()

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.path: Path | None = None
        self._saved: Project | None = None
        self.autosave = Autosave(self._unsaved_work, self)
        self.changed.connect(self.autosave.schedule)

    @property
    def project(self) -> "Project | None":
        return self._window.workspace.session.project if self._window.workspace else None

    @property
    def modified(self) -> bool:
        project, saved = self.project, self._saved
        return project is not None and (saved is None or replace(saved, current=project.current) != project)

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.project.dataset.source if self.project else ""

    @cached_property
    def importing(self) -> "Importing":
        from mcadesk.gui.importing import Importing

        return Importing(self._window)

    def recent(self) -> list[Path]:
        return [Path(name) for name in QSettings().value(RECENT_KEY, [], list)]  # type: ignore[attr-defined]

    def start(self, file: Path | None) -> None:
        if claim := abandoned_copy():
            self._offer_recovery(claim, file)
        elif file:
            self.open(file)
        else:
            self._window.load_libraries()

    def choose_file(self) -> None:
        from mcadesk.gui.importing import OPEN_FILTERS

        ask.open_file(self._window, "Open", OPEN_FILTERS, self.open)

    def open(self, path: Path) -> None:
        self.importing.open(path.absolute())

    def paste(self) -> None:
        if text := QApplication.clipboard().text():
            self.importing.paste(text)
        else:
            ask.tell(self._window, "The clipboard holds no text. Copy a table with its headings first.")

    def show(self, project: "Project", source: Path | None) -> None:
        """Put a project in place of the open one, once that is safe."""
        saved_before = self._saved

        def replace_project() -> None:
            if self._saved is not saved_before and source and self.path and source.resolve() == self.path.resolve():
                return  # She has just saved over this file, so what was read from it is older than what is open.
            self.path = source if source and source.suffix.lower() == ".mcadesk" else None
            self._saved = project if source else None
            self._window.show_project(project)
            self._remember(source)

        self.when_safe(replace_project)

    def close(self) -> None:
        def close_project() -> None:
            self.path = self._saved = None
            self._window.show_welcome()
            self.changed.emit()

        self.when_safe(close_project)

    def when_safe(self, then: Callable[[], object]) -> None:
        if self.modified:
            question = (
                f"Save your changes to {self.name}?"
                if self.path
                else f"Save your analysis of {self.name} as a project?"
            )
            ask.choose(self._window, question, {"Save": partial(self.save, then), "Don't save": then})
        else:
            then()

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self.path:
            self._write(self.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        filters = {"MCA Desk project": ".mcadesk"}
        ask.save_file(self._window, "Save project", Path(self.name).stem, filters, lambda path: self._write(path, then))

    def export_recipe(self) -> None:
        from mcadesk.study.recipe_file import write_recipe

        assert self.project
        export, jobs = partial(write_recipe, self.project.analysis, self.project.dataset), self._window.jobs

        def write(path: Path) -> None:
            jobs.run("Exporting…", lambda _: export(path), lambda _: self._window.report_written(path))

        ask.save_file(self._window, "Export recipe", Path(self.name).stem, {"Recipe, without data": ".toml"}, write)

    def _write(self, path: Path, then: Callable[[], object] | None) -> None:
        from mcadesk.study.project_file import save_project

        project, workspace = self.project, self._window.workspace
        assert project

        def saved(_: None) -> None:
            if self._window.workspace is workspace:
                self.path, self._saved = path, project
            self._remember(path)
            self._window.report_written(path)
            if then:
                self.when_safe(then)

        self._window.jobs.run("Saving…", partial(save_project, project, path), saved)

    def _remember(self, path: Path | None) -> None:
        if path and not path.is_relative_to(FOLDER):
            paths = dict.fromkeys([path, *self.recent()])
            QSettings().setValue(RECENT_KEY, [str(each) for each in paths][:MOST_RECENT])
        self.changed.emit()

    def _unsaved_work(self) -> "tuple[Project, Path | None] | None":
        return (self.project, self.path) if self.project and self.modified else None

    def _offer_recovery(self, claim: Claim, file: Path | None) -> None:
        from mcadesk.study.recovery import name_of, recover

        def recovered(work: "tuple[Project, Path | None]") -> None:
            def show() -> None:
                self.path, self._saved = work[1], None
                self.autosave.adopt(claim)
                self._window.show_project(work[0])

            self.when_safe(show)

        def decline(dispose: Callable[[], None]) -> None:
            dispose()
            if file:
                self.open(file)

        when = datetime.fromtimestamp(claim.folder.stat().st_mtime)
        ask.choose(
            self._window,
            f"MCA Desk stopped with unsaved work on {name_of(claim.folder)}, from {when:%d %B at %H:%M}. Recover it?",
            {
                "Recover": lambda: self._window.jobs.run("Recovering…", partial(recover, claim.folder), recovered),
                "Discard": lambda: decline(claim.discard),
                "Later": lambda: decline(claim.release),
            },
            cancel="Later",
        )
