"""One browser tab's socket. Each request overtakes the one before it."""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.engine.protocol import Request
from svmviz.hosts.course import course
from svmviz.hosts.streamlit import assets, lanes
from svmviz.hosts.streamlit.settings import settings

MAX_MESSAGE_BYTES = 16_000_000  # two of the largest files in Base64, with the largest scene
GRACE_SECONDS = 1.5  # letting overtaken work end is often cheaper than starting a new worker
WATCH_SECONDS = 0.25
POLICY_VIOLATION, TOO_BIG, OUTDATED = 1008, 1009, 4000  # close codes


async def live_socket(socket: WebSocket) -> None:
    """Answer requests until the tab goes."""
    await socket.accept()
    if socket.query_params.get("version") not in (None, assets.version()):
        return await socket.close(OUTDATED)  # the tab was opened before an upgrade
    connection = Connection(socket)
    watching = asyncio.create_task(connection.watch_lecture())
    try:
        while (received := await socket.receive())["type"] == "websocket.receive":
            message = received.get("bytes") or (received.get("text") or "").encode()
            if len(message) > MAX_MESSAGE_BYTES:
                return await socket.close(TOO_BIG)
            await connection.answer(msgspec.json.decode(message, type=Request))
    except (WebSocketDisconnect, msgspec.DecodeError, UnicodeError, RecursionError):
        await connection.close(POLICY_VIOLATION)
    finally:
        watching.cancel()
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
        reply, self.memory = await lanes.shared(request, self.memory)
        if reply is None:
            self.slow = asyncio.create_task(self._answer_alone(request))
        else:
            await self._send(reply)

    def overtake(self) -> None:
        """Disown the slow request, and stop it soon. At most one such is left running."""
        if self.slow and not self.slow.done():
            if self.overtaken:
                self.overtaken.cancel()
            self.overtaken = self.slow
            asyncio.get_running_loop().call_later(GRACE_SECONDS, self.slow.cancel)
        self.slow = None

    async def watch_lecture(self) -> None:
        """Tell the tab to draw its page again whenever the lecture is saved."""
        pages = course(settings.lecture)
        seen = pages.revision
        with suppress(RuntimeError, WebSocketDisconnect):
            while settings.lecture:
                await asyncio.sleep(WATCH_SECONDS)
                if seen != (seen := pages.revision):
                    await self.socket.send_json({"revision": seen})

    async def close(self, code: int) -> None:
        with suppress(RuntimeError, WebSocketDisconnect):  # it may be closed already
            await self.socket.close(code)

    async def _answer_alone(self, request: Request) -> None:
        reply, memory = await lanes.alone(request, self.memory)
        if self.slow is asyncio.current_task():
            self.memory = memory
            with suppress(RuntimeError, WebSocketDisconnect):
                await self._send(reply)

    async def _send(self, reply: bytes) -> None:
        """The picture goes first. cvxpy solves both problems while the browser draws it."""
        await self.socket.send_text(reply.decode())
        values, memory = await lanes.follow_up(before := self.memory)
        if values and self.memory is before:
            self.memory = memory
            await self.socket.send_text(values.decode())
