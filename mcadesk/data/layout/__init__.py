"""Finding the table among the cells of a text or a sheet, and what its columns hold."""
