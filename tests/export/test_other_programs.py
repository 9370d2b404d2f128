"""What SPSS and Stata ask of a file, beyond what the readers that the other tests use would notice."""

import re

from mcadesk.export.cases.names import SPSS_NAMES, STATA_NAMES, legal_names
from mcadesk.export.cases.writing import export_data
from tests.export.analyses import variable, with_variables


def test_the_segments_of_a_long_string_share_a_stem_of_five_characters(tmp_path):
    export_data(with_variables(variable("essay", ["a" * 900, "b"], 40, gaps=False)), tmp_path / "data.sav")
    content = (tmp_path / "data.sav").read_bytes()
    stem = re.search(rb"(V\w{4})=00900", content)[1]
    assert all(stem + ending in content for ending in (b"   ", b"0  ", b"1  ", b"2  "))


def test_reserved_words_and_combining_marks():
    assert legal_names(["alias", "_weight", "_r_b"], STATA_NAMES) == ["alias_1", "_weight_1", "_r_b_1"]
    assert legal_names(["อายุ", "लिंग"], SPSS_NAMES) == ["อายุ", "लिंग"]
