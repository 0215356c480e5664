"""Weka's ARFF: named attributes, of which the last is by custom the class."""

import re
from io import StringIO

from svmviz.io.tables.cells import as_cell
from svmviz.io.tables.formats import reading
from svmviz.io.tables.formats.text import Lines
from svmviz.io.tables.grid import check_size
from svmviz.io.tables.table import Table
from svmviz.model.limits import InputError

_OPENING = re.compile(r"\s*@relation\b", re.IGNORECASE)


def is_arff(lines: Lines) -> bool:
    return bool(_OPENING.match(next((line for line in lines.values() if not _is_comment(line)), "")))


def read_arff(lines: Lines) -> Table:
    kept = {number: line.strip() for number, line in lines.items() if not _is_comment(line)}
    data_lines = [number for number, line in kept.items() if not line.startswith("@")]
    check_size(len(data_lines), len(kept) - len(data_lines) - 2)  # all but @relation and @data
    header = [line for line in kept.values() if line.startswith("@")]
    data = [kept[number] for number in data_lines]
    # Weka quotes only the values that need it, but SciPy learns the quotes from the first row that it sees.
    quoting = [row for row in data if "'" in row][:1]
    with reading("an ARFF file"):
        from scipy.io.arff import loadarff

        try:
            rows, attributes = loadarff(StringIO("\n".join([*header, *quoting, *data])))
        except (NotImplementedError, ValueError, IndexError):
            raise InputError(
                "This ARFF file has string attributes, sparse rows, classes beyond ASCII, or a row that "
                "does not fit its attributes. Save it from Weka as CSV."
            ) from None
    rows = rows[len(quoting) :]
    columns = [(name.strip("'\""), list(map(as_cell, rows[name].tolist()))) for name in attributes.names()]
    return Table.of(columns, data_lines, ends_in_label=True)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("%")
