"""A lesson is a pure function from state to frame, with handlers for its own events."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from svmviz.engine.screen import Screen
from svmviz.engine.state import Options
from svmviz.engine.widgets import Frame
from svmviz.model.scene import Scene

# Takes the state, the event's value and the screen. The value is checked against its annotation.
Handler = Callable[[Any, Any, Screen], Any]


def as_it_is(scene: Scene) -> Scene:
    """For a lesson that takes any scene."""
    return scene


@dataclass(frozen=True)
class Lesson:
    """What a folder in lessons/ defines as LESSON. Its words and steps are in pages/."""

    frame: Callable[[Any, Screen], Frame]
    options: type[Options] = Options
    events: Mapping[str, Handler] = field(default_factory=dict)
    examples: Mapping[str, Scene] = field(default_factory=dict)  # by the names that steps call them
    adopt: Callable[[Scene], Scene] | None = as_it_is  # fits a scene to the lesson; None: it takes none
