"""Where frames are computed.

Quick ones share one thread, in the order of their arrival; a long queue borrows worker processes too. One
that proves slow starts again in a worker process of its own, which holds up nobody else and can be stopped.
"""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import msgspec
from anyio import CapacityLimiter

from svmviz.engine.protocol import Event, Request, bare_reply
from svmviz.hosts.streamlit.settings import settings
from svmviz.hosts.streamlit.worker import answer
from svmviz.hosts.streamlit.workers import WorkerDied, Workers

LONG_QUEUE = 6  # requests; beyond this, quick frames spill over to the other cores
FIRST_VISIT_SECONDS = 4  # warming up leaves the cores to the first visitor's browser for this long

workers = Workers()

_THREAD, _THREAD_IN_USE = ThreadPoolExecutor(1, "svmviz"), asyncio.Lock()
_TURNS = CapacityLimiter(min(os.cpu_count() or 1, 4))  # one queue for all quick frames
_SLOW_TURNS = CapacityLimiter(max(4, min(os.cpu_count() or 1, 8)))


async def shared(request: Request, memory: Any) -> tuple[bytes | None, Any]:
    """The reply, or None if the request is too slow for this lane; and the new memory."""
    async with _TURNS:
        if _THREAD_IN_USE.locked() and _TURNS.statistics().tasks_waiting > LONG_QUEUE:
            with suppress(WorkerDied):
                return await workers.answer(settings, request, memory, False)
        async with _THREAD_IN_USE:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(_THREAD, answer, settings, request, memory, False)


async def alone(request: Request, memory: Any) -> tuple[bytes, Any]:
    """The same from a worker process, which is killed if this is cancelled."""
    try:
        async with _SLOW_TURNS:
            return await workers.answer(settings, request, memory, True)
    except WorkerDied:
        words = "The server could not finish that; it may be short of memory. The scene is unchanged."
        return msgspec.json.encode(bare_reply(request, [("error", words)])), memory


async def warm_up(pages: list[str]) -> None:
    """Compute first frames in each lane, in the order in which the first visitor will want them."""
    await shared(Request(0, pages[0]), None)
    await asyncio.sleep(FIRST_VISIT_SECONDS)
    for page in pages:
        await shared(Request(0, page), None)
    await alone(Request(0, pages[0], events=[Event("export", ("main", "svg"))]), None)
