"""Telling what a user's file holds: a scene, a link, an exported picture or a table."""

import re
from typing import TYPE_CHECKING

from svmviz.io import links
from svmviz.io.pictures import embedded_scene
from svmviz.model.checking import parse_json
from svmviz.model.limits import check_file_size
from svmviz.model.scene import Scene

if TYPE_CHECKING:
    from svmviz.io.tables import Table

_HEAD_BYTES = 40_000  # room for the longest link, at four bytes a letter
_KEYS_OF_A_SCENE = {"version", "model"}
_AS_SAVED = re.compile(rb'\{\s*"version"')  # `Scene.to_json` starts so, and writes only ASCII


def read_file(data: bytes, name: str = "", encoding: str | None = None) -> "Scene | Table":
    """The file's scene, or else its table, from which the user may still have to choose."""
    check_file_size(len(data))
    if _AS_SAVED.match(data) and data.isascii() and encoding is None:
        return Scene.from_dict(parse_json(data, "file"))
    return embedded_scene(data) or _read_any(data, name, encoding)


def _read_any(data: bytes, name: str, encoding: str | None) -> "Scene | Table":
    """A saved scene, which is the usual file, does not wait for these imports."""
    from svmviz.io.tables import read_table
    from svmviz.io.tables.formats.text import decode, json_in

    head = decode(data[:_HEAD_BYTES], encoding).text.removeprefix("\ufeff")
    if links.is_link(head) and len(head.split()) == 1:
        return links.from_link(head)
    if json_in(head) or name.lower().endswith(".json"):
        text = decode(data, encoding).text
        fields = parse_json(json_in(text) or text, "file")
        if isinstance(fields, dict) and fields.keys() & _KEYS_OF_A_SCENE:
            return Scene.from_dict(fields)
    return read_table(data, name, encoding)
