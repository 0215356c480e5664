"""One browser tab's socket. Each request overtakes the one before it."""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.engine.protocol import Request
from svmviz.engine.site import HOME
from svmviz.hosts.streamlit import first_scene, lanes

MAX_MESSAGE_BYTES = 8_000_000  # the largest file in Base64, with the largest scene
GRACE_SECONDS = 1.5  # letting overtaken work end is often cheaper than starting a new worker
POLICY_VIOLATION, TOO_BIG = 1008, 1009


async def live_socket(socket: WebSocket) -> None:
    """Answer requests until the tab goes."""
    await socket.accept()
    connection = Connection(socket)
    try:
        while (received := await socket.receive())["type"] == "websocket.receive":
            message = received.get("bytes") or (received.get("text") or "").encode()
            if len(message) > MAX_MESSAGE_BYTES:
                return await socket.close(TOO_BIG)
            await connection.answer(msgspec.json.decode(message, type=Request))
    except (WebSocketDisconnect, msgspec.DecodeError, UnicodeError, RecursionError):
        await connection.close(POLICY_VIOLATION)
    finally:
        connection.overtake()


class Connection:
    """A socket, what is remembered for it, and its one slow request."""

    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.memory: Any = None
        self.slow: asyncio.Task[None] | None = None
        self.overtaken: asyncio.Task[None] | None = None

    async def answer(self, request: Request) -> None:
        self.overtake()
        if request.state is None and request.page == HOME:
            request.state = first_scene.document_for(self.socket.headers.get("host", ""))
        reply, self.memory = await lanes.shared(request, self.memory)
        if reply is None:
            self.slow = asyncio.create_task(self._answer_alone(request))
        else:
            await self.socket.send_text(reply.decode())

    def overtake(self) -> None:
        """Disown the slow request, and stop it soon. At most one such is left running."""
        if self.slow and not self.slow.done():
            if self.overtaken:
                self.overtaken.cancel()
            self.overtaken = self.slow
            asyncio.get_running_loop().call_later(GRACE_SECONDS, self.slow.cancel)
        self.slow = None

    async def close(self, code: int) -> None:
        with suppress(RuntimeError, WebSocketDisconnect):  # it may be closed already
            await self.socket.close(code)

    async def _answer_alone(self, request: Request) -> None:
        reply, memory = await lanes.alone(request, self.memory)
        if self.slow is asyncio.current_task():
            self.memory = memory
            with suppress(RuntimeError, WebSocketDisconnect):
                await self.socket.send_text(reply.decode())
