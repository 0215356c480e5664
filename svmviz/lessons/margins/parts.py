"""What the lesson's layouts share."""

import numpy as np

from svmviz.engine import panels
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Children, Frame, Text
from svmviz.figure import view
from svmviz.figure.marks import Figure
from svmviz.lessons.margins import lines
from svmviz.lessons.margins.options import MarginState
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.solver import Solution


def scene_frame(
    state: MarginState, screen: Screen, figure: Figure, side: Children, about: Solution | Scene | None = None
) -> Frame:
    """The editable scene. Exports take the problem that it is `about`; hovering needs its solution."""
    solution = about if isinstance(about, Solution) else Solution(about or state.scene, "undecided")
    return Frame([panels.scene_plot(state, screen, solution, figure)], side)


def about_model(scene: Scene) -> Text | None:
    """A warning, where a step solves the hard margin and the scene's model is another."""
    is_the_same = lines.as_hard_line(scene).model == scene.model
    return None if is_the_same else Text("This step uses the linear hard margin, not your model.", "small")


def in_view(scene: Scene, *shares: tuple[float, float]) -> Array:
    """The places at these shares of the scene's own view."""
    low, high = np.reshape(view.home(scene), (2, 2)).T
    return low + np.array(shares) * (high - low)
