"""Which kind of file this is. Its first bytes count for more than its name."""

from pathlib import Path

from mcadesk.data.sizes import check_bytes
from mcadesk.errors import UserError

TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".tab", ".dat")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
LABELLED_SUFFIXES = (".sav", ".zsav", ".por", ".dta", ".sas7bdat", ".xpt")

_SAS = bytes(12) + bytes.fromhex("c2ea81")
_SIGNATURES = {
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"$FL2": "sav",
    b"$FL3": "sav",
    b"<stata_dta>": "dta",
    _SAS + b"\x60": "sas7bdat",
    b"HEADER RECORD*******LIB": "xpt",
}
_REFUSALS = {
    (_SAS + b"\x63",): "It is a SAS catalogue, with labels but no cases. Open the .sas7bdat file that goes with it.",
    (b"%PDF",): "It is a PDF document. Choose a data file, or copy the table and paste it.",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "It is a picture. Choose a data file.",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xfd7zXZ"): "It is compressed. Unpack it; or, from R, save it as CSV.",
    (b"**COMPRESSED**",): "It was made by SAS's PROC CPORT, which only SAS reads. Export it from SAS as .sas7bdat.",
}


def file_format(path: Path) -> str:
    """`text`, `workbook`, `sav`, `por`, `dta`, `sas7bdat` or `xpt`."""
    if path.is_dir():
        raise UserError("It is a folder. Choose a file in it.")
    size = path.stat().st_size
    if not size:
        raise UserError("It is empty. Choose a file that holds data, or copy this one again.")
    check_bytes(size)
    with path.open("rb") as stream:
        head = stream.read(512)
    if head[36:45] == b"ENCRYPTED":
        raise UserError("It is password-protected. Open it in SPSS and save a copy without the password.")
    for signatures, message in _REFUSALS.items():
        if head.startswith(signatures):
            raise UserError(message)
    for signature, name in _SIGNATURES.items():
        if head.startswith(signature):
            return name
    suffix = path.suffix.lower()
    if suffix == ".por" or b"SPSS PORT FILE" in head:
        return "por"
    if suffix == ".dta" and 102 <= head[0] <= 115 and head[1:3] in (b"\1\1", b"\2\1"):
        return "dta"
    if suffix in (*LABELLED_SUFFIXES, ".sas7bcat"):
        raise UserError(f"It is incomplete, or is not really a {suffix} file. Copy it again, or correct its name.")
    return "text"
