"""Excel workbooks (xlsx)."""

import warnings
import zipfile
from collections.abc import Iterable
from io import BytesIO

from svmviz.io.tables.grid import Grid, check_size, could_be_point
from svmviz.io.tables.wording import quoted
from svmviz.model.limits import MAX_FILE_BYTES, InputError

_AS_CSV = "Save the sheet as CSV."
_EXCEL_ROWS = 2**20


def read_workbook(data: bytes) -> Grid:
    """The first sheet that holds points."""
    import openpyxl  # slow to import, and most tables are text

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = openpyxl.load_workbook(_unpacked(data), read_only=True, data_only=True, keep_links=False)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                grid = _grid(sheet.values)
                if any(map(could_be_point, grid.rows[:100])) and max(map(len, grid.rows)) > 2:
                    if len(book.worksheets) > 1:
                        grid.notes.append(f"Read only the sheet {quoted(sheet.title)}.")
                    return grid
    except InputError:
        raise
    except Exception:  # a damaged workbook raises errors of a dozen kinds
        raise InputError(f"The file is not an xlsx workbook, or is damaged. {_AS_CSV}") from None
    raise InputError("No sheet of the workbook has rows with two numbers and a label.")


def _unpacked(data: bytes) -> BytesIO:
    """The archive without compression, unpacked no further than the limit whatever sizes it claims."""
    plain, room = BytesIO(), MAX_FILE_BYTES
    with zipfile.ZipFile(BytesIO(data)) as source, zipfile.ZipFile(plain, "w") as copy:
        for part in source.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            content = source.open(part).read(room + 1)
            if (room := room - len(content)) < 0:
                limit = f"{MAX_FILE_BYTES // 10**6} MB"
                raise InputError(f"The workbook unpacks to more than the limit of {limit}. {_AS_CSV}")
            copy.writestr(part.filename, content)
    return plain


def _grid(sheet: Iterable[tuple[object, ...]]) -> Grid:
    rows, width = {}, 0
    for line, values in enumerate(sheet, 1):
        if values:
            width = max(width, len(values))
            rows[line] = [_text(value) for value in values]
        check_size(len(rows), width)
        if line > _EXCEL_ROWS:
            raise zipfile.BadZipFile
    return Grid([row + [""] * (width - len(row)) for row in rows.values()], list(rows))


def _text(value: object) -> str:
    text = "" if value is None else str(value)
    # A stored number is not in doubt, as the text 1.234 would be beside decimal commas.
    return text + "0" if isinstance(value, float) and text[-4:-3] == "." and "e" not in text else text
