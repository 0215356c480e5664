"""Answering one request, in the server's thread or in a worker process."""

import gc
import os
import pickle
import sys
import threading
from functools import cache
from queue import SimpleQueue
from typing import Any

from msgspec.structs import replace

from svmviz.engine.protocol import Request
from svmviz.hosts.streamlit.settings import Settings

LENGTH_BYTES = 8  # before each pickled answer


def answer(settings: Settings, request: Request, memory: Any, is_alone: bool) -> tuple[bytes | None, Any]:
    """The reply, or None if it is too slow to be made unless alone; and the new memory."""
    # Imported here, so that the server listens before the engine has loaded.
    from svmviz.engine.respond import respond
    from svmviz.hosts.course import course

    pages = course(settings.lecture)
    if settings.first_scene:
        request = _starting_with(settings.first_scene, pages, request)
    _tune(len(sys.modules))
    return respond(pages, request, memory, is_alone, follows_up=True)


def follow_up(memory: Any) -> tuple[bytes | None, Any]:
    """The values that the last picture did not wait for, as a message; and the new memory."""
    from svmviz.engine import respond

    return respond.follow_up(memory), memory


def serve(niceness: int) -> None:
    """A worker's life: each pickled call on stdin gets its answer on stdout. Tracebacks go to stderr."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not fall among the answers
    if hasattr(os, "nice"):
        os.nice(niceness)
    calls = SimpleQueue[Any]()
    threading.Thread(target=_read_calls, args=(calls,), daemon=True).start()
    while True:
        function, arguments = calls.get()
        pickled = pickle.dumps(function(*arguments), pickle.HIGHEST_PROTOCOL)
        answers.write(len(pickled).to_bytes(LENGTH_BYTES) + pickled)
        answers.flush()


def _read_calls(calls: SimpleQueue[Any]) -> None:
    """Stdin ends when the server does, however that comes about. Then so does the work in hand."""
    stdin = os.fdopen(os.dup(0), "rb")
    try:
        while stdin.peek(1):
            calls.put(pickle.load(stdin))
    except Exception:
        sys.excepthook(*sys.exc_info())
    os._exit(0)


def _starting_with(first_scene: str, pages: Any, request: Request) -> Request:
    """The request, with this scene wherever it means the playground's first."""
    from svmviz.engine import documents
    from svmviz.model.scene import Scene

    events = [
        replace(event, value=first_scene) if event.key == "take" and event.value is None else event
        for event in request.events
    ]
    if request.page != pages.home or request.state.work is not None:
        return replace(request, events=events)
    home = pages.page(pages.home)
    state = documents.from_parts(home, request.state).with_file(Scene.from_json(first_scene))
    return replace(request, events=events, state=documents.to_parts(state, home.steps[0]))


@cache
def _tune(modules_loaded: int) -> None:
    """Once after each batch of imports."""
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)  # the matrices are small, and idle BLAS threads spin
    gc.freeze()  # a full collection of the libraries' objects would drop frames
