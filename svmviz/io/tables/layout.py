"""Find the table in a grid: the titles above it, its header and its rows."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from svmviz.io.tables import shapes
from svmviz.io.tables.cells import is_missing, is_number, is_numeric, is_word
from svmviz.io.tables.grid import HEAD, Grid, Row, check_size, count_numbers
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import at_lines, left_out, listed
from svmviz.model.limits import InputError
from svmviz.model.text import plural


def find_table(grid: Grid) -> Table:
    """The table, with notes on all that is not part of it."""
    grid = shapes.turned_upright(grid)
    check_size(len(grid.rows), grid.width)
    if counts := shapes.counts_line(grid):
        note = f"Line {grid.lines[0]} counts the rows and columns, and is no point."
        grid = replace(grid, rows=grid.rows[1:], lines=grid.lines[1:], notes=[*grid.notes, note])
    grid = shapes.with_vectors_split(grid)
    sample = _Sample.of(grid)
    header, start, notes = _find_header(grid, sample)
    width = max(len(sample.points[0]), len(header))
    body = _body(grid, start, header, width, fewest_cells=min(sample.extent, 2))
    columns = ([row[i].strip() for row in body.rows] for i in range(width))
    titled = [(title or "", column) for title, column in zip_longest(header, columns)]
    class_names = {str(i): name for i, name in enumerate(counts[2:])} if counts else {}
    notes = [*grid.notes, *notes, *body.notes]
    table = Table.of(titled, body.lines, notes, ends_in_label=bool(class_names))
    return replace(table, separator=grid.separator, class_names=class_names)


@dataclass
class _Sample:
    """Some rows that are surely points. Any other row is judged by how like them it is."""

    points: list[Row]
    numbers: int  # that a point has at least: 2, or 1 on a line
    aligned: bool

    @classmethod
    def of(cls, grid: Grid) -> "_Sample":
        rows = grid.probed()
        counts = [count_numbers(row) for row in rows]
        if not any(counts):
            raise InputError(_why_no_points(grid))
        numbers = 2 if counts.count(2) >= counts.count(1) else 1
        points = [row for row, count in zip(rows, counts, strict=True) if count >= numbers]
        [(width, _)] = Counter(map(len, reversed(points))).most_common(1)  # on a tie, a title is above
        return cls([row for row in points if len(row) == width], numbers, grid.aligned)

    @cached_property
    def extent(self) -> int:
        """How many columns the points reach, without empty ones at the end."""
        return max(i for row in self.points for i, cell in enumerate(row, 1) if cell)

    @cached_property
    def numeric(self) -> list[int]:
        return [i for i, column in enumerate(zip(*self.points, strict=True)) if is_numeric(column)]

    def where_numbers_belong(self, row: Row) -> Row:
        """The row's cells in the numeric columns, or none if it is too short to be a point."""
        if len(row) < min(self.extent, 3):
            return []
        return [row[i] for i in self.numeric if i < len(row)]

    def is_point(self, row: Row) -> bool:
        cells = self.where_numbers_belong(row)
        return count_numbers(cells) >= self.numbers and not any(map(is_word, cells))

    def is_damaged_point(self, row: Row) -> bool:
        cells = self.where_numbers_belong(row)
        is_all_gaps = any(cells) and all(map(is_missing, cells))
        return is_all_gaps or any(map(is_number, cells))

    def as_header(self, row: Row) -> Row | None:
        """The row as column names, if it has words above the numbers."""
        if len(row) == self.extent - 1 and len(row) > 1 and self.starts_with_row_names:
            row = ["", *row]  # R puts nothing above the row names
        fits = len(row) == self.extent if self.aligned else len(row) >= self.extent
        needed = max(min(len(self.numeric), 2), len(self.numeric) / 2)
        return row if fits and sum(is_word(row[i]) for i in self.numeric) >= needed else None

    @property
    def starts_with_row_names(self) -> bool:
        names = [point[0] for point in self.points]
        has_decimals = any("." in name and is_number(name) for name in names)
        return len(set(names)) == len(names) and not has_decimals

    def is_numbering(self, row: Row) -> bool:
        """Whether the row is the 0, 1, 2 that pandas writes above unnamed columns, and no point."""
        *names, last = [cell for cell in row if cell] or [""]
        others = self.points[1:]
        if len(names) < 2 or names != [str(i) for i in range(len(names))] or len(others) < 3:
            return False
        labels = {point[-1] for point in others}
        is_no_label = len(labels) > 1 and last not in labels
        if last == str(len(names)):
            return is_no_label or all("." in point[-2] for point in others)
        return is_no_label and is_word(last)


def _why_no_points(grid: Grid) -> str:
    if not grid.rows:
        return "The table has no rows."
    last = f"Line {grid.lines[-1]} reads as {listed(grid.rows[-1], 6)}."
    return f"No row holds a number. {last} Each point needs a row with its coordinates and its label."


def _find_header(grid: Grid, sample: _Sample) -> tuple[Row, int, list[str]]:
    """The column names if any, the index of the first row of data, and notes on what is above it."""
    top = [[cell.strip() for cell in row] for row in grid.rows[:HEAD]]
    start = next((i for i, row in enumerate(top) if sample.is_point(row)), len(top) - 1)
    headers = {i: names for i in range(start) if (names := sample.as_header(top[i]))}
    # Rows of units or of group names repeat themselves and have gaps.
    at = max(reversed(headers), key=lambda i: _count_names(headers[i]), default=-1)
    header, notes = headers.get(at, []), []
    while start - 1 > at and sample.is_damaged_point(top[start - 1]):
        start -= 1
    if header and len(header) > len(top[at]):
        notes.append("The header is one name short, so the first column holds row names.")
    if not header and sample.is_numbering(top[start]):
        has_index = not top[start][0]
        header = ["index"] if has_index else []
        start += 1
    if skipped := [grid.lines[i] for i in range(start) if i != at and any(top[i])]:
        notes.append(f"Skipped {plural(len(skipped), 'line')} above the data ({at_lines(skipped)}).")
    return header, start, notes


def _count_names(row: Row) -> int:
    return len({cell for cell in row if is_word(cell) and cell[0] not in "-(["})


def _body(grid: Grid, start: int, header: Row, width: int, fewest_cells: int) -> Grid:
    """The rows that fit the table, at its width, and notes on the others."""
    rows, lines = [], []
    lone, misfits, repeats = [], [], []
    for row, line in zip(grid.rows[start:], grid.lines[start:], strict=True):
        filled = len(row) - row.count("")
        if not filled:
            continue
        if filled < fewest_cells:
            lone.append(line)
        elif len(row) != width and (grid.aligned or any(row[width:])):
            misfits.append(line)
        elif row == header:
            repeats.append(line)
        else:
            rows.append(row + [""] * (width - len(row)))
            lines.append(line)
    reasons = {"with only one cell": lone, f"with other than {width} cells": misfits}
    return Grid(rows, lines, left_out(reasons | {"repeating the header": repeats}))
