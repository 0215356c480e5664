"""What a worker process does for the server.

The server only names these functions. Each imports the engine where it runs, and all that they take and
give is plain data, so the server never loads it. A tab is known by a number.
"""

import pickle
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Literal

import msgspec
from msgspec.structs import replace

from svmviz.engine.protocol import Event, Request
from svmviz.hosts.course import HOME, course
from svmviz.hosts.streamlit.settings import Settings, settings

if TYPE_CHECKING:
    from svmviz.engine.memory import Memory

SWITCH_SECONDS = 0.0002  # a frame waits this long for an import's thread, each time that numpy has paused

_memories: dict[int, "Memory"] = {}
_cvxpy_loader = threading.Thread(target=import_module, args=("cvxpy",), daemon=True)


def configure(servers: Settings) -> None:
    """The first job: take the server's settings, and load the engine."""
    vars(settings).update(vars(servers))
    import_module("svmviz.engine.respond")


def answer(tab: int, message: bytes, is_alone: bool) -> bytes | None:
    """The reply to a request, or None if it is too slow to be made unless alone."""
    from svmviz.engine.respond import respond

    request = msgspec.json.decode(message, type=Request)
    if settings.first_scene:
        request = _starting_with(settings.first_scene, request)
    pages, memory = course(settings.lecture), _memories.get(tab)
    if is_alone:
        _memories.clear()  # of the tab that last borrowed this worker
    reply, _memories[tab] = respond(pages, request, memory, is_alone, follows_up=True)
    return reply


def _starting_with(first_scene: str, request: Request) -> Request:
    """The request, with this scene wherever it means the playground's first."""
    from svmviz.engine import documents
    from svmviz.model.scene import Scene

    events = [
        replace(event, value=first_scene) if event.key == "take" and event.value is None else event
        for event in request.events
    ]
    if request.page != HOME or request.state.work is not None:
        return replace(request, events=events)
    home = course(settings.lecture).page(HOME)
    state = documents.from_parts(home, request.state).with_file(Scene.from_json(first_scene))
    return replace(request, events=events, state=documents.to_parts(state, home.steps[0]))


def revision() -> tuple[int, ...]:
    """Changes whenever the lecture is saved."""
    return course(settings.lecture).revision


# A tab's memory, on its way to another worker.


def pack(tab: int) -> bytes:
    return pickle.dumps(_memories.get(tab), pickle.HIGHEST_PROTOCOL)


def unpack(tab: int, packed: bytes) -> None:
    if memory := pickle.loads(packed):
        _memories[tab] = memory


def forget(tab: int) -> None:
    _memories.pop(tab, None)


# cvxpy's values, which one worker computes for the picture that another has made.


def owed(tab: int) -> bytes | None:
    """The tab's last picture, if it went without its values."""
    from svmviz.engine.memory import Memory

    if tab not in _memories or _memories[tab].owed is None:
        return None
    return pickle.dumps(Memory(owed=_memories[tab].owed), pickle.HIGHEST_PROTOCOL)


def values(owed: bytes) -> tuple[bytes, bytes] | None:
    """The message that brings them to the browser, and what `keep_values` takes."""
    from svmviz.engine.respond import follow_up

    message = follow_up(memory := pickle.loads(owed))
    return (message, pickle.dumps(memory.valued, pickle.HIGHEST_PROTOCOL)) if message else None


def keep_values(tab: int, valued: bytes) -> None:
    """The next picture shows these, as stale, until its own arrive."""
    if tab in _memories:
        _memories[tab].valued = pickle.loads(valued)


# Warming up.


def load_cvxpy() -> bool:
    """Whether it has loaded. The first call starts that, beside the other jobs: no picture waits for it."""
    if _cvxpy_loader.ident is None:
        sys.setswitchinterval(SWITCH_SECONDS)
        _cvxpy_loader.start()
    return not _cvxpy_loader.is_alive()


def rehearse(page: str, mode: Literal["edit", "settle"] = "edit", events: Sequence[Event] = ()) -> None:
    """Make a page's first frame, so that a visitor finds all that it needs loaded."""
    from svmviz.engine.respond import respond

    respond(
        course(settings.lecture),
        Request(0, page, events=list(events), mode=mode),
        alone=bool(events),
        follows_up=True,
    )
