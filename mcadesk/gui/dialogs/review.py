"""Reviewing a fix: each change has its own tick, and the ticked ones are applied as one undo step."""

from PySide6.QtWidgets import QWidget

from mcadesk.gui.dialogs.form import Form, described
from mcadesk.gui.dialogs.ticks import TickList
from mcadesk.gui.session import Session
from mcadesk.gui.text import plain_label, tooltip
from mcadesk.study.checks.finding import Change, Fix, applied

INTRO = "Untick any change that you do not want. The file is not altered, and Undo takes all the changes back."


class ReviewDialog(Form):
    def __init__(self, session: Session, parent: QWidget, fix: Fix) -> None:
        super().__init__(session, parent, fix.label, INTRO, 720)
        self._fix = fix
        words = described(session.prepared, {change.variable for change in fix.changes})
        choices = {(c.variable, c.text, place): words[c.variable] for place, c in enumerate(fix.changes)}
        self.ticks, self.count = TickList(choices, choices), plain_label(muted=True)
        for key, item in self.ticks.items.items():
            item.setToolTip(0, tooltip(key[1]))
        lines = len(choices) + len(words) + 3
        self.ticks.setMinimumHeight(min(400, max(140, lines * (self.fontMetrics().height() + 3))))
        self.fields.addRow(self.ticks)
        self.fields.addRow(self.count)
        self.ok_button.setText("Apply")
        self.ticks.changed.connect(self._count)
        self._count()

    def apply(self) -> None:
        self.session.edit(self._fix.label, applied(self.session.prepared, self._ticked()))

    def _ticked(self) -> list[Change]:
        return [self._fix.changes[place] for *_, place in self.ticks.ticked()]

    def _count(self) -> None:
        ticked = len(self._ticked())
        self.count.setText(f"Changes ticked: {ticked:,} of {len(self._fix.changes):,}")
        self.ok_button.setEnabled(ticked > 0)
