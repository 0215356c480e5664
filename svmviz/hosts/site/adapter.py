"""The engine inside Pyodide. web/site/engine.js hands each request to `answer`."""

import gc
import sys
from pathlib import Path

import msgspec

from svmviz.engine.memory import Memory
from svmviz.engine.protocol import Request
from svmviz.engine.respond import respond
from svmviz.hosts.course import APP_ROOT, course

# An import that fails would search the whole path again in every frame.
sys.modules.update(dict.fromkeys(["cvxpy", "scipy", "matplotlib", "PIL"]))  # type: ignore[arg-type]

_named = APP_ROOT / "lecture.txt"  # holds the name of the lecture, if the site has one
_lecture: Path | None = APP_ROOT / "lecture" / _named.read_text(encoding="utf-8") if _named.exists() else None
_memory = Memory()
gc.freeze()  # a full collection of the libraries' objects would drop frames


def answer(request: str, is_rehearsal: bool = False) -> str:
    """The reply to a request. Both are JSON. A rehearsal only loads what a page needs."""
    memory = Memory() if is_rehearsal else _memory
    reply, _ = respond(course(_lecture), msgspec.json.decode(request, type=Request), memory)
    assert reply is not None, "one visitor is always alone"
    return reply.decode()
