"""Dialogs that edit the recipe, and the small parts that they share with the panels."""
