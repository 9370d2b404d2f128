"""Bringing the manifest of an older project up to the present format, with the same numbers."""

from typing import Any

VERSION = 2


def migrated(manifest: dict[str, Any]) -> dict[str, Any]:
    """`manifest` is plain JSON with a `version` and `analyses`."""
    if manifest["version"] == 1:
        manifest = manifest | {"version": 2, "analyses": [_analysis_of_version_1(a) for a in manifest["analyses"]]}
    return manifest


def _analysis_of_version_1(analysis: dict[str, Any]) -> dict[str, Any]:
    recipe = analysis["recipe"]
    # Version 1 read, clustered and tested every listed axis.
    return analysis | {"recipe": recipe | {"interpreted": recipe["axes"]}}
