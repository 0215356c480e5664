"""Telling what a user's file holds: a scene, a link, an exported picture or a table."""

from svmviz.io import links
from svmviz.io.pictures import embedded_scene
from svmviz.io.tables import Table, read_table
from svmviz.io.tables.formats.text import decode, json_in
from svmviz.model.checking import parse_json
from svmviz.model.limits import check_file_size
from svmviz.model.scene import Scene

_HEAD_BYTES = 40_000  # room for the longest link, at four bytes a letter
_KEYS_OF_A_SCENE = {"version", "model"}


def read_file(data: bytes, name: str = "", encoding: str | None = None) -> Scene | Table:
    """The file's scene, or else its table, from which the user may still have to choose."""
    check_file_size(len(data))
    if scene := embedded_scene(data):
        return scene
    head = decode(data[:_HEAD_BYTES], encoding).text.removeprefix("\ufeff")
    if links.is_link(head) and len(head.split()) == 1:
        return links.from_link(head)
    if json_in(head) or name.lower().endswith(".json"):
        text = decode(data, encoding).text
        fields = parse_json(json_in(text) or text, "file")
        if isinstance(fields, dict) and fields.keys() & _KEYS_OF_A_SCENE:
            return Scene.from_dict(fields)
    return read_table(data, name, encoding)
