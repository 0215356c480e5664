"""Worker processes, which hold the engine. Each can be stopped in the middle of its work."""

import asyncio
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from svmviz.hosts.streamlit import jobs
from svmviz.hosts.streamlit.settings import settings
from svmviz.hosts.streamlit.worker_process import LENGTH_BYTES

CORES = os.cpu_count() or 1
IDLE_SECONDS = 300  # after this, spare workers give their memory back

# -P keeps the current folder off the path: a user's own signal.py is not ours to run.
_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); import svmviz; del sys.path[0]; "
    "from svmviz.hosts.streamlit.worker_process import serve; serve(int(sys.argv[2]))"
)
_COMMAND = (sys.executable, "-P", "-c", _START, str(Path(__file__).parents[3]))
# The matrices are small, and idle BLAS threads spin.
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)

_living = set["Worker"]()


class Worker(asyncio.SubprocessProtocol):
    """A process that does jobs in the order given. With more `niceness`, it gives way to others."""

    def __init__(self, niceness: int) -> None:
        self._process: asyncio.SubprocessTransport | None = None
        self._stdin: Any = None
        self._unsent, self._received = bytearray(), bytearray()
        self._results = deque[asyncio.Future[Any]]()
        self._starting = asyncio.create_task(self._start(niceness))
        _living.add(self)
        self.tell(jobs.configure, settings)

    @property
    def is_alive(self) -> bool:
        return self in _living

    def ask(self, job: Callable[..., Any], *arguments: Any) -> asyncio.Future[Any]:
        """The job's result. It is None if the job wrote a traceback to the log, or the process has died."""
        result = asyncio.get_running_loop().create_future()
        if self.is_alive:
            self._results.append(result)
            self._write((job, arguments, True))
        else:
            result.set_result(None)
        return result

    def tell(self, job: Callable[..., Any], *arguments: Any) -> None:
        """A job whose result is not wanted."""
        if self.is_alive:
            self._write((job, arguments, False))

    def kill(self) -> None:
        _living.discard(self)
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()
        while self._results:
            self._deliver(None)

    async def _start(self, niceness: int) -> None:
        command, loop = (*_COMMAND, str(niceness)), asyncio.get_running_loop()
        try:
            # In a process group of its own, the terminal's Ctrl-C does not reach it. The server stops it.
            self._process, _ = await loop.subprocess_exec(
                lambda: self, *command, stderr=None, env=os.environ | _ONE_THREAD, process_group=0
            )
        except OSError as error:
            print(f"svmviz: Cannot start a worker process: {error}", file=sys.stderr)
        if self._process and self.is_alive:
            self._stdin = self._process.get_pipe_transport(0)
            self._stdin.write(self._unsent)
        else:
            self.kill()

    def _write(self, call: tuple[Any, ...]) -> None:
        pickled = pickle.dumps(call, pickle.HIGHEST_PROTOCOL)
        if self._stdin:
            self._stdin.write(pickled)
        else:
            self._unsent += pickled

    def _deliver(self, result: Any) -> None:
        if not (wanted := self._results.popleft()).cancelled():
            wanted.set_result(result)

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        received = self._received
        received += data  # type: ignore[arg-type]
        while self._results and len(received) >= LENGTH_BYTES:
            if len(received) < (end := LENGTH_BYTES + int.from_bytes(received[:LENGTH_BYTES])):
                return
            self._deliver(pickle.loads(received[LENGTH_BYTES:end]))
            del received[:end]

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        self.kill()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._process:
            self._process.close()


def kill_all() -> None:
    """At once, whatever they are doing."""
    for worker in list(_living):
        worker.kill()
