"""The first analysis that a file gets: its preparations, and the roles of its variables."""
