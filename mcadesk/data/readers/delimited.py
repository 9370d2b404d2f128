"""CSV, tab-separated and pasted text."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, filterfalse, groupby, islice
from pathlib import Path
from typing import Any, TextIO

from mcadesk.data.dataset import Dataset, Settings
from mcadesk.data.layout.cases import read_cases
from mcadesk.data.layout.cells import Cells, CellsBuilder
from mcadesk.data.layout.contingency import read_contingency
from mcadesk.data.options import ImportOptions
from mcadesk.errors import UserError
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress, part

SEPARATORS = "\t;|,"
"""In order of preference: a comma is the likeliest to stand inside an answer or a number."""
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (*range(1250, 1257), 866, 874, 932, 949)),
    *("iso-8859-2", "mac-roman", "koi8-r", "gb18030", "big5hkscs", "euc-jp"),
)
"""The common ones. With more, French is often taken for Baltic or DOS text; the others can still be chosen."""
_CHARACTERS_OF_EVIDENCE = 500_000
_CHARACTERS_AT_ONCE = 2**19
_BYTES_AT_ONCE, _BLOCKS_OF_EVIDENCE = 2**20, 8
_LONGEST_LINE = 20_000_000
_SEPARATOR_LINE = re.compile(r'\ufeff?"?sep=(.)"?[,;\t]*\r?$', re.IGNORECASE)


def read_text_file(path: Path, options: ImportOptions, progress: Progress) -> tuple[Cells, Settings, list[str]]:
    encoding = options.encoding or _detected_encoding(path)
    size = path.stat().st_size
    try:
        with path.open("rb") as raw, io.TextIOWrapper(raw, encoding, newline="") as stream:
            source, separator = _read(stream, options.separator, lambda: progress(raw.tell() / size))
    except LookupError as error:
        raise UserError(
            tr("There is no text encoding called “{encoding}”. Choose one such as UTF-8.", encoding=encoding)
        ) from error
    except UnicodeError as error:
        raise UserError(
            tr(
                "It is not valid {encoding} text. Choose another encoding; or, if it was cut short, copy it again.",
                encoding=encoding,
            )
        ) from error
    notes = []
    if options.encoding is None and not codecs.lookup(encoding).name.startswith(("utf", "ascii")):
        accented = islice((c for c in source.cells if isinstance(c, str) and not c.isascii() and len(c) < 40), 3)
        examples = ", ".join(tr("“{text}”", text=cell) for cell in accented)
        if examples:
            note = marked("The encoding, {encoding}, is a guess. Choose another if these look wrong: {examples}.")
        else:
            note = marked("The encoding, {encoding}, is a guess. Choose another if the accented letters look wrong.")
        notes.append(tr(note, encoding=encoding, examples=examples))
    return source, Settings(separator=separator, encoding=encoding), notes


def read_text(text: str, options: ImportOptions, progress: Progress) -> tuple[Cells, Settings, list[str]]:
    stream = io.StringIO(text, newline="")
    source, separator = _read(stream, options.separator, lambda: progress(stream.tell() / len(text)))
    return source, Settings(separator=separator), []


def dataset_from_cells(
    source: Cells, settings: Settings, notes: list[str], options: ImportOptions, progress: Progress
) -> Dataset:
    """Reads the cells of a text or a sheet in the layout that the options ask for."""
    if options.separator is None and (inner := _split_single_column(source, part(progress, 0.8, 0.8))):
        source, settings, notes = inner[0], replace(settings, separator=inner[1].separator), [*notes, *inner[2]]
    if options.layout == "contingency":
        dataset = read_contingency(source, options, settings)
    else:
        dataset = read_cases(source, options, settings, part(progress, 0.8, 0.98))
    return replace(dataset, notes=(*notes, *dataset.notes))


def _split_single_column(source: Cells, progress: Progress) -> tuple[Cells, Settings, list[str]] | None:
    """Splits rows that each sit in one cell, as Excel leaves a CSV with an unexpected separator. Else None."""
    if not len(source.filled) or source.filled.max() != 1:
        return None
    lines = source.cells[source.positions(0)].tolist()
    head = [line for line in lines[:200] if line != ""]
    if len(head) < 3 or not all(isinstance(line, str) for line in lines):
        return None
    for separator in SEPARATORS:
        if sum(separator in line for line in head) >= 0.9 * len(head) and separator in head[0]:
            found, settings, _ = read_text("\n".join(lines), ImportOptions(separator=separator), progress)
            return (
                found,
                settings,
                [tr("Each row was in a single cell, and was split at “{separator}”.", separator=separator)],
            )
    return None


def _detected_encoding(path: Path) -> str:
    import chardet

    # The call holds the interpreter, and so the window, for as long as its input is. Plain ASCII tells it nothing.
    with path.open("rb") as stream:
        blocks = iter(lambda: stream.read(_BYTES_AT_ONCE) + stream.readline(_BYTES_AT_ONCE), b"")
        data = b"".join([*islice(blocks, 1), *islice(filterfalse(bytes.isascii, blocks), _BLOCKS_OF_EVIDENCE)])
    encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=False, include_encodings=_ENCODINGS)[
        "encoding"
    ]
    if encoding is None:
        raise UserError(
            tr("It is not text, nor a kind of data file that MCA Desk reads. Save the data as CSV or Excel.")
        )
    return encoding


def _read(stream: TextIO, separator: str | None, report: Callable[[], None]) -> tuple[Cells, str]:
    head = stream.read(_CHARACTERS_OF_EVIDENCE)
    if re.match(r'\ufeff?\s*(<(!doctype|html|table|\?xml)|\[\s*\{\s*"|\{\s*"|\{\\rtf)', head, re.IGNORECASE):
        raise UserError(tr("It holds a web page, XML, JSON or formatted text, not a table. Save it as CSV or Excel."))
    declared = _SEPARATOR_LINE.match(re.split(r"[\r\n]", head, maxsplit=1)[0])
    separator = separator or (declared[1] if declared else _guess_separator(head))
    if len(separator) != 1 or separator in '"\r\n':
        raise UserError(
            tr(
                "“{separator}” cannot be the separator. Choose one character, such as a comma or semicolon.",
                separator=separator,
            )
        )
    stream.seek(0)
    if head.startswith("\ufeff"):
        stream.read(1)
    builder = CellsBuilder()
    if declared:
        stream.readline()
        builder.add_rows(iter([[""]]), report)
    _add_lines(builder, stream, separator, int(bool(declared)), report)
    source = builder.build()
    _check_for_swallowed_rows(source, separator)
    return source, separator


def _add_lines(builder: CellsBuilder, stream: TextIO, separator: str, line: int, report: Callable[[], None]) -> None:
    """Adds the rest of the stream to the builder. `line` counts the lines read so far."""
    is_long = False
    while text := stream.read(_CHARACTERS_AT_ONCE) + stream.readline(_LONGEST_LINE):
        report()
        if len(text) == _CHARACTERS_AT_ONCE + _LONGEST_LINE:
            raise UserError(
                tr(
                    "It has a line of over {longest_line:,} characters, so it is no table. Save it as CSV.",
                    longest_line=_LONGEST_LINE,
                )
            )
        is_long = is_long or len(text) > _CHARACTERS_AT_ONCE
        if is_long and separator.isascii() and separator != " ":
            from mcadesk.data.readers.splitting import split_lines  # short files do not wait for pandas to load

            if coded := split_lines(text, separator):
                builder.add_coded(*coded)
                line += text.count("\n") or text.count("\r")
                continue
        lines = io.StringIO(text, newline="").readlines()
        # The reader runs on into the stream if the last line ends inside a quoted cell.
        reader = csv.reader(chain(lines, stream), delimiter=separator, skipinitialspace=True, strict=True)
        builder.add_rows(_records(reader, lines, line), report)
        line += reader.line_num


def _records(reader: Any, lines: list[str], lines_before: int) -> Iterator[list[str]]:
    while (done := reader.line_num) < len(lines):
        try:
            yield next(reader)
        except csv.Error as error:
            line = lines[done]
            if reader.line_num > done + 1 or line.count('"') % 2 or len(line) > csv.field_size_limit():
                raise UserError(
                    tr(
                        'A quotation mark (") in line {line} is not closed where its cell ends, or the cell is '
                        "too long. Check the separator, or remove the stray mark. If the file was cut short, copy it "
                        "again.",
                        line=lines_before + done + 1,
                    )
                ) from error
            # Marks that pair up within their line, as in `"Elite" schools`, swallow no row.
            yield next(csv.reader([line], reader.dialect, strict=False))


def _guess_separator(head: str) -> str:
    """The separator under which most consecutive rows have the same number of cells."""
    scores: dict[str, int] = {}
    for separator in SEPARATORS + " ":
        reader = csv.reader(io.StringIO(head, newline=""), delimiter=separator, skipinitialspace=True)
        widths = []
        try:
            for record in islice(filter(None, reader), 200):
                widths.append(len(record))
        except csv.Error:
            pass  # an overlong cell: the rows before it are evidence enough, and the reading proper reports it
        split = [width for width in widths if width > 1]
        if not split or 2 * len(split) < len(widths):
            continue
        usual, rows = Counter(split).most_common(1)[0]
        if separator != " " or (not scores and rows >= len(widths) - 1 and widths[0] > 1 and usual > 2):
            scores[separator] = rows + 3 * max(len(list(run)) for width, run in groupby(widths) if width == usual)
    return max(scores, key=scores.__getitem__, default="\t")


def _check_for_swallowed_rows(source: Cells, separator: str) -> None:
    """Refuses a cell that holds whole rows, which two stray quotation marks make in valid CSV."""
    between = source.width - 1
    for cell in source.cells.tolist() if between > 1 else ():
        if isinstance(cell, str) and "\n" in cell:
            first, *inner, last = (line.count(separator) for line in cell.split("\n"))
            if inner and first + last == between and all(count == between for count in inner):
                raise UserError(
                    tr(
                        'A stray quotation mark (") before “{cell}” puts {rows} rows into one cell. Remove the '
                        "mark in the file.",
                        cell=cell.splitlines()[0][:40],
                        rows=len(inner) + 2,
                    )
                )
