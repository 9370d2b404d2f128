"""How to read a file. These options are the `[import]` table of a recipe."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from mcadesk.data.dataset import Kind


@dataclass(frozen=True)
class ImportOptions:
    """How to read a file. An option that is None is guessed from the file."""

    layout: Literal["cases", "contingency"] = "cases"
    sheet: str | None = None
    header_row: int | None = None
    """Counted from 1, as the spreadsheet or editor shows it; 0 when there is no header."""
    separator: str | None = None
    decimal: Literal[".", ","] | None = None
    encoding: str | None = None
    columns: tuple[str, ...] | None = None
    row_label: str | None = None
    missing_codes: tuple[str, ...] = ()
    """Values or labels that mean non-response in every variable."""
    missing_by_variable: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    label_row: bool | None = None
    """Whether the row under the names holds the wording of the questions."""
    keep_footer: bool = False
    """Read totals and footnotes under the table as cases."""
    fill_merged: bool = True
    """Give every cell of a merged block the block's value."""


AUTOMATIC = ImportOptions()
