"""Worker processes, each of which can be stopped in the middle of its work."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from svmviz.hosts.streamlit.worker import LENGTH_BYTES

# -P keeps the current folder off the path: a user's own signal.py is not ours to run.
_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); import svmviz; del sys.path[0]; "
    "from svmviz.hosts.streamlit.worker import serve; serve(int(sys.argv[2]))"
)
_COMMAND = (sys.executable, "-P", "-c", _START, str(Path(__file__).parents[3]))
IDLE_SECONDS = 300  # after this, all idle workers but one give their memory back


class WorkerDied(Exception):
    """It ran out of memory, or wrote a traceback to the log."""


class Workers:
    """Started when they are needed, and used again. With more `niceness`, they give way to others."""

    def __init__(self, niceness: int) -> None:
        self._command = (*_COMMAND, str(niceness))
        self._all = set[Process]()
        self._idle = dict[Process, asyncio.TimerHandle]()

    async def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call the function in a process, which is killed if this is cancelled."""
        process = await self._take()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL))
            length = int.from_bytes(await process.stdout.readexactly(LENGTH_BYTES))
            pickled = await process.stdout.readexactly(length)
        except asyncio.IncompleteReadError as error:
            self._kill(process)
            raise WorkerDied from error
        except BaseException:
            self._kill(process)
            raise
        self._idle[process] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._retire, process)
        return pickle.loads(pickled)

    def kill_all(self) -> None:
        for process in list(self._all):
            self._kill(process)

    async def _take(self) -> Process:
        while self._idle:
            process, retirement = self._idle.popitem()
            retirement.cancel()
            if process.returncode is None:
                return process
            self._all.discard(process)
        # In a process group of its own, the terminal's Ctrl-C does not reach it. The server stops it.
        process = await asyncio.create_subprocess_exec(
            *self._command, stdin=PIPE, stdout=PIPE, process_group=0
        )
        self._all.add(process)
        return process

    def _retire(self, process: Process) -> None:
        if len(self._idle) > 1:
            del self._idle[process]
            self._kill(process)

    def _kill(self, process: Process) -> None:
        self._all.discard(process)
        with suppress(ProcessLookupError):
            process.kill()
