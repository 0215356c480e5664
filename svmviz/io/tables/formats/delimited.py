"""CSV, TSV and space-aligned text. The separator is the one that turns lines into points."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from svmviz.io.tables.cells import VECTOR, is_vector, is_word
from svmviz.io.tables.formats.text import Lines
from svmviz.io.tables.grid import HEAD, Grid, Row, count_numbers
from svmviz.io.tables.wording import at_lines
from svmviz.model.limits import InputError
from svmviz.model.text import plural

if TYPE_CHECKING:
    from _csv import Reader

WIDE_GAP = "  "  # aligned columns whose names hold single spaces
# In order of preference: a comma may be a decimal mark, and a space may be part of a name.
SEPARATORS = ("\t", ";", "|", ",", " ", WIDE_GAP)

_ENOUGH_OF_A_LINE = 1000  # characters, to tell the separator
_OPENING = re.compile(r"[(\[{⟨]")
_ASIDE = re.compile(
    r"""(?!\#N/A | \#[A-Z/0]+[!?])                # not a spreadsheet's error,
        (?![#%] (?:[\da-fA-F]{6})? [,;\t|])       # a column named # or %, or a colour,
        \s*+ (?:[#%]|//) [#%\s]*+ (?P<comment>.*) # but a comment
      | ```.*                                     # a code fence
      | "?sep=."?                                 # Excel's hint
      | (?=[-=+|:\s]++$) .*(?:[-=|]{2}|\|).*+     # a rule under the header
    """,
    re.VERBOSE,
)


class _Fit(NamedTuple):
    """How well a separator splits the first lines."""

    points: int  # rows that could be points
    even_rows: int  # of those and their header, how many are equally wide
    words: int  # cells of those rows that are no numbers


def read_delimited(lines: Lines) -> Grid:
    """The cells of the lines, without comments and rules."""
    asides = {number: found for number, line in lines.items() if (found := _ASIDE.fullmatch(line))}
    comments = {number: found["comment"] for number, found in asides.items() if found["comment"]}
    lines = {number: _without_row_end(line) for number, line in lines.items() if number not in asides}
    grid = _split(lines, _separator(lines))
    if grid.rows and (names := _commented_header(grid, comments)):
        line = grid.lines[0] - 1
        grid.rows, grid.lines = [names, *grid.rows], [line, *grid.lines]
        grid.notes.append(f"The column names come from the comment on line {line}.")
        del comments[line]
    if comments:
        grid.notes.append(f"Skipped {plural(len(comments), 'comment')} ({at_lines(list(comments))}).")
    return grid


def _without_row_end(line: str) -> str:
    """MATLAB ends each row with a semicolon, which separates nothing."""
    row, semicolon, rest = line.partition(";")
    return row if semicolon and row and not rest.strip() else line


def _rows(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    if separator == " ":
        lines = (" ".join(line.partition(" # ")[0].split()) for line in lines)
    elif separator == WIDE_GAP:
        lines, separator = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    # A point such as (1, 4) is one cell, whatever the separator: put it in quotes.
    vector = re.compile(rf"(^|{re.escape(separator)}) ?({VECTOR})")

    def ended(line: str) -> str:
        may_hold_a_point = '"' not in line and _OPENING.search(line)
        return (vector.sub(r'\1"\2"', line) if may_hold_a_point else line) + "\n"

    return csv.reader(map(ended, lines), delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(lines: Lines) -> str:
    """Of the separators that find most points, the one that gives the most even rows."""
    head = [line[:_ENOUGH_OF_A_LINE] for line in islice(lines.values(), HEAD)]
    splits = {separator: list(_rows(head, separator)) for separator in SEPARATORS}
    fits = {separator: _fit(rows, numbers=2) for separator, rows in splits.items()}
    on_a_line = {separator: _fit(rows, numbers=1) for separator, rows in splits.items()}
    if 2 * _most_points(fits) < _most_points(on_a_line):
        fits = on_a_line
    if not (most := _most_points(fits)):  # words alone, such as a file of labels
        return max("\t;|,", key=lambda separator: sum(separator in line for line in head))
    good = [separator for separator, fit in fits.items() if 2 * fit.points > most]
    return max(good, key=lambda separator: (fits[separator].even_rows, -fits[separator].words))


def _most_points(fits: dict[str, _Fit]) -> int:
    return max(fit.points for fit in fits.values())


def _fit(rows: list[Row], numbers: int) -> _Fit:
    points = [i for i, row in enumerate(rows) if count_numbers(row) >= numbers or any(map(is_vector, row))]
    if not points:
        return _Fit(0, 0, 0)
    header = max(points[0] - 1, 0)
    widths = Counter(len(rows[i]) for i in {header, *points})
    words = sum(is_word(cell.strip()) for cell in rows[points[-1]])
    return _Fit(len(points), max(widths.values()), words)


def _split(lines: Lines, separator: str) -> Grid:
    numbers = list(lines)
    with suppress(csv.Error):
        if len(rows := list(_rows(lines.values(), separator))) == len(lines):
            return Grid(rows, numbers, separator=separator)
    # A cell spans lines. Be strict, or an unclosed quote would swallow the rows below it.
    reader, rows, starts = _rows(lines.values(), separator, strict=True), [], [0]
    try:
        for row in reader:
            rows.append(row)
            starts.append(reader.line_num)
    except csv.Error:
        line = numbers[starts[-1]]
        raise InputError(f'Line {line} has a quote (") that is not closed, or a huge cell.') from None
    return Grid(rows, [numbers[start] for start in starts[:-1]], separator=separator)


def _commented_header(grid: Grid, comments: Lines) -> Row:
    """NumPy and gnuplot write the column names as a comment just above the first point."""
    first, comment = grid.rows[0], comments.get(grid.lines[0] - 1)
    if not comment or not count_numbers(first) or len(comment) > csv.field_size_limit():
        return []
    names = next(_rows([comment], grid.separator))
    return names if len(names) == len(first) > 1 and all(map(is_word, names)) else []
