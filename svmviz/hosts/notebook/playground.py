"""The widget. Each place where it is shown is a view, which talks to the engine as a browser tab does."""

import sys
from functools import cache
from typing import Any

import msgspec
import traitlets
from anywidget import AnyWidget
from msgspec.structs import replace

from svmviz.engine import documents
from svmviz.engine.course import Course
from svmviz.engine.memory import Memory
from svmviz.engine.protocol import Parts, Request
from svmviz.engine.respond import follow_up, respond
from svmviz.hosts.course import HOME, PAGES, lesson
from svmviz.hosts.front_end import WEB
from svmviz.hosts.notebook.bundle import bundle
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene
from svmviz.solver import Solution, solve

CATCH_UP = "catch_up"  # the event with which a view asks for the scene, after it has changed elsewhere


class _Reply(msgspec.Struct):
    """All that is read of one. A reply without a state has no frame either."""

    state: Parts | None = None


class Playground(AnyWidget):
    """The live playground. `scene` is a trait, so `observe(callback, "scene")` hears of each edit."""

    _esm = (WEB / "notebook.js").read_text(encoding="utf-8")
    scene = traitlets.Any()
    height = traitlets.Int(min=200).tag(sync=True)

    def __init__(self, scene: Scene, height: int) -> None:
        self._memory = Memory()
        self._solution: Solution | None = None
        self._editor: tuple[str, Scene] | None = None  # the view that made the last edit, and its scene
        self._behind = set[str]()  # views that have not yet taken the scene's last change
        self._views = set[str]()
        super().__init__(scene=scene, height=height)
        self.on_msg(lambda _widget, message, _buffers: self._hear(**message))

    @property
    def solution(self) -> Solution:
        """What `svmviz.solve` gives for the present scene."""
        scene = self.scene
        if self._solution is None or self._solution.scene is not scene:
            self._solution = solve(scene)
        return self._solution

    def __repr__(self) -> str:
        return f"svmviz.widget with {self.scene.n} points"

    @traitlets.validate("scene")
    def _check_scene(self, proposal: Any) -> Scene:
        if not isinstance(scene := proposal["value"], Scene):
            kind = type(scene).__name__
            raise InputError(f"A widget shows a Scene, and not a {kind}. See svmviz.Scene.from_arrays.")
        return scene

    @traitlets.observe("scene")
    def _tell_views(self, change: Any) -> None:
        editor, edited = self._editor or (None, None)
        views = self._views - {editor} if change["new"] is edited else self._views
        for view in views - self._behind:
            self._behind.add(view)
            self.send({"view": view, "event": {"key": CATCH_UP}})

    def _hear(self, view: str, wants: str, request: Any = None) -> None:
        if wants == "files":
            self.send({"view": view}, [bundle()])
        elif wants == "reply":
            self._answer(view, msgspec.convert(request, Request))
        else:
            self._views.discard(view)

    def _answer(self, view: str, request: Request) -> None:
        self._views.add(view)
        catches_up = any(event.key == CATCH_UP for event in request.events)
        if catches_up or request.state.work is None:
            self._behind.discard(view)
            request = replace(request, state=self._holding_the_scene(request.state))
        if catches_up:
            request = replace(request, events=[])
        reply, self._memory = respond(_playground_alone(), request, self._memory, follows_up=True)
        assert reply is not None, "a kernel is always alone"
        self.send({"view": view, "reply": {"undoable": True} if catches_up else {}}, [reply])
        sys.stdout.flush()  # waits until the kernel's other thread has sent it, which more work would hold up
        # An edit to a scene that Python has replaced meanwhile must not bring that scene back.
        if request.events and view not in self._behind and msgspec.json.decode(reply, type=_Reply).state:
            self._take(view)
        # No picture waits for cvxpy to load. Until the first settled frame has done that, no values follow.
        if "cvxpy" in sys.modules and (values := follow_up(self._memory)):
            self.send({"view": view, "reply": {}}, [values])

    def _holding_the_scene(self, parts: Parts) -> Parts:
        page = _playground_alone().page(HOME)
        state = documents.from_parts(page, parts).with_file(self.scene)
        return documents.to_parts(state.with_switches(hidden=self.scene.display.hide_answer), page.steps[0])

    def _take(self, view: str) -> None:
        """The scene of the frame that was just sent."""
        _, state = self._memory.last("state")
        self._editor = view, state.scene
        self.scene = state.scene


@cache
def _playground_alone() -> Course:
    """With no other pages, there is no button that leads away from the user's scene."""
    return Course({HOME: PAGES[HOME]}, lesson)
