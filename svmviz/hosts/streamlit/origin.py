"""Keeping other sites' pages away from the app's sockets."""

import logging
import re
from functools import lru_cache

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from svmviz.hosts.streamlit.settings import Settings, settings
from svmviz.model.limits import InputError

_HOST = r"(?:[a-z0-9_.-]+|\[[0-9a-f:]+\])(?::\d+)?"
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")
_USUAL_PORTS = {"http": ":80", "https": ":443"}

log = logging.getLogger(__name__)


def parse_origin(text: str) -> str:
    """An origin as a browser sends it, from one as a user types it."""
    if not (match := re.fullmatch(rf"(https?)://({_HOST})/?", text.lower())):
        raise InputError(f"An origin is a scheme and a host, such as https://example.org, and not {text!r}.")
    return f"{match[1]}://{match[2].removesuffix(_USUAL_PORTS[match[1]])}"


def is_welcome(origin: str | None, host: str, settings: Settings) -> bool:
    """Whether a socket with these headers is from one of our pages. Only browsers must send an Origin."""
    if origin in settings.origins:
        return True
    if settings.is_private and not _LOOPBACK.fullmatch(host):
        return False  # a site that points its own name at 127.0.0.1 would pass the next test
    return origin is None or origin.partition("://")[2] == host


class KnownOrigins:
    """Refuses a WebSocket that is not welcome.

    This covers Streamlit's socket too, whose own check would look up this machine's outside address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            if not is_welcome(headers.get("origin"), headers.get("host", ""), settings):
                _explain_once(headers.get("origin", ""))
                await WebSocketClose()(scope, receive, send)
                return
            # It has been judged here, so Streamlit is shown no Origin to judge again.
            scope = {**scope, "headers": [pair for pair in scope["headers"] if pair[0] != b"origin"]}
        await self.app(scope, receive, send)


@lru_cache
def _explain_once(origin: str) -> None:
    log.warning("Refused a page at %.200r. If that is your proxy, name it with --allow-origin.", origin)
