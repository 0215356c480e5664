"""From a file's bytes, or pasted text, to a table. The content decides the format."""

from dataclasses import replace

from svmviz.io.tables.formats import archives, arrays
from svmviz.io.tables.formats.arff import is_arff, read_arff
from svmviz.io.tables.formats.delimited import read_delimited
from svmviz.io.tables.formats.libsvm import is_libsvm, read_libsvm
from svmviz.io.tables.formats.printed import is_printed, read_printed
from svmviz.io.tables.formats.text import CODE_PAGES, decode, filled_lines, json_in
from svmviz.io.tables.formats.workbook import is_workbook, read_workbook
from svmviz.io.tables.grid import Grid
from svmviz.io.tables.layout import find_table
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import quoted
from svmviz.model.limits import InputError, check_file_size

_MOST_LAYERS = 2  # of packing: a workbook, itself a zip, inside a zip
_NOT_READ = {
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): "a pickle, which could run code when it is read",
    (b"\xd0\xcf\x11\xe0",): "an old Office file, such as .xls, or one with a password",
    (b"\x89HDF",): "an HDF5 file",
    (b"PAR1\x15",): "a Parquet file",
    (b"RDX2\n", b"RDX3\n", b"X\n\0\0"): "a file of R objects",
    (b"%PDF-",): "a PDF",
}


def read_table(data: bytes | str, name: str = "", encoding: str | None = None) -> Table:
    """The table in a file of any format that docs/data.md lists.

    data: the file's bytes, or text.
    name: the file's name, for messages.
    encoding: of text that is neither Unicode nor Windows-1252, such as "cp1251".

    >>> read_table("wing,mass,bird\\n6.5,11,tit\\n4.5,9,wren\\n").numeric
    ('wing', 'mass')
    """
    cells, code_page = read_cells(data, name, encoding)
    return replace(cells if isinstance(cells, Table) else find_table(cells), code_page=code_page)


def read_cells(
    data: bytes | str, name: str, encoding: str | None, layers: int = 0
) -> tuple[Grid | Table, str | None]:
    """A table if the format names its columns, and else a grid; and the code page of text that has one."""
    subject = f"The file {quoted(name)}" if name else "The table"
    if isinstance(data, str):
        data, encoding = data.encode(errors="replace"), "utf-8"
    check_file_size(len(data))
    if data.startswith((*archives.ZIP, archives.GZIP, *archives.BZIP2)):
        if layers == _MOST_LAYERS:
            raise InputError(f"{subject} is an archive inside archives. Unpack it first.")
        return _read_packed(data, name, encoding, layers + 1)
    if data.startswith(arrays.NPY):
        return arrays.read_numpy({name: data}), None
    if data.startswith(arrays.MAT):
        return arrays.read_matlab(data), None
    for signatures, kind in _NOT_READ.items():
        if data.startswith(signatures):
            raise InputError(f"{subject} is {kind}. Save the points as CSV or xlsx.")
    text, encoding = decode(data, encoding)
    if encoding is None:
        raise InputError(f"{subject} is neither text nor of a known format. Save it as CSV or xlsx.")
    if not text.strip("\ufeff").strip():
        raise InputError(f"{subject} is empty.")
    return _read_text(text), encoding if encoding in CODE_PAGES and not data.isascii() else None


def _read_packed(
    data: bytes, name: str, encoding: str | None, layers: int
) -> tuple[Grid | Table, str | None]:
    if not data.startswith(archives.ZIP):
        return read_cells(archives.decompress(data), name, encoding, layers)
    files = archives.unzip(data)
    if is_workbook(files):
        return read_workbook(files), None
    if "mimetype" in files:
        raise InputError("The file is an OpenDocument file, such as .ods. Save the sheet as CSV or xlsx.")
    if files and all(name.endswith(".npy") for name in files):
        return arrays.read_numpy(files), None
    name = archives.only_data_file(files)
    return read_cells(files[name], name, encoding, layers)


def _read_text(text: str) -> Grid | Table:
    if document := json_in(text):
        return arrays.read_json(document)
    lines = filled_lines(text)
    if is_arff(lines):
        return read_arff(lines)
    if is_printed(lines):
        return read_printed(lines)
    if is_libsvm(lines):
        return read_libsvm(lines)
    return read_delimited(lines)
