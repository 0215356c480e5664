"""Where a request goes that is too slow for a lane: a large solve, an export, a file."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from svmviz.engine.protocol import Event
from svmviz.hosts.course import HOME
from svmviz.hosts.streamlit import jobs
from svmviz.hosts.streamlit.workers import CORES, IDLE_SECONDS, Worker

MOST_WORKERS = max(4, min(CORES, 8))
NICENESS = 16  # on a full core, about 3% of a picture's share
LARGE_BYTES = 10_000  # of a request: about 500 points
FIRST_VISIT_SECONDS = 3  # warming up leaves the cores to the first visitor for this long


class SlowWorkers:
    """Each is lent for one request, which so holds up nobody else and can be stopped.

    Large requests may run to the time limit. They leave one worker free, so small ones never wait for them.
    """

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(MOST_WORKERS)
        self._large_turns = asyncio.Semaphore(MOST_WORKERS - 1)
        self._idle = dict[Worker, asyncio.TimerHandle]()

    def is_free(self, worker: Worker) -> bool:
        """Whether it would be lent at once."""
        is_full = self._turns.locked() or self._large_turns.locked()
        return worker in self._idle and worker.is_alive and not is_full

    @asynccontextmanager
    async def lent(self, request_bytes: int = 0, preferred: Worker | None = None) -> AsyncIterator[Worker]:
        """A worker, which is killed if the borrower is cancelled."""
        async with self._large_turns if request_bytes > LARGE_BYTES else nullcontext(), self._turns:
            worker = self._take(preferred)
            try:
                yield worker
            except BaseException:
                worker.kill()
                raise
            self._idle[worker] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._retire, worker)

    async def warm_up(self) -> None:
        """Have one ready for the first export."""
        await asyncio.sleep(FIRST_VISIT_SECONDS)
        async with self.lent() as worker:
            await worker.ask(jobs.rehearse, HOME, "settle", [Event("export", ("main", "svg"))])

    def _take(self, preferred: Worker | None) -> Worker:
        while self._idle:
            worker = preferred if preferred in self._idle else next(reversed(self._idle))
            self._idle.pop(worker).cancel()
            if worker.is_alive:
                return worker
        return Worker(NICENESS)

    def _retire(self, worker: Worker) -> None:
        if len(self._idle) > 1:
            del self._idle[worker]
            worker.kill()


slow_workers = SlowWorkers()
