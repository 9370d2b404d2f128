"""Exporting one figure or several: the format, the resolution, the page, the place, and a report of how it went."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QCheckBox, QMessageBox, QWidget

from mcadesk.errors import listing
from mcadesk.export.figure_sets import Outcome, export_bound, export_each, file_names
from mcadesk.gui.jobs import Jobs
from mcadesk.gui.plot.controls import Option
from mcadesk.gui.plot.preview import PagePreview
from mcadesk.gui.plot.settings_panel import PRINT
from mcadesk.gui.session import Session
from mcadesk.gui.widgets import ask
from mcadesk.gui.widgets.actions import finish_typing
from mcadesk.gui.widgets.boxes import form_layout, hbox
from mcadesk.gui.widgets.controls import combo, configured
from mcadesk.gui.widgets.dialog import Dialog
from mcadesk.gui.widgets.text import message_box, plain_label
from mcadesk.messages import marked, tr, trn
from mcadesk.progress import Progress
from mcadesk.project.figures.figure import Figure, panel_named
from mcadesk.project.project import Project
from mcadesk.study.results import Results

FORMATS = {
    ".pdf": ("PDF", marked("Sharp at any size, with its fonts inside. Most journals prefer it.")),
    ".svg": ("SVG", marked("Sharp at any size. Word can show it, and a drawing program can edit it.")),
    ".png": ("PNG", marked("An image, for slides and the web.")),
    ".tif": ("TIFF", marked("An image, for journals that ask for one.")),
}
RESOLUTIONS = (300, 600, 1000, 1200)
LAST_FORMAT, LAST_DPI = "figure_format", "figure_dpi"


def export_figures(session: Session, figures: Sequence[str | Figure], jobs: Jobs) -> "ExportDialog":
    """Of the project's figures, or of those with these names. A panel stands for its plate."""
    found = [session.project.figure((panel_named(f) or (f,))[0]) if isinstance(f, str) else f for f in figures]
    dialog = ExportDialog(session, [figure for at, figure in enumerate(found) if figure not in found[:at]], jobs)
    dialog.open()
    return dialog


class ExportDialog(Dialog):
    def __init__(self, session: Session, figures: Sequence[Figure], jobs: Jobs) -> None:
        several = len(figures) > 1
        title = trn("Export {count:,} figure", "Export {count:,} figures", len(figures))
        super().__init__(jobs.window(), title if several else tr("Export figure"))
        self._session, self._jobs, self._parent = session, jobs, jobs.window()
        self._given, self._figures = figures, list(figures)
        self.format = combo({suffix: name for suffix, (name, _) in FORMATS.items()}, QSettings().value(LAST_FORMAT))
        self.resolution = combo(
            {dpi: tr("{dpi} dpi", dpi=dpi) for dpi in RESOLUTIONS},
            QSettings().value(LAST_DPI, 600, int),
            tr("Dots to the inch; journals ask for 600 or more where a figure has text."),
        )
        self._advice = plain_label(muted=True)
        self._advice.setMinimumSize(220, 3 * self.fontMetrics().lineSpacing())
        self._advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.preview = PagePreview(session)
        self.controls = {option.name: option.make(self._set) for option in PRINT}
        self.one_file = QCheckBox(tr("All in one PDF, a page each"))
        form = form_layout()
        form.addRow(tr("Format"), self.format)
        form.addRow("", self._advice)
        if several:
            form.addRow("", self.one_file)
        form.addRow(tr("Resolution"), self.resolution)
        for option in PRINT:
            form.addRow(tr(option.label), configured(self.controls[option.name].widget, minimumWidth=180))
        form.addRow(tr("Caption"), plain_label(tr("In a text file beside the figure")))
        if several:
            form.addRow(plain_label(tr("The first figure is shown. A change here applies to them all."), muted=True))
        self.fields.addRow(hbox((self.preview, 1), form, spacing=14))
        self.finished.connect(self.preview.stop)
        self._follow_page()
        self.format.currentIndexChanged.connect(self._follow_format)
        self.one_file.toggled.connect(self._follow_format)
        self._follow_format()

    def accept(self) -> None:
        finish_typing()
        project = self._session.project
        for given, figure in zip(self._given, self._figures, strict=True):
            project = project if figure == given else project.with_figure_as(given, figure)
        self._session.edit_project(tr("Change the page"), project)
        suffix, dpi = self.format.currentData(), self.resolution.currentData()
        QSettings().setValue(LAST_FORMAT, suffix)
        QSettings().setValue(LAST_DPI, dpi)
        super().accept()
        run = partial(_run, self._session, self._jobs)

        def write(paths: Mapping[Path, Figure]) -> None:
            run(partial(export_each, paths, dpi))

        if self._in_one_file:
            bind = partial(export_bound, self._figures)
            ask.save_file(
                self._parent,
                tr("Export figures"),
                tr("Figures"),
                {"PDF": ".pdf"},
                lambda path: run(partial(bind, path)),
            )
            return
        files = file_names(self._figures, suffix)
        if len(files) > 1:
            ask.folder(self._parent, tr("Export figures"), partial(_write_into, self._parent, files, write))
            return
        ((name, figure),) = files.items()
        filters = {FORMATS[suffix][0]: suffix}
        ask.save_file(self._parent, tr("Export figure"), name, filters, lambda path: write({path: figure}))

    def _set(self, option: Option, value: object) -> None:
        self._figures = [option.applied(figure, value) for figure in self._figures]
        self._follow_page()

    def _follow_page(self) -> None:
        if results := self._session.results:
            for option in PRINT:
                choices = option.listed(results)
                self.controls[option.name].show_value(option.value(self._figures[0]), choices)
            self.preview.show_figure(self._figures[0])

    @property
    def _in_one_file(self) -> bool:
        return self.one_file.isChecked() and self.format.currentData() == ".pdf"

    def _follow_format(self) -> None:
        self.one_file.setEnabled(self.format.currentData() == ".pdf")
        self.ok_button.setText(
            tr("Choose a folder…") if len(self._figures) > 1 and not self._in_one_file else tr("Save…")
        )
        self._advice.setText(tr(FORMATS[self.format.currentData()][1]))
        self.resolution.setEnabled(self.format.currentData() in (".png", ".tif"))


def _write_into(parent: QWidget, files: Mapping[str, Figure], write: Callable[..., None], folder: Path) -> None:
    paths = {folder / name: figure for name, figure in files.items()}
    if taken := [path.name for path in paths if path.exists()]:
        ask.choose(
            parent,
            tr("This folder already has {taken}.", taken=listing(taken, 3)),
            {tr("Replace"): lambda: write(paths)},
        )
    else:
        write(paths)


def _run(session: Session, jobs: Jobs, export: Callable[[Project, Results, Progress], Outcome]) -> None:
    if session.results is None:
        ask.tell(jobs.window(), " ".join([tr("Nothing was exported."), session.refusal]))
    else:
        jobs.run(tr("Exporting…"), partial(export, session.project, session.results), partial(_report, jobs))


def _report(jobs: Jobs, outcome: Outcome) -> None:
    written, lines = outcome.written, [*outcome.failures, *outcome.remarks]
    if lines:
        if len(written) == 1:
            lines.insert(0, tr("Saved {name}", name=written[0].name))
        elif written:
            lines.insert(0, trn("Saved {count:,} figure", "Saved {count:,} figures", len(written)))
        icon = QMessageBox.Icon.Warning if outcome.failures else QMessageBox.Icon.Information
        message_box(jobs.window(), "\n\n".join(lines), icon).open()
    else:
        jobs.written.emit(written[0])
