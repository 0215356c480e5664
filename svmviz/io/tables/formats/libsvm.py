"""LIBSVM's sparse format: a label, then index:value for each feature that is not 0."""

import re
from itertools import islice

from svmviz.io.tables.cells import is_number
from svmviz.io.tables.formats.text import Lines
from svmviz.io.tables.grid import HEAD, MAX_COLUMNS, check_size
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import quoted
from svmviz.model.limits import InputError

_LINE = re.compile(
    r"""\s*+ (?P<label>[^\s:\#]++)
        (?:\s++ qid:\d++)?
        (?P<features>(?:\s++ [0-9]{1,18}:[^\s:\#]++)*+)
        \s*+ (?:\#.*)?
    """,
    re.VERBOSE,
)
_ASIDES = ("#", "```")


def is_libsvm(lines: Lines) -> bool:
    """Whether most of the first lines with several words have this form."""
    head = [line for line in islice(_without_asides(lines).values(), HEAD) if len(line.split(None, 1)) > 1]
    matches = filter(None, map(_LINE.fullmatch, head))
    # The label is a number, which tells "1 12:30" from a date and a time.
    fitting = sum(1 for found in matches if found["features"] and is_number(found["label"]))
    return fitting > 0 and 2 * fitting >= len(head)


def read_libsvm(lines: Lines) -> Table:
    """The features as dense columns, and then the label."""
    lines = _without_asides(lines)
    labels, points = zip(*(_read_line(line, number) for number, line in lines.items()), strict=True)
    used = {index for point in points for index in point}
    indices = range(0 if 0 in used else 1, max(used) + 1)
    check_size(len(points), len(indices) + 1)
    cells = {f"feature {i}": [point.get(i, "0") for point in points] for i in indices}
    return Table(cells | {"label": list(labels)}, list(lines), unnamed=frozenset(cells), label="label")


def _without_asides(lines: Lines) -> Lines:
    return {number: line for number, line in lines.items() if not line.lstrip().startswith(_ASIDES)}


def _read_line(line: str, number: int) -> tuple[str, dict[int, str]]:
    """The label, and the features by index."""
    if not (found := _LINE.fullmatch(line)):
        raise InputError(f"Line {number} is not of the form label 1:x 2:y, but {quoted(line)}.")
    point: dict[int, str] = {}
    for pair in found["features"].split():
        key, value = pair.split(":")
        index = int(key)
        if index in point:
            raise InputError(f"Line {number} gives feature {index} twice.")
        if index >= MAX_COLUMNS:
            raise InputError(
                f"Line {number} has feature {index:,}, but the limit is {MAX_COLUMNS:,} columns."
            )
        point[index] = value
    return found["label"], point
