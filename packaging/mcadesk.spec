# One folder, on every system, so that Qt's libraries can be replaced as the LGPL requires.
import os
import sys
from pathlib import Path

HERE, WORK = Path(SPECPATH), Path(workpath)
ROOT = HERE.parent
sys.path[:0] = [str(HERE), str(ROOT)]

from bundling import contents, icons, identity, licences
from PyInstaller.utils.hooks import collect_data_files

from mcadesk import __version__
from mcadesk.gui.help.credits import LIBRARIES

icons.write_icons(ROOT / "resources" / "icon.svg", WORK)
analysis = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(ROOT)],
    hiddenimports=[
        *contents.own_modules(ROOT),
        *contents.compiled_modules("chardet"),
        *contents.compiled_modules("pyreadstat"),
    ],
    datas=[
        *contents.own_data(ROOT),
        *contents.version_data(LIBRARIES),
        *collect_data_files("chardet"),
        # python-docx reaches its templates through docx/parts/.., so that folder has to exist.
        *collect_data_files("docx", include_py_files=True, includes=["templates/**", "parts/__init__.py"]),
    ],
    excludes=contents.EXCLUDED_MODULES,
)
binaries = [entry for entry in analysis.binaries if contents.is_wanted(entry[0])]
if sys.platform == "linux":
    binaries = contents.without_orphans(binaries)
datas = [entry for entry in analysis.datas if contents.is_wanted(entry[0])]
sources = [Path(source) for _, source, kind in binaries if kind != "SYMLINK"]
for text in licences.gather(ROOT, sources, WORK / "licences"):
    datas.append((str("mcadesk/resources" / text.relative_to(WORK)), str(text), "DATA"))

on_windows = sys.platform == "win32"
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="mcadesk",
    console=sys.platform == "linux",
    upx=False,
    icon=str(WORK / "mcadesk.ico") if on_windows else None,
    version=identity.windows_version() if on_windows else None,
    codesign_identity=os.environ.get("MACOS_SIGNING_IDENTITY") or None,
    # Under the hardened runtime of macOS, ctypes needs executable memory for its callbacks.
    entitlements_file=str(HERE / "macos" / "entitlements.plist") if sys.platform == "darwin" else None,
)
folder = COLLECT(program, binaries, datas, name="mcadesk", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{identity.NAME}.app",
        icon=str(WORK / "mcadesk.icns"),
        bundle_identifier=identity.IDENTIFIER,
        version=__version__,
        info_plist=identity.info_plist(),
    )
