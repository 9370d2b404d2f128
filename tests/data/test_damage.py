"""Damaged, odd and oversized input gives a result or a plain message."""

import io
import struct
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcadesk import limits
from mcadesk.data.description import describe_text
from mcadesk.data.options import ImportOptions
from mcadesk.data.readers.reading import read_dataset, read_pasted
from mcadesk.data.readers.registry import DATA_SUFFIXES
from mcadesk.data.readers.spss_dictionary import check_dictionary
from mcadesk.errors import UserError

FILES = Path(__file__).parents[1] / "fixtures" / "files"
SAMPLES = sorted(path for path in FILES.iterdir() if path.suffix in DATA_SUFFIXES)
WEIGHTED = (FILES / "spss_weight_by.sav").read_bytes()


def outcome(read, source, options):
    """The dataset, checked for soundness; or None after a refusal."""
    try:
        dataset = read(source, options)
    except UserError as error:
        assert "cannot be read. " in str(error)
        return None
    assert all(variable.counts.sum() == dataset.rows > 0 for variable in dataset)
    assert describe_text(dataset)
    return dataset


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_cut_file(sample, tmp_path):
    data, cut = sample.read_bytes(), tmp_path / sample.name
    whole = outcome(read_dataset, sample, ImportOptions())
    for length in {0, 1, 4, len(data) - 1, *range(7, len(data), len(data) // 20)}:
        cut.write_bytes(data[:length])
        dataset = outcome(read_dataset, cut, ImportOptions())
        if dataset and sample.suffix not in (".csv", ".txt"):
            assert dataset.rows == whole.rows or dataset.notes, length


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.integers(16, 200), st.integers(-(2**31), 2**31 - 1) | st.integers(-2, 9))),
    st.integers(0, 900),
)
def test_fuzzed_spss_weight_header(changes, length):
    data = bytearray(WEIGHTED)
    for word, value in changes:
        struct.pack_into("<i", data, 4 * word, value)
    try:
        position = check_dictionary(io.BytesIO(data[: 4 * length]), None)
    except UserError as error:
        assert "damaged" in str(error) or "encoding" in str(error)
        return
    assert position is None or 0 <= position < len(data) // 32


_PIECES = [*'ab10,,,;\t\n\n\n\r" .-\0\ufeff', "Total", "Source:", "---", "NA", "1e999", "2024-01-31", "sep=", "²", "٣"]
_CELLS = ["", "", "a", "b", "1", "2", "1.5", "1,5", "Total", "Note: x", "---", "NA", "(kg)", "01", "1e999", "1/2/2024"]
_OPTIONS = st.builds(
    ImportOptions,
    layout=st.sampled_from(["cases", "cases", "contingency"]),
    header_row=st.sampled_from([None, None, None, 0, 1, 3, -1]),
    label_row=st.sampled_from([None, None, True]),
    keep_footer=st.booleans(),
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(_PIECES), max_size=40).map("".join), _OPTIONS)
def test_fuzzed_text(text, options):
    dataset = outcome(read_pasted, text, options)
    assert dataset is None or text.strip()


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(_CELLS), min_size=3, max_size=4), max_size=14), _OPTIONS)
def test_fuzzed_header_detection(rows, options):
    dataset = outcome(read_pasted, "\n".join(map(";".join, rows)), options)
    assert dataset is None or options.layout == "contingency" or dataset.rows <= len(rows)


@pytest.mark.parametrize("name", ["title_rows.csv", "totals_row.xlsx", "spss_weight_by.sav", "stata13_latin1.dta"])
@pytest.mark.parametrize(("limit", "word"), [("MAX_ROWS", "rows"), ("MAX_COLUMNS", "columns"), ("MAX_CELLS", "cells")])
def test_limits(name, limit, word, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(UserError, match=f"more than 1 {word}"):
        read_dataset(FILES / name)


@pytest.mark.parametrize("cell", ["XFD1048576", "AT1048576", "XFD300"])
def test_a_stray_cell_far_from_the_table_is_named(tmp_path, cell):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[cell] = "x"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(UserError, match=f"stray cell at {cell},"):
        read_dataset(tmp_path / "far.xlsx")


def open_document(path, *sheets):
    """Each sheet is rows of (repeats, cells), and each cell (repeats, text) or (1, text, rows spanned)."""

    def cell(repeats, text, rows=1):
        value = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>' if text else "/>"
        return f'<table:table-cell table:number-columns-repeated="{repeats}" table:number-rows-spanned="{rows}"{value}'

    def row(repeats, cells):
        inner = "".join(cell(*each) for each in cells)
        return f'<table:table-row table:number-rows-repeated="{repeats}">{inner}</table:table-row>'

    tables = (
        f'<table:table table:name="S{n}">{"".join(row(*each) for each in rows)}</table:table>'
        for n, rows in enumerate(sheets)
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{''.join(tables)}</office:spreadsheet>")
    return path


@pytest.mark.parametrize("block", [97, 2**20])
def test_an_open_document_is_measured_before_it_is_loaded(block, tmp_path, monkeypatch):
    monkeypatch.setattr("mcadesk.data.readers.open_document._BLOCK", block)
    table = [(1, [(1, "a"), (1, "b"), (16_382, "")]), (5, [(2, "x"), (16_382, "")]), (1_048_000, [(16_384, "")])]
    assert read_dataset(open_document(tmp_path / "padded.ods", table), ImportOptions(header_row=1)).rows == 5
    with pytest.raises(UserError, match="1,048,007 rows and 91 columns"):
        read_dataset(open_document(tmp_path / "stray.ods", [*table, (1, [(90, ""), (1, "x"), (9, "")])]))
    with pytest.raises(UserError, match="stray cells"):
        read_dataset(open_document(tmp_path / "two.ods", *[[(1_000_000, [(30, "x")])]] * 2))


@pytest.mark.parametrize("block", [97, 2**20])
def test_merged_cells_of_an_open_document_are_filled(block, tmp_path, monkeypatch):
    monkeypatch.setattr("mcadesk.data.readers.open_document._BLOCK", block)
    names, first, others = [(1, "a"), (1, "b"), (1, "region")], [(2, "x"), (1, "North", 3)], [(2, "y")]
    table = [(2, [(3, "")]), (1, names), (1, first), (3, others), (1, [(2, "x"), (1, "South")])]
    dataset = read_dataset(open_document(tmp_path / "merged.ods", [(1, [(1, "Read me", 9)])], table))
    assert [dataset["region"].text(row) for row in range(dataset.rows)] == ["North"] * 3 + ["", "South"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"%PDF-1.7", "PDF"),
        ("a.csv", bytes(range(256)) * 9, "not text"),
        ("a.sav", b"a,b\n1,2\n", "not really a .sav"),
        ("a.xlsx", b"PK\x03\x04 and no more", "damaged"),
    ],
    ids=["pdf", "binary", "misnamed", "zip"],
)
def test_wrong_kind_of_file(name, data, cause, tmp_path):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UserError, match=cause):
        read_dataset(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "offset", "byte"),
    [("spss_user_missing.sav", 693, 255), ("spss_weight_by.sav", 512, 70), ("spss_string_labels.sav", 410, 255)],
)
def test_spss_dictionary_on_which_the_library_would_crash(name, offset, byte, tmp_path):
    data = bytearray((FILES / name).read_bytes())
    data[offset] = byte
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UserError, match=r"damaged|encoding"):
        read_dataset(tmp_path / name)
