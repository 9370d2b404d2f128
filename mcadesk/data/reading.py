"""Moved to `mcadesk.data.readers`."""

from mcadesk.data.readers.reading import read_dataset as read_dataset
from mcadesk.data.readers.registry import DATA_SUFFIXES as DATA_SUFFIXES
