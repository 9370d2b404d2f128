"""The view that says what the axes mean."""

from collections.abc import Callable

from mcadesk.gui.live import LiveView
from mcadesk.gui.session import Session
from mcadesk.gui.text import plain_label
from mcadesk.progress import Progress
from mcadesk.study.interpretation.reading import reading_of
from mcadesk.study.results import Results


class SummaryView(LiveView):
    def __init__(self, session: Session) -> None:
        self._label = plain_label()
        super().__init__(session, self._label)

    def job(self, results: Results) -> Callable[[Progress], list[str]]:
        return lambda progress: [" ".join(reading_of(results, axis)) for axis in range(results.interpreted)]

    def present(self, value: list[str]) -> None:
        self._label.setText("\n\n".join(value))
