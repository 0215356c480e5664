"""What one cell says: a number, a name, or nothing."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from svmviz.model.limits import MAX_NAME_LENGTH

Mark = Literal["point", "comma"]  # the decimal mark; the other one then groups thousands
MARKS: tuple[Mark, Mark] = ("point", "comma")

_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?", "."}
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\ufeff\ufffe\uffff]")
_TYPOGRAPHY = str.maketrans("−–－＋．，’", "---+.,'", "$€£%")
_ACCOUNTANTS_MINUS = re.compile(r"\((.+)\)|(.+)-")
# D stands for the decimal mark, and G for the mark that groups thousands.
_NUMBER = r"[+-]?(?:(?:[1-9]\d{0,2}(?:[G ']\d{3})+|\d+)(?:D\d*)?|D\d+)(?:[eE][+-]?\d+)?"
_SPELLINGS = {
    "point": (re.compile(_NUMBER.replace("G", ",").replace("D", r"\.")), str.maketrans("", "", ", '")),
    "comma": (re.compile(_NUMBER.replace("G", ".").replace("D", ",")), str.maketrans(",", ".", ". '")),
}


def read_number(cell: str, mark: Mark) -> float | None:
    """The finite number that the cell spells with this decimal mark, if any."""
    pattern, to_python = _SPELLINGS[mark]
    if len(cell) > MAX_NAME_LENGTH:
        return None
    if not pattern.fullmatch(cell):
        cell = as_name(cell.translate(_TYPOGRAPHY))
        if negative := _ACCOUNTANTS_MINUS.fullmatch(cell):
            cell = "-" + (negative[1] or negative[2])
        if not pattern.fullmatch(cell):
            return None
    value = float(cell.translate(to_python))
    return value if math.isfinite(value) else None


def number(cell: str, mark: Mark = "point") -> float | None:
    """The cell's number with either decimal mark. `mark` decides where both fit, as in 1,234."""
    value = read_number(cell, mark)
    return read_number(cell, "comma" if mark == "point" else "point") if value is None else value


def is_number(cell: str) -> bool:
    return number(cell) is not None


def is_missing(cell: str) -> bool:
    return cell.casefold() in _MISSING


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def is_numeric(column: Iterable[str]) -> bool:
    """Whether the column holds numbers, despite some gaps and slips."""
    numbers = [is_number(cell) for cell in column if not is_missing(cell)]
    return 2 * sum(numbers) >= len(numbers) > 0


def as_name(cell: str) -> str:
    """The cell as one visible line of bounded length."""
    words = _INVISIBLE.sub("", cell[: 10 * MAX_NAME_LENGTH]).split()
    return unicodedata.normalize("NFC", " ".join(words))[:MAX_NAME_LENGTH].rstrip()


def class_name(cell: str) -> str:
    """The class that a label names, or "" if none. +1, 1 and 1.0 all name the class "1"."""
    if (value := number(name := as_name(cell))) is not None:
        return repr(value + 0.0).removesuffix(".0")
    return "" if is_missing(name) else name
