import csv
import io
from dataclasses import replace

import lxml.html
import numpy as np

from mcadesk.export.clipboard import as_html, as_latex, as_tsv
from mcadesk.tables.table import Table, number, p_value, text
from tests.export.analyses import AWKWARD

NUMBERS = Table(
    [
        text("name", "Name", ["a", "b", "c"]),
        number("x", "η² (%)", [-1234.56789, np.nan, 0.25], 1, strong=np.array([False, False, True])),
        p_value("p", "p", [1e-7, 0.5, 0.04]),
    ]
)
TEXTS = Table([text("t", "=T", [*AWKWARD, '"quoted" first', "tab\there"]), number("n", "N", np.arange(11), 0)])


def test_tsv_has_exact_numbers_in_the_order_shown():
    assert as_tsv(NUMBERS, np.array([1, 0])) == "Name\tη² (%)\tp\nb\t\t0.5\na\t-1234.56789\t1e-07\n"
    in_french = Table([replace(column, language="fr") for column in NUMBERS.columns])
    assert as_tsv(in_french, [2]).endswith("c\t0,25\t0,04\n")


def test_tsv_keeps_a_row_to_a_line_and_runs_no_formula():
    rows = list(csv.reader(io.StringIO(as_tsv(TEXTS)), delimiter="\t"))
    assert [row[1] for row in rows[1:]] == [str(n) for n in range(11)]
    assert [rows[n][0] for n in (0, 1, 4, 10)] == ["'=T", "'=1+1", "two lines", '"quoted" first']


def test_html_shows_rounded_numbers_and_carries_exact_ones():
    rows = lxml.html.fromstring(as_html(NUMBERS, [2, 0])).xpath("//tbody/tr")
    assert [[cell.text_content() for cell in row] for row in rows] == [
        ["c", "0.2", "0.040"],
        ["a", "-1234.6", "< 0.001"],
    ]
    assert float(rows[1][1].get("sdval")) == -1234.56789
    assert [len(row[1].xpath("b")) for row in rows] == [1, 0]


def test_html_text_is_escaped_and_marked_as_text():
    cells = lxml.html.fromstring(as_html(TEXTS)).xpath("//tbody/tr/td[1]")
    assert [cell.text_content() for cell in cells[:3]] == list(AWKWARD[:3])
    assert cells[4].text == "bell␇"
    assert all("\\@" in cell.get("style") for cell in cells)


def test_latex_is_a_booktabs_table():
    assert as_latex(NUMBERS, [0, 2]).splitlines()[1:] == [
        r"\begin{tabular}{lrr}",
        r"\toprule",
        r"Name & $\eta$\textsuperscript{2} (\%) & p \\",
        r"\midrule",
        r"a & $-$1,234.6 & \textless{} 0.001 \\",
        r"c & \textbf{0.2} & 0.040 \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]


def test_latex_runs_no_command_from_the_data():
    table = Table([text("t", "T", ["[15,25] \\input{x} $a_b^c$ 5% & #"])])
    expected = r"{[}15,25{]} \textbackslash{}input\{x\} \$a\_b\textasciicircum{}c\$ 5\% \& \# \\"
    assert expected in as_latex(table).splitlines()
