"""One plate, live. The toolbar and the Look panel act on its chosen panel."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage

from mcadesk.export.figures import figure_sheet, image_of
from mcadesk.export.picture import Picture, picture_of
from mcadesk.figures.layout.plate import PlateSheet
from mcadesk.figures.registry import figure_kind
from mcadesk.gui.live import LiveView
from mcadesk.gui.plates.picture import PlatePicture
from mcadesk.gui.plates.tools import PlateTools
from mcadesk.gui.session import Session
from mcadesk.gui.widgets import ask
from mcadesk.gui.widgets.controls import Scroller
from mcadesk.gui.widgets.copying import copy_figure
from mcadesk.gui.widgets.text import tooltip
from mcadesk.messages import tr
from mcadesk.progress import Progress
from mcadesk.project.figures.figure import Figure
from mcadesk.project.project import Project
from mcadesk.study.results import Results

SCREEN_DPI = 144
T = TypeVar("T")


class PlateView(LiveView):
    panel_changed = Signal()
    panel_opened = Signal(str)
    """With the name of its part."""

    def __init__(self, session: Session, name: str) -> None:
        scroller = Scroller(picture := PlatePicture())
        super().__init__(session, scroller)
        self.name, self.picture, self.tools = name, picture, PlateTools(session, name)
        self.plate = session.project.plates[name]
        self._wanted = 0
        # The page follows the width, so a bar that came and went would make it flicker.
        scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        for source in (self.picture, self.tools):
            source.chosen.connect(self._choose)
            source.opened.connect(self._open)
        self.tools.copy_wanted.connect(self.copy)
        session.project_changed.connect(self._follow_project)
        self._follow_project()

    @property
    def part(self) -> Figure | None:
        """The chosen panel, which is always one of the current analysis."""
        return None if (number := self._current) is None else self.plate.parts[number]

    def job(self, results: Results | None = None) -> Callable[[Progress], tuple[PlateSheet, QImage]]:
        plate, lay_out = self.plate, self._drawing(figure_sheet, results)
        dpi = round(SCREEN_DPI * self.devicePixelRatioF())

        def draw(progress: Progress) -> tuple[PlateSheet, QImage]:
            sheet = lay_out(progress)
            assert isinstance(sheet, PlateSheet)
            return sheet, image_of(sheet, plate, dpi)

        return draw

    job_without_results = job

    def present(self, value: tuple[PlateSheet, QImage]) -> None:
        sheet, image = value
        self.picture.show_sheet(sheet, image)
        self.tools.note.setText(" · ".join(sheet.omissions))
        self.tools.note.setToolTip(tooltip(sheet.caption))

    def copy(self) -> None:
        """To the clipboard, at its size in print."""
        if not self.waits_for_fit(self.copy):
            self.worker.submit(self._drawing(picture_of, self.session.results), self._copied, partial(ask.tell, self))

    def _drawing(
        self, draw: Callable[[Results, Figure, Progress, Project], T], results: Results | None
    ) -> Callable[[Progress], T]:
        """The current analysis may have no results, and no panel here either."""
        plate, project = self.plate, self.session.project
        project = project if results else project.showing(plate.analysis)
        return lambda progress: draw(results or project.results(progress=progress), plate, progress, project)

    def _copied(self, picture: Picture) -> None:
        copy_figure(picture)
        self.tools.note.setText(tr("Copied. Paste it into your document."))

    @property
    def _current(self) -> int | None:
        analysis = self.session.project.analysis.name
        own = [number for number, panel in enumerate(self.plate.panels) if panel.analysis == analysis]
        return min(own, key=lambda number: abs(number - self._wanted), default=None)

    def _choose(self, number: int) -> None:
        """The window turns to the panel's analysis, so that the Look panel offers its variables."""
        self._wanted, project = number, self.session.project
        if (analysis := self.plate.panels[number].analysis) != project.analysis.name:
            self.session.switch_to(project.showing(analysis).current)
        self._show_choice()

    def _open(self) -> None:
        if part := self.part:
            self.panel_opened.emit(part.name)

    def _follow_project(self) -> None:
        before, self.plate = self.plate, self.session.project.plates.get(self.name, self.plate)
        has_others = self.plate.analyses != {self.session.project.analysis.name}
        self.is_slow = has_others or any(figure_kind(panel.kind).slow for panel in self.plate.panels)
        self._show_choice()
        if self.plate != before:
            self.refresh()

    def _show_choice(self) -> None:
        self.picture.mark(self._current)
        self.tools.show_plate(self.plate, self._current)
        self.panel_changed.emit()
