"""Keeping other sites' pages away from the app's sockets."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


class SameOrigin:
    """Refuses a WebSocket whose Origin is not its Host. Browsers always send one; other programs need not.

    This covers Streamlit's socket too, whose own check would look up this machine's outside address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope) if scope["type"] == "websocket" else Headers()
        is_foreign = "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host")
        await (WebSocketClose() if is_foreign else self.app)(scope, receive, send)
