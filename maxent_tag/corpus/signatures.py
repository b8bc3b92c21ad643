"""Files that hold no plain text, told by their first bytes, for a message to name."""

import re
from pathlib import PurePath

_EXPORT = "Save its text as a UTF-8 .txt file."
_UNPACK = "Unpack it first."
_ZIP, _OLD_OFFICE = rb"PK\x03\x04", rb"\xd0\xcf\x11\xe0"
# The first bytes, the suffixes that the name must have if any, what the file is, and the cure.
_KINDS = (
    (rb"\x1f\x8b", "", "a gzip file", "End its name in .gz, or unpack it with gunzip."),
    (rb"%PDF-\d", "", "a PDF", "Extract its text, as pdftotext does, and add --unwrap."),
    (_ZIP, ".docx .docm", "a Word document", _EXPORT),
    (_ZIP, ".pptx .odt .epub", "a document", _EXPORT),
    (_ZIP, ".xlsx .xlsm", "an Excel workbook", "Read it as records, or save it as text."),
    (_ZIP, ".ods", "a spreadsheet", "Save it as .xlsx or as CSV UTF-8."),
    (_ZIP, ".model", "a model", "Name it with -m."),
    (_ZIP, "", "a zip archive, as .docx and .xlsx files are", "Unpack it, or mend its name."),
    (_OLD_OFFICE, ".xls .xlsx .et", "an old or locked Excel workbook", "Save it as plain .xlsx."),
    (_OLD_OFFICE, "", "an old or locked Word or other Office document", _EXPORT),
    (rb"\{\\rtf1", "", "an RTF document", _EXPORT),
    (rb"BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a", "", "compressed", _UNPACK),
    (rb"\x89PNG\r\n|\xff\xd8\xff", "", "a picture", "Extract its text with an OCR program."),
    (rb"PAR1\x15", "", "a Parquet table", "Save it as CSV or JSON Lines."),
)


def not_text(opening: bytes, name: str) -> str | None:
    """The cause and the cure, if a file that begins so is not text in any encoding."""
    suffix = PurePath(name).suffix.lower()
    for signature, suffixes, kind, cure in _KINDS:
        if re.match(signature, opening) and (not suffixes or suffix in suffixes.split()):
            return f"this is {kind}, not plain text. {cure}"
    return None
