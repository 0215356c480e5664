"""LIBSVM's sparse format: a label, then index:value for each feature that is not 0."""

import re

from svmviz.io.tables.cells import is_number
from svmviz.io.tables.grid import MAX_COLUMNS, check_size
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import quoted
from svmviz.model.limits import InputError

_LINE = re.compile(r"\s*+([^\s:#]++)(?:\s++qid:\d++)?((?:\s++[0-9]{1,18}:[^\s:#]++)*+)\s*+(?:#.*)?")
_ASIDES = ("#", "```")


def is_libsvm(lines: list[str]) -> bool:
    """Whether most of the first lines with several words have this form."""
    head = [line for line in lines[:100] if len(line.split(None, 1)) > 1 and not line.startswith(_ASIDES)]
    # The label is a number, which tells "1 12:30" from a date and a time.
    fitting = [line for line in head if (found := _LINE.fullmatch(line)) and found[2] and is_number(found[1])]
    return 2 * len(fitting) >= len(head) > 0


def read_libsvm(lines: list[str], numbers: list[int]) -> Table:
    """The features as dense columns, and then the label."""
    kept = [i for i, line in enumerate(lines) if not line.lstrip().startswith(_ASIDES)]
    labels: list[str] = []
    features: dict[int, list[str]] = {}
    for row, i in enumerate(kept):
        if not (found := _LINE.fullmatch(lines[i])):
            raise InputError(f"Line {numbers[i]} is not of the form label 1:x 2:y, but {quoted(lines[i])}.")
        labels.append(found[1])
        for pair in found[2].split():
            key, _, value = pair.partition(":")
            if (index := int(key)) not in features:
                _check_index(index, len(kept), numbers[i])
                features[index] = [""] * len(kept)
            if features[index][row]:
                raise InputError(f"Line {numbers[i]} gives feature {index} twice.")
            features[index][row] = value
    first = 0 if 0 in features else 1
    indices = range(first, max(first + 1, *features) + 1)
    cells = {f"feature {i}": [cell or "0" for cell in features.get(i, [""] * len(kept))] for i in indices}
    return Table(cells | {"label": labels}, [numbers[i] for i in kept], unnamed=frozenset(cells))


def _check_index(index: int, rows: int, line: int) -> None:
    if index >= MAX_COLUMNS:
        raise InputError(f"Line {line} has feature {index:,}, but the limit is {MAX_COLUMNS:,} columns.")
    check_size(rows, index + 1)
