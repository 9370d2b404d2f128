"""The main window: the welcome page, or the workspace of the open project."""

import gc
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMargins, QMimeData, QSettings, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent

from mcadesk.gui.commands.general import GeneralCommands
from mcadesk.gui.files.documents import Documents
from mcadesk.gui.shell import Shell
from mcadesk.gui.welcome import Welcome
from mcadesk.gui.widgets import ask
from mcadesk.gui.widgets.actions import finish_typing, later
from mcadesk.gui.worker import Worker
from mcadesk.messages import tr

if TYPE_CHECKING:
    from mcadesk.gui.workspace import Workspace
    from mcadesk.project.project import Project

GEOMETRY_KEY = "geometry"
FRAME = QMargins(8, 32, 8, 8)
"""Room for the title bar and borders, without which the status bar falls off a small screen."""


class MainWindow(Shell):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self.documents = Documents(self)
        self.welcome = Welcome(self.documents)
        self.commands = GeneralCommands(self, self.documents)
        self._loader = Worker(self)
        self._may_close = False

        self.pages.addWidget(self.welcome)
        self.setAcceptDrops(True)
        self.documents.changed.connect(self._show_document)
        self.documents.opened.connect(self.show_project)
        self.documents.closed.connect(self.show_welcome)
        self.documents.idle.connect(self.load_libraries)
        self.documents.autosave.failed.connect(self.say)
        self._show_document()
        self.resize(self.screen().availableSize().shrunkBy(FRAME).boundedTo(QSize(1600, 1000)))
        self.restoreGeometry(QByteArray(QSettings().value(GEOMETRY_KEY, QByteArray())))  # type: ignore[call-overload]

    def load_libraries(self) -> None:
        """While the welcome page is on show. The widgets follow on this thread, once the slow part is done."""

        def widgets(_: object) -> None:
            for name in ("mcadesk.gui.workspace", "mcadesk.gui.files.importing"):
                import_module(name)
            gc.freeze()  # Modules are never garbage, and a full collection that skips them does not stall the window.

        slow: tuple[str, ...] = (
            "mcadesk.data.readers.reading",
            "mcadesk.tables.registry",
            "mcadesk.figures.registry",
            "mcadesk.study.checks",
        )
        slow += ("mcadesk.export.workbook", "docx", "scipy.spatial")
        self._loader.submit(lambda _: [import_module(name) for name in slow], widgets, self.say)

    def show_project(self, project: "Project") -> None:
        from mcadesk.gui.workspace import Workspace

        self.show_welcome()
        self.workspace = Workspace(project, self, self.documents, self.commands)
        self.session = self.workspace.session
        self.session.project_changed.connect(self.documents.changed)
        self.pages.addWidget(self.workspace)
        # A remembered layout is restored before the page is shown, and would be squeezed to fit a smaller one.
        self.workspace.resize(self.pages.size())
        later(self.workspace, self.workspace.start, 1)
        self.documents.changed.emit()

    def show_welcome(self) -> None:
        if workspace := self.workspace:
            self.workspace = self.session = None
            workspace.finish()
            self.pages.removeWidget(workspace)
            workspace.deleteLater()
        self.status.setText("")
        self.say("")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event.mimeData()):
            event.acceptProposedAction()
            later(self, lambda: self.documents.open(path))

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing()
        if not self._may_close and (self.documents.modified or self.jobs.current):
            event.ignore()
            self._ask_before_closing()
            return
        QSettings().setValue(GEOMETRY_KEY, self.saveGeometry())
        self.show_welcome()
        for owner in (self.jobs.worker, self._loader, self.documents.autosave):
            owner.close()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def _ask_before_closing(self) -> None:
        def close_when_safe() -> None:
            self.jobs.cancel_all()
            self.documents.when_safe(self.close_without_asking)

        if self.jobs.current:
            question = tr("MCA Desk is still busy: {task}. Stop that and quit?", task=self.jobs.current.rstrip("…"))
            ask.choose(self, question, {tr("Stop and quit"): close_when_safe}, cancel=tr("Keep working"))
        else:
            close_when_safe()

    def _show_document(self) -> None:
        name = self.documents.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – MCA Desk" if name else "MCA Desk[*]")
        self.setWindowModified(self.documents.modified)
        self.commands.enable(self.workspace is not None)
        if self.workspace is None:
            self.welcome.show_recent(self.documents.recent())


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
