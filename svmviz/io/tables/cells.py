"""What one cell says: a number, a point, a name, or nothing."""

import math
import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from svmviz.model.limits import MAX_NAME_LENGTH
from svmviz.model.text import Number

Mark = Literal["point", "comma"]  # the decimal mark; the other one then groups thousands
MARKS: tuple[Mark, Mark] = ("point", "comma")

_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?", "."}
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\ud800-\udfff\ufeff\ufffe\uffff]")
_TYPOGRAPHY = str.maketrans("−–－＋．，’", "---+.,'", "$€£%")
_ACCOUNTANTS_MINUS = re.compile(r"\((.+)\)|(.+)-")
# D stands for the decimal mark, and G for the mark that groups thousands.
_NUMBER = r"[+-]?(?:(?:[1-9]\d{0,2}(?:[G ']\d{3})+|\d+)(?:D\d*)?|D\d+)(?:[eE][+-]?\d+)?"
_SPELLINGS = {
    "point": (re.compile(_NUMBER.replace("G", ",").replace("D", r"\.")), str.maketrans("", "", ", '")),
    "comma": (re.compile(_NUMBER.replace("G", ".").replace("D", ",")), str.maketrans(",", ".", ". '")),
}
_AS_PROGRAMS_WRITE = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")  # most cells, which need no respelling
_FRACTION = re.compile(r"([+-]?(?:0|[1-9]\d{0,17})) ?/ ?([1-9]\d{0,17})")  # 01/02 is a date
VECTOR = r"\$?[(\[{⟨][^()\[\]{}\"]{3,200}[)\]}⟩](?:\^?[Tᵀ⊤']|\^\\top|\^\{T\})?\$?:?"
_VECTOR = re.compile(VECTOR)
_INSIDE = re.compile(r"[(\[{⟨](.*?)[)\]}⟩]")


def read_number(cell: str, mark: Mark) -> Number | None:
    """The finite number that the cell spells with this decimal mark, if any. A fraction stays exact."""
    pattern, to_python = _SPELLINGS[mark]
    if len(cell) > MAX_NAME_LENGTH:
        return None
    if mark == "point" and _AS_PROGRAMS_WRITE.fullmatch(cell):
        return float(cell)
    if not pattern.fullmatch(cell):
        cell = _plainly_spelt(cell)
        if fraction := _FRACTION.fullmatch(cell):
            return Fraction(int(fraction[1]), int(fraction[2]))
        if not pattern.fullmatch(cell):
            return None
    value = float(cell.translate(to_python))
    return value if math.isfinite(value) else None


def _plainly_spelt(cell: str) -> str:
    """−2, (2), 2- and -$2 as -2."""
    cell = as_name(cell.translate(_TYPOGRAPHY))
    negative = _ACCOUNTANTS_MINUS.fullmatch(cell)
    return "-" + (negative[1] or negative[2]) if negative else cell


def number(cell: str, mark: Mark = "point") -> Number | None:
    """The cell's number with either decimal mark. `mark` decides where both fit, as in 1,234."""
    value = read_number(cell, mark)
    if value is None:
        return read_number(cell, "comma" if mark == "point" else "point")
    return value


def components(cell: str) -> list[str]:
    """The parts of a cell in brackets, such as (1, 4), [1 4] or (1,5; 4)ᵀ."""
    inside = _VECTOR.fullmatch(cell.strip()) and _INSIDE.search(cell)
    if not inside:
        return []
    separator = next((mark for mark in ";," if mark in inside[1]), None)
    return [part.strip() for part in inside[1].split(separator)]


def is_vector(cell: str) -> bool:
    parts = components(cell)
    return len(parts) > 1 and all(map(is_number, parts))


def is_number(cell: str) -> bool:
    return number(cell) is not None


def is_missing(cell: str) -> bool:
    return cell.casefold() in _MISSING


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def is_numeric(column: Iterable[str]) -> bool:
    """Whether the column holds numbers, despite some gaps and slips."""
    numbers = [is_number(cell) for cell in column if not is_missing(cell)]
    return bool(numbers) and 2 * sum(numbers) >= len(numbers)


def as_name(cell: str) -> str:
    """The cell as one visible line of bounded length."""
    words = _INVISIBLE.sub("", cell[: 10 * MAX_NAME_LENGTH]).split()
    return unicodedata.normalize("NFC", " ".join(words))[:MAX_NAME_LENGTH].rstrip()


def folded(name: str) -> str:
    """The name in a form that its spellings share: Tit, TIT and the full-width ｔｉｔ."""
    return unicodedata.normalize("NFKC", name).casefold()


def as_cell(value: object) -> str:
    """A value that a file stores by its type, as the text of a cell."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    text = "" if value is None else str(value).strip()
    if isinstance(value, float) and text[-4:-3] == ".":
        return f"{text}0"  # a stored 1.234 is not in doubt, as that text would be beside decimal commas
    return text


def class_name(cell: str) -> str:
    """The class that a label names, or "" if none. +1, 1 and 1.0 all name the class "1"."""
    name = as_name(cell)
    if isinstance(value := number(name), float):
        return repr(value + 0.0).removesuffix(".0")
    return "" if is_missing(name) else name
