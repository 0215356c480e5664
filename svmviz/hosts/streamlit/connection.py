"""One browser tab's socket. Each request overtakes the one before it."""

import asyncio
import time
from contextlib import suppress
from itertools import count

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.engine.protocol import Request, bare_reply
from svmviz.hosts.streamlit import assets, jobs
from svmviz.hosts.streamlit.lanes import lanes
from svmviz.hosts.streamlit.settings import settings
from svmviz.hosts.streamlit.slow import slow_workers
from svmviz.hosts.streamlit.values import owed_values
from svmviz.hosts.streamlit.workers import Worker

MAX_MESSAGE_BYTES = 16_000_000  # two of the largest files in Base64, with the largest scene
GRACE_SECONDS = 1.5  # letting overtaken work end is often cheaper than starting a new worker
WATCH_SECONDS = 0.25
# A browser on the same machine gets the cores to itself while it draws a picture that follows a pause.
# In a run of pictures it draws all the time, and waiting would only keep the values stale.
DRAWING_SECONDS, RUN_SECONDS = 0.015, 0.1
WORTH_A_MOVE = 3  # requests; a tab changes to a lane whose queue is so much shorter
POLICY_VIOLATION, TOO_BIG, OUTDATED = 1008, 1009, 4000  # close codes
FAILED = "The server could not finish that; it may be short of memory. The scene is unchanged."

_numbers = count(1)


async def live_socket(socket: WebSocket) -> None:
    """Answer requests until the tab goes."""
    await socket.accept()
    if socket.query_params.get("version") not in (None, assets.version()):
        return await socket.close(OUTDATED)  # the tab was opened before an upgrade
    connection = Connection(socket)
    try:
        while (received := await socket.receive())["type"] == "websocket.receive":
            message = received.get("bytes") or (received.get("text") or "").encode()
            if len(message) > MAX_MESSAGE_BYTES:
                return await socket.close(TOO_BIG)
            await connection.answer(msgspec.json.decode(message, type=Request), message)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        with suppress(RuntimeError, WebSocketDisconnect):  # it may be closed already
            await socket.close(POLICY_VIOLATION)
    finally:
        connection.close()


class Connection:
    """A tab's way to the workers. Its memory stays in its lane, and is packed only to go elsewhere."""

    def __init__(self, socket: WebSocket) -> None:
        self.socket, self.tab, self.lane = socket, next(_numbers), lanes.enter()
        self.packed: asyncio.Future[bytes | None] | None = None  # its memory, if newer than the lane's
        self.borrowed: Worker | None = None  # the slow worker that has its memory, during a gesture
        self.sent_at = 0.0  # the last picture
        self.following: asyncio.Task[None] | None = None  # the last picture's values
        self.pending: asyncio.Task[None] | None = None  # a request that may be overtaken
        self.overtaken: asyncio.Task[None] | None = None
        self.watching = asyncio.create_task(self._watch_lecture()) if settings.lecture else None

    async def answer(self, request: Request, message: bytes) -> None:
        """Returns when the tab's next request may be read."""
        self._overtake()
        if self.borrowed and slow_workers.is_free(self.borrowed):
            self.pending = asyncio.create_task(self._answer_alone(request, message))
        elif request.mode == "settle" and not self.lane.has_cvxpy.is_set():
            self.pending = asyncio.create_task(self._answer_with_cvxpy(request, message))
        elif not await self._answer_in_lane(message):
            self.pending = asyncio.create_task(self._answer_alone(request, message))

    def close(self) -> None:
        self._overtake()
        if self.watching:
            self.watching.cancel()
        self.lane.pictures.tell(jobs.forget, self.tab)
        lanes.leave()

    def _overtake(self) -> None:
        """Disown the pending request, and stop it soon. At most one such is left running."""
        if self.pending and not self.pending.done():
            if self.overtaken:
                self.overtaken.cancel()
            self.overtaken = self.pending
            asyncio.get_running_loop().call_later(GRACE_SECONDS, self.pending.cancel)
        self.pending = None

    @property
    def _is_overtaken(self) -> bool:
        return self.pending is not asyncio.current_task()

    async def _answer_in_lane(self, message: bytes) -> bool:
        """False if it is too slow for that."""
        await self._choose_lane()
        worker, answering = self.lane.pictures, self.lane.answer(self.tab, message)
        owed = worker.ask(jobs.owed, self.tab)
        if self.lane.waiting > lanes.shortest().waiting + WORTH_A_MOVE:
            self.packed = worker.ask(jobs.pack, self.tab)
        if reply := await answering:
            await self._send_picture(reply, worker, owed)
        return reply is not None

    async def _choose_lane(self) -> None:
        """It keeps to its own, unless its memory is on the move anyway."""
        packed, self.packed, self.borrowed = self.packed, None, None
        memory = await asyncio.shield(packed) if packed else None
        if (memory or not self.lane.pictures.is_alive) and (lane := lanes.shortest()) is not self.lane:
            self.lane.pictures.tell(jobs.forget, self.tab)
            self.lane = lane
        if memory:
            self.lane.pictures.tell(jobs.unpack, self.tab, memory)

    async def _answer_with_cvxpy(self, request: Request, message: bytes) -> None:
        """While cvxpy loads, a settled frame waits here, where it holds up no picture."""
        await self.lane.has_cvxpy.wait()
        if not self._is_overtaken and not await self._answer_in_lane(message) and not self._is_overtaken:
            await self._answer_alone(request, message)

    async def _answer_alone(self, request: Request, message: bytes) -> None:
        """A gesture's next frame goes straight to the same worker, if that is still free."""
        borrowed, self.borrowed = self.borrowed, None
        memory = None if borrowed else await self.lane.pictures.ask(jobs.pack, self.tab)
        async with slow_workers.lent(len(message), borrowed) as worker:
            if memory:
                worker.tell(jobs.unpack, self.tab, memory)
            reply = await worker.ask(jobs.answer, self.tab, message, True)
            owed = worker.ask(jobs.owed, self.tab)
        if self._is_overtaken:
            return
        if request.mode == "gesture":
            self.borrowed = worker
        else:
            self.packed = worker.ask(jobs.pack, self.tab)
        reply = reply or msgspec.json.encode(bare_reply(request, [("error", FAILED)]))
        await self._send_picture(reply, worker, owed)

    async def _send_picture(self, reply: bytes, worker: Worker, owed: asyncio.Future[bytes | None]) -> None:
        """The picture goes first. cvxpy solves both problems while the browser draws it."""
        last, self.sent_at = self.sent_at, time.monotonic()
        delay = DRAWING_SECONDS if self.sent_at - last > RUN_SECONDS else 0
        self.following = asyncio.create_task(self._send_values(worker, owed, delay))
        await self._send(reply)

    async def _send_values(self, worker: Worker, owed: asyncio.Future[bytes | None], delay: float) -> None:
        """Values that come after the next picture can only be shown as stale, in the one after that."""
        await asyncio.sleep(delay)
        if delay and self.following is not asyncio.current_task():
            return
        if (picture := await owed) and (values := await owed_values.of(self.tab, picture)):
            message, valued = values
            worker.tell(jobs.keep_values, self.tab, valued)
            if self.following is asyncio.current_task():
                await self._send(message)

    async def _send(self, message: bytes) -> None:
        with suppress(RuntimeError, WebSocketDisconnect):  # the tab has gone
            await self.socket.send_text(message.decode())

    async def _watch_lecture(self) -> None:
        """Tell the tab to draw its page again whenever the lecture is saved."""
        seen = await self.lane.pictures.ask(jobs.revision)
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if seen != (seen := await self.lane.pictures.ask(jobs.revision)):
                await self._send(msgspec.json.encode({"revision": seen or []}))
