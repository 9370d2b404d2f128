"""The recipe: its keys, and how they are read and written."""
