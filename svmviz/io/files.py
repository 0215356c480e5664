"""Telling what a user's file holds: a scene, a link, an exported picture or a table."""

from svmviz.io import links
from svmviz.io.pictures import embedded_scene
from svmviz.io.tables import Table, read_table
from svmviz.model.limits import check_file_size
from svmviz.model.scene import Scene

_NOT_CONTENT = b" \t\r\n\0\xef\xbb\xbf\xff\xfe"  # blanks, byte order marks, and UTF-16's padding


def read_file(data: bytes, name: str = "") -> Scene | Table:
    """The file's scene, or else its table, from which the user may still have to choose."""
    check_file_size(len(data))
    content = data.lstrip(_NOT_CONTENT)
    if content.startswith(b"{") or name.lower().endswith(".json"):
        return Scene.from_json(data)
    if links.is_link(text := content[:20_000].decode("ascii", "replace")) and len(text.split()) == 1:
        return links.from_link(text)
    return embedded_scene(data) or read_table(data, name)
