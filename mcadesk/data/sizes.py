"""Refusing tables that are too large."""

from mcadesk import limits
from mcadesk.errors import UserError


def check_size(rows: int, columns: int) -> None:
    for count, most, what in (
        (columns, limits.MAX_COLUMNS, "columns"),
        (rows, limits.MAX_ROWS, "rows"),
        (rows * columns, limits.MAX_CELLS, "cells"),
    ):
        if count > most:
            raise UserError(f"It has more than {most:,} {what}, which is the limit. Save a part of it and open that.")


def check_extent(height: int, width: int, earlier_cells: int = 0) -> None:
    if earlier_cells + height * width > limits.MAX_SHEET_CELLS:
        raise UserError(
            f"A sheet spans {height:,} rows and {width:,} columns, beyond the limit of {limits.MAX_SHEET_CELLS:,} "
            "cells. Delete stray cells far from the table, or save the sheet as CSV."
        )


def check_bytes(size: int) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        most = limits.MAX_UNPACKED_BYTES / 2**30
        raise UserError(f"It holds more than {most:g} GB of data, which is the limit. Save a part of it and open that.")
