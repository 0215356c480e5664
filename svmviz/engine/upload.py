"""A file on its way in."""

from typing import Any

import msgspec


class Upload(msgspec.Struct, frozen=True):
    """A file as the browser sends it."""

    name: str
    data: bytes


class Importing(msgspec.Struct, frozen=True):
    """The table that the import dialog shows, and the choices so far. The browser keeps both."""

    upload: Upload
    selection: dict[str, Any] = {}
