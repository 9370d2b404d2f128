"""A copy of unsaved work. The data are written once, so that keeping up with each edit costs next to nothing."""

import json
import uuid
import weakref
from dataclasses import dataclass
from pathlib import Path

from mcadesk.data.dataset import Dataset
from mcadesk.errors import UserError
from mcadesk.files import remove, replacing
from mcadesk.messages import ENGLISH, tr
from mcadesk.progress import Progress, silent
from mcadesk.project.figures.figure import Figure
from mcadesk.project.figures.figure_tables import from_plain_with_figures
from mcadesk.project.figures.style import DEFAULT_STYLE, FigureStyle
from mcadesk.project.file import SUFFIX, load_project, save_project
from mcadesk.project.migration import VERSION, migrated
from mcadesk.project.project import Analysis, Project
from mcadesk.study.recipe.schema import FilePath, to_plain

STATE = "state.json"


@dataclass(frozen=True)
class _State:
    name: str
    data_file: str
    project_path: FilePath
    analyses: tuple[Analysis, ...]
    current: int
    figures: tuple[Figure, ...]
    version: int = VERSION
    fingerprint: str = ""
    """Of the project file that the work started from."""
    style: FigureStyle = DEFAULT_STYLE
    language: str = ENGLISH


class RecoveryCopy:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._written: weakref.WeakSet[Dataset] = weakref.WeakSet()
        """The data in `_data_file`. They must not outlive their project for this."""
        self._data_file = ""

    def write(
        self, project: Project, project_path: Path | None, fingerprint: str = "", progress: Progress = silent
    ) -> None:
        """New data go to a new file, and the state points at it last, so the copy is whole at every moment."""
        if project.dataset not in self._written:
            data_file = f"{uuid.uuid4().hex}{SUFFIX}"
            save_project(project, self.folder / data_file, progress)
            self._written, self._data_file = weakref.WeakSet([project.dataset]), data_file
        state = _State(
            project_path.name if project_path else project.dataset.source,
            self._data_file,
            str(project_path or ""),
            project.analyses,
            project.current,
            project.figures,
            fingerprint=fingerprint,
            style=project.style,
            language=project.language,
        )
        with replacing(self.folder / STATE) as draft:
            draft.write_text(json.dumps(to_plain(state, defaults=True)), "utf-8")
        for earlier in self.folder.glob(f"*{SUFFIX}"):
            if earlier.name != self._data_file:
                remove(earlier)

    def withdraw(self) -> None:
        """There is no unsaved work just now."""
        remove(self.folder / STATE)


def name_of(folder: Path) -> str:
    """Of the project, or else of its data."""
    try:
        return _state(folder).name
    except UserError:
        return tr("a project")


def recover(folder: Path, progress: Progress = silent) -> tuple[Project, Path | None, str]:
    """The work, the file that it belongs to if it had one, and the fingerprint that the file had then."""
    state = _state(folder)
    project = Project(
        load_project(folder / state.data_file, progress).dataset,
        state.analyses,
        state.current,
        state.figures,
        style=state.style,
        language=state.language,
    )
    return project, Path(state.project_path) if state.project_path else None, state.fingerprint


def _state(folder: Path) -> _State:
    try:
        return from_plain_with_figures(
            _State, migrated({"version": 1} | json.loads((folder / STATE).read_text("utf-8")))
        )
    except (OSError, ValueError, LookupError, TypeError, UserError) as error:
        raise UserError(tr("The recovery copy is damaged. Open the project as it was last saved.")) from error
