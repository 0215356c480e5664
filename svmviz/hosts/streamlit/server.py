"""What the app adds to Streamlit's server: its pages, files and socket, and how it starts and stops."""

import asyncio
import os
import signal
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.routing import BaseRoute, Route, WebSocketRoute

from svmviz.hosts.streamlit import workers
from svmviz.hosts.streamlit.assets import asset
from svmviz.hosts.streamlit.connection import live_socket
from svmviz.hosts.streamlit.lanes import lanes
from svmviz.hosts.streamlit.shell import page
from svmviz.hosts.streamlit.slow import slow_workers


def routes() -> list[BaseRoute]:
    """All of them, under Streamlit's own base path."""
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [
        WebSocketRoute(base + "/live/socket", live_socket),
        Route(base + "/live/{version}/{name:path}", asset),
        *(Route(base + path, page) for path in ("/", "/{page}", "/{page}/")),
    ]


@asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    """Start the first lane, which loads the engine while the browser is still loading."""
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, _stop)
    lanes.open()
    warming = asyncio.create_task(slow_workers.warm_up())
    yield
    warming.cancel()
    workers.kill_all()


def _stop(number: int, frame: Any) -> None:
    """The server holds nobody's work, so there is nothing to wait for."""
    workers.kill_all()
    os._exit(0)
