"""One finding in the review, with a tick for each change that it proposes."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from mcadesk.gui.review.severity import SeveritySign
from mcadesk.gui.widgets.boxes import NO_MARGINS, hbox, vbox
from mcadesk.gui.widgets.controls import link_button
from mcadesk.gui.widgets.item_models import check_state
from mcadesk.gui.widgets.text import menu_text, plain_label, strong_label, tooltip
from mcadesk.messages import tr, trn
from mcadesk.study.checks.changes import change_text
from mcadesk.study.checks.finding import Change, Finding, Fix
from mcadesk.study.pipeline.prepared import Prepared

State = Qt.CheckState
INDENT = 24


class _WholeTick(QCheckBox):
    def nextCheckState(self) -> None:
        """A click ticks all or none. Only the lines under it make it partly ticked."""
        self.setCheckState(State.Unchecked if self.checkState() == State.Checked else State.Checked)


class _Lines(QListWidget):
    """Lines with ticks. They wrap, so that every answer that a change touches can be read."""

    def __init__(self, parent: QWidget, texts: Sequence[str]) -> None:
        super().__init__(parent)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setWordWrap(True)
        self.setStyleSheet("QListView::item { padding: 1px 0; }")
        for text in texts:
            QListWidgetItem(_unbroken(text), self).setCheckState(State.Unchecked)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.doItemsLayout()
        self.setFixedHeight(self.rectForIndex(self.model().index(self.count() - 1, 0)).bottom() + 3)


class FixTicks(QWidget):
    """A tick for the whole fix, over one for each of its changes. A fix of one change needs only one."""

    changed = Signal()

    def __init__(self, prepared: Prepared, fix: Fix, is_alternative: bool) -> None:
        super().__init__()
        self.fix, texts = fix, [change_text(prepared, change) for change in fix.changes]
        whole = trn("{fix} ({count:,} change)", "{fix} ({count:,} changes)", len(texts), fix=fix.label)
        whole = whole if texts[1:] else texts[0]
        self.tick = _WholeTick(menu_text(tr("Or: {fix}", fix=whole) if is_alternative else whole))
        self.tick.setToolTip(tooltip(whole))
        self.tick.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.lines = _Lines(self, texts)
        self.lines.setAccessibleName(fix.label)
        vbox(self.tick, hbox(INDENT - 4, self.lines), on=self, margins=NO_MARGINS, spacing=3)
        self.tick.clicked.connect(lambda: self.tick_all(self.tick.checkState() == State.Checked))
        self.lines.itemChanged.connect(self._follow_lines)

    def ticked(self) -> list[Change]:
        return [c for row, c in enumerate(self.fix.changes) if self.lines.item(row).checkState() == State.Checked]

    def tick_all(self, on: bool) -> None:
        with QSignalBlocker(self.lines):
            for row in range(self.lines.count()):
                self.lines.item(row).setCheckState(check_state(on))
        self._follow_lines()

    def unfold(self, on: bool) -> None:
        self.lines.setVisible(on and self.lines.count() > 1)

    def _follow_lines(self) -> None:
        states = {0: State.Unchecked, self.lines.count(): State.Checked}
        self.tick.setCheckState(states.get(len(self.ticked()), State.PartiallyChecked))
        self.changed.emit()


class FindingCard(QFrame):
    """Its fixes are alternatives: a tick in one clears the others."""

    changed = Signal()

    def __init__(self, prepared: Prepared, finding: Finding) -> None:
        super().__init__()
        self.setProperty("card", True)
        self.finding = finding
        self.title, self.sign = strong_label(""), SeveritySign(finding.severity)
        self.show_button, self.dismiss_button = link_button(tr("Show")), link_button()
        self.show_button.setToolTip(tooltip(tr("Close the review, and select these categories in every view.")))
        self.fixes = [FixTicks(prepared, fix, place > 0) for place, fix in enumerate(finding.fixes)]
        self._body = QWidget()
        meaning = plain_label(_unbroken(finding.meaning), muted=True)
        vbox(meaning, *self.fixes, on=self._body, margins=(INDENT, 0, 0, 2), spacing=5)
        head = hbox(self.sign, (self.title, 1), self.show_button, 4, self.dismiss_button, spacing=6)
        vbox(head, self._body, on=self, margins=(10, 6, 10, 6), spacing=2)
        for label in (self.title, meaning):
            label.setMinimumWidth(60)
        for ticks in self.fixes:
            ticks.unfold(ticks is self.fixes[0])
            ticks.changed.connect(self._keep_one_fix)
        self.show_dismissed(finding.dismissed)

    def ticked(self) -> list[Change]:
        return [change for ticks in self.fixes for change in ticks.ticked()]

    def show_dismissed(self, dismissed: bool) -> None:
        self.finding = replace(self.finding, dismissed=dismissed)
        self.title.setText(_unbroken(self.finding.listed_title))
        self.title.setEnabled(not dismissed)
        self._body.setVisible(not dismissed)
        self.show_button.setVisible(bool(self.finding.categories) and not dismissed)
        self.dismiss_button.setText(tr("Restore") if dismissed else tr("Dismiss"))
        tip = tr("A dismissed finding leaves the banner until its subject changes. Reports still list it.")
        self.dismiss_button.setToolTip(tooltip(tip))
        for ticks in self.fixes:
            ticks.tick_all(False)

    def _keep_one_fix(self) -> None:
        chosen = self.sender()
        if isinstance(chosen, FixTicks) and chosen.ticked():
            for ticks in self.fixes:
                ticks.unfold(ticks is chosen)
                if ticks is not chosen:
                    with QSignalBlocker(ticks):
                        ticks.tick_all(False)
        self.changed.emit()


def _unbroken(text: str) -> str:
    return text.replace(" %", "\N{NO-BREAK SPACE}%")
