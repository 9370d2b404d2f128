"""Appending files, and adding variables from another file by a key."""
