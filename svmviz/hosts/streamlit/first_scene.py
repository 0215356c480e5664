"""The scene that `svmviz FILE` puts in the playground."""

import json
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from svmviz.model.scene import Scene

_LOOPBACK = ("127.0.0.1", "localhost", "::1")

_document: str | None = None
_is_private = True


def offer(scene: "Scene | None", bound_to: str) -> None:
    """Start new visitors with this scene."""
    global _document, _is_private
    _document = json.dumps(scene.to_dict() | {"controls": {"mine": True}}) if scene else None
    _is_private = bound_to in _LOOPBACK


def document_for(host_header: str) -> str | None:
    """The scene's JSON. A web site that points its own name at 127.0.0.1 must not get a private file."""
    return None if _is_private and urlsplit(f"//{host_header}").hostname not in _LOOPBACK else _document
