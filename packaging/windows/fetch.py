"""Unpacks conda-forge packages for Windows into a folder, with each one's licence texts in `licences`."""

import argparse
import asyncio
import shutil
import tempfile
from pathlib import Path

from rattler import PrefixRecord, Subdir, install, solve


async def fetch(package: str, folder: Path, alone: bool) -> None:
    records = await solve(["conda-forge"], [package], platforms=["win-64", "noarch"])
    if alone:
        records = [record for record in records if record.name.normalized == package.partition("=")[0]]
    with tempfile.TemporaryDirectory() as unpacked:
        await install(records, folder, cache_dir=Path(unpacked), platform=Subdir("win-64"), show_progress=False)
        for record in folder.glob("conda-meta/*.json"):
            texts = Path(PrefixRecord.from_path(record).extracted_package_dir, "info", "licenses")
            if texts.is_dir():
                shutil.copytree(texts, folder / "licences" / record.stem)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", help="name=version")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--alone", action="store_true", help="leave out what the package depends on")
    asyncio.run(fetch(**vars(parser.parse_args())))
