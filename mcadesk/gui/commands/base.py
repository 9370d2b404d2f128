"""What the groups of commands share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from mcadesk.gui.dialogs.form import Form
from mcadesk.gui.session import Session
from mcadesk.gui.widgets import ask
from mcadesk.gui.widgets.actions import Command, Need, action, need, refusal_of, succeeds
from mcadesk.gui.widgets.macos import naming_key
from mcadesk.messages import marked
from mcadesk.study.methods.base import Capability
from mcadesk.study.methods.registry import provides
from mcadesk.study.recipe.keys import Recipe
from mcadesk.study.results import Results

NO_FIGURE = marked("No figure is on show. Click the tab of one, or open one from the + tab.")
NOT_PROVIDED = marked("The method of this analysis does not offer this. Choose another method first.")


class Commands(QObject):
    view_wanted = Signal(str)
    changed = Signal()
    """What the commands need may have changed."""

    def __init__(self, session: Session, host: QWidget) -> None:
        """Dialogs open over `host`."""
        super().__init__(host)
        self.session, self.host = session, host
        for signal in (session.project_changed, session.results_changed, session.selection_changed):
            signal.connect(self.changed)

    def require(self, command: Command, *needs: Need) -> None:
        """Keeps it enabled only while its needs are met. Slow needs go to `needing`, for menus to check."""
        self.changed.connect(command.needing(*needs).refresh)
        command.refresh()

    def has_results(self) -> str:
        """A need. Results that are on their way count."""
        return "" if self.session.fitting else self.session.refusal

    def method_gives(self, capability: Capability) -> Need:
        return need(lambda: provides(self.session.recipe, capability), NOT_PROVIDED)

    def results_allow(self, trial: Callable[[Results], object]) -> Need:
        session = self.session
        return succeeds(lambda: session.results is None or session.fitting or trial(session.results))

    def action(self, text: str, run: Callable[[], object], tip: str = "", keys: str = "") -> Command:
        """A key without Ctrl is only shown in menus. The role panel acts on it, so typing elsewhere is left alone."""
        if not keys or "Ctrl" in keys:
            return action(self, text, lambda: self.attempt(run), tip, keys)
        made = action(self, naming_key(text, keys), lambda: self.attempt(run), tip)
        made.setIconText(text)
        made.setData(QKeySequence(keys))
        return made

    def attempt(self, run: Callable[[], object]) -> None:
        if reason := refusal_of(run):
            ask.tell(self.host, reason)

    def edit(self, text: str, make: Callable[[], Recipe]) -> None:
        self.attempt(lambda: self.session.edit(text, make()))

    def open(self, form: Callable[..., Form], *arguments: Any, then: Callable[[], object] | None = None) -> None:
        dialog = form(self.session, self.host, *arguments)
        if then:
            dialog.accepted.connect(then)
        dialog.open()

    def with_results(self, use: Callable[[Results], object]) -> None:
        """Once the results are those of the recipe as it stands."""
        if self.session.fitting:
            self.session.results_changed.connect(lambda: self.with_results(use), Qt.ConnectionType.SingleShotConnection)
        elif (results := self.session.results) is None:
            ask.tell(self.host, self.session.refusal)
        else:
            self.attempt(lambda: use(results))
