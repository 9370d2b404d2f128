"""Adding new variables to a stored codebook."""

from collections.abc import Collection
from dataclasses import replace

from mcadesk.codebook.entries import Codebook
from mcadesk.data.spelling import free_name


def extended_codebook(stored: Codebook, proposed: Codebook, added: Collection[str]) -> Codebook:
    """The stored codebook, with what is proposed for those of the added variables that it does not know."""
    new = {name for name in added if name not in stored.variables and not stored.battery_of(name)}
    taken = {entry.short for entry in stored.variables.values()}
    entries = {n: replace(e, short="") if e.short in taken else e for n, e in proposed.variables.items() if n in new}
    batteries = {battery.name: battery for battery in stored.batteries}
    for battery in proposed.batteries:
        members = tuple(name for name in battery.variables if name in new)
        home = next(filter(None, map(stored.battery_of, battery.variables)), None)
        # One more box would change who counts as asked, and so the answers to the boxes that are already there.
        if home and not home.ticks:
            batteries[home.name] = replace(home, variables=(*batteries[home.name].variables, *members))
        elif len(members) > 1 or (members and battery.ticks):
            name = free_name(battery.name, list(batteries))
            batteries[name] = replace(battery, name=name, variables=members)
    return Codebook({**stored.variables, **entries}, tuple(batteries.values()))
