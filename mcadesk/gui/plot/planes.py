"""Stepping a map through the planes of the interpreted axes."""

from PySide6.QtCore import QObject

from mcadesk.gui.session import Session
from mcadesk.messages import tr

LEAST_AXES = 3
"""The planes of this many axes are always on offer, if the analysis lists them."""


def planes_of(axes: int) -> list[tuple[int, int]]:
    """1-2, 1-3, 2-3, 1-4 and so on, so that a further axis only adds to the end."""
    return [(first, second) for second in range(2, axes + 1) for first in range(1, second)]


class PlaneStepper(QObject):
    def __init__(self, session: Session, figure_id: str, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._figure_id = session, figure_id

    @property
    def can_step(self) -> bool:
        return self._session.results is not None and self._session.results.axes > 2

    def step(self, by: int) -> None:
        """After the last plane comes the first."""
        if not self.can_step or (results := self._session.results) is None:
            return
        # By the rates alone, so that a step never waits for the test of the axes.
        interpreted = min(results.recipe.interpreted or results.suggested_by_rates, results.axes)
        self._move(max(interpreted, LEAST_AXES), by)

    @property
    def _axes(self) -> tuple[int, int]:
        return self._session.project.figure(self._figure_id).settings.axes

    def _target(self, axes: int, by: int) -> int:
        """From a plane that is not among them, the steps lead to the first or the last."""
        planes, here = planes_of(axes), (min(self._axes), max(self._axes))
        return planes.index(here) + by if here in planes else min(by, 0)

    def _move(self, axes: int, by: int) -> None:
        planes, figure = planes_of(axes), self._session.project.figure(self._figure_id)
        self._session.edit_figure(tr("Choose axes"), figure.changed(axes=planes[self._target(axes, by) % len(planes)]))
