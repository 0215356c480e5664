"""From two columns of cells to coordinates: the decimal mark, and the scales."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from msgspec.structs import replace

from svmviz.io.tables.cells import MARKS, Mark, number, read_number
from svmviz.io.tables.selection import ChoiceNeeded, Selection
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import quoted
from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_COORDINATE

WIDE_RATIO = 10  # of standard deviations; beyond it, equal axes flatten the picture
_DOUBTFUL = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")  # 1,234 or 1.234


def read_column(
    table: Table, name: str, rows: Sequence[int], selection: Selection
) -> tuple[Array, list[str]]:
    """The numbers in these rows of a column, and a note if a mark was taken to group thousands."""
    cells = [table.cells[name][row] for row in rows]
    mark, notes = selection.decimal or "point", []
    if doubtful := [i for i, cell in enumerate(cells) if _DOUBTFUL.fullmatch(cell)]:
        cell, line = cells[doubtful[0]], table.lines[rows[doubtful[0]]]
        if not (found := selection.decimal or _decimal_mark(table, cells)):
            readings = " or ".join(f"{number(cell, mark):g} (--decimal {mark})" for mark in MARKS)
            message = f"{quoted(cell)} on line {line} may mean {readings}. Choose the decimal mark."
            raise ChoiceNeeded(message, replace(selection, decimal="comma" if "," in cell else "point"))
        mark = found
        if ("," if mark == "point" else ".") in cell:
            notes = [
                f"The decimal mark is a {mark}, so {quoted(cell)} on line {line} is {number(cell, mark):g}."
            ]
    return np.array([number(cell, mark) for cell in cells], dtype=float), notes


def _decimal_mark(table: Table, cells: list[str]) -> Mark | None:
    """The mark that the column's other numbers prove, or else those of the other columns."""
    others = (cell for name in table.numeric for cell in table.probed(name))
    if proven := _proven_marks(cells) or _proven_marks(others):
        return proven.pop() if len(proven) == 1 else None
    # Unproven, 1.234 is what programs write. But among whole numbers, a spreadsheet may mean 1234.
    among_whole = table.separator in (";", "\t") and any("." not in cell for cell in cells)
    return None if among_whole or any("," in cell for cell in cells) else "point"


def _proven_marks(cells: Iterable[str]) -> set[Mark]:
    fitting = ([mark for mark in MARKS if read_number(cell, mark) is not None] for cell in set(cells))
    return {marks[0] for marks in fitting if len(marks) == 1}


def check_reach(X: Array, lines: Sequence[int], selection: Selection) -> None:
    """Offer to standardise coordinates that are too large for a scene."""
    for row, axis in np.argwhere(abs(X) > MAX_COORDINATE)[:1]:
        message = f"{X[row, axis]:g} on line {lines[row]} is beyond the limit of ±{MAX_COORDINATE:g}."
        raise ChoiceNeeded(
            f"{message} Rescale it, or use --standardise.", replace(selection, standardise=True)
        )


def scales_differ(X: Array) -> bool:
    """Whether one coordinate spreads far more than the other, and neither is constant."""
    low, high = sorted(_shrunk(X).std(axis=0) * abs(X).max(axis=0))
    return bool(0 < low < high / WIDE_RATIO)


def standardised(X: Array) -> Array:
    """Each coordinate with mean 0 and standard deviation 1, to four decimals."""
    X = _shrunk(X)
    spread = X.std(axis=0)
    return np.round((X - X.mean(axis=0)) / np.where(spread > 0, spread, 1), 4) + 0.0


def _shrunk(X: Array) -> Array:
    """Each coordinate within ±1, so that its squares neither overflow nor vanish."""
    reach = abs(X).max(axis=0)
    return X / np.where(reach > 0, reach, 1)
