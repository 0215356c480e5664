"""A page is a pure function from state to frame, with handlers for its own events."""

import importlib.util
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from svmviz.engine.screen import Screen
from svmviz.engine.site import APP_ROOT
from svmviz.engine.state import Controls, Options, State
from svmviz.engine.widgets import Frame
from svmviz.model.scene import Scene, checked

# Takes the state, the event's value and the screen. The value is checked against its annotation.
Handler = Callable[[Any, Any, Screen], Any]


@dataclass(frozen=True)
class Step:
    """One step of a lesson, with the scene and the options that make its point."""

    title: str
    do: str  # "try this"
    why: str
    scene: Scene | None = None  # None keeps the scene
    options: Mapping[str, Any] = field(default_factory=dict)  # the others return to their defaults
    selected: int | None = None


@dataclass(frozen=True)
class Page:
    """What a file in pages/ defines as PAGE."""

    frame: Callable[[Any, Screen], Frame]
    options: type[Options] = Options
    steps: Sequence[Step] = ()
    events: Mapping[str, Handler] = field(default_factory=dict)
    scene: Scene = Scene()  # where no step gives one
    adopt: Callable[[Scene], Scene] | None = lambda scene: (
        scene
    )  # fits a user's scene to the page; None: takes none

    def start(self) -> State[Any]:
        """The state on a first visit."""
        state = State(self.scene, self.options())
        return self.at_step(state, 0) if self.steps else state

    def at_step(self, state: State[Any], index: int) -> State[Any]:
        """The step's options and its example. The user's own scene is safe in the playground."""
        step = self.steps[index]
        state = State(state.scene, self.options(), state.controls).with_options(**step.options)
        if step.scene is None:
            return state.with_controls(step=index)
        state = state.with_scene(shown_like(step.scene, state.scene))
        return state.with_controls(step=index, selected=step.selected, mine=False)

    def read(self, fields: Any) -> State[Any]:
        """The state in a link or a request."""
        scene = Scene.from_dict(fields)
        options = checked(fields.get("options", {}), self.options, "page's state")
        controls = checked(fields.get("controls", {}), Controls, "page's state")
        if not 0 <= controls.step < max(len(self.steps), 1):
            controls = Controls()
        return State(self.adopt(scene) if self.adopt else scene, options, controls)


def shown_like(scene: Scene, other: Scene) -> Scene:
    """The scene, with the lecturer's settings of the other."""
    return scene.with_display(hide_answer=other.display.hide_answer, notation=other.display.notation)


@cache
def load(name: str) -> Page:
    """The page of that name."""
    spec = importlib.util.spec_from_file_location(f"svmviz_page_{name}", APP_ROOT / "pages" / f"{name}.py")
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.PAGE
