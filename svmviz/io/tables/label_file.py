"""Labels that come in a file of their own."""

from dataclasses import replace

from svmviz.io.tables.cells import as_name, class_name, is_word
from svmviz.io.tables.grid import Grid, Row
from svmviz.io.tables.reading import read_cells, read_table
from svmviz.io.tables.shapes import could_be_labels
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import quoted
from svmviz.model.limits import InputError
from svmviz.model.text import plural

File = tuple[bytes, str]  # the content and the name


def read_with_labels(points: File, labels: File, encoding: str | None = None) -> Table:
    """The table of one file, with a last column from another: a label a line, or all on one line."""
    rows = _as_column(_rows(labels, encoding))
    if _are_swapped(points, rows, encoding):
        raise InputError(
            f"{quoted(points[1])} seems to hold the labels, and {quoted(labels[1])} the points. "
            "Give them the other way round."
        )
    table = read_table(*points, encoding)
    if max(map(len, rows), default=0) > 2:
        raise InputError(f"{quoted(labels[1])} has more than two columns, so it is not a file of labels.")
    name = "label"
    if len(rows) == len(table.lines) + 1 and _is_header(rows):
        title = rows.pop(0)[-1]
        name = as_name(title) if is_word(title) else name
    if len(rows) != len(table.lines):
        counts = f"{plural(len(rows), 'label')} for the {plural(len(table.lines), 'row')}"
        raise InputError(
            " ".join([f"{quoted(labels[1])} has {counts} of {quoted(points[1])}.", *table.notes])
        )
    while name in table.cells:
        name += " (2)"
    return replace(table, cells=table.cells | {name: _in_order_of(table, rows)}, label=name)


def read_pair(one: File, other: File, encoding: str | None = None) -> Table:
    """The table of two files in either order. The labels are in the one that says less."""
    cells = {file: [cell for row in _rows(file, encoding) for cell in row] for file in (one, other)}
    fewest = max(min(map(len, cells.values())), 1)

    def content(file: File) -> tuple[int, int]:
        """Its columns for each of the smaller file's, and its different values."""
        return round(len(cells[file]) / fewest), len(set(cells[file]))

    labels, points = sorted((one, other), key=content)
    return read_with_labels(points, labels, encoding)


def _rows(file: File, encoding: str | None) -> list[Row]:
    """The filled cells of each row."""
    found, _ = read_cells(*file, encoding)
    rows = found.rows if isinstance(found, Grid) else zip(*found.cells.values(), strict=True)
    filled = ([cell.strip() for cell in row if cell.strip()] for row in rows)
    return [row for row in filled if row]


def _as_column(rows: list[Row]) -> list[Row]:
    """Labels may all stand on one line."""
    return [[cell] for cell in rows[0]] if len(rows) == 1 else rows


def _are_swapped(points: File, label_rows: list[Row], encoding: str | None) -> bool:
    """Whether the points' file holds little but classes, while the labels' file holds something else."""
    width = max(map(len, label_rows), default=0)
    if width < 2 or (width == 2 and _ends_in_classes(label_rows)):
        return False
    rows = _as_column(_rows(points, encoding))
    return max(map(len, rows), default=0) < min(width, 3) and _ends_in_classes(rows)


def _ends_in_classes(rows: list[Row]) -> bool:
    """Whether the last column could be labels, with or without a header."""
    column = [row[-1] for row in rows]
    return could_be_labels(column) or could_be_labels(column[1:])


def _is_header(rows: list[Row]) -> bool:
    """Whether the first row has a name that is no class, or the 0 that pandas puts above a column."""
    first, *others = (class_name(row[-1]) for row in rows)
    return first not in others and (is_word(first) or first == "0")


def _in_order_of(table: Table, rows: list[Row]) -> Row:
    """The labels, matched by id where both files have the same ids."""
    by_id = {row[0]: row[1] for row in rows if len(row) == 2}
    for name in table.ids:
        if len(by_id) == len(rows) and by_id.keys() == set(table.cells[name]):
            return [by_id[key] for key in table.cells[name]]
    return [row[-1] for row in rows]
