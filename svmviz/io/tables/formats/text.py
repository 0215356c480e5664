"""From bytes to text, and from text to numbered lines or JSON."""

import re
from typing import NamedTuple

from svmviz.io.tables.grid import check_size
from svmviz.io.tables.wording import quoted
from svmviz.model.limits import InputError

# A few letters among digits are too little to tell code pages apart, so any other one has to be named.
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
}
_BEFORE_JSON = re.compile(
    r"""\ufeff? (?:\s*+ (?:```|//|\#) .*+)*+ \s*+  # a code fence or comments,
        (?=(?:\[\s*+)? \{ (?!\s*+[-+{\d]))         # and then an object, which the row {1, 4, -1} is not
    """,
    re.VERBOSE,
)

Lines = dict[int, str]  # by their numbers, as an editor shows them


class Decoded(NamedTuple):
    text: str
    encoding: str | None  # None: the bytes are not text


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text in the named encoding, or else in Unicode or Windows-1252."""
    import chardet

    if encoding is None:
        found = chardet.detect(data, include_encodings=_DETECTED, max_bytes=len(data) + 1, compat_names=False)
        encoding = found["encoding"]
    try:
        return Decoded(data.decode(encoding, errors="replace") if encoding else "", encoding)
    except (LookupError, ValueError):
        raise InputError(f"{quoted(str(encoding))} is no encoding. Name one such as cp1251.") from None


def json_in(text: str) -> str:
    """The JSON object, or list of objects, that the text is meant as; or else nothing."""
    before = _BEFORE_JSON.match(text)
    return text[before.end() :].rstrip().removesuffix("```") if before else ""


def filled_lines(text: str) -> Lines:
    """The lines that are not blank."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    filled = {number: line for number, line in enumerate(lines, 1) if line.strip()}
    check_size(len(filled), 1)
    return filled
