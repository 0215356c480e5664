"""Find the table in a grid: the titles above it, its header, its row names and its rows."""

from collections import Counter
from itertools import zip_longest
from operator import itemgetter

from svmviz.io.tables.cells import as_name, is_missing, is_number, is_numeric, is_word
from svmviz.io.tables.grid import Grid, Row, check_size, could_be_point, probe
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import at_lines, left_out, listed
from svmviz.model.limits import InputError
from svmviz.model.text import plural

_MAX_PREAMBLE = 60
_ROW_NAMES = {"#", "id", "index", "no", "no.", "nr", "row", "rownames", "row.names", "unnamed: 0"}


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
    if 0 < len(header) < _extent(points):  # R and pandas put nothing above the row names
        notes.append("The header is one name short, so the first column holds row names.")
        header = ["", *header]
    body = _body(grid, start, header, width := max(width, len(header)))
    cells, unnamed = _columns(header, body.rows, width)
    notes = [*grid.notes, *notes, *body.notes]
    return Table(cells, list(body.lines), tuple(notes), unnamed, _row_names(cells, unnamed), grid.separator)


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
    extent = _extent(points)
    first = next((i for i, row in enumerate(top) if _is_point(row, numeric, extent)), len(top) - 1)
    headers = [i for i in range(first) if _could_be_header(top[i], points, numeric, grid.aligned)]
    # Rows of units or of group names repeat themselves and have gaps.
    best = max(reversed(headers), key=lambda i: len(_distinct_names(top[i])), default=None)
    start = first
    while start - 1 > (-1 if best is None else best) and _is_damaged_point(top[start - 1], numeric):
        start -= 1
    header = [] if best is None else top[best]
    if not header and _is_numbering(top[start], points[1:]):
        header = [] if top[start][0] else ["index", *[""] * (len(top[start]) - 1)]
        start += 1
    skipped = [grid.lines[i] for i in range(start) if i != best and any(top[i])]
    note = f"Skipped {plural(len(skipped), 'line')} above the data ({at_lines(skipped)})."
    return header, start, [note] if skipped else []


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


def _body(grid: Grid, start: int, header: Row, width: int) -> Grid:
    """The rows that fit the table, at its width, and notes on the others."""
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
            rows.append(row if len(row) >= width else row + [""] * (width - len(row)))
            lines.append(line)
    reasons = {"with only one cell": lone, f"with other than {width} cells": misfits}
    return Grid(rows, lines, left_out(reasons | {"repeating the header": repeats}))


def _columns(header: Row, rows: list[Row], width: int) -> tuple[dict[str, list[str]], frozenset[str]]:
    """The columns that have a name or content, under unique names, and those that had no name."""
    cells: dict[str, list[str]] = {}
    unnamed = set()
    for i, title in zip_longest(range(width), map(as_name, header), fillvalue=""):
        column = list(map(str.strip, map(itemgetter(i), rows)))
        if not title and not any(column):
            continue
        name = title or f"column {len(cells) + 1}"
        while name in cells:
            name += f" ({len(cells) + 1})"
        cells[name] = column
        if not title:
            unnamed.add(name)
    return cells, frozenset(unnamed)


def _row_names(cells: dict[str, list[str]], unnamed: frozenset[str]) -> str | None:
    """The first column, if its header is blank or calls it an index, and it is no label."""
    first, *others = cells or [""]
    is_blank = first in unnamed and not unnamed.issuperset(others)
    is_index = first.casefold() in _ROW_NAMES and len(others) > 2
    return first if (is_blank or is_index) and len(set(cells[first])) >= min(3, len(cells[first])) else None
