"""CSV, TSV and space-aligned text. The separator is the one that turns lines into points."""

import csv
import re
from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING

from svmviz.io.tables.cells import is_word
from svmviz.io.tables.grid import Grid, Row, could_be_point
from svmviz.io.tables.wording import at_lines
from svmviz.model.limits import InputError
from svmviz.model.text import plural

if TYPE_CHECKING:
    from _csv import Reader

WIDE_GAP = "  "  # aligned columns whose names hold single spaces
# In order of preference: a comma may be a decimal mark, and a space may be part of a name.
SEPARATORS = ("\t", ";", "|", ",", " ", WIDE_GAP)

_ASIDE = re.compile(
    r"""(?!\#N/A | \#[A-Z/0]+[!?])                # not a spreadsheet's error,
        (?![#%] (?:[\da-fA-F]{6})? [,;\t|])       # a column named # or %, or a colour,
        \s*+ (?:[#%]|//) [#%\s]*+ (?P<comment>.*) # but a comment
      | ```.*                                     # a code fence
      | "?sep=."?                                 # Excel's hint
      | [-=+|:\s]++                               # a rule under the header
    """,
    re.VERBOSE,
)


def read_delimited(lines: list[str], numbers: list[int]) -> Grid:
    """The cells of lines that are not blank."""
    asides = {numbers[i]: found for i, found in enumerate(map(_ASIDE.fullmatch, lines)) if found}
    comments = {number: found["comment"] for number, found in asides.items() if found["comment"]}
    kept = [i for i, number in enumerate(numbers) if number not in asides]
    lines, numbers = [lines[i] for i in kept], [numbers[i] for i in kept]
    separator = _separator(lines)
    grid = _split(lines, numbers, separator)
    _uncomment_header(grid, comments, separator)
    if comments:
        grid.notes.append(f"Skipped {plural(len(comments), 'comment')} ({at_lines(list(comments))}).")
    return grid


def _rows(lines: list[str], separator: str, strict: bool = False) -> "Reader":
    if separator == " ":
        lines = [" ".join(line.partition(" # ")[0].split()) for line in lines]
    elif separator == WIDE_GAP:
        lines, separator = [re.sub(r"\s{2,}", "\t", line.strip()) for line in lines], "\t"
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(lines: list[str]) -> str:
    """Of the separators that find most points, the one that gives the most even rows."""
    head = [line[:1000] for line in lines[:60]]
    scores = {separator: _score(list(_rows(head, separator))) for separator in SEPARATORS}
    most = max(points for points, _ in scores.values())
    if not most:  # only for the message, which then cites sensible cells
        return max(SEPARATORS, key=lambda separator: sum(separator in line for line in head))
    return max(SEPARATORS, key=lambda separator: (2 * scores[separator][0] > most, scores[separator][1]))


def _score(rows: list[Row]) -> tuple[int, int]:
    """How many rows could be points, and how many of those and their header are equally wide."""
    points = [i for i, row in enumerate(rows) if could_be_point(row)]
    if not points:
        return 0, 0
    widths = Counter(len(rows[i]) for i in {max(points[0] - 1, 0), *points})
    return len(points), max(widths.values())


def _split(lines: list[str], numbers: list[int], separator: str) -> Grid:
    with suppress(csv.Error):
        if len(rows := list(_rows(lines, separator))) == len(lines):
            return Grid(rows, numbers, separator=separator)
    # A cell spans lines. Be strict, or an unclosed quote would swallow the rows below it.
    reader, rows, starts = _rows(lines, separator, strict=True), [], [0]
    try:
        for row in reader:
            rows.append(row)
            starts.append(reader.line_num)
    except csv.Error:
        line = numbers[starts[-1]]
        raise InputError(f'Line {line} has a quote (") that is not closed, or a huge cell.') from None
    return Grid(rows, [numbers[start] for start in starts[:-1]], separator=separator)


def _uncomment_header(grid: Grid, comments: dict[int, str], separator: str) -> None:
    """NumPy and gnuplot write the column names as a comment just above the first point."""
    if grid.rows and could_be_point(grid.rows[0]) and (line := grid.lines[0] - 1) in comments:
        names = next(_rows([comments[line][:100_000]], separator))
        if len(names) == len(grid.rows[0]) and all(map(is_word, names)):
            grid.rows, grid.lines = [names, *grid.rows], [line, *grid.lines]
            grid.notes.append(f"The column names come from the comment on line {line}.")
            del comments[line]
