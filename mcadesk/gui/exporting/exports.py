"""Each export: the questions put to the user, then the job."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QMessageBox, QWidget
from shiboken6 import isValid

from mcadesk.export import r_script
from mcadesk.export.report.contents import names_respondents, offered_figures, usual_figures, usual_tables
from mcadesk.figures.registry import figure_kind
from mcadesk.figures.titles import figure_title
from mcadesk.gui.commands.base import Commands
from mcadesk.gui.exporting.chooser import Chooser, Option
from mcadesk.gui.jobs import Jobs
from mcadesk.gui.session import Session
from mcadesk.gui.widgets import ask
from mcadesk.gui.widgets.text import message_box
from mcadesk.messages import marked, tr, trn
from mcadesk.progress import Progress
from mcadesk.project.figures.figure import Figure
from mcadesk.project.project import Project
from mcadesk.study.results import Results
from mcadesk.tables.registry import TableKind, applicable

FIGURE = "figure:"
DATA_FORMATS = {
    "SPSS": ".sav",
    "Stata": ".dta",
    marked("Excel workbook"): ".xlsx",
    marked("Comma-separated text"): ".csv",
}
SAME_FAMILY = {".zsav": ".sav", ".por": ".sav", ".xls": ".xlsx", ".ods": ".xlsx", ".tsv": ".csv", ".txt": ".csv"}
RESPONDENTS = marked("Respondents, one to a row")
Writer = Callable[[Path, Progress], Sequence[str] | None]
"""Writes the file, and returns what to tell the user. It imports its libraries, which are slow to load."""


class Exports(Commands):
    """Each export is of the results as they stand when it is asked for."""

    def __init__(self, session: Session, host: QWidget, jobs: Jobs) -> None:
        super().__init__(session, host)
        self._jobs = jobs
        self._remembered: dict[str, dict[str, bool]] = {"workbook": {}, "report": {}}

    def workbook(self, results: Results) -> None:
        kinds = applicable(results)

        def chosen(keys: list[str]) -> None:
            def write(path: Path, progress: Progress) -> None:
                from mcadesk.export.workbook import export_workbook

                export_workbook(results, [kind for kind in kinds if kind.name in keys], path, progress)

            self._save(tr("Export a workbook"), tr("results"), {tr("Excel workbook"): ".xlsx"}, write)

        intro = tr("Each table gets a sheet. A contents sheet records the settings and accounts for every row.")
        options = _table_options(kinds, kinds)
        Chooser(self.host, tr("Export a workbook"), intro, options, self._remembered["workbook"], chosen).open()

    def report(self, results: Results) -> None:
        """The maps on offer depend on the test of the axes, which may not have ended."""
        choose = partial(self._choose_report, results, self.session.project)
        self._jobs.run(tr("Computing…"), results.test_axes, lambda _: isValid(self) and choose())

    def _choose_report(self, results: Results, project: Project) -> None:
        kinds = applicable(results)
        figures = {FIGURE + figure_id: each for figure_id, each in offered_figures(project, results).items()}
        usual = usual_figures(project, results)
        options = [
            _figure_option(results, key, each, key.removeprefix(FIGURE) in usual) for key, each in figures.items()
        ]

        grey = QCheckBox(tr("All figures in &greyscale"))
        grey.setChecked(any(each.page.greyscale for each in figures.values()))

        def chosen(keys: list[str]) -> None:
            shown = [figures[key] for key in keys if key in figures]
            shown = [each.changed(greyscale=True) for each in shown] if grey.isChecked() else shown

            def write(path: Path, progress: Progress) -> list[str]:
                from mcadesk.export.report.writing import export_report

                tables = [kind for kind in kinds if kind.name in keys]
                return export_report(results, tables, shown, path, progress, project)

            self._save(tr("Export a report"), tr("report"), {tr("Word document"): ".docx"}, write)

        intro = tr(
            "The report always has a method section, references and the settings. Figures look as you set them up."
        )
        options += _table_options(kinds, usual_tables(results))
        title, remembered = tr("Export a report"), self._remembered["report"]
        Chooser(self.host, title, intro, options, remembered, chosen, may_be_empty=True, extras=[grey]).open()

    def data(self, results: Results) -> None:
        def write(path: Path, progress: Progress) -> list[str]:
            from mcadesk.export.cases.writing import export_data

            return export_data(results, path, progress)

        own = Path(results.dataset.source).suffix.lower()
        own = SAME_FAMILY.get(own, own)
        formats = {tr(name): suffix for name, suffix in sorted(DATA_FORMATS.items(), key=lambda item: item[1] != own)}
        self._save(tr("Export the data with coordinates"), tr("with coordinates"), formats, write)

    def r_script(self, results: Results) -> None:
        r_script.check_repeatable(results)

        self._save(
            tr("Export an R script with its data"),
            tr("script"),
            {tr("R script"): ".R"},
            partial(r_script.export_r_script, results),
        )

    def _save(self, title: str, ending: str, filters: Mapping[str, str], write: Writer) -> None:
        def start(path: Path) -> None:
            self._jobs.run(tr("Writing {name}", name=path.name), partial(write, path), partial(done, path))

        def done(path: Path, notes: Sequence[str] | None) -> None:
            self._jobs.written.emit(path)
            if notes:
                text = "\n\n".join([tr("{name} was written.", name=path.name), *notes])
                message_box(self._jobs.window(), text, QMessageBox.Icon.Information).open()

        # The file dialog would take a full stop for the start of a suffix.
        name = f"{Path(self.session.project.dataset.source).stem} {ending}".strip().replace(".", "_")
        ask.save_file(self.host, title, name, filters, start)


def _figure_option(results: Results, key: str, figure: Figure, ticked: bool) -> Option:
    kind = figure_kind(figure.kind)
    title, description = (figure.label or figure.page.title or figure_title(figure)), tr(kind.description)
    if figure.is_plate:
        description = trn("Plate of {count} panel", "Plate of {count} panels", len(figure.panels))
    elif kind.dimensions == 1:
        title = tr("{title}, axis {axis}", title=title, axis=figure.settings.axes[0])
    elif kind.dimensions == 2:
        title = tr("{title}, plane {axes}", title=title, axes=figure.settings.plane)
    named = names_respondents(results, figure)
    return Option(
        key, tr("Figures that name respondents") if named else tr("Figures"), title, description, ticked, named
    )


def _table_options(kinds: Sequence[TableKind], usual: Sequence[TableKind]) -> list[Option]:
    return [
        Option(
            kind.name,
            tr(RESPONDENTS if kind.microdata else kind.group),
            tr(kind.title),
            tr(kind.description),
            kind in usual and not kind.microdata,
            kind.microdata,
        )
        for kind in sorted(kinds, key=lambda kind: kind.microdata)
    ]
