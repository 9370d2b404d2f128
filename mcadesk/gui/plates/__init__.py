"""Plates in the window: their picture and their tools."""
