from dataclasses import replace

import pytest

from mcadesk.data.readers import registry
from mcadesk.data.readers.reading import format_and_sheets, read_dataset, read_pasted
from mcadesk.errors import UserError


def test_a_registered_reader_is_found_by_its_first_bytes(tmp_path, monkeypatch):
    def read(path, options, progress):
        return replace(read_pasted(path.read_text()[4:].replace("~", "\t")), source="")

    reader = registry.Reader("tilde", (".tilde",), lambda head, suffix: head.startswith(b"TLD1"), read)
    monkeypatch.setattr(registry, "READERS", (reader, *registry.READERS))
    (path := tmp_path / "pets.csv").write_text("TLD1pet~home\ncat~flat\ndog~house\ncat~house\n")
    dataset = read_dataset(path)
    assert (dataset.source, dataset.names, dataset.rows) == ("pets.csv", ("pet", "home"), 3)
    assert format_and_sheets(path) == ("tilde", [])


@pytest.mark.parametrize("suffix", [".sav", ".zsav", ".dta", ".sas7bdat", ".sas7bcat", ".xpt"])
def test_text_under_the_name_of_a_labelled_file_is_refused(tmp_path, suffix):
    (path := tmp_path / f"pets{suffix}").write_text("pet,home\ncat,flat\n")
    with pytest.raises(UserError, match=f"not really a {suffix} file"):
        read_dataset(path)
