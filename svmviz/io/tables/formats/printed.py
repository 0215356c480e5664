"""Arrays as programs print them and people type them.

(1, 4, +1)        [[1.25 2.5  0.  ]        X = [1 4; 3 5];
(3, 5, -1)         [2.   1.5  1.  ]]       y = [1 -1];
"""

import re
from itertools import islice

from svmviz.io.tables.formats.arrays import join_arrays
from svmviz.io.tables.formats.text import Lines
from svmviz.io.tables.grid import Grid, check_size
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
    name, cells = "", 0
    for number, line in lines.items():
        if assignment := _NAME.match(line):
            name = assignment[1]
        array = arrays.setdefault(name, Grid([], [], separator=" "))
        data = _data(line)
        for text in _ROW_END.split(data):
            if row := ["".join(spellings) for spellings in _CELL.findall(text)]:
                if "..." in row:
                    raise InputError(f"On line {number}, ... stands for values that were not printed.")
                array.rows.append(row)
                array.lines.append(number)
                check_size(len(array.rows), 1, cells := cells + len(row))
        if not name and data.endswith("]]") and _brackets_left_open(data) < 0:
            arrays["array 1"], name = arrays.pop(name), "array 2"  # as after print(X); print(y)
    named = {name: array for name, array in arrays.items() if name}
    return join_arrays(named) if named else _with_labels_apart(arrays[""])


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
