"""The Look panel: the settings of the figure in front, and only those that apply to it."""

from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from mcadesk.figures.registry import FIGURES
from mcadesk.gui.plot.controls import Choices, Control, Option
from mcadesk.gui.plot.options import PAGE, SECTIONS
from mcadesk.gui.session import Session
from mcadesk.gui.view_names import title_of
from mcadesk.gui.widgets.actions import later
from mcadesk.gui.widgets.boxes import form_layout
from mcadesk.gui.widgets.controls import Scroller
from mcadesk.gui.widgets.text import heading, plain_label, tooltip
from mcadesk.messages import marked, tr
from mcadesk.study.results import Results

BESIDE_A_TICK = 26
"""The margins and the scroll bar."""
PRINT = tuple(option for option in PAGE if option.name in ("usual_width", "width_mm", "height_mm", "font", "font_size"))
"""They are offered where their effect shows: in the page view, and when exporting."""


class FigurePanel(Scroller):
    def __init__(self, session: Session) -> None:
        super().__init__(body := QWidget())
        self.session, self.figure_id = session, ""
        self._page_view = False
        self.controls: dict[str, Control] = {}
        self.setMinimumWidth(200)
        self._shown: dict[QWidget, bool] = {}
        self._form = form_layout(body, (6, 2, 8, 10))
        self._form.setVerticalSpacing(5)
        self._form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self._empty = plain_label(tr("There is no figure to change yet."), muted=True)
        self._empty.setContentsMargins(0, 8, 0, 0)
        self._form.addRow(self._empty)
        self.subject = plain_label(muted=True)
        self.subject.setContentsMargins(0, 5, 0, 0)
        self._form.addRow(self.subject)
        self._sections: dict[QLabel, tuple[Option, ...]] = {}
        self._choices: dict[str, Choices] = {}
        session.project_changed.connect(self._follow)
        session.results_changed.connect(self._follow_results)
        later(self, self._fill)

    def _fill(self) -> None:
        """In its own turn of the event loop, since the rest of the window is being built in this one."""
        whole = tuple(option for option in PAGE if option not in PRINT)
        sections = ((marked("Page"), PRINT), *SECTIONS.items(), (marked("Figure"), whole))
        self._sections = {self._add_section(title, options): options for title, options in sections}
        # The text of a tick cannot wrap, and some languages need more room for it.
        widest = max(tick.sizeHint().width() for tick in self.findChildren(QCheckBox))
        self.setMinimumWidth(max(self.minimumWidth(), widest + BESIDE_A_TICK))
        self._follow()

    def set_figure(self, figure_id: str | None, page_view: bool = False) -> None:
        if (figure_id or "", page_view) != (self.figure_id, self._page_view):
            # What was being typed belongs to the figure that is being left.
            if (typing := self.focusWidget()) and typing.hasFocus():
                typing.clearFocus()
            self.figure_id, self._page_view = figure_id or "", page_view
            self._follow()

    def sizeHint(self) -> QSize:
        return QSize(212, 400)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _add_section(self, title: str, options: tuple[Option, ...]) -> QLabel:
        """Returns its heading."""
        above = heading(tr(title))
        above.setContentsMargins(0, 7, 0, 0)
        self._form.addRow(above)
        for option in options:
            control = self.controls[option.name] = option.make(self._apply)
            control.widget.setAccessibleDescription(tr(option.tip))
            if option.control and option.label not in ("", title):
                label = plain_label(tr(option.label), wrap=False)
                label.setToolTip(tooltip(tr(option.tip)))
                label.setBuddy(control.widget)
                self._form.addRow(label, control.widget)
            else:
                self._form.addRow(control.widget)
        return above

    def _follow_results(self) -> None:
        self._choices.clear()
        self._follow()

    def _follow(self) -> None:
        results, figure = self.session.results, self.session.project.figure(self.figure_id)
        kind = FIGURES.get(figure.kind)
        offered = {*figure.values, *(option.name for option in PAGE)} if kind else set()
        offered -= set() if self._page_view else {option.name for option in PRINT}
        offered -= set() if kind and kind.dimensions else {"poles"}
        self._show_row(self._empty, not (kind and results))
        self._show_row(self.subject, bool(kind and results) and "#" in self.figure_id)
        self.subject.setText(title_of(f"figure:{self.figure_id}") if kind else "")
        for above, options in self._sections.items():
            shown = [o for o in options if o.name in offered and results and o.when(results, figure.settings)]
            self._show_row(above, bool(shown))
            for option in options:
                control = self.controls[option.name]
                self._show_row(control.widget, option in shown)
                if results and option in shown:
                    control.show_value(*option.shown(results, figure, self._choices_of(option, results)))

    def _show_row(self, widget: QWidget, shown: bool) -> None:
        if self._shown.get(widget, True) != shown:
            self._shown[widget] = shown
            self._form.setRowVisible(widget, shown)

    def _choices_of(self, option: Option, results: Results) -> Choices:
        if option.name not in self._choices:
            self._choices[option.name] = option.listed(results)
        return self._choices[option.name]

    def _apply(self, option: Option, value: Any) -> None:
        if self.figure_id:
            figure = self.session.project.figure(self.figure_id)
            text = tr("Change “{label}”", label=tr(option.label)) if option.label else tr("Reset figure")
            self.session.edit_figure(text, option.applied(figure, value, self.session.results))
