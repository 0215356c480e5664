"""From columns of cells to numbers: the decimal mark, and the scales."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from svmviz.io.tables.cells import MARKS, Mark, number, read_number
from svmviz.io.tables.selection import ChoiceNeeded, Selection
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import quoted
from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_COORDINATE
from svmviz.model.text import Number

WIDE_RATIO = 10  # of standard deviations; beyond it, one coordinate all but decides the distances
_DECIMALS = 4  # of standardised coordinates, so that a table of them can be read
_DIGITS_ALIKE = str.maketrans("23456789", "11111111")  # but for 0, with which no group of thousands starts
_DOUBTFUL = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")  # 1,234 or 1.234


def read_column(
    table: Table, name: str, rows: Sequence[int], selection: Selection
) -> tuple[list[Number], list[str]]:
    """The numbers in these rows of a column, and a note if a mark was taken to group thousands."""
    cells = [table.cells[name][row] for row in rows]
    mark, notes = selection.decimal, []
    if doubtful := [i for i, cell in enumerate(cells) if _DOUBTFUL.fullmatch(cell)]:
        cell = cells[doubtful[0]]
        cited = f"{quoted(cell)} on line {table.lines[rows[doubtful[0]]]}"
        if not (mark := mark or _decimal_mark(table, cells)):
            readings = " or ".join(f"{_value(cell, mark):g} (--decimal {mark})" for mark in MARKS)
            suggestion = replace(selection, decimal="comma" if "," in cell else "point")
            raise ChoiceNeeded(
                f"{cited} may mean {readings}. Choose the decimal mark.", suggestion, ("decimal",)
            )
        if ("," if mark == "point" else ".") in cell:
            notes = [f"The decimal mark is a {mark}, so {cited} is {_value(cell, mark):g}."]
    return [_value(cell, mark or "point") for cell in cells], notes


def _value(cell: str, mark: Mark) -> Number:
    value = number(cell, mark)
    assert value is not None, "rows without numbers have been left out"
    return value


def _decimal_mark(table: Table, cells: list[str]) -> Mark | None:
    """The mark that the column's other numbers prove, or else those of the other columns."""
    others = (cell for name in table.numeric for cell in table.probed(name))
    if proven := _proven_marks(cells) or _proven_marks(others):
        return proven.pop() if len(proven) == 1 else None
    # Unproven, 1.234 is what programs write. But among whole numbers, a spreadsheet may mean 1234.
    among_whole = table.separator in (";", "\t") and any("." not in cell for cell in cells)
    return None if among_whole or any("," in cell for cell in cells) else "point"


def _proven_marks(cells: Iterable[str]) -> set[Mark]:
    """The marks that alone can read some cell. Of cells that differ only in their digits, one is enough."""
    shapes = set("\0".join(cells).translate(_DIGITS_ALIKE).split("\0"))
    fitting = ([mark for mark in MARKS if read_number(shape, mark) is not None] for shape in shapes)
    return {marks[0] for marks in fitting if len(marks) == 1}


def check_reach(X: Array, lines: Sequence[int], selection: Selection) -> None:
    """Offer to standardise coordinates that are too large for a scene."""
    if beyond := np.argwhere(abs(X) > MAX_COORDINATE).tolist():
        row, axis = beyond[0]
        raise ChoiceNeeded(
            f"{X[row, axis]:g} on line {lines[row]} is beyond the limit of ±{MAX_COORDINATE:g}. "
            "Rescale it, or use --standardise.",
            replace(selection, standardise=True),
            ("standardise",),
        )


@dataclass(frozen=True)
class Scales:
    """Each coordinate's mean and standard deviation."""

    means: tuple[float, ...]
    deviations: tuple[float, ...]

    @classmethod
    def of(cls, X: Array) -> "Scales":
        reach = np.where(X.any(axis=0), abs(X).max(axis=0), 1)
        shrunk = X / reach  # within ±1, so that squares neither overflow nor vanish
        return cls(tuple(shrunk.mean(axis=0) * reach), tuple(shrunk.std(axis=0) * reach))

    @property
    def differ(self) -> bool:
        """Whether one coordinate spreads far more than the other, and neither is constant."""
        return bool(0 < min(self.deviations) < max(self.deviations) / WIDE_RATIO)

    def standardised(self, X: Array) -> Array:
        """(x − mean)/deviation in each coordinate."""
        units = np.array(
            [deviation or abs(mean) or 1 for mean, deviation in zip(self.means, self.deviations, strict=True)]
        )
        with np.errstate(over="ignore"):  # a far test point, which `check_reach` refuses
            return np.round(X / units - self.means / units, _DECIMALS) + 0.0
