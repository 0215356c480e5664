"""Arriving on a page, moving through its steps, and changing between their examples and the user's scene."""

from dataclasses import dataclass, replace
from typing import Any

from svmviz.engine import documents
from svmviz.engine.course import Course
from svmviz.engine.lesson import Handler
from svmviz.engine.pages import Page, Step
from svmviz.engine.protocol import Parts
from svmviz.engine.screen import Screen
from svmviz.engine.state import State
from svmviz.io import links
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene

NUMBERED_UP_TO = 20  # points; an example's number labels would bury a larger scene of the user's


@dataclass(frozen=True)
class Navigation:
    """The handlers that need to know the page."""

    course: Course
    page: Page

    @property
    def handlers(self) -> dict[str, Handler]:
        return {
            "step": self.go_to_step,
            "example": self.start_again,
            "link": self.open_link,
            "take": self.take,
        }

    def step_of(self, state: State[Any]) -> Step:
        return self.page.find(state.work.step) or self.page.steps[0]

    def go_to_step(self, state: State[Any], name: str, screen: Screen) -> State[Any]:
        """The user's own scene comes along. Work on an example waits at its step."""
        here, there = self.step_of(state), self.page.find(name)
        if there is None:
            raise InputError("This page has no such step.")
        if there is here:
            return state
        parked = dict(state.work.parked)
        if state.work.mine and there.lesson.adopt:
            return _started(there, state).with_new_scene(state.scene)
        if (left := documents.work_text(state.with_work(parked={}).work, here)) != _first_work(here):
            parked[here.name] = left
        work = documents.from_parts(self.page, Parts(parked.pop(there.name, _first_work(there)))).work
        return replace(_started(there, state), work=work).with_work(parked=parked)

    def start_again(self, state: State[Any], _: None, screen: Screen) -> State[Any]:
        """The step's example, as it first was."""
        return _started(self.step_of(state), state)

    def open_link(self, state: State[Any], code: str, screen: Screen) -> State[Any]:
        """A link brings its own switches, but cannot show an answer that is hidden."""
        document = links.decode(code)
        opened = documents.from_link(documents.step_of_link(self.page, document), document)
        return opened.with_switches(hidden=state.hidden or opened.hidden)

    def take(self, state: State[Any], work: str | None, screen: Screen) -> State[Any]:
        """A copy of the scene in another page's work. None is the scene that the first page starts with."""
        step, home = self.step_of(state), self.course.page(self.course.home)
        if step.lesson.adopt is None:
            return state
        scene = home.steps[0].start.scene if work is None else Scene.from_json(work)
        started = _started(step, state)
        overlays = started.view.overlays
        if scene.n > NUMBERED_UP_TO:
            overlays = tuple(name for name in overlays if name != "numbers")
        return started.with_new_scene(scene.with_display(overlays=overlays or scene.display.overlays))


def _started(step: Step, state: State[Any]) -> State[Any]:
    """The step's first work, under the user's switches and settings."""
    scene = step.start.scene
    start = State(step.start.work, state.view, state.switches.joined(scene))
    return start.with_scene(scene).with_view(first_row=0).with_work(parked=state.work.parked)


def _first_work(step: Step) -> str:
    return documents.work_text(step.start.work, step)
