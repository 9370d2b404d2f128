"""Finding the table in a grid of cells, and what its cells hold."""
