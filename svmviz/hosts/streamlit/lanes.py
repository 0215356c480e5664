"""Where frames are computed.

Quick ones share one thread, in the order of their arrival; a long queue borrows worker processes too. One
that proves slow starts again in a worker process of its own, which holds up nobody else and can be stopped.
"""

import asyncio
import gc
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

from svmviz.engine.protocol import Event, Request, bare_reply
from svmviz.engine.site import HOME, PAGES

LONG_QUEUE = 6  # requests; beyond this, quick frames spill over to the other cores

_THREAD, _THREAD_IN_USE = ThreadPoolExecutor(1, "svmviz"), asyncio.Lock()
_TURNS = CapacityLimiter(min(os.cpu_count() or 1, 4))  # one queue for all quick frames
_WORKERS = CapacityLimiter(max(4, min(os.cpu_count() or 1, 8)))


async def shared(request: Request, memory: Any) -> tuple[bytes | None, Any]:
    """The reply, or None if the request is too slow for this lane; and the new memory."""
    async with _TURNS:
        if _THREAD_IN_USE.locked() and _TURNS.statistics().tasks_waiting > LONG_QUEUE:
            with suppress(BrokenWorkerProcess):
                return await to_process.run_sync(_respond, request, memory, False)
        async with _THREAD_IN_USE:
            return await asyncio.get_running_loop().run_in_executor(_THREAD, _respond, request, memory, False)


async def alone(request: Request, memory: Any) -> tuple[bytes, Any]:
    """The same from a worker process, which is killed if this is cancelled."""
    try:
        return await to_process.run_sync(_respond, request, memory, True, cancellable=True, limiter=_WORKERS)
    except BrokenWorkerProcess:
        words = "The server could not finish that; it may be short of memory. The scene is unchanged."
        return msgspec.json.encode(bare_reply(request, [("error", words)])), memory


async def warm_up() -> None:
    """Compute first frames in each lane, in the order in which the first visitor will want them."""
    await shared(Request(0, HOME), None)
    await asyncio.sleep(2.5)
    await alone(Request(0, HOME, events=[Event("export", ("main", "svg"))]), None)
    for page in PAGES:
        await shared(Request(0, page), None)


def _respond(request: Request, memory: Any, is_alone: bool) -> Any:
    return _engine(is_alone)(request, memory, is_alone)


@cache
def _engine(is_alone: bool) -> Any:
    """Imported here, so that the server listens before cvxpy has loaded."""
    from threadpoolctl import threadpool_limits

    from svmviz.engine.respond import respond

    threadpool_limits(1)  # the matrices are small, and idle BLAS threads spin
    gc.freeze()  # a full collection of the libraries' objects would drop frames
    if is_alone and hasattr(os, "nice"):
        os.nice(5)
    return respond
