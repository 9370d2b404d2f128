"""The `.mcadesk` file: a zip of JSON and arrays of little-endian numbers, described in docs/project-format.md."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np

from mcadesk import __version__
from mcadesk.data.dataset import GAP, Dataset, Kind, Settings, Unchosen, Variable, code_type
from mcadesk.errors import UserError
from mcadesk.files import replacing, unreadable
from mcadesk.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES
from mcadesk.messages import ENGLISH, marked, tr
from mcadesk.progress import Progress, silent, stages
from mcadesk.project.combining.building import as_combined
from mcadesk.project.combining.combined import Account, Combined, Parts
from mcadesk.project.data_location import with_data_resolved, without_folders
from mcadesk.project.figures.figure import Figure
from mcadesk.project.figures.figure_tables import from_plain_with_figures
from mcadesk.project.figures.style import DEFAULT_STYLE, FigureStyle
from mcadesk.project.migration import VERSION, migrated
from mcadesk.project.project import Analysis, Project
from mcadesk.study.recipe.schema import Between, to_plain

SUFFIX = ".mcadesk"
FORMAT = "MCA Desk project"
MANIFEST = "project.json"


@dataclass(frozen=True)
class _Column:
    name: str
    kind: Kind
    label: str
    code_bytes: Annotated[int, Between(1, 4)]
    values: Literal["numbers", "json"]
    declared_missing: tuple[int, ...]


@dataclass(frozen=True)
class _Data:
    rows: Annotated[int, Between(1, MAX_ROWS)]
    columns: tuple[_Column, ...]
    source: str
    notes: tuple[str, ...]
    settings: Settings
    weight: str | None = None
    row_label: str | None = None


@dataclass(frozen=True)
class _Combination:
    """The files that the data were made of. Their entries are under `parts/0/`, `parts/1/` and so on."""

    first: _Data
    appended: tuple[_Data, ...]
    joined: tuple[_Data, ...]
    account: Account

    @property
    def parts(self) -> tuple[_Data, ...]:
        return (self.first, *self.appended, *self.joined)


@dataclass(frozen=True)
class _Manifest:
    format: str
    version: int
    written_by: str
    data: _Data
    analyses: tuple[Analysis, ...]
    current: Annotated[int, Between(0)]
    figures: tuple[Figure, ...]
    data_trails: Mapping[str, str] = field(default_factory=dict)
    """By the position of an analysis, the way to its data file."""
    style: FigureStyle = DEFAULT_STYLE
    combination: _Combination | None = None
    language: str = ENGLISH


class ChangedOnDisk(Exception):
    """Saving would replace work that was saved from somewhere else."""


def fingerprint_of(path: Path) -> str:
    """Tells one content of a project file from another, from the zip's index alone. Empty if there is no project."""
    try:
        with zipfile.ZipFile(path) as archive:
            index = [(entry.filename, entry.file_size, entry.CRC) for entry in archive.infolist()]
    except (OSError, zipfile.BadZipFile, ValueError, NotImplementedError):
        return ""
    return hashlib.sha256(json.dumps(index).encode()).hexdigest()


def save_project(project: Project, path: Path, progress: Progress = silent, expected: str | None = None) -> str:
    """Returns the new fingerprint. With `expected`, a file of any other fingerprint raises `ChangedOnDisk`."""
    with replacing(path) as draft:
        _write(project, draft, path, progress)
        if expected is not None and path.exists() and not (expected and fingerprint_of(path) == expected):
            raise ChangedOnDisk
        return fingerprint_of(draft)


def _write(project: Project, draft: Path, path: Path, progress: Progress) -> None:
    dataset = project.dataset
    # The reader's notes may quote cells of the columns that were left out, such as respondents' names.
    notes = dataset.notes if all(each.recipe.import_options.columns is None for each in project.analyses) else ()
    data, folders, combination = replace(_data_of(dataset), notes=notes), {"": dataset}, None
    if isinstance(dataset, Combined):
        parts = dataset.parts
        appended, joined = (tuple(map(_data_of, files)) for files in (parts.appended, parts.joined))
        combination = _Combination(_data_of(parts.first), appended, joined, dataset.account)
        folders |= {_folder(position): each for position, each in enumerate((*parts.stacked, *parts.joined))}
    analyses, trails = [], {}
    for position, analysis in enumerate(project.analyses):
        recipe, trails[str(position)] = without_folders(analysis.recipe, path)
        analyses.append(replace(analysis, recipe=recipe))
    manifest = _Manifest(FORMAT, VERSION, __version__, data, tuple(analyses), project.current, project.figures, trails)
    manifest = replace(manifest, style=project.style, combination=combination, language=project.language)
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        # Defaults are written too, so that a later change of default cannot alter a saved analysis.
        archive.writestr(MANIFEST, json.dumps(to_plain(manifest, defaults=True)))
        for (folder, each), stage in stages(folders.items(), progress):
            _write_columns(archive, folder, each, stage)


def _folder(position: int) -> str:
    return f"parts/{position}/"


def _data_of(dataset: Dataset) -> _Data:
    columns = tuple(map(_column_of, dataset))
    return _Data(dataset.rows, columns, dataset.source, (), dataset.settings, dataset.weight, dataset.row_label)


def _write_columns(archive: zipfile.ZipFile, folder: str, dataset: Dataset, progress: Progress) -> None:
    for index, variable in enumerate(dataset):
        progress(index / len(dataset.variables))
        column = _column_of(variable)
        archive.writestr(f"{folder}codes/{index}", variable.codes.astype(f"<i{column.code_bytes}").tobytes())
        if column.values == "numbers":
            archive.writestr(f"{folder}values/{index}", variable.values.astype("<f8").tobytes())
        else:
            archive.writestr(f"{folder}values/{index}.json", _json_list(variable.values))
        archive.writestr(f"{folder}labels/{index}.json", json.dumps(variable.value_labels))
        if variable.unchosen:
            archive.writestr(f"{folder}unchosen/{index}.json", json.dumps(variable.unchosen))


def load_project(path: Path, progress: Progress = silent) -> Project:
    try:
        with path.open("rb") as file:
            return _load(file, path, progress)
    except OSError as error:
        raise unreadable(path, error) from error


def _json_list(values: np.ndarray) -> str:
    """In runs, since one call on a million identifiers would stall the window."""
    runs = (values[start : start + 50_000].tolist() for start in range(0, len(values), 50_000))
    return f"[{', '.join(json.dumps(run)[1:-1] for run in runs)}]"


def _column_of(variable: Variable) -> _Column:
    return _Column(
        variable.name,
        variable.kind,
        variable.label,
        np.dtype(code_type(len(variable.values))).itemsize,
        "json" if variable.values.dtype == object else "numbers",
        tuple(sorted(map(int, variable.declared_missing))),
    )


class _Refusal(UserError):
    """The file may be sound, but this program will not open it."""


def _load(file: Any, path: Path, progress: Progress) -> Project:
    try:
        with zipfile.ZipFile(file) as archive:
            manifest = _manifest(archive, path.name)
            dataset = _dataset(archive, "", manifest.data, progress)
            if made := manifest.combination:
                first, *others = (_dataset(archive, _folder(at), data, progress) for at, data in enumerate(made.parts))
                parts = Parts(first, tuple(others[: len(made.appended)]), tuple(others[len(made.appended) :]))
                dataset = as_combined(dataset, parts, made.account)
    except _Refusal:
        raise
    except (
        *(UserError, zipfile.BadZipFile, zlib.error, OSError, EOFError),
        *(LookupError, ValueError, TypeError, RuntimeError),
    ) as error:
        raise UserError(
            tr(
                "{name} is damaged, or is not an MCA Desk project. Open a backup, or copy the file again.",
                name=path.name,
            )
        ) from error
    analyses = tuple(
        replace(each, recipe=with_data_resolved(each.recipe, path, manifest.data_trails.get(str(position), "")))
        for position, each in enumerate(manifest.analyses)
    )
    return Project(
        dataset, analyses, manifest.current, manifest.figures, style=manifest.style, language=manifest.language
    )


def _manifest(archive: zipfile.ZipFile, file: str) -> _Manifest:
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
        size = MAX_UNPACKED_BYTES // 2**30
        raise _Refusal(tr("{file} unpacks to more than {size} GB, which is the limit.", file=file, size=size))
    plain = json.loads(archive.read(MANIFEST))
    if not isinstance(plain, Mapping) or plain["format"] != FORMAT:
        raise ValueError("not a project")
    if plain["version"] > VERSION:
        raise _Refusal(
            tr("{file} was saved by a newer version of MCA Desk. Install the latest version to open it.", file=file)
        )
    manifest = from_plain_with_figures(_Manifest, migrated(dict(plain)))
    made = manifest.combination
    for data in (manifest.data, *(made.parts if made else ())):
        _check_columns(data, file)
    files = (len(made.appended), len(made.joined)) if made else (0, 0)
    if manifest.current >= len(manifest.analyses) or {files} != {
        (len(each.recipe.append), len(each.recipe.join)) for each in manifest.analyses
    }:
        raise ValueError("inconsistent manifest")
    analyses = {analysis.name for analysis in manifest.analyses}
    if not all(f.panels and {panel.analysis for panel in f.panels} <= analyses for f in manifest.figures):
        raise ValueError("a figure of no analysis")
    return manifest


def _check_columns(data: _Data, file: str) -> None:
    names = [column.name for column in data.columns]
    if len(names) > MAX_COLUMNS or len(names) * data.rows > MAX_CELLS:
        message = marked("{file} holds more than {columns:,} columns or {cells:,} cells, which is the limit.")
        raise _Refusal(tr(message, file=file, columns=MAX_COLUMNS, cells=MAX_CELLS))
    if not {data.weight, data.row_label} - {None} <= set(names) or not 0 < len(names) == len(set(names)):
        raise ValueError("inconsistent columns")


def _dataset(archive: zipfile.ZipFile, folder: str, data: _Data, progress: Progress) -> Dataset:
    columns = enumerate(stages(data.columns, progress))
    variables = [_variable(archive, folder, index, column, data.rows) for index, (column, _) in columns]
    return Dataset(tuple(variables), data.rows, data.source, data.weight, data.row_label, data.notes, data.settings)


def _variable(archive: zipfile.ZipFile, folder: str, index: int, column: _Column, rows: int) -> Variable:
    codes = np.frombuffer(archive.read(f"{folder}codes/{index}"), f"<i{column.code_bytes}")
    if column.values == "numbers":
        values = np.frombuffer(archive.read(f"{folder}values/{index}"), "<f8")
    else:
        values = np.array(_list_of(archive, f"{folder}values/{index}.json", (str, float)), dtype=object)
    labels = tuple(_list_of(archive, f"{folder}labels/{index}.json", (str,)))
    sound = (
        len(codes) == rows
        and GAP <= codes.min() <= codes.max() < len(values)
        and len(labels) in (0, len(values))
        and all(0 <= position < len(values) for position in column.declared_missing)
    )
    if not sound:
        raise ValueError("inconsistent column")
    codes = codes.astype(code_type(len(values)), copy=False)
    missing, unchosen = frozenset(column.declared_missing), _unchosen(archive, f"{folder}unchosen/{index}.json")
    return Variable(column.name, codes, values, column.kind, column.label, labels, missing, unchosen)


def _unchosen(archive: zipfile.ZipFile, name: str) -> tuple[Unchosen, ...]:
    if name not in archive.NameToInfo:
        return ()
    codes = tuple(Unchosen(*entry) for entry in _list_of(archive, name, (list,)))
    if not {tuple(map(type, code)) for code in codes} <= {(float, str, bool), (str, str, bool)}:
        raise ValueError(name)
    return codes


def _list_of(archive: zipfile.ZipFile, name: str, kinds: tuple[type, ...]) -> list:
    items = json.loads(archive.read(name), parse_int=float)
    if not isinstance(items, list) or not all(isinstance(item, kinds) for item in items):
        raise ValueError(name)
    return items
