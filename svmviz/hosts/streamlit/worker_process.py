"""A worker's life: each pickled job on stdin gets its pickled result on stdout. Tracebacks go to stderr."""

import gc
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

LENGTH_BYTES = 8  # before each result
WATCH_SECONDS = 1


def serve(niceness: int) -> None:
    """Until the server ends, however that comes about."""
    calls, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not fall among the results
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    gc.disable()  # importing the engine leaves no garbage to look for
    with suppress(EOFError, BrokenPipeError):
        while True:
            job, arguments, is_wanted = pickle.load(calls)
            pickled = _result(job, arguments)
            if is_wanted:
                results.write(len(pickled).to_bytes(LENGTH_BYTES) + pickled)
                results.flush()
            _spare_the_libraries(len(sys.modules))
    os._exit(0)


def _result(job: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps(job(*arguments), pickle.HIGHEST_PROTOCOL)
    except Exception:
        traceback.print_exc()
        return pickle.dumps(None)


@cache
def _spare_the_libraries(modules_loaded: int) -> None:
    """Once after each batch of imports. A full collection of their objects would drop frames."""
    gc.freeze()
    gc.enable()


def _end_with(server: int) -> None:
    """A job may take long, and meanwhile nobody sees stdin end."""
    while os.getppid() == server:
        time.sleep(WATCH_SECONDS)
    os._exit(0)
