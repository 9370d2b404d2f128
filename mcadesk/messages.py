"""Shown text. Each sentence is one whole message with named fields, so that it can be translated."""

from typing import Any


def tr(message: str, /, **fields: Any) -> str:
    """`tr("Axis {axis} has changed.", axis=2)`. Fields take format specifications, as in `str.format`."""
    return message.format(**fields)


def trn(singular: str, plural: str, count: float, /, **fields: Any) -> str:
    """The form for `count`, which is also a field: `trn("{count:,} row", "{count:,} rows", 12)`."""
    return (singular if count == 1 else plural).format(count=count, **fields)


def marked(message: str) -> str:
    """A message in a constant or a table, which is passed to `tr` when it is shown."""
    return message
