"""Exporting one figure or several: the format, the resolution, the page, the place, and a report of how it went."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QMessageBox, QWidget

from mcadesk.errors import UserError, counted, listing
from mcadesk.export import side_files
from mcadesk.export.figures import export_figure
from mcadesk.figures.registry import figure_kind
from mcadesk.files import replacing
from mcadesk.gui import ask
from mcadesk.gui.dialogs.boxes import hbox, vbox
from mcadesk.gui.jobs import Jobs
from mcadesk.gui.keyboard import finish_typing
from mcadesk.gui.plot.options import Option
from mcadesk.gui.plot.preview import PagePreview
from mcadesk.gui.plot.settings_panel import PRINT
from mcadesk.gui.properties import configured
from mcadesk.gui.session import Session
from mcadesk.gui.text import message_box, plain_label, tooltip
from mcadesk.messages import tr
from mcadesk.progress import Progress, part
from mcadesk.project.figure import Figure
from mcadesk.study.results import Results

FORMATS = {
    ".pdf": ("PDF", "Sharp at any size, with its fonts inside. Most journals prefer it."),
    ".svg": ("SVG", "Sharp at any size. Word can show it, and a drawing program can edit it."),
    ".png": ("PNG", "An image, for slides and the web."),
    ".tif": ("TIFF", "An image, for journals that ask for one."),
}
RESOLUTIONS = (300, 600, 1000, 1200)
LAST_FORMAT, LAST_DPI = "figure_format", "figure_dpi"


def export_figures(session: Session, figure_ids: Sequence[str], jobs: Jobs) -> "ExportDialog | None":
    parent = jobs.window()
    if session.results is None or not figure_ids:
        ask.tell(parent, f"There is no figure to export. {session.refusal or 'Open one first.'}")
        return None
    dialog = ExportDialog(session, figure_ids, jobs)
    dialog.open()
    return dialog


class ExportDialog(QDialog):
    def __init__(self, session: Session, figure_ids: Sequence[str], jobs: Jobs) -> None:
        super().__init__(jobs.window())
        self._session, self._jobs, self._parent = session, jobs, jobs.window()
        self._figures = [session.project.figure(name) for name in figure_ids]
        several = len(self._figures) > 1
        self.setWindowTitle(f"Export {len(self._figures)} figures" if several else "Export figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.format, self.resolution, self._advice = QComboBox(), QComboBox(), plain_label(muted=True)
        for suffix, (name, _) in FORMATS.items():
            self.format.addItem(name, suffix)
        for dpi in RESOLUTIONS:
            self.resolution.addItem(f"{dpi} dpi", dpi)
        self.resolution.setToolTip(tooltip("Dots to the inch; journals ask for 600 or more where a figure has text."))
        self.format.setCurrentIndex(max(0, self.format.findData(QSettings().value(LAST_FORMAT, ".pdf"))))
        self.resolution.setCurrentText(f"{QSettings().value(LAST_DPI, 600)} dpi")
        self._advice.setMinimumSize(220, 3 * self.fontMetrics().lineSpacing())
        self._advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.preview = PagePreview(session)
        self.controls = {option.name: option.make() for option in PRINT}
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Choose a folder…" if several else "Save…", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("Format", self.format)
        form.addRow("", self._advice)
        form.addRow("Resolution", self.resolution)
        for option in PRINT:
            control = self.controls[option.name]
            configured(control.widget, toolTip=tooltip(option.tip), accessibleName=option.label, minimumWidth=180)
            control.changed.connect(partial(self._set, option))
            form.addRow(option.label, control.widget)
        form.addRow("Caption", plain_label("In a text file beside the figure"))
        if several:
            form.addRow(plain_label(tr("The first figure is shown. A change here applies to them all."), muted=True))
        vbox(hbox((self.preview, 1), form, spacing=14), buttons, on=self)
        self.finished.connect(self.preview.stop)
        self._follow_page()
        self.format.currentIndexChanged.connect(self._follow_format)
        self._follow_format()

    def accept(self) -> None:
        finish_typing()
        project = self._session.project
        if changed := [figure for figure in self._figures if figure != project.figure(figure.name)]:
            self._session.edit_project(tr("Change the page"), project.with_figures(*changed))
        suffix, dpi = self.format.currentData(), self.resolution.currentData()
        QSettings().setValue(LAST_FORMAT, suffix)
        QSettings().setValue(LAST_DPI, dpi)
        super().accept()
        write = partial(_write, self._session, self._jobs, dpi)
        files = {file_stem(figure) + suffix: figure for figure in self._figures}
        if len(files) > 1:
            ask.folder(self._parent, "Export figures", partial(_write_into, self._parent, files, write))
            return
        ((name, figure),) = files.items()
        filters = {FORMATS[suffix][0]: suffix}
        ask.save_file(self._parent, "Export figure", name, filters, lambda path: write({path: figure}))

    def _set(self, option: Option, value: object) -> None:
        self._figures = [option.applied(figure, value) for figure in self._figures]
        self._follow_page()

    def _follow_page(self) -> None:
        if results := self._session.results:
            for option in PRINT:
                choices = option.choices(results) if callable(option.choices) else option.choices
                self.controls[option.name].show_value(option.value(self._figures[0]), choices)
            self.preview.show_figure(self._figures[0])

    def _follow_format(self) -> None:
        self._advice.setText(FORMATS[self.format.currentData()][1])
        self.resolution.setEnabled(self.format.currentData() in (".png", ".tif"))


def file_stem(figure: Figure) -> str:
    """`categories 1-2`, or `categories (2) 3-4` for the second view of its kind."""
    view, _, number = figure.name.partition("#")
    axes = "-".join(map(str, figure.settings.axes[: figure_kind(view).dimensions]))
    return " ".join(filter(None, [view.replace("_", " "), number and f"({number})", axes]))


def caption_path(path: Path) -> Path:
    return path.with_name(f"{path.stem} caption.txt")


def _write_into(parent: QWidget, files: Mapping[str, Figure], write: partial[None], folder: Path) -> None:
    paths = {folder / name: figure for name, figure in files.items()}
    if taken := [path.name for path in paths if path.exists()]:
        ask.choose(parent, f"This folder already has {listing(taken, 3)}.", {"Replace": lambda: write(paths)})
    else:
        write(paths)


@dataclass
class _Outcome:
    written: list[Path] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def _write(session: Session, jobs: Jobs, dpi: int, paths: Mapping[Path, Figure]) -> None:
    if session.results is None:
        ask.tell(jobs.window(), f"Nothing was exported. {session.refusal}")
    else:
        jobs.run("Exporting…", partial(_export_all, session.results, paths, dpi), partial(_report, jobs))


def _export_all(results: Results, paths: Mapping[Path, Figure], dpi: int, progress: Progress) -> _Outcome:
    """One figure that fails does not stop the others."""
    outcome = _Outcome()
    for done, (path, figure) in enumerate(paths.items()):
        try:
            sheet = export_figure(
                results, figure, path, dpi, part(progress, done / len(paths), (done + 1) / len(paths))
            )
            outcome.written.append(path)
            if labels := "; ".join(sheet.omissions):
                outcome.remarks.append(tr("Not shown in {file}: {labels}.", file=path.name, labels=labels))
            beside = side_files.free_path(caption_path(path))
            with replacing(beside) as draft:
                draft.write_text(sheet.caption + "\n", encoding="utf-8")
            side_files.record(beside)
            if beside != caption_path(path):
                outcome.remarks.append(f"The caption is in {beside.name}, so that {caption_path(path).name} is kept.")
        except UserError as error:
            outcome.failures.append(f"{figure_kind(figure.kind).title}: {error}")
    return outcome


def _report(jobs: Jobs, outcome: _Outcome) -> None:
    written, lines = outcome.written, [*outcome.failures, *outcome.remarks]
    saved = [f"Saved {written[0].name if len(written) == 1 else counted(len(written), 'figure')}"] if written else []
    if lines:
        icon = QMessageBox.Icon.Warning if outcome.failures else QMessageBox.Icon.Information
        message_box(jobs.window(), "\n\n".join([*saved, *lines]), icon).open()
    else:
        jobs.written.emit(written[0])
