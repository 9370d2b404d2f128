"""Edits of a recipe, and what must follow from them."""
