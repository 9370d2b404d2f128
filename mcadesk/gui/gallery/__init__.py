"""The gallery from which figures and tables are chosen."""
