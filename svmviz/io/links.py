"""Links that carry a scene: ?scene=1.CODE, where CODE is the scene's JSON, deflated, in URL-safe Base64."""

import base64
import binascii
import zlib
from typing import Any
from urllib.parse import parse_qs, urlsplit, urlunsplit

import msgspec

from svmviz.model.limits import MAX_FILE_BYTES, MAX_LINK_LENGTH, InputError
from svmviz.model.scene import Scene, parse_json

DEFAULT_BASE = "http://127.0.0.1:8501/"
TOO_LARGE = "too-large"  # stands in the address bar for a scene that does not fit there
_ENCODING = "1."
_ROOM_FOR_BASE = 200


def encode(document: dict[str, Any]) -> str:
    """The value of ?scene= for a scene's JSON, or TOO_LARGE."""
    text = msgspec.json.encode(document)
    code = _ENCODING + base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")
    return code if len(code) <= MAX_LINK_LENGTH - _ROOM_FOR_BASE else TOO_LARGE


def decode(code: str) -> Any:
    """The JSON in a value of ?scene=."""
    if code == TOO_LARGE:
        raise InputError("This link has no scene: the scene was too large for one. Open its file instead.")
    if len(code) > MAX_LINK_LENGTH:
        raise InputError(f"The link is longer than the limit of {MAX_LINK_LENGTH:,} characters.")
    if code[:1].isdecimal() and code[1:2] == "." and not code.startswith(_ENCODING):
        raise InputError("This link was made by a newer svmviz. Upgrade to open it.")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(
            base64.urlsafe_b64decode(code.removeprefix(_ENCODING) + "==="), MAX_FILE_BYTES
        )
    except (binascii.Error, zlib.error, ValueError):
        text = b""
    if not inflater.eof:  # zlib's checksum has not been seen to match
        raise InputError("The link is damaged: part of it is missing or changed. Copy the whole link again.")
    return parse_json(text, "link's scene")


def to_link(scene: Scene, base: str = DEFAULT_BASE) -> str:
    """The link that opens the scene on the server, and the page, at `base`."""
    if (code := encode(scene.to_dict())) == TOO_LARGE:
        raise InputError(
            f"The scene is too large for a link of at most {MAX_LINK_LENGTH:,} characters. Share its file."
        )
    parts = _split(base)
    if parts.scheme not in ("http", "https") or not parts.netloc:
        raise InputError(f"The base must be a web address, such as {DEFAULT_BASE}.")
    return urlunsplit(parts._replace(path=parts.path or "/", query=f"scene={code}", fragment=""))


def from_link(link: str) -> Scene:
    """The scene in a link to any page."""
    return Scene.from_dict(document_in(link))


def document_in(link: str) -> Any:
    """The JSON in a link: its scene, and the state of its page."""
    codes = parse_qs(_split(link.strip()).query).get("scene")
    if not codes:
        raise InputError("The link has no scene: it lacks the part that starts with ?scene=.")
    return decode(codes[0])


def is_link(text: str) -> bool:
    """Whether the text is meant as a link."""
    return text.lstrip().lower().startswith(("http://", "https://", "?scene="))


def _split(link: str) -> Any:
    try:
        return urlsplit(link)
    except ValueError as error:
        raise InputError(f"That is not a web address: {error}.") from None
