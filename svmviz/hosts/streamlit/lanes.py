"""Where quick frames are computed: in lanes that tabs share, in the order of their arrival."""

import asyncio
import time
from typing import Any

from svmviz.hosts.course import HOME, PAGES
from svmviz.hosts.streamlit import jobs
from svmviz.hosts.streamlit.settings import settings
from svmviz.hosts.streamlit.workers import CORES, IDLE_SECONDS, Worker

MOST_LANES = min(CORES, 4)
TABS_A_LANE = 4  # more open tabs than this get another lane, while there are cores
VALUES_NICENESS = 10  # on a full core, about 11% of a picture's share
PAUSE_SECONDS = 0.5  # with no request for so long, nobody is in the middle of a gesture
POLL_SECONDS = 0.05


class Lane:
    """A worker for pictures, and one for cvxpy's values, which takes what time the pictures leave."""

    def __init__(self) -> None:
        self.pictures = Worker(niceness=0)
        self.waiting = 0  # requests
        self.has_cvxpy = asyncio.Event()
        self._asked_at = 0.0
        self._for_values: Worker | None = None
        self._owed = dict[int, tuple[bytes, asyncio.Future[Any]]]()  # by tab, the oldest picture first
        self._is_owing = asyncio.Event()
        self._tasks = [asyncio.create_task(self._warm_up()), asyncio.create_task(self._compute_values())]

    def answer(self, tab: int, message: bytes) -> asyncio.Future[bytes | None]:
        """The reply, or None if the request is too slow for a lane."""
        self.waiting += 1
        self._asked_at = time.monotonic()
        reply = self.pictures.ask(jobs.answer, tab, message, False)
        reply.add_done_callback(self._count_off)
        return reply

    def values(self, tab: int, picture: bytes) -> asyncio.Future[tuple[bytes, bytes] | None]:
        """What `jobs.values` gives; or None, if the tab has a newer picture before this one's turn."""
        self._drop_values(tab)
        self._owed[tab] = picture, (result := asyncio.get_running_loop().create_future())
        self._is_owing.set()
        return result

    def forget(self, tab: int) -> None:
        """The tab has closed, or gone to another lane."""
        self._drop_values(tab)
        self.pictures.tell(jobs.forget, tab)

    def close(self) -> None:
        """End its workers, and leave nobody waiting."""
        for task in self._tasks:
            task.cancel()
        for tab in list(self._owed):
            self._drop_values(tab)
        self.has_cvxpy.set()
        for worker in filter(None, (self.pictures, self._for_values)):
            worker.kill()

    def _count_off(self, _reply: object) -> None:
        self.waiting -= 1

    def _drop_values(self, tab: int) -> None:
        if tab in self._owed:
            self._owed.pop(tab)[1].set_result(None)

    async def _warm_up(self) -> None:
        """In the order in which the first visitor will want things."""
        await self.pictures.ask(jobs.rehearse, settings.first_page)
        while await self.pictures.ask(jobs.load_cvxpy) is False:
            await asyncio.sleep(POLL_SECONDS)
        self.has_cvxpy.set()
        for page in PAGES:
            while (busy := self._asked_at + PAUSE_SECONDS - time.monotonic()) > 0:
                await asyncio.sleep(busy)
            await self.pictures.ask(jobs.rehearse, page, "settle")

    async def _compute_values(self) -> None:
        """The newest picture first: it is the likeliest to be still on screen when its values come."""
        await self.has_cvxpy.wait()
        while True:
            if self._for_values is None or not self._for_values.is_alive:
                self._for_values = Worker(VALUES_NICENESS)
                await self._for_values.ask(jobs.rehearse, HOME, "settle")
            await self._is_owing.wait()
            self._is_owing.clear()
            while self._owed and self._for_values.is_alive:
                _, (picture, result) = self._owed.popitem()
                values = None
                try:
                    values = await self._for_values.ask(jobs.values, picture)
                finally:
                    result.set_result(values)


class Lanes:
    """As many as the open tabs call for."""

    def __init__(self) -> None:
        self._lanes: list[Lane] = []
        self._tabs = 0

    def open(self) -> None:
        """Start those that are missing, also in the place of one whose worker has died."""
        for lane in [lane for lane in self._lanes if not lane.pictures.is_alive]:
            lane.close()
            self._lanes.remove(lane)
        while len(self._lanes) < self._wanted:
            self._lanes.append(Lane())

    def shortest(self) -> Lane:
        """The lane with the fewest requests waiting. One that is still warming up is passed over."""
        self.open()
        return min(self._lanes, key=lambda lane: (not lane.has_cvxpy.is_set(), lane.waiting))

    def enter(self) -> Lane:
        """The lane for a tab that has just opened."""
        self._tabs += 1
        return self.shortest()

    def leave(self) -> None:
        """A tab has closed."""
        self._tabs -= 1
        if not self._tabs and len(self._lanes) > 1:
            asyncio.get_running_loop().call_later(IDLE_SECONDS, self._close_spares)

    @property
    def _wanted(self) -> int:
        return min(1 + max(self._tabs - 1, 0) // TABS_A_LANE, MOST_LANES)

    def _close_spares(self) -> None:
        while len(self._lanes) > self._wanted:
            self._lanes.pop().close()


lanes = Lanes()
