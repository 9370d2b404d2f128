"""The wizard's window, which holds the options and reads the file anew when they change."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMargins, QSize, Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFrame,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QWidget,
)

from mcadesk.codebook.proposing import Questionnaire
from mcadesk.data.choices import apply_choices, without_choices
from mcadesk.data.dataset import Settings
from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.reading import unreadable
from mcadesk.gui.widgets.access import make_accessible
from mcadesk.gui.widgets.boxes import NO_MARGINS, hbox, vbox
from mcadesk.gui.widgets.controls import BAR_STEPS, ProgressBar, Scroller, configured, push_button
from mcadesk.gui.widgets.text import ElidedLabel, heading, plain_label
from mcadesk.gui.wizard.cases_panel import CasesPanel
from mcadesk.gui.wizard.format_panel import FormatPanel
from mcadesk.gui.wizard.imported import Imported
from mcadesk.gui.wizard.jobs import Preview, previewed, surveyed
from mcadesk.gui.wizard.notes_panel import NotesPanel
from mcadesk.gui.wizard.preview_panel import PreviewPanel
from mcadesk.gui.wizard.questions_page import QuestionsPage
from mcadesk.gui.worker import Task, Worker
from mcadesk.messages import tr, trn
from mcadesk.study.recipe.keys import SamplingDesign
from mcadesk.study.sampling import parts_of

_SIZE = QSize(1200, 670)
_OPTIONS_WIDTH = 270


class ImportWizard(QDialog):
    """Show it with `open()`. A `str` source is pasted text. Without `proposing`, there is no second page."""

    imported = Signal(object)

    def __init__(
        self, source: Path | str, options: ImportOptions, parent: QWidget | None = None, proposing: bool = True
    ) -> None:
        super().__init__(parent)
        self._source, self._options = source, options
        self._wanted_columns = options.columns
        self._preview: Preview | None = None
        self._task = Task()
        self._when_read: Callable[[], None] | None = None
        self.proposing = proposing
        self._found: tuple[object, Questionnaire] | None = None
        """With the preview's dataset and the columns that it was made from."""
        self._worker = Worker(self)

        self.format_panel, self.cases_panel = FormatPanel(), CasesPanel(proposing)
        self.preview_panel, self.notes_panel = PreviewPanel(), NotesPanel()
        self.message_label = plain_label(tr("Reading…"))
        self.questions_page = QuestionsPage(self._worker)
        self.status_label = ElidedLabel(muted=False)
        self._name = source.name if isinstance(source, Path) else tr("Pasted table")
        self._title, self._intro = heading("", 1.35), plain_label(muted=True)
        self._reading_page, self._steps = QWidget(), QStackedWidget()
        self.back_button = push_button(tr("‹ &Back"), self._go_back)
        self.next_button = push_button(tr("Choose the &questions ›"), lambda: self._once_read(self._go_on))
        self.progress_bar = ProgressBar(200)
        self._pages = QStackedWidget()
        self._buttons = QDialogButtonBox()
        self.finish_button = self._buttons.addButton(tr("&Finish"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.cancel_button = self._buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        self._lay_out()
        make_accessible(self)
        self._turn_to(self._reading_page)
        self.finish_button.setDefault(True)

        for panel in (self.format_panel, self.cases_panel, self.preview_panel.details):
            panel.edited.connect(self._edit)
        self.cases_panel.weight_chosen.connect(self._keep_needed_columns)
        self.preview_panel.variables.ticks_changed.connect(self._show_state)
        self.notes_panel.counts_button.clicked.connect(lambda: self.format_panel.edited.emit("layout", "contingency"))
        self.questions_page.said.connect(self._say)
        self._buttons.accepted.connect(lambda: self._once_read(self._finish))
        self._buttons.rejected.connect(self.reject)

        self.cases_panel.missing_edit.show_codes(options.missing_codes)
        self.format_panel.show_options(options, Settings())
        self._task = self._worker.submit(partial(surveyed, source), self._surveyed, self._refused)
        self._show_state()

    @property
    def is_reading(self) -> bool:
        return self._task.pending

    def done(self, result: int) -> None:
        self.hide()
        self._worker.close()
        super().done(result)

    def _lay_out(self) -> None:
        self.setWindowTitle(tr("Import {name}", name=self._name))
        room = self.screen().availableSize()
        room = room.boundedTo(parent.window().size()) if (parent := self.parentWidget()) else room
        self.resize(room.shrunkBy(QMargins(20, 25, 20, 25)).boundedTo(_SIZE))
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.message_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message_label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message_label.setFrameShape(QFrame.Shape.StyledPanel)
        self.message_label.setMargin(60)
        self.message_label.setBackgroundRole(QPalette.ColorRole.Base)
        self.message_label.setAutoFillBackground(True)
        self._pages.addWidget(self.message_label)
        self._pages.addWidget(self.preview_panel)
        self.progress_bar.setAccessibleName(tr("Reading the file"))
        reading = vbox((self._pages, 1), self.notes_panel)
        hbox(self._options_column(), (reading, 1), on=self._reading_page, margins=NO_MARGINS)
        self._steps.addWidget(self._reading_page)
        self._steps.addWidget(self.questions_page)
        foot = hbox((self.status_label, 1), self.progress_bar, self.back_button, self.next_button, self._buttons)
        vbox(self._title, self._intro, 8, (self._steps, 1), 4, foot, on=self, margins=(16, 12, 16, 12))

    @property
    def _is_choosing(self) -> bool:
        return self._steps.currentWidget() is self.questions_page

    def _turn_to(self, page: QWidget) -> None:
        self._steps.setCurrentWidget(page)
        self.back_button.setVisible(self._is_choosing)
        if self._is_choosing:
            self._title.setText(tr("Which questions build the map?"))
            self._intro.setText(tr("Choose questions that share a theme. You can change all of this later."))
        else:
            self._title.setText(self._name)
            self._intro.setText(tr("Check how the data are read, and change any guess that is wrong."))
        self._show_state()

    def _say(self, text: str) -> None:
        self._show_state()
        if text:
            self.status_label.setText(text)

    def _options_column(self) -> QScrollArea:
        panels = QWidget()
        vbox(self.format_panel, self.cases_panel, None, on=panels, margins=(0, 4, 14, 0), spacing=18)
        scroll = configured(Scroller(panels), horizontalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        scroll.setFixedWidth(max(_OPTIONS_WIDTH, 38 * self.fontMetrics().averageCharWidth()))
        return scroll

    def _surveyed(self, found: tuple[str, list[str]]) -> None:
        self.format_panel.set_format(*found)
        self.format_panel.show_options(self._options, Settings())
        self._read()

    def _edit(self, name: str, value: Any) -> None:
        changes = {name: value}
        if name == "sheet":
            changes |= {"header_row": None, "label_row": None}  # they were chosen for the other sheet
        self._options = replace(self._options, **changes)
        self.preview_panel.details.options = self._options
        self._read()

    def _is_read(self) -> bool:
        """Whether the preview's rows and columns are those that the options give."""
        return self._preview is not None and without_choices(self._options) == without_choices(self._preview.options)

    def _read(self) -> None:
        self._task.cancel()
        as_read = self._preview.as_read if self._preview and self._is_read() else None
        job = partial(previewed, self._source, self._options, as_read)
        self._task = self._worker.submit(job, self._show, self._refused, self._show_progress)
        self.progress_bar.show_share(0)
        self._show_state()

    def _show_progress(self, share: float) -> None:
        self.progress_bar.setValue(max(self.progress_bar.value(), round(share * BAR_STEPS)))

    def _show(self, preview: Preview, refusal: str = "") -> None:
        is_first = self._preview is None
        self._preview, self._options = preview, preview.options
        self.format_panel.show_options(self._options, preview.dataset.settings)
        self.cases_panel.show_preview(preview, self._options)
        self.preview_panel.show_preview(preview, self._options)
        self.notes_panel.show_preview(preview, self._pages.width(), refusal)
        self._pages.setCurrentWidget(self.preview_panel)
        if self._wanted_columns is not None:
            self.preview_panel.variables.set_loaded({*preview.dataset.names} - {*self._wanted_columns}, False)
            self._wanted_columns = None
        self._keep_needed_columns()
        if is_first and self.focusWidget() in (None, self.cancel_button):
            self.finish_button.setFocus()
        if self._when_read:
            self._once_read(self._when_read)

    def _refused(self, message: str) -> None:
        self._when_read = None
        if self._preview and self._is_read():
            self._show(self._preview, message)
            return
        self._preview = None
        opening = unreadable(self._source)
        self.message_label.setText(message.replace(f"{opening} ", f"{opening}\n\n", 1))
        self._pages.setCurrentWidget(self.message_label)
        self.format_panel.show_options(self._options, Settings())
        self.preview_panel.show_preview(None, self._options)
        self.notes_panel.show_preview(None, self._pages.width())
        self._show_state()

    def _keep_needed_columns(self) -> None:
        if self._preview:
            needed = {self.cases_panel.weight, self._preview.dataset.row_label or ""}
            self.preview_panel.variables.set_needed(
                {*needed, *parts_of(self.cases_panel.chosen_design or SamplingDesign())}
            )

    def _show_state(self) -> None:
        loaded, is_slow = len(self.preview_panel.loaded_names()), self.is_reading and not self._is_read()
        self.progress_bar.setVisible(is_slow)
        self.cases_panel.setEnabled(self._preview is not None)
        self.finish_button.setEnabled(self._is_read() and loaded > 0)
        self.next_button.setEnabled(self.finish_button.isEnabled())
        self.next_button.setVisible(self.proposing and self._options.layout == "cases" and not self._is_choosing)
        if is_slow or self._preview is None:
            self.status_label.setText(tr("Reading…") if is_slow else "")
        else:
            rows, total = self._preview.dataset.rows, len(self._preview.dataset.variables)
            chosen = (
                trn("{count:,} variable", "{count:,} variables", total)
                if loaded == total
                else trn("{loaded:,} of {count:,} variable", "{loaded:,} of {count:,} variables", total, loaded=loaded)
            )
            self.status_label.setText(" · ".join([trn("{count:,} row", "{count:,} rows", rows), chosen]))

    def _once_read(self, then: Callable[[], None]) -> None:
        """Codes that were typed a moment ago count, so `then` may have to wait for them."""
        self.cases_panel.missing_edit.flush()
        self.preview_panel.details.missing_edit.flush()
        self._when_read = then if self.is_reading else None
        if self._preview and not self.is_reading:
            then()

    def _go_on(self) -> None:
        self._turn_to(self.questions_page)
        self.questions_page.show_data(self._result())

    def _go_back(self) -> None:
        self.questions_page.stop()
        self._turn_to(self._reading_page)
        self.next_button.setFocus()

    def _finish(self) -> None:
        result = self._result()
        self.accept()
        self.imported.emit(result)

    def _result(self) -> Imported:
        assert self._preview
        dataset, loaded = self._preview.dataset, self.preview_panel.loaded_names()
        columns = None if len(loaded) == len(dataset.variables) else loaded
        if self._found is None or self._found[0] != (dataset, columns):
            self._found = (dataset, columns), Questionnaire(apply_choices(dataset, ImportOptions(columns=columns)))
        return Imported(
            self._found[1],
            replace(self._options, columns=columns),
            self.cases_panel.weight,
            self.cases_panel.weight_kind,
            self._source if isinstance(self._source, Path) else None,
            self.notes_panel.wants_merge,
            self.questions_page.wishes,
            reviewed=self._is_choosing,
            design=self.cases_panel.chosen_design,
        )
