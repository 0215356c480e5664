"""What the lessons' layouts share."""

from dataclasses import dataclass
from typing import Any, Generic

from svmviz.engine.screen import Screen
from svmviz.engine.state import O, State
from svmviz.engine.widgets import Button, Group, Readout, Text, Widget
from svmviz.model.scene import Scene
from svmviz.solver import Solution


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
