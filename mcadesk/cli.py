"""The commands. Each imports what it needs, so that the window starts quickly."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mcadesk import __version__
from mcadesk.errors import UserError, unknown
from mcadesk.messages import ENGLISH, languages, marked, speaking, tr

if TYPE_CHECKING:
    from mcadesk.project.project import Project
    from mcadesk.study.results import Results

COMMANDS = ("describe", "run", "figure")
PRINTED_AXES = 10
QT_LIBRARIES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"
)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    # The matrices are small, and BLAS threads only slow them down. This counts only before numpy is loaded.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if arguments and arguments[0] in COMMANDS:
        options = _command_parser().parse_args(arguments)
        return report(lambda: options.command(options))
    return report(lambda: _window(_window_parser().parse_args(arguments)))


def report(work: Callable[[], int | None]) -> int:
    """The exit code of the work. A fault that the user can put right becomes one plain message."""
    try:
        return work() or 0
    except UserError as error:
        message = str(error)
    except MemoryError:
        message = tr("There is not enough memory. Close other programs, or use fewer variables or rows.")
    except ImportError as error:
        if sys.platform != "linux" or "cannot open shared object" not in str(error):
            raise
        message = tr(
            "A system library is missing ({error}). On Debian or Ubuntu: sudo apt install {packages}",
            error=error,
            packages=QT_LIBRARIES,
        )
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 0
    print(f"mcadesk: {message}", file=sys.stderr)
    return 1


def _window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "mcadesk",
        description="Multiple correspondence analysis and geometric data analysis.",
        epilog="Commands that need no display: mcadesk describe | run | figure. Add --help to any of them.",
    )
    parser.add_argument("file", nargs="?", type=Path, help="data, a recipe (.toml) or a project (.mcadesk)")
    parser.add_argument("--version", action="version", version=f"MCA Desk {__version__}")
    parser.add_argument("--self-test", action="store_true", help="check that this installation works, and exit")
    return parser


def _command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("mcadesk")
    commands = parser.add_subparsers(required=True)

    describe = commands.add_parser("describe", description="Show how a data file is read.")
    describe.add_argument("file", type=Path)
    describe.add_argument("--json", action="store_true")
    describe.set_defaults(command=_describe)

    run = commands.add_parser("run", description="Analyse, and print a summary, the eigenvalues and the checks.")
    run.add_argument("--out", type=Path, action="append", default=[], help=".xlsx, .docx, .R, .mcadesk or a folder")
    run.add_argument("--individuals", action="store_true", help="put respondents' rows in the workbook or report")
    run.set_defaults(command=_run)

    figure = commands.add_parser("figure", description="Draw one figure, and print its caption.")
    for command in (run, figure):
        command.add_argument("file", type=Path, help="data, a recipe (.toml) or a project (.mcadesk)")
        command.add_argument("--analysis", metavar="NAME", help="which of a project's analyses")
        command.add_argument("--language", choices=languages(), help="of the output (default: the project's, or en)")
    figure.add_argument("view", help="the name of a figure or plate, or a kind: categories, individuals, ...")
    figure.add_argument("--out", type=Path, required=True, help=".pdf, .svg, .png or .tif")
    figure.add_argument("--width", type=float, metavar="MM")
    figure.add_argument("--axes", type=int, nargs=2, metavar=("A", "B"))
    figure.add_argument("--labels", choices=["all"], help="show and label every category")
    figure.add_argument("--dpi", type=int, default=600, help="for .png and .tif (default 600)")
    figure.set_defaults(command=_figure)
    return parser


def _window(options: argparse.Namespace) -> int:
    from mcadesk.gui.application import run_window

    return run_window(options.file, options.self_test)


def _describe(options: argparse.Namespace) -> None:
    from mcadesk.data.description import describe, describe_text
    from mcadesk.project.opening import open_project

    dataset = open_project(options.file).dataset
    print(json.dumps(describe(dataset), ensure_ascii=False, indent=1) if options.json else describe_text(dataset))


def _analysed(options: argparse.Namespace) -> "tuple[Project, Results]":
    from dataclasses import replace

    from mcadesk.project.opening import open_project

    with speaking(options.language or ENGLISH):
        project = open_project(options.file)
    project = replace(project, language=options.language or project.language)
    if options.analysis:
        names = [analysis.name for analysis in project.analyses]
        if options.analysis not in names:
            raise unknown(
                marked("There is no analysis “{name}” in {file}."), options.analysis, names, file=options.file.name
            )
        project = project.showing(options.analysis)
    try:
        return project, project.results()
    except UserError as error:
        raise UserError(tr("{file}: {error}", file=options.file.name, error=error)) from error


def _run(options: argparse.Namespace) -> None:
    from mcadesk.export.outputs import write_output
    from mcadesk.export.summary import summary_text

    project, results = _analysed(options)
    notes = [write_output(project, results, path, options.individuals) for path in options.out]
    print(summary_text(results, PRINTED_AXES, project.proposed))
    for path, told in zip(options.out, notes, strict=True):
        print(tr("Written: {path}", path=path), *told, sep="\n")


def _figure(options: argparse.Namespace) -> None:
    from mcadesk.export.figures import export_figure, with_overrides
    from mcadesk.figures.titles import figure_called

    project, results = _analysed(options)
    axes = tuple(options.axes) if options.axes else None
    figure = with_overrides(figure_called(project, options.view), options.width, axes, options.labels == "all")
    print(export_figure(results, figure, options.out, options.dpi, project=project).caption)
