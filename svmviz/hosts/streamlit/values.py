"""Where cvxpy solves both problems of a picture that has gone ahead, in the time that pictures leave."""

import asyncio
from typing import Any

from svmviz.hosts.course import HOME
from svmviz.hosts.streamlit import jobs
from svmviz.hosts.streamlit.workers import Worker

NICENESS = 14  # on a full core, about 4% of a picture's share
RESTART_SECONDS = 1  # after a worker has died, as the next may do at once


class OwedValues:
    """Each tab's last picture, while it waits for its values."""

    def __init__(self) -> None:
        self._owed = dict[int, tuple[bytes, asyncio.Future[Any]]]()  # by tab, the oldest picture first
        self._has_work = asyncio.Event()

    def of(self, tab: int, picture: bytes) -> asyncio.Future[tuple[bytes, bytes] | None]:
        """What `jobs.values` gives; or None, if the tab has a newer picture before this one's turn."""
        if tab in self._owed:
            self._owed.pop(tab)[1].set_result(None)
        self._owed[tab] = picture, (result := asyncio.get_running_loop().create_future())
        self._has_work.set()
        return result

    async def compute(self) -> None:
        """With a worker of its own, until cancelled. Several of these share the work."""
        while True:
            worker = Worker(NICENESS)
            try:
                await worker.ask(jobs.rehearse, HOME, "settle")
                while await self._has_picture() and worker.is_alive:
                    await self._compute_newest(worker)
            finally:
                worker.kill()
            await asyncio.sleep(RESTART_SECONDS)

    async def _has_picture(self) -> bool:
        """Waits until it has."""
        while not self._owed:
            self._has_work.clear()
            await self._has_work.wait()
        return True

    async def _compute_newest(self, worker: Worker) -> None:
        """That picture is the likeliest to be still on screen when its values come."""
        _, (picture, result) = self._owed.popitem()
        values = None
        try:
            values = await worker.ask(jobs.values, picture)
        finally:
            result.set_result(values)


owed_values = OwedValues()
