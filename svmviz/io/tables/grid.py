"""Cells as a file holds them, before anything is known about titles, headers or columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from svmviz.io.tables.cells import is_number
from svmviz.model.limits import InputError

MAX_ROWS = 250_000
MAX_COLUMNS = 1_000
MAX_CELLS = 2_000_000
_PROBED_ROWS, _PROBED_CELLS = 100, 10_000

Row = list[str]


@dataclass
class Grid:
    """The rows that are not blank, each with its line in the file."""

    rows: list[Row]
    lines: Sequence[int]
    notes: list[str] = field(default_factory=list)
    separator: str = "\t"

    @property
    def aligned(self) -> bool:
        """Whether cells are split at blanks, so that a short row does not say which cell it lacks."""
        return self.separator.startswith(" ")


def check_size(rows: int, columns: int) -> None:
    """Refuse a table too large to look through at once."""
    sizes = {
        "rows": (rows, MAX_ROWS),
        "columns": (columns, MAX_COLUMNS),
        "cells": (rows * columns, MAX_CELLS),
    }
    for what, (size, limit) in sizes.items():
        if size > limit:
            raise InputError(f"The table has more than the limit of {limit:,} {what}. Save a part of it.")


def could_be_point(row: Row) -> bool:
    """Whether the row holds two numbers."""
    numbers = filter(is_number, filter(None, row[:MAX_COLUMNS]))
    return bool(next(numbers, None) and next(numbers, None))


def probe(count: int, width: int) -> range:
    """Evenly spread rows: enough to tell what the columns hold, however long the table is."""
    wanted = max(min(_PROBED_ROWS, _PROBED_CELLS // max(width, 1)), 1)
    return range(0, count, max(count // wanted, 1))
