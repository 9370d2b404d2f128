"""The way in: any supported file, or pasted text, as a Dataset."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mcadesk.data.choices import apply_choices
from mcadesk.data.dataset import Dataset, Settings
from mcadesk.data.layout.cases import read_cases
from mcadesk.data.layout.cells import Cells
from mcadesk.data.layout.contingency import read_contingency
from mcadesk.data.notes import notes_on_answers
from mcadesk.data.options import AUTOMATIC, ImportOptions
from mcadesk.data.readers.delimited import read_text, read_text_file, unpacked
from mcadesk.data.readers.formats import LABELLED_SUFFIXES, TEXT_SUFFIXES, WORKBOOK_SUFFIXES, file_format
from mcadesk.errors import UserError
from mcadesk.progress import Progress, part, silent

DATA_SUFFIXES = (*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES, *LABELLED_SUFFIXES)
PASTED = "Pasted table"


def read_dataset(path: Path, options: ImportOptions = AUTOMATIC, progress: Progress = silent) -> Dataset:
    with _naming(path.name):
        progress(0)
        kind = file_format(path)
        if kind == "text":
            dataset = _from_grid(*read_text_file(path, options, part(progress, 0, 0.8)), options, progress)
        elif kind == "workbook":
            from mcadesk.data.readers.workbook import read_workbook

            dataset = _from_grid(*read_workbook(path, options, part(progress, 0, 0.8)), options, progress)
        elif options.layout == "contingency":
            raise UserError("It holds one case a row. A contingency table is read from text or a workbook.")
        else:
            from mcadesk.data.readers.labelled import read_labelled

            dataset = read_labelled(path, kind, options, part(progress, 0, 0.98))
    return _finished(dataset, path.name, options, progress)


def read_pasted(text: str, options: ImportOptions = AUTOMATIC, progress: Progress = silent) -> Dataset:
    with _naming("The pasted text"):
        dataset = _from_grid(*read_text(text, options, part(progress, 0, 0.8)), options, progress)
    return _finished(dataset, PASTED, options, progress)


def survey_file(path: Path, progress: Progress = silent) -> tuple[str, list[str]]:
    """A file's format and its sheets, which tell what options apply even when the reading fails."""
    with _naming(path.name):
        kind = file_format(path)
        if kind != "workbook":
            return kind, []
        from mcadesk.data.readers.workbook import sheet_names

        return kind, sheet_names(path, progress)


def _from_grid(
    grid: Cells, settings: Settings, notes: list[str], options: ImportOptions, progress: Progress
) -> Dataset:
    if options.separator is None and (inner := unpacked(grid, part(progress, 0.8, 0.8))):
        grid, settings, notes = inner[0], replace(settings, separator=inner[1].separator), [*notes, *inner[2]]
    if options.layout == "contingency":
        dataset = read_contingency(grid, options, settings)
    else:
        dataset = read_cases(grid, options, settings, part(progress, 0.8, 0.98))
    return replace(dataset, notes=(*notes, *dataset.notes))


def _finished(dataset: Dataset, source: str, options: ImportOptions, progress: Progress) -> Dataset:
    dataset = replace(dataset, source=source, notes=(*dataset.notes, *notes_on_answers(dataset)))
    return apply_choices(dataset, options, part(progress, 0.98, 1))


@contextmanager
def _naming(source: str) -> Iterator[None]:
    """The readers say what is wrong with "it". This says which file is meant."""
    try:
        yield
    except (UserError, OSError, MemoryError) as error:
        raise UserError(f"{source} cannot be read. {_cause(error)}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "It does not exist. Check its name and its folder."
    if isinstance(error, PermissionError):
        return "It is locked by another program, or you may not read it. Close it there, or open a copy."
    if isinstance(error, OSError):
        return f"{error.strerror or error}. Copy it to this computer and open the copy."
    if isinstance(error, MemoryError):
        return "There is not enough memory. Close other programs, or save a part of the data and open that."
    return str(error)
