"""Writes the notices of code that Qt and python-calamine compile in, since their wheels carry none of them."""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from bundling.licences import NOTICES, compiled_crates

Notice = tuple[str, list[str]]
"""What a component is and whose, with its licence texts."""

QT_PREAMBLE = """Code from other projects inside Qt. Not every system's build of Qt holds all of it.

Portions of this software are copyright © The FreeType Project (https://freetype.org). All rights reserved.
This software is based in part on the work of the Independent JPEG Group."""
CRATES_PREAMBLE = """Rust crates inside python-calamine. Where a crate offers Apache-2.0, it is used under that licence.
So is Rust's standard library, © The Rust Project Contributors."""
UNSHIPPED_QT_MODULES = {"qtnetwork", "qtsql", "qtcmake", "qttestinternals_private"}
APACHE = Path("/usr/share/common-licenses/Apache-2.0")


def qt_notices(source: Path) -> Iterator[Notice]:
    for file in sorted(source.rglob("qt_attribution.json")):
        entries = json.loads(_read(file), strict=False)
        for entry in _listed(entries):
            if entry["QDocModule"] in UNSHIPPED_QT_MODULES or "libs" not in entry.get("QtParts", ["libs"]):
                continue
            own = _listed(entry.get("LicenseFiles") or entry.get("LicenseFile", []))
            texts = [file.parent / name for name in (*_listed(entry.get("CopyrightFile", [])), *own)]
            if not own:
                texts += [source / "LICENSES" / f"{name}.txt" for name in re.split(" OR | AND ", entry["LicenseId"])]
            heading = "\n".join([f"{entry['Name']} ({entry['LicenseId']})", *_listed(entry.get("Copyright", []))])
            yield heading, [_read(text) for text in texts]


def crate_notices(vendored: Path, bills: list[Path]) -> Iterator[Notice]:
    crates = {name: crate for bill in bills for name, crate in compiled_crates(bill).items()}
    for name, (authors, terms) in sorted(crates.items()):
        own = [path for path in sorted((vendored / name).glob("*")) if re.match("(?i)licen[cs]e|copy", path.name)]
        if "Apache-2.0" in terms:
            texts = [APACHE, *(path for path in own if " AND " in terms and "apache" not in path.name.lower())]
        elif not (texts := own):
            raise SystemExit(f"{vendored / name} has no licence text.")
        yield f"crate {name} ({terms})\n{authors}".strip(), [_read(text) for text in texts]


def write(target: Path, preamble: str, notices: Iterable[Notice]) -> None:
    """Components with the same texts share them."""
    headings = defaultdict(list)
    for heading, texts in notices:
        headings["\n\n".join(texts)].append(heading)
    sections = ("\n\n".join([*each, text]) for text, each in headings.items())
    target.write_text(f"\n\n{'=' * 79}\n\n".join([preamble, *sections]) + "\n", encoding="utf-8")


def _listed(value: object) -> list:
    return value if isinstance(value, list) else [value]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip("\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--qt", nargs="+", type=Path, help="the sources of qtbase, qtsvg and qtimageformats")
    parser.add_argument("--crates", type=Path, help="what `cargo vendor` makes of python-calamine's source")
    parser.add_argument("--bills", nargs="+", type=Path, help="the .cyclonedx.json in its wheel for each system")
    given = parser.parse_args()
    if given.qt:
        found = (notice for source in given.qt for notice in qt_notices(source))
        write(NOTICES / "Qt" / "third-parties.txt", QT_PREAMBLE, found)
    if given.crates:
        write(NOTICES / "python-calamine" / "crates.txt", CRATES_PREAMBLE, crate_notices(given.crates, given.bills))
