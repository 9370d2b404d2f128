"""Reads any supported file, or pasted text, as a Dataset."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mcadesk.data.choices import apply_choices
from mcadesk.data.dataset import Dataset
from mcadesk.data.notes import notes_on_answers
from mcadesk.data.options import AUTOMATIC, ImportOptions
from mcadesk.data.readers.delimited import dataset_from_cells, read_text
from mcadesk.data.readers.registry import reader_for
from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.progress import Progress, part, silent

PASTED = "Pasted table"


def read_dataset(path: Path, options: ImportOptions = AUTOMATIC, progress: Progress = silent) -> Dataset:
    with _naming(path):
        progress(0)
        dataset = reader_for(path).read(path, options, progress)
    return _finished(dataset, path.name, options, progress)


def read_pasted(text: str, options: ImportOptions = AUTOMATIC, progress: Progress = silent) -> Dataset:
    with _naming(text):
        dataset = dataset_from_cells(*read_text(text, options, part(progress, 0, 0.8)), options, progress)
    return _finished(dataset, PASTED, options, progress)


def format_and_sheets(path: Path, progress: Progress = silent) -> tuple[str, list[str]]:
    """A file's format and its sheets, which tell what options apply even when the reading fails."""
    with _naming(path):
        reader = reader_for(path)
        return reader.name, reader.sheet_names(path, progress)


def _finished(dataset: Dataset, source: str, options: ImportOptions, progress: Progress) -> Dataset:
    dataset = replace(dataset, source=source, notes=(*dataset.notes, *notes_on_answers(dataset)))
    return apply_choices(dataset, options, part(progress, 0.98, 1))


def unreadable(source: Path | str) -> str:
    """The sentence that opens every refusal of a file, or of pasted text."""
    if isinstance(source, Path):
        return tr("{file} cannot be read.", file=source.name)
    return tr("The pasted text cannot be read.")


@contextmanager
def _naming(source: Path | str) -> Iterator[None]:
    """Turns a failure to read into a UserError that names the source."""
    try:
        yield
    except (UserError, OSError, MemoryError) as error:
        raise UserError(f"{unreadable(source)} {_cause(error)}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return tr("It does not exist. Check its name and its folder.")
    if isinstance(error, PermissionError):
        return tr("It is locked by another program, or you may not read it. Close it there, or open a copy.")
    if isinstance(error, OSError):
        return tr("{cause}. Copy it to this computer and open the copy.", cause=error.strerror or error)
    if isinstance(error, MemoryError):
        return tr("There is not enough memory. Close other programs, or save a part of the data and open that.")
    return str(error)
