"""Find the table in a grid: the titles above it, its header, its row names and its rows."""

from collections import Counter
from itertools import zip_longest

from svmviz.io.tables.cells import as_name, is_missing, is_number, is_numeric, is_word
from svmviz.io.tables.grid import Grid, Row, check_size, could_be_point, probe
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import at_lines, left_out, listed
from svmviz.limits import InputError
from svmviz.text import plural

_MAX_PREAMBLE = 60
_ROW_NAMES = {"", "#", "id", "index", "no", "no.", "nr", "row", "rownames", "row.names", "unnamed: 0"}


def find_table(grid: Grid) -> Table:
    """The table, with notes on all that is not part of it."""
    check_size(len(grid.rows), longest := max(map(len, grid.rows), default=0))
    probed = {*probe(len(grid.rows), longest), *probe(min(len(grid.rows), _MAX_PREAMBLE), 10 * longest)}
    points = [row for i in sorted(probed) if could_be_point(row := grid.rows[i])]
    if not points:
        raise InputError(_why_no_points(grid))
    widths = Counter(map(len, reversed(points)))  # on a tie, a title is above the data
    width = widths.most_common(1)[0][0]
    points = [[cell.strip() for cell in row] for row in points if len(row) == width]
    header, start, notes = _find_header(grid, points)
    if len(header) < _extent(points):  # R and pandas put nothing above the row names
        notes += ["The header is one name short, so the first column holds row names."] * bool(header)
        header = ["", *header] if header else []
    rows, lines, reasons = _body(grid, start, header, max(width, len(header)))
    return _table(header, rows, lines, (*grid.notes, *notes, *left_out(reasons)))


def _why_no_points(grid: Grid) -> str:
    if not grid.rows:
        return "The table has no rows."
    last = f"Line {grid.lines[-1]} reads as {listed(grid.rows[-1], 6)}."
    return f"No row holds two numbers. {last} Each point needs a row with two coordinates and a label."


def _extent(rows: list[Row]) -> int:
    """How many columns the rows reach, without empty ones at the end."""
    return max((i for row in rows for i, cell in enumerate(row, 1) if cell), default=0)


def _find_header(grid: Grid, points: list[Row]) -> tuple[Row, int, list[str]]:
    """The column names if any, the index of the first row of data, and a note on what else is above it."""
    numeric = [i for i, column in enumerate(zip(*points, strict=True)) if is_numeric(column)]
    top = [[cell.strip() for cell in row] for row in grid.rows[:_MAX_PREAMBLE]]
    first = next((i for i, row in enumerate(top) if _is_point(row, numeric, _extent(points))), 0)
    headers = [i for i in range(first) if _could_be_header(top[i], points, numeric, grid.aligned)]
    # Rows of units or of group names repeat themselves and have gaps.
    best = max(reversed(headers), key=lambda i: len(_distinct_names(top[i])), default=None)
    start = first
    while start - 1 > (-1 if best is None else best) and _is_damaged_point(top[start - 1], numeric):
        start -= 1
    if best is None and _is_numbering(top[start], points[1:]):
        start += 1
    skipped = [grid.lines[i] for i in range(start) if i != best and any(top[i])]
    note = f"Skipped {plural(len(skipped), 'line')} above the data ({at_lines(skipped)})."
    return [] if best is None else top[best], start, [note] if skipped else []


def _is_point(row: Row, numeric: list[int], extent: int) -> bool:
    cells = [row[i] for i in numeric if i < len(row)]
    return len(row) >= min(extent, 3) and could_be_point(cells) and not any(map(is_word, cells))


def _is_damaged_point(row: Row, numeric: list[int]) -> bool:
    cells = [row[i] for i in numeric if i < len(row)]
    return len(row) > 2 and (any(map(is_number, cells)) or (any(cells) and all(map(is_missing, cells))))


def _could_be_header(row: Row, points: list[Row], numeric: list[int], aligned: bool) -> bool:
    extent = _extent(points)
    if len(row) == extent - 1:
        names = [point[0] for point in points]
        if len(set(names)) < len(names) or any("." in name and is_number(name) for name in names):
            return False
        row = ["", *row]
    fits = len(row) == extent if aligned else len(row) >= extent
    return fits and sum(is_word(row[i]) for i in numeric) >= max(min(len(numeric), 2), len(numeric) / 2)


def _distinct_names(row: Row) -> set[str]:
    return {cell for cell in row if is_word(cell) and cell[0] not in "-(["}


def _is_numbering(row: Row, points: list[Row]) -> bool:
    """Whether the row is the 0, 1, 2 that pandas writes above unnamed columns, and no point."""
    *names, last = [cell for cell in row if cell] or [""]
    if len(names) < 2 or names != [str(i) for i in range(len(names))] or len(points) < 3:
        return False
    labels = {point[-1] for point in points}
    is_stranger = len(labels) > 1 and last not in labels and (last == str(len(names)) or is_word(last))
    return is_stranger or (last == str(len(names)) and all("." in point[-2] for point in points))


def _body(
    grid: Grid, start: int, header: Row, width: int
) -> tuple[list[Row], list[int], dict[str, list[int]]]:
    """The rows that fit the table, their lines, and the lines of the others by reason."""
    rows, lines = [], []
    lone, misfits, repeats = [], [], []
    for row, line in zip(grid.rows[start:], grid.lines[start:], strict=True):
        if (filled := len(row) - row.count("")) < 2:
            lone += [line] * filled
        elif len(row) != width and (grid.aligned or any(row[width:])):
            misfits.append(line)
        elif row == header:
            repeats.append(line)
        else:
            rows.append(row)
            lines.append(line)
    reasons = {"with only one cell": lone, f"with other than {width} cells": misfits}
    return rows, lines, reasons | {"repeating the header": repeats}


def _table(header: Row, rows: list[Row], lines: list[int], notes: tuple[str, ...]) -> Table:
    """The columns under unique names, without those that have neither name nor content."""
    cells: dict[str, list[str]] = {}
    unnamed = set()
    for title, *column in zip_longest(header, *rows, fillvalue=""):
        column = list(map(str.strip, column))
        if not (title := as_name(title)) and not any(column):
            continue
        name = title or f"column {len(cells) + 1}"
        while name in cells:
            name += f" ({len(cells) + 1})"
        cells[name] = column
        if not title:
            unnamed.add(name)
    first = next(iter(cells), "")
    is_index = bool(header) and (first in unnamed or first.casefold() in _ROW_NAMES) and len(cells) > 3
    row_names = first if is_index and len(set(cells[first])) > min(2, len(rows) - 1) else None
    return Table(cells, lines, notes, frozenset(unnamed), row_names)
