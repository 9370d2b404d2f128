"""What holds for every export: a failure changes nothing, and the source is never replaced."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from mcadesk import files
from mcadesk.errors import UserError
from mcadesk.export import side_files
from mcadesk.export.cases.writing import SUFFIXES, export_data
from mcadesk.export.folder import export_folder
from mcadesk.export.r_script import export_r_script
from mcadesk.export.report.writing import export_report
from mcadesk.export.workbook import export_workbook
from mcadesk.progress import Cancelled, silent
from mcadesk.tables.registry import TABLES
from tests.export.analyses import SURVEY, opinions

ROWS = [TABLES["individuals"]]
EXPORTS = {
    "tables.xlsx": lambda results, path, progress: export_workbook(results, ROWS, path, progress),
    "report.docx": lambda results, path, progress: export_report(results, [], [], path, progress),
    "script.R": export_r_script,
    "individuals.csv": lambda results, path, progress: export_folder(results, ROWS, path.parent, progress),
    **{f"data{suffix}": export_data for suffix in SUFFIXES},
}
pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")


@pytest.fixture(params=EXPORTS)
def earlier(request, tmp_path, monkeypatch):
    """A file to be replaced, in the only folder that temporary files can go to."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    path = tmp_path / request.param
    monkeypatch.setattr(files, "LOCK_WAITS", (0,))
    path.write_bytes(b"earlier")
    side_files.record(path)
    return path


def folder_of(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir() if each.name != side_files.LIST_NAME}


def test_cancelling_at_any_point_leaves_only_the_earlier_file(earlier, tmp_path_factory):
    results, shares = opinions(), []
    for _ in range(2):  # The first time, it also computes what the others will find cached.
        shares.clear()
        EXPORTS[earlier.name](results, tmp_path_factory.mktemp("whole") / earlier.name, shares.append)
    assert all(0 <= share <= 1 for share in shares)
    for stop in {0, len(shares) // 2, len(shares) - 1}:
        reports = iter(range(len(shares)))

        def progress(share, reports=reports, stop=stop):
            if next(reports) == stop:
                raise Cancelled

        with pytest.raises(Cancelled):
            EXPORTS[earlier.name](results, earlier, progress)
        assert folder_of(earlier) == {earlier.name: b"earlier"}


def test_a_full_disk_is_named_and_leaves_the_earlier_file(earlier):
    resource, results = pytest.importorskip("resource"), opinions()
    handler, limits = signal.signal(signal.SIGXFSZ, signal.SIG_IGN), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (6000, limits[1]))
    try:
        with pytest.raises(UserError, match="the disk is full"):
            EXPORTS[earlier.name](results, earlier, silent)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert folder_of(earlier) == {earlier.name: b"earlier"}


def lock(monkeypatch, name):
    """As Windows does for a file that another program has open."""
    replace = Path.replace

    def locked(draft, target):
        if target.name == name:
            raise PermissionError(13, "in use")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", locked)


def test_locked_data_leave_the_earlier_script(tmp_path, monkeypatch):
    (tmp_path / "a.R").write_bytes(b"earlier")
    lock(monkeypatch, "a_data.csv")
    with pytest.raises(UserError, match=r"a_data\.csv was not written"):
        export_r_script(opinions(), tmp_path / "a.R")
    assert folder_of(tmp_path / "a.R") == {"a.R": b"earlier"}


def test_a_file_open_elsewhere_is_named_and_left_whole(earlier, monkeypatch):
    lock(monkeypatch, earlier.name)
    with pytest.raises(UserError, match="open in another program"):
        EXPORTS[earlier.name](opinions(), earlier, silent)
    assert folder_of(earlier) == {earlier.name: b"earlier"}


def test_the_source_is_never_replaced_even_under_another_name(earlier):
    os.link(earlier, earlier.with_name("source.csv"))
    with pytest.raises(UserError, match="is the data being analysed"):
        EXPORTS[earlier.name](opinions(data=str(earlier.with_name("source.csv"))), earlier, silent)
    assert earlier.read_bytes() == b"earlier"


def test_a_brief_lock_is_waited_out(earlier, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(13, "in use")]

    def scanned(draft, target):
        if target == earlier and refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", scanned)
    EXPORTS[earlier.name](opinions(), earlier, silent)
    assert not refusals and earlier.read_bytes() != b"earlier"


@pytest.mark.parametrize("analysed", [True, False])
def test_the_data_of_a_script_replace_only_the_data_of_a_script(tmp_path, analysed):
    raw = Path(shutil.copy(SURVEY / "wg93_altered.csv", tmp_path / "survey_data.csv"))
    results, script = opinions(data=str(raw) if analysed else ""), tmp_path / "survey.R"
    for _ in range(2):
        assert "survey_data_2.csv" in export_r_script(results, script)[0]
    assert raw.read_bytes() == (SURVEY / "wg93_altered.csv").read_bytes()
    assert '"survey_data_2.csv"' in script.read_text("utf-8")
    (tmp_path / "survey_data_2.csv").write_text("edited by hand")
    export_r_script(results, script)
    assert folder_of(script)["survey_data_2.csv"] == b"edited by hand" and len(folder_of(script)) == 4


def test_a_folder_of_tables_replaces_only_its_own_unchanged_tables(tmp_path):
    kinds, rows = [TABLES["eigenvalues"], *ROWS], tmp_path / "individuals.csv"
    export_folder(opinions(), kinds, tmp_path)
    first = folder_of(rows)
    export_folder(opinions(weight="weight"), kinds, tmp_path)
    assert all(content != first[name] for name, content in folder_of(rows).items())
    rows.write_text("raw data")
    before = folder_of(rows)
    with pytest.raises(UserError, match=r"Nothing was written.*individuals\.csv"):
        export_folder(opinions(), kinds, tmp_path)
    assert folder_of(rows) == before


def test_the_draft_of_a_killed_process_goes_and_that_of_a_running_one_stays(tmp_path):
    victim = "import os, sys, pathlib, mcadesk.files as f\nwith f.replacing(pathlib.Path(sys.argv[1])): os._exit(9)"
    with files.replacing(tmp_path / "running.csv") as running:
        subprocess.run([sys.executable, "-c", victim, tmp_path / "killed.mcadesk"], cwd=Path(__file__).parents[2])
        assert running.exists() and len(list(tmp_path.iterdir())) == 2
        with files.replacing(tmp_path / "next.csv"):
            pass
    assert set(folder_of(running)) == {"running.csv", "next.csv"}
