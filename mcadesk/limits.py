"""The sizes past which input is refused, before memory is taken for it."""

MAX_ROWS = 20_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 2_000_000_000
MAX_SHEET_CELLS = 50_000_000
"""A sheet takes 32 bytes for each cell of the rectangle around its values, empty or not."""
MAX_UNPACKED_BYTES = 8 * 2**30
MAX_ACTIVE_CATEGORIES = 3_000
MAX_CATEGORIES = 1_000
"""Of one variable that is used as categorical."""
