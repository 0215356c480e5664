"""The routes that the live component uses: its files, and its socket."""

import asyncio
import gzip
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from svmviz.hosts.streamlit import lanes
from svmviz.hosts.streamlit.connection import live_socket
from svmviz.hosts.streamlit.shell import STATIC


def routes() -> list[BaseRoute]:
    """Both routes, under Streamlit's own base path."""
    base = "/".join(["", *filter(None, [st.get_option("server.baseUrlPath").strip("/")]), "live"])
    # The page makes no outside request: Plotly and KaTeX come from the packages that are installed.
    assets = {path.name: path for path in STATIC.glob("*.js")} | {
        "plotly.min.js": Path(str(files("plotly") / "package_data" / "plotly.min.js")),
        "katex.js": next(Path(st.__file__).parent.glob("static/static/js/katex.*.js")),
    }

    async def asset(request: Request) -> Response:
        if (path := assets.get(request.path_params["name"])) is None:
            return Response(status_code=404)
        headers = {"Cache-Control": "no-cache" if path.parent == STATIC else "max-age=86400"}
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return FileResponse(path, media_type="text/javascript", headers=headers)
        body = await asyncio.to_thread(_gzipped, path, path.stat().st_mtime)
        return Response(body, media_type="text/javascript", headers=headers | {"Content-Encoding": "gzip"})

    return [WebSocketRoute(f"{base}/socket", live_socket), Route(f"{base}/{{name}}", asset)]


@lru_cache
def _gzipped(path: Path, version: float) -> bytes:
    """Once for all visitors. Streamlit would compress Plotly for each, and hold up every frame meanwhile."""
    return gzip.compress(path.read_bytes(), compresslevel=3)


@asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    """Import and compile the solver while the browser is still loading."""
    warming = asyncio.create_task(lanes.warm_up())
    yield
    warming.cancel()
