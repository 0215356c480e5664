"""Arrays as programs print them and people type them.

(1, 4, +1)        [[1.25 2.5  0.  ]        X = [1 4; 3 5];
(3, 5, -1)         [2.   1.5  1.  ]]       y = [1 -1];
"""

import re
from collections.abc import Iterator
from itertools import islice

from svmviz.io.tables.formats.arrays import join_arrays
from svmviz.io.tables.formats.text import Lines
from svmviz.io.tables.grid import Grid, Row, check_size
from svmviz.io.tables.table import Table
from svmviz.model.limits import InputError

_PREAMBLE = 5  # lines of imports or names that may stand above the first bracket
_NAME = re.compile(r"\s*+(\w++)\s*+=")
_SCALAR = re.compile(r"\bnp\.\w{1,9}\(([^()\[\]]{1,40})\)")  # np.float64(1.5)
_NOT_DATA = re.compile(
    r"""(?:^|(?<=[\s;,\])]))[#%].* | ^```.*   # a comment, or a code fence
      | \b(?:dtype|shape)=.*                  # NumPy's remarks
      | \b[A-Za-z][\w.]{0,30}(?=\()           # a call, such as np.array(
      | (?<=[\])])(?:\.T|')(?=\W*$)           # a transpose, which the shapes tell anyway
      | (?<=;)\s?\.\.\.\s*$                   # MATLAB's line continuation
    """,
    re.VERBOSE,
)
_WITH_SEMICOLONS = re.compile(r"\([^()\[\];]*+;[^()\[\]]*+\)")  # (1,5; 4), where commas are decimal
_OPENING = re.compile(r"\s*+[\[({][\[({\s]*+(?:[-+−.\d]|$)")
_CLOSING = ("]", ")", "}")
_ROW_END = re.compile(r";|[\])}]\s*+,?\s*+[\[({]")
_CELL = re.compile(r"""'([^']*)'|"([^"]*)"|([^\s,\[\](){}]+)""")


def is_printed(lines: Lines) -> bool:
    """Whether the text is in brackets, from near its first line to its last."""
    first = islice(filter(None, map(_data, lines.values())), _PREAMBLE)
    last = next(filter(None, map(_data, reversed(lines.values()))), "")
    return last.endswith(_CLOSING) and any(map(_opens_an_array, first))


def read_printed(lines: Lines) -> Grid | Table:
    """The one array, or the arrays side by side."""
    arrays: dict[str, Grid] = {}
    nested: set[str] = set()  # the arrays whose rows are marked by more than the ends of lines
    name, cells, depth, ends_in_a_cell = "", 0, 0, False
    for number, line in lines.items():
        if assignment := _NAME.match(line):
            name, depth = assignment[1], 0
        array, data = arrays.setdefault(name, Grid([], [], separator=" ")), _data(line)
        is_in_a_row = depth > 1 and ends_in_a_cell and not data.startswith("[")  # NumPy wraps a long one
        for row in _rows(data, number):
            if is_in_a_row:
                array.rows[-1] += row
                is_in_a_row = False
            else:
                array.rows.append(row)
                array.lines.append(number)
            check_size(len(array.rows), 1, cells := cells + len(row))
        depth += data.count("[") - data.count("]")
        ends_in_a_cell = bool(array.rows and _CELL.match(data[-1:]))
        if depth > 1 or "]]" in data or _ROW_END.search(data):
            nested.add(name)
        if not name and data.endswith("]]") and _brackets_left_open(data) < 0:
            arrays["array 1"], name = arrays.pop(name), "array 2"  # as after print(X); print(y)
            nested.add("array 1")
    named = {name: array for name, array in arrays.items() if name}
    if not named:
        return _with_labels_apart(arrays[""])
    check_size(0, len(named))
    for name, array in named.items():
        others = [arrays[other] for other in named if other != name]
        if name not in nested and array.is_matrix and _is_wrapped_vector(array, others):
            named[name] = Grid([array.cells], array.lines[:1], separator=" ")
    return join_arrays(named)


def _rows(data: str, number: int) -> Iterator[Row]:
    for text in _ROW_END.split(data):
        if row := ["".join(spellings) for spellings in _CELL.findall(text)]:
            if "..." in row:
                raise InputError(f"On line {number}, ... stands for values that were not printed.")
            yield row


def _is_wrapped_vector(array: Grid, others: list[Grid]) -> bool:
    """NumPy wraps a long vector, but a new line in MATLAB starts a row. The others' sizes tell which."""
    if len(others) == 1 and others[0].size == array.size:
        return others[0].shape != array.shape or len(array.rows[-1]) != array.width
    return any(other.is_matrix and array.size in (len(other.rows), other.width) for other in others)


def _with_labels_apart(array: Grid) -> Grid | Table:
    """In [X, y], the last row is not a point: it has a value for each row before it."""
    points, last = array.rows[:-1], array.rows[-1:]
    widths = set(map(len, points))
    if len(widths) != 1 or len(last[0]) != len(points) or len(points) <= max(widths):
        return array
    X, y = Grid(points, array.lines[:-1], separator=" "), Grid(last, array.lines[-1:], separator=" ")
    return join_arrays({"X": X, "y": y})


def _data(line: str) -> str:
    """The line with only its brackets and values."""
    if assignment := _NAME.match(line):
        line = line[assignment.end() :]
    line = _WITH_SEMICOLONS.sub(lambda point: point[0].replace(",", ".").replace(";", ","), line)
    return _NOT_DATA.sub("", _SCALAR.sub(r"\1", line)).strip(" \t;,")


def _opens_an_array(line: str) -> bool:
    """Whether a bracket opens the line and encloses all of it, unlike that of the row (0.5),2,1."""
    return bool(_OPENING.match(line)) and (_brackets_left_open(line) > 0 or line.endswith(_CLOSING))


def _brackets_left_open(line: str) -> int:
    return sum(map(line.count, "[({")) - sum(map(line.count, _CLOSING))
