"""Where frames are computed.

Quick ones share one thread, in the order of their arrival; a long queue borrows worker processes too. One
that proves slow starts again in a worker process of its own, which holds up nobody else and can be stopped.
"""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from typing import Any

import msgspec
from anyio import CapacityLimiter

from svmviz.engine.protocol import Event, Request, bare_reply
from svmviz.hosts.streamlit import worker
from svmviz.hosts.streamlit.settings import settings
from svmviz.hosts.streamlit.workers import WorkerDied, Workers

LONG_QUEUE = 6  # requests; beyond this, quick frames spill over to the other cores
FIRST_VISIT_SECONDS = 4  # warming up leaves the cores to the first visitor's browser for this long

_QUICK_WORKERS, _SLOW_WORKERS = Workers(niceness=0), Workers(niceness=8)
_cvxpy_is_loaded = asyncio.Event()

_THREAD, _THREAD_IN_USE = ThreadPoolExecutor(1, "svmviz"), asyncio.Lock()
_TURNS = CapacityLimiter(min(os.cpu_count() or 1, 4))  # one queue for all quick frames
_SLOW_TURNS = CapacityLimiter(max(4, min(os.cpu_count() or 1, 8)))


async def shared(request: Request, memory: Any) -> tuple[bytes | None, Any]:
    """The reply, or None if the request is too slow for this lane; and the new memory."""
    return await _in_turn(worker.answer, settings, request, memory, False)


async def follow_up(memory: Any) -> tuple[bytes | None, Any]:
    """cvxpy's values for the last picture. They are left to the settled frame while cvxpy is loading,
    and while many others wait for their pictures.
    """
    if memory is None or memory.owed is None or not _cvxpy_is_loaded.is_set() or _queue_is_long():
        return None, memory
    return await _in_turn(worker.follow_up, memory)


async def alone(request: Request, memory: Any) -> tuple[bytes, Any]:
    """The same from a worker process, which is killed if this is cancelled."""
    try:
        async with _SLOW_TURNS:
            return await _SLOW_WORKERS.run(worker.answer, settings, request, memory, True)
    except WorkerDied:
        words = "The server could not finish that; it may be short of memory. The scene is unchanged."
        return msgspec.json.encode(bare_reply(request, [("error", words)])), memory


async def warm_up(pages: list[str]) -> None:
    """Compute first frames in each lane, in the order in which the first visitor will want them."""
    await shared(Request(0, pages[0]), None)
    await asyncio.to_thread(import_module, "cvxpy")  # beside the shared thread: no picture needs it
    _cvxpy_is_loaded.set()
    await asyncio.sleep(FIRST_VISIT_SECONDS)
    for page in pages:
        await shared(Request(0, page, mode="settle"), None)
    await alone(Request(0, pages[0], events=[Event("export", ("main", "svg"))]), None)


def stop_workers() -> None:
    """At once, whatever they are doing."""
    _QUICK_WORKERS.kill_all()
    _SLOW_WORKERS.kill_all()


def _queue_is_long() -> bool:
    return _TURNS.statistics().tasks_waiting > LONG_QUEUE


async def _in_turn(function: Callable[..., Any], *arguments: Any) -> Any:
    async with _TURNS:
        if _THREAD_IN_USE.locked() and _queue_is_long():
            with suppress(WorkerDied):
                return await _QUICK_WORKERS.run(function, *arguments)
        async with _THREAD_IN_USE:
            return await asyncio.get_running_loop().run_in_executor(_THREAD, function, *arguments)
