"""What the lessons' layouts share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from svmviz.engine.screen import Screen
from svmviz.engine.state import O, State
from svmviz.engine.widgets import Button, Group, Readout, Text, Widget
from svmviz.explain.judging import Run
from svmviz.model.scene import Scene
from svmviz.solver import Solution

TURN_SECONDS = 0.3  # of a long run, between two frames

R = TypeVar("R", bound=Run)


@dataclass(frozen=True)
class Solved(Generic[O]):
    """A request, with its scene's solution."""

    state: State[O]
    screen: Screen
    solution: Solution

    @property
    def scene(self) -> Scene:
        return self.state.scene


def readouts(values: dict[str, str]) -> Group:
    """A card of named values, side by side."""
    return Group([Group([Readout(*item) for item in values.items()], "columns")], "card")


def offer_example(state: State[Any], why: str = "", *cures: Widget) -> Group:
    """Why the step cannot show this scene, and the ways to one that it can."""
    example = Button("example", "Load the example")
    return Group([Text(why, "note"), Group([*cures, example], "row")])


def advanced(screen: Screen, name: str, key: Any, start: Callable[[], R]) -> R | None:
    """The run, one turn further on. A gesture does not wait for it, and a hidden answer gets none."""
    run = screen.answer(name, key, start)
    if run and not run.is_finished:
        if screen.pace.is_idle:
            screen.pace.take_time()
            run.advance(TURN_SECONDS)
        screen.pace.is_unfinished = not run.is_finished
    return run
