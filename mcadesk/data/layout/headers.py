"""Telling titles, names, question wordings, totals and footnotes from cases."""

import re
from collections.abc import Sequence

from mcadesk.data.layout.cells import Cell, Row
from mcadesk.data.layout.dates import is_date
from mcadesk.data.layout.items import continued_columns, holds_items, questions_and_items, says_no_item
from mcadesk.data.numerals import is_fraction, is_not_available, is_number, parse_number, without_unit
from mcadesk.data.spelling import folded
from mcadesk.data.vocabulary import phrases

ROWS_OF_EVIDENCE = 200
_MOST_TITLE_ROWS, _MANY_WORDINGS = 60, 20
_FOOTNOTE = re.compile(r"[*#©†`]|\(?\d+ rows?\b|n ?= ?\d")
_RULE = re.compile(r"(?=.*[-=_]{3})[-=_+:| ]*+")
_CODE = re.compile(r"\w[\w./\[\]-]*")
_SIGNS = re.compile(r"[-=_+]{2,}")
_UNIT = re.compile(r"[-–—%€$£]|[(\[].*[)\]]")


def _filled(row: Row) -> int:
    return sum(cell != "" for cell in row)


def _is_measure(cell: Cell) -> bool:
    return is_number(cell) or is_date(cell)


def _contrasts(row: Row, below: Sequence[Row]) -> list[tuple[bool, bool]]:
    """For each column of measures or repeated answers: whether the row's cell differs, and whether it has measures."""
    verdicts = []
    for cell, *column in zip(row, *(other for other in below if other != row), strict=True):
        found = set(column)
        gaps = {answer for answer in found if answer == "" or is_not_available(answer)}
        if cell == "" or not (distinct := found - gaps):
            continue
        if all(map(_is_measure, distinct)):
            verdicts.append((not _is_measure(cell) and not is_not_available(cell), True))
        elif 2 * len(distinct) <= len(column) - sum(map(column.count, gaps)):
            verdicts.append((cell not in distinct, False))
    return verdicts


def _reads_as_names(row: Row, below: Sequence[Row]) -> bool:
    verdicts = _contrasts(row, below)
    return bool(verdicts) and sum(breaks for breaks, _ in verdicts) >= 0.8 * len(verdicts)


def first_table_row(rows: Sequence[Row]) -> int:
    """The position of the first row that is no title, among rows that are not empty."""
    start = _first_full_row(rows)
    return start - 1 if start and _is_upper_header(rows[start - 1], rows[start], rows[start + 1 :]) else start


def _is_upper_header(upper: Row, lower: Row, below: Sequence[Row]) -> bool:
    """Whether `upper` is the first of two header rows, as when a survey tool puts questions above their items."""
    questions, items = questions_and_items(upper, lower)
    if not is_label_row(lower, below, upper):
        return False
    if says_no_item(lower, below):
        return True
    unnamed = [i for i, item in enumerate(items) if not item and any(row[i] != "" for row in below)]
    if any(unnamed) and 2 * sum(bool(questions[i]) for i in unnamed) > len(unnamed):
        return True
    # Where every column has a name of its own, the row above is a title or headings, unless it asks or tells apart.
    asked, named = [question for question in questions if question], [item for item in items if item]
    return len(asked) > 1 and (2 * sum("?" in text for text in asked) >= len(asked) or len(set(named)) < len(named) - 1)


def _first_full_row(rows: Sequence[Row]) -> int:
    usual = sorted(map(_filled, rows))[len(rows) * 3 // 4]
    top = rows[:_MOST_TITLE_ROWS]
    if usual == 2 == len(top[0]) and top[0][0] == "":  # one name, beside a column of row names
        return 0
    start = next((i for i, row in enumerate(top) if 2 * _filled(row) > usual and not _is_comment(row, usual)), 0)
    # "Exported, 2024" or a row of group headings can fill over half the columns, but the names fill more.
    for later in range(start + 1, min(start + 8, len(top))):
        if _filled(top[later]) > _filled(top[start]):
            between = top[start + 1 : later]
            is_title = all(not _reads_as_case(row, rows[later:]) for row in between)
            return later if is_title and _reads_as_names(top[later], rows[later + 1 :]) else start
    return start


def _is_comment(row: Row, usual: int) -> bool:
    return str(row[0]).startswith("# ") and _filled(row) < usual


def _reads_as_case(row: Row, below: Sequence[Row]) -> bool:
    others = [other for other in below if other != row]
    recurring = sum(cell != "" and any(other[i] == cell for other in others) for i, cell in enumerate(row))
    return 2 * recurring >= _filled(row)


def is_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row holds names. It does unless its cells recur as answers."""
    if len(below) > 5 and holds_items(row, below[0], below[1:]) and is_label_row(below[0], below[1:], row):
        below = below[1:]  # it repeats the names that are merged over both rows
    verdicts = _contrasts(row, below)
    breaks_measures = any(breaks and measures for breaks, measures in verdicts)
    if breaks_measures or not _reads_as_case(row, below):
        return True
    return 2 * sum(breaks for breaks, _ in verdicts) > len(verdicts)


def is_import_row(row: Row) -> bool:
    """Whether this is the third header row of a Qualtrics export."""
    return all(cell == "" or str(cell).startswith(('{"ImportId"', "{'ImportId'")) for cell in row)


def is_rule(row: Row, below: Sequence[Row], names: Row) -> bool:
    """Whether the row is a ruled line, as in Markdown. It is not if cases have answers such as `---` or `++`."""
    if _filled(row) < _filled(names) or not _is_ruled(row):
        return False
    cases = below[:-1] if below and _is_ruled(below[-1]) else below
    return not any(_SIGNS.fullmatch(str(cell)) for case in cases for cell in case)


def _is_ruled(row: Row) -> bool:
    return all(cell == "" or _RULE.fullmatch(str(cell)) for cell in row)


def is_label_row(row: Row, below: Sequence[Row], names: Row) -> bool:
    """Whether the row holds wordings or units, unlike every column below. In doubt it is kept as a case."""
    if (below and is_import_row(below[0])) or says_no_item(row, below):
        return True
    if below and is_rule(below[0], below[1:], names) and not _reads_as_case(row, below):
        return True
    questions, items = questions_and_items(names, row)
    if continued_columns(questions, items) and len(below) >= 5:
        return _is_item_row([cell if item else "" for cell, item in zip(row, items, strict=True)], questions, below)
    texts = [cell for cell in row if cell != ""]
    if any(map(_is_measure, texts)) or row in below:
        return False
    recurs = any(cell != "" and any(other[i] == cell for other in below) for i, cell in enumerate(row))
    if len(texts) > 1 and len(below) >= 5 and not recurs and all(map(_is_unit_or_type, texts)):
        return True
    if 2 * len(set(texts)) <= min(len(texts) + 1, _MANY_WORDINGS):  # A looped block repeats its wordings.
        return False
    verdicts = _contrasts(row, below)
    measures = sum(measure for _, measure in verdicts)
    is_telling = (measures >= 1 and len(verdicts) >= 2 and len(below) >= 5) or (len(verdicts) >= 3 and len(below) >= 20)
    return is_telling and sum(breaks for breaks, _ in verdicts) >= 0.95 * len(verdicts)


def _is_unit_or_type(cell: Cell) -> bool:
    return bool(_UNIT.fullmatch(str(cell))) or _is_type(str(cell))


def _is_type(text: str) -> bool:
    return text in phrases("types", folder="platforms")


def are_types_or_codes(labels: Sequence[str], names: Sequence[str]) -> bool:
    """Whether a second header row says less than the first: `integer`, or `Q1` under a wording."""
    texts = [label for label in labels if label]
    are_codes = all(map(_CODE.fullmatch, texts)) and 2 * sum(" " in name for name in names) > len(names)
    return are_codes or all(map(_is_type, texts))


def _is_item_row(row: Row, questions: Sequence[str], below: Sequence[Row]) -> bool:
    """Whether the row under questions that span several columns names their items. A tick repeats its item."""
    ticks = {i for i, cell in enumerate(row) if cell != "" and all(other[i] in ("", cell) for other in below)}
    rest = ["" if i in ticks else cell for i, cell in enumerate(row)]
    if any(cell != "" and question and _is_measure(cell) for cell, question in zip(rest[:1], questions, strict=False)):
        return False
    if verdicts := _contrasts(rest, below):
        return sum(breaks for breaks, _ in verdicts) >= 0.9 * len(verdicts)
    answered = [i for i in range(len(row)) if any(other[i] != "" for other in below)]
    names_all = all(row[i] != "" for i in answered if i and not questions[i])
    return len(ticks) > 2 and names_all and row not in below and not any(map(_is_measure, rest))


def is_total(cell: Cell) -> bool:
    return _is_worded(str(cell).partition("(")[0], "totals")


def is_summary(row: Row, others: Sequence[Row]) -> bool:
    """Whether the row is a word such as Total or Mean, then figures. Max, also a name, must be among numbers."""
    (position, first), *rest = [(position, cell) for position, cell in enumerate(row) if cell != ""]
    if not all(is_number(without_unit(cell)) or is_not_available(cell) for _, cell in rest):
        return False
    if any(other[position] == first for other in others):
        return False
    if is_total(first):
        return True
    cases = [other for other in others if not (is_total(other[position]) or _is_statistic(other[position]))]
    if not (rest and cases and _is_statistic(first)):
        return False
    return _holds_numbers(cases, position) or any(
        is_fraction(cell) and not any(is_fraction(case[column]) for case in cases) for column, cell in rest
    )


def is_total_on_top(row: Row, below: Sequence[Row]) -> bool:
    """Whether the first row is a total: the word stands among numbers, or beside a figure far above the rest."""
    (position, first), *rest = [(position, cell) for position, cell in enumerate(row) if cell != ""]
    if not is_total(first) or not is_summary(row, below):
        return False
    return _holds_numbers(below, position) or any(
        _size(cell) > 2 * max(_size(other[column]) for other in below) > 0 for column, cell in rest
    )


def _holds_numbers(rows: Sequence[Row], column: int) -> bool:
    return all(row[column] == "" or is_number(row[column]) for row in rows)


def _size(cell: Cell) -> float:
    return parse_number(cell, ".") or parse_number(cell, ",") or 0.0


def _is_statistic(cell: Cell) -> bool:
    return _is_worded(str(cell), "summaries")


def _is_worded(text: str, topic: str) -> bool:
    return len(text) < 40 and text[:1].isalpha() and text in phrases(topic)


def _is_credit(cell: Cell) -> bool:
    lead, colon, _ = str(cell).partition(":")
    return bool(colon) and _is_worded(lead, "credits")


def footer_kind(row: Row, above: Sequence[Row], is_set_apart: bool) -> str:
    """`total` or `footnote` for a last row that is no case, else nothing. `above` are cases."""
    (position, first), *rest = [(position, cell) for position, cell in enumerate(row) if cell != ""]
    if not above or is_number(first) or any(other[position] == first for other in above):
        return ""
    if is_summary(row, above):
        return "total"
    text = folded(str(first))
    if (position > 0 and any(above[0][:position])) or max(map(_filled, above)) < 2:
        return ""
    if _is_credit(first) and not any(_is_credit(other[position]) for other in above):
        return "footnote"
    is_sentence = text.count(" ") >= 2 and len(above) >= 5 and all(_is_measure(other[position]) for other in above)
    if rest:
        return "footnote" if is_set_apart and is_sentence and 2 * _filled(row) <= max(map(_filled, above)) else ""
    return "footnote" if is_set_apart or is_sentence or _FOOTNOTE.match(text) or _RULE.fullmatch(text) else ""
