"""Cells as a file holds them, before anything is known about titles, headers or columns."""

from dataclasses import dataclass, field
from itertools import islice

from svmviz.io.tables.cells import is_number
from svmviz.model.limits import InputError

MAX_ROWS = 250_000
MAX_COLUMNS = 1_000
MAX_CELLS = 2_000_000
HEAD = 60  # lines that tell a file's format, and among which its header is sought
_PROBED_ROWS, _PROBED_CELLS = 100, 10_000

Row = list[str]


@dataclass
class Grid:
    """The rows that are not blank, each with its line in the file."""

    rows: list[Row]
    lines: list[int]
    notes: list[str] = field(default_factory=list)
    separator: str = "\t"

    @property
    def aligned(self) -> bool:
        """Whether cells are split at blanks, so that a short row does not say which cell it lacks."""
        return self.separator.startswith(" ")

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def size(self) -> int:
        return sum(map(len, self.rows))

    @property
    def shape(self) -> str:
        return f"{len(self.rows):,} × {self.width:,}"

    @property
    def is_matrix(self) -> bool:
        return len(self.rows) > 1 and self.width > 1

    @property
    def cells(self) -> Row:
        """All cells, row by row."""
        return [cell for row in self.rows for cell in row]

    def probed(self) -> list[Row]:
        """Some rows from the top, and some from all over, with their cells trimmed."""
        count, width = len(self.rows), self.width
        chosen = {*probe(min(count, HEAD), 10 * width), *probe(count, width)}
        return [[cell.strip() for cell in self.rows[i]] for i in sorted(chosen)]

    def transposed(self) -> "Grid":
        """The columns as rows, counted from 1."""
        check_size(self.width, len(self.rows))
        rows = [list(column) for column in zip(*self.rows, strict=True)]
        return Grid(rows, list(range(1, len(rows) + 1)), self.notes, self.separator)


def check_size(rows: int, columns: int, cells: int = 0) -> None:
    """Refuse a table too large to look through at once."""
    for what, size, limit in (
        ("rows", rows, MAX_ROWS),
        ("columns", columns, MAX_COLUMNS),
        ("cells", cells or rows * columns, MAX_CELLS),
    ):
        if size > limit:
            raise InputError(f"The table has more than the limit of {limit:,} {what}. Save a part of it.")


def count_numbers(row: Row) -> int:
    """How many numbers the row holds: 0, 1, or 2 for two or more."""
    numbers = (cell for cell in row[:MAX_COLUMNS] if cell and is_number(cell))
    return len(list(islice(numbers, 2)))


def probe(count: int, width: int) -> range:
    """Evenly spread rows: enough to tell what the columns hold, however long the table is."""
    wanted = max(min(_PROBED_ROWS, _PROBED_CELLS // max(width, 1)), 1)
    return range(0, count, max(count // wanted, 1))
