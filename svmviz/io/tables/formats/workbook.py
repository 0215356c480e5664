"""Excel workbooks (xlsx)."""

import warnings
import zipfile
from collections.abc import Iterable
from io import BytesIO

from svmviz.io.tables.cells import as_cell
from svmviz.io.tables.formats import reading
from svmviz.io.tables.grid import Grid, check_size, count_numbers
from svmviz.io.tables.wording import quoted
from svmviz.model.limits import InputError

_EXCEL_ROWS = 2**20
_LOOKED_AT = 100  # rows of a sheet, to tell whether it holds points


def is_workbook(files: dict[str, bytes]) -> bool:
    return any(name.startswith("xl/") for name in files)


def read_workbook(files: dict[str, bytes]) -> Grid:
    """The first sheet with rows of two numbers and a label, or else the longest sheet."""
    with reading("an xlsx workbook"), warnings.catch_warnings(action="ignore"):  # about styles
        import openpyxl

        book = openpyxl.load_workbook(_repacked(files), read_only=True, data_only=True, keep_links=False)
        sheets = {}
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            sheets[sheet.title] = _grid(sheet.values)
            if _holds_labelled_points(sheets[sheet.title]):
                title = sheet.title
                break
        else:
            title = max(sheets, key=lambda title: len(sheets[title].rows))
    if not sheets[title].rows:
        raise InputError("The workbook is empty.")
    if len(book.worksheets) > 1:
        sheets[title].notes.append(f"Read only the sheet {quoted(title)}.")
    return sheets[title]


def _repacked(files: dict[str, bytes]) -> BytesIO:
    """An archive of parts whose true size is known, for openpyxl to open."""
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w") as copy:
        for name, content in files.items():
            copy.writestr(name, content)
    return archive


def _holds_labelled_points(grid: Grid) -> bool:
    return any(len(row) > 2 and count_numbers(row) == 2 for row in grid.rows[:_LOOKED_AT])


def _grid(sheet: Iterable[tuple[object, ...]]) -> Grid:
    rows, width = {}, 0
    for line, values in enumerate(sheet, 1):
        if values:
            width = max(width, len(values))
            rows[line] = [as_cell(value) for value in values]
        check_size(len(rows), width)
        if line > _EXCEL_ROWS:
            raise ValueError("a row beyond Excel's last")
    return Grid([row + [""] * (width - len(row)) for row in rows.values()], list(rows))
