"""The wizard's window, which holds the options and reads the file anew when they change."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMargins, QSize, Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFrame,
    QProgressBar,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QWidget,
)

from mcadesk.data.choices import apply_choices, without_choices
from mcadesk.data.dataset import Dataset, Settings
from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.reading import PASTED, unreadable
from mcadesk.data.weights import WeightKind
from mcadesk.errors import counted
from mcadesk.gui.dialogs.boxes import hbox, vbox
from mcadesk.gui.text import heading, plain_label
from mcadesk.gui.wizard.cases_panel import CasesPanel
from mcadesk.gui.wizard.format_panel import FormatPanel
from mcadesk.gui.wizard.jobs import Preview, previewing, surveying
from mcadesk.gui.wizard.notes_panel import NotesPanel
from mcadesk.gui.wizard.preview_panel import PreviewPanel
from mcadesk.gui.worker import Task, Worker

_SIZE = QSize(1200, 670)
_OPTIONS_WIDTH = 270
_STEPS = 1000


@dataclass(frozen=True)
class Imported:
    dataset: Dataset
    options: ImportOptions
    """Reading the source with these gives `dataset` again."""
    weight: str
    """Empty for none."""
    weight_kind: WeightKind
    path: Path | None
    merge_case_variants: bool


class ImportWizard(QDialog):
    """Show it with `open()`. A `str` source is pasted text."""

    imported = Signal(object)

    def __init__(self, source: Path | str, options: ImportOptions, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._source, self._options = source, options
        self._wanted_columns = options.columns
        self._preview: Preview | None = None
        self._task: Task | None = None
        self._finish_when_read = False
        self._worker = Worker(self)

        self.format_panel, self.cases_panel = FormatPanel(), CasesPanel()
        self.preview_panel, self.notes_panel = PreviewPanel(), NotesPanel()
        self.message_label = plain_label("Reading…")
        self.status_label = plain_label(wrap=False)
        self.progress_bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self._pages = QStackedWidget()
        self._buttons = QDialogButtonBox()
        self.finish_button = self._buttons.addButton("&Finish", QDialogButtonBox.ButtonRole.AcceptRole)
        self.cancel_button = self._buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        self._lay_out(source.name if isinstance(source, Path) else PASTED)
        self.finish_button.setDefault(True)

        for panel in (self.format_panel, self.cases_panel, self.preview_panel.details):
            panel.edited.connect(self._edit)
        self.cases_panel.weight_chosen.connect(self._keep_needed_columns)
        self.preview_panel.variables.ticks_changed.connect(self._show_state)
        self.notes_panel.counts_button.clicked.connect(lambda: self.format_panel.edited.emit("layout", "contingency"))
        self.notes_panel.missing_button.clicked.connect(self._declare_likely_missing)
        self._buttons.accepted.connect(self._finish)
        self._buttons.rejected.connect(self.reject)

        self.cases_panel.missing_edit.show_codes(options.missing_codes)
        self.format_panel.show_options(options, Settings())
        self._task = self._worker.submit(surveying(source), self._surveyed, self._refused)
        self._show_state()

    @property
    def is_reading(self) -> bool:
        return self._task is not None

    def done(self, result: int) -> None:
        self.hide()
        self._worker.close()
        super().done(result)

    def _lay_out(self, name: str) -> None:
        self.setWindowTitle(f"Import {name}")
        self.resize(self.screen().availableSize().shrunkBy(QMargins(20, 25, 20, 25)).boundedTo(_SIZE))
        title = heading(name, 1.35)
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.message_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message_label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message_label.setFrameShape(QFrame.Shape.StyledPanel)
        self.message_label.setMargin(60)
        self.message_label.setBackgroundRole(QPalette.ColorRole.Base)
        self.message_label.setAutoFillBackground(True)
        self._pages.addWidget(self.message_label)
        self._pages.addWidget(self.preview_panel)
        self.progress_bar.setFixedSize(200, 8)

        intro = plain_label("Check how the data are read, and change any guess that is wrong.", muted=True)
        body = hbox(self._options_column(), (vbox((self._pages, 1), self.notes_panel), 1))
        foot = hbox(self.status_label, self.progress_bar, None, self._buttons)
        vbox(title, intro, 8, (body, 1), 4, foot, on=self, margins=(16, 12, 16, 12))

    def _options_column(self) -> QScrollArea:
        panels = QWidget()
        vbox(self.format_panel, self.cases_panel, None, on=panels, margins=(0, 4, 14, 0), spacing=18)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setWidget(panels)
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
        self.preview_panel.set_options(self._options)
        self._read()

    def _declare_likely_missing(self) -> None:
        declared = dict(self._options.missing_by_variable)
        for name, codes in self._preview.likely_missing.items() if self._preview else ():
            declared[name] = (*declared.get(name, ()), *codes)
        self._edit("missing_by_variable", declared)

    def _is_read(self) -> bool:
        """Whether the preview's rows and columns are those that the options give."""
        return self._preview is not None and without_choices(self._options) == without_choices(self._preview.options)

    def _read(self) -> None:
        if self._task:
            self._task.cancel()
        as_read = self._preview.as_read if self._preview and self._is_read() else None
        job = previewing(self._source, self._options, as_read)
        self._task = self._worker.submit(job, self._show, self._refused, self._show_progress)
        self.progress_bar.setValue(0)
        self._show_state()

    def _show_progress(self, share: float) -> None:
        self.progress_bar.setValue(max(self.progress_bar.value(), round(share * _STEPS)))

    def _show(self, preview: Preview, refusal: str = "") -> None:
        is_first = self._preview is None
        self._task, self._preview, self._options = None, preview, preview.options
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
        if self._finish_when_read:
            self._finish()

    def _refused(self, message: str) -> None:
        self._finish_when_read = False
        if self._preview and self._is_read():
            self._show(self._preview, message)
            return
        self._task = self._preview = None
        opening = unreadable(self._source)
        self.message_label.setText(message.replace(f"{opening} ", f"{opening}\n\n", 1))
        self._pages.setCurrentWidget(self.message_label)
        self.format_panel.show_options(self._options, Settings())
        self.preview_panel.show_preview(None, self._options)
        self.notes_panel.show_preview(None, self._pages.width())
        self._show_state()

    def _keep_needed_columns(self) -> None:
        if self._preview:
            self.preview_panel.variables.set_needed({self.cases_panel.weight, self._preview.dataset.row_label or ""})

    def _show_state(self) -> None:
        loaded, is_slow = len(self.preview_panel.loaded_names()), self.is_reading and not self._is_read()
        self.progress_bar.setVisible(is_slow)
        self.cases_panel.setEnabled(self._preview is not None)
        self.finish_button.setEnabled(self._is_read() and loaded > 0)
        if is_slow or self._preview is None:
            self.status_label.setText("Reading…" if is_slow else "")
        else:
            variables = counted(len(self._preview.dataset.variables), "variable")
            chosen = variables if loaded == len(self._preview.dataset.variables) else f"{loaded:,} of {variables}"
            self.status_label.setText(f"{counted(self._preview.dataset.rows, 'row')} · {chosen}")

    def _finish(self) -> None:
        self.cases_panel.missing_edit.flush()
        self.preview_panel.details.missing_edit.flush()
        self._finish_when_read = self.is_reading
        if self._preview is None or self.is_reading:
            return
        dataset, loaded = self._preview.dataset, self.preview_panel.loaded_names()
        columns = None if len(loaded) == len(dataset.variables) else loaded
        options = replace(self._options, columns=columns)
        result = Imported(
            apply_choices(dataset, ImportOptions(columns=columns)),
            options,
            self.cases_panel.weight,
            self.cases_panel.weight_kind,
            self._source if isinstance(self._source, Path) else None,
            self.notes_panel.wants_merge,
        )
        self.accept()
        self.imported.emit(result)
