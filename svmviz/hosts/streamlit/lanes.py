"""Where quick frames are computed: in lanes that tabs share, in the order of their arrival."""

import asyncio
import time

from svmviz.hosts.course import PAGES
from svmviz.hosts.streamlit import jobs
from svmviz.hosts.streamlit.settings import settings
from svmviz.hosts.streamlit.values import owed_values
from svmviz.hosts.streamlit.workers import CORES, IDLE_SECONDS, Worker

MOST_LANES = min(CORES, 4)
TABS_A_LANE = 4  # more open tabs than this get another lane, while there are cores
PAUSE_SECONDS = 0.5  # with no request for so long, nobody is in the middle of a gesture
POLL_SECONDS = 0.05


class Lane:
    """A worker for pictures, which keeps its tabs' memories. Each lane also adds one for cvxpy's values."""

    def __init__(self) -> None:
        self.pictures = Worker(niceness=0)
        self.waiting = 0  # requests
        self.has_cvxpy = asyncio.Event()
        self._asked_at = 0.0
        self._tasks = [asyncio.create_task(self._warm_up()), asyncio.create_task(self._compute_values())]

    def answer(self, tab: int, message: bytes) -> asyncio.Future[bytes | None]:
        """The reply, or None if the request is too slow for a lane."""
        self.waiting += 1
        self._asked_at = time.monotonic()
        reply = self.pictures.ask(jobs.answer, tab, message, False)
        reply.add_done_callback(self._count_off)
        return reply

    def close(self) -> None:
        """End its workers, and leave nobody waiting."""
        for task in self._tasks:
            task.cancel()
        self.has_cvxpy.set()
        self.pictures.kill()

    def _count_off(self, _reply: object) -> None:
        self.waiting -= 1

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
        await self.has_cvxpy.wait()
        await owed_values.compute()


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
