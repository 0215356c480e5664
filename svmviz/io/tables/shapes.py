"""Tables that are not one row a point and one cell a number, and how to make them so."""

import re
from collections import Counter
from dataclasses import replace

from svmviz.io.tables.cells import class_name, components, is_missing, is_number, is_vector, is_word
from svmviz.io.tables.grid import HEAD, Grid, Row, check_size
from svmviz.io.tables.table import MAX_CLASSES
from svmviz.io.tables.wording import quoted
from svmviz.model.text import subscript

_ROWS_OF_AN_EXERCISE = 5  # the points' names, three coordinates and the labels
_VARIABLE = re.compile(r"[xyt]_?[i12₁₂]?", re.IGNORECASE)


def turned_upright(grid: Grid) -> Grid:
    """The grid transposed, if it has a point in each column and their labels in its last row."""
    if len(grid.rows) > grid.width:
        return grid
    rows = [[cell.strip() for cell in row if cell.strip()] for row in grid.rows]
    rows = [row for row in rows if len(row) > 1]  # without a title
    if len(rows) < 2:
        return grid
    has_names = all(is_word(row[0]) and not is_vector(row[0]) for row in rows[1:])
    if has_names and len(rows[0]) == len(rows[1]) - 1:
        rows[0] = ["", *rows[0]]  # an empty corner
    if _is_sideways([row[1:] for row in rows] if has_names else rows, has_names):
        note = "Each column holds a point, and the last row holds their labels."
    elif _has_a_variable_a_row(rows):
        note = "Each column holds a point."
    else:
        return grid
    return replace(grid, rows=rows, notes=[*grid.notes, note]).transposed()


def _has_a_variable_a_row(rows: list[Row]) -> bool:
    """Whether it is a table of values without classes, as in `x, 1, 2, 3` above `t, 2.5, 3, 4.5`."""
    if len(rows) != 2 or len(rows[0]) != len(rows[1]) or len(rows[0]) < 4 or rows[0][0] == rows[1][0]:
        return False
    return all(_VARIABLE.fullmatch(name) and all(map(is_number, values[:HEAD])) for name, *values in rows)


def _is_sideways(rows: list[Row], has_names: bool) -> bool:
    *coordinates, labels = rows
    if has_names and len(coordinates) > 1 and not any(map(is_number, coordinates[0][:HEAD])):
        coordinates = coordinates[1:]  # the first row names the points
    count = len(labels)
    if count < 3 or any(len(row) != count for row in rows) or not could_be_labels(labels):
        return False
    if not all(is_number(cell) or is_vector(cell) for row in coordinates[:HEAD] for cell in row[:HEAD]):
        return False
    if count > max(len(rows), 3) and len(rows) <= _ROWS_OF_AN_EXERCISE and _are_two_classes(labels):
        return True
    has_label_column = any(could_be_labels([row[i] for row in (*coordinates, labels)]) for i in (0, -1))
    return (has_names or count > len(rows)) and not has_label_column


def _are_two_classes(cells: Row) -> bool:
    """±1, 0 and 1, or two words."""
    classes = set(map(class_name, set(cells)))
    return classes in ({"1", "-1"}, {"1", "0"}) or (len(classes) == 2 and all(map(is_word, classes)))


def could_be_labels(cells: Row) -> bool:
    """Two plain classes, or words or whole numbers that repeat."""
    different = set(cells)
    if not 2 <= len(different) <= MAX_CLASSES:
        return False
    are_whole = all(is_word(cell) or "." not in class_name(cell) for cell in different)
    return _are_two_classes(cells) or (are_whole and 2 * len(different) <= len(cells))


def with_vectors_split(grid: Grid) -> Grid:
    """The grid with each column of cells such as (1, 4) made into a column for each coordinate."""
    probed = grid.probed()
    has_decimal_commas = any(_has_decimal_comma(cell) for row in probed for cell in row)
    lengths = {}
    for i in {i for row in probed for i, cell in enumerate(row) if is_vector(cell)}:
        column = [row[i] for row in probed if i < len(row) and not is_missing(row[i])]
        vectors = [cell for cell in column if is_vector(cell)]
        # To an accountant, (1,4) is −1.4. Then other numbers have no brackets, or have commas too.
        is_accounts = any(map(is_number, set(column) - set(vectors))) or has_decimal_commas
        if 2 * len(vectors) >= len(column) and not (is_accounts and all(map(is_number, vectors))):
            [(lengths[i], _)] = Counter(len(components(cell)) for cell in vectors).most_common(1)
            example = vectors[0]
    if not lengths:
        return grid
    check_size(len(grid.rows), grid.width + sum(lengths.values()) - len(lengths))
    rows = [_split_row(row, lengths) for row in grid.rows]
    return replace(grid, rows=rows, notes=[*grid.notes, f"A cell such as {quoted(example)} is a point."])


def _has_decimal_comma(cell: str) -> bool:
    return "," in cell and is_number(cell) and not is_vector(cell)


def _split_row(row: Row, lengths: dict[int, int]) -> Row:
    if len(row) == 1 and not is_vector(row[0]):  # a title
        return row
    return [part for i, cell in enumerate(row) for part in _split_cell(cell.strip(), lengths.get(i, 1))]


def _split_cell(cell: str, length: int) -> Row:
    if length == 1 or is_missing(cell):
        return [cell] * length
    if len(parts := components(cell)) == length:
        return parts
    return [cell + subscript(i) for i in range(1, length + 1)]  # the column's name, or a slip


def counts_line(grid: Grid) -> Row | None:
    """The first row, if it gives the numbers of rows and of features, as in `150,4,setosa,versicolor`."""
    if len(grid.rows) < 2:
        return None
    first, point = ([cell.strip() for cell in row if cell.strip()] for row in grid.rows[:2])
    if len(first) < 2 or not first[0].isdecimal() or first[1] not in (str(len(point) - 1), str(len(point))):
        return None
    names = first[2:]
    if not (all(map(is_word, names)) and all(map(is_number, point))):
        return None
    counts_the_rows = first[0] == str(len(grid.rows) - 1)
    if len(names) >= 2 or (counts_the_rows and len(first) != len(point)):
        return first
    return None
