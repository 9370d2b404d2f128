"""How a file was read, for `mcadesk describe`."""

from itertools import islice
from typing import Any

from mcadesk.data.dataset import Dataset, Variable, value_text
from mcadesk.messages import number_text, tr, trn

MOST_LISTED_CATEGORIES = 200


def describe(dataset: Dataset) -> dict[str, Any]:
    weight = {} if dataset.weight is None else {"weight": dataset.weight}
    return {
        "rows": dataset.rows,
        "columns": len(dataset.variables),
        **weight,
        "variables": {variable.name: _entry(variable) for variable in dataset},
        "notes": list(dataset.notes),
    }


def _entry(variable: Variable) -> dict[str, Any]:
    *counts, gaps = variable.counts.tolist()
    entry: dict[str, Any] = {"label": variable.label} if variable.label else {}
    entry |= {"kind": variable.kind, "missing": gaps}
    if sum(map(bool, counts)) <= MOST_LISTED_CATEGORIES:
        entry["categories"] = {name: count for name, count in zip(variable.categories, counts, strict=True) if count}
    if declared := missing_names(variable):
        entry["declared_missing"] = declared
    return entry


def missing_names(variable: Variable) -> list[str]:
    return [_name(variable, position) for position in sorted(variable.declared_missing) if variable.counts[position]]


def _name(variable: Variable, position: int) -> str:
    return variable.categories[position] if variable.value_labels else value_text(variable.values[position])


def summary(variable: Variable, most: int = 6) -> str:
    """A variable's answers in a line: their range, or the first few."""
    positions = [p for p in variable.counts[:-1].nonzero()[0][: most + 50] if p not in variable.declared_missing]
    if not positions:
        return tr("no answers")
    numbers = variable.value_numbers if variable.kind == "numeric" else None
    if numbers is not None and len(known := numbers[numbers == numbers]):
        return tr("{low} to {high}", low=_rounded(known.min()), high=_rounded(known.max()))
    names = [" ".join(_name(variable, position).split())[:40] for position in islice(positions, most)]
    line = " · ".join(names)
    return (
        tr("{answers} … ({count:,} in all)", answers=line, count=len(variable.values))
        if len(positions) > most
        else line
    )


def _rounded(number: float) -> str:
    return number_text(number, ".0f" if 1e4 <= abs(number) < 1e15 else ".5g")


def describe_text(dataset: Dataset) -> str:
    rows = trn("{count:,} row", "{count:,} rows", dataset.rows)
    columns = trn("{count:,} column", "{count:,} columns", len(dataset.variables))
    lines = [tr("{file}: {rows}, {columns}", file=dataset.source or tr("Data"), rows=rows, columns=columns)]
    if dataset.weight is not None:
        lines.append(tr("Weight: {name}", name=dataset.weight))
    lines.append("")
    width = min(32, max(len(name) for name in dataset.names))
    for variable in dataset:
        details = [f"{variable.label}: {summary(variable)}" if variable.label else summary(variable)]
        if gaps := int(variable.counts[-1]):
            details.append(trn("{count:,} empty cell", "{count:,} empty cells", gaps))
        if declared := missing_names(variable):
            details.append(tr("declared missing: {codes}", codes=", ".join(declared[:10])))
        lines.append(f"{variable.name:<{width}}  {variable.kind:<11}  {'; '.join(details)}")
    if dataset.notes:
        lines += ["", *(tr("Note: {note}", note=note) for note in dataset.notes)]
    return "\n".join(lines)
