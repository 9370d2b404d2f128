"""A table as the screen shows it: short names, and rows under their headings and questions. No Qt here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mcadesk.core.arrays import Ints
from mcadesk.gui.tables.arrangement import Arrangement, arranged, sections_of, shown_section
from mcadesk.gui.tables.measures import ALL, columns_for, measures_of
from mcadesk.messages import marked, speaking, spoken, tr
from mcadesk.study.labels import answer_label
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.tables.table import Column, Table

NAME_KEYS = ("variable", "against_variable", "rows", "columns")
"""Of the text columns that hold names of variables."""
MOST_ROWS_SEARCHED = 100
"""In a table up to this long, a column with nothing in it is not shown."""
VARIABLE_GROUPS = {"active": marked("Active variables"), "supplementary": marked("Supplementary variables")}
ROW_GROUPS = {"active": marked("Active individuals"), "supplementary": marked("Supplementary individuals")}


@dataclass(frozen=True, eq=False)
class Names(Column):
    """Short names of variables."""

    variables: NDArray[Any] = field(kw_only=True)
    wordings: Mapping[str, str] = field(kw_only=True)
    """For each variable, its wording and its name in the file."""

    def wording(self, row: int) -> str:
        return self.wordings[self.variables[row]]


class Band(NamedTuple):
    """A title across the table, over the lines from its own up to `end`."""

    title: str
    end: int
    is_question: bool = False


@dataclass(frozen=True, eq=False)
class Outline:
    table: Table
    order: Ints
    """The row of the table on each line of the screen."""
    measure: str = ALL
    chosen: tuple[Column, ...] = ()
    """The columns on show, including those that are told by the bands or within the names."""
    bands: Mapping[int, list[Band]] = field(default_factory=dict)
    """By the line that they stand over."""
    names: Names | None = None
    categories: Column | None = None
    """If there are both, this column also names the variable."""
    roles: Column | None = None
    """If the bands and the names tell the roles, in place of a column."""
    under_questions: bool = False
    section: str = ""
    headings: Column | None = None
    """If the bands tell the headings, in place of a column."""

    @property
    def columns(self) -> list[Column]:
        """Those that are drawn as columns."""
        told = [
            self.roles,
            self.headings,
            self.names if self.categories else None,
            self.table.columns[0] if self.section else None,
        ]
        return [column for column in self.chosen if column not in told]

    def full_text(self, column: Column, row: int) -> str:
        """What a cell says when read alone."""
        if column is self.categories and self.names and self.names.variables[row]:
            return answer_label(self.names.text(row), self.category(column, row))
        return column.text(row)

    def category(self, column: Column, row: int) -> str:
        passive = self.roles and self.roles.values[row] == "passive"
        with speaking(column.language):
            return tr("{category} · passive", category=column.text(row)) if passive else column.text(row)

    def repeats_question(self, line: int) -> bool:
        if not self.names or not line or line in self.bands:
            return False
        return bool(self.names.variables[self.order[line]] == self.names.variables[self.order[line - 1]])


@spoken
def outlined(table: Table, prepared: Prepared, arrangement: Arrangement) -> Outline:
    table = _with_short_names(table, prepared)
    by_key = {column.key: column for column in table.columns}
    names = found if isinstance(found := by_key.get("variable"), Names) else None
    categories = (by_key.get("category") or by_key.get("from")) if names else None
    roles = by_key.get("role")
    if categories and arrangement.sort_key == categories.key:
        arrangement = replace(arrangement, sort_key="variable")
    order, in_own_order = arranged(table, arrangement), arrangement.sort_key not in by_key
    section = shown_section(table, arrangement)
    bands: dict[int, list[Band]] = {}
    in_one_run = in_own_order and bool(section or not sections_of(table))
    headings = by_key.get("heading") if names and in_one_run and "heading" in _keys(table) else None
    if headings:
        bands = {start: [Band(headings.text(order[start]), end)] for start, end in _runs(headings.values[order])}
    elif in_own_order and (groups := _groups(table, prepared, names, roles)):
        codes, titles = groups
        order = order[np.argsort(codes[order], kind="stable")]
        bands = {start: [Band(titles[codes[order[start]]], end)] for start, end in _runs(codes[order])}
    under_questions = False
    if names and categories and in_one_run:
        runs = [(start, end) for start, end in _runs(names.variables[order]) if names.variables[order[start]]]
        under_questions = len(runs) == len(set(names.variables[order]) - {""}) < len(order)
        for start, end in runs if under_questions else ():
            bands.setdefault(start, []).append(Band(_in_full(prepared, names.variables[order[start]]), end, True))
    choices = measures_of(table)
    measure = arrangement.measure if arrangement.measure in choices else next(iter(choices), ALL)
    chosen = tuple(column for column in columns_for(table, measure) if not _is_blank(column))
    told_roles = roles if names else None
    return Outline(
        table, order, measure, chosen, bands, names, categories, told_roles, under_questions, section, headings
    )


def _keys(table: Table) -> list[str]:
    """Of the columns before the variable's."""
    return list(takewhile(lambda key: key != "variable", (column.key for column in table.columns)))


def _in_full(prepared: Prepared, name: str) -> str:
    """A band has room for the words that a short name cuts out."""
    title = prepared.title(name)
    return (prepared.wording(name) or name) if "…" in title else title


def _with_short_names(table: Table, prepared: Prepared) -> Table:
    """The column of wordings that follows the variables goes to their tooltips."""
    spare = [after for column, after in pairwise(table.columns) if (column.key, after.key) == ("variable", "label")]
    columns = [
        _short_names(column, prepared) if column.key in NAME_KEYS and column.decimals is None else column
        for column in table.columns
        if column not in spare
    ]
    keys = sum(column not in spare for column in table.columns[: table.key_columns])
    return replace(table, columns=columns, key_columns=keys)


def _short_names(column: Column, prepared: Prepared) -> Names:
    titles, wordings = {}, {}
    for name in set(column.values):
        titles[name] = prepared.title(name)
        label = prepared.dataset[name].label if name in prepared.dataset else ""
        in_file = tr("In the file: {name}", name=name) if name in prepared.dataset and name != titles[name] else ""
        wordings[name] = "\n".join(filter(None, [label if label != titles[name] else "", in_file]))
    shown = np.array([titles[name] for name in column.values], dtype=object)
    return Names(column.key, column.heading, shown, tip=column.tip, variables=column.values, wordings=wordings)


def _groups(
    table: Table, prepared: Prepared, names: Names | None, roles: Column | None
) -> tuple[Ints, list[str]] | None:
    """Each row's group, and the groups' titles. A table that ranks its rows, or mirrors its columns, has none."""
    if roles and table.individuals is not None:
        return (roles.values != "active") * 1, [tr(title) for title in ROW_GROUPS.values()]
    if names is None or names is not table.columns[0] or not (roles or any(column.axis for column in table.columns)):
        return None
    recipe, group_of = prepared.recipe, {}
    for name in dict.fromkeys(names.variables):
        battery = recipe.codebook.battery_of(name)
        group_of[name] = (recipe.role(name) or "", recipe.heading(name) or (battery.name if battery else ""))
    found = list(dict.fromkeys(group_of.values()))
    if len(found) < 2 and not any(heading for _, heading in found):
        return None
    role_order = [role for role, _ in found]
    found.sort(key=lambda group: (role_order.index(group[0]), not group[1]))
    headed = {role for role, heading in found if heading}
    titles = [_group_title(role, heading or (tr("Others") if role in headed else "")) for role, heading in found]
    code_of = {name: found.index(group) for name, group in group_of.items()}
    return np.array([code_of[name] for name in names.variables], dtype=int), titles


def _group_title(role: str, heading: str) -> str:
    return " · ".join(filter(None, [tr(VARIABLE_GROUPS[role]) if role in VARIABLE_GROUPS else "", heading]))


def _runs(values: NDArray[Any]) -> list[tuple[int, int]]:
    changes = (np.flatnonzero(values[1:] != values[:-1]) + 1).tolist()
    return list(pairwise([0, *changes, len(values)])) if len(values) else []


def _is_blank(column: Column) -> bool:
    return 0 < len(column.values) <= MOST_ROWS_SEARCHED and not any(map(column.text, range(len(column.values))))
