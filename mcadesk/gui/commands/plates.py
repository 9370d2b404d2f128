"""The menus that make a plate, or add the figure on show to one."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from mcadesk.figures.plates import READY_PLATES, ReadyPlate, across_analyses, panel_of, plate_of
from mcadesk.figures.titles import figure_title
from mcadesk.gui.commands.base import NO_FIGURE
from mcadesk.gui.session import Session
from mcadesk.gui.view_names import PLATE
from mcadesk.gui.views import Views
from mcadesk.gui.widgets.actions import action, fill, need
from mcadesk.gui.widgets.text import menu_text
from mcadesk.messages import marked, tr
from mcadesk.project.figures.figure import Figure, Plot


class PlateCommands(QObject):
    def __init__(self, session: Session, views: Views) -> None:
        super().__init__(views)
        self._session, self._views = session, views

    def ready_made(self, menu: QMenu) -> QMenu:
        fitted = need(lambda: self._session.results, marked("There are no results yet."))
        commands = [
            action(menu, tr(ready.title), partial(self._make, ready)).needing(
                fitted, need(partial(self._panels, ready), ready.refusal)
            )
            for ready in READY_PLATES
        ]
        several = need(lambda: len(self._session.project.analyses) > 1, marked("The project has only one analysis."))
        return fill(menu, [*commands, action(menu, tr("A map for each analysis"), self._compare).needing(several)])

    def adding(self, menu: QMenu) -> QMenu:
        """It lists the plates anew whenever it opens."""
        menu.aboutToShow.connect(partial(self._list_plates, menu))
        return menu

    def _list_plates(self, menu: QMenu) -> None:
        menu.clear()
        shown = need(lambda: self._views.figure, NO_FIGURE)
        titles = {name: menu_text(figure_title(plate)) for name, plate in self._session.project.plates.items()}
        for name, title in (titles | {"": tr("New plate")}).items():
            command = action(menu, title, partial(self._add, name)).needing(shown)
            command.refresh()
            fill(menu, [command])

    def _add(self, name: str) -> None:
        project = self._session.project
        figure = project.figure(self._views.figure or "categories")
        plate = project.plates.get(name) or plate_of(self._free_name(), figure, ())
        self._store(tr("Add to a plate"), replace(plate, panels=(*plate.panels, panel_of(figure))))

    def _panels(self, ready: ReadyPlate) -> list[Plot]:
        """None, if it would have fewer than two."""
        panels = ready.panels(self._session.results, self._map.panels[0]) if self._session.results else []
        return panels if panels[1:] else []

    def _make(self, ready: ReadyPlate) -> None:
        if panels := self._panels(ready):
            plate = plate_of(self._free_name(), self._map, panels, tr(ready.title))
            self._store(tr("New plate"), replace(plate, grid=ready.grid))

    def _compare(self) -> None:
        names = [analysis.name for analysis in self._session.project.analyses]
        self._store(tr("New plate"), across_analyses(self._free_name(), self._map, names))

    @property
    def _map(self) -> Figure:
        return self._session.project.figure("categories")

    def _free_name(self) -> str:
        return self._session.project.free_figure_name("plate", start=1)

    def _store(self, text: str, plate: Figure) -> None:
        self._session.edit_project(text, self._session.project.with_figures(plate))
        self._views.show(PLATE + plate.name)
