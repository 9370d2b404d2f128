"""What goes into a bundle beyond what PyInstaller finds by reading imports, and what stays out."""

import re
import subprocess
from importlib import metadata
from pathlib import Path, PurePath

Data = list[tuple[str, str]]
"""Files, each with the folder of the bundle that it goes in."""

UNUSED_QT = ("Network", "Qml", "Quick", "Sql", "Xml", "Help", "Designer", "UiTools", "PrintSupport", "Concurrent")
# pandas and pyqtgraph mention these, for features that are not used here.
UNUSED_SCIPY = ("stats", "signal", "optimize", "integrate", "interpolate", "ndimage", "fft")
EXCLUDED_MODULES = [
    *(f"scipy.{name}" for name in UNUSED_SCIPY),
    *(f"PySide6.Qt{name}" for name in UNUSED_QT),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter", "lxml.html", "lxml.objectify"),
    *("lxml.isoschematron", "tkinter", "sqlite3", "ssl", "_ssl", "curses", "setuptools", "pkg_resources", "pytest"),
    "readline",  # It is under the GPL.
]
QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(windows|cocoa|xcb|offscreen|wayland)|imageformats/(lib)?q(svg|tiff|jpeg|ico)\.|iconengines/"
    r"|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdg|wayland-(shell-integration/libxdg|decoration)"
)
TRANSLATIONS = Path(__file__).parents[2] / "resources" / "translations"
UNWANTED = re.compile(
    r"opengl32sw|Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglF[Ss]|WlShell)"
    # Part of Windows 10 and later.
    r"|(^|/)(api-ms-win-|ucrtbase\.dll)"
    # On Linux these must be the system's own, to agree with its fonts and graphics drivers.
    r"|^lib(stdc\+\+|gcc_s|fontconfig|freetype|X11|X11-xcb)\.so"
)


def own_modules(root: Path) -> list[str]:
    """All of them, since some are imported by name."""
    paths = (path.relative_to(root).with_suffix("") for path in (root / "mcadesk").rglob("*.py"))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__")


def compiled_modules(distribution: str) -> list[str]:
    """Every module of a package whose imports are hidden in compiled code."""
    files = (file for file in metadata.files(distribution) or [] if file.suffix in (".py", ".so", ".pyd"))
    names = {".".join([*file.parts[:-1], file.name.partition(".")[0]]).removesuffix(".__init__") for file in files}
    return sorted(name for name in names if not name.startswith(".") and not re.search(r"__main__|\.libs\.", name))


def own_data(root: Path) -> Data:
    resources, docs = root / "resources", root / "docs"
    shipped = [path for path in resources.rglob("*") if path.is_file() and path.suffix != ".po"]
    manual = [path for path in docs.rglob("*") if path.is_file() and not path.is_relative_to(docs / "scripts")]
    return [
        *((str(path), ("mcadesk" / path.parent.relative_to(root)).as_posix()) for path in shipped),
        *((str(path), ("mcadesk/resources/manual" / path.parent.relative_to(docs)).as_posix()) for path in manual),
    ]


def version_data(distributions: tuple[str, ...]) -> Data:
    """About reads the libraries' versions from these."""
    files = (file for name in distributions for file in metadata.files(name) or [] if file.name == "METADATA")
    return [(str(file.locate()), file.parent.as_posix()) for file in files]


def is_wanted(destination: str) -> bool:
    name = PurePath(destination).as_posix()
    if name.startswith("PySide6/") and "/plugins/" in name:
        return bool(QT_PLUGINS.search(name))
    if re.match(r"PySide6/(Qt/)?translations/|babel/locale-data/.*\.dat$", name):
        return PurePath(name).name in language_files()
    return not UNWANTED.search(name)


def language_files() -> set[str]:
    """Of Qt's translations and Babel's thousand locales, those of our languages, and those that they inherit from."""
    codes = {name for path in TRANSLATIONS.glob("*.mo") for name in (path.stem, path.stem.partition("_")[0])}
    locales = {"root", "en", "en_001", "en_GB", *codes}
    return {*(f"qtbase_{code}.qm" for code in codes), *(f"{code}.dat" for code in locales)}


def without_orphans(binaries: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """On Linux, drop the system libraries that only a dropped plug-in needed: all of GTK, for one."""
    optional = {name: source for name, source, _ in binaries if re.fullmatch(r"lib(?!python)[^/]+", name)}
    sources = [source for name, source, _ in binaries if name not in optional]
    while sources:
        headers = subprocess.run(["objdump", "-p", *sources], capture_output=True, text=True, check=True).stdout
        sources = [optional.pop(name) for name in re.findall(r"NEEDED\s+(\S+)", headers) if name in optional]
    return [entry for entry in binaries if entry[0] not in optional]
