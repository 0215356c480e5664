"""Writing a command's notes and its file, and never over a file that it read."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from svmviz.model.limits import InputError


def note(words: object) -> None:
    """On standard error, so that a result on standard output stays whole."""
    print(f"svmviz: {words}", file=sys.stderr)


def protect(target: Path, read: Iterable[str | Path | None]) -> None:
    """Refuse a target that is one of the files read, under any name or link. "-" is standard input."""
    for name in read:
        if name and is_same_file(target, name):
            source = "standard input" if name == "-" else name
            raise InputError(
                f"{target} was read (as {source}), and this would replace it. Choose another name."
            )


def write(target: Path, data: bytes) -> None:
    """Write the file, or say why not."""
    try:
        target.write_bytes(data)
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}.") from None


def is_same_file(target: Path, name: str | Path) -> bool:
    """Whether both exist and are one file."""
    try:
        return os.path.samestat(
            target.stat(), os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat()
        )
    except (OSError, ValueError):  # one is missing, or the name is a link's text
        return False
