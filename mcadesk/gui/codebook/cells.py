"""The columns of the sheet: what each cell says, and the edit that new text in some cells stands for."""

from collections.abc import Mapping
from dataclasses import replace
from enum import IntEnum
from typing import Any

from mcadesk.errors import UserError, listing
from mcadesk.gui.codebook.lines import Line, Outline
from mcadesk.messages import marked, tr, trn
from mcadesk.study.editing import codebook as edit
from mcadesk.study.editing.edits import by_variable
from mcadesk.study.editing.shared import battery_name
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import Recipe


class Column(IntEnum):
    NAME = 0
    WORDING = 1
    SHORT = 2
    BATTERY = 3
    PURPOSE = 4
    ORDER = 5
    REAL = 6
    PREFIXED = 7
    COUNT = 8


Cell = tuple[Line, Column]
HEADINGS = {
    Column.NAME: (marked("Name"), marked("The name of the variable, or the answer, as the file has it.")),
    Column.WORDING: (marked("Wording"), marked("The full wording of the question.")),
    Column.SHORT: (marked("Short name"), marked("What maps and lists call it. The file is not altered.")),
    Column.BATTERY: (marked("Battery"), marked("The set of questions that it belongs to. Type a name to move it.")),
    Column.PURPOSE: (marked("Purpose"), marked("What the column is for. This does not change its role.")),
    Column.ORDER: (marked("Order"), marked("The place of an answer on its scale. Drag it, or type a number.")),
    Column.REAL: (marked("Real\nanswer"), marked("Untick an answer that means non-response.")),
    Column.PREFIXED: (
        marked("Name in\nlabel"),
        marked("Whether a label on a map carries the name of its question, as in “Opera: never”."),
    ),
    Column.COUNT: (marked("Count"), marked("The rows with this answer, or with a real answer, without weights.")),
}
CHOICES: dict[Column, dict[Any, str]] = {
    Column.PURPOSE: {
        "question": marked("Question"),
        "background": marked("Background"),
        "platform": marked("Platform"),
        "identifier": marked("Identifier"),
        "free_text": marked("Free text"),
        "design": marked("Design"),
    },
    Column.PREFIXED: {None: marked("Auto"), True: marked("Yes"), False: marked("No")},
    Column.REAL: {True: marked("Yes"), False: marked("No")},
}
FIELDS = {Column.PURPOSE: "purpose", Column.PREFIXED: "prefixed"}


def text_of(outline: Outline, line: Line, column: Column) -> str:
    if column == Column.NAME:
        return line.answer if line.kind == "answer" else line.name
    if line.kind == "answer":
        return _of_answer(outline, line, column)
    if column in FIELDS:
        values = {getattr(outline.codebook.entry(name), FIELDS[column]) for name in outline.variables_of(line)}
        return tr(CHOICES[column][values.pop()]) if len(values) == 1 else ""
    if line.kind == "variable":
        return _of_variable(outline, line.name, column)
    size = trn("{count:,} item", "{count:,} items", len(outline.groups[line]))
    return {Column.SHORT: line.name, Column.BATTERY: size}.get(column, "")


def _of_variable(outline: Outline, name: str, column: Column) -> str:
    if column == Column.COUNT:
        return str(variable.answered_count) if (variable := outline.variable(name)) else ""
    if column == Column.BATTERY:
        return battery_name(outline.codebook, name)
    return (
        outline.wording(name)
        if column == Column.WORDING
        else outline.prepared.short_name(name) * (column == Column.SHORT)
    )


def _of_answer(outline: Outline, line: Line, column: Column) -> str:
    answer = outline.answers(line.name)[line.answer]
    texts = {
        Column.SHORT: outline.prepared.labels(line.name).get(line.answer, ""),
        Column.ORDER: "" if answer.place is None else str(answer.place + 1),
        Column.REAL: tr(CHOICES[Column.REAL][not answer.is_non_response]),
        Column.COUNT: str(answer.rows),
    }
    return texts.get(column, "")


def is_editable(outline: Outline, line: Line, column: Column) -> bool:
    if line.kind != "answer":
        return column in (Column.SHORT, *FIELDS) or (column, line.kind) == (Column.BATTERY, "variable")
    answer = outline.answers(line.name)[line.answer]
    allowed = {Column.SHORT: True, Column.ORDER: answer.place is not None, Column.REAL: not answer.is_fixed}
    return allowed.get(column, False)


def changed_cells(outline: Outline, cells: Mapping[Cell, str]) -> dict[Cell, str]:
    """Those that can be edited and would read differently, each on one line."""
    texts = {cell: " ".join(text.split()) for cell, text in cells.items() if is_editable(outline, *cell)}
    return {cell: text for cell, text in texts.items() if text != " ".join(text_of(outline, *cell).split())}


def written(outline: Outline, cells: Mapping[Cell, str]) -> Recipe:
    """The recipe with all these texts in their cells. If one makes no sense there, a UserError says so."""

    def texts(column: Column, *kinds: str) -> dict[Line, str]:
        return {line: text for (line, at), text in cells.items() if at == column and line.kind in kinds}

    def named(column: Column, kind: str) -> dict[str, str]:
        return {line.name: text for line, text in texts(column, kind).items()}

    def now() -> Prepared:
        return replace(outline.prepared, recipe=recipe)

    recipe = edit.set_short_names(outline.prepared.recipe, named(Column.SHORT, "variable"))
    recipe = edit.set_answer_names(recipe, {line[1:]: text for line, text in texts(Column.SHORT, "answer").items()})
    for column, field in FIELDS.items():
        said = texts(column, "battery", "variable").items()
        values = {name: _choice(column, text) for line, text in said for name in outline.variables_of(line)}
        recipe = edit.set_field(recipe, field, values)
    places = {line[1:]: _place(text) for line, text in texts(Column.ORDER, "answer").items()}
    for name, answers in by_variable(places).items():
        order = edit.placed(edit.ordered_answers(outline.prepared, name), {a: places[name, a] for a in answers})
        recipe = edit.set_order(now(), name, order)
    marks = texts(Column.REAL, "answer").items()
    recipe = edit.set_non_response(now(), {line[1:]: not _choice(Column.REAL, text) for line, text in marks})
    if homes := named(Column.BATTERY, "variable"):
        recipe = edit.set_batteries(now(), homes)
    return edit.rename_batteries(recipe, names) if (names := named(Column.SHORT, "battery")) else recipe


def _choice(column: Column, text: str) -> Any:
    """An empty cell stands for the first choice."""
    choices = {tr(words): value for value, words in CHOICES[column].items()}
    for words, value in choices.items():
        if text.casefold() in (words.casefold(), str(value).casefold(), ""):
            return value
    raise UserError(
        tr("“{text}” does not fit this column. Use one of {choices}.", text=text, choices=listing(choices, 9))
    )


def _place(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise UserError(tr("“{text}” is no place on a scale. Use a whole number, such as 1 for the first.", text=text))
    return int(text) - 1
