"""The lesson on kernels: one layout for each of its pictures, and its handlers."""

from dataclasses import replace

from svmviz.engine import edits, toolbar
from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Frame
from svmviz.lessons.kernels import bumps, lifting, matrices
from svmviz.lessons.kernels.parts import KernelState, Layout, Picture, cannot_show
from svmviz.solver import Solution

LARGEST = 400  # points; most pictures need the whole Gram matrix


def frame(state: KernelState, screen: Screen) -> Frame:
    return replace(_layout(state, screen), tools=toolbar.editing_tools(state))


def _layout(state: KernelState, screen: Screen) -> Frame:
    """The chosen picture, or why this scene has none."""
    solution = _solution(state, screen)
    if not state.scene.n:
        return cannot_show(state, screen, solution, "There are no points yet. Click in the plot to add some.")
    if state.scene.n > LARGEST:
        return cannot_show(state, screen, solution, f"This step draws at most {LARGEST} points.")
    return _LAYOUTS[state.options.picture](state, screen, solution)


def _solution(state: KernelState, screen: Screen) -> Solution:
    """The pictures that test a formula have no SVM."""
    if state.options.picture in ("sigmoid", "typed"):
        return Solution(state.scene, "hidden")
    return screen.certify(state.scene)


def move_z(state: KernelState, value: tuple[int, float, float], screen: Screen) -> KernelState:
    return state.with_options(z=edits.place(state, screen, *value[1:]))


_LAYOUTS: dict[Picture, Layout] = {
    "lift": lifting.lift_frame,
    "map": lifting.map_frame,
    "choice": lifting.choice_frame,
    "gram": matrices.gram_frame,
    "sigmoid": matrices.sigmoid_frame,
    "typed": matrices.typed_frame,
    "bumps": bumps.bumps_frame,
    "span": bumps.span_frame,
    "primal": bumps.primal_frame,
    "ridge": bumps.ridge_frame,
}
EVENTS: dict[str, Handler] = {
    "move_z": move_z,
    "quadratic": lifting.use_quadratic,
    "use_map": lifting.use_map,
    "formula": matrices.type_formula,
}
