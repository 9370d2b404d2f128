"""Refusing tables that are too large."""

from mcadesk import limits
from mcadesk.errors import UserError
from mcadesk.messages import marked, tr


def check_size(rows: int, columns: int) -> None:
    for count, most, message in (
        (columns, limits.MAX_COLUMNS, marked("It has more than {most:,} columns, which is the limit.")),
        (rows, limits.MAX_ROWS, marked("It has more than {most:,} rows, which is the limit.")),
        (rows * columns, limits.MAX_CELLS, marked("It has more than {most:,} cells, which is the limit.")),
    ):
        if count > most:
            raise UserError(" ".join([tr(message, most=most), tr("Save a part of it and open that.")]))


def check_extent(height: int, width: int, earlier_cells: int = 0) -> None:
    if earlier_cells + height * width > limits.MAX_SHEET_CELLS:
        raise UserError(
            tr(
                "A sheet spans {height:,} rows and {width:,} columns, beyond the limit of {max_sheet_cells:,} cells. "
                "Delete stray cells far from the table, or save the sheet as CSV.",
                height=height,
                width=width,
                max_sheet_cells=limits.MAX_SHEET_CELLS,
            )
        )


def check_bytes(size: int) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        most = limits.MAX_UNPACKED_BYTES / 2**30
        raise UserError(
            tr(
                "It holds more than {most:g} GB of data, which is the limit. Save a part of it and open that.",
                most=most,
            )
        )
