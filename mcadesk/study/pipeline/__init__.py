"""The cached steps from a dataset and a recipe to the rows and the active table that a method fits."""
