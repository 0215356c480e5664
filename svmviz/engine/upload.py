"""Files on their way in."""

from typing import Annotated, Any

import msgspec


class Upload(msgspec.Struct, frozen=True):
    """A file as the browser sends it."""

    name: str
    data: bytes


class Importing(msgspec.Struct, frozen=True):
    """The table that the import dialog shows, and the choices so far. The browser keeps both."""

    uploads: Annotated[tuple[Upload, ...], msgspec.Meta(min_length=1, max_length=2)]  # two: points and labels
    form: str  # says what a row holds
    selection: dict[str, Any] = {}
    encoding: str | None = None
    as_test: bool = False
