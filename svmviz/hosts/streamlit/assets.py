"""The front end's files. Their URLs hold a version, so a browser may keep them and never mixes two sets."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from svmviz.hosts.front_end import WEB

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_FOR_EVER = "public, max-age=31536000, immutable"


@cache
def paths() -> dict[str, Path]:
    """Each file by its name in a URL."""
    return {path.relative_to(WEB).as_posix(): path for path in WEB.rglob("*") if path.suffix in _TYPES}


@cache
def version() -> str:
    """A hash of all the files."""
    digest = hashlib.sha256()
    for _, path in sorted(paths().items()):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def asset(request: Request) -> Response:
    """One file of this version."""
    path = paths().get(request.path_params["name"])
    if path is None or request.path_params["version"] != version():
        return Response(status_code=404)
    headers = {"Cache-Control": _FOR_EVER, "Vary": "Accept-Encoding"}
    if path.suffix == ".woff2" or "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(path.read_bytes(), 200, headers, _TYPES[path.suffix])
    return Response(_gzipped(path), 200, headers | {"Content-Encoding": "gzip"}, _TYPES[path.suffix])


@cache
def _gzipped(path: Path) -> bytes:
    """Once for all visitors. Streamlit would compress Plotly for each, and hold up every frame meanwhile."""
    return gzip.compress(path.read_bytes(), compresslevel=3)
