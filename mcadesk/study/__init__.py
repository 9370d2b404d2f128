"""From a dataset and a recipe to results."""
