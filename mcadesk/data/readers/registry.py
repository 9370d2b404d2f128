"""The readers, and which of them a file needs. Its first bytes count for more than its name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mcadesk.data.dataset import Dataset
from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.delimited import dataset_from_cells, read_text_file
from mcadesk.data.sizes import check_bytes
from mcadesk.errors import UserError
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress, part

Test = Callable[[bytes, str], bool]


@dataclass(frozen=True)
class Reader:
    name: str
    suffixes: tuple[str, ...]
    recognises: Test
    """Whether a file with these first bytes and this lower-case suffix is of the format."""
    read: Callable[[Path, ImportOptions, Progress], Dataset]
    """It imports its library when called, so that a file waits for no library but its own."""
    sheet_names: Callable[[Path, Progress], list[str]] = lambda path, progress: []


def _read_text(path: Path, options: ImportOptions, progress: Progress) -> Dataset:
    return dataset_from_cells(*read_text_file(path, options, part(progress, 0, 0.8)), options, progress)


def _read_workbook(path: Path, options: ImportOptions, progress: Progress) -> Dataset:
    from mcadesk.data.readers.workbook import read_workbook

    return dataset_from_cells(*read_workbook(path, options, part(progress, 0, 0.8)), options, progress)


def _sheet_names(path: Path, progress: Progress) -> list[str]:
    from mcadesk.data.readers.workbook import sheet_names

    return sheet_names(path, progress)


def _read_labelled(name: str, path: Path, options: ImportOptions, progress: Progress) -> Dataset:
    from mcadesk.data.readers.labelled import read_labelled

    return read_labelled(path, name, options, part(progress, 0, 0.98))


def _labelled(name: str, suffixes: tuple[str, ...], recognises: Test) -> Reader:
    return Reader(name, suffixes, recognises, partial(_read_labelled, name))


def _starts(*signatures: bytes) -> Test:
    return lambda head, suffix: head.startswith(signatures)


def _is_stata(head: bytes, suffix: str) -> bool:
    is_before_13 = suffix == ".dta" and 102 <= head[0] <= 115 and head[1:3] in (b"\1\1", b"\2\1")
    return is_before_13 or head.startswith(b"<stata_dta>")


def _is_text(head: bytes, suffix: str) -> bool:
    """Text has no signature. It is any other file, unless the name promises a statistical package's."""
    return suffix != ".sas7bcat" and not any(suffix in reader.suffixes for reader in _LABELLED)


_SAS = bytes(12) + bytes.fromhex("c2ea81")
_ZIP_OR_OLE = _starts(b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LABELLED = (
    _labelled("sav", (".sav", ".zsav"), _starts(b"$FL2", b"$FL3")),
    _labelled("dta", (".dta",), _is_stata),
    _labelled("sas7bdat", (".sas7bdat",), _starts(_SAS + b"\x60")),
    _labelled("xpt", (".xpt",), _starts(b"HEADER RECORD*******LIB")),
    _labelled("por", (".por",), lambda head, suffix: suffix == ".por" or b"SPSS PORT FILE" in head),
)
READERS = (
    Reader("workbook", (".xlsx", ".xlsm", ".xls", ".ods"), _ZIP_OR_OLE, _read_workbook, _sheet_names),
    *_LABELLED,
    Reader("text", (".csv", ".tsv", ".txt", ".tab", ".dat"), _is_text, _read_text),
)
"""The first that recognises a file reads it."""
DATA_SUFFIXES = tuple(suffix for reader in READERS for suffix in reader.suffixes)

_REFUSALS = {
    (_SAS + b"\x63",): marked(
        "It is a SAS catalogue, with labels but no cases. Open the .sas7bdat file that goes with it."
    ),
    (b"%PDF",): marked("It is a PDF document. Choose a data file, or copy the table and paste it."),
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): marked("It is a picture. Choose a data file."),
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xfd7zXZ"): marked(
        "It is compressed. Unpack it; or, from R, save it as CSV."
    ),
    (b"**COMPRESSED**",): marked(
        "It was made by SAS's PROC CPORT, which only SAS reads. Export it from SAS as .sas7bdat."
    ),
}


def reader_for(path: Path) -> Reader:
    if path.is_dir():
        raise UserError(tr("It is a folder. Choose a file in it."))
    size, suffix = path.stat().st_size, path.suffix.lower()
    if not size:
        raise UserError(tr("It is empty. Choose a file that holds data, or copy this one again."))
    check_bytes(size)
    with path.open("rb") as stream:
        head = stream.read(512)
    if head[36:45] == b"ENCRYPTED":
        raise UserError(tr("It is password-protected. Open it in SPSS and save a copy without the password."))
    for signatures, message in _REFUSALS.items():
        if head.startswith(signatures):
            raise UserError(tr(message))
    for reader in READERS:
        if reader.recognises(head, suffix):
            return reader
    raise UserError(
        tr("It is incomplete, or is not really a {suffix} file. Copy it again, or correct its name.", suffix=suffix)
    )
