"""Updates and compiles the catalogues: `python packaging/translations.py [NEW_LANGUAGE]`."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "resources" / "translations"
KEYWORDS = {"tr": None, "marked": None, "keyed": None, "trn": (1, 2)}


def template() -> Catalog:
    """Every message of the source, with the files that use it."""
    catalogue = Catalog()
    for file, _, message, _, _ in extract_from_dir(ROOT / "mcadesk", keywords=KEYWORDS):
        catalogue.add(message, locations=[(file, 0)])
    return catalogue


def read(code: str) -> Catalog:
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, code)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(buffer := io.BytesIO(), catalogue)
    return buffer.getvalue()


def write(catalogue: Catalog) -> None:
    path = FOLDER / f"{catalogue.locale_identifier}.po"
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, sort_by_file=True, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(path.stem)))


def fields(text: str) -> set[tuple[str, str | None]]:
    return {(name, specification) for _, name, specification, _ in Formatter().parse(text) if name is not None}


def faults(source: Catalog, catalogue: Catalog) -> Iterator[str]:
    """The messages that lack a translation, or whose translation has other fields."""
    for message in filter(lambda message: message.id, source):
        found = catalogue.get(message.id)
        if found is None or found.fuzzy or not all(_forms(found.string)):
            yield f"not translated: {_forms(message.id)[0]}"
        elif not _has_its_fields(found):
            yield f"wrong fields: {_forms(message.id)[0]}"


def _has_its_fields(message: Message) -> bool:
    """A form may drop a field that one of the English forms does without, as in “one row”."""
    wanted = [fields(form) for form in _forms(message.id)]
    needed, allowed = set.intersection(*wanted), set.union(*wanted)
    return all(needed <= fields(form) <= allowed for form in _forms(message.string))


def _forms(text: object) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (str(text or ""),)


if __name__ == "__main__":
    source = template()
    new = [Catalog(code, project="MCA Desk", fuzzy=False) for code in sys.argv[1:]]
    for catalogue in [*new, *(read(path.stem) for path in sorted(FOLDER.glob("*.po")))]:
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue)
        print(f"{catalogue.locale_identifier}: {len(source):,} messages", *faults(source, catalogue), sep="\n  ")
