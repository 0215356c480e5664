"""Sending each message at once.

Streamlit's socket leaves Nagle's algorithm on. That holds a small message back until the one before it is
acknowledged, which takes up to 40 ms. A frame that follows cvxpy's values would wait so long, every time.
Neither Streamlit nor uvicorn has an option for it. uvloop turns it off, but does not run on Windows.
"""

from dataclasses import dataclass
from socket import IPPROTO_TCP, TCP_NODELAY

from starlette.types import ASGIApp, Receive, Scope, Send


@dataclass
class Promptly:
    """Middleware. ASGI names no socket, but uvicorn's `receive` is a method of the object that has it."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        transport = getattr(getattr(receive, "__self__", None), "transport", None)
        if transport and scope.get("client") and not transport.is_closing():  # a Unix socket has no client
            transport.get_extra_info("socket").setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
        await self.app(scope, receive, send)
