"""From a file's bytes, or pasted text, to a table. The content decides the format."""

from svmviz.io.tables.delimited import read_delimited
from svmviz.io.tables.grid import check_size
from svmviz.io.tables.layout import find_table
from svmviz.io.tables.libsvm import is_libsvm, read_libsvm
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import quoted
from svmviz.io.tables.workbook import read_workbook
from svmviz.model.limits import InputError, check_file_size


def read_table(data: bytes | str, name: str = "") -> Table:
    """The table in a CSV, TSV, space-aligned, LIBSVM or xlsx file. `name` is the file's, for messages."""
    subject = f"The file {quoted(name)}" if name else "The table"
    content = data.encode(errors="replace") if isinstance(data, str) else data
    check_file_size(len(content))
    if content.startswith(b"PK\x03\x04"):
        return find_table(read_workbook(content))
    lines, numbers = _filled_lines(content.decode() if isinstance(data, str) else _decode(content, subject))
    if not lines:
        raise InputError(f"{subject} is empty.")
    return read_libsvm(lines, numbers) if is_libsvm(lines) else find_table(read_delimited(lines, numbers))


def _decode(data: bytes, subject: str) -> str:
    import chardet  # pasted text and workbooks do without it

    era = chardet.EncodingEra.MODERN_WEB  # a few accents among digits are too little to tell rarer ones
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)
    if not (encoding := found["encoding"]):
        raise InputError(f"{subject} is neither text nor an xlsx workbook. Save it as CSV or xlsx.")
    return data.decode(encoding, errors="replace")


def _filled_lines(text: str) -> tuple[list[str], list[int]]:
    """The lines that are not blank, and their numbers as an editor shows them."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    numbers = [number for number, line in enumerate(lines, 1) if line and not line.isspace()]
    check_size(len(numbers), 1)
    return [lines[number - 1] for number in numbers], numbers
