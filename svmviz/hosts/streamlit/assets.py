"""The front end's files. Their URLs hold a version, so a browser may keep them and never mixes two sets."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

WEB = Path(__file__).parents[2] / "web"

_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
_FIRST_NEEDED = {  # besides the app's own modules
    "vendor/katex/katex.min.js": "modulepreload",
    "vendor/plotly/plotly-basic.min.js": "preload; as=script",
    "vendor/katex/katex.min.css": "preload; as=style",
    "style.css": "preload; as=style",
}
_FOR_EVER = "public, max-age=31536000, immutable"


@cache
def paths() -> dict[str, Path]:
    """Each file by its name in a URL. Plotly is the one inside the installed Python package."""
    own = {path.relative_to(WEB).as_posix(): path for path in WEB.rglob("*") if path.suffix in _TYPES}
    return own | {"plotly.min.js": Path(str(files("plotly") / "package_data" / "plotly.min.js"))}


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


class Preloading:
    """Names the app's files in the header of Streamlit's page, so that they load while that starts."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    headers.append("Link", _links())
            await send(message)

        await self.app(scope, receive, send_with_links)


@cache
def _links() -> str:
    modules = {path.name: "modulepreload" for path in WEB.glob("*.js")}
    return ", ".join(
        f"<live/{version()}/{name}>; rel={how}" for name, how in (modules | _FIRST_NEEDED).items()
    )


@cache
def _gzipped(path: Path) -> bytes:
    """Once for all visitors. Streamlit would compress Plotly for each, and hold up every frame meanwhile."""
    return gzip.compress(path.read_bytes(), compresslevel=3)
