"""Tables rearranged as a journal prints them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import compress, product, zip_longest

import numpy as np

from mcadesk.messages import tr
from mcadesk.study.interpretation.outline import NO_ANSWER, Outline
from mcadesk.study.labels import shown_name
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results
from mcadesk.tables.interpretation import questions_by_heading
from mcadesk.tables.table import Column, Table, number, text

LEAST_AXES_LISTED = 10
MOST_TRAITS, MOST_OTHER_TRAITS = 8, 4
_CATEGORY_MARK = " †"


class Level(IntEnum):
    """The place of a row in a table whose first column is an outline."""

    HEADING = 0
    VARIABLE = 1
    CATEGORY = 2


@dataclass(frozen=True)
class Printed:
    caption: str
    columns: Sequence[Column]
    note: str = ""
    key_columns: int = 1
    groups: Column | None = None
    """Names the runs of rows that belong together. It is printed once for each run."""
    group_rows: bool = False
    """Whether the names of the groups get rows of their own, however short they are."""
    levels: Sequence[Level] | None = None
    """Of each row, in place of groups."""

    def __len__(self) -> int:
        return len(self.columns[0].values)


def printed(results: Results, caption: str, table: Table) -> Printed:
    """Rearranges any table: a first column with repeats becomes the groups, and wording replaces names."""
    spare = _spare_columns(table) | {column.key for column in table.columns if column.measure == "std_coord"}
    columns = [column for column in table.columns if column.key not in spare]
    keys = sum(column.key not in spare for column in table.columns[: table.key_columns])
    columns[keys:] = [column for column in columns[keys:] if not len(table) or not _is_blank(column)]
    names = [column.key for column in columns]
    if "variable" in names:
        at = names.index("variable")
        titles = [results.prepared.title(name) for name in columns[at].values]
        if names[at + 1 : at + 2] == ["label"]:
            labels = columns.pop(at + 1).values
            keys -= at + 1 < keys
            if at == 0:
                titles = [_worded(name, label) for name, label in zip(columns[at].values, labels, strict=True)]
        columns[at] = text("variable", columns[at].heading, titles)
    first = columns[0]
    if keys > 1 and (first.values[1:] == first.values[:-1]).any():
        groups = text(first.key, first.heading, [first.text(row) for row in range(len(table))])
        return Printed(caption, columns[1:], table.note, keys - 1, groups)
    roles = next((column for column in columns[keys:] if column.key == "role"), None)
    if roles and (roles.values[1:] != roles.values[:-1]).sum() < len(set(roles.values)):
        groups = text("role", "", [roles.text(row).capitalize() for row in range(len(table))])
        return Printed(caption, [c for c in columns if c is not roles], table.note, keys, groups, group_rows=True)
    return Printed(caption, columns, table.note, keys)


def on_first_axes(table: Table, axes: int) -> Table:
    """The table without the columns and the rows of later axes."""
    columns = [column for column in table.columns if column.axis <= axes]
    if columns[0].key == "axis":
        columns = [column.on_rows(table["axis"] <= axes) for column in columns]
    return Table(columns, table.note, table.key_columns)


def frequency_tables(results: Results, table: Table) -> list[Printed]:
    roles, weighted, found = table["role"], results.recipe.has_survey_weights, []
    marked = [
        shown_name(name) + _CATEGORY_MARK * (role == "passive")
        for name, role in zip(table["category"], roles, strict=True)
    ]
    columns = [replace(c, values=np.array(marked, dtype=object)) if c.key == "category" else c for c in table.columns]
    size = results.sample.variance.size if results.sample.counts else results.sample.analysed.sum()
    parts = {
        tr("Frequencies of the active variables"): roles != "supplementary",
        tr("Frequencies of the supplementary variables"): roles == "supplementary",
    }
    for caption, rows in parts.items():
        if rows.any():
            notes = [tr("n = {size:,.0f}.", size=size)]
            notes += [tr("Shares are weighted by “{weight}”.", weight=results.recipe.weight)] if weighted else []
            notes += [tr("† Passive category.")] if "passive" in roles[rows] else []
            note = " ".join(notes)
            part = Table([c.on_rows(rows) for c in columns if c.key != "role"], note, table.key_columns)
            found.append(printed(results, caption, part))
    return found


def eigenvalue_table(results: Results, table: Table) -> Printed:
    rows = np.arange(min(len(table), max(results.axes, LEAST_AXES_LISTED)))
    columns = [column.on_rows(rows) for column in table.columns if column.key != "burt_eigenvalue"]
    listed = tr("The first {listed} of {all} axes.", listed=len(rows), all=len(table)) if len(rows) < len(table) else ""
    return Printed(tr("Eigenvalues and rates of variance"), columns, f"{listed} {table.note}".strip())


def pole_table(outline: Outline, axis: int) -> Printed:
    """The leading answers of an axis, counted from 0, pole facing pole, over the supplementary groups."""
    answers = list(zip_longest(*(side.leading or [tr(NO_ANSWER)] for side in outline.sides), fillvalue=""))
    others = list(zip_longest(*([line.text for line in side.others] for side in outline.sides), fillvalue=""))
    columns = [
        text(key, outline.sides[end].heading, [row[end] for row in (*answers, *others)])
        for end, key in enumerate(("negative", "positive"))
    ]
    note = tr("The categories that contribute more than the average, with their contributions.")
    caption = tr("The two poles of axis {axis}", axis=axis + 1)
    if not others:
        return Printed(caption, columns, note, 0)
    parts = text("part", "", [tr("Active categories")] * len(answers) + [tr("Supplementary variables")] * len(others))
    note += " " + tr("A supplementary variable is shown by its two end groups, or by its correlation with the axis.")
    return Printed(caption, columns, note, 0, parts, group_rows=True)


def contribution_table(results: Results, axis: int) -> Printed:
    """Le Roux and Rouanet's table for one axis, counted from 0, by heading, with its two sides facing each other."""
    points = results.categories
    shares, places = points.contributions[:, axis], points.coordinates[:, axis]
    lines, sums = [], np.zeros(2)
    for heading, question in questions_by_heading(results, axis):
        sides = question.kept[places[question.kept] < 0], question.kept[places[question.kept] >= 0]
        sums += [shares[side].sum() for side in sides]
        deviation = question.deviation.to_variable if question.deviation else np.nan
        own = (results.prepared.title(question.name), question.contribution, deviation)
        for pair in zip_longest(*sides):
            cells = [cell for k in pair for cell in (("", np.nan) if k is None else (points.names[k], shares[k]))]
            lines.append((heading, *own, *cells))
            own = ("", np.nan, np.nan)
    if results.has_individuals:
        lines.append(("", tr("Total"), np.nansum([line[2] for line in lines]), np.nan, "", sums[0], "", sums[1]))
    headings, questions, wholes, deviations, left, left_shares, right, right_shares = zip(*lines, strict=True)
    poles = results.recipe.axis_name(axis + 1)
    negative = tr("Negative side: {name}", name=poles.negative) if poles.negative else tr("Negative side")
    positive = tr("Positive side: {name}", name=poles.positive) if poles.positive else tr("Positive side")
    columns = [
        text("variable", tr("Variable"), questions),
        text("negative", negative, left),
        number("ctr_negative", tr("Ctr (%)"), left_shares, 1),
        text("positive", positive, right),
        number("ctr_positive", tr("Ctr (%)"), right_shares, 1),
    ]
    notes = [tr("Categories whose contribution (Ctr) to the axis is above the average.")]
    if results.has_individuals:
        columns += [
            number("whole", tr("Whole variable (%)"), wholes, 1),
            number("deviation", tr("Deviation (%)"), deviations, 1),
        ]
        notes.append(tr("The deviation is the share of the variable's contribution due to the opposition shown."))
    groups = text("heading", "", headings) if any(headings) else None
    return Printed(tr("Contributions to axis {axis}", axis=axis + 1), columns, " ".join(notes), 1, groups, True)


def non_responses(results: Results) -> set[CategoryKey]:
    """Those that are not active."""
    categories = results.categories
    return set(compress(categories.keys, categories.non_response & ~categories.active))


def strongest_traits(results: Results, table: Table) -> Table:
    """Keeps the largest test values of each cluster, since the whole description can run to many pages."""
    clusters, strength = table.columns[0].values, np.nan_to_num(np.abs(table["test_value"]))
    kept, gaps = np.zeros(len(table), dtype=bool), non_responses(results)
    answered = np.array([key not in gaps for key in zip(table["variable"], table["category"], strict=True)], dtype=bool)
    active = np.isin(table["variable"], results.recipe.all_active)
    for cluster, (of_role, most) in product(set(clusters), ((active, MOST_TRAITS), (~active, MOST_OTHER_TRAITS))):
        rows = np.flatnonzero((clusters == cluster) & answered & of_role)
        kept[rows[np.argsort(-strength[rows], kind="stable")[:most]]] = True
    cut = tr(
        "For each cluster, the {active} active and {others} supplementary answers with the largest test values; the "
        "workbook has them all.",
        active=MOST_TRAITS,
        others=MOST_OTHER_TRAITS,
    )
    note = table.note if kept.all() else f"{table.note} {cut}"
    return Table([column.on_rows(kept) for column in table.columns], note, table.key_columns)


def condensed(table: Printed) -> Printed:
    """A narrower table: groups get rows of their own, and constant columns move to the note."""
    # In a table of one row every column is constant, and only the wordy ones after its name can go.
    candidates = (
        table.columns[1:] if len(table) > 1 else [c for c in table.columns[table.key_columns :] if c.decimals is None]
    )
    constant = [column for column in candidates if column.strong is None and len(set(column.values.tolist())) == 1]
    said = [tr("{heading}: {value}.", heading=column.heading, value=column.text(0)) for column in constant]
    keys = sum(column not in constant for column in table.columns[: table.key_columns])
    groups = table.groups
    if groups is not None and groups.key == "axis":
        groups = text("axis", "", [tr("Axis {axis}", axis=axis) for axis in groups.values])
    columns = [column for column in table.columns if column not in constant]
    note = " ".join([table.note, *said]).strip()
    return replace(table, columns=columns, note=note, key_columns=keys, groups=groups, group_rows=True)


def _spare_columns(table: Table) -> set[str]:
    """The keys of columns that repeat another, and would push a small table over the width of the page."""
    keys = {column.key for column in table.columns}
    if "against_variable" in keys and (table["against_variable"] == table["variable"]).all():
        return {"against_variable"}
    return {"cluster", *(["weight"] if "rows" in keys else [])} if {"cluster", "within"} <= keys else set()


def _is_blank(column: Column) -> bool:
    return not any(column.values) if column.decimals is None else bool(np.isnan(column.values).all())


def _worded(name: str, label: str) -> str:
    """A name that is a code follows its wording. One that is a whole question gives way to its short name."""
    return f"{label} ({name})" if label and " " not in name and label.casefold() != name.casefold() else label or name
